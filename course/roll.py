"""Keep one row for each student, from one download and one roster to the next."""

from dataclasses import replace

from .collect.downloads import Download
from .platforms import Handin
from .report.gradebook import Matching
from .results import MISSING, Attempt, Result
from .store import Store


def rename(store: Store, download: Download) -> list[str]:
    """Give stored results the names that this download has for their students.

    Returns the names that are no longer used.
    """
    attempts = [handins[0].attempt for handins in download.students.values()]
    store.aliases.update({each.alias: each.student for each in attempts if each.alias})
    retired = [name for name in store.results if store.resolve(name) != name]
    store.note()  # first, so that an interruption leaves no mark without its student
    for name in reversed(retired):  # so that the first wins a tie
        student = store.resolve(name)
        results = [store.results[n] for n in (name, student) if n in store.results]
        latest = max(results, key=lambda each: (bool(each.answers), each.attempt.order))
        attempt = replace(latest.attempt, student=student)
        store.save(replace(latest, student=student, attempt=attempt))
        store.retire(name)
    return retired


def to_grade(store: Store, download: Download) -> dict[str, list[Handin]]:
    """Each student's attempts, unless a later one is already graded."""
    students: dict[str, list[Handin]] = {}
    for name, (latest, *earlier) in download.students.items():
        student = store.resolve(name)
        attempt, stored = latest.attempt, store.results.get(student)
        is_direct = not attempt.platform
        if is_direct and stored and stored.attempt.platform:
            # It keeps the platform's address, and sorts just after the work from there.
            order = stored.attempt.order.rstrip("+")
            attempt = replace(stored.attempt, time="", order=order and f"{order}+")
        attempt = replace(attempt, student=student, is_direct=is_direct)
        if not (stored and stored.answers and stored.attempt.follows(attempt)):
            handins = students.setdefault(student, [])
            attempt.source = download.source
            handins += [Handin(attempt, latest.files), *earlier]
    return students


def take_roll(store: Store, matching: Matching, marked: set[str]) -> None:
    """Remember who handed in nothing, and what the sheet says about the others."""
    missing = store.recall("missing", {})
    for student, row in matching.rows.items():
        if row.key in missing and row.key not in store.results:
            store.aliases[row.key] = student
    kept = {key: name for key, name in missing.items() if key in marked}
    store.note(
        missing=kept | {row.key: row.name for row in matching.absent},
        listed={each: [row.name, row.late] for each, row in matching.rows.items()},
    )


def everyone(store: Store) -> dict[str, Result]:
    """The stored results as the roster knows them, and those who are missing."""
    results = {
        key: Result(key, flags=[MISSING], attempt=Attempt(key, name=name))
        for key, name in store.recall("missing", {}).items()
        if store.resolve(key) == key
    }
    listed = store.recall("listed", {})
    for student, result in store.results.items():
        name, late = listed.get(student, ["", ""])
        said = result.attempt
        attempt = replace(said, name=name or said.name, late=late or said.late)
        results[student] = replace(result, attempt=attempt)
    return results
