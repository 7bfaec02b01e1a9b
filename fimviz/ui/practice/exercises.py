"""An exercise: its picture, the student's marks, and the reason for each mistake."""

import random
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from fimviz.analysis.practice.exercise import Exercise, Option, Question
from fimviz.analysis.practice.topics import LAST_SEED, TOPICS, make_exercise
from fimviz.figures.practice import exercise_film, solution_film
from fimviz.figures.sheet import sheet_html
from fimviz.model.names import counted
from fimviz.ui import controls, link
from fimviz.ui.cache import cached
from fimviz.ui.player import Playback, play
from fimviz.ui.session import kept
from fimviz.ui.text import plain


@dataclass
class _Attempt:
    """Marks stay out of the link, so that sharing an exercise does not share its answer."""

    marks: dict[int, list[str]] = field(default_factory=dict)
    checked: bool = False
    # The question whose solution is on show, and the step that it stands at.
    shown: tuple[int, int] | None = None

    def cycle(self, exercise: Exercise, label: str) -> None:
        """Mark the option in the first question where it is not marked yet, or else unmark it in all."""
        offers = ([option.label for option in question.options] for question in exercise.questions)
        answers = [self.marks.setdefault(at, []) for at, offered in enumerate(offers) if label in offered]
        unmarked = [marked for marked in answers if label not in marked]
        for marked in unmarked[:1] or answers:
            (marked.append if unmarked else marked.remove)(label)
            self.checked = False


@dataclass
class _Attempts:
    seed: int = 0
    by_topic: dict[str, _Attempt] = field(default_factory=dict)


def show(topic: str) -> None:
    with st.sidebar:
        seed = _draw_seed_and_sheets()
    exercise = cached(make_exercise)(topic, seed)
    attempts = kept(_Attempts)
    if attempts.seed != seed:
        attempts.seed, attempts.by_topic = seed, {}
    attempt = attempts.by_topic.setdefault(topic, _Attempt())
    if attempt.shown:
        _draw_step(exercise, attempt, *attempt.shown)
        return

    def clicked(playback: Playback) -> None:
        if playback.selected:
            attempt.cycle(exercise, playback.selected)

    picture, questions = st.columns([3, 2], gap="medium")
    with picture:
        marks = [attempt.marks.get(at, []) for at in range(len(exercise.questions))]
        play(cached(exercise_film)(exercise, marks, attempt.checked), key="exercise", on_change=clicked)
    with questions, st.container(gap="xsmall"):
        for at, question in enumerate(exercise.questions):
            _draw_question(f"answer-{topic}-{seed}-{at}", question, attempt, at)
        st.button("Check my answer", type="primary", on_click=setattr, args=(attempt, "checked", True))
        if attempt.checked:
            _draw_verdict(exercise, attempt)


def _draw_seed_and_sheets() -> int:
    seed = controls.number("Seed", "seed", 1, LAST_SEED, 1, help="One seed gives everyone the same exercises.")
    st.button(
        "Fresh data",
        icon=":material/casino:",
        width="stretch",
        on_click=lambda: link.put(seed=random.randint(1, LAST_SEED)),
    )
    st.caption("All five exercises of this seed, to print:")
    for label, name, with_answers in (("Exercise sheet", "sheet", False), ("Answer key", "key", True)):
        st.download_button(
            label,
            partial(_sheet, seed, with_answers),
            f"fimviz-{name}-{seed}.html",
            "text/html",
            on_click="ignore",
            icon=":material/download:",
            width="stretch",
        )
    return seed


def _sheet(seed: int, with_answers: bool) -> str:
    return sheet_html({topic.title: make_exercise(key, seed) for key, topic in TOPICS.items()}, seed, with_answers)


def _draw_question(key: str, question: Question, attempt: _Attempt, at: int) -> None:
    def mark() -> None:
        chosen = st.session_state[key] or []
        attempt.marks[at], attempt.checked = [chosen] if isinstance(chosen, str) else list(chosen), False

    marked, labels = attempt.marks.get(at, []), [option.label for option in question.options]
    prompt = plain(question.prompt)
    if question.single:
        controls.show_value(key, marked[0] if marked else None)
        st.pills(prompt, labels, key=key, on_change=mark, size="small")
    else:
        controls.show_value(key, list(marked))
        st.pills(prompt, labels, selection_mode="multi", key=key, on_change=mark, wrap=True)


def _draw_verdict(exercise: Exercise, attempt: _Attempt) -> None:
    mistakes = [
        (at, option)
        for at, question in enumerate(exercise.questions)
        for option in question.mistakes(attempt.marks.get(at, []))
    ]
    if not mistakes:
        st.success("All right. Try fresh data, or the next exercise.", icon=":material/check_circle:")
        return
    st.warning(f"{counted(len(mistakes), 'mistake')}, ringed in the picture.", icon=":material/flag:")
    for at, option in mistakes:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            number = f"({at + 1}) " if exercise.questions[at].single else ""
            st.markdown(plain(number + option.reason), width="stretch")
            jump = exercise, attempt, at, option
            st.button("See the step", key=f"step-{at}-{option.label}", on_click=_jump, args=jump, size="small")


def _jump(exercise: Exercise, attempt: _Attempt, question: int, option: Option) -> None:
    frames = cached(solution_film)(exercise, question).frames
    attempt.shown = question, [frame.sentence for frame in frames].index(option.step)


def _draw_step(exercise: Exercise, attempt: _Attempt, question: int, step: int) -> None:
    def follow(playback: Playback) -> None:
        attempt.shown = question, playback.cursor

    st.button("Back to my answer", icon=":material/arrow_back:", on_click=setattr, args=(attempt, "shown", None))
    play(cached(solution_film)(exercise, question), key="solution", cursor=step, on_change=follow)
