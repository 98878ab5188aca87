"""Files, generators, worlds, pictures, pickles, the manual and the installed command."""

import doctest
import importlib.metadata
import pickle
import runpy
import subprocess
import xml.dom.minidom
from pathlib import Path

import numpy as np
import pytest
import wendway

ROOT = Path(__file__).resolve().parents[2]


def flat_world():
    solid = np.zeros((16, 3, 5), bool)
    solid[:, 0] = True
    return wendway.World(solid)


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_the_manuals_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert (failed, tried > 20) == (0, True)


def test_the_wheel_is_on_the_stable_abi_and_holds_the_command():
    wheel = importlib.metadata.distribution("wendway")
    assert "-abi3-" in wheel.read_text("WHEEL")
    command = wheel.locate_file("bin/wendway")
    printed = subprocess.run([command, "--version"], capture_output=True, text=True).stdout
    assert printed.split() == ["wendway", wendway.__version__]


def test_maps_are_saved_and_loaded():
    maze = wendway.generate_maze(7, 4, algorithm="prim", braid=0.5, seed=3)
    assert maze.shape == (9, 15)
    for name in ("maze.txt", "maze.map", "maze.csv"):
        maze.save(name)
        np.testing.assert_array_equal(wendway.load(Path(name)).costs, maze.costs)
    assert wendway.loads("S~~G", costs={"~": 2.5}).route().cost == 6


def test_seeds_repeat_and_are_otherwise_drawn():
    first, again = (wendway.generate_level(9, 9, loops=3, seed=5) for _ in range(2))
    assert first.code == again.code != wendway.generate_level(9, 9).code
    assert first.info()["loops"] == 3
    assert wendway.load(first.long_code).code == first.code
    assert sum(wendway.level_stats(3, 3, 10, seed=1)["doors"].values()) == 90


def test_a_quest_is_won_only_in_time():
    quest = wendway.generate_quest(20, 12, princesses=6, seed=2)
    solution = quest.solve()
    assert [leg.letter for leg in solution.legs] == ["D", *"P" * 6]
    quest.wake = 1
    late = copied(quest).solve()
    assert (late.status, late.time) == ("too-late", None)
    assert 1 < late.dragon_time <= solution.dragon_time


def test_routes_fields_and_tours_in_a_world():
    world = flat_world()
    route = world.route((0, 1, 2), (15, 2))
    assert route.path.tolist() == [[x, 1, 2] for x in range(16)]
    assert world.routes((0, 1, 2), [(15, 1, 2), (3, 0, 3)]).statuses == ["found", "unreachable"]
    world.prepare()
    assert world.routes((0, 1, 2), (15, 1, 2), prepare="always")[0].cost == route.cost
    field = world.field((0, 1, 2))
    assert field["cost"][(field["cell"] == (15, 1, 2)).all(axis=1)] == route.cost
    assert world.tour((0, 1, 2), [(15, 1, 2), (7, 1, 2)]).order == [0, 2, 1]
    world[9, 1, 4] = "chest"
    assert world.route((0, 1, 4), to_block="chest").path[-1].tolist() == [8, 1, 4]
    assert world.contour((0, 1, 0), "east", "down").status == "closed"


def test_world_options_change_the_route():
    world = flat_world()
    for x, z in np.ndindex(5, 5):
        world[5 + x, 0, z] = "magma_block"
    ends = (0, 1, 2), (15, 1, 2)
    assert world.route(*ends).status == "unreachable"
    assert world.route(*ends, mode="creative").status == "found"
    assert world.route(*ends, mode="creative", avoid="magma_block").status == "unreachable"
    barred = world.route(*ends, mode="creative", avoid_boxes=[((12, 9, 9), (12, 0, -9))])
    assert barred.status == "unreachable"
    with pytest.raises(ValueError, match="no block called"):
        world.route(*ends, avoid="cheese")
    with pytest.warns(UserWarning, match="cheese"):
        world[0, 2, 0] = "mod:cheese"


def test_a_generated_cave_can_be_walked():
    cave = copied(wendway.generate_cave(40, 20, 40, seed=1))
    walk = cave.walk(cave.route(*cave.trail))
    assert (walk.arrived, walk.damage) == (True, 0)


def test_everything_draws_itself():
    grid, world = wendway.Grid(np.ones((4, 6))), flat_world()
    level, quest = wendway.generate_level(3, 3), wendway.generate_quest(6, 6)
    route = world.route((0, 1, 2), (9, 1, 2))
    for shown in [
        *(grid, grid.route((0, 0), (3, 5), trace=True), grid.flow((0, 0))),
        *(grid.tour((0, 0), [(3, 3)]), grid.contour((3, 0), "east", "down")),
        *(level, level.route(), quest, quest.solve()),
    ]:
        assert xml.dom.minidom.parseString(shown._repr_svg_()).documentElement.tagName == "svg"
    for shown in (grid, world, route):
        assert shown._repr_png_().startswith(b"\x89PNG")
    route.draw().save("route.mcfunction")
    assert "particle" in Path("route.mcfunction").read_text()


@pytest.mark.parametrize("costs", [np.eye(9) == 0, 2.5 * (np.eye(9) == 0), np.eye(9) + 1])
def test_a_grid_pickles_with_its_index(costs):
    grid = wendway.Grid(costs).prepare(neighbors=8)
    twin = copied(grid)
    np.testing.assert_array_equal(twin.costs, grid.costs)
    assert twin.info()["index"] == grid.info()["index"] != "none"


def test_marks_rooms_and_results_pickle():
    maze = copied(wendway.loads("+--+--+\n|S  G |\n+--+--+"))
    route = copied(maze.route())
    assert (route.cost, route.path.tolist(), route._repr_svg_()) == (1, [[0, 0], [0, 1]], None)
    assert copied(maze.flow((0, 0))).costs.tolist() == [[0, 1]]
    assert copied(flat_world().route((0, 1, 2), (2, 1, 2))).steps[1].move == "walk"


def test_a_world_pickles_as_its_path_and_edits(tmp_path, monkeypatch):
    wendway.generate_cave(64, 32, 64, seed=1).save("cave.schem")
    world = wendway.load("cave.schem")
    world[1, 40, 1] = "ladder[facing=west]"
    pickled = pickle.dumps(world)
    monkeypatch.chdir(tmp_path.parent)
    twin = pickle.loads(pickled)
    assert len(pickled) < 64 * 32 * 64 // 8
    assert (twin[0, 0, 0], twin[1, 40, 1]) == ("minecraft:stone", world[1, 40, 1])


def test_the_maze_solver_starts_empty_and_says_when_there_is_no_way():
    solver = wendway.MazeSolver("#####\n→ # @\n#####\n")
    assert solver.maze_array[1] == list("→ # @")
    assert solver.node_queue == solver.visited_nodes == solver.traveled_path == []
    assert solver.solve() == []
    assert solver.visited_nodes == [[0, 1], [1, 1]]


def test_the_game_loop_ends_with_every_unit_beside_the_player(capsys):
    game = runpy.run_path(ROOT / "examples/game.py")
    assert [np.abs(np.subtract(cell, game["PLAYER"])).max() for cell in game["units"]] == [1, 1, 1]
    assert "Surrounded" in capsys.readouterr().out
