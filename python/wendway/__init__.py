"""Exact, fast routes through NumPy arrays, mazes, game maps and Minecraft worlds.

A grid's points are array indices, (row, column). A world's are the game's (x, y, z).
"""

from . import _core
from .cluster import spread_routes
from .contours import Contour, Outline
from .generators import generate_cave, generate_level, generate_maze, generate_quest, level_stats
from .grids import Grid
from .levels import Level
from .loading import load, loads
from .maze_solver import MazeSolver
from .pictures import Picture
from .quests import Quest, QuestSolution
from .routes import Flow, Route, Routes, Step, Walk, WorldRoute
from .tours import Leg, Tour, solve_tour
from .worlds import World

__version__ = _core.version

__all__ = [
    "Contour",
    "Flow",
    "Grid",
    "Leg",
    "Level",
    "MazeSolver",
    "Outline",
    "Picture",
    "Quest",
    "QuestSolution",
    "Route",
    "Routes",
    "Step",
    "Tour",
    "Walk",
    "World",
    "WorldRoute",
    "generate_cave",
    "generate_level",
    "generate_maze",
    "generate_quest",
    "level_stats",
    "load",
    "loads",
    "solve_tour",
    "spread_routes",
]
