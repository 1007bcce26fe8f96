"""Spares a long computation in a cell that the page runs only in case it matters."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any

# True in an earlier cell of the reader's, if the cell being run uses none of its names.
is_precaution = ContextVar("is_precaution", default=False)


class Later:
    """Stands in for what `compute` returns, and calls it when first looked into."""

    def __init__(self, compute: Callable[[], object]):
        self._value = cache(compute)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._value(), name)
