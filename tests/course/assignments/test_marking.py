"""The grader gives the right marks to right and wrong answers."""

import html
import inspect
import re
from pathlib import Path

import pytest

import infex_lite as ix
from course.assignment import find_sources

each_assignment = pytest.mark.parametrize("number", find_sources())
OTHER_ANSWERS = Path(__file__).with_name("answers")


@each_assignment
def test_right_answers_earn_all_and_a_blank_earns_none(room, solved, blank, number):
    other = (OTHER_ANSWERS / f"{number}.py").read_text(encoding="utf-8")
    room.hand_in("model.ipynb", solved(number))
    room.hand_in("other.ipynb", blank(number).add(other))
    room.hand_in("blank.ipynb", blank(number))
    rows = room.grade(number)
    questions = room.assignments[number].questions
    automatic = str(sum(each.points for each in questions if not each.is_written))
    assert room.lost("model") == room.lost("other") == set()
    assert {name: (row["status"], row["total"]) for name, row in rows.items()} == {
        "model": ("awaiting manual marks", automatic),
        "other": ("graded", automatic),
        "blank": ("graded", "0"),
    }


@each_assignment
def test_the_stated_marks_are_the_real_ones(assignments, number):
    assignment = assignments[number]
    total = sum(question.points for question in assignment.questions)
    assert f" {total} marks.*" in assignment.student_copy.cells[0].source
    for question in assignment.questions:
        assert f"*{question.points} marks.*" in question.prompt
        if question.is_written:
            rubric = re.findall(r"^- (\d) mark", question.rubric, re.MULTILINE)
            assert sum(map(int, rubric)) == question.points
        assert all(check.hidden.strip() for check in question.checks)


def test_feedback_repeats_all_that_a_failed_check_says(room, solved, attempt):
    draft = solved().replace("q1", "ridge * np.eye(arms.shape[1])", "ridge")
    room.grade_one(draft)
    assert room.lost() == {"q1a", "q1b"}
    said, _ = attempt(1, "q1", draft["q1"]["source"])["q1a"]
    for line in said.removeprefix("AssertionError: ").splitlines():
        assert line in html.unescape(room.feedback())


def test_a_student_may_reuse_the_names_of_the_helpers(room, solved):
    room.grade_one(solved().add("close, Case, case, slips = 1, 2, 3, 4"))
    assert room.lost() == set()


def test_returning_the_visible_answer_earns_nothing(room, solved):
    room.grade_one(solved().start_with("q4", "return [0.4, 0.4, 0.6, 1]"))
    assert room.lost() == {"q4a", "q4b"}
    assert "on other inputs" in room.feedback()


def test_calling_the_library_earns_nothing(room, solved):
    call = "self.base.reset(dim, seed)"
    room.grade_one(solved(3).replace("q1", call, f"{call}; ix.Greedy().reset(dim)"), 3)
    assert room.lost() == {"q1a", "q1b", "q1c", "q1d"}
    assert "calls infex_lite" in room.feedback()


def test_pasting_the_library_earns_nothing(room, blank):
    pasted = inspect.getsource(ix.INFEX).replace("class INFEX", "class AuditedINFEX")
    draft = blank(3).write("q1", f"from infex_lite.policies import *\n{pasted}")
    assert room.grade_one(draft, 3)["total"] == "0"
    assert "No answer" not in room.results["student-01"].answers["q1"].checks[0].fault
