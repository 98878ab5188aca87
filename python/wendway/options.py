"""The keyword options of each kind of call. Defaults and ranges are the C library's."""

from collections.abc import Callable, Sequence
from typing import Literal, TypedDict

from numpy.typing import ArrayLike


class Reporting(TypedDict, total=False):
    progress: Callable[[float | None], object] | None
    """Called now and then with the share that is done, or None. Raise from it to stop."""


class Threaded(Reporting, total=False):
    threads: int


class Movement(Reporting, total=False):
    neighbors: int
    corners: Literal["never", "one", "always"]
    agent_size: int


class Limits(TypedDict, total=False):
    tolerance: int
    nearest: bool
    max_nodes: int
    max_ms: float


class RouteOptions(Movement, Limits, total=False):
    algorithm: Literal["auto", "bfs", "dfs", "dijkstra", "astar", "jps"]
    smooth: bool
    trace: bool
    cost_only: bool


class BatchOptions(RouteOptions, Threaded, total=False):
    prepare: Literal["auto", "never", "always"]


class FieldOptions(Movement, total=False):
    max_cost: float
    toward: bool


class MatrixOptions(Movement, Threaded, total=False):
    pass


class PrepareOptions(Movement, Threaded, total=False):
    max_bytes: int


class Effort(Reporting, total=False):
    max_ms: float
    gap: float


class TourOptions(Effort, total=False):
    closed: bool
    first: int
    deadline: float


class GridTourOptions(TourOptions, Movement, Threaded, total=False):
    pass


class QuestOptions(Effort, Threaded, total=False):
    pass


class ContourOptions(Reporting, total=False):
    max_steps: int
    enclosing: bool
    all: bool


class Abilities(Reporting, total=False):
    mode: Literal["survival", "creative"]
    sprint: bool
    gap_jumps: bool
    doors: bool
    speed: float
    max_drop: int
    dig: bool
    place: int
    tools: str | Sequence[str]
    avoid: str | Sequence[str]
    avoid_boxes: ArrayLike


class WorldRouteOptions(Abilities, Limits, total=False):
    min_distance: int
    min_distance_xz: int
    column: bool
    greed: float
    work_last: bool
    radius: int


class WorldBatchOptions(WorldRouteOptions, Threaded, total=False):
    prepare: Literal["auto", "never", "always"]


class WorldPrepareOptions(Abilities, Threaded, total=False):
    pass


class WorldFieldOptions(Abilities, total=False):
    max_cost: float


class WorldTourOptions(TourOptions, Abilities, Threaded, total=False):
    pass
