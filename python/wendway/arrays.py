"""Arrays and points on their way to and from the library, which counts x before y."""

import json
import os
from collections.abc import Iterator, Set, ValuesView
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points: TypeAlias = NDArray[np.int64]
Packed: TypeAlias = NDArray[np.int32]

ON_SURFACE = -(2**31)


def numbers(values: ArrayLike) -> NDArray[Any]:
    """An array that the library can read in place; a copy only of the rarer types."""
    if isinstance(values, str | os.PathLike):
        raise TypeError(
            "this takes numbers; wendway.load opens a file, and wendway.loads reads text"
        )
    array = np.asarray(values)
    if type(values) is not np.ndarray and isinstance(values, np.ma.MaskedArray):
        array = values.filled(0)
    kind = array.dtype.kind
    if kind not in "biufO":
        raise TypeError(f"the array holds {array.dtype}, not numbers")
    if kind == "b":  # Pillow's true bytes are 255, which the library would take for the cost
        return np.not_equal(array.view(np.uint8), 0)
    is_rare = kind == "O" or array.dtype.char in "eg" or not array.dtype.isnative
    try:
        return array.astype(np.float64) if is_rare else array
    except OverflowError:
        raise ValueError("a number is too large for a float") from None


def listed_text(rows: object) -> bytes | None:
    """A list of strings, or of lists of characters, as the library reads it; None for the rest."""
    first = rows[0] if isinstance(rows, list | tuple) and rows else None
    if not isinstance(rows, list | tuple) or not isinstance(
        first[0] if isinstance(first, list | tuple) and first else first, str
    ):
        return None
    lines = [row.rstrip("\r\n") if isinstance(row, str) else row for row in rows]
    return json.dumps(lines, ensure_ascii=False, indent=0).encode()


def coordinates(points: ArrayLike, sizes: tuple[int, ...], form: str) -> Packed:
    """One point or many as rows of 32-bit numbers."""
    array = np.asarray(list(points) if isinstance(points, Set | ValuesView | Iterator) else points)
    if array.shape == (0,):
        return np.empty((0, sizes[0]), np.int32)
    if array.ndim not in (1, 2) or array.shape[-1] not in sizes or array.dtype.kind not in "iu":
        shown = repr(points) if array.size < 20 else f"{array.dtype} in the shape {array.shape}"
        raise TypeError(f"points are {form} in whole numbers, not {shown}")
    narrow = array.astype(np.int32)
    if (narrow != array).any():
        raise ValueError("a point is far outside the map")
    return narrow.reshape(-1, array.shape[-1])


def grid_points(points: ArrayLike) -> Packed:
    return coordinates(points, (2,), "(row, column)")[:, ::-1]


def stacked(points: ArrayLike, shape: tuple[int, ...]) -> Packed:
    """A volume's cells as (row, column) of the grid that has its layers one below another."""
    cells = coordinates(points, (3,), "(layer, row, column)")
    outside = cells[((cells < 0) | (cells >= shape)).any(axis=1)]
    if len(outside):
        raise ValueError(f"{tuple(outside[0].tolist())} is outside the volume of shape {shape}")
    return np.stack([cells[:, 0] * shape[1] + cells[:, 1], cells[:, 2]], axis=1)


def unstacked(points: NDArray[Any], layer_rows: int) -> NDArray[Any]:
    """The way back, along the last axis. On a flat map, `layer_rows` is 0 and nothing changes."""
    if not layer_rows:
        return points
    return np.stack([*np.divmod(points[..., 0], layer_rows), points[..., 1]], axis=-1)


def world_points(points: ArrayLike) -> Packed:
    cells = coordinates(points, (3, 2), "(x, y, z) or (x, z)")
    return cells if cells.shape[1] == 3 else np.insert(cells, 1, ON_SURFACE, axis=1)


def boxes(corners: ArrayLike | None) -> bytes:
    """Boxes, each given by two opposite corners."""
    if corners is None:
        return b""
    pairs = coordinates(np.reshape(corners, (-1, 6)), (6,), "two (x, y, z) corners")
    return np.sort(pairs.reshape(-1, 2, 3), axis=1).tobytes()


def paired(starts: Packed, goals: Packed) -> Packed:
    """A start and a goal in each row. A single point goes with each of the others."""
    if len(starts) != len(goals) and 1 not in (len(starts), len(goals)):
        raise ValueError(f"there are {len(starts)} starts for {len(goals)} goals")
    return np.hstack(np.broadcast_arrays(starts, goals))


def rows_and_columns(packed: bytes) -> Points:
    return np.frombuffer(packed, np.int32).reshape(-1, 2)[:, ::-1].astype(np.int64)
