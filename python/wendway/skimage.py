"""`skimage.graph.route_through_array`, with scikit-image's signature, rules and totals."""

import itertools
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import numbers
from .grids import Grid

__all__ = ["route_through_array"]

NO_ROUTE = "no minimum-cost path was found to the specified end point"

MOST_COST = 1e100  # that a Grid takes
SHRINK = 2.0**-300


def index_in(shape: tuple[int, ...], point: ArrayLike, role: str) -> tuple[int, ...]:
    index = np.asarray(point).astype(np.int64).ravel()
    if len(index) != len(shape) or (index >= shape).any() or (index + shape < 0).any():
        raise ValueError(f"{role} points must all be within the costs array")
    return tuple((index % shape).tolist())


def link_negative_start(
    grid: Grid, costs: NDArray[Any], start: tuple[int, ...], fully_connected: bool
) -> None:
    """scikit-image leaves a start of negative cost, and counts that cost in the first step.

    Each such step becomes a link, raised by the size of that cost so that none is negative.
    """
    own = float(costs[start])
    for offset in itertools.product((-1, 0, 1), repeat=costs.ndim):
        length, cell = math.hypot(*offset), tuple(np.add(start, offset).tolist())
        is_inside = all(0 <= at < side for at, side in zip(cell, costs.shape, strict=True))
        if is_inside and (fully_connected or length == 1) and 0 <= costs[cell] < math.inf:
            grid.link(start, cell, length * (own + float(costs[cell])) / 2 - own)


def is_huge(costs: NDArray[Any]) -> NDArray[np.bool_]:
    return (costs > MOST_COST) & (costs < math.inf)


def route_among_huge_costs(costs: NDArray[Any], *query: Any) -> tuple[list[tuple[int, ...]], float]:
    """For barriers such as np.nan_to_num makes. Beside one that is crossed, small costs vanish."""
    path, total = route_through_array(np.where(is_huge(costs), MOST_COST, costs), *query)
    if total < MOST_COST / 4:
        return path, total
    path, total = route_through_array(costs * SHRINK, *query)
    return path, total / SHRINK


def route_through_array(
    array: ArrayLike,
    start: ArrayLike,
    end: ArrayLike,
    fully_connected: bool = True,
    geometric: bool = True,
) -> tuple[list[tuple[int, ...]], float]:
    """The cheapest path through a 1D, 2D or 3D array of costs, and its total.

    A cost of 0 is free. A negative, infinite, NaN or masked one is never entered.
    With `geometric`, a step costs its length times the mean of its two cells; without, the total
    is the sum of the cells. Negative indices count from the end. No path is a ValueError.
    """
    if isinstance(array, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(array), np.nan, array.data)
    costs = numbers(array)
    first, last = index_in(costs.shape, start, "start"), index_in(costs.shape, end, "end")
    if costs.ndim == 1:
        path, total = route_through_array(costs[None], (0, *first), (0, *last), False, geometric)
        return [cell[1:] for cell in path], total
    own = float(costs[first])
    if first == last and (geometric or own < math.inf):
        return [first], 0.0 if geometric else own
    if not (own < math.inf and 0 <= costs[last] < math.inf):
        raise ValueError(NO_ROUTE)
    try:
        grid = Grid._around(_core.grid_from_array(costs, True))
    except ValueError:
        if costs.dtype != np.float64 or not is_huge(costs).any():
            raise
        return route_among_huge_costs(costs, first, last, fully_connected, geometric)
    if own < 0:
        grid[first] = 1
    if geometric and -math.inf < own < 0:
        link_negative_start(grid, costs, first, fully_connected)
    route = grid.route(
        first,
        last,
        neighbors=3**costs.ndim - 1 if fully_connected else 2 * costs.ndim,
        corners="always",
        step_cost="mean" if geometric else "enter",
        diagonal_length=0 if geometric else 1,
    )
    if route.status != "found":
        raise ValueError(NO_ROUTE)
    total = route.cost if geometric and own >= 0 else route.cost + own
    return list(map(tuple, route.path.tolist())), total
