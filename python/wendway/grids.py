"""2D maps and volumes. Points are array indices: (row, column), or (layer, row, column)."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from .arrays import (
    Packed,
    grid_points,
    listed_text,
    numbers,
    paired,
    rows_and_columns,
    stacked,
    unstacked,
)
from .maps import Map
from .options import (
    BatchOptions,
    FieldOptions,
    GridTourOptions,
    MatrixOptions,
    Movement,
    PrepareOptions,
    RouteOptions,
)
from .pictures import StrPath
from .routes import Flow, Route, Routes
from .tours import Tour, tour_on_map

PICKLE_VERSION = 2


def is_cell(key: object) -> bool:
    whole = (int, np.integer)
    return (
        type(key) is tuple
        and len(key) == 2
        and isinstance(key[0], whole)
        and isinstance(key[1], whole)
    )


def is_mask(cells: object) -> bool:
    return isinstance(cells, np.ndarray) and cells.dtype == bool


def selected(shape: tuple[int, ...], key: Any) -> Packed:
    """The library's x and y of each cell that a NumPy index selects."""
    *layer, row, column = (
        np.broadcast_to(axis, shape)[key] for axis in np.indices(shape, np.int32, sparse=True)
    )
    return np.stack([column, row + layer[0] * np.int32(shape[1]) if layer else row], axis=-1)


class Grid(Map):
    """A copy of a 2D or 3D array of costs, in which 0, False, inf and masked items are walls.

    A list of strings is read as the rows of a text maze. For `step_costs`, see `set_step_costs`.

    A step costs its length times the cost of the cell that it enters. Any number of threads may
    search and edit one grid; an edit waits for the searches that are under way.
    """

    _axes = (1, 0)
    _step_costs: NDArray[Any] | None = None  # kept for pickling, as is the next
    _terrain: "tuple[Grid, NDArray[np.float64]] | None" = None  # with this grid's legend

    def __init__(self, costs: ArrayLike, *, step_costs: ArrayLike | None = None) -> None:
        text = listed_text(costs)
        self._map = _core.parse_map(text, {}) if text else _core.grid_from_array(numbers(costs))
        if step_costs is not None:
            self.set_step_costs(step_costs)

    # ---- The cells ----

    @cached_property
    def _layer_rows(self) -> int:
        return _core.layer_rows(self._map)

    def _unstacked_shape(self, rows: int, columns: int) -> tuple[int, ...]:
        each = self._layer_rows
        return (rows // each, each, columns) if each else (rows, columns)

    @property
    def shape(self) -> tuple[int, ...]:
        """That of the array; in rooms, where the map is a level or has posts and walls."""
        return self._unstacked_shape(*_core.describe(self._map)["shape"])

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of every cell's cost, with 0 for walls. Rooms have cells between them."""
        values, shape = _core.cells(self._map, False)
        return np.ndarray(self._unstacked_shape(*shape), np.float64, values)

    @property
    def characters(self) -> NDArray[np.str_]:
        """The same cells as the characters of the map's file, marks included."""
        values, shape = _core.cells(self._map, True)
        return np.ndarray(self._unstacked_shape(*shape), "U1", values)

    def info(self) -> dict[str, Any]:
        """The format, shape, marks, floors, range of costs, index and revision."""
        return _core.describe(self._map) | _core.summarize_grid(self._map) | {"shape": self.shape}

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a grid's costs can only be copied")
        return np.asarray(self.costs, dtype)

    def __getitem__(self, key: Any) -> Any:
        """A cost, or a copy of some. The copy is read-only, so that `grid[y][x] = 0` fails."""
        if is_cell(key) and not self._layer_rows:
            return _core.cost(self._map, key)
        has_rooms = _core.describe(self._map)["rooms"]
        cells = selected(tuple(2 * side + 1 if has_rooms else side for side in self.shape), key)
        costs = np.ndarray(cells.shape[:-1], np.float64, _core.costs_at(self._map, cells.tobytes()))
        costs.flags.writeable = False
        return costs[()]

    def __setitem__(self, key: Any, cost: ArrayLike) -> None:
        """Changes a cell, or whatever slices or a mask select. Nothing is rebuilt."""
        if is_cell(key) and not self._layer_rows:
            _core.set_cost(self._map, key, cost)
            return
        try:
            cells = selected(self.shape, key)
        except IndexError as error:
            raise ValueError(*error.args) from None
        costs = np.broadcast_to(numbers(cost).astype(np.float64), cells.shape[:-1])
        _core.set_costs(self._map, cells.tobytes(), costs.tobytes())

    # ---- Points and options, as the library takes them ----

    def _flat(self, points: Any) -> Any:
        return stacked(points, self.shape) if self._layer_rows else points

    def _points(self, points: ArrayLike) -> Packed:
        return grid_points(self._flat(points))

    def _point(self, point: ArrayLike | None) -> object:
        if point is None or not self._layer_rows:
            return point
        if np.ndim(point) != 1:
            raise TypeError(f"a point is (layer, row, column), not {point!r}")
        return self._flat(point)[0]

    def _checked_mask(self, mask: Any, name: str) -> NDArray[Any]:
        if mask.shape != self.shape:
            raise ValueError(f"a mask of {name} needs the shape {self.shape}, not {mask.shape}")
        return numbers(mask)

    def _options(self, options: Mapping[str, Any]) -> Mapping[str, Any]:
        if not ("avoid" in options or "spacing" in options or "hex" in options):
            return options
        plain = dict(options)
        if (avoid := plain.get("avoid")) is not None:
            cells = np.argwhere(self._checked_mask(avoid, "cells")) if is_mask(avoid) else avoid
            plain["avoid"] = self._flat(cells)
        if (spacing := plain.pop("spacing", None)) is not None:
            if np.shape(spacing) != (len(self.shape),) or not np.all(spacing):
                raise ValueError(f"spacing needs a positive length for each axis, not {spacing!r}")
            plain |= zip(("spacing_x", "spacing_y", "spacing_z"), reversed(spacing), strict=False)
        if plain.get("hex") not in (None, "none") and not plain.get("neighbors"):
            plain["neighbors"] = 6  # in place of the format's own
        return plain

    # ---- Legends, links and step costs ----

    def with_legend(self, legend: Mapping[int, float] | Sequence[float]) -> "Grid":
        """Takes this grid's costs as terrain ids, 0 to 255, and makes a grid for one kind of unit.

        A cell there costs `legend[id]`. Later edits of this grid reach it.
        """
        costs = np.full(256, np.nan)
        for id, cost in legend.items() if isinstance(legend, Mapping) else enumerate(legend):
            if id not in range(len(costs)):
                raise ValueError(f"a terrain id is a whole number from 0 to 255, not {id!r}")
            costs[int(id)] = cost
        made = Grid._around(_core.with_legend(self._map, costs.tobytes()))
        made._terrain = self, costs
        return made

    def link(self, start: ArrayLike, end: ArrayLike, cost: float) -> None:
        """Sets the whole cost of the one-way step between two floors; inf forbids it."""
        _core.link_cells(self._map, self._point(start), self._point(end), cost)

    def unlink(self, start: ArrayLike, end: ArrayLike) -> None:
        _core.unlink_cells(self._map, self._point(start), self._point(end))

    @property
    def links(self) -> list[tuple[tuple[int, ...], tuple[int, ...], float]]:
        """Each link's start, end and cost."""
        links = _core.links(self._map)
        ends = unstacked(np.reshape([link[:2] for link in links], (-1, 2, 2)), self._layer_rows)
        return [
            (tuple(a), tuple(b), link[2]) for (a, b), link in zip(ends.tolist(), links, strict=True)
        ]

    def set_step_costs(self, factors: ArrayLike | None) -> None:
        """`factors[row, column, k]` multiplies the cost of leaving that cell in direction k.

        Those are east, south, west, north, and then, if given, south-east, south-west, north-west
        and north-east. 0, inf and masked items forbid a step. None removes the factors.
        """
        kept = None if factors is None else numbers(factors).copy()
        if kept is not None and (
            self._layer_rows or kept.shape not in [(*self.shape, 4), (*self.shape, 8)]
        ):
            raise ValueError(
                f"step_costs must be rows x columns x 4 or 8, not {kept.shape} for {self.shape}"
            )
        _core.set_step_costs(self._map, None if kept is None else np.moveaxis(kept, -1, 0))
        self._step_costs = kept

    # ---- Searching ----

    def route(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **options: Unpack[RouteOptions],
    ) -> Route:
        """The cheapest route to a goal, or to the cheapest of a list of them.

        Ends that are left out are the map's own marks, or else the openings in its border.
        """
        goals: Any = goal
        layer_rows = self._layer_rows
        is_plain = type(goals) is tuple and goals and type(goals[0]) is int and not layer_rows
        if goals is not None and not is_plain:  # the usual single goal needs no NumPy
            goals = self._points(goals).tobytes()
            if not goals:
                raise ValueError("the list of goals is empty")
        fields = _core.route(self._map, self._point(start), goals, self._options(options))
        return Route(self._map, fields, layer_rows, options.get("hex"))

    def routes(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[BatchOptions]
    ) -> Routes[Route]:
        """A route for each start and its goal, on threads. One in a wall is unreachable."""
        queries = paired(self._points(starts), self._points(goals)).tobytes()
        found = _core.routes(self._map, queries, self._options(options))
        return Routes(
            Route(self._map, fields, self._layer_rows, options.get("hex")) for fields in found
        )

    def field(self, sources: ArrayLike, **options: Unpack[FieldOptions]) -> NDArray[np.float64]:
        """The cost of reaching each cell from the cheapest source; inf where there is no way.

        The sources are points, or a boolean mask.
        """
        return self.flow(sources, **options).costs

    def flow(self, sources: ArrayLike, **options: Unpack[FieldOptions]) -> Flow:
        """The same field, with each cell's next step, its source, and a picture."""
        mask = self._checked_mask(sources, "sources") if is_mask(sources) else None
        listed = self._points(sources).tobytes() if mask is None else b""
        field = _core.field(self._map, listed, mask, self._options(options))
        return Flow(self._map, field, self.shape, options.get("hex"))

    def cost_matrix(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[MatrixOptions]
    ) -> NDArray[np.float64]:
        """The least cost from each start to each goal."""
        rows, columns = self._points(starts), self._points(goals)
        costs = _core.grid_matrix(
            self._map, rows.tobytes(), columns.tobytes(), self._options(options)
        )
        return np.frombuffer(costs, np.float64).reshape(len(rows), len(columns))

    def tour(self, start: ArrayLike, via: ArrayLike, **options: Unpack[GridTourOptions]) -> Tour:
        """The cheapest walk from `start`, which is stop 0, through all the stops of `via`."""
        if np.ndim(start) != 1:
            raise TypeError(f"the start is one point, not {start!r}")
        stops = self._points(start).tobytes() + self._points(via).tobytes()
        fields, legs, path, result = _core.grid_tour(self._map, stops, self._options(options))
        cells = unstacked(rows_and_columns(path), self._layer_rows)
        tour = tour_on_map(self._map, fields, legs, cells, result)
        tour._hex = options.get("hex")
        return tour

    def line_of_sight(self, start: ArrayLike, end: ArrayLike, **options: Unpack[Movement]) -> bool:
        """Whether the straight line between the centres of two cells touches no wall."""
        return _core.line_of_sight(
            self._map, self._point(start), self._point(end), self._options(options)
        )

    def _as_cell(self, point: ArrayLike) -> object:
        if self._layer_rows:
            raise TypeError("a volume has no contour; make a World of it")
        return (*grid_points(point).flat, 0)

    # ---- The index, and pickling ----

    def prepare(self, **options: Unpack[PrepareOptions]) -> Self:
        """Builds an index for one way of moving, which routes use until the next edit."""
        _core.prepare_grid(self._map, self._options(options))
        return self

    def save_index(self, path: StrPath) -> None:
        _core.write_file(os.fsencode(path), _core.write_index(self._map))

    def load_index(self, path: StrPath) -> None:
        _core.read_index(self._map, Path(path).read_bytes())

    def _contents(self) -> dict[str, Any]:
        facts, costs = self.info(), self.costs
        is_uniform = facts["cheapest"] == facts["dearest"]
        return facts | {
            "cells": costs.shape,
            "costs": np.packbits(costs > 0) if is_uniform else costs,
            "links": self.links,
            "step_costs": self._step_costs,
            "terrain": self._terrain,
        }

    def _restore(self, contents: dict[str, Any]) -> None:
        costs, shape = contents["costs"], contents["cells"]
        if costs.ndim == 1:
            costs = np.unpackbits(costs, count=int(np.prod(shape))).reshape(shape)
            costs = costs if contents["cheapest"] == 1 else costs * contents["cheapest"]
        start, goals = (grid_points(contents[name] or []).tobytes() for name in ("start", "goals"))
        if contents.get("terrain"):
            terrain, legend = contents["terrain"]
            self._follow_terrain(terrain, legend, costs)
        else:
            self._map = _core.grid_from_array(
                costs, False, contents["rooms"], contents["neighbors"], start, goals
            )
        for first, last, cost in contents.get("links", []):
            self._restore_link(first, last, cost)
        if contents.get("step_costs") is not None:
            self.set_step_costs(contents["step_costs"])

    def _follow_terrain(self, terrain: "Grid", legend: NDArray[Any], costs: NDArray[Any]) -> None:
        """`costs` may hold edits of this grid's own."""
        self._map = _core.with_legend(terrain._map, legend.tobytes())
        self._terrain = terrain, legend
        edited = self.costs != costs
        self[edited] = costs[edited]

    def _restore_link(self, start: tuple[int, ...], end: tuple[int, ...], cost: float) -> None:
        """An edit may since have made an end a wall, which a new link may not have."""
        walls = [cell for cell in (start, end) if not self[cell]]
        for cell in walls:
            self[cell] = 1
        self.link(start, end, cost)
        for cell in walls:
            self[cell] = 0

    def __getstate__(self) -> dict[str, Any]:
        facts, contents, index = self.info(), self._contents(), None
        # An edit from another thread may come in between, and it ends the index's use.
        with suppress(ValueError):
            if facts["index"] != "none":
                index = _core.write_index(self._map)
        if index and self.info()["revision"] != facts["revision"]:
            index = None
        return {"version": PICKLE_VERSION, "contents": contents, "index": index}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > PICKLE_VERSION:
            raise ValueError("the grid was pickled by a newer Wendway")
        self._restore(state["contents"])
        if state["index"]:
            _core.read_index(self._map, state["index"])

    def __repr__(self) -> str:
        *layers, rows, columns = self.shape
        depth = f"{layers[0]} layers, " if layers else ""
        return f"<{type(self).__name__} of {depth}{rows} rows and {columns} columns>"
