"""Lists and tables as people type them and spreadsheets save them."""

import pytest

FIELD = ("." * 9 + "\n") * 9


@pytest.mark.parametrize(
    "text",
    [
        "1,2 -> 3,7  # the long one\n",
        "(1, 2) to (3, 7)\n",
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
        ("# # # #\n# S 2 #\n# 3 G #\n# # # #\n", "0,0,0,0\n0,1,2,0\n0,3,1,0\n0,0,0,0\n"),
    ],
)
def test_costs(wendway, text, costs):
    assert wendway("convert", "-", "--format", "table", stdin=text).stdout == costs


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        (["info", "-"], '1,"1,250"\n2,3\n', "line 1: the comma in '1,250' may mark thousands"),
        (["info", "-"], "#DIV/0!,1\n2,3\n4,5\n", "line 1, column 1: '#DIV/0!' is not"),
        (["info", "-"], "n/a,n/a,1\n1,2,3\n4,5,6\n", "line 1, column 1"),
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


def test_a_first_row_that_may_number_the_columns_is_pointed_out(wendway):
    assert "line 1 is read as costs" in wendway("info", "-", stdin="0,1,2,3\n1,1,1,1\n").stderr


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
    ],
)
def test_mazes(wendway, text):
    assert wendway("convert", "-", "--format", "text", stdin=text).stdout == "#####\n#S G#\n#####\n"


def test_posts_in_quotes_still_count_rooms(wendway):
    assert wendway.json("route", "-", stdin='["+-+-+",\n "|S G|",\n "+-+-+"]')["cost"] == 1


def test_a_table_that_may_have_1_for_a_wall_is_pointed_out(wendway):
    maze = "1,1,1,1,1\n0,0,0,0,1\n1,1,1,0,1\n1,0,0,0,0\n1,1,1,1,1\n"
    assert "'1=wall'" in wendway("info", "-", stdin=maze).stderr
    assert (
        wendway.json("route", "-", "--input-format=text", "--costs=1=wall", stdin=maze)["cost"] == 6
    )
