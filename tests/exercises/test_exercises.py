"""Each coding exercise, as its chapter gives it."""

import runpy
from pathlib import Path

import nbformat
import numpy as np
import pytest

from infex_book.exercises import exercise as declare
from infex_book.exercises.bandits import width
from infex_book.exercises.exercise import DRAWS, NOT_STARTED, PASSED
from tests.mutation import survivors
from tools.sync import CHAPTERS, exercise_of, generated_source

CELLS = {path.stem: nbformat.read(path, 4).cells for path in CHAPTERS}
EXERCISES = {
    cell.id.removeprefix("starter-"): exercise_of(cell.id)[1]
    for cells in CELLS.values()
    for cell in cells
    if cell.id.startswith("starter-")
}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def answers_beside(exercise):
    module = exercise.model_answer.__module__.rpartition(".")[2]
    return runpy.run_path(Path(__file__).with_name("answers") / f"{module}.py")


@pytest.mark.parametrize("chapter", CELLS)
def test_generated_cells_are_up_to_date(chapter):
    code = [cell for cell in CELLS[chapter] if cell.cell_type == "code"]
    assert code[0].id == "library-version"
    for cell in code:
        assert generated_source(cell) in (None, cell.source), "python -m tools.sync"


@pytest.mark.parametrize("chapter", [name for name in CELLS if name[0].isdigit()])
def test_a_chapter_has_two_exercises_each_with_its_solution(chapter):
    ids = [cell.id for cell in CELLS[chapter]]
    starters = [name for name in ids if name.startswith("starter-")]
    assert len(starters) >= 2
    assert all(name.replace("starter", "solution", 1) in ids for name in starters)


@every_exercise
def test_the_solution_passes_and_the_starter_does_not(exercise):
    assert exercise.verdict(exercise.define(exercise.solution)) == PASSED
    assert exercise.verdict(exercise.define(exercise.starter)) == NOT_STARTED


@every_exercise
def test_each_mistake_fails_with_its_own_hint(exercise):
    hints = [mistake.hint for mistake in exercise.mistakes]
    assert len(set(hints)) == len(hints) >= 2
    for mistake in exercise.mistakes:
        verdict = exercise.verdict(exercise.define(exercise.answer_with(mistake)))
        assert [hint for hint in hints if hint in verdict] == [mistake.hint]


@every_exercise
def test_a_right_answer_written_another_way_passes(exercise):
    assert exercise.verdict(answers_beside(exercise)[exercise.name]) == PASSED


@every_exercise
def test_every_mutant_fails_unless_it_is_the_same_function(exercise):
    reasons = answers_beside(exercise).get("EQUIVALENT", {}).get(exercise.name, {})
    passing = survivors(
        exercise.marked,
        exercise.names(None),
        lambda names: exercise.passes(names[exercise.name]),
        seconds=0.3,
    )
    assert passing == set(reasons) and all(reasons.values())


@every_exercise
def test_most_general_trials_are_kept(exercise):
    assert len(exercise.all_trials) - len(exercise.trials) >= DRAWS / 2


@every_exercise
def test_an_array_of_real_numbers_is_never_given_as_integers(exercise):
    """An answer that worked in place would fail on them, or be silently rounded."""
    kinds = {}

    def spy(*given, **named):
        for place, value in [*enumerate(given), *named.items()]:
            if isinstance(value, np.ndarray):
                kinds.setdefault(place, set()).add(value.dtype.kind)
        return exercise.model_answer(*given, **named)

    assert exercise.passes(spy)
    assert [place for place in kinds if {"f", "i"} <= kinds[place]] == []


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("infex-runner_up", "arms @ ", ""),
        ("exploration-chances_of_arms", "draws @ arms.T", "draws"),
        (
            "exploration-most_favourable",
            "    direction =",
            "    x = np.eye(len(V))[0]\n    direction =",
        ),
        ("experiments-choosing_rounds", "np.linalg.det(V)", "np.diag(V).prod()"),
    ],
)
def test_an_answer_that_suits_only_tidy_inputs_is_shown_one_to_paste(
    name, right, wrong
):
    exercise = EXERCISES[name]
    answer = exercise.define(exercise.solution.replace(right, wrong))
    trial = exercise.verdict(answer).split("\n\n")[1].split("\n  should give")[0]
    assert trial not in exercise.trials
    by_model = eval(trial, {"np": np, exercise.name: exercise.model_answer})
    assert np.array_equal(by_model, exercise.all_trials[trial])


def test_a_draw_that_rounding_could_decide_is_left_out():
    @declare(trials={}, general=lambda rng: {"x": rng.choice([0.3, 0.35])}, mistakes=[])
    def tenths(x):
        return int(x / 0.1)  # 2 for 0.3

    assert tenths.verdict(lambda x: int(x * 10)) == PASSED
    assert tenths.verdict(lambda x: 2) != PASSED


def test_mutation_finds_the_hole_that_a_tidy_input_leaves():
    def passes(names):
        return names["width"](np.array([1.0, 0]), np.diag([4.0, 9])) == 0.5

    found = survivors(width.marked, {"np": np}, passes)
    assert {
        "V = stuck(V)",
        "return np.sqrt(x @ np.linalg.solve(diagonal(V), x))",
    } <= found


def test_a_readers_print_is_heard_only_in_the_worked_trials(capsys):
    width.check(lambda x, V: print("here") or width.model_answer(x, V))
    assert capsys.readouterr().out.splitlines() == ["here", "here", PASSED]


def test_a_mistake_is_known_by_what_it_does_and_not_how_it_is_written():
    verdict = width.verdict(lambda x, V: np.linalg.inv(V).dot(x).dot(x))
    assert "square of the width" in verdict


def test_an_array_where_a_number_is_wanted_is_pointed_out():
    verdict = width.verdict(lambda x, V: np.sqrt(x.T * np.linalg.inv(V) * x))
    assert "One number is wanted" in verdict


@pytest.mark.parametrize(
    ("answer", "came"),
    [
        (lambda x, V: 0.25, "0.25"),  # as the square does, but in one trial only
        (lambda x, V: [0.5], "[0.5]"),
        (lambda x, V: "0.5", "'0.5'"),
        (lambda x, V: 1 // 0, "ZeroDivisionError"),
    ],
)
def test_any_other_wrong_answer_gets_the_input_and_both_values(answer, came):
    headline, _, trial, expected, got = width.verdict(answer).splitlines()
    assert headline == "✗ Not yet."
    assert trial.startswith("width(np.array([1.0, 0])") and expected.endswith("0.5")
    assert came in got
