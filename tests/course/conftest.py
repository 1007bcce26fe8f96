import ast
import csv
import json
import re
import time
from copy import deepcopy
from unittest.mock import Mock

import pytest

from course.assignment import Assignment, find_sources
from course.grading import grade_class
from course.release.handouts import release
from course.run.assessment import Assessor
from course.run.runner import Limits


class Draft:
    """A student's notebook, to be edited and then handed in."""

    def __init__(self, notebook):
        self.content = json.loads(json.dumps(notebook))
        self.cells = self.content["cells"]

    def __getitem__(self, cell_id):
        return next(cell for cell in self.cells if cell.get("id") == cell_id)

    def replace(self, cell_id, old, new):
        assert old in self[cell_id]["source"]
        self[cell_id]["source"] = self[cell_id]["source"].replace(old, new)
        return self

    def write(self, cell_id, source):
        self[cell_id]["source"] = source
        return self

    def append(self, cell_id, text):
        return self.write(cell_id, self[cell_id]["source"] + text)

    def above(self, cell_id):
        return self.cells[self.cells.index(self[cell_id]) - 1]["id"]

    def start_with(self, cell_id, statement):
        """Put a statement at the top of the cell's function."""
        function = ast.parse(self[cell_id]["source"]).body[0]
        function.body[:0] = ast.parse(statement).body
        return self.write(cell_id, ast.unparse(function))

    def add(self, source, after=None, kind="code"):
        position = self.cells.index(self[after]) + 1 if after else len(self.cells)
        self.cells.insert(position, {"cell_type": kind, "source": source})
        return self

    def duplicate(self, cell_id):
        self.cells.insert(self.cells.index(self[cell_id]), deepcopy(self[cell_id]))
        return self

    def move(self, cell_id, position):
        self.cells.insert(position, self.cells.pop(self.cells.index(self[cell_id])))
        return self

    def delete(self, *cell_ids):
        for cell_id in cell_ids:
            self.cells.remove(self[cell_id])
        return self

    def strip_metadata(self):
        self.content["metadata"] = {}
        for cell in self.cells:
            cell.pop("id", None)
            cell["metadata"] = {}
        return self

    def __bytes__(self):
        return json.dumps(self.content).encode()


class Classroom:
    def __init__(self, folder, assignments):
        self.inbox, self.out = folder / "inbox", folder / "out"
        self.solutions = folder / "solutions"
        self.inbox.mkdir()
        self.assignments = assignments

    def hand_in(self, name, content):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(content))

    def grade(self, number=1, submissions=None, gradebook=None, column=None, **limits):
        """Grade the class, and return the rows of grades.csv by student."""
        others = [each for n, each in self.assignments.items() if n != number]
        assessor = Assessor(self.assignments[number], others, Limits(**limits))
        grades = grade_class(
            assessor, submissions or self.inbox, self.out, gradebook, column
        )
        self.results = {grade.result.student: grade.result for grade in grades}
        return {row["student"]: row for row in self.read("grades.csv")}

    def release(self, source):
        """Release a source, and return its handout."""
        handouts = self.inbox.parent / "handouts"
        path, _ = release([Assignment(source)], handouts, self.solutions)
        return json.loads(path.read_bytes())

    def grade_one(self, draft, number=1, **limits):
        self.hand_in("student-01.ipynb", draft)
        return self.grade(number, **limits)["student-01"]

    def lost(self, student="student-01"):
        """The failed checks, named as their cells are: q1a, q1b, and so on."""
        return {
            question + "abcdef"[position]
            for question, answer in self.results[student].answers.items()
            for position, check in enumerate(answer.checks)
            if check.fault
        }

    def mark(self, mark, comment=""):
        """Fill in every empty row of marks.csv."""
        path = self.out / "marks.csv"
        filled = f",{mark},{comment}\r\n".encode()
        path.write_bytes(path.read_bytes().replace(b",,\r\n", filled))

    def add_row(self, student, question, mark="", comment=""):
        with (self.out / "marks.csv").open("a", encoding="utf-8", newline="") as file:
            csv.writer(file).writerow([student, question, "", "", mark, comment])

    def marking(self):
        cells = json.loads((self.out / "marking.ipynb").read_bytes())["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells)

    def marking_pictures(self):
        """The contents of the files that the marking notebook shows."""
        links = re.findall(r"!\[.*?\]\((attachments/.*?)\)", self.marking())
        return [(self.out / link).read_bytes() for link in links]

    def read(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def feedback(self, student="student-01"):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def assignments():
    return {number: Assignment(path) for number, path in find_sources().items()}


@pytest.fixture
def room(tmp_path, assignments, monkeypatch):
    """Its students hand in model answers for want of others, so none is flagged."""
    monkeypatch.setattr("course.grading.ModelAnswers", Mock())
    monkeypatch.setattr("course.run.assessment.OUR_CODE", [])  # slow to fingerprint
    return Classroom(tmp_path, dict(assignments))


@pytest.fixture
def untried(monkeypatch):
    """Release without running the model answers, which test_marking.py does."""
    monkeypatch.setattr("course.release.handouts.try_out", Mock())


@pytest.fixture
def solved(assignments):
    return lambda number=1: Draft(assignments[number].solved_copy)


@pytest.fixture
def blank(assignments):
    return lambda number=1: Draft(assignments[number].student_copy)


@pytest.fixture
def essay(blank):
    """A notebook with one written answer and no code, which is quick to grade."""
    return lambda text="A proof.": blank().replace("q5", "YOUR ANSWER HERE", text)


@pytest.fixture
def draft():
    return Draft


@pytest.fixture
def private(tmp_path, assignments):
    """Write a private copy of assignment 1, with one piece of its text replaced."""

    def write(old, new):
        assert old in assignments[1].text
        path = tmp_path / "private" / "1-ours.ipynb"
        path.parent.mkdir(exist_ok=True)
        path.write_text(assignments[1].text.replace(old, new, 1), encoding="utf-8")
        return path

    return write


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 600
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait
