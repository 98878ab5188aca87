"""Quests: the dragon in time, then every princess."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

from . import _core
from .arrays import Points, rows_and_columns
from .grids import Grid
from .options import QuestOptions
from .pictures import Drawable


class Deed(NamedTuple):
    letter: str
    """D for the dragon, P for a princess, G for the teleports' generator."""
    time: int
    end: int
    """Its place in the path."""


@dataclass(eq=False)
class QuestSolution(Drawable):
    status: str
    """One of "found", "too-late" and "unreachable"."""
    time: int | None
    dragon_time: int | None
    """If it is too late, the earliest possible."""
    lower_bound: int | None
    optimal: bool
    legs: list[Deed] = field(repr=False)
    path: Points = field(repr=False)


class Quest(Grid):
    """A quest from the text of its file."""

    def __init__(self, text: str) -> None:
        self._map = _core.parse_map(str.encode(text), {"format": "quest"})

    @property
    def text(self) -> str:
        return self.convert("quest").decode()

    @property
    def wake(self) -> int | None:
        """The last time at which the dragon may be reached; None if it never wakes."""
        return _core.wake(self._map)

    @wake.setter
    def wake(self, time: int | None) -> None:
        _core.set_wake(self._map, {"wake": time})

    def solve(self, **options: Unpack[QuestOptions]) -> QuestSolution:
        (status, time, dragon_time, bound, optimal), legs, path, result = _core.solve_quest(
            self._map, options
        )
        solution = QuestSolution(
            status,
            time if status == "found" else None,
            dragon_time if status != "unreachable" else None,
            bound if status == "found" else None,
            optimal,
            [Deed(*leg) for leg in legs],
            rows_and_columns(path),
        )
        solution._map, solution._result = self._map, result
        return solution

    def _contents(self) -> dict[str, Any]:
        return {"text": self.text}

    def _restore(self, contents: dict[str, Any]) -> None:
        Quest.__init__(self, contents["text"])
