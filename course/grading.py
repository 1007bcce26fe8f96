"""Grade a class: assess each submission, add the manual marks, write the reports."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from . import CourseError, migrations, roll
from .collect.downloads import open_download
from .console import say
from .copies import ModelAnswers
from .platforms import Handin
from .report import feedback
from .report.gradebook import Gradebook
from .report.grades import Grade
from .report.ledger import Ledger, pin
from .report.marking import write_marking_notebook
from .report.marks import PUT_BACK, read_marks, version
from .report.tables import write_tables
from .results import Result
from .run.assessment import Assessor
from .run.history import following
from .store import Store, open_store

MOST_WORKERS = 4  # each may take the whole memory limit


def grade_class(
    assessor: Assessor,
    submissions: Path,
    out: Path,
    gradebook: Path | None = None,
    column: str | None = None,
    layout: str | None = None,
) -> list[Grade]:
    """Bring `out` up to date. Students graded into it before keep their rows."""
    assignment = assessor.assignment
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseError(f"{out} is inside the submissions: choose a folder outside")
    if gradebook and gradebook.resolve() == (out / "gradebook.csv").resolve():
        raise CourseError(f"{gradebook} is where the filled copy goes: move the export")
    with ExitStack() as stack:
        download = stack.enter_context(open_download(submissions, layout, gradebook))
        count = len(download.students)
        say(f"Read {submissions}. Layout: {download.layout}. Students: {count}.")
        # Read the sheets now, to report a slip before the long part.
        title = download.platform.assignment_title if download.platform else ""
        book = Gradebook(gradebook, assignment, column, title) if gradebook else None
        sheets = read_marks(out, assignment)

        store = stack.enter_context(open_store(out, assignment))
        marked = {entry.student for marks in sheets for entry in marks.entries}
        marked |= {entry["student"] for entry in store.recall("read", [])}
        migrations.upgrade(store, sheets[0])
        pin(sheets, store, roll.everyone(store))
        retired = migrations.rename_rows(store, download, marked)
        if retired := retired + roll.rename(store, download):
            feedback.remove_pages(out, retired)
            say(f"Rows under former names, now merged or removed: {len(retired)}.")
        students = roll.to_grade(store, download)
        _assess_all(assessor, students, store)
        here = {store.resolve(name) for name in download.students}
        for student in sorted(here):
            source = store.results[student].attempt.source
            if student not in students or source != download.source:
                say(f"{student}: kept later work than this download has.")
        if earlier := len(store.results.keys() - here):
            say(f"Kept the results of {earlier} who are not in this download.")

        if book:
            matching = book.match([each.attempt for each in store.results.values()])
            roll.take_roll(store, matching, marked)
        grades = _lay_marks_over(store)
        write_tables(store, grades)
        write_marking_notebook(store, grades)
        feedback.write_feedback(store, grades)
        if book:
            book.write(store, matching, grades)
        elif (out / "gradebook.csv").exists():
            say("gradebook.csv was not brought up to date: pass --gradebook for that.")
    if any(grade.is_awaiting for grade in grades):
        say("Next: read marking.ipynb, fill in marks.csv, and run this command again.")
    if flagged := [grade.result.student for grade in grades if grade.open_flags]:
        row = f"a row to marks.csv with the student ({flagged[0]}) and 'accept'"
        say(f"A flagged total is not final. When you have looked, add {row}.")
    return grades


def _assess_all(
    assessor: Assessor, students: dict[str, list[Handin]], store: Store
) -> None:
    models = ModelAnswers(assessor.assignment)

    def assess(student: str) -> Result:
        handins, earlier = students[student], store.results.get(student)
        try:
            result = assessor.assess(handins, earlier, store.attachments)
        except (CourseError, OSError):
            raise  # these are about the source or the machine, not this student
        except Exception as error:
            failed = Result(student, flags=["unreadable"], attempt=handins[0].attempt)
            failed.notes = [f"Grading failed on this submission: {error!r}"]
            return following(earlier, failed)
        if earlier:
            migrations.keep_versions(earlier, result)
        models.flag_copies(result, earlier)
        return result

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_WORKERS))
    before = {student: result.points for student, result in store.results.items()}
    try:
        done = as_completed([pool.submit(assess, student) for student in students])
        for future in tqdm(done, "Grading", len(students), unit="student", leave=False):
            store.save(future.result())
    finally:
        assessor.cancelled.set()
        pool.shutdown(cancel_futures=True)
        assessor.cancelled.clear()
    for student, was in sorted(before.items()):
        if (now := store.results[student].points) < was:
            say(f"{student}: the automatic marks fell from {was:g} to {now:g}.")


def _lay_marks_over(store: Store) -> list[Grade]:
    out, assignment = store.out, store.assignment
    results = roll.everyone(store)
    sheets = read_marks(out, assignment)  # one may have been saved since
    if names := [each.sheet.path.name for each in sheets[1:]]:
        say(f"Read marks from marks.csv and {', '.join(names)}.")
    ledger = Ledger(sheets, store, results)
    if gone := ledger.vanished():
        sheets[0].add_rows(
            (e.student, e.question, e.version, f"{PUT_BACK} {e.mark:g}", e.comment)
            for e in gone
        )
        sheets = read_marks(out, assignment)
        ledger = Ledger(sheets, store, results)
    ledger.remember()
    grades = [Grade(results[name], assignment, ledger) for name in sorted(results)]
    sheets[0].add_rows(
        (grade.result.student, question.id, version(grade.result, question.id), "", "")
        for position, question in enumerate(assignment.questions)
        for grade in grades
        if grade.questions[position].is_awaiting
        and not ledger.has_row(grade.result, question)
    )
    return grades
