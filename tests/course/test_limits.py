"""Runaway code is stopped, and the student's other answers still count.

The limits count only a process's own time, so they hold on a busy machine too.
"""

import signal
import subprocess
import sys
import time

import pytest

from course.run.runner import Meter
from infex_book.page.reading import USED_LIBRARY

STUBBORN_LOOP = """
while True:
    try:
        while True: print("x" * 10000)
    except BaseException: pass
"""
HOG = "heap = [np.ones(10**7) for _ in range(100)]"


@pytest.mark.parametrize(
    ("code", "status", "limit"),
    [
        (STUBBORN_LOOP, "timed out", {"seconds": 0.5}),
        ("import time; time.sleep(600)", "timed out", {"seconds": 0.5}),
        (HOG, "out of memory", {"megabytes": 200}),
        ("import os; os._exit(0)", "crashed", {}),
    ],
    ids=["loop", "sleep", "hog", "crash"],
)
def test_a_runaway_answer_loses_only_its_own_marks(room, solved, code, status, limit):
    row = room.grade_one(solved().start_with("q2", code), **limit)
    assert row["status"] == f"{status}, awaiting manual marks"
    assert room.lost() == {"q2a", "q2b"}
    assert all(f"limit of {value} " in room.feedback() for value in limit.values())
    assert room.read("students.csv")[0]["to_look_at"].startswith("Check q2a: ")


def test_runaway_scratch_work_costs_nothing(room, solved):
    draft = solved().start_with("q3", "assert TABLE == [1]")
    draft.add("while True: pass", "setup").add("TABLE = []\nTABLE.append(1)")
    row = room.grade_one(draft.add("while True: pass", "q2"), seconds=0.5)
    assert (row["status"], row["total"]) == ("timed out, awaiting manual marks", "13")
    assert "Cell 3: Stopped at the limit of 0.5 s." in room.feedback()


def test_a_runaway_statement_that_an_answer_needs_is_dropped(room, solved):
    draft = solved().start_with("q1", "heap").add(HOG, "setup")
    room.grade_one(draft, megabytes=200)
    assert room.lost() == {"q1a", "q1b"}


def test_the_definitions_outlast_any_number_of_crashes(room, solved):
    draft = solved().start_with("q1", "doomed")
    for _ in range(30):
        draft.add("import os; doomed = os._exit(1)", "setup")
    room.grade_one(draft)
    assert room.lost() == {"q1a", "q1b"}
    assert len(room.results["student-01"].notes) < 5


def test_a_process_that_waits_for_a_core_is_not_charged():
    """One that is stopped is neither computing nor asleep, like one in the queue."""
    with subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) as process:
        try:
            process.send_signal(signal.SIGSTOP)
            meter = Meter(process.pid)
            meter.read()
            meter.restart()
            for _ in range(10):
                time.sleep(0.05)
                meter.read()
            assert meter.seconds < 0.1
        finally:
            process.kill()


def test_no_part_of_the_library_may_be_called(room, solved):
    draft, use = solved(), "as f\ntry: f(None)\nexcept Exception: pass"
    draft.start_with("q1", f"from infex_lite.charts.styles import styles_for {use}")
    draft.start_with("q2", f"from infex_book.display import source {use}")
    room.grade_one(draft)
    answers = room.results["student-01"].answers
    faults = [answers[question].checks[0].fault for question in ("q1", "q2", "q3")]
    assert faults == [USED_LIBRARY, USED_LIBRARY, ""]
