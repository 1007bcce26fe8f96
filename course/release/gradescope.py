"""An autograder zip for Gradescope: two scripts, our code and one source."""

import tomllib
from pathlib import Path

from ..assignment import SOURCES, Assignment
from ..editions import sealed
from ..files import zipped
from ..run.assessment import OUR_CODE
from ..run.runner import CHECKOUT

SCRIPTS = Path(__file__).with_name("autograder")


def autograder(assignment: Assignment) -> bytes:
    files = {script.name: script for script in sorted(SCRIPTS.iterdir())}
    files["constraints.txt"] = CHECKOUT / "constraints.txt"
    for package in OUR_CODE:
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".html"):
                files[path.relative_to(CHECKOUT).as_posix()] = path
    home = SOURCES.relative_to(CHECKOUT).as_posix()
    files[f"{home}/{assignment.path.name}"] = assignment.path
    # A checkout on Windows may have given the scripts line ends that bash refuses.
    members = {
        name: path.read_bytes().replace(b"\r\n", b"\n") for name, path in files.items()
    }
    for edition in assignment.editions:
        name = f"{home}/editions/{assignment.number}-{edition.seal}.ipynb"
        members[name] = sealed(edition.handout).encode()
    return zipped(members | {"requirements.txt": _requirements().encode()})


def _requirements() -> str:
    with (CHECKOUT / "pyproject.toml").open("rb") as file:
        project = tomllib.load(file)["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["instructor"]
    return "".join(f"{each}\n" for each in needed)
