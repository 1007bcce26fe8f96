"""Each course platform's particulars: its download, its grade sheet, its feedback."""

from .base import Handin, Platform
from .blackboard import Blackboard
from .canvas import Canvas
from .d2l import D2L
from .gradescope import Gradescope
from .moodle import Moodle
from .repositories import Repositories

# Those with the more telling names and headings come first.
PLATFORMS: dict[str, type[Platform]] = {
    each.key: each
    for each in (Gradescope, Moodle, Blackboard, D2L, Canvas, Repositories)
}

__all__ = ["PLATFORMS", "Handin", "Platform"]
