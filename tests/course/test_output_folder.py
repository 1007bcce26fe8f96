"""A used, full or interrupted output folder loses nothing."""

import errno
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

from course import CourseError, grading
from course.run import assessment
from course.store import open_store


def test_a_folder_of_other_files_is_refused(room, essay):
    room.out.mkdir()
    (room.out / "grades.csv").write_text("last year's")
    with pytest.raises(CourseError, match="holds other files"):
        room.grade_one(essay())
    assert [path.read_text() for path in room.out.iterdir()] == ["last year's"]


def test_another_assignments_folder_is_refused(room, essay):
    room.grade_one(essay())
    with pytest.raises(CourseError, match="marks for assignment 1"):
        room.grade(2)


def test_a_folder_inside_the_submissions_is_refused(room, essay):
    room.out = room.inbox / "marks"
    with pytest.raises(CourseError, match="inside the submissions"):
        room.grade_one(essay())
    assert not room.out.exists()


def test_an_edited_grades_file_is_kept(room, essay):
    room.grade_one(essay())
    room.grade_one(essay("Changed."))
    assert not list(room.out.glob("grades-edited*"))
    (room.out / "grades.csv").write_text("my edits")
    assert room.grade()["student-01"]["total"] == "0"
    assert (room.out / "grades-edited-1.csv").read_text() == "my edits"


def test_a_full_disk_leaves_every_file_as_it_was(room, essay, monkeypatch):
    def contents():
        return {p: p.read_bytes() for p in room.out.rglob("*") if p.is_file()}

    def write_part(path, data):
        path.write_text("part")
        raise OSError(errno.ENOSPC, "No space left on device")

    room.grade_one(essay())
    room.hand_in("student-02.ipynb", essay())
    before = contents()
    monkeypatch.setattr(Path, "write_bytes", write_part)
    with pytest.raises(OSError, match=r"No space left.*results"):
        room.grade()
    assert contents() == before


def test_a_second_run_is_refused_while_the_first_has_the_folder(room, essay):
    with (
        open_store(room.out, room.assignments[1]),
        pytest.raises(CourseError, match="another run is using it"),
    ):
        room.grade_one(essay())
    assert list(room.grade()) == ["student-01"]


def test_only_what_has_changed_is_run_again(room, essay, monkeypatch):
    run = Mock(wraps=assessment.run)
    monkeypatch.setattr(assessment, "run", run)
    for text, runs in [("A proof.", 1), ("A proof.", 1), ("Another.", 2)]:
        room.grade_one(essay(text))
        assert run.call_count == runs


def test_a_change_deep_in_our_code_runs_everything_again(
    room, essay, tmp_path, monkeypatch
):
    monkeypatch.undo()
    packages = {path.name for path in assessment.OUR_CODE}
    assert packages == {"course", "infex_lite", "infex_book"}
    monkeypatch.setattr(assessment, "OUR_CODE", [tmp_path / "package"])
    (module := tmp_path / "package" / "inner" / "module.py").parent.mkdir(parents=True)
    fingerprints = []
    for code in ("one", "one", "two"):
        module.write_text(code)
        room.grade_one(essay())
        fingerprints.append(room.results["student-01"].inputs)
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


def test_a_link_and_a_private_mode_survive_a_regrade(room, essay, tmp_path):
    room.grade_one(essay())
    for name in ("marks.csv", "grades.csv"):
        (room.out / name).rename(tmp_path / name).chmod(0o600)
        (room.out / name).symlink_to(tmp_path / name)
    room.hand_in("student-02.ipynb", essay())
    room.grade()
    for name in ("marks.csv", "grades.csv"):
        assert b"student-02" in (tmp_path / name).read_bytes()
        assert (room.out / name).stat().st_mode & 0o777 == 0o600


def test_ctrl_c_ends_the_students_code_and_keeps_the_marks(
    room, essay, blank, monkeypatch, wait_until
):
    def running():
        return set(psutil.Process().children()) - others

    def interrupt(*_, **__):
        wait_until(running)
        raise KeyboardInterrupt

    room.grade_one(essay())
    room.mark(3)
    others = set(psutil.Process().children())
    slow = "import time\ntime.sleep(900)\ndef fit_ledger(): pass"
    room.hand_in("student-02.ipynb", blank().write("q1", slow))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(grading, "tqdm", interrupt)
        room.grade(seconds=900)
    assert not running()
    room.hand_in("student-02.ipynb", blank())
    assert [row["total"] for row in room.grade().values()] == ["3", "0"]
