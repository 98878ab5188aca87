"""Seeded mazes, levels, quests and caves. Without a seed, one is drawn."""

import secrets
from collections.abc import Mapping
from typing import Any, Unpack

from . import _core
from .grids import Grid
from .levels import Level
from .options import CaveOptions, LevelOptions, MazeOptions, QuestRecipe
from .quests import Quest
from .worlds import World


def recipe(options: Mapping[str, object], **size: int) -> dict[str, object]:
    seed = options.get("seed")
    return {**options, **size, "seed": secrets.randbits(64) if seed is None else seed}


def generate_maze(width: int, height: int, **options: Unpack[MazeOptions]) -> Grid:
    """A maze of this many rooms, as a grid of 2 * height + 1 rows and 2 * width + 1 columns."""
    return Grid._around(_core.generate_maze(recipe(options, width=width, height=height)))


def generate_level(width: int, height: int, **options: Unpack[LevelOptions]) -> Level:
    return Level._around(_core.generate_level(recipe(options, width=width, height=height)))


def level_stats(
    width: int, height: int, count: int, **options: Unpack[LevelOptions]
) -> dict[str, Any]:
    """Over `count` levels: the rooms that name each set of doors, and the codes' characters."""
    totals = _core.survey_levels(count, recipe(options, width=width, height=height))
    return totals | {"doors": dict(totals["doors"])}


def generate_quest(width: int, height: int, **options: Unpack[QuestRecipe]) -> Quest:
    """A quest that can be won."""
    return Quest._around(_core.generate_quest(recipe(options, width=width, height=height)))


def generate_cave(width: int, height: int, depth: int, **options: Unpack[CaveOptions]) -> World:
    handle, *trail = _core.generate_cave(recipe(options, width=width, height=height, depth=depth))
    cave = World._around(handle)
    cave.trail = trail[0], trail[1]
    return cave
