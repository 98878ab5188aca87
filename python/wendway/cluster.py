"""Spreading a batch of routes over a Dask cluster."""

import pickle
import uuid
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import coordinates
from .grids import Grid
from .routes import Routes
from .worlds import World

CHUNKS_PER_THREAD = 8


def route_chunk(
    map: Grid | World, starts: ArrayLike, goals: ArrayLike, options: Any
) -> Routes[Any]:
    return map.routes(starts, goals, **options)


def spread_routes(
    client: Any, map: Grid | World, starts: ArrayLike, goals: ArrayLike, **options: Any
) -> Routes[Any]:
    """`map.routes(starts, goals, **options)` on the workers of a `dask.distributed` client.

    The map goes once to each worker, with its index if it has been prepared; a world that was
    loaded from a path needs that path on each. If a worker dies, the others take over its share.
    """
    ends = [coordinates(points, (2, 3), "rows") for points in (starts, goals)]
    count = len(ends[0]) if len(ends[1]) == 1 else len(ends[1])
    starts, goals = (np.broadcast_to(points, (count, points.shape[1])) for points in ends)
    # As a task's result, not scattered data, the map can be made again when a worker is lost.
    shared = client.submit(pickle.loads, pickle.dumps(map), key=f"wendway-map-{uuid.uuid4().hex}")
    # Dask runs the threads. An index made on the way could change which of equal routes is found.
    options = {"threads": 1, "prepare": "never", **options}
    chunks = max(1, min(count, CHUNKS_PER_THREAD * sum(client.nthreads().values())))
    futures = [
        client.submit(route_chunk, shared, some_starts, some_goals, options, pure=False)
        for some_starts, some_goals in zip(
            np.array_split(starts, chunks), np.array_split(goals, chunks), strict=True
        )
    ]
    return Routes(route for chunk in client.gather(futures) for route in chunk)
