"""A handout keeps its marks, status and answer ids after its source is edited."""

import json
import zipfile
from pathlib import Path

import pytest

from course.assignment import Assignment, find_sources
from course.editions import Edition
from course.release.handouts import BOOK
from course.report.marks import owner_id, version

HERE = Path(__file__).parent
# The model answers of commit 3d23dc4, and what that commit's grader made of them.
FIRST = json.loads((HERE / "first-edition.json").read_bytes())


def first_handout(number):
    with zipfile.ZipFile(HERE.parent / "released" / "notebooks.zip") as archive:
        (name,) = (n for n in archive.namelist() if f"assignments/{number}-" in n)
        return json.loads(archive.read(name))


@pytest.mark.parametrize("number", FIRST)
def test_the_first_edition_is_graded_as_its_own_grader_did(room, draft, number):
    expected, solved = FIRST[number], draft(first_handout(number))
    for question, answer in expected["answers"].items():
        solved.write(question, answer)
    solved.content["metadata"]["released"] = expected["solved_seal"]
    room.hand_in("blank.ipynb", draft(first_handout(number)))
    room.hand_in("solved.ipynb", solved)
    room.hand_in("bare.ipynb", draft(first_handout(number)).strip_metadata())
    rows = room.grade(int(number))
    for student, row in expected["rows"].items():
        assert ",".join(rows[student].values()) == row
        ids = [
            f"{owner_id(student, each)}-{version(room.results[student], each)}"
            for each in expected["answers"]
        ]
        assert ids == expected["ids"][student].split()
    assert (rows["bare"]["status"], rows["bare"]["total"]) == ("graded, repaired", "0")


@pytest.mark.parametrize("number", find_sources())
def test_todays_handout_is_kept_and_serves_the_older_ones(assignments, number):
    assignment = assignments[number]
    today = Edition.of(assignment.student_copy)
    assert today in assignment.public_editions, "run: python -m course release"

    def setup_names(edition):
        exec(dict(edition.content)["setup"], namespace := {})
        return set(namespace)

    for edition in assignment.editions:
        name = f"{number}-{edition.seal}.ipynb"
        assert (assignment.path.parent / "editions" / name).exists()
        assert list(edition.prompts) == list(today.prompts)
        assert setup_names(edition) <= setup_names(today)


def test_a_private_source_can_be_edited_after_its_release(
    room, draft, private, untried
):
    path = private("## Question 1.", "## Exercise 1.")
    handout = room.release(path)
    room.hand_in("solved.ipynb", (room.solutions / path.name).read_bytes())
    source = json.loads(path.read_bytes())
    for cell in source["cells"]:
        if cell["cell_type"] == "markdown" and "nbgrader" not in cell["metadata"]:
            cell["source"] = [line.replace("the", "our") for line in cell["source"]]
    added = {"cell_type": "markdown", "id": "new", "metadata": {}, "source": "Note."}
    source["cells"].insert(1, added)  # which shifts the id of every given cell
    path.write_text(json.dumps(source))
    room.assignments[1] = Assignment(path)

    room.hand_in("old.ipynb", draft(handout))
    room.hand_in("new.ipynb", draft(room.release(path)))
    assert {name: row["status"] for name, row in room.grade().items()} == {
        "old": "graded",
        "new": "graded",
        "solved": "awaiting manual marks",
    }


def test_a_handout_filled_in_on_its_page_is_not_flagged(room, draft, solved):
    name = room.assignments[1].path.name
    work = draft(json.loads((BOOK / "assignments" / name).read_bytes()))
    for question in ("q1", "q2", "q3", "q4", "q5"):
        work.write(question, solved()[question]["source"])
    work.add("", "q1").add("# Try it on one arm.\nprint(fit_ledger)", "q2").add("1 + 1")
    row = room.grade_one(work)
    assert (row["status"], row["total"], row["q6"]) == (
        "awaiting manual marks",
        "13",
        "0",
    )
