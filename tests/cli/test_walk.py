"""route --walk. That routes of every kind can be walked is judged in tests/js/judge.test.js."""

import shutil
from pathlib import Path

import pytest
from minecraft_files import nbt_file, sponge

TOWER = Path(__file__).resolve().parents[2] / "examples/tower.schem"
ENDS = ("--from", "0,3,2", "--to", "27,9,4")


def test_a_walk_ends_at_the_centre_of_the_goal(wendway, tmp_path):
    copy = Path(shutil.copy(TOWER, tmp_path))
    route = wendway.json("route", copy, *ENDS, "--walk")
    walk = route.pop("walk")
    assert route == wendway.json("route", copy, *ENDS)
    assert (walk["arrived"], walk["damage"]) == (True, 0)
    assert walk["position"] == pytest.approx([27.5, 9, 4.5], abs=0.05)
    assert 27 * 20 / 7.2 < walk["ticks"] < 1.2 * route["cost"]
    assert copy.read_bytes() == TOWER.read_bytes()
    assert f"Walked it in {walk['ticks']} ticks" in wendway("route", copy, *ENDS, "--walk").stdout


def test_the_walk_keeps_to_the_options(wendway):
    def ticks(*options):
        walk = wendway.json("route", TOWER, *ENDS, "--walk", *options)["walk"]
        assert walk["arrived"]
        return walk["ticks"]

    assert ticks("--speed", 2) < ticks() < ticks("--no-sprint")


def test_the_walk_digs_at_the_speed_given(wendway):
    ends = ("--from", "13,3,2", "--to", "13,2,2", "--dig", "--walk")
    quick, slow = (wendway.json("route", TOWER, *ends, "--dig-speed", speed) for speed in (1, 0.1))
    assert slow["walk"]["ticks"] - quick["walk"]["ticks"] == slow["cost"] - quick["cost"] > 0


def test_a_start_in_mid_air_falls_first(wendway):
    walk = wendway.json("route", TOWER, "--from", "0,6,2", "--to", "0,3,2", "--walk")["walk"]
    assert (walk["arrived"], walk["damage"], walk["position"][1]) == (True, 0, 3)


def test_no_route_is_no_arrival(wendway):
    ends = ("--from", "0,3,2", "--to", "27,30,4", "--walk")
    walk = wendway.json("route", TOWER, *ends, status=1)["walk"]
    assert walk == {"arrived": False, "ticks": 0, "damage": 0, "position": [0.5, 3, 2.5]}
    route = wendway.json("route", TOWER, *ends, "--nearest", status=1)
    assert not route["walk"]["arrived"]
    assert route["walk"]["position"][0] == pytest.approx(route["path"][-1]["x"] + 0.5, abs=0.05)


def test_a_walk_that_fails_exits_1_though_the_route_is_found(wendway, tmp_path):
    """At this speed a crouching player all but stands still."""
    palette = ["minecraft:air", "minecraft:stone", "minecraft:stone_slab[type=top]"]
    layers = ["11111", "00000", "02220", "01110"]
    nbt_file(tmp_path / "low.schem", sponge((5, 4, 1), palette, map(int, "".join(layers))))
    query = ("route", "low.schem", "--from=0,1,0", "--to=4,1,0", "--no-gap-jumps", "--walk")
    assert wendway.json(*query)["walk"]["arrived"]
    route = wendway.json(*query, "--speed=0.05", status=1)
    assert (route["status"], route["walk"]["arrived"]) == ("found", False)
    assert "The walk ended as stuck" in wendway(*query, "--speed=0.05", status=1).stdout


def test_a_batch_walks_each_route(wendway):
    queries = "0,3,2 27,9,4\n0,3,2 27,99,4\n"
    first, second = wendway.json("batch", TOWER, "-", "--walk", stdin=queries)["results"]
    assert first["walk"] == wendway.json("route", TOWER, *ENDS, "--walk")["walk"]
    assert (second["status"], second["walk"]["arrived"]) == ("unreachable", False)
