"""route, batch and field in worlds."""

import csv

import pytest
from conftest import ROOT

TOWER = ROOT / "examples/tower.schem"
CLIMB = ("--from", "0,3,2", "--to", "27,9,4")


def cell(entry):
    return [entry["x"], entry["y"], entry["z"]]


def end(route):
    return cell(route["path"][-1])


def moves(route):
    return {entry["move"] for entry in route["path"]}


def test_a_route_names_its_moves_and_doors(wendway):
    route = wendway.json("route", TOWER, *CLIMB)
    assert route["status"] == "found"
    assert route["path"][0] == {"x": 0, "y": 3, "z": 2, "feet": 3, "move": "start"}
    assert end(route) == [27, 9, 4]
    assert moves(route) == {"start", "walk", "jump", "drop", "gap", "swim", "climb"}
    used = [entry["use"] for entry in route["path"] if "use" in entry]
    assert used == [[[22, 3, 6]], [[26, 3, 4]]]


def test_options_change_the_moves_and_the_cost(wendway):
    def cost(*options):
        return wendway.json("route", TOWER, *CLIMB, *options)["cost"]

    assert cost("--speed", 2) < cost() < cost("--no-sprint")
    assert cost() <= cost("--greed", 2) <= 2 * cost()
    stuck = wendway.json("route", TOWER, *CLIMB, "--no-gap-jumps", status=1)
    assert (stuck["status"], stuck["cost"], stuck["path"]) == ("unreachable", None, [])
    assert cost("--no-gap-jumps", "--mode", "creative") > cost()
    assert "bridge" in moves(wendway.json("route", TOWER, *CLIMB, "--no-gap-jumps", "--place", 2))
    wendway("route", TOWER, *CLIMB, "--avoid", "water,ladder", status=1)
    wendway("route", TOWER, *CLIMB, "--avoid-box", "13,9,8,13,0,0", status=1)


def test_digging_takes_the_time_of_the_tool(wendway):
    down = ("route", TOWER, "--from", "0,3,2", "--to", "0,1,2", "--dig")
    by_hand = wendway.json(*down)
    assert [entry["dig"] for entry in by_hand["path"][1:]] == [[[0, 2, 2]], [[0, 1, 2]]]
    assert by_hand["cost"] - wendway.json(*down, "--tool", "iron_shovel")["cost"] == 15 + 12


def test_work_left_for_last_spares_a_wall_that_can_be_walked_round(wendway, tmp_path):
    (tmp_path / "wall.txt").write_text(".#.\n" * 7 + "...\n")
    wendway("convert", tmp_path / "wall.txt", "-o", tmp_path / "wall.schem")
    across = ("route", tmp_path / "wall.schem", "--from=0,0", "--to=2,0", "--mode=creative")
    costs = [wendway.json(*across, *more)["cost"] for more in [[], ["--dig", "--work-last"]]]
    assert wendway.json(*across, "--dig")["cost"] < costs[0] == costs[1]


@pytest.mark.parametrize(
    ("goal", "reached"),
    [
        (("--to", "5,2"), [5, 4, 2]),
        (("--to", "27,4"), [27, 9, 4]),
        (("--to-column", "27,4"), [27, 3, 4]),
        (("--to", "27,9,4", "--to", "2,3,2"), [2, 3, 2]),
        (("--to", "5,3,2", "--tolerance", 3), [2, 3, 2]),
        (("--to", "0,2,2", "--tolerance", 3, "--min-distance-xz", 2), [1, 3, 3]),
        (("--to-block", "minecraft:ladder"), [28, 3, 4]),
    ],
)
def test_kinds_of_goal(wendway, goal, reached):
    x, y, z = end(wendway.json("route", TOWER, "--from", "0,2", *goal))
    assert [x, y, abs(z - 2) + 2] == reached


def test_partial_routes_are_not_success(wendway):
    nearest = wendway.json("route", TOWER, "--from", "0,2", "--to", "5,30,2", "--nearest", status=1)
    assert (nearest["status"], end(nearest)) == ("unreachable", [5, 4, 2])
    budget = wendway.json("route", TOWER, *CLIMB, "--max-nodes", 5, status=1)
    assert (budget["status"], budget["expanded"]) == ("budget", 5)
    advice = wendway("route", TOWER, "--from", "0,2", "--to", "1,4,2", status=1).stdout
    assert "The nearest place is 1,3,2" in advice


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--from", "0,1,2", "--to", "5,2"), "dirt; the nearest place to stand is 0,3,2"),
        (("--from", "0,2", "--to", "5,1,2"), "goal 5,1,2 is inside a block"),
        (("--from", "-9,-9", "--to", "5,2"), "no place to stand at -9,-9"),
        (("--to", "5,2"), "needs --from"),
        (("--from", "0,2"), "needs --to"),
        ((*CLIMB, "--min-distance", 1), "--min-distance 1 is above the tolerance"),
        ((*CLIMB, "--min-distance-xz", 2), "--min-distance-xz 2 is above the tolerance"),
        ((*CLIMB, "--avoid", "lva"), "no block is named 'lva'"),
        ((*CLIMB, "--avoid-box", "1,2,3"), "--avoid-box needs two corners"),
        ((*CLIMB, "--no-work-box", "1,2,3"), "--no-work-box needs two corners"),
        ((*CLIMB, "--tool", "spoon"), "iron_pickaxe"),
    ],
)
def test_refusals(wendway, arguments, words):
    assert words in wendway.refusal("route", TOWER, *arguments)


def test_files(wendway, tmp_path):
    wendway("route", TOWER, *CLIMB, "-o", "way.mcfunction")
    assert "particle" in (tmp_path / "way.mcfunction").read_text()
    wendway("field", TOWER, "--from", "0,2", "-o", "field.png")
    assert (tmp_path / "field.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("prepare", ["never", "always"])
def test_a_batch_answers_as_route_does(wendway, prepare):
    route = wendway.json("route", TOWER, *CLIMB)
    queries = "0 3 2 27 9 4\n0,1,2,5,4,2\n0 2 27 4\n"
    options = ("--paths", "--preload", "--threads", 2, "--prepare", prepare)
    found, in_a_block, by_surface = wendway.json("batch", TOWER, "-", *options, stdin=queries)[
        "results"
    ]
    assert (found["cost"], found["points"]) == (route["cost"], len(found["path"]))
    assert in_a_block == {"status": "unreachable", "cost": None, "points": 0, "path": []}
    assert by_surface == found


def test_a_field_leads_back_to_its_source(wendway):
    field = wendway.json("field", TOWER, "--from", "0,3,2")
    cells = {tuple(entry["at"]): entry for entry in field["cells"]}
    assert field["reached"] == len(cells)
    at = cells[27, 9, 4]
    assert at["cost"] == wendway.json("route", TOWER, *CLIMB)["cost"]
    while at["previous"]:
        at = cells[tuple(at["previous"])]
    assert at["at"] == [0, 3, 2]
    near = wendway.json("field", TOWER, "--from", "0,3,2", "--max-cost", 9, "--at", "27,9,4")
    assert near["cells"] == [{"at": [27, 9, 4], "cost": None, "previous": None}]


@pytest.mark.conformance
def test_a_goal_beyond_a_real_save_is_unloaded(wendway, data):
    with open(data / "minecraft/worlds/routes.tsv") as table:
        row = next(csv.DictReader(table, delimiter="\t"))
    world = data / "minecraft/worlds" / row["world"]
    route = wendway.json("route", world, "--from", row["from"], "--to", "90000,100", status=1)
    assert route["status"] == "unloaded"
    assert end(route)[0] == wendway.json("info", world)["max"][0]


def test_a_route_says_whether_it_is_proved_the_cheapest(wendway):
    inexact = [["--greed", 1.5], ["--dig", "--work-last"], ["--mode", "creative", "--fly"]]
    routes = [wendway.json("route", TOWER, *CLIMB, *more) for more in [[], ["--dig"], *inexact]]
    assert [route["optimal"] for route in routes] == [True, True, False, False, False]
    assert "fly" in {step["move"] for step in routes[-1]["path"]}
