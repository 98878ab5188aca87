"""Room levels and their codes."""

from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _core
from .grids import Grid


class Level(Grid):
    """A level from its code in either form. Its points are rooms, and a move costs 1."""

    def __init__(self, code: str) -> None:
        self._map = _core.parse_map(str.encode(code), {"format": "code"})

    @property
    def code(self) -> str:
        return self.convert("code").decode().strip()

    @property
    def long_code(self) -> str:
        return self.convert("long-code").decode().strip()

    def set_passage(
        self, room: ArrayLike, side: Literal["north", "south", "east", "west"], is_open: bool = True
    ) -> None:
        _core.set_passage(self._map, room, side, is_open)

    def info(self) -> dict[str, Any]:
        """Also its parts, dead ends, route length, and how many rooms name each set of doors."""
        facts = _core.summarize_level(self._map)
        return super().info() | facts | {"doors": dict(facts["doors"])}

    def _contents(self) -> dict[str, Any]:
        return {"code": self.code}

    def _restore(self, contents: dict[str, Any]) -> None:
        Level.__init__(self, contents["code"])
