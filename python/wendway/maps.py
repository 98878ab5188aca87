"""What grids and worlds share."""

import os
from typing import Self, Unpack

from numpy.typing import ArrayLike

from . import _core
from .contours import Contour, Direction, trace_contour
from .options import ContourOptions
from .pictures import Drawable, StrPath


class Map(Drawable):
    _map: _core.Handle
    _axes: tuple[int, ...] = (0, 1, 2)
    """Which of the library's x, y and z make a point."""

    @classmethod
    def _around(cls, handle: _core.Handle) -> Self:
        made = cls.__new__(cls)
        made._map = handle
        return made

    @property
    def format(self) -> str:
        """The format that it was read from."""
        return str(_core.describe(self._map)["format"])

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Writes the map, whole or not at all. By default the name's ending tells the format."""
        _core.save_map(self._map, os.fsencode(path), format)

    def convert(self, format: str) -> bytes:
        """The content of a file in that format."""
        return _core.write_map(self._map, format)

    def _as_cell(self, point: ArrayLike) -> object:
        return point

    def contour(
        self,
        start: ArrayLike,
        facing: Direction,
        surface: Direction,
        to: ArrayLike | None = None,
        **options: Unpack[ContourOptions],
    ) -> Contour:
        """Follows the wall in the plane of `facing` and `surface`. A grid has up at the top."""
        first, last = self._as_cell(start), None if to is None else self._as_cell(to)
        return trace_contour(self._map, self._axes, first, facing, surface, last, options)
