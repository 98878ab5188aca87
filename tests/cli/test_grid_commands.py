"""route, batch, field, show and info on 2D maps."""

import csv
import itertools
import math
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
MAZE, MOUSE, HILLS, ISLAND = (
    EXAMPLES / name for name in ("maze.txt", "mouse.txt", "hills.csv", "island.map")
)
OPEN = "S....\n.....\n....G\n"
SEALED = "#######\n#S  #G#\n#######\n"


def test_a_tie_goes_east_first_and_is_drawn_in_dots(wendway):
    wendway("route", "-", "-o", "solved.txt", stdin="→..\n.#.\n..@\n")
    assert (wendway.folder / "solved.txt").read_text("utf-8") == "→..\n #.\n  @\n"


def test_the_trace_is_a_trail_of_breadcrumbs(wendway):
    trace = wendway.json("route", "-", "--trace", stdin="S.\n.G\n")["trace"]
    assert trace == [[[0, 0], [0, 0]], [[1, 0], [0, 0]], [[0, 1], [0, 0]], [[1, 1], [1, 0]]]


def test_given_ends_replace_the_marks(wendway):
    route = wendway.json("route", MAZE, "--from", "(3, 1)", "--to", "19,1", "--to", "5,1")
    assert route["path"] == [[3, 1], [4, 1], [5, 1]]


def test_the_other_opening_is_the_missing_end(wendway):
    maze = "# #\n# #\n# #\n"
    assert wendway.json("route", "-", "--from", "1,2", stdin=maze)["path"][-1] == [1, 0]
    assert wendway.json("route", "-", "--to", "1,0", stdin=maze)["path"][0] == [1, 2]


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ([], 6),
        (["--neighbors", 8], 2 + 2 * math.sqrt(2)),
        (["--neighbors", 8, "--smooth"], math.hypot(4, 2)),
        (["--tolerance", 2], 4),
        (["--agent-size", 2, "--to", "3,1"], 4),
        *((["--algorithm", name], 6) for name in ("bfs", "dijkstra", "astar", "jps")),
    ],
)
def test_route_options(wendway, options, cost):
    assert wendway.json("route", "-", *options, stdin=OPEN)["cost"] == pytest.approx(cost)


def test_corner_rules(wendway):
    diagonal = ("route", "-", "--neighbors", 8, "--corners")
    assert wendway.json(*diagonal, "never", stdin="S#\n.G\n")["cost"] == 2
    assert len(wendway.json(*diagonal, "one", stdin="S#\n.G\n")["path"]) == 2
    wendway(*diagonal, "one", stdin="S#\n#G\n", status=1)
    wendway(*diagonal, "always", stdin="S#\n#G\n")


def test_answers_without_a_route(wendway):
    route = wendway.json("route", "-", stdin=SEALED, status=1)
    assert (route["status"], route["cost"], route["path"]) == ("unreachable", None, [])
    route = wendway.json("route", "-", "--nearest", stdin=SEALED, status=1)
    assert (route["status"], route["path"][-1]) == ("unreachable", [3, 1])
    assert wendway.json("route", MAZE, "--max-nodes", 3, status=1)["status"] == "budget"


def is_room_walk(path):
    return all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in itertools.pairwise(path))


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "dfs", "dijkstra", "astar"])
def test_routes_and_traces_count_rooms(wendway, algorithm):
    route = wendway.json("route", MOUSE, "--algorithm", algorithm, "--trace")
    assert route["cost"] == len(route["path"]) - 1 == 18
    assert is_room_walk(route["path"])
    assert all(is_room_walk(pair) for pair in route["trace"][1:])


def test_partial_routes_end_in_a_room(wendway):
    for nodes in range(1, 14):
        options = ("--algorithm", "astar", "--max-nodes", nodes)
        route = wendway.json("route", MOUSE, *options, status=1)
        assert route["cost"] == len(route["path"]) - 1
        assert is_room_walk(route["path"])
    assert wendway.json("route", MOUSE, "--to", "0,0", "--tolerance", 1)["cost"] == 3


def test_fields_and_batches_count_rooms(wendway):
    field = wendway.json("field", MOUSE, "--max-cost", 2, "--next")
    assert (field["width"], field["reached"], field["farthest"]) == (6, 4, 2)
    assert field["costs"][3][:3] == [1, 2, None]
    assert field["next"][3][:3] == [[0, 4], [0, 3], None]
    (result,) = wendway.json("batch", MOUSE, "-", "--paths", stdin="0 4 1 3")["results"]
    assert result == {"status": "found", "cost": 2, "points": 3, "path": [[0, 4], [0, 3], [1, 3]]}


def test_field_directions_and_sources(wendway):
    field = ("field", "-", "--from", "0,0")
    assert wendway.json(*field, stdin="1,2,4")["costs"] == [[0, 2, 6]]
    assert wendway.json(*field, "--toward", stdin="1,2,4")["costs"] == [[0, 1, 3]]
    cells = wendway.json(*field, "--from", "2,0", "--at", "1,0", stdin="1,2,4")["cells"]
    assert cells[0]["cost"] == 2


@pytest.mark.parametrize(
    "queries",
    [
        "6 8 7 8\n0 0 7 8\n",
        "\ufeffsx,sy,gx,gy\r\n6,8,7,8\r\n\r\n0,0,7,8",
        "# near\n(6, 8) (7, 8)\n0;0;7;8\n",
        "version 1\n0\tmy island.map\t60\t24\t6\t8\t7\t8\t1\n0 x 60 24 0 0 7 8 2,5\n",
    ],
)
def test_query_files(wendway, queries):
    batch = wendway.json("batch", ISLAND, "-", "--threads", 2, "--prepare", "never", stdin=queries)
    assert list(batch) == ["load_ms", "prepare_ms", "query_ms", "results"]
    assert batch["results"] == [
        {"status": "found", "cost": 1, "points": 2},
        {"status": "unreachable", "cost": None, "points": 0},
    ]


@pytest.mark.parametrize(
    ("queries", "words"),
    [
        ("6 8 7 8\n6 8 7\n", "line 2: a query on a 2D map has 4 numbers, and this has 3"),
        ("6 8 7 x\n", "line 1: 'x' is not a whole number"),
        ("6 8 7 8\n6 8 60 8\n", "line 2: the goal 60,8 is outside"),
        ("version 1\n0 m 60 24 6 8 7 8 1\n0 m 60 24 6 8", "line 3: a scenario row has 9"),
        ("hello\n", "'hello', and no query of 4"),
    ],
)
def test_bad_queries(wendway, queries, words):
    assert words in wendway.refusal("batch", ISLAND, "-", stdin=queries)


def test_info(wendway):
    info = wendway.json("info", HILLS, "--at", "1,2", "--at", "5,2")
    assert (info["format"], info["width"], info["height"], info["floors"]) == ("table", 10, 6, 57)
    assert [cell["cost"] for cell in info["cells"]] == [1.5, None]


def test_show_gives_the_file_back(wendway):
    for path in (MAZE, MOUSE):
        assert wendway("show", path).stdout == path.read_text()


def test_pictures(wendway):
    wendway("route", MAZE, "--scale", 10, "-o", "route.svg")
    svg = ElementTree.parse(wendway.folder / "route.svg").getroot()
    assert (svg.get("width"), svg.get("height")) == ("210", "90")
    assert any(part.get("d", "").startswith("M5 15L55 15") for part in svg)
    wendway("show", "-", "--scale", 2, "-o", "map.png", stdin="#.\n.#\n")
    pixels = wendway("convert", "map.png", "--format", "text").stdout
    assert pixels == "##..\n##..\n..##\n..##\n"


@pytest.mark.conformance
def test_published_mazes(wendway, data):
    with open(data / "mazes/answers.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        solvable = row["answer"] != "unreachable"
        route = wendway.json("route", data / "mazes" / row["file"], status=0 if solvable else 1)
        if solvable:
            assert route["cost"] == len(route["path"]) - 1 == int(row["answer"]), row["file"]


@pytest.mark.conformance
def test_the_published_solved_maze(wendway, data):
    wendway("route", data / "mazes/flatiron-readme.txt", "-o", "solved.txt")
    expected = (data / "mazes/flatiron-readme.solved.txt").read_bytes()
    assert (wendway.folder / "solved.txt").read_bytes() == expected


@pytest.mark.parametrize("rooms", [False, True])
def test_a_batch_traces_each_route_as_route_does(wendway, rooms):
    maze = "+-+-+-+\n|     |\n+ +-+ +\n|   | |\n+-+-+-+\n" if rooms else "...\n..#\n"
    (wendway.folder / "maze.txt").write_text(maze)
    traced = "--trace", "--algorithm=bfs"
    batch = wendway.json("batch", "maze.txt", "-", *traced, stdin="0 0 2 0\n1 1 1 0\n")
    for result, ends in zip(batch["results"], [("0,0", "2,0"), ("1,1", "1,0")], strict=True):
        route = wendway.json("route", "maze.txt", "--from", ends[0], "--to", ends[1], *traced)
        assert result["trace"] == route["trace"]


@pytest.mark.parametrize("budget", ["--max-nodes", "--max-ms"])
def test_a_budget_of_0_is_no_limit(wendway, budget):
    maze = wendway("generate", "maze", "--size=200x200", "--seed=1").stdout
    route = wendway.json("route", "-", budget, 0, stdin=maze)
    assert route["status"] == "found"


def test_a_file_s_format_does_not_pick_the_search(wendway):
    maze = wendway("generate", "maze", "--size=12x9", "--braid=1", "--seed=3").stdout
    table = wendway("convert", "-", "--format=table", stdin=maze).stdout
    ends = ("--from", "1,1", "--to", "23,17")
    routes = [wendway.json("route", "-", *ends, stdin=text) for text in (maze, table)]
    assert routes == 2 * [wendway.json("route", "-", *ends, "--algorithm=bfs", stdin=maze)]


@pytest.mark.parametrize(("algorithm", "optimal"), [("auto", True), ("dfs", False)])
def test_only_a_depth_first_route_is_not_optimal(wendway, algorithm, optimal):
    assert wendway.json("route", MAZE, "--algorithm", algorithm)["optimal"] is optimal
