"""Run a student's code and the checks in two other processes, within limits.

A process that passes a limit is killed, and a new one carries on with what is left.
That works where interrupting a kernel does not: on a loop inside C, on a loop that
catches KeyboardInterrupt, and after a crash.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import IO

import psutil  # type: ignore[import-untyped, unused-ignore]

from .. import CourseError
from ..assignment import Assignment, Question
from ..collect.program import Program
from .confinement import FULL
from .faults import OUT_OF_MEMORY
from .judge import Job, Task

CHECKOUT = Path(__file__).resolve().parents[2]
STARTUP_SECONDS, POLL_SECONDS, CENSUS_SECONDS = 120, 0.05, 0.5
PATIENCE = 4  # stops in a notebook's own code before only its definitions are run
INHERITED = ("PATH", "HOME", "USERPROFILE", "SYSTEMROOT", "LANG", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # for the statements above each answer's checks, and each check
    megabytes: int = 1000
    confinement: str = FULL


@dataclass
class Outcome:
    """By step, which is a statement's position or a check's id.

    `faults` has each one that was tried: empty if it went well. `stops` has a status.
    """

    faults: dict[str, str] = field(default_factory=dict)
    causes: dict[str, str] = field(default_factory=dict)
    stops: dict[str, str] = field(default_factory=dict)


def run(
    program: Program,
    assignment: Assignment,
    questions: list[Question],
    limits: Limits,
    cancelled: Event,
) -> Outcome:
    """Run the program, then the checks of `questions`."""
    reading, outcome, restarts = program.reading, Outcome(), 0
    checks = [
        Task(check.id, q.names, q.uses_library, check.visible, check.hidden)
        for q in sorted(questions, key=lambda each: reading.end(each.names))
        for check in q.checks
    ]
    skipped: set[int] = set()
    while left := [check for check in checks if check.step not in outcome.faults]:
        job = Job(assignment.setup, reading, skipped, left)
        stopped = _attempt(job, limits, cancelled, outcome)
        if stopped.isdigit():
            restarts += 1
            # Scratch work may have used up the time, so one stop proves nothing.
            skipped |= {int(stopped)} if restarts > 1 else set()
            skipped |= {
                position
                for position, each in reading.own.items()
                if position not in program.needed
                or (restarts >= PATIENCE and not (each.defines or each.is_import))
            }
    return outcome


def _attempt(job: Job, limits: Limits, cancel: Event, outcome: Outcome) -> str:
    """The step at which it had to be stopped, if any."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (log := Path(scratch, "events")).touch(0o600)
        with log.open("rb") as events, _start(scratch, limits) as process:
            try:
                assert process.stdin
                with suppress(BrokenPipeError), process.stdin as orders:
                    pickle.dump(job, orders)
                last = job.checks[-1].step
                return _watch(process, events, last, limits, cancel, outcome)
            finally:
                _kill(process)


def _start(folder: str, limits: Limits) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
    environment |= {
        "PYTHONPATH": str(CHECKOUT),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
    }
    settings = map(str, (os.getpid(), limits.confinement, limits.megabytes))
    return subprocess.Popen(
        [sys.executable, "-BP", "-m", "course.run.judge", *settings],
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C must not look like the student's error
    )


class Meter:
    """The time and memory that a process and its children have used.

    Time spent waiting for a core is not counted, so a busy machine costs no marks.
    """

    def __init__(self, pid: int):
        self._process = psutil.Process(pid)
        self._computed, self._read_at = 0.0, time.monotonic()
        self._children: list[psutil.Process] = []
        self.restart()
        self._counted_at, self.megabytes = self._read_at, 0.0

    def restart(self) -> None:
        self.seconds, self._started = 0.0, time.monotonic()
        if not self._children:  # by the first step, the student's process is there
            self._counted_at = 0.0

    def read(self) -> None:
        now, computed, is_asleep = time.monotonic(), self._computed, False
        with suppress(psutil.Error):  # one of them has just ended
            if now - self._counted_at > CENSUS_SECONDS:  # it reads every process
                self._counted_at = now
                self._children = self._process.children(recursive=True)
            family = [self._process, *filter(psutil.Process.is_running, self._children)]
            self.megabytes = sum(each.memory_info().rss for each in family) / 10**6
            computed = sum(sum(each.cpu_times()[:2]) for each in family)
            is_asleep = all(each.status() == psutil.STATUS_SLEEPING for each in family)
        slept = min(now - self._read_at, 4 * POLL_SECONDS) if is_asleep else 0
        self.seconds += max(computed - self._computed, slept)
        self._computed, self._read_at = computed, now

    def has_passed(self, seconds: float) -> bool:
        # Not every system says when a process sleeps, so the clock has the last word.
        waited = time.monotonic() - self._started
        return self.seconds > seconds or waited > 5 * seconds + 60


def _watch(
    process: subprocess.Popen[bytes],
    events: IO[bytes],
    last: str,
    limits: Limits,
    cancelled: Event,
    outcome: Outcome,
) -> str:
    """Record steps until the last has ended, or one has to be stopped."""
    step, unread = "", b""
    meter = Meter(process.pid)
    while not cancelled.wait(POLL_SECONDS):
        has_ended = process.poll() is not None
        meter.read()
        *lines, unread = (unread + events.read()).split(b"\n")
        for name, event, message, cause in map(json.loads, lines):
            if event == "failed":
                raise CourseError(message)
            if event == "ended":
                outcome.faults[name], outcome.causes[name] = message, cause
            elif not (step + name).isdigit() or not step:  # statements share a limit
                meter.restart()
            step = name
        if last in outcome.faults:
            return ""
        if meter.megabytes > limits.megabytes or process.returncode == OUT_OF_MEMORY:
            verdict = "out of memory", f"Stopped at the limit of {limits.megabytes} MB."
        elif has_ended:
            verdict = "crashed", "Python crashed or was made to exit."
        elif meter.has_passed(limits.seconds if step else STARTUP_SECONDS):
            verdict = "timed out", f"Stopped at the limit of {limits.seconds:g} s."
        else:
            continue
        if not step:
            raise CourseError(f"the assignment's setup cell {verdict[0]}")
        outcome.stops[step], outcome.faults[step] = verdict
        return step
    raise CancelledError


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.Error, subprocess.TimeoutExpired):
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
        process.wait(1)  # it collects its child, which leaves no zombie, and ends
    process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
