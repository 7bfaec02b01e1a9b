import threading

import pytest

from fimviz.model.errors import TooLargeError
from fimviz.ui import work


@pytest.fixture
def one_turn(monkeypatch):
    turns = threading.Semaphore(1)
    monkeypatch.setattr(work, "_LONG_RUNS", turns)
    return turns


@pytest.mark.parametrize(
    ("host", "alone"), [("127.0.0.1", True), ("::1", True), ("localhost", True), ("0.0.0.0", False), ("", False)]
)
def test_a_server_that_others_reach_has_the_lower_limits(monkeypatch, host, alone):
    monkeypatch.setattr(work.st, "get_option", lambda _: host)
    assert work.limits() == (work.ALONE if alone else work.IN_A_CLASS)


def test_a_short_run_needs_no_turn(one_turn):
    one_turn.acquire()
    assert work.heavy("Adding")(lambda progress, value: progress(0.5) or value + 1)(1) == 2


def test_a_long_run_stands_back_until_it_has_a_turn(monkeypatch, one_turn):
    monkeypatch.setattr(work, "LONG_AFTER_SECONDS", -1)
    one_turn.acquire()
    monkeypatch.setattr(work._Run, "_draw", lambda _, share, text: "waiting" in text and one_turn.release())
    steps = []

    @work.heavy("Mining")
    def job(progress):
        steps.append("start")
        progress(0.5)
        steps.append("end")

    job()
    assert steps == ["start", "start", "end"]
    assert one_turn.acquire(blocking=False)


def test_a_run_past_the_time_limit_is_stopped_and_gives_back_its_turn(monkeypatch, one_turn):
    monkeypatch.setattr(work, "LONG_AFTER_SECONDS", -1)
    monkeypatch.setattr(work, "limits", lambda: work.IN_A_CLASS._replace(seconds=0.05))

    @work.heavy("Mining")
    def endless(progress):
        while True:
            progress(0.5)

    with pytest.raises(TooLargeError, match="Mining was stopped after"):
        endless()
    assert one_turn.acquire(blocking=False)
