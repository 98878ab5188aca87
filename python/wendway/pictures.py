"""Pictures of maps and results, for files and for Jupyter."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from . import _core

StrPath: TypeAlias = str | os.PathLike[str]
Hex: TypeAlias = Literal["none", "odd-r", "even-r", "odd-q", "even-q"]
View: TypeAlias = Literal["top", "side"]

# Past this many cells a notebook gets only the PNG, which is far smaller.
MOST_SVG_CELLS = 250_000


@dataclass(frozen=True)
class Picture:
    """Drawn each time that it is asked for, from the map as it is then."""

    _map: _core.Handle
    _result: object = None
    _scale: int = 0
    _view: str = "top"
    _area: bytes = b""
    _hex: str = "none"

    def _render(self, format: str) -> bytes:
        return _core.draw(
            self._map, self._result, format, self._scale, self._view, self._area, self._hex
        )

    def text(self) -> str:
        return self._render("txt").decode()

    def svg(self) -> str:
        return self._render("svg").decode()

    def png(self) -> bytes:
        return self._render("png")

    def save(self, path: StrPath) -> None:
        """Writes a .txt, .svg, .png or .mcfunction, whole or not at all."""
        _core.write_file(os.fsencode(path), self._render(Path(path).suffix[1:].lower()))

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str | None:
        height, width = _core.describe(self._map)["shape"]
        return self.svg() if 0 < width * height <= MOST_SVG_CELLS else None

    def _repr_png_(self) -> bytes:
        return self.png()


class Drawable:
    """Shows itself in Jupyter. A pickled result leaves its map behind, and so its picture."""

    _map: _core.Handle | None = None
    _result: object = None
    _hex: Hex | None = None

    def _has_picture(self) -> bool:
        return self._map is not None

    def _kept_result(self) -> object:
        return self._result

    def draw(self, *, scale: int = 0, view: View = "top", hex: Hex | None = None) -> Picture:
        """`scale` is in pixels a cell. A route in a world can also be seen from the side.

        `hex` draws a grid as hexes, as a result that was found on hexes does by itself.
        """
        if self._map is None or not self._has_picture():
            raise ValueError("there is nothing to draw: no route, or no map since pickling")
        return Picture(self._map, self._kept_result(), scale, view, b"", hex or self._hex or "none")

    def _repr_svg_(self) -> str | None:
        return self.draw()._repr_svg_() if self._has_picture() else None

    def _repr_png_(self) -> bytes | None:
        return self.draw().png() if self._has_picture() else None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_map": None, "_result": None}
