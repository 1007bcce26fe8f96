"""From each platform's download to its gradebook and its zip of feedback."""

import shutil
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
import pytest

from course import CourseError
from course.__main__ import LAYOUTS, main
from course.platforms import PLATFORMS


@dataclass
class Example:
    """Two namesakes, A and B, hand in. A tries twice. C is on the roster only."""

    a: str
    a_again: str
    b: str
    students: list[str]
    sheet: str  # with a place for each total
    others: dict[str, str] = field(default_factory=dict)
    others_again: dict[str, str] = field(default_factory=dict)
    feedback: set[str] | None = None
    folder: str = "download"
    encoding: str = "utf-8"


def receipt(username):
    return (
        f"Name: Sam Example ({username})\nAssignment: HW_1\n\nSubmission Field:\n"
        "There is no student submission text data for this assignment.\n\nComments:\n"
        "There are no student comments for this assignment.\n\nFiles:\n\thw.ipynb\n"
    )


def metadata(a, history=""):
    return (
        f"submission_{a}:\n  :submitters:\n  - :name: Sam Example\n    :sid: 007\n"
        f"    :email: a@example.org\n  :created_at: 2026-10-0{a % 10} 21:26:05.1 Z\n"
        f"{history}submission_9002:\n  :submitters:\n  - :name: Sam Example\n"
        "    :sid:\n    :email: b@example.org\n"
    )


EXAMPLES = {
    "canvas": Example(
        "examplesam_1001_99999_hw.ipynb",
        "examplesam_LATE_1001_100099_hw-1.ipynb",
        "examplesam_1002_50002_my_1_2_hw.ipynb",
        ["1001", "1002", "1003"],
        "Student,ID,SIS User ID,Section,Quiz (7),Assignment 1 (8),Assignment 10 (9),"
        "Current Score\n,,,,,Manual Posting,,\n"
        "    Points Possible,,,,5.00,20.00,20.00,(read only)\n"
        '"Example, Sam",1001,1002,S1,4.00,{},,80\n"Example, Sam",1002,002,S1,,{},,\n'
        '"Absent, Zoë",1003,003,S1,EX,,,\n',
        feedback={
            "examplesam_LATE_1001_100099_feedback.ipynb",
            "examplesam_1002_50002_feedback.ipynb",
        },
    ),
    "moodle": Example(
        "Sam Example_2001_assignsubmission_file_/hw.ipynb",
        "Sam Example_2001_assignsubmission_file_hw.ipynb",
        "Sam Example_2002_assignsubmission_file/hw.ipynb",
        ["2001", "2002", "2003"],
        'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
        '"Participant 2001","Sam Example","Submitted - 2 hours late",{},20.00,-\n'
        '"Participant 2002","Sam Example",Submitted,{},20.00,-\n'
        '"Participant 2003","Zoë Absent","No submission",,20.00,-\n',
        feedback={
            "Sam Example_2001_assignsubmission_file/feedback.html",
            "Sam Example_2002_assignsubmission_file/feedback.html",
        },
        encoding="utf-8-sig",
    ),
    "blackboard": Example(
        "HW_1_sam_a_attempt_2026-10-01-21-26-05_hw.ipynb",
        "HW_1_sam_a_attempt_2026-10-02-09-00-00_hw.ipynb",
        "HW_1_sam_b_attempt_2026-10-01-10-00-00_hw.ipynb",
        ["sam_a", "sam_b", "zoe"],
        '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 40 Score] |1"'
        '\t"HW_1 [Total Pts: 20 Score] |2"\r\n"Example"\t"Sam"\t"sam_a"\t""\t"{}"\r\n'
        '"Example"\t"Sam"\t"sam_b"\t""\t"{}"\r\n"Absent"\t"Zoë"\t"zoe"\t""\t""\r\n',
        others={
            "HW_1_sam_a_attempt_2026-10-01-21-26-05.txt": receipt("sam_a"),
            "HW_1_sam_b_attempt_2026-10-01-10-00-00.txt": receipt("sam_b"),
        },
        encoding="utf-16",
    ),
    "d2l": Example(
        "3001-777 - Sam Example - Sep 30, 2026 1226 PM/hw.ipynb",
        "3001-777 - Sam Example - Oct 1, 2026 926 AM/hw.ipynb",
        "3002-777 - Sam Other-Example - Oct 1, 2026 926 PM - hw.ipynb",
        ["3001", "3002", "s3"],
        "OrgDefinedId,Last Name,First Name,Homework Points Grade <Numeric MaxPoints:20>"
        ",End-of-Line Indicator\r\n#s1,Example,Sam,{},#\r\n#s2,Other-Example,Sam,{},#"
        "\r\n#s3,Absent,Zoë,,#\r\n",
        others={"index.html": "<html>"},
        feedback={
            "3001-777 - Sam Example - Oct 1, 2026 926 AM/feedback.html",
            "3002-777 - Sam Other-Example - Oct 1, 2026 926 PM/feedback.html",
        },
    ),
    "gradescope": Example(
        "assignment_5_export/submission_9001/hw.ipynb",
        "assignment_5_export/submission_9003/hw.ipynb",
        "assignment_5_export/submission_9002/hw.ipynb",
        ["007", "b@example.org", "9"],
        "Name,SID,Email,Total Score,Max Points,Lateness (H:M:S)\n"
        "Sam Example,007,a@example.org,{},20.0,02:00:00\n"
        "Sam Example,,b@example.org,{},20.0,00:00:00\n"
        "Zoë Absent,9,c@example.org,,20.0,",
        others={"assignment_5_export/submission_metadata.yml": metadata(9001)},
        others_again={
            "assignment_5_export/submission_metadata.yml": metadata(
                9003, "  :history:\n  - :id: 9001\n    :created_at: 2026-10-01 21:26\n"
            )
        },
    ),
    "github": Example(
        "hw-1-sam-a/hw.ipynb",
        "hw-1-sam-a/work/hw.ipynb",
        "hw-1-sam-b/hw.ipynb",
        ["sam-a", "sam-b", "zoe"],
        "identifier,github_username,github_id,name,total\n"
        "s1,Sam-A,1,Sam Example,{}\ns2,sam-b,2,Sam Example,{}\nzoe,,,Zoë Absent,\n",
        others={
            "hw-1-sam-a/.git/HEAD": "ref",
            "hw-1-sam-a/README.md": "# Homework",
            "hw-1-sam-b/requirements.txt": "numpy",
        },
        folder="hw-1-submissions",
    ),
}
each_platform = pytest.mark.parametrize("platform", EXAMPLES)


def download(parent, files, folder="download", zipped=False):
    for name, content in files.items():
        path = parent / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content.encode() if isinstance(content, str) else bytes(content)
        )
    if zipped:
        return Path(shutil.make_archive(parent / "class", "zip", parent, folder))
    return parent / folder


def summary(rows):
    return {name: (row["status"], row["total"]) for name, row in rows.items()}


def test_every_platform_has_an_example_and_an_option():
    assert {*PLATFORMS} == {*EXAMPLES} == {*LAYOUTS} - {"plain"}


@each_platform
def test_the_round_trip(room, essay, blank, tmp_path, capsys, platform):
    example = EXAMPLES[platform]
    a, b, c = example.students
    sheet = tmp_path / "export.csv"
    sheet.write_bytes(example.sheet.format("", "").encode(example.encoding))

    def filled():
        return (room.out / "gradebook.csv").read_bytes().decode(example.encoding)

    files = {example.a: essay(), example.b: blank()} | example.others
    first = download(tmp_path / "first", files, example.folder, zipped=True)
    rows = room.grade(submissions=first, gradebook=sheet)
    assert PLATFORMS[platform].title in capsys.readouterr().out
    assert rows[a]["status"].startswith("awaiting manual marks")
    assert summary(rows) == {
        a: (rows[a]["status"], "0"),
        b: ("graded", "0"),
        c: ("missing", ""),
    }
    assert filled() == example.sheet.format("", "0")

    room.mark(2.5)
    del files[example.a]
    again = essay().replace("q6", "YOUR ANSWER HERE", "Because.")
    files |= {example.a_again: again} | example.others_again
    second = download(tmp_path / "second", files, example.folder)
    rows = room.grade(submissions=second, gradebook=sheet)
    assert (set(rows), rows[a]["q5"], rows[a]["q6"]) == ({a, b, c}, "2.5", "")
    assert filled() == example.sheet.format("", "0")

    room.mark(1)
    room.add_row(a, "adjustment", -0.25, "Two hours late.")
    rows = room.grade(submissions=second, gradebook=sheet)
    late = "late, " * (platform in ("canvas", "moodle", "gradescope"))
    assert rows[a]["status"] == f"graded, {late}adjusted"
    assert filled() == example.sheet.format("3.25", "0")
    assert "Two hours late." in room.feedback(a)
    assert "Zoë" in room.read("students.csv")[list(rows).index(c)]["name"]
    assert (room.out / "feedback.zip").exists() == bool(example.feedback)
    if example.feedback:
        with zipfile.ZipFile(room.out / "feedback.zip") as archive:
            assert set(archive.namelist()) == example.feedback
            (own,) = (name for name in example.feedback if a in name)
            returned = archive.read(own).decode()
        if platform == "canvas":  # the student gets it under their notebook's name
            nbformat.validate(nbformat.reads(returned, 4))
            for words in ("3.25 out of 20", "Two hours late.", "Because.", "rubric"):
                assert words in returned
        else:
            assert returned == room.feedback(a)
    assert room.grade(submissions=second) == rows


@pytest.mark.parametrize("platform", ["canvas", "blackboard", "d2l", "gradescope"])
def test_the_latest_attempt_counts(room, essay, tmp_path, platform):
    example = EXAMPLES[platform]
    a = example.students[0]
    old = {example.a: essay("First.")} | example.others
    both = old | {example.a_again: essay("Second.")} | example.others_again
    for name, files in {"both": both, "old": old}.items():
        rows = room.grade(submissions=download(tmp_path, files, name))
        assert room.results[a].answers["q5"].text == "Second."
        assert rows[a]["status"].removesuffix(", late") == "awaiting manual marks"


@pytest.mark.parametrize("platform", ["canvas", "moodle", "d2l"])
def test_emailed_work_outlasts_the_download(room, essay, tmp_path, capsys, platform):
    example = EXAMPLES[platform]
    a = example.students[0]
    first = download(tmp_path, {example.a: essay("A draft.")})
    email = download(tmp_path, {f"{a}.ipynb": essay("Emailed.")}, "email")
    for folder in (first, email, first):
        rows = room.grade(submissions=folder)
    assert room.results[a].answers["q5"].text == "Emailed."
    assert rows[a]["status"] == "awaiting manual marks"
    assert f"{a}: kept later work" in capsys.readouterr().out
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        assert b"Emailed." in archive.read(*archive.namelist())

    # Nothing says whether other work on the platform came before the email or after.
    again = download(tmp_path, {example.a_again: essay("A third.")}, "again")
    assert "ambiguous" in room.grade(submissions=again)[a]["status"]


def test_a_last_attempt_with_nothing_to_mark_is_flagged(room, essay, blank):
    def name(student, day, file):
        return f"HW_{student}_attempt_2026-10-0{day}-10-00-00{file}"

    for student in "ab":
        room.hand_in(name(student, 1, "_hw.ipynb"), essay())
    room.hand_in(name("a", 2, "_proof.png"), b"picture")
    room.hand_in(name("b", 2, "_hw.ipynb"), blank())
    typed = receipt("c").replace("There is no student submission", "By induction on")
    room.hand_in(name("c", 1, ".txt"), typed.encode())
    room.hand_in(name("c", 1, "_hw.ipynb"), blank())
    assert {student: row["status"] for student, row in room.grade().items()} == {
        "a": "earlier attempt, answer elsewhere, awaiting manual marks",
        "b": "graded, ambiguous",
        "c": "answer elsewhere, awaiting manual marks",
    }
    assert "proof.png" in room.marking() and "By induction" in room.marking()


def test_anonymous_and_typed_canvas_entries_are_students(room, essay, capsys):
    room.hand_in("LATE_anon_12345_501_hw_7_8_.ipynb", essay())
    room.hand_in("anon_aB3xY_502_hw.ipynb", essay())
    room.hand_in("typist_1004_text.html", b"<p>My answer</p>")
    room.hand_in("uploader_1005_503_hw.ipynb", essay())
    room.hand_in("uploader_1005_504_q5.png", b"PNG")
    room.hand_in("scanner_1006_505_hw.pdf", b"%PDF")
    room.hand_in("emailed.ipynb", essay())
    assert set(room.grade()) == {
        "anon_12345",
        "anon_aB3xY",
        "1004",
        "1005",
        "1006",
        "emailed",
    }
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        assert sorted(archive.namelist()) == [
            "anon_12345_501_feedback.ipynb",
            "anon_aB3xY_502_feedback.ipynb",
            "uploader_1005_503_feedback.ipynb",
        ]
    assert (
        "send their pages: typist (1004), scanner (1006), emailed"
        in capsys.readouterr().out
    )


def test_a_plain_folder_is_not_taken_for_a_platforms(room, essay, tmp_path):
    for names in (["hw_1_2026_a", "hw_1_2026_b"], ["hw_1_1001_x", "hw_1_1002_x"]):
        files = {f"{name}.ipynb": essay() for name in names}
        assert {*names} <= {
            *room.grade(submissions=download(tmp_path, files, names[0]))
        }
    room.hand_in("week_10_77_hw.ipynb", essay())
    main(["grade", "1", str(room.inbox), "--out", str(room.out), "--layout", "plain"])
    assert "week_10_77_hw" in [row["student"] for row in room.read("grades.csv")]


def test_each_member_of_a_gradescope_group_has_a_row(room, essay):
    room.hand_in("submission_1/hw.ipynb", essay())
    members = "submission_1:\n  :submitters:\n  - :sid: '1'\n  - :sid: '2'\n"
    room.hand_in("submission_metadata.yml", members.encode())
    assert set(room.grade()) == {"1", "2"}
    room.hand_in("submission_metadata.yml", b"submission_1: [")
    with pytest.raises(CourseError, match="export it again"):
        room.grade()


def test_a_zipped_clone_with_no_files_has_a_row(room, tmp_path):
    with zipfile.ZipFile(tmp_path / "hw-submissions.zip", "w") as archive:
        archive.writestr("hw-ann/.git/HEAD", "")
    rows = room.grade(submissions=tmp_path / "hw-submissions.zip")
    assert summary(rows) == {"ann": ("unreadable", "")}


def test_clones_are_matched_once_their_folder_is_named(room, blank, tmp_path, capsys):
    files = {f"hw-sam-{each}/.git/HEAD": "" for each in "ab"}
    files |= {f"hw-sam-{each}/hw.ipynb": blank() for each in "ab"}
    roster = tmp_path / "roster.csv"
    roster.write_text("identifier,github_username\n1,sam-a\n2,sam-b\n")
    room.grade(submissions=download(tmp_path, files, "clones"), gradebook=roster)
    assert capsys.readouterr().out.count("a folder called SLUG-submissions") == 2
    for folder in ("hw-submissions", "renamed"):
        clones = download(tmp_path, files, folder)
        assert len(room.grade(submissions=clones, gradebook=roster)) == 2
        assert [row["total"] for row in room.read("gradebook.csv")] == ["0", "0"]
