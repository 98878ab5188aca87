"""Every 2D format, as people save it and as it goes wrong."""

import random
import struct
import zlib

import pytest

MAZE = "#######\nS   # #\n# # # #\n# #   G\n#######\n"
ROOMS = "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n"
GAME = "type octile\nheight 2\nwidth 3\nmap\n.T.\nS.W\n"
TABLE = "1,2.5,0\n4,inf,1\n"


def cells(wendway, text, *options):
    return wendway("convert", "-", "--format", "table", *options, stdin=text).stdout


def walk(wendway, text, *options):
    return wendway.json("route", "-", *options, stdin=text)


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last newline": lambda text: text.rstrip("\n"),
    "blank lines around": lambda text: f"\n \n{text}\n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "".join(f"   {line}\n" for line in text.splitlines()),
    "title": lambda text: "My favourite level\n\n" + text,
    "code fence": lambda text: f"```text\n{text}```\n",
}


@pytest.mark.parametrize("text", [MAZE, ROOMS, GAME, TABLE], ids=["text", "posts", "map", "csv"])
def test_files_as_people_save_them(wendway, text):
    clean = cells(wendway, text), wendway.json("info", "-", stdin=text)
    for name, save in SAVED_AS.items():
        saved = save(text)
        assert (cells(wendway, saved), wendway.json("info", "-", stdin=saved)) == clean, name


@pytest.mark.parametrize(
    "spelling",
    ["# →@", "#.AB", "#.SE", "# sg", "█ S*", "█░SF", "X SG", "%.SG", "* SG", "10SG", "01SG"],
)
def test_spellings_of_a_text_maze(wendway, spelling):
    text = MAZE.translate(str.maketrans("# SG", spelling))
    assert walk(wendway, text) == walk(wendway, MAZE)
    assert wendway.json("show", "-", stdin=text)["maze"] == [list(row) for row in text.splitlines()]


@pytest.mark.parametrize("separator", " ,\t")
def test_a_maze_with_its_cells_set_apart(wendway, separator):
    text = "".join(separator.join(row.replace(" ", ".")) + "\n" for row in MAZE.splitlines())
    assert walk(wendway, text) == walk(wendway, MAZE)


def test_a_row_that_reads_like_a_level_code(wendway):
    assert walk(wendway, "111\n1S1\n101\n1G1\n111\n")["cost"] == 2
    assert cells(wendway, "4,wall,1\n1,1,1\n") == "4,0,1\n1,1,1\n"


def test_emoji_and_box_drawing(wendway):
    assert walk(wendway, "⬛️⬛️⬛️⬛️\nS⬜️⬜️G\n⬛️⬛️⬛️⬛️\n")["cost"] == 3
    assert walk(wendway, "┌─┬─┐\nS │ G\n│   │\n└───┘\n")["cost"] == 6


def test_a_size_line_and_a_note_are_not_rows(wendway):
    assert walk(wendway, f"7 5\n{MAZE}Solve it quickly!\n") == walk(wendway, MAZE)


def test_stripped_rows_end_in_floor(wendway):
    assert walk(wendway, "#####\n  # #\n#\n#####\n")["path"][-1] == [4, 2]


def test_a_blank_row_in_an_open_field_is_floor(wendway):
    assert walk(wendway, "S\n #\n\n  #\n   G\n")["path"][-1] == [3, 4]


def test_no_route_goes_round_the_outside(wendway):
    text = "\n  #####  \n  S # G  \n  #####  \n\n"
    assert wendway.json("route", "-", stdin=text, status=1)["status"] == "unreachable"


def test_digits_and_legends_are_costs(wendway):
    assert walk(wendway, "S19\n#2G\n")["cost"] == 4
    assert walk(wendway, "S~~G\n", "--costs", "~ = 2.5")["cost"] == 6
    assert cells(wendway, "010\n000\n", "--costs", "1=wall") == "1,0,1\n1,1,1\n"
    assert cells(wendway, GAME, "--costs", "S=3,W=5,T=wall") == "1,0,1\n3,1,5\n"


@pytest.mark.parametrize(
    "text",
    [
        "1;2,5;0\n4;inf;1\n",
        "1\t2.5\t0\n4\tInf\t1\n",
        " 1  2.5 0\n 4  INF 1\n",
        '"1","2,5","wall",\n,,,\n"4","0","1",\n',
        "a,b,c\n1,2.5,0\n4,inf,1\n",
        ",0,1,2\n0,1,2.5,0\n1,4,inf,1\n",
        "# costs\n[[1.  2.5 0. ]\n [4.  inf 1. ]]\n",
        "1e0, 25e-1, 0\n+4, infinity, 1.0\n",
    ],
)
def test_spellings_of_a_table(wendway, text):
    assert cells(wendway, text) == "1,2.5,0\n4,0,1\n"


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("post", "+o")
def test_rooms_of_each_width(wendway, width, post):
    rows = ["+ +-+", "|   |", "+-+ +", "    |", "+-+-+"]
    text = "".join(
        "".join(c * (width if x % 2 else 1) for x, c in enumerate(r)) + "\n" for r in rows
    )
    route = walk(wendway, text.replace("+", post))
    assert (route["cost"], route["path"]) == (3, [[0, 0], [1, 0], [1, 1], [0, 1]])


@pytest.mark.parametrize(("text", "cost"), [("1\n2.5\n10\n", 12.5), ("1\n2\n3\ninf\n", 5)])
def test_a_table_of_one_column(wendway, text, cost):
    assert wendway.json("route", "-", "--from", "0,0", "--to", "0,2", stdin=text)["cost"] == cost


def test_goals_on_both_borders_do_not_make_a_quest(wendway):
    assert walk(wendway, "##S##\nG   G\n#####\n")["cost"] == 3


@pytest.mark.parametrize("post", "+o")
def test_a_single_corridor_counts_in_rooms(wendway, post):
    route = walk(wendway, "+  +\n|  |\n+  +\n|  |\n+  +\n".replace("+", post))
    assert route["path"] == [[0, 0], [0, 1]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("\n \n", "blank"),
        ("\0\1\2", "known format"),
        (MAZE.replace("# # # #", "# #?# #"), "line 3, column 4: unknown character '?'"),
        (MAZE.replace("#######", "###X###", 1), "line 1, column 4: unknown character 'X'"),
        (MAZE.replace("# # # #", "# #S# #"), "line 3, column 4: a second start"),
        (MAZE.replace("S", "#"), "no start"),
        (MAZE.replace("G", "#"), "no goal"),
        ("S..\n.#\n..G\n", "line 2: a ragged row"),
        ("0101\n0011\n", "either 0 or 1"),
        (ROOMS[:-5], "line 5: the row of posts is cut short"),
        (ROOMS[:-10], "line 4: the maze lacks a row"),
        (ROOMS.replace("| S     |", "| S|    |"), "line 2, column 4: this '|' is out of line"),
        (GAME[:-4], "ends after 1 of 2 rows"),
        (GAME[:-2], "line 6: the row has 2 cells"),
        (GAME + "...\n", "line 7: more rows"),
        (GAME.replace("T", "?"), "line 5, column 2: unknown character '?'"),
        (GAME.replace("width 3\n", ""), "lacks its 'width'"),
        (GAME.replace("3", "99999999999"), "99999999999"),
        ("1,2\n3\n4,5\n", "line 2: a ragged row"),
        ("1,2\n3,-4\n", "line 2, column 2: the cost '-4' is negative"),
        ("1,nan\n3,4\n", "line 1, column 2: the cost 'nan'"),
        ("1,,2\n3,4,5\n", "line 1, column 2: the cell is empty"),
        ("x,1,2\n3,4,5\n", "line 1, column 1: unknown character 'x'"),
        ("#" * 9000 + "\n#" * 9000, "too few for a maze"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_maps(wendway, text, words):
    assert words in wendway.refusal("route", "-", stdin=text)


@pytest.mark.parametrize("form", ["text", "movingai", "table", "png"])
def test_conversion_keeps_every_cell(wendway, form):
    chance = random.Random(form)
    for _ in range(12):
        width, height, walls = chance.randint(1, 9), chance.randint(1, 9), chance.random()
        floors = "1279" if form in ("text", "table") and chance.random() < 0.3 else "1"
        table = "".join(
            ",".join(
                "0" if chance.random() < walls else chance.choice(floors) for _ in range(width)
            )
            + "\n"
            for _ in range(height)
        )
        source = ("--input-format", "table")
        wendway("convert", "-", *source, "--format", form, "-o", "map", stdin=table)
        assert wendway("convert", "map", "--format", "table").stdout == cells(
            wendway, table, *source
        )


def test_conversion_keeps_letters_and_marks(wendway):
    assert wendway("convert", "-", "--format", "movingai", stdin=GAME).stdout == GAME
    assert wendway("convert", "-", "--format", "text", stdin=MAZE).stdout == MAZE
    assert wendway("convert", "-", "--format", "posts", stdin=ROOMS).stdout == ROOMS


def test_conversion_never_drops_costs(wendway):
    for form in ("text", "movingai", "png", "posts"):
        assert "the table format" in wendway.refusal("convert", "-", "--format", form, stdin=TABLE)


def png(rows, color_type, depth, dark, light, extra=(), interlaced=False):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    def scanline(row):
        bits = "".join(f"{value:0{depth}b}" for c in row for value in (dark if c == "#" else light))
        bits += "0" * (-len(bits) % 8)
        return b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")

    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
    passes = [*adam7, (0, 1, 1, 2)] if interlaced else [(0, 0, 1, 1)]
    data = b"".join(scanline(row[x::dx]) for x, y, dx, dy in passes for row in rows[y::dy])
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, color_type, 0, 0, interlaced)
    chunks = [(b"IHDR", header), *extra, (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*pair) for pair in chunks)


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    "kind",
    [
        (0, 1, [0], [1]),
        (0, 2, [1], [2]),
        (0, 8, [90], [200]),
        (0, 8, [0], [7], [(b"tRNS", b"\0\7")]),
        (0, 16, [0x20FF], [0xE000]),
        (2, 8, [0, 0, 160], [255, 240, 200]),
        (2, 16, [0, 0, 0], [65535] * 3),
        (3, 1, [1], [0], [(b"PLTE", b"\xff\xff\xff\0\0\0")]),
        (3, 4, [1], [0], [(b"PLTE", bytes(6)), (b"tRNS", b"\0")]),
        (4, 8, [0, 255], [0, 0]),
        (6, 8, [9, 9, 9, 255], [0, 0, 0, 0]),
    ],
    ids=lambda kind: f"{kind[0]}-{kind[1]}",
)
def test_every_kind_of_png(wendway, kind, interlaced):
    chance = random.Random(1)
    rows = ["".join(chance.choices("#.", k=70)) for _ in range(11)]
    (wendway.folder / "maze.png").write_bytes(png(rows, *kind, interlaced=interlaced))
    assert wendway("convert", "maze.png", "--format", "table").stdout == cells(
        wendway, "\n".join(rows)
    )


def test_an_image_with_thick_walls_and_a_margin(wendway):
    maze = ["#.#####", "#.....#", "#####.#", "#.....#", "#.#####"]
    rows = [".." + "".join(c * 3 for c in row) + ".." for row in maze for _ in range(3)]
    paper = ["." * len(rows[0])] * 2
    (wendway.folder / "maze.png").write_bytes(png(paper + rows + paper, 0, 8, [0], [255]))
    path = wendway.json("route", "maze.png")["path"]
    assert (path[0], path[-1]) == ([6, 2], [6, 16])
    assert max(x for x, _ in path) == 17


def test_an_image_whose_corners_were_rounded_by_resizing(wendway):
    maze = ["#.#####", "#.....#", "#####.#", "#.....#", "#.#####"]
    rows = [".." + "".join(c * 8 for c in row) + ".." for row in maze for _ in range(8)]
    rows[0] = rows[-1] = "..." + rows[0][3:-3] + "..."
    (wendway.folder / "maze.png").write_bytes(png(rows, 0, 8, [0], [255]))
    path = wendway.json("route", "maze.png")["path"]
    assert (path[0], path[-1], max(x for x, _ in path)) == ([13, 1], [13, 38], 42)


def test_no_route_takes_the_margin_of_a_maze_with_three_openings(wendway):
    maze = ["#.#.###", "#.#...#", "#.###.#", "#.....#", "#####.#"]
    rows = ["." * 9, *(f".{row}." for row in maze), "." * 9]
    (wendway.folder / "maze.png").write_bytes(png(rows, 0, 8, [0], [255]))
    assert wendway.json("route", "maze.png", "--from", "2,1", "--to", "4,1")["cost"] == 12


def test_the_ground_around_an_obstacle_stays_open(wendway):
    (wendway.folder / "field.png").write_bytes(png(["....", ".##.", "...."], 0, 8, [0], [255]))
    assert wendway.json("route", "field.png", "--from", "0,1", "--to", "3,1")["cost"] == 5


def test_damaged_images(wendway):
    image = png(MAZE.split(), 0, 8, [0], [255])
    header = b"IHDR" + struct.pack(">IIBBBBB", 30000, 30000, 8, 0, 0, 0, 0)
    huge = image[:12] + header + struct.pack(">I", zlib.crc32(header)) + image[33:]
    for damaged in (image[:20], image[:-20], huge):
        (wendway.folder / "bad.png").write_bytes(damaged)
        assert "bad.png: bad PNG: the file is cut short" in wendway.refusal("info", "bad.png")
