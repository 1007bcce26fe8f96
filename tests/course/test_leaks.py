"""No solution, rubric or hidden check reaches anything that students are given."""

import html
import json
import os
import re
import zipfile

import pytest

from course.release.handouts import BOOK
from tools.formats import WHEEL

SITE = BOOK.parent / "_build" / "html"
SHORTEST = 30  # characters; shorter lines are common property


def squeezed(text):
    return re.sub(r"[^a-z0-9]", "", text.lower())


def readable(name, data):
    """A file's letters and digits, so that markup and escapes hide nothing."""
    text = data.decode(errors="ignore")
    if name.endswith(".html"):
        text = html.unescape(re.sub(r"<[^>]*>", "", text))
    elif name.endswith(".ipynb"):
        text = json.dumps(json.loads(text), ensure_ascii=False).replace("\\n", "")
    return squeezed(text)


@pytest.fixture(scope="module")
def leaks(assignments):
    """A function that lists the secret lines in a file."""
    secrets = {}
    for assignment in assignments.values():
        for cell in json.loads(assignment.text)["cells"]:
            source = "".join(cell["source"])
            for region in re.findall(r"BEGIN .*?\n(.*?)END [A-Z]", source, re.DOTALL):
                secrets |= {squeezed(line): line for line in region.splitlines()}
    secrets = {key: line for key, line in secrets.items() if len(key) >= SHORTEST}

    def find(name, data):
        text = readable(name, data)
        return [line for key, line in secrets.items() if key in text]

    return find


def test_the_scan_finds_a_planted_leak(leaks, assignments):
    solved = json.dumps(assignments[1].solved_copy).encode()
    assert any("np.linalg.solve" in line for line in leaks("a.ipynb", solved))
    hidden = html.escape(assignments[1].questions[0].checks[0].hidden)
    highlighted = hidden.replace("np", '<span class="n">np</span>').encode()
    assert any("np.bincount" in line for line in leaks("a.html", highlighted))


def test_the_students_notebooks_hold_no_secret(leaks, assignments):
    paths = list((BOOK / "assignments").glob("*.ipynb"))
    assert len(paths) == len(assignments)
    assert [line for p in paths for line in leaks(p.name, p.read_bytes())] == []


def test_feedback_holds_no_secret_and_no_hidden_input(leaks, room, blank):
    prying = """
def regret_curve(offers, choices, theta):
    if len(offers) > 4:
        raise ValueError(f"seen {len(offers)} rounds")
    return [0.4, 0.4, 0.6, 1] if len(offers) == 4 else [0.4, 0.6, 0.6]
"""
    room.grade_one(blank().write("q4", prying).write("q1", "def fit_ledger(): pass"))
    assert "on other inputs it raises ValueError" in room.feedback()
    assert not re.search(r"seen \d", room.feedback())
    assert leaks("a.html", room.feedback().encode()) == []


def test_the_built_site_and_its_wheel_hold_no_secret(leaks, assignments):
    if not (SITE / "searchindex.js").exists():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the site is not built: run `make book` first")
    kinds = {".html", ".ipynb", ".md", ".txt", ".py", ".json"}
    paths = [path for path in SITE.rglob("*") if path.suffix in kinds]
    files = {str(path): path.read_bytes() for path in paths}
    wheel = next(SITE.rglob(WHEEL), None)
    assert wheel, "the site should hold the package's wheel"
    with zipfile.ZipFile(wheel) as archive:
        assert all(
            name.startswith(("infex_lite", "infex_book")) for name in archive.namelist()
        )
        files |= {name: archive.read(name) for name in archive.namelist()}
    for assignment in assignments.values():
        assert any(name.endswith(f"{assignment.path.stem}.html") for name in files)
    found = {
        name: lines for name, data in files.items() if (lines := leaks(name, data))
    }
    assert found == {}

    # The index holds single words, so look for the ones that only secrets use.
    index = (SITE / "searchindex.js").read_text(encoding="utf-8")
    indexed = set(re.findall(r'"(\w+_\w+)"', index))
    published = b" ".join(files.values()).decode(errors="ignore").lower()
    in_sources = {
        word for each in assignments.values() for word in re.findall(r"\w+", each.text)
    }
    assert {word for word in indexed & in_sources if word not in published} == set()
    assert leaks("searchindex.js", index.encode()) == []
