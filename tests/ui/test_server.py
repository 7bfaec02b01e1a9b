import threading

from fimviz.ui import server


class Stopping(threading.Event):
    """Notes each pause, and takes no time over it."""

    def __init__(self):
        super().__init__()
        self.pauses = []

    def wait(self, timeout):
        self.pauses.append(timeout)
        return self.is_set()


def test_preparation_gives_way_to_a_run_and_ends_with_the_server(monkeypatch):
    stopping, done = Stopping(), []

    def preparations():
        try:
            yield done.append("first")
            yield server.begin_run()
            yield done.append("after the run")
            yield stopping.set()
            yield done.append("after the end")
        finally:
            done.append("tidied")

    monkeypatch.setattr(server, "_preparations", preparations)
    monkeypatch.setattr(server, "_RUN_BEGUN", threading.Event())
    server._prepare_between_runs(stopping)
    assert done == ["first", "after the run", "tidied"]
    assert [pause > 0 for pause in stopping.pauses] == [True, False, True, False, False]
