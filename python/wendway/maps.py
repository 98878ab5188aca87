"""What grids and worlds share."""

import os
from typing import Self

from . import _core
from .pictures import Drawable, StrPath


class Map(Drawable):
    _map: _core.Handle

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
