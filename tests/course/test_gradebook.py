"""A platform's sheet is read as spreadsheets save it, and nobody is guessed."""

import pytest

from course import CourseError

HEAD = "Student,ID,Section,Homework (8)\n"


@pytest.fixture
def fill(room, blank, tmp_path):
    """Grade a Canvas student who has 2.5 marks, and return the sheet as filled in."""
    room.hand_in("lee_1001_501_hw.ipynb", blank())
    room.grade()
    room.add_row("1001", "q5", 2.5)

    def fill(text, encoding="utf-8", **options):
        (sheet := tmp_path / "export.csv").write_bytes(text.encode(encoding))
        room.grade(gradebook=sheet, **options)
        return (room.out / "gradebook.csv").read_bytes().decode(encoding)

    return fill


def test_the_sheet_comes_back_as_it_was_saved(fill):
    sheets = [
        '\ufeffStudent,ID,Section,HW (8)\r\n"Lée, A",1001,=S1,{}\r\n,,,\r\n',
        "Student\tID\tSection\tHW (8)\rLée, A\t1001\tS1\t{}",
        'Week 1,,\n\n"Student ", ID,HW (8),Note\n"Lée,\n""A""", 1001 ,"{}","a,\nb"\n',
        "sep=;\nID;HW (8);Student;\n1001,0;{};Lée, A;\n",
    ]
    for sheet in sheets:
        assert fill(sheet.format("")) == sheet.format("2.5")
    assert fill(f"{HEAD}Lée,1001\n", "utf-16") == f"{HEAD}Lée,1001,,2.5\n"
    commas = "Student;ID;HW (8)\nPoints Possible;;20,00\nLée;1001;"
    assert fill(commas) == f"{commas}2,5"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{HEAD}Lée,1001,S,", "not UTF-8"),
        ("Alumno,Nota\nLee,", "no header row.*another language"),
        ("OrgDefinedId,Tarea Puntos\n#1,", "another language"),
        ("Student,ID,Midterm (1)\nLee,1001,", "--column, from: Midterm"),
        ("Student,ID,Homework 2 (1)\nLee,1001,", "--column"),
        (HEAD, "lists no students"),
        (f"{HEAD}Lee, A,1001,S,\nB,1002,S,", "line 2: there are more values"),
        (f'{HEAD}"Lee,1001,S,', "line 2: a quotation mark"),
        ("Student,ID,A (1),B (2)\nLee,1001,,", r"--column, from: A \(1\); B \(2\)"),
        ("Student,ID,Assignment 2 (1)\nLee,1001,", "--column"),
    ],
)
def test_a_doubtful_sheet_is_refused_before_grading(
    room, blank, tmp_path, text, reason
):
    room.hand_in("lee_1001_501_hw.ipynb", blank())
    (sheet := tmp_path / "export.csv").write_bytes(text.encode("cp1252"))
    with pytest.raises(CourseError, match=reason):
        room.grade(gradebook=sheet)
    assert not room.out.exists()


def test_a_column_can_be_named(fill):
    assert fill("Student,ID,A (1),B (2)\nLee,1001,,", column="b").endswith(",,2.5")


def test_what_the_platform_holds_is_not_lost_unsaid(fill, room, essay, capsys):
    room.hand_in("kim_1002_502_hw.ipynb", essay())
    room.hand_in("ng_1003_503_hw.ipynb", essay())
    room.add_row("1003", "q5", 1)
    sheet = HEAD + "Mögliche Punkte,,,100\nLee,1001,S,{}\nKim,1002,S,9\nNg,1003,S,EX\n"
    assert fill(sheet.format("B+")) == sheet.format("12.5")
    printed = capsys.readouterr().out
    for words in (
        "had B+ there",
        "keeps its 9",
        "excused",
        "scaled to the column's 100",
    ):
        assert words in printed
    (room.out / "gradebook.csv").write_text("my edits")
    fill(sheet.format(""))
    assert (room.out / "gradebook-edited-1.csv").read_text() == "my edits"


def test_a_missing_student_can_be_given_a_mark_until_they_hand_in(fill, room, essay):
    sheet = HEAD + "Lee,1001,S,{}\nKim,1002,S,{}\n"
    assert fill(sheet.format("", "")) == sheet.format("2.5", "")
    room.add_row("1002", "accept")
    assert fill(sheet.format("", "")) == sheet.format("2.5", "0")
    room.hand_in("kim_1002_502_hw.ipynb", essay())
    assert fill(sheet.format("", "")) == sheet.format("2.5", "")


@pytest.mark.parametrize(
    ("most", "late"),
    [
        (" - Max Points", " - Lateness (H:M:S)"),
        (" \N{EN DASH} \uff2dax Points", "-Lateness\uff08H\uff1aM\uff1aS\uff09"),
    ],
    ids=["as exported", "retyped in full width"],
)
def test_gradescopes_export_of_the_whole_course(room, blank, tmp_path, most, late):
    room.hand_in("A1.ipynb", blank())
    room.grade()
    room.add_row("A1", "q5", 4)
    parts = ("", most, " - Submission Time", late)
    items = [name + part for name in ("Lab 1", "Assignment 01") for part in parts]
    text = f"First Name,Last Name,SID,Email,{','.join(items)},Total Lateness (H:M:S)\n"
    text += "Ann,Lee,A1,a@example.org,7,9.0,,00:00:00,{},10.0,,26:05:00,26:05:00\n"
    (sheet := tmp_path / "export.csv").write_text(text.format(""))
    assert room.grade(gradebook=sheet)["A1"]["status"] == "graded, late"
    assert (room.out / "gradebook.csv").read_text() == text.format("2")
    assert room.read("students.csv")[0]["late"] == "26:05:00 late"


UNMATCHED = {
    "an id that the spreadsheet rounded": (
        ["a_123456789012_5_hw.ipynb"],
        f"{HEAD}A,1.23457E+11,S,\n",
    ),
    "an id that is another column's": (
        ["a_1001_5_hw.ipynb"],
        "Student,ID,SIS User ID,HW (1)\nA,77,1001,\n",
    ),
    "another platform's id": (
        ["A_1001_assignsubmission_file/hw.ipynb"],
        f"{HEAD}A,1001,S,\n",
    ),
    "a team's id": (
        ["Team 1_7_assignsubmission_file/hw.ipynb"],
        "Identifier,Group,Grade\nParticipant 7,Team 2,\nParticipant 8,Team 1,\n",
    ),
    "namesakes on the sheet": (
        ["1-7 - Sam Lee - Oct 1, 2026 926 PM/hw.ipynb"],
        "Username,First Name,Last Name,HW Points Grade\n#a,Sam,Lee,\n#b,Sam,Lee,\n",
    ),
    "namesakes in the download": (
        [f"{n}-7 - Sam Lee - Oct 1, 2026 926 PM/hw.ipynb" for n in (1, 2)],
        "Username,First Name,Last Name,HW Points Grade\n#a,Sam,Lee,\n",
    ),
}


@pytest.mark.parametrize("case", UNMATCHED)
def test_nobody_is_guessed(room, blank, tmp_path, capsys, case):
    names, text = UNMATCHED[case]
    for name in names:
        room.hand_in(name, blank())
    (sheet := tmp_path / "export.csv").write_text(text)
    room.grade(gradebook=sheet)
    assert (room.out / "gradebook.csv").read_text() == text
    assert capsys.readouterr().out.count("Not matched") == len(names)


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        (
            "A_7_assignsubmission_file/hw.ipynb",
            "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
            'Teilnehmer/in7,A,a@example.org,Abgegeben,{},"20,00",-\n',
        ),
        (
            "HW_alee_attempt_2026-10-01-10-00-00_hw.ipynb",
            "Student,ID,SIS Login ID,HW (1)\nA,7,alee,{}",
        ),
        ("Ann Lee.ipynb", HEAD + '"Lee, Ann",7,S,{}'),
        (
            "31-77 - N0123456 - Sam Lee- 1 October, 2026 926 PM - hw.ipynb",
            "OrgDefinedId,First Name,Last Name,HW Points Grade\n#N0123456,Sami,Lee,{}",
        ),
        ("alee/hw.ipynb", "username,name,total\nALee,Ann Lee,{}"),
    ],
    ids=[
        "translated",
        "another platform's sheet",
        "a plain folder",
        "a D2L number",
        "usernames",
    ],
)
def test_other_sheets_that_fit(room, blank, name, sheet):
    room.hand_in(name, blank())
    room.hand_in("export.csv", sheet.format("").encode())
    assert len(room.grade(gradebook=room.inbox / "export.csv")) == 1
    assert (room.out / "gradebook.csv").read_bytes().decode() == sheet.format("0")
