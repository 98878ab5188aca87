"""wendway generate."""

import re
import subprocess

import pytest

ALGORITHMS = ["backtracker", "kruskal", "prim", "wilson", "eller", "sidewinder", "division"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_maze_is_text_that_route_solves(wendway, algorithm):
    order = ["generate", "maze", "--size", "12x7", "--seed", 3, "--algorithm", algorithm]
    done = wendway(*order)
    rows = done.stdout.splitlines()
    assert [len(row) for row in rows] == [25] * 15
    assert set(done.stdout) == set("# \n")
    assert done.stderr == ""

    path = wendway.json("route", "-", stdin=done.stdout)["path"]
    assert (path[0], path[-1]) == ([1, 0], [23, 14])
    assert all(rows[y][x] == " " for x, y in path)
    assert wendway.json(*order)["text"] == done.stdout


@pytest.mark.parametrize("size", ["1x1", "1x5", "5x1", "2x2"])
def test_the_smallest_mazes_can_be_solved(wendway, size):
    width, height = map(int, size.split("x"))
    maze = wendway("generate", "maze", "--size", size).stdout
    assert wendway.json("route", "-", stdin=maze)["path"][-1] == [2 * width - 1, 2 * height]


@pytest.mark.parametrize("kind", ["maze", "level", "quest"])
def test_the_drawn_seed_gives_the_same_again(wendway, kind):
    first = wendway("generate", kind, "--size", "9x8")
    seed = re.fullmatch(r"seed (\d+)\n", first.stderr)[1]
    assert wendway("generate", kind, "--size", "9x8", "--seed", seed).stdout == first.stdout
    assert wendway("generate", kind, "--size", "9x8").stdout != first.stdout


def test_the_name_of_the_output_tells_its_form(wendway, tmp_path):
    order = ["generate", "maze", "--size", "6x4", "--seed", 1]
    text = wendway(*order).stdout
    moves = wendway.json("route", "-", stdin=text)["cost"]
    for name in ["m.txt", "m.map", "m.svg", "m.schem"]:
        assert wendway(*order, "-o", name).stdout == ""
    wendway(*order, "-o", "m.png", "--scale", 1)
    wendway(*order, "-o", "large.png")

    assert (tmp_path / "m.txt").read_text() == text
    assert "<svg" in (tmp_path / "m.svg").read_text()
    assert wendway.json("route", "m.png")["cost"] == moves
    assert wendway.json("route", "large.png")["status"] == "found"
    assert wendway.json("route", "m.map", "--neighbors", 4)["cost"] == moves
    blocks = wendway.json("info", "m.schem", "--at", "0,2,0", "--at", "1,2,0", "--at", "1,0,0")
    assert [block["name"] == "minecraft:air" for block in blocks["blocks"]] == [False, True, False]


def test_eller_streams_without_waiting_for_the_end(wendway):
    order = ["generate", "maze", "--algorithm", "eller", "--size", f"20x{10**15}"]
    with subprocess.Popen(
        [wendway.path, *order], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        rows = [process.stdout.readline() for _ in range(5000)]
        process.stdout.close()
        assert process.stderr.readline().startswith(b"seed ")
    assert {len(row) for row in rows} == {42}


def test_a_quest_has_its_princesses_and_can_be_won(wendway, tmp_path):
    wendway("generate", "quest", "--size", "14x9", "--princesses", 7, "--wake", 30, "-o", "q.txt")
    header, *rows = (tmp_path / "q.txt").read_text().splitlines()
    assert header.split() == ["9", "14", "30"]
    assert "".join(rows).count("P") == 7
    assert wendway.json("quest", "q.txt")["status"] == "found"


def test_a_cave_has_a_trail_that_the_planner_finds(wendway):
    cave = wendway.json("generate", "cave", "--size", "40x20x30", "--seed", 5, "-o", "c.schem")
    assert (cave["width"], cave["height"], cave["depth"]) == (40, 20, 30)
    ends = [",".join(map(str, cave[end])) for end in ("from", "to")]
    for start, goal in (ends, ends[::-1]):
        assert wendway.json("route", "c.schem", "--from", start, "--to", goal)["status"] == "found"


def test_many_levels_are_those_of_the_next_seeds(wendway):
    order = ["generate", "level", "--size", "4x3", "--loops", 2, "--min-route", 7]
    codes = wendway(*order, "--seed", 10, "--count", 3).stdout.split()
    assert codes == [wendway(*order, "--seed", seed).stdout.strip() for seed in (10, 11, 12)]
    assert wendway.json(*order, "--seed", 10, "--count", 3)["codes"] == codes
    assert all(wendway.json("route", code)["cost"] >= 7 for code in codes)


def test_statistics_describe_the_same_levels(wendway):
    order = ["generate", "level", "--size", "5x5", "--seed", 1, "--count", 40]
    short = wendway(*order).stdout.replace("\n", "")
    long = wendway(*order, "--format", "long-code").stdout.replace("\n", "")
    stats = wendway.json(*order, "--stats")
    assert stats["with_commas"]["saved_share"] == pytest.approx(1 - len(short) / len(long))
    without = len(long.replace(",", "")) - len(short)
    assert stats["without_commas"]["saved_characters"] == pytest.approx(without / 40)
    for doors in stats["doors"].values():
        assert doors["share"] == pytest.approx(short.count(doors["letter"]) / 1000)
    assert f"{100 * (1 - len(short) / len(long)):.1f}%" in wendway(*order, "--stats").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("castle", "maze, level, quest or cave"),
        ("maze --size 5", "WxH"),
        ("maze --size 0x5", "from 1"),
        ("maze --size 5x5x5", "WxH"),
        ("maze --size 5x99999999999999999999", "whole numbers"),
        ("maze --size 100000x100000", "limit"),
        ("maze --seed -1", "--seed"),
        ("maze --braid 2", "--braid"),
        ("maze --princesses 2", "for a quest"),
        ("maze --format nonsense", "nonsense"),
        ("maze -o m.jpg", "--format"),
        ("cave -o c.txt", ".schem"),
        ("maze -o missing/m.txt", "missing"),
        ("level --size 1x1", "2 or more rooms"),
        ("level --size 3x3 --min-route 9", "0 to 8 moves"),
        ("level --count 2 -o l.png", "only text"),
        ("quest --size 2x2 --princesses 9", "need 10 cells"),
        ("cave --size 2x2x2 -o c.schem", "3x4x3"),
    ],
)
def test_a_bad_order_is_refused(wendway, tmp_path, arguments, words):
    assert words in wendway.refusal("generate", *arguments.split())
    assert not list(tmp_path.iterdir())
