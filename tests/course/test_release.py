"""Releasing, private sources, and the commands themselves."""

import json
import os
import shutil
import subprocess

import pytest

from course import CourseError
from course.__main__ import main
from course.assignment import Assignment
from course.release.handouts import BOOK, release


def notebooks(folder):
    return {p.name: p.read_text(encoding="utf-8") for p in folder.glob("*.ipynb")}


def test_the_books_copies_are_not_stale(tmp_path, untried):
    students, solutions = tmp_path / "students", tmp_path / "solutions"
    assert main(["release", "--out", str(students), "--solutions", str(solutions)]) == 0
    is_fresh = notebooks(students) == notebooks(BOOK / "assignments")
    assert is_fresh, "run: python -m course release"
    assert notebooks(solutions).keys() == notebooks(students).keys()
    assert "YOUR CODE HERE" not in str(notebooks(solutions))


def test_a_release_replaces_its_own_copies_but_nobodys_work(private, tmp_path, untried):
    out = tmp_path / "out"
    release([Assignment(private("Ridge regression", "a year"))], out)
    source = Assignment(private("Ridge regression", "a week"))
    (copy,) = release([source], out)
    text = copy.read_text(encoding="utf-8")
    assert "a week" in text

    copy.write_text(text.replace("YOUR ANSWER HERE", "Mine."), encoding="utf-8")
    for folder in (out, source.path.parent):
        before = notebooks(folder)
        with pytest.raises(CourseError, match="is a source, or has been edited"):
            release([source], folder)
        assert notebooks(folder) == before


def test_solutions_are_kept_from_where_students_look(assignments, tmp_path):
    for solutions in (BOOK / "solved", tmp_path / "solved"):
        with pytest.raises(CourseError, match="students would get"):
            release([assignments[1]], tmp_path, solutions)
        with pytest.raises(CourseError, match="students would get"):
            release([assignments[1]], tmp_path, gradescope=solutions)
        assert not solutions.exists()


def test_private_questions_are_not_written_into_the_book(private, capsys):
    source = private("Ridge regression", "A secret")
    before = notebooks(BOOK / "assignments")
    assert main(["release", "--sources", str(source.parent)]) == 1
    assert "pass --out" in capsys.readouterr().err
    assert notebooks(BOOK / "assignments") == before


def test_binders_image_holds_no_answers(tmp_path):
    for name in ("course/assignments", "tests/course", ".git", "book", "bin"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "bin" / "python").symlink_to(shutil.which("true"))  # runs no chapter
    path = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    for binder, left in ({}, {".git"}), ({"REPO_DIR": str(tmp_path)}, set()):
        script = ["bash", BOOK.parent / "postBuild"]
        subprocess.run(script, cwd=tmp_path, env=path | binder, check=True)
        assert {each.name for each in tmp_path.iterdir()} == {"book", "bin", *left}


def test_a_private_source_replaces_ours_and_is_not_forgotten(
    room, solved, blank, private, capsys
):
    source = private("rng = np.random.default_rng(101)", "assert False")
    room.hand_in("student-01.ipynb", blank().write("q1", solved()["q1"]["source"]))
    command = ["grade", "1", str(room.inbox), "--out", str(room.out)]
    assert main([*command, "--sources", str(source.parent)]) == 0
    assert room.read("grades.csv")[0]["q1"] == "2"
    assert main(command) == 1
    assert "pass --sources" in capsys.readouterr().err


def test_a_broken_setup_cell_is_not_blamed_on_the_student(room, solved, private):
    room.assignments[1] = Assignment(private("import numpy as np", "import nothing"))
    with pytest.raises(CourseError, match=r"setup cell fails.*nothing"):
        room.grade_one(solved())


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("### END SOLUTION", "", "no end solution"),
        ("### END HIDDEN TESTS", "", "No end hidden tests"),
        ('"grade_id": "q2"', '"grade_id": "q1"', "Duplicate grade id"),
        ('"grade_id": "setup"', '"grade_id": "start"', "'setup'"),
        ("# V and the estimate", "pass  #", "must open with a comment"),
        ('"cells"', "cells", "JSON"),
        ('"cells"', '"sells"', "cells"),
    ],
)
@pytest.mark.filterwarnings("ignore:Non-unique cell id")
def test_a_faulty_source_is_refused_with_the_reason(private, old, new, reason):
    with pytest.raises(CourseError, match=reason):
        Assignment(private(old, new))


def test_what_running_a_source_leaves_behind_is_not_released(private):
    output = {"output_type": "stream", "name": "stdout", "text": "the answer is 42"}
    source = Assignment(private('"outputs": []', f'"outputs": [{json.dumps(output)}]'))
    assert "the answer is 42" not in json.dumps(source.student_copy)


def test_an_unknown_assignment_is_refused(tmp_path, capsys):
    assert main(["grade", "99", str(tmp_path), "--out", str(tmp_path / "out")]) == 1
    assert "no assignment 99" in capsys.readouterr().err


def test_a_source_whose_answer_fails_is_not_released(private, tmp_path):
    source = Assignment(private("### END HIDDEN", "assert False\\n### END HIDDEN"))
    with pytest.raises(CourseError, match="model answer to q1 fails"):
        release([source], tmp_path / "out", tmp_path / "solved", tmp_path / "zips")
    assert {path.name for path in tmp_path.rglob("*")} == {"private", source.path.name}
