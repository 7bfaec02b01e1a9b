"""Exercises as a page to print, with or without their answers."""

from collections.abc import Mapping
from html import escape

from fimviz.analysis.practice.exercise import Exercise, Question
from fimviz.paths import ASSETS


def sheet_html(exercises: Mapping[str, Exercise], seed: int, with_answers: bool) -> str:
    """`exercises` are keyed by their titles."""
    title = f"{'Answer key' if with_answers else 'Exercise sheet'} {seed}: frequent itemsets and rules"
    sections = [
        f"<section><h2>{number}. {escape(heading)}</h2><p>{escape(exercise.task)}</p>"
        f"<ul class=given>{''.join(f'<li>{escape(line)}</li>' for line in exercise.given)}</ul>"
        f"{''.join(_question(question, with_answers) for question in exercise.questions)}</section>"
        for number, (heading, exercise) in enumerate(exercises.items(), 1)
    ]
    return (
        f"<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title>"
        f"<style>{(ASSETS / 'sheet.css').read_text(encoding='utf-8')}</style><h1>{title}</h1>"
        f"<p class=origin>Made-up data, from seed {seed} of the Practice page in fimviz.</p>{''.join(sections)}</html>"
    )


def _question(question: Question, with_answers: bool) -> str:
    boxes = [
        f"<b>☑ {escape(option.label)}</b>"
        if with_answers and option.right
        else f"<span>☐ {escape(option.label)}</span>"
        for option in question.options
    ]
    explained = [option for option in question.options if with_answers and (option.right or not question.single)]
    reasons = "".join(f"<li>{escape(option.reason)}</li>" for option in explained)
    return f"<h3>{escape(question.prompt)}</h3><p class=options>{' '.join(boxes)}</p><ul class=reasons>{reasons}</ul>"
