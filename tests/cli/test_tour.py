"""wendway tour."""

from itertools import pairwise, permutations

import pytest

MAZE = """\
#########
#S    # #
# ### ###
#   #   #
#########
"""
ROOMS = """\
+--+--+--+
|        |
+  +--+  +
|  |     |
+--+--+--+
"""
STOPS = [(7, 3), (3, 3), (4, 1)]


def vias(stops):
    return [word for stop in stops for word in ("--via", ",".join(map(str, stop)))]


@pytest.mark.parametrize("closed", [False, True])
def test_the_order_is_the_best_of_all(wendway, closed):
    def cost(a, b):
        ends = ("--from", f"{a[0]},{a[1]}", "--to", f"{b[0]},{b[1]}")
        return wendway.json("route", "-", *ends, stdin=MAZE)["cost"]

    start = (1, 1)
    costs = {pair: cost(*pair) for pair in permutations([start, *STOPS], 2)}
    totals = {
        order: sum(map(costs.get, pairwise([start, *order] + [start] * closed)))
        for order in permutations(STOPS)
    }
    answer = wendway.json("tour", "-", *vias(STOPS), *["--return"] * closed, stdin=MAZE)
    assert answer["optimal"] and answer["cost"] == answer["lower_bound"] == min(totals.values())
    assert totals[tuple(STOPS[index] for index in answer["order"])] == answer["cost"]
    assert len(answer["path"]) == answer["cost"] + 1
    assert all(answer["path"][leg["end"]] == leg["at"] for leg in answer["legs"])


def test_a_map_of_rooms_counts_rooms(wendway):
    answer = wendway.json("tour", "-", "--from", "0,0", "--via", "1,1", "0,1", stdin=ROOMS)
    assert (answer["cost"], answer["order"]) == (6, [1, 0])
    assert answer["path"] == [[0, 0], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [1, 1]]


def test_points_may_follow_one_another_and_be_negative(wendway):
    listed = ("--via", "7,3", "3,3", "--via", "4,1")
    assert wendway.json("tour", *listed, "-", stdin=MAZE) == wendway.json(
        "tour", "-", *vias(STOPS), stdin=MAZE
    )
    assert "-3,3 is outside" in wendway.refusal("tour", "-", "--via", "7,3", "-3,3", stdin=MAZE)
    assert wendway.json("route", "-", "--to", "7,3", "2,1", stdin=MAZE)["cost"] == 1
    assert "unexpected" in wendway.refusal("route", "-", "--from", "1,1", "2,1", stdin=MAZE)


def test_stops_from_a_file_as_people_save_it(wendway, tmp_path):
    (tmp_path / "stops.csv").write_bytes(b"\xef\xbb\xbfx;y\r\n7;3\r\n\r\n(3, 3) # here\r\n4 1")
    from_file = wendway.json("tour", "-", "--stops", "stops.csv", stdin=MAZE)
    assert from_file == wendway.json("tour", "-", *vias(STOPS), stdin=MAZE)


def test_an_unreachable_stop_is_named(wendway):
    arguments = ("tour", "-", *vias([*STOPS, (7, 1)]))
    answer = wendway.json(*arguments, stdin=MAZE, status=1)
    assert (answer["status"], answer["unreachable"]) == ("unreachable", [7, 1])
    assert "to 7,1" in wendway(*arguments, stdin=MAZE, status=1).stdout


def test_a_spent_budget_still_gives_a_tour_and_a_bound(wendway):
    field = "\n".join(["." * 40] * 40)
    stops = [(i * i % 37, i * i * i % 31) for i in range(1, 90)]
    arguments = ("tour", "-", "--from", "0,0", *vias(stops))
    best = wendway.json(*arguments, stdin=field)
    rushed = wendway.json(*arguments, "--max-ms", 0.001, stdin=field)
    assert best["optimal"] and not rushed["optimal"]
    assert rushed["lower_bound"] <= best["cost"] <= rushed["cost"]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("1,1\n2,x\n", "stops.txt: line 2: a stop is 2 or 3 whole numbers"),
        ("1.5,1\n", "line 1"),
        ("n/a,1\n3,1\n", "line 1"),
        ("1,1\n90,1\n", "stops.txt: line 2: the stop 90,1 is outside"),
        ("1,1,1\n", "X,Y"),
        ("0,0\n", "0,0"),
        ("x,y\n", "no stops"),
    ],
)
def test_bad_stops(wendway, tmp_path, lines, words):
    (tmp_path / "stops.txt").write_text(lines)
    assert words in wendway.refusal("tour", "-", "--stops", "stops.txt", stdin=MAZE)


def test_stops_are_needed(wendway):
    assert "--via" in wendway.refusal("tour", "-", stdin=MAZE)


def test_in_a_world(wendway, tmp_path):
    (tmp_path / "maze.txt").write_text(MAZE)
    wendway("convert", "maze.txt", "-o", "maze.schem")
    stops = [(x, 1, z) for x, z in STOPS]
    answer = wendway.json("tour", "maze.schem", "--from", "1,1,1", *vias(stops), "--return")
    assert answer["optimal"] and sorted(answer["order"]) == [0, 1, 2]
    ends = [answer["path"][leg["end"]] for leg in answer["legs"]]
    visited = [(end["x"], end["y"], end["z"]) for end in ends]
    assert visited == [*(stops[index] for index in answer["order"]), (1, 1, 1)]
    wendway("tour", "maze.schem", "--from", "1,1,1", *vias(stops), "-o", "tour.svg")
    assert ">3<" in (tmp_path / "tour.svg").read_text()
    in_wall = wendway.refusal("tour", "maze.schem", "--from", "1,1,1", "--via", "0,1,0")
    assert "the point 0,1,0 is inside a block" in in_wall
