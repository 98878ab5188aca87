"""Level codes through the commands."""

import csv
import itertools

import pytest

SHORT = "3CGJ_FA2"
LONG = "E,NE,EW,_,SW,N,03,02"
DOORS = ["N", "S", "E", "W", "SE", "SW", "NE", "NW", "NS", "EW", "SEW", "NEW", "NSW", "NSE", "NSEW"]
SIDES = {(0, -1): "NS", (0, 1): "SN", (1, 0): "EW", (-1, 0): "WE"}


@pytest.mark.parametrize(("code", "form"), [(SHORT, "code"), (LONG, "long-code")])
def test_a_code_is_an_argument_a_file_or_input(wendway, tmp_path, code, form):
    (tmp_path / "level.txt").write_text(f"\ufeffLevel one\r\n\r\n{code}\r\n")
    for source in (code, "level.txt", "-"):
        assert wendway.json("info", source, stdin=code)["format"] == form
        assert wendway("convert", source, "--format", "code", stdin=code).stdout == SHORT + "\n"
        assert wendway("convert", source, "--format", "long-code", stdin=code).stdout == LONG + "\n"


def test_a_route_counts_rooms(wendway):
    route = wendway.json("route", SHORT)
    assert (route["cost"], route["path"]) == (3, [[0, 0], [1, 0], [2, 0], [2, 1]])
    assert wendway.json("route", SHORT, "--to", "0,1")["cost"] == 1
    assert wendway.json("route", "2C__A2", "--to", "0,1", status=1)["status"] == "unreachable"


def test_info_describes_the_rooms(wendway):
    info = wendway.json("info", "3C_J_FA2")
    facts = [info[key] for key in ("width", "height", "parts", "dead_ends", "route_length")]
    assert facts == [3, 2, 3, 2, 3]
    assert info["doors"]["_"] == {"letter": "_", "rooms": 2, "share": pytest.approx(1 / 3)}
    assert wendway.json("info", "2C___2")["route_length"] is None


def test_a_code_longer_than_any_path_is_still_an_argument(wendway):
    code = wendway("generate", "level", "--size", "80x80").stdout.strip()
    assert wendway.json("route", code)["path"][-1] == [79, 79]


def test_a_maze_becomes_the_level_of_its_rooms(wendway):
    order = ["generate", "maze", "--size", "7x4", "--seed", 2]
    maze = wendway(*order).stdout
    code = wendway("convert", "-", "--format", "code", stdin=maze).stdout.strip()
    cells = wendway.json("route", "-", stdin=maze)["path"]
    rooms = [[x // 2, y // 2] for x, y in cells if x % 2 and y % 2]
    assert wendway.json("route", code)["path"] == rooms
    assert "2W+1" in wendway.refusal("convert", "-", "--format", "code", stdin="####\n#SG#\n####\n")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("3CGJ_F2", "6 rooms, but the code lists 5"),
        ("3CGZ_FA2", "column 4: 'Z'"),
        ("3CGJ_FA", "height is missing"),
        ("E,NE,EX,_,SW,N,03,02", "column 6: 'EX'"),
        ("E,NE,EW,_,SW,03,02", "lists 5"),
        ("3d.txt", "No such file"),
    ],
)
def test_a_bad_code_is_refused(wendway, code, words):
    assert words in wendway.refusal("route", code)


@pytest.mark.parametrize("table", ["1 inf 3\n1 1 1\n", "1e1 2\n1 1\n", "1,inf,3\n"])
def test_a_table_of_costs_is_no_code(wendway, table):
    assert "code" not in wendway.json("info", "-", stdin=table)["format"]


def replay(code, path):
    letters = code.strip("0123456789")
    width, height = map(int, code.split(letters))
    assert (path[0], path[-1]) == ([0, 0], [width - 1, height - 1])
    for (x, y), (next_x, next_y) in itertools.pairwise(path):
        out, back = SIDES[next_x - x, next_y - y]
        here, there = letters[x * height + y], letters[next_x * height + next_y]
        assert out in DOORS[ord(here) - ord("A")] or back in DOORS[ord(there) - ord("A")]


@pytest.mark.conformance
def test_published_levels(wendway, data):
    with (data / "levels/answers.tsv").open() as answers:
        rows = list(csv.DictReader(answers, delimiter="\t"))
    assert rows
    for row in rows:
        file = data / "levels" / row["file"]
        code = file.read_text().strip()
        long = wendway("convert", file, "--format", "long-code").stdout
        assert wendway("convert", "-", "--format", "code", stdin=long).stdout.strip() == code
        if row["answer"] == "unreachable":
            assert wendway.json("route", file, status=1)["status"] == "unreachable"
        else:
            route = wendway.json("route", file)
            assert route["cost"] == len(route["path"]) - 1 == int(row["answer"])
            replay(code, route["path"])


def test_the_manual_gives_the_savings_that_the_command_does(wendway, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/levels.md").read_text()
    for size in ("5x5", "10x10", "50x50"):
        stats = wendway.json(
            "generate", "level", "--size", size, "--count", 1000, "--seed", 1, "--stats"
        )
        row = next(line for line in manual.splitlines() if line.startswith(f"| {size} "))
        shares = [f"{stats[key]['saved_share']:.1%}" for key in ("with_commas", "without_commas")]
        assert row.replace("|", "").split()[1::2] == shares
