"""The command and Python take the options that C declares. tests/js holds JavaScript to them."""

import re
import runpy
import subprocess
import typing
from pathlib import Path

import numpy as np
import pytest
import wendway

ROOT = Path(__file__).resolve().parents[2]
STRUCTS = runpy.run_path(ROOT / "python/write_options.py")["read_declarations"]("cc")
COMMAND = Path(wendway.__file__).parents[1] / "bin/wendway"

GRID, WORLD = wendway.Grid(np.ones((3, 3))), wendway.World(np.ones((3, 1, 3)))
A, B, P, Q = (0, 0), (2, 2), (0, 1, 0), (2, 1, 2)

# The structs of a call, its command, and Python's function with its arguments.
CALLS = [
    ("route_options", "route", GRID.route, A, B),
    ("batch_options", "batch", GRID.routes, A, B),
    ("field_options", "field", GRID.field, A),
    ("matrix_options", "tour", GRID.cost_matrix, A, B),
    ("prepare_options", "prepare", GRID.prepare),
    ("grid_tour_options", "tour", GRID.tour, A, B),
    ("plan_options goal", "route", WORLD.route, P, Q),
    ("world_batch_options goal", "batch", WORLD.routes, P, Q),
    ("world_field_options", "field", WORLD.field, P),
    ("world_tour_options", "tour", WORLD.tour, P, Q),
    ("quest_options", "quest", wendway.generate_quest(4, 4, seed=1).solve),
    ("contour_options", "contour", WORLD.contour, P, "east", "down"),
    ("maze_options", "generate", wendway.generate_maze, 3, 3),
    ("level_options", "generate", wendway.generate_level, 3, 3),
    ("quest_recipe", "generate", wendway.generate_quest, 4, 4),
    ("cave_options", "generate", wendway.generate_cave, 8, 8, 8),
    ("read_options", "info", wendway.loads, "S.G"),
]
ONLY_PYTHON = {"progress", "prepare", "mode", "column", "spacing"}
POSITIONAL = {"width", "height", "depth"}
ON_THE_COMMAND_LINE = {
    "closed": "return",
    "tools": "tool",
    "avoid_boxes": "avoid-box",
    "no_work_boxes": "no-work-box",
    "format": "input-format",
    "creative": "mode",
    "max_bytes": "max-memory",
}


def declared(struct):
    for row in STRUCTS[struct]:
        if row["kind"] == "group":
            yield from declared(row["type"])
        elif row["kind"] != "progress" and row["name"] not in POSITIONAL:
            yield row["name"]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0])
def test_the_faces_take_the_declared_options(call):
    structs, command, function, *arguments = call
    names = {name for struct in structs.split() for name in declared(f"ww_{struct}")}

    (keywords,) = typing.get_args(typing.get_type_hints(function)["options"])
    assert keywords.__optional_keys__ - ONLY_PYTHON == names
    function(*arguments, **dict.fromkeys(names))
    with pytest.raises(TypeError, match="'other' is not an option"):
        function(*arguments, other=1)

    usage = subprocess.check_output([COMMAND, command, "--help"], text=True)
    offered = set(re.findall(r"^  --(?:no-)?([a-z-]+)", usage, re.M))
    spelled = {ON_THE_COMMAND_LINE.get(name, name.replace("_", "-")) for name in names}
    assert {name.removeprefix("no-") for name in spelled} <= offered


def test_an_error_names_the_keyword():
    with pytest.raises(ValueError, match=r"^agent_size must be 1 or more, not 0$"):
        GRID.route(A, B, agent_size=0)


def test_built_blocks_are_dug_only_when_asked():
    world = wendway.World(np.ones((5, 4, 3)))
    for y in (1, 2):
        for x in (1, 2, 3):
            world[x, y, 1] = "bricks" if x == 2 else "air"
    ends = (1, 1, 1), (3, 1, 1)
    assert world.route(*ends, dig=True, keep="stone").status == "unreachable"
    assert world.route(*ends, dig=True, keep="stone", dig_built=True).status == "found"
