"""A page for each student, the zip that a platform takes back, and the class's page."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import jinja2

from ..console import say
from ..files import digest, write_bytes, write_text, zipped
from ..platforms import PLATFORMS
from ..results import MISSING
from ..store import Store
from .grades import Grade
from .inert import inert, notebook_of, plain
from .pictures import pictures
from .sheets import as_number
from .typesetting import markdown, with_mathematics

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(number=as_number, markdown=markdown, maths=with_mathematics)
TEMPLATES.filters.update(inert=inert, plain=plain)
TEMPLATES.filters["hint"] = lambda fault: re.split("\n|, at your line", fault)[0]
TEMPLATES.filters["tally"] = lambda values: Counter(values).most_common()


def write_feedback(store: Store, grades: list[Grade]) -> None:
    out, shown = store.out, partial(pictures, folder=store.attachments)
    facts = {"assignment": store.assignment, "pictures": shown}

    def render(template: str, **more: object) -> str:
        return TEMPLATES.get_template(template).render(facts | more)

    write_text(out / "class.html", render("class.html", grades=grades))
    grades = [g for g in grades if MISSING not in g.result.flags or g.total is not None]
    uses = Counter(_stem(grade.result.student).casefold() for grade in grades)
    members, left_out, routes = {}, [], set()
    for grade in grades:
        student, attempt = grade.result.student, grade.result.attempt
        is_own = _stem(student) == student and uses[student.casefold()] == 1
        page = render("feedback.html", grade=grade).encode(errors="replace")
        write_bytes(_page(out, student, is_own), page)
        platform = PLATFORMS.get(attempt.platform)
        if platform and (name := platform.feedback_name(attempt)):
            if name.endswith(".ipynb"):
                cells = render("feedback.md", grade=grade).split("\f")
                page = notebook_of(cells).encode(errors="replace")
            members[name] = page
            routes.add(f'{platform.title}\'s "{platform.feedback_route}"')
        else:
            left_out.append(grade.label)
    say(f"Wrote grades.csv, class.html, marking.ipynb and feedback/ in {out}.")
    if members:
        write_bytes(out / "feedback.zip", zipped(members))
        say(f"Wrote {out / 'feedback.zip'}, for {' or '.join(sorted(routes))}.")
    if members and left_out:
        say(f"  It has no place for these, so send their pages: {', '.join(left_out)}.")


def remove_pages(out: Path, students: Iterable[str]) -> None:
    for student in students:
        _page(out, student, is_own=False).unlink(missing_ok=True)
        if _stem(student) == student:
            _page(out, student, is_own=True).unlink(missing_ok=True)


def _stem(student: str) -> str:
    return re.sub(r"[^\w .,@+()'-]", "_", student)[:50]


def _page(out: Path, student: str, is_own: bool) -> Path:
    name = student if is_own else f"{_stem(student)}-{digest(student)}"
    return out / "feedback" / f"{name}.html"
