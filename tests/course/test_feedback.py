"""What the student and the marker are shown."""

from base64 import b64encode

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from course.report.inert import inert
from course.report.typesetting import markdown


def page(room, student="student-01"):
    return BeautifulSoup(room.feedback(student), "html.parser")


def test_feedback_has_mathematics_pictures_and_then_the_rubric(room, essay):
    draft = essay(r"So $\|x\|_{V^{-1}} < 1$. ![one](attachment:image.png)")
    draft["q5"]["attachments"] = {"image.png": {"image/png": "AAAA"}}
    draft.add("![two](attachment:image.png)", "q5", "markdown")
    draft.cells[draft.cells.index(draft["q5"]) + 1]["attachments"] = {
        "image.png": {"image/png": ["BB", "BB\n"]},
        "unlinked.jpg": {"image/jpeg": "CCCC"},
    }
    draft.add("plot()", "q5").cells[draft.cells.index(draft["q5"]) + 1]["outputs"] = [
        {"output_type": "display_data", "data": {"image/png": "DDDD"}}
    ]
    room.hand_in("student-01/hw.ipynb", draft)
    room.hand_in("student-01/q5.png", b"PNG")
    room.grade()
    assert "The rubric" not in room.feedback()
    room.mark(3, "Why is $V^{-1}$ there? It costs $5 or *$6*.")
    room.grade()

    pictures = ["CCCC", "UE5H", "AAAA", "BBBB", "DDDD"]
    shown = page(room)
    assert [img["src"].partition("base64,")[2] for img in shown("img")] == pictures
    assert not shown("script") and not shown("link") and "://" not in room.feedback()
    assert "‖x‖V−1<1" in [math.text for math in shown("math")]
    assert shown.blockquote.text == "Why is V−1 there? It costs $5 or *$6*."
    assert shown.find(string="The rubric").find_next("li").text.startswith("1 mark")
    assert sorted(b64encode(p).decode() for p in room.marking_pictures()) == sorted(
        pictures
    )
    assert room.assignments[1].questions[4].rubric in room.marking()
    assert room.assignments[1].questions[4].title in room.marking()
    assert draft[draft.above("q6")]["source"] in room.marking()


@pytest.mark.parametrize(
    "text",
    [
        r"$\text{<script>alert(1)</script>}$",
        r"$\href{https://example.org}{x} \style{color:red}{y}$",
        "<script>alert(1)</script> [a](javascript:alert(1))",
        "![a](https://example.org/a.png) <img src='https://example.org/a.png'>",
        r"$\frac{<b>$ and $$\begin{cases} <b> $$ and $x^a^b <b>$ \(\text{<b>}\)",
    ],
)
def test_a_students_markup_stays_text(text):
    shown = BeautifulSoup(markdown(text), "html.parser")
    assert shown.text.strip()
    assert not shown(["script", "b", "img", "a"])
    assert not shown.select("[href], [style]")


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)> <b>bold</b> <!-- hidden",
        "### bob: q5, marked 4\n\n> 1. # bob\n\nbob\n---\n\nbob\r===",
        "![a](https://example.org/a.png) ![b][c]\n\n[c]: https://example.org/c.png",
        "![a](data:image/png;base64,AAAA' onerror='alert(1))",
    ],
)
def test_it_stays_text_in_a_notebook(text):
    shown = BeautifulSoup(MarkdownIt().render(inert(text)), "html.parser")
    assert shown.text.strip()
    assert not shown(["b", "img", "h1", "h2", "h3"])


def test_mathematics_in_brackets_is_typeset_as_the_preview_does():
    shown = BeautifulSoup(markdown("\\(a_1\\), `\\(b\\)` \\[\nc_2\n\\]"), "html.parser")
    assert [each["display"] for each in shown("math")] == ["inline", "block"]
    assert shown.code.text == r"\(b\)"


def test_mathematics_tables_and_code_are_left_and_myst_is_not():
    kept = "So $a < b^{2}$.\n\n| x |\n|---|\n| 1 |\n\n- `y = {1: 2}[1]`"
    assert inert(kept) == kept
    assert "}`" not in inert("{eval}`1`") and "`{" not in inert("```{raw} html")


def test_photographs_are_linked_to_and_not_copied_into_every_report(
    room, essay, monkeypatch
):
    monkeypatch.setattr("course.report.pictures.LARGEST_RETURNED", 30_000)
    photo = b"\xff" * 30_001
    pasted = f"![scan](data:image/jpeg;base64,{b64encode(photo[:-1]).decode()})"
    room.hand_in("a/hw.ipynb", essay(pasted))
    room.hand_in("a/photo.jpg", photo)
    room.grade()
    assert sorted(room.marking_pictures()) == [photo[:-1], photo, photo]
    assert (room.out / "marking.ipynb").stat().st_size < 20_000
    assert len(page(room, "a")("img")) == 1


def test_the_class_page_counts_each_failure_with_its_hint(room, blank, solved):
    right = solved()["q2"]["source"]
    wrong = right.replace("np.sqrt(squared)", "squared")
    for name, code in {"ann": right, "bob": wrong, "cat": wrong}.items():
        room.hand_in(f"{name}.ipynb", blank().write("q2", code))
    room.hand_in("dan.ipynb", blank())
    room.grade()
    shown = BeautifulSoup((room.out / "class.html").read_bytes(), "html.parser")
    (section,) = (each for each in shown("section") if "Question 2" in each.text)
    check = room.results["bob"].answers["q2"].checks[0]
    assert "3 answered, and 1 left it blank" in section.text
    assert section.li.text == f"{check.title}2 of 3 failed"
    assert section.tr.text == f"2 ×{check.fault.splitlines()[0]}"
    assert "bob" not in shown.text


def test_every_question_and_rubric_is_typeset(assignments):
    for assignment in assignments.values():
        for question in assignment.questions:
            text = f"{question.prompt}\n\n{question.rubric}"
            shown = BeautifulSoup(markdown(text), "html.parser")
            formulas = [each.text for each in shown.select(".math")]
            assert not [each for each in formulas if "\\" in each or "&" in each]


def test_a_link_does_not_carry_the_instructors_file_into_feedback(
    room, essay, tmp_path
):
    room.hand_in("a/hw.ipynb", essay())
    (tmp_path / "private.png").write_bytes(b"PNG")
    (room.inbox / "a" / "proof.png").symlink_to(tmp_path / "private.png")
    room.grade()
    assert not page(room, "a")("img")
    assert "only in the download: proof.png" in room.marking()


def test_adjustments_add_up_and_stop_at_zero(room, essay):
    room.grade_one(essay())
    room.mark(3)
    room.add_row("student-01", "Adjustment", "+1,5", "Found a misprint.")
    room.add_row("student-01", "adjustment", "−1", "A day late.")
    assert room.grade()["student-01"]["total"] == "3.5"
    assert "Adjusted by −1. A day late." in page(room).text
    room.add_row("student-01", "adjustment", -10, "Ten days late.")
    assert room.grade()["student-01"]["total"] == "0"
