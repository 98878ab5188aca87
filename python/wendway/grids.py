"""2D maps. Points are array indices: (row, column)."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from .arrays import grid_points, listed_text, numbers, paired, rows_and_columns
from .maps import Map
from .options import (
    BatchOptions,
    FieldOptions,
    GridTourOptions,
    MatrixOptions,
    PrepareOptions,
    RouteOptions,
)
from .pictures import StrPath
from .routes import Flow, Route, Routes
from .tours import Tour, tour_on_map

PICKLE_VERSION = 1


def is_cell(key: object) -> bool:
    whole = (int, np.integer)
    return (
        type(key) is tuple
        and len(key) == 2
        and isinstance(key[0], whole)
        and isinstance(key[1], whole)
    )


class Grid(Map):
    """A copy of a 2D array of costs, in which 0, False, inf and masked items are walls.

    A list of strings is read as the rows of a text maze.

    A step costs its length times the cost of the cell that it enters. Any number of threads may
    search and edit one grid; an edit waits for the searches that are under way.
    """

    _axes = (1, 0)

    def __init__(self, costs: ArrayLike) -> None:
        text = listed_text(costs)
        self._map = _core.parse_map(text, {}) if text else _core.grid_from_array(numbers(costs))

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns; of rooms, where the map is a level or has posts and walls."""
        rows, columns = _core.describe(self._map)["shape"]
        return rows, columns

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of every cell's cost, with 0 for walls. Rooms have cells between them."""
        values, shape = _core.cells(self._map, False)
        return np.ndarray(shape, np.float64, values)

    @property
    def characters(self) -> NDArray[np.str_]:
        """The same cells as the characters of the map's file, marks included."""
        values, shape = _core.cells(self._map, True)
        return np.ndarray(shape, "U1", values)

    def info(self) -> dict[str, Any]:
        """The format, shape, marks, floors, range of costs, index and revision."""
        return _core.describe(self._map) | _core.summarize_grid(self._map)

    def _selected(self, key: Any) -> NDArray[np.int32]:
        """The x and y of each cell that a NumPy index selects."""
        try:
            axes = [
                np.broadcast_to(axis, self.shape)[key]
                for axis in np.indices(self.shape, np.int32, sparse=True)
            ]
        except IndexError as error:
            raise ValueError(*error.args) from None
        return np.stack(axes[::-1], axis=-1)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a grid's costs can only be copied")
        return np.asarray(self.costs, dtype)

    def __getitem__(self, key: Any) -> Any:
        return _core.cost(self._map, key) if is_cell(key) else self.costs[key]

    def __setitem__(self, key: Any, cost: ArrayLike) -> None:
        """Changes a cell, or whatever slices or a mask select. Nothing is rebuilt."""
        if is_cell(key):
            _core.set_cost(self._map, key, cost)
            return
        cells = self._selected(key)
        costs = np.broadcast_to(numbers(cost).astype(np.float64), cells.shape[:-1])
        _core.set_costs(self._map, cells.tobytes(), costs.tobytes())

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
        if goals is not None and not (type(goals) is tuple and goals and type(goals[0]) is int):
            goals = grid_points(goals).tobytes()  # the usual single goal needs no NumPy
            if not goals:
                raise ValueError("the list of goals is empty")
        return Route(self._map, _core.route(self._map, start, goals, options))

    def routes(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[BatchOptions]
    ) -> Routes[Route]:
        """A route for each start and its goal, on threads. One in a wall is unreachable."""
        queries = paired(grid_points(starts), grid_points(goals)).tobytes()
        return Routes(
            Route(self._map, fields) for fields in _core.routes(self._map, queries, options)
        )

    def field(self, sources: ArrayLike, **options: Unpack[FieldOptions]) -> NDArray[np.float64]:
        """The cost of reaching each cell from the cheapest source; inf where there is no way."""
        return self.flow(sources, **options).costs

    def flow(self, sources: ArrayLike, **options: Unpack[FieldOptions]) -> Flow:
        """The same field, with each cell's next step and a picture."""
        return Flow(
            self._map, _core.field(self._map, grid_points(sources).tobytes(), options), self.shape
        )

    def cost_matrix(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[MatrixOptions]
    ) -> NDArray[np.float64]:
        """The least cost from each start to each goal."""
        rows, columns = grid_points(starts), grid_points(goals)
        costs = _core.grid_matrix(self._map, rows.tobytes(), columns.tobytes(), options)
        return np.frombuffer(costs, np.float64).reshape(len(rows), len(columns))

    def tour(self, start: ArrayLike, via: ArrayLike, **options: Unpack[GridTourOptions]) -> Tour:
        """The cheapest walk from `start`, which is stop 0, through all the stops of `via`."""
        if np.ndim(start) != 1:
            raise TypeError(f"the start is one (row, column), not {start!r}")
        stops = grid_points(start).tobytes() + grid_points(via).tobytes()
        verdict, legs, path, result = _core.grid_tour(self._map, stops, options)
        return tour_on_map(self._map, verdict, legs, rows_and_columns(path), result)

    def _as_cell(self, point: ArrayLike) -> object:
        return (*grid_points(point).flat, 0)

    def prepare(self, **options: Unpack[PrepareOptions]) -> Self:
        """Builds an index for one way of moving, which routes use until the next edit."""
        _core.prepare_grid(self._map, options)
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
        }

    def _restore(self, contents: dict[str, Any]) -> None:
        costs, (rows, columns) = contents["costs"], contents["cells"]
        if costs.ndim == 1:
            costs = np.unpackbits(costs, count=rows * columns).reshape(rows, columns)
            costs = costs if contents["cheapest"] == 1 else costs * contents["cheapest"]
        start, goals = (grid_points(contents[name] or []).tobytes() for name in ("start", "goals"))
        self._map = _core.grid_from_array(
            costs, contents["rooms"], contents["neighbors"], start, goals
        )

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
        if state["version"] != PICKLE_VERSION:
            raise ValueError("the grid was pickled by a newer Wendway")
        self._restore(state["contents"])
        if state["index"]:
            _core.read_index(self._map, state["index"])

    def __repr__(self) -> str:
        return "<{} of {} rows and {} columns>".format(type(self).__name__, *self.shape)
