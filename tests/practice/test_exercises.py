"""Each exercise is solved again here by brute force, and must hold the case that it is about."""

from fractions import Fraction
from itertools import combinations

import pytest

from fimviz.analysis.practice.topics import TOPICS, make_exercise
from fimviz.figures.practice import exercise_film, solution_film
from fimviz.figures.sheet import sheet_html

SEEDS = range(1, 16)


def counts_of(db):
    rows = [set(db.names.itemset(row)) for row in db.rows]
    sets = ("".join(items) for size in range(1, 7) for items in combinations(db.labels, size))
    return {items: sum(set(items) <= row for row in rows) for items in sets}


@pytest.mark.parametrize("seed", SEEDS)
def test_closed_and_maximal(seed):
    exercise = make_exercise("closed", seed)
    frequent = {items: count for items, count in counts_of(exercise.db).items() if count >= exercise.min_count}
    above = {items: [other for other in frequent if set(items) < set(other)] for items in frequent}
    closed = {items for items in frequent if all(frequent[other] < frequent[items] for other in above[items])}
    maximal = {items for items in frequent if not above[items]}
    assert [set(question.answer) for question in exercise.questions] == [closed, maximal]
    assert maximal < closed < set(frequent) == {option.label for option in exercise.questions[0].options}


@pytest.mark.parametrize("seed", SEEDS)
def test_pruned_candidates(seed):
    exercise = make_exercise("pruned", seed)
    frequent = {items for items, count in counts_of(exercise.db).items() if count >= exercise.min_count}
    joined = {a + b + c for a, b, c in combinations(exercise.db.labels, 3) if {a + b, a + c} <= frequent}
    pruned = {items for items in joined if items[1:] not in frequent}
    (question,) = exercise.questions
    assert {option.label for option in question.options} == joined
    assert set(question.answer) == pruned != set()
    assert joined - pruned - frequent, "one candidate is counted in vain"


@pytest.mark.parametrize("seed", SEEDS)
def test_leaves_reached(seed):
    exercise = make_exercise("leaves", seed)
    paths = [",".join(str((item + 1) % 3) for item in subset) for subset in combinations(exercise.transaction, 3)]
    (question,) = exercise.questions
    assert question.answer == [leaf.label for leaf in question.options if any(p.startswith(leaf.label) for p in paths)]
    assert any("too few items follow" in option.reason for option in question.options)


@pytest.mark.parametrize("seed", SEEDS)
def test_charm_properties(seed):
    exercise = make_exercise("charm", seed)
    answers = []
    for event in exercise.comparisons:
        x, y = ({at for at, row in enumerate(exercise.db.rows) if {*n.itemset} <= {*row}} for n in (event.x, event.y))
        number = "1" if x == y else "2" if x < y else "3" if x > y else "4"
        answers.append([number if len(x & y) >= exercise.min_count else "not frequent"])
    assert [question.answer for question in exercise.questions] == answers
    assert len({answer for (answer,) in answers}) == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_rules_never_tested(seed):
    exercise = make_exercise("rules", seed)
    counts = counts_of(exercise.db)
    fails = {left for left in counts if Fraction(counts["ABCD"], counts[left]) < exercise.min_confidence}
    (question,) = exercise.questions
    lefts = {option.label: set(option.label.split()[0]) for option in question.options}
    assert len(lefts) == 14
    assert question.answer == [label for label, left in lefts.items() if any(left < set(above) for above in fails)]
    assert question.answer


@pytest.mark.parametrize("topic", TOPICS)
def test_every_option_has_a_step_to_jump_to(topic):
    exercise = make_exercise(topic, 3)
    for at, question in enumerate(exercise.questions):
        sentences = {frame.sentence for frame in solution_film(exercise, at).frames}
        assert {option.step for option in question.options} <= sentences
    everything = [[option.label for option in question.options] for question in exercise.questions]
    unmarked = exercise_film(exercise, [[] for _ in everything], checked=False)
    assert exercise_film(exercise, everything, checked=True).fingerprint != unmarked.fingerprint


@pytest.mark.parametrize("topic", TOPICS)
def test_marking(topic):
    for question in make_exercise(topic, 2).questions:
        wrong = next(option for option in question.options if not option.right)
        assert question.mistakes(question.answer) == []
        assert question.mistakes([wrong.label] if question.single else [*question.answer, wrong.label]) == [wrong]
        assert [option.label for option in question.mistakes([])] == question.answer


@pytest.mark.parametrize("topic", TOPICS)
def test_a_seed_fixes_the_exercise(topic):
    assert make_exercise(topic, 5).questions == make_exercise(topic, 5).questions
    assert make_exercise(topic, 5).given != make_exercise(topic, 6).given


def test_only_the_key_holds_the_answers():
    exercises = {topic.title: make_exercise(key, 1) for key, topic in TOPICS.items()}
    sheet, key = (sheet_html(exercises, 1, with_answers) for with_answers in (False, True))
    questions = [question for exercise in exercises.values() for question in exercise.questions]
    assert "☑" not in sheet
    assert "is not closed" not in sheet
    assert sheet.count("☐") == sum(len(question.options) for question in questions)
    assert key.count("☑") == sum(len(question.answer) for question in questions)
    assert "is not closed" in key
