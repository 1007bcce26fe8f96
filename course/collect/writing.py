"""Find the written answers in a notebook, wherever the student typed them.

Stored marks name an answer by a hash of its text, so the text of an answer that was
found before must never change. What else may bear on it goes into its `working`.
"""

import re
from typing import Any

from ..assignment import Assignment
from ..editions import Edition
from ..results import ELSEWHERE, Answer
from .notebooks import Cell, data_url
from .program import Program, defines

PLACEHOLDER = "YOUR ANSWER HERE"
# Comments, and strings that stand alone or are only printed.
PROSE = re.compile(
    r"""\#+[ ]?(.*)
    | ^(?:(?:print|display|Markdown)\()*[rf]?(?:
        \"{3}((?s:.*?))\"{3} | '{3}((?s:.*?))'{3} | "(.*)" | '(.*)'
    )\)*[ ]*$""",
    re.VERBOSE | re.MULTILINE,
)
WORD = re.compile(r"(?<!\S)[^\W\d_]+(?![^\s.,;:])")
SENTENCE = 8  # words; fewer, among code, are taken for an ordinary comment
LONGEST_OUTPUT = 3000  # characters


def find_writing(
    cells: list[tuple[Cell, str]],
    assignment: Assignment,
    edition: Edition,
    program: Program,
) -> tuple[dict[str, Answer], list[str]]:
    """Each written answer, and a note for each that had to be taken from elsewhere.

    Every cell comes with the id of the handout's cell that it began as, if any.
    """
    written = [each for each in assignment.questions if each.is_written]
    answers = {question.id: Answer("") for question in written}
    released = {origin: source.split("\n") for origin, source in edition.content}
    stray, current = Answer(""), ""
    # The question above it (None if it answers one itself), the cell, its new lines.
    code: list[tuple[str | None, Cell, str]] = []
    for cell, origin in cells:
        current = edition.owners.get(origin, current)
        given = released.get(origin, [])
        lines = [
            each for each in cell.source.split("\n") if not each or each not in given
        ]
        text = "\n".join(lines)
        if origin in answers:  # keep what was typed after the label
            text = cell.source.removeprefix(given[0])
        if origin in answers or not cell.is_code:
            _add(answers.get(current, stray), text, cell.attachments)
        elif text.strip():
            is_answer = any(defines(cell.source, name) for name in assignment.names)
            code.append((None if is_answer else current, cell, text.strip("\n")))

    notes, unparsed = [], {source for source, _ in program.unparsed}
    typed = {question: answer.text for question, answer in answers.items()}
    for question in written:
        answer = answers[question.id]
        own = [cell for owner, cell, _ in code if owner == question.id]
        answer.working = "\n\n".join(map(_shown, own))
        if stray.is_given and not answer.text:
            answer.text = stray.text
            answer.attachments |= stray.attachments
            notes.append(
                f"There is no answer under {question.id}, so the text found "
                "elsewhere in the notebook goes to the marker in its place."
            )
        elif stray.is_given:
            answer.working += f"\n\n*Elsewhere in the notebook:*\n\n{_inlined(stray)}"
        if answer.is_given:
            continue
        found = [text for text in typed.values() if question.is_named_in(text)]
        for owner, cell, text in code:
            is_bare = cell.source in unparsed and _reads_as_words(text)
            prose = text if is_bare else _prose(text)
            is_alone = is_bare or not PROSE.sub("", text).strip()
            is_long = len(WORD.findall(prose)) >= SENTENCE
            # Under its own heading one sign is enough, and under no heading or a
            # coding question's it takes both. Anywhere else it has to say so.
            if owner == question.id:
                is_meant = is_alone or is_long
            else:
                is_meant = is_alone and is_long and owner not in (None, *answers)
            if prose and (is_meant or question.is_named_in(prose)):
                found.append(prose)
        if found:
            answer.text, answer.doubt = "\n\n".join(found), ELSEWHERE
            answer.reason = (
                f"The place for {question.id} is blank, so what was typed in a code "
                "cell or under another question goes to the marker."
            )
    return answers, notes


def fenced(text: str, language: str = "") -> str:
    fence = "`" * (3 + max(map(len, re.findall(r"`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"


def _add(answer: Answer, text: str, attachments: dict[str, Any]) -> None:
    text = text.replace(PLACEHOLDER, "").strip()
    for name, picture in attachments.items():
        free = name
        # Every pasted picture is called image.png.
        while answer.attachments.setdefault(free, picture) != picture:
            free = f"next-{free}"
        text = text.replace(f"attachment:{name}", f"attachment:{free}")
    if f"\n\n{text}\n\n" not in f"\n\n{answer.text}\n\n":  # a duplicated cell
        answer.text = f"{answer.text}\n\n{text}".strip()


def _inlined(answer: Answer) -> str:
    text = answer.text
    for name, picture in answer.attachments.items():
        text = text.replace(f"(attachment:{name})", f"({data_url(picture)})")
    return text


def _reads_as_words(text: str) -> bool:
    is_code = re.search(r"^(def|class|import|from|for) ", text, re.MULTILINE)
    return not is_code and len(WORD.findall(text)) > 1


def _prose(code: str) -> str:
    return "\n".join("".join(found) for found in PROSE.findall(code)).strip()


def _shown(cell: Cell) -> str:
    """A code cell and its saved output, as Markdown."""
    printed = cell.printed.rstrip()[:LONGEST_OUTPUT]
    parts = [fenced(cell.source, "python"), printed and fenced(printed)]
    parts += [f"![A plot]({plot})" for plot in cell.plots]
    return "\n\n".join(filter(None, parts))
