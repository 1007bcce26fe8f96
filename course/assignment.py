"""One source notebook, read as the student's copy, the solution and the marking."""

import ast
import re
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.utils import is_grade, is_solution

from . import CourseError
from .editions import Edition, heading, read_editions

SOURCES = Path(__file__).parent / "assignments"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
SOLUTION_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
MARK_SCHEME = re.compile(r"BEGIN MARK SCHEME.*?\n(.*)\n.*?END MARK SCHEME", re.DOTALL)


@dataclass(frozen=True)
class Check:
    """One test cell. Its points need both its visible and its hidden code to pass."""

    id: str
    title: str
    points: float
    visible: str
    hidden: str


@dataclass
class Question:
    id: str
    title: str
    points: float = 0
    names: list[str] = field(default_factory=list)  # what a code answer defines
    checks: list[Check] = field(default_factory=list)
    uses_library: bool = False
    prompt: str = ""  # Markdown: all that stands between its heading and its answer
    model_answer: str = ""
    rubric: str = ""

    @property
    def is_written(self) -> bool:
        return not self.names

    def is_named_in(self, text: str) -> bool:
        """Whether the text says "q5", "Question 5" or the like."""
        number = re.sub(r"[^0-9]", "", self.id)
        words = rf"(q|question|answer|problem|exercise)[-_ .]*0*{number}"
        named = f"{self.id}|{words}" if number else self.id
        text = re.sub(r"[A-Za-z0-9+/]{60,}", "", text)  # a picture, in base64
        return bool(re.search(rf"(?<![a-z])({named})(?![0-9])", text, re.IGNORECASE))


class Assignment:
    """An nbgrader source notebook, laid out as docs/assignments.md describes."""

    def __init__(self, path: Path):
        self.path = path
        self.number = _number(path)
        try:
            self.text = path.read_text(encoding="utf-8-sig")
            self._source = _prepared(nbformat.reads(self.text, as_version=4))
            MetadataValidator().validate_nb(self._source)
            self.title = heading(self._source.cells[0]) or path.stem
            self.setup = self._setup()
            self.questions = self._questions()
        except (ValueError, RuntimeError, SyntaxError, ValidationError) as error:
            reason = str(error).partition("\n")[0]
            raise CourseError(f"{path} is not a usable source: {reason}") from error

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def names(self) -> list[str]:
        return [name for question in self.questions for name in question.names]

    @cached_property
    def editions(self) -> list[Edition]:
        """Today's handout, then the others that were released from this source."""
        current = Edition.of(self.student_copy)
        found = [current, *read_editions(self.path.parent, self.number)]
        # A private source that changes only what is hidden has our handouts too.
        if current in self.public_editions:
            found += self.public_editions
        return list(dict.fromkeys(found))

    @cached_property
    def seals(self) -> set[str]:
        """Those that its handouts and their solved copies may bear."""
        old = [each for each in self.public_editions if each in self.editions]
        # Solved copies did not at first name their edition, so it names them.
        solved = {each.handout.metadata.get("solved") for each in old} - {None}
        return solved | {e.seal for e in [*self.editions, Edition.of(self.solved_copy)]}

    @cached_property
    def public_editions(self) -> list[Edition]:
        return list(read_editions(SOURCES, self.number))

    @cached_property
    def student_copy(self) -> NotebookNode:
        notebook = self._without_marking()
        # nbgrader's own stub has the same words, but brackets that ruff removes.
        stub = {"python": "# YOUR CODE HERE\nraise NotImplementedError"}
        steps.ClearSolutions(code_stub=stub).preprocess(notebook, {})
        return steps.LockCells().preprocess(notebook, {})[0]

    @cached_property
    def solved_copy(self) -> NotebookNode:
        notebook = self._without_marking()
        for cell in notebook.cells:
            cell.source = SOLUTION_MARKER.sub("", cell.source).rstrip()
        return steps.LockCells().preprocess(notebook, {})[0]

    def _without_marking(self) -> NotebookNode:
        notebook = deepcopy(self._source)
        steps.ClearHiddenTests().preprocess(notebook, {})
        steps.ClearMarkScheme(enforce_metadata=False).preprocess(notebook, {})
        for cell in notebook.cells:
            cell.source = cell.source.rstrip()
        return notebook

    def _setup(self) -> str:
        for cell in self._source.cells:
            if cell.id == "setup":
                return str(cell.source)
        raise ValueError("it needs a read-only code cell with the id 'setup'")

    def _questions(self) -> list[Question]:
        questions: list[Question] = []
        title = ""
        asked: list[str] = []
        copies = (self._source, self.student_copy, self.solved_copy)
        for cell, blank, solved in zip(*(nb.cells for nb in copies), strict=True):
            if is_solution(cell):
                questions.append(_question(title, cell, blank.source, solved.source))
                questions[-1].prompt, asked = "\n\n".join(asked), []
            elif is_grade(cell):
                if not questions or questions[-1].is_written:
                    raise ValueError(f"test cell {cell.id} follows no code answer")
                questions[-1].checks.append(_check(cell, blank))
                questions[-1].points += cell.metadata.nbgrader.points
            elif heading(cell):
                title, asked = heading(cell), [blank.source]
            elif cell.cell_type == "code":
                asked.append(f"```python\n{blank.source}\n```")
            else:
                asked.append(blank.source)
        for question in questions:
            if not question.points:
                raise ValueError(f"{question.id} carries no points")
        return questions


def find_sources(private: Path | None = None) -> dict[int, Path]:
    """The source of each assignment. A private one replaces ours of that number."""
    sources = _sources_in(SOURCES) | (_sources_in(private) if private else {})
    return dict(sorted(sources.items()))


def _sources_in(folder: Path) -> dict[int, Path]:
    sources: dict[int, Path] = {}
    for path in sorted(folder.glob("*.ipynb")):
        if (first := sources.setdefault(_number(path), path)) != path:
            raise CourseError(f"{first} and {path} have the same number: keep one")
    if not sources:
        raise CourseError(f"{folder} holds no source notebook, such as 1-title.ipynb")
    return sources


def _number(path: Path) -> int:
    if not (match := re.match(r"([0-9]+)-", path.name)):
        raise CourseError(f"{path} needs a name such as 1-title.ipynb")
    return int(match[1])


def _prepared(notebook: NotebookNode) -> NotebookNode:
    """Drop all that running the source left in it, and give every cell a fixed id."""
    cells = []
    for position, cell in enumerate(notebook.cells, 1):
        role = cell.metadata.get("nbgrader", {})
        if not role.get("grade_id"):
            role = {"grade": False, "solution": False, "locked": True}
            role |= {"grade_id": f"given-{position}", "schema_version": 3}
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", role["grade_id"]):
            raise ValueError(f"the id {role['grade_id']!r} is not a plain word")
        metadata = {"nbgrader": role, "tags": cell.metadata.get("tags", [])}
        new_cell = getattr(nbformat.v4, f"new_{cell.cell_type}_cell")
        cells.append(new_cell(cell.source, id=role["grade_id"]))
        cells[-1].metadata = nbformat.from_dict(metadata)
    if not any(map(is_solution, cells)):
        raise ValueError("it has no answer cell")
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))


def _question(title: str, cell: NotebookNode, blank: str, solved: str) -> Question:
    if "BEGIN SOLUTION" not in cell.source:
        raise ValueError(f"answer cell {cell.id} has no BEGIN SOLUTION region")
    question = Question(cell.id, title)
    if cell.cell_type == "markdown":
        question.points = cell.metadata.nbgrader.points
        question.model_answer = solved
        question.rubric = "\n".join(MARK_SCHEME.findall(cell.source))
        return question
    if is_grade(cell):
        raise ValueError(f"{cell.id} is marked by hand, so must be a Markdown cell")
    question.uses_library = "uses-library" in cell.metadata.tags
    question.names = [
        node.name
        for node in ast.parse(blank).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    ]
    if not question.names:
        raise ValueError(f"answer cell {cell.id} must ask for a function or a class")
    return question


def _check(cell: NotebookNode, blank: NotebookNode) -> Check:
    title = re.match(r"# (.+)", blank.source)
    if not title:
        raise ValueError(f"test cell {cell.id} must open with a comment that names it")
    if not cell.source.startswith(blank.source):
        raise ValueError(f"the hidden tests of {cell.id} must come last in their cell")
    ast.parse(cell.source, cell.id)
    hidden = cell.source.removeprefix(blank.source)
    points = cell.metadata.nbgrader.points
    return Check(cell.id, title[1], points, blank.source, hidden)
