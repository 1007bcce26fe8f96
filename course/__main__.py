"""python -m course: release the assignments, and grade a class."""

import argparse
import io
import math
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import CourseError

LAYOUTS = ("canvas", "moodle", "blackboard", "d2l", "gradescope", "github", "plain")
PRIVATE = "your own source notebooks; each replaces ours of the same number"
SUBMISSIONS = "a platform's download, or a file or folder for each student; or its zip"
GRADEBOOK = "the platform's exported sheet; a copy with the totals goes in --out"
UNCONFINED = "let the students' code read and change whatever you can"
TIME_LIMIT = "for a notebook's own code, and again for each check (default: 20)"


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m course", description=__doc__)
    commands = top.add_subparsers(required=True)
    release = commands.add_parser("release", help="write the students' notebooks")
    release.set_defaults(command=release_command)
    grade = commands.add_parser("grade", help="grade a class")
    grade.set_defaults(command=grade_command)

    add: Callable[..., object] = release.add_argument
    add("numbers", type=int, nargs="*", metavar="N", help="which (default: all)")
    add = partial(release.add_argument, type=path, metavar="DIR")
    add("--sources", help=PRIVATE)
    add("--out", help="where to (default for our sources: book/assignments)")
    add("--solutions", help="also write solved ones there")
    add("--gradescope", help="also write an autograder zip for each assignment there")

    add = grade.add_argument
    add("number", type=int, metavar="N", help="which assignment")
    add("submissions", type=path, metavar="SUBMISSIONS", help=SUBMISSIONS)
    add("--sources", type=path, metavar="DIR", help=PRIVATE)
    add("--out", type=path, metavar="DIR", required=True, help="where the marks go")
    add("--gradebook", type=path, metavar="FILE", help=GRADEBOOK)
    add("--column", metavar="HEADING", help="the gradebook's column for the totals")
    add("--layout", choices=LAYOUTS, help="if the download is taken for another kind")
    add("--time-limit", type=seconds, metavar="SECONDS", help=TIME_LIMIT)
    add("--unconfined", action="store_true", help=UNCONFINED)
    return top


def path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # a shell leaves the ~ in --out=~/x


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"must be a positive number, got {text}")
    return float(text)


# nbgrader is optional and takes seconds to load, so each command imports its own.
def release_command(options: argparse.Namespace) -> None:
    from .assignment import Assignment, find_sources
    from .release.handouts import release

    sources = find_sources(options.sources)
    chosen = [_source(sources, number) for number in options.numbers or sources]
    assignments = list(map(Assignment, chosen))
    places = options.out, options.solutions, options.gradescope
    print(*release(assignments, *places), sep="\n")


def grade_command(options: argparse.Namespace) -> None:
    from .assignment import Assignment, find_sources
    from .console import say
    from .grading import grade_class
    from .run.assessment import Assessor
    from .run.confinement import FULL, NONE
    from .run.runner import Limits

    if options.column and not options.gradebook:
        raise CourseError("--column goes with --gradebook")
    sources = find_sources(options.sources)
    assignment = Assignment(_source(sources, options.number))
    others = [Assignment(each) for each in sources.values() if each != assignment.path]
    say(f"Marking against {assignment.path}")
    confinement = NONE if options.unconfined else FULL
    limits = Limits(options.time_limit or Limits.seconds, confinement=confinement)
    grade_class(
        Assessor(assignment, others, limits),
        options.submissions,
        options.out,
        options.gradebook,
        options.column,
        options.layout,
    )


def _source(sources: dict[int, Path], number: int) -> Path:
    if number not in sources:
        known = ", ".join(map(str, sources))
        raise CourseError(f"there is no assignment {number}; choose from {known}")
    return sources[number]


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may not have every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser().parse_args(arguments)
    try:
        options.command(options)
    except (CourseError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(f'error: {error}. Run: pip install -e ".[instructor]"', file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. Run the same command to carry on.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    if sys.getfilesystemencoding() != "utf-8":  # students' names are file names
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    sys.exit(main())
