"""Lists and tables as people type them and spreadsheets save them."""

import json

import pytest

FIELD = ("." * 9 + "\n") * 9


@pytest.mark.parametrize(
    "text",
    [
        "1,2 -> 3,7  # the long one\n",
        "(1, 2) to (3, 7)\n",
        "(1,2)->(3,7)\n",
        "1. from 1,2 to 3,7\n",
        "1. 2. 3. 7.\n",
        "the mill,1,2,3,7\n",
        "r1,c1,r2,c2\n2,1,7,3\n",
        "version 1\n0\tmy map 2\t9\t9\t1\t2\t3\t7\t5,83\n",
        "version 1\n0 my map 9 9 1 2 3 7 5.83 12 checked\n",
        "```csv\n1,2,3,7\n```\n",
        "x1,x2,y1,y2\n1,3,2,7\n",
        "y1,x1,y0,x0\n7,3,2,1\n",
        "# gy gx sy sx\n7 3 2 1\n",
        "# x y x y, for each of the queries\n1 2 3 7\n",
        "Goal X;Goal Y;Start X;Start Y;Note\n3;7;1;2;by the mill\n",
        "from_row,from_col,to_row,to_col\n2,1,7,3\n",
        ",sx,sy,gx,gy\n0,1,2,3,7\n",
        'name,x,y,x,y\n"home, then work",1,2,3,7\n',
        "| sx | sy | gx | gy |\n|---|---|---|---|\n| 1 | 2 | 3 | 7 |\n",
    ],
)
def test_queries(wendway, text):
    (wendway.folder / "field.txt").write_text(FIELD)
    (result,) = wendway.json("batch", "field.txt", "-", "--paths", stdin=text)["results"]
    assert (result["path"][0], result["path"][-1]) == ([1, 2], [3, 7])


@pytest.mark.parametrize(
    "text",
    [
        "y,x\n2,5\n",
        "x,y,c\n5,2,8\n",
        "Day 1\n- 5,2\n",
        "1) 5, 2\n",
        "old mill: 5 2\n",
        "5,2,mill\n",
        "# y, x\n2 5\n",
        "row\tcolumn\n2\t5\n",
        "name,x,y\nThe old mill,5,2\n",
        ",x,y\n0,5,2\n",
        "x,y\n-,-\n5,2\n",
        "10 stops in the castle\n5 2\n",
        "```\n[[5, 2]]\n```\n",
    ],
)
def test_stops(wendway, text):
    (wendway.folder / "field.txt").write_text(FIELD)
    tour = wendway.json("tour", "field.txt", "--from", "0,0", "--stops", "-", stdin=text)
    assert tour["path"][-1] == [5, 2]


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ('1.5,"1,000"\n2,"12,500.5"\n', "1.5,1000\n2,12500.5\n"),
        ("1,5;1.000\n2;1,250\n", "1.5,1000\n2,1.25\n"),
        ("1.250;2.500\n1.000;3.000\n", "1.25,2.5\n1,3\n"),
        ("# in km, by road\n1.250 2\n1 3\n", "1.25,2\n1,3\n"),
        ("Costs for 2024\n1 2 3\n4 5 6\n", "1,2,3\n4,5,6\n"),
        ("[[1,2],[3,4], [5,6]]", "1,2\n3,4\n5,6\n"),
        ("array([[1., 2.],\n       [3., 4.]])\n", "1,2\n3,4\n"),
        ("| a | b |\n|---|--:|\n| 1 | 2 |\n| 3 | 4 |\n", "1,2\n3,4\n"),
        ("2 3\n1 2 3\n4 5 6\n", "1,2,3\n4,5,6\n"),
        ("2\n1 2\n3 4\n", "1,2\n3,4\n"),
        ("0,1,2\n0.5,1.5,2.5\n1,1,1\n", "0.0,1,2\n0.5,1.5,2.5\n1,1,1\n"),
        ("0,1,2,3,4,5,6,7\n1,2,3,4,5,6,7,8\n", "0.0,1,2,3,4,5,6,7\n1,2,3,4,5,6,7,8\n"),
        ("# Simple Grid\n1,0,1\n1,1,0\n", "1,0,1\n1,1,0\n"),
        ("S111\n121G\n", "1,1,1,1\n1,2,1,1\n"),
        ("CHD\n1C1\n", "1,2,1\n1,1,1\n"),
        ("HD\nGC\n3P\n", "2,1\n1,1\n1,1\n"),
        ("c0,c1\n1,5\n2,5\n3,5\n4,5\n", "1,5\n2,5\n3,5\n4,5\n"),
        ("My costs\n1 2 3\n2 3 4\n", "1,2,3\n2,3,4\n"),
        ("[[1 2 3\n  4 5 6]\n [6 5 4\n  3 2 1]]\n", "1,2,3,4,5,6\n6,5,4,3,2,1\n"),
        ("# # # #\n# S 2 #\n# 3 G #\n# # # #\n", "0,0,0,0\n0,1,2,0\n0,3,1,0\n0,0,0,0\n"),
    ],
)
def test_costs(wendway, text, costs):
    assert wendway("convert", "-", "--format", "table", stdin=text).stdout == costs


@pytest.mark.parametrize(
    "text",
    [
        "y,a,b\n0,5,6\n1,7,8\n",
        "Unnamed: 0,0,1\n0,5,6\n1,7,8\n",
        ",1,2\n1,5,6\n2,7,8\n",
        "name,a,b\nnorth,5,6\nsouth,7,8\n",
        "   0  1\n0  5  6\n1  7  8\n",
        "   a  b\n0  5  6\n1  7  8\n",
        '"V1" "V2"\n"1" 5 6\n"2" 7 8\n',
        ",,\n,5,6\n,7,8\n",
        "5\t\t6\n7\t\t8\n",
        "5 6  # the top\n7 8  # the bottom\n",
        "{5, 6}, // the top row\n{7, 8},\n",
        "int costs[] = {\n  5, 6, /* the top row */\n  7, 8,\n};\n",
        "A = [5 6;\n     7 8];\n",
        "costs = np.array([[5, 6],  # (north)\n    [7, 8]], dtype=np.uint8)\n",
        "int costs[2][2] = {\n  {5, 6},\n  {7, 8},\n};\n",
        "((5, 6),\r\n (7, 8))\r\n",
        json.dumps([[5.0, 6.0], [7.0, 8.0]], indent=2),
    ],
)
def test_only_the_costs_of_a_table_are_read(wendway, text):
    assert wendway("convert", "-", "--format", "table", stdin=text).stdout == "5,6\n7,8\n"


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        (["info", "-"], '1,"1,250"\n2,3\n', "line 1: the comma in '1,250' may mark thousands"),
        (["info", "-"], "#DIV/0!,1\n2,3\n4,5\n", "line 1, column 1: '#DIV/0!' is not"),
        (["info", "-"], "n/a,n/a,1\n1,2,3\n4,5,6\n", "line 1, column 1"),
        (["info", "-"], "0,1,2\n1.0,4.0,2.5\n", "line 1: 0, 1, 2... may name the columns"),
        (["info", "-"], "0,1,2,3\n1,1,2,2\n", "line 1: 0, 1, 2... may name"),
        (["info", "-"], "1\t\t2\n3\t4\t5\n", "line 1, column 2: the cell is empty"),
        (["info", "-"], "[\n [1, 2],\n [3, -4]\n]", "line 3, column 2"),
        (["info", "-"], "x,y,cost\n0,0,1\n1,0,2\n", "line 1: this lists one cell a line"),
        (["info", "-"], "TTTT\nS..G\nTTTT\n", "column 1: unknown character 'T'; if it is terrain"),
        (["info", "-"], "S..# north side\n.#..\n...G\n", "line 1, column 6"),
        (["info", "-"], "S..#\n.#..\n...G is the way out\n", "line 3, column 6"),
        (["info", "-"], "[[1, 2], ..., [3, 4]]", "line 1, column 1: '...'"),
        (["info", "-"], "S 0 1\n0 1 0\n0 0 G\n", "either 0 or 1"),
        (["info", "-"], " _ _ _\n|  _  |\n|_|_ ?|\n", "line 3, column 6: unknown character '?'"),
        (["batch", "field.txt", "-"], "l,O,3,4\n1,2,3,4\n", "line 1: 'l' is not"),
        (["tour", "field.txt", "--stops", "-"], "NaN,2\n1,2\n", "line 1"),
        (["info", "-"], "X,X,X\n1,2,3\n4,5,6\n", "line 1, column 1"),
        (["info", "-"], "\t####\n\t#SG#\n    ####\n", "line 1, column 1: unknown character: a tab"),
        (["batch", "field.txt", "-"], "#REF!,2,3,4\n1,2,3,4\n", "line 1: '#REF!' is not"),
        (["batch", "field.txt", "-"], "id,sx,sy,gx,gy\n1,2,3,,5\n", "line 2"),
        (["tour", "field.txt", "--stops", "-"], "#N/A,2\n1,2\n", "line 1"),
        (["tour", "field.txt", "--stops", "-"], "x,y,z\n1,2,\n", "line 2"),
    ],
)
def test_no_row_is_lost_or_guessed(wendway, arguments, text, words):
    (wendway.folder / "field.txt").write_text("S" + FIELD[1:])
    assert words in wendway.refusal(*arguments, stdin=text)


@pytest.mark.parametrize(
    "arguments", [["info"], ["quest"], ["batch", "field.txt"], ["tour", "field.txt", "--stops"]]
)
def test_utf_16_is_refused_with_the_remedy(wendway, arguments):
    (wendway.folder / "field.txt").write_text("S" + FIELD[1:])
    (wendway.folder / "wide.txt").write_text("1,2\n3,4\n", encoding="utf-16")
    assert "as UTF-8, not" in wendway.refusal(*arguments, "wide.txt")


@pytest.mark.parametrize(
    "text",
    [
        "2 3 9  # rows, columns, time\nCHD  # the top\nPCC\n",
        "rows=2, columns=3, time=9\nCHD\nPCC\n",
        "2x3 9\nCHD\nPCC\n",
        "Wake time: 9\nCHD\nPCC\n",
        "2 3 9\nCHD\nPCC\nExpected: 7\n",
    ],
)
def test_a_quest_keeps_its_wake_time(wendway, text):
    quest = wendway.json("quest", "-", stdin=text)
    assert (quest["wake"], quest["time"]) == (9, 7)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1E1", "1E1"),
        ("“2CD1”", "2CD1"),
        ("(2CD1)  # the first", "2CD1"),
        ('["E","W",2,1]', "2CD1"),
    ],
)
def test_level_codes(wendway, text, code):
    assert wendway("convert", "-", "--format", "code", stdin=text).stdout == code + "\n"


@pytest.mark.parametrize(("quest", "maze"), [("CHD\nNCC\n", "S2G\n#11\n"), ("HCD\n", "21G\n")])
def test_a_quest_is_written_as_a_maze_that_reads_back(wendway, quest, maze):
    assert wendway("convert", "-", "--format", "text", stdin=quest).stdout == maze


@pytest.mark.parametrize(
    "text",
    [
        "# # # # #\n# S   G #\n# # # # #\n",
        "#,#,#,#,#\n#,S,,G,#\n#,#,#,#,#\n",
        "#; #; #; #; #\n#; S;  ; G; #\n#; #; #; #; #\n",
        "#\t#\t#\t#\t#\n#\tS\t\tG\t#\n#\t#\t#\t#\t#\n",
        '"#####"\n"#S G#"\n"#####"\n',
        "maze = [\n    '#####',\n    '#S G#',\n    '#####',\n]\n",
        "#####\n#S G#\n#####\n2\n",
        'maze = ["#####",\n        "#S G#",\n        "#####"]\n',
        'maze = """\n#####\n#S G#\n#####\n"""\n',
        "m = [['#','#','#','#','#'],\n     ['#','S',' ','G','#'],\n     ['#','#','#','#','#']]\n",
        ",,,,,,\n,#,#,#,#,#,\n,#,S,,G,#,\n,#,#,#,#,#,\n",
        "Лабиринт\n2024-01-05\n#####\n#S G#\n#####\n",
        "#####\n#S_G#\n#####\n",
        "XXXXX\nXSOGX\nXXXXX\n",
    ],
)
def test_mazes(wendway, text):
    assert wendway("convert", "-", "--format", "text", stdin=text).stdout == "#####\n#S G#\n#####\n"


def test_posts_in_quotes_still_count_rooms(wendway):
    assert wendway.json("route", "-", stdin='["+-+-+",\n "|S G|",\n "+-+-+"]')["cost"] == 1


@pytest.mark.parametrize(
    "text",
    [
        " _ _ _\n|  _  |\n|_ _|_|\n",
        "_______\n|  _  |\n|___|_|\n",
        "A title\r\n  .__.__.__.\r\n  |  .__.  |\r\n  |__.__|__|\r\n",
        " ___________\n|    ___    |\n|_______|___|\n",
        "+-----+\n|     |\n| +-+ |\n|   | |\n+-----+\n",
        "+─+─+─+\n│     │\n+ +─+ +\n│   │ │\n+—+—+—+\n",
        ".-.-.-.\n|     |\n. .-. .\n|   | |\n.-.-.-.\n",
        "*-*-*-*\n|     |\n* *-* *\n|   | |\n*-*-*-*\n",
    ],
)
def test_ways_to_draw_rooms(wendway, text):
    route = wendway.json("route", "-", "--from", "1,1", "--to", "2,1", stdin=text)
    assert route["path"] == [[1, 1], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1]]


@pytest.mark.parametrize("text", ["   _ _\n|  _  |\n|_ _| |\n", " _ _ _\n|S _  |\n|_ _|G|\n"])
def test_underscores_have_openings_and_marks(wendway, text):
    assert wendway.json("route", "-", stdin=text)["path"] == [[0, 0], [1, 0], [2, 0], [2, 1]]


@pytest.mark.parametrize("goal", "*@")
def test_many_goal_marks_stay_goals(wendway, goal):
    assert wendway.json("route", "-", stdin="S.**\n.**#\n....\n".replace("*", goal))["cost"] == 2


@pytest.mark.parametrize("title", ["LEVEL\n=====", "SEED 42", "seed 42", "2x1"])
def test_a_title_above_a_code_is_no_row(wendway, title):
    assert wendway("convert", "-", "--format=code", stdin=f"{title}\n2CD1\n").stdout == "2CD1\n"


def test_0_is_the_wall_of_a_table_unless_costs_say_otherwise(wendway):
    rows = ["1111111", "0000101", "1110101", "1000001", "1110111", "1000000", "1111111"]
    maze = "".join(",".join(row) + "\n" for row in rows)
    assert wendway("convert", "-", "--format=table", stdin=maze).stdout == maze
    assert wendway.json("route", "-", "--costs=1=wall", stdin=maze)["cost"] == 10
