"""Minecraft worlds. Points are the game's (x, y, z); (x, z) means on the surface there."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import boxes, numbers, paired, world_points
from .maps import Map
from .options import (
    Abilities,
    Reporting,
    Threaded,
    WorldBatchOptions,
    WorldFieldOptions,
    WorldPrepareOptions,
    WorldRouteOptions,
    WorldTourOptions,
    packed_names,
    without_mode,
)
from .pictures import Picture, View
from .routes import Routes, Walk, WorldRoute
from .tours import Tour, tour_on_map

PICKLE_VERSION = 2
REACHED_CELL = np.dtype([("cell", "i4", 3), ("previous", "u4"), ("cost", "f8")])


class World(Map):
    """A world of stone wherever `solid[x, y, z]` is not 0, with air all round; y is up.

    `wendway.load` opens saves and schematics. Edits stay in memory: a save is never written.
    """

    _origin: tuple[Any, ...] = ("empty_world",)
    """The function of `_core` that makes it as it was before any edit, and its arguments."""

    trail: tuple[tuple[int, int, int], tuple[int, int, int]] | None = None
    """Of a generated cave, the two ends of a way that a player can walk."""

    def __init__(self, solid: ArrayLike | None = None) -> None:
        self._map = _core.empty_world() if solid is None else _core.world_from_array(numbers(solid))

    def info(self, **options: Unpack[Reporting]) -> dict[str, Any]:
        """The format, version, spawn, extent and number of chunks. It reads every chunk."""
        return _core.summarize_world(self._map, options)

    def __getitem__(self, cell: ArrayLike) -> str:
        """The block's name, with its properties in brackets if it has any."""
        return _core.block(self._map, cell)

    def __setitem__(self, cell: ArrayLike, block: str) -> None:
        _core.set_block(self._map, cell, block)

    def surface(self, x: int, z: int) -> tuple[int, int, int]:
        return _core.surface(self._map, (x, 0, z))

    def preload(self, area: ArrayLike | None = None, **options: Unpack[Threaded]) -> None:
        """Decodes the chunks between two corners, or all of them, now rather than on demand."""
        _core.preload(self._map, boxes(area), options)

    def prepare(
        self, area: ArrayLike | None = None, **options: Unpack[WorldPrepareOptions]
    ) -> None:
        """Works out moves and landmarks between two corners, or everywhere, until the next edit."""
        _core.prepare_world(self._map, boxes(area), without_mode(options))

    def route(
        self,
        start: ArrayLike,
        goal: ArrayLike = (),
        *,
        to_block: str | Sequence[str] | None = None,
        **options: Unpack[WorldRouteOptions],
    ) -> WorldRoute:
        """The quickest route to a goal, to any of a list of them, or to beside a named block."""
        ends = world_points(start).tobytes(), world_points(goal).tobytes()
        blocks = packed_names(_core.pack_block, to_block)
        return WorldRoute(self._map, _core.plan(self._map, *ends, blocks, without_mode(options)))

    def routes(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[WorldBatchOptions]
    ) -> Routes[WorldRoute]:
        """A route for each start and its goal, on threads."""
        queries = paired(world_points(starts), world_points(goals)).tobytes()
        plans = _core.plans(self._map, queries, without_mode(options))
        return Routes(WorldRoute(self._map, fields) for fields in plans)

    def field(self, sources: ArrayLike, **options: Unpack[WorldFieldOptions]) -> NDArray[np.void]:
        """Each reached "cell", cheapest first, with its "cost" and the index of the "previous"."""
        cells = _core.world_field(self._map, world_points(sources).tobytes(), without_mode(options))
        return np.frombuffer(cells, REACHED_CELL)

    def tour(self, start: ArrayLike, via: ArrayLike, **options: Unpack[WorldTourOptions]) -> Tour:
        """The quickest walk from `start`, which is stop 0, through all the stops of `via`."""
        stops = world_points(start).tobytes() + world_points(via).tobytes()
        fields, legs, result = _core.world_tour(self._map, stops, without_mode(options))
        whole = WorldRoute(self._map, (fields[0], fields[1], 0.0, 0, fields[3], False, result))
        tour = tour_on_map(self._map, fields, legs, whole.path, result)
        tour.steps = whole.steps
        return tour

    def walk(self, route: WorldRoute, **options: Unpack[Abilities]) -> Walk:
        """Walks a route in simulation. Pass the abilities that it was planned with."""
        if not isinstance(route, WorldRoute) or route._result is None:
            raise ValueError("there is no route to walk: none was found, or it has been pickled")
        return Walk(*_core.walk(self._map, route._result, without_mode(options)))

    def draw(self, *, scale: int = 0, view: View = "top", area: ArrayLike | None = None) -> Picture:  # type: ignore[override]
        """From above: the part between two corners, or all of it."""
        return Picture(self._map, None, scale, view, boxes(area))

    def _has_picture(self) -> bool:
        """Showing a save unasked would mean reading all of it."""
        return self.format != "anvil"

    def __getstate__(self) -> dict[str, Any]:
        edits = _core.write_edits(self._map)
        return {
            "version": PICKLE_VERSION,
            "origin": self._origin,
            "edits": edits,
            "trail": self.trail,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > PICKLE_VERSION:
            raise ValueError("the world was pickled by a newer Wendway")
        self._origin, self.trail = state["origin"], state["trail"]
        if state["version"] == 1 and self._origin[0] in ("open_map", "parse_map"):
            maker, source, *values = self._origin  # the options were positional
            names = "format", "costs", "dimension"
            self._origin = maker, source, dict(zip(names, values, strict=False))
        maker, *arguments = self._origin
        self._map = getattr(_core, maker)(*arguments)
        _core.apply_edits(self._map, state["edits"])

    def __repr__(self) -> str:
        return f"<World from {self.format}>"
