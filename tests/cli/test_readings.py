"""No route is given for a map that was misread: it is read rightly, or the message says how."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tifffile
from minecraft_files import chunk, write_regions
from PIL import Image, ImageDraw, ImageOps

FIELD = ("." * 9 + "\n") * 9
MAZE = ["#.#######", "#.#.....#", "#.#.###.#", "#...#...#", "#######.#"]
CODED = "1111111\n1200001\n1111101\n1300001\n1111111\n"


def table(wendway, source, *options, stdin=""):
    return wendway("convert", source, "--format=table", *options, stdin=stdin).stdout


def write(wendway, name, content):
    (wendway.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


@pytest.mark.conformance
def test_ordinary_files(wendway, data):
    for line in (data / "ordinary/answers.tsv").read_text().splitlines()[1:]:
        command, file, options, answers, _ = line.split("\t")
        arguments = [wendway.path, command, file, *options.split(), "--json"]
        done = subprocess.run(arguments, cwd=data / "ordinary", capture_output=True, text=True)
        answer = "refused" if done.returncode == 2 else json.loads(done.stdout)["status"]
        answer = str(json.loads(done.stdout)["cost"]) if answer == "found" else answer
        assert answer in answers.split(" or "), line


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("0,1,2\n3,3,3\n", {"--header yes": "3,3,3\n", "--header no": "0.0,1,2\n3,3,3\n"}),
        (
            "west,up\n1,5\n2,6\n3,7\n",
            {"--index-column yes": "5.0\n6.0\n7.0\n", "--index-column no": "1,5\n2,6\n3,7\n"},
        ),
        ("2 2 2\n# # #\n2 2 2\n", {"--costs '#=wall'": "2,2,2\n0,0,0\n2,2,2\n"}),
        ("2.5 2\n# #\n2 2\n", {"--costs '#=wall'": "2.5,2\n0,0\n2,2\n"}),
        ("S**\n.*.\n..G\n", {"--costs '*=wall'": "1,0,0\n1,0,1\n1,1,1\n"}),
        ("SFW\nWFW\nFFF\n", {"--costs F=1": "1,1,0\n0,1,0\n1,1,1\n"}),
        (
            "+-+--+\n|S  G|\n+-+--+\n",
            {"--input-format text": "0,0,0,0,0,0\n0,1,1,1,1,0\n0,0,0,0,0,0\n"},
        ),
        ("S11\n.1.\n..G\n", {"--costs 1=wall": "1,0,0\n1,0,1\n1,1,1\n"}),
        (
            "S,1,0\n0,0,F\n",
            {"--costs 1=wall": "1,0,1\n1,1,1\n", "--costs 0=wall": "1,1,0\n0,0,1\n"},
        ),
        (
            "11111\n1S1G1\n1.W.1\n11111\n",
            {"--costs W=wall": "0,0,0,0,0\n0,1,0,1,0\n0,1,0,1,0\n0,0,0,0,0\n"},
        ),
    ],
)
def test_a_refusal_names_the_options_that_choose(wendway, text, readings):
    message = wendway.refusal("info", "-", stdin=text)
    for option, cells in readings.items():
        assert option in message
        assert table(wendway, "-", *shlex.split(option), stdin=text) == cells


@pytest.mark.parametrize("separator", ["", ",", " "])
def test_digits_that_are_a_code(wendway, separator):
    text = "".join(separator.join(row) + "\n" for row in CODED.split())
    assert "--costs 1=wall" in wendway.refusal("info", "-", stdin=text)
    assert wendway.json("route", "-", "--costs=1=wall,2=start,3=goal", stdin=text)["cost"] == 10


def test_marks_that_are_large_numbers(wendway):
    text = "".join(",".join(row) + "\n" for row in CODED.split()).replace("2", "200")
    assert "--costs 1=wall" in wendway.refusal("info", "-", stdin=text)


def test_no_route_slips_through_a_blank_corner(wendway):
    text = " - - - \n|S|G  |\n   -   \n|.    |\n - - - \n"
    assert wendway.json("route", "-", stdin=text)["cost"] == 10


@pytest.mark.parametrize("ends", [[], ["--from=1,0", "--to=2,0"]])
def test_a_table_of_bits_suggests_the_other_reading(wendway, ends):
    assert "--costs 1=wall" in wendway.refusal("route", "-", *ends, stdin="1,0,1\n1,1,1\n")


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("3 2\nS#G\n...\n", 4),
        ("2\n3\nS1G\n000\n", None),
        ("2 3\nS # G\n1 2 1\n", 5),
        ("S,9.5,G\n1,1,1\n", 4),
        ('["S#G","..."]', 4),
        ('{"maze": [["S", "#", "G"], [" ", " ", " "]]}', 4),
        ('[\n "S#G",\n "   "\n]', 4),
        ("S  #  G\n.  .  .\n", 4),
        ("1.0,1.0,1.0,1.0,1.0\n1.0,S,1.0,F,1.0\n1.0,0.0,0.0,0.0,1.0\n1,1,1,1,1\n", 4),
        ("S\n O\n O\n G\n", 4),
        ("S+G\n---\n", 4),
        ("00000000\n0S0G 000\n0    0 0\n00000000\n", 4),
    ],
)
def test_forms_that_need_no_warning(wendway, text, cost):
    options = [] if cost else ["--costs=1=wall"]
    done = wendway("route", "-", "--json", *options, stdin=text)
    assert (json.loads(done.stdout)["cost"], done.stderr) == (cost or 4, "")


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("My maze\nS.G\n", ["line 1 is skipped as a title: 'My maze'"]),
        ("S.G\n...\nGood luck\n", ["line 3 is skipped as a note"]),
        ("My quest, by me\n2 2 9\nCC\nCD\n3\n", ["line 1 is skipped as a title: 'My quest"]),
        ("2 2 9\nCC\nCD\nanswer is 3\n", ["line 4 is skipped as a note"]),
        ("My level\nby me\n2EEHH2\n", ["lines 1 to 2 are skipped as a title: 'My level'"]),
        (
            "My map\ntype octile\nheight 1\nwidth 2\nmap\n..\nby me\n",
            ["line 1 is skipped as a title", "line 7 is skipped as a note"],
        ),
        ("9 9\nS.G\n", ["line 1 is skipped as a title"]),
        (",a,b\n0,5,6\n1,7,8\n", ["line 1 is skipped as column names", "first column is skipped"]),
        ("1,2\n#3,4\n5,6\n", ["line 2 is skipped as a comment"]),
        ('{"start": [0, 0], "rows": [[1, 1], [1, 1]]}', ["other JSON keys are skipped"]),
    ],
)
def test_what_is_skipped_gets_one_warning(wendway, text, warnings):
    lines = wendway("info", "-", stdin=text).stderr.splitlines()
    assert len(lines) == len(warnings)
    assert all(words in line for words, line in zip(warnings, lines, strict=True))
    assert "outside" in wendway.refusal("route", "-", "--from=99,99", stdin=text)


def test_a_list_keeps_a_first_column_of_spaces(wendway):
    assert table(wendway, "-", stdin='[[" ", "#"], [" ", " "]]') == "1,0\n1,1\n"


def test_stated_headings_are_obeyed_in_silence(wendway):
    options = "--format=table", "--header=yes", "--index-column=yes"
    done = wendway("convert", "-", *options, stdin="7,8,9\n4,5,6\n9,2,3\n")
    assert (done.stdout, done.stderr) == ("5,6\n2,3\n", "")


def test_the_output_says_how_the_map_was_read(wendway):
    assert "Read as text, 3x2; walls: 'X'.\n" in wendway("route", "-", stdin="SXG\n...\n").stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('<?xml version="1.0"?>\n<map version="1.10" width="2">', "a Tiled map"),
        ('{"layers": [{"data": [1, 2]}], "tiledversion": "1.10"}', "a Tiled map"),
        ('{"__header__": {"app": "LDtk"}}', "an LDtk project"),
        ('{"width": 2}', "this JSON holds no list of rows"),
        ('{"a": [[1, 1]], "b": [[1, 1]]}', "a second list of rows"),
        (b"PK\3\4\0\0", "a zip archive"),
        (b"II*\0\10\0", "a TIFF image"),
        (b"P5 9 9 255\n\0", "bad PGM: the file is cut short"),
        ("Buy milk.\nCall the office on Monday.\n", "this is prose"),
        ("# Notes\n\nThis is about mazes.\n- one\n- two\n", "this is prose"),
        ("12,13,1x,4\n", "'1x' is not a number"),
        ("1O,2,3\n", "'1O' is not a number"),
        ("1,1,1\n1,l,1\n1,1,1\n", "line 2, column 2: unknown character 'l'"),
        ("a,b,c\n,2,3\n4,0,6\n7,8,9\n", "line 2, column 1: the cell is empty"),
        ("1,1,1\n1,B,1\n1,1,1\n", "line 2, column 2: unknown character 'B'"),
        ("#include <stdio.h>\nint x[9];\n{}()[]<>;;;\n{}()[]<>&&!\n+=%^~?:/\\'\"\n", "is no map"),
        ("ncols 2\nnrows 2\n1 2 3\n", "promises 2x2 cells, and there are 3"),
        ("ncols 2\nnrows 1\n1 -2\n", "line 3, column 2: the cost '-2' is negative"),
        ("image: none.pgm\nresolution: 1\nfree_thresh: 0.2\n", "none.pgm"),
        ("image: [\nresolution: 1\n", "bad YAML"),
    ],
)
def test_a_refusal_names_the_real_cause(wendway, content, words):
    assert words in wendway.refusal("info", write(wendway, "map", content))


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("y_coord,x_coord\n2,6\n", [[6, 2]]),
        ("name,x,y\n#1,8,0\n#2,8,8\n", [[8, 0], [8, 8]]),
        ("[[8,0],[8,8]]", [[8, 0], [8, 8]]),
        ("Mill: X=8 Y=0\nPond: 0, 6\n", "line 1"),
        ("name,x,y\nbarn,,\ngate,2,6\n", "line 2"),
        ("#1 8 0\n2 2\n", "may be a comment or a name"),
        ("lat,lon\n2,6\n", "do not say which is x"),
        ("i j\n2 6\n", "do not say which is x"),
    ],
)
def test_no_stop_is_left_out(wendway, text, outcome):
    arguments = "tour", write(wendway, "field", FIELD), "--from=0,0", "--stops=-"
    if isinstance(outcome, str):
        assert outcome in wendway.refusal(*arguments, stdin=text)
    else:
        assert [leg["at"] for leg in wendway.json(*arguments, stdin=text)["legs"]] == outcome


def test_a_skipped_line_of_a_list_gets_a_warning(wendway):
    field = write(wendway, "field", FIELD)
    assert "line 1 is skipped" in wendway("batch", field, "-", stdin="Trips\n1 1 2 2\n").stderr
    stops = wendway("tour", field, "--from=0,0", "--stops=-", stdin="1,1\n# 2,2\n")
    assert "line 2 is skipped" in stops.stderr


# ---- Rasters ----


def picture(wall="black", floor="white", rows=MAZE, scale=8):
    walls = np.kron([[cell == "#" for cell in row] for row in rows], np.ones((scale, scale))) > 0
    image = Image.new("RGB", walls.shape[::-1], floor)
    image.paste(wall, mask=Image.fromarray(walls))
    return image


def ends_and_cost(wendway, image, name="maze.png", *options, **saving):
    image.save(wendway.folder / name, **saving)
    route = wendway.json("route", name, *options)
    return route["path"][0], route["path"][-1], route["cost"]


@pytest.mark.parametrize("name", ["maze.png", "maze.jpg", "maze.pgm"])
@pytest.mark.parametrize("shades", [("black", "white"), ("#c8c8c8", "white"), ("#111", "#666")])
def test_the_threshold_comes_from_the_image(wendway, name, shades):
    assert ends_and_cost(wendway, picture(*shades).convert("L"), name) == ([11, 0], [59, 39], 105)


def test_grey_beside_black_needs_a_threshold(wendway):
    image = picture("#c8c8c8")
    image.paste("black", (0, 0, 4, 4))
    image.save(wendway.folder / "maze.png")
    option = re.search(r"--threshold \d+(?= for a wall)", wendway.refusal("route", "maze.png"))
    assert wendway.json("route", "maze.png", *option[0].split())["cost"] == 105


def test_no_route_follows_grid_lines_through_grey_walls(wendway):
    shades = np.array(picture("#777").convert("L"))
    shades[:, 4::8] = np.maximum(shades[:, 4::8], 170)
    Image.fromarray(shades).save(wendway.folder / "maze.png")
    option = re.search(r"--threshold \d+(?= for a wall)", wendway.refusal("route", "maze.png"))
    assert wendway.json("route", "maze.png", *option[0].split())["cost"] == 105


@pytest.mark.parametrize("name", ["maze.png", "maze.jpg"])
def test_green_and_red_spots_are_marks(wendway, name):
    image = picture()
    ImageDraw.Draw(image).rectangle((42, 26, 46, 30), "#22b14c")
    ImageDraw.Draw(image).rectangle((10, 10, 14, 14), "#ed1c24")
    start, goal, _ = ends_and_cost(wendway, image, name, quality=90)
    assert np.abs(np.subtract([start, goal], [[44, 28], [12, 12]])).max() <= 1


@pytest.mark.parametrize("size", ["3x3", "7x7", "12x12"])
@pytest.mark.parametrize("margin", [0, 9])
def test_light_walls_need_an_option(wendway, margin, size):
    rows = wendway("generate", "maze", "--size", size, "--seed=1").stdout.splitlines()
    cost = ends_and_cost(wendway, ImageOps.expand(picture(rows=rows, scale=3), margin, "white"))[2]
    image = ImageOps.expand(picture("white", "black", rows, 3), margin, "black")
    assert ends_and_cost(wendway, image, "maze.png", "--walls=light")[2] == cost
    assert "--walls light or --walls dark" in wendway.refusal("route", "maze.png")


@pytest.mark.parametrize("inset", [0, 2])
def test_marks_among_light_walls(wendway, inset):
    rows = wendway("generate", "maze", "--size=9x9", "--seed=2").stdout.splitlines()
    image = picture(
        "white", "black", ["#" * 19, *(f"#{row[1:-1]}#" for row in rows[1:-1]), "#" * 19]
    )
    for corner, color in (8, "lime"), (136, "red"):
        image.paste(color, (corner + inset,) * 2 + (corner + 8 - inset,) * 2)
    image.save(wendway.folder / "maze.png")
    assert "--walls light" in wendway.refusal("route", "maze.png")


def test_a_wall_across_a_field_is_no_passage(wendway):
    picture(rows=["...###..."] * 9).save(wendway.folder / "field.png")
    assert table(wendway, "field.png").startswith("1," * 24 + "0," * 24)


@pytest.mark.parametrize("name", ["scan.png", "scan.jpg"])
def test_a_margin_that_stays_open_gets_a_warning(wendway, name):
    image = ImageOps.expand(picture(), 40, "white")
    ImageDraw.Draw(image).text((2, 2), "A maze", "black")
    image.rotate(8, Image.Resampling.BICUBIC, True, fillcolor="white").save(wendway.folder / name)
    assert "may cross the margin" in wendway("info", name).stderr


def test_red_walls_are_no_marks(wendway):
    assert ends_and_cost(wendway, picture("red"))[2] == 105


def test_no_route_goes_round_a_maze_with_a_caption(wendway):
    image = ImageOps.expand(picture(), 20, "white")
    ImageDraw.Draw(image).text((20, 4), "Start", "black")
    assert ends_and_cost(wendway, image) == ([31, 20], [79, 59], 105)


def test_no_route_goes_round_a_round_maze(wendway):
    image = Image.new("L", (101, 101), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse((10, 10, 90, 90), outline="black", width=3)
    draw.rectangle((46, 5, 54, 14), "white")
    draw.rectangle((86, 46, 95, 54), "white")
    draw.line((78, 22, 30, 70), "black", 3)
    start, goal, cost = ends_and_cost(wendway, image)
    assert np.abs(np.subtract([start, goal], [[50, 10], [90, 50]])).max() <= 1
    assert cost > 150


def test_a_maze_with_a_side_cropped_off(wendway):
    rows = ["#.####", "#.....", "#####.", "#.....", "#.####", "#.....", "###.##"]
    assert ends_and_cost(wendway, picture(rows=rows, scale=1)) == ([1, 0], [3, 6], 16)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_a_viewer_turns_it(wendway, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    picture().save(wendway.folder / "a.jpg", exif=exif, progressive=True)
    ImageOps.exif_transpose(Image.open(wendway.folder / "a.jpg")).save(wendway.folder / "a.png")
    assert table(wendway, "a.jpg") == table(wendway, "a.png")


def test_a_jpeg_that_is_cut_short(wendway):
    picture().save(wendway.folder / "a.jpg")
    write(wendway, "a.jpg", (wendway.folder / "a.jpg").read_bytes()[:-30])
    assert "bad JPEG" in wendway.refusal("info", "a.jpg")


@pytest.mark.parametrize(
    ("header", "missing"),
    [
        ("", "-9999"),
        ("NODATA_value 99\n", "99"),
        ("nodata_value nan\n", "nan"),
        ("NODATA_value -3.4028234663852886e+38\n", "-3.4028235e+38"),
    ],
)
def test_esri_grids(wendway, header, missing):
    text = f"NCOLS 2\nnrows 2\nxllcorner 5\nyllcorner 8\ncellsize 30\n{header}1 2.5 {missing}\n4\n"
    assert table(wendway, "-", stdin=text) == "1,2.5\n0,4\n"


@pytest.mark.parametrize(
    ("settings", "cells"),
    [
        ("negate: 0\nfree_thresh: 0.196", "1,0,0,0\n"),
        ("mode: trinary\nfree_thresh: 0.25", "1,0,0,0\n"),
        ("negate: true\nfree_thresh: 0.196", "0,0,0,1\n"),
    ],
)
def test_ros_maps(wendway, settings, cells):
    (wendway.folder / "maps").mkdir()
    write(wendway, "maps/a b.pgm", b"P5\n# CREATOR: map_saver\n4 1\n255\n\xfe\xcd\x80\x00")
    yaml = f'image: "a b.pgm"\nresolution: 0.05\norigin: [0, 0, 0]\n{settings}\n'
    assert table(wendway, write(wendway, "maps/map.yaml", yaml)) == cells


@pytest.mark.parametrize("index", range(3))
def test_the_recipes_of_the_manual(wendway, index):
    layer = {"name": "walls", "width": 3, "height": 2, "data": [0, 7, 0, 0, 0, 2]}
    write(wendway, "map.tmj", json.dumps({"layers": [{"name": "ground"}, layer]}))
    layer = {"__identifier": "Walls", "__cWid": 3, "__cHei": 2, "intGridCsv": layer["data"]}
    write(wendway, "world.ldtk", json.dumps({"levels": [{"layerInstances": [layer]}]}))
    costs = np.array([[1, -9999, 1], [1, 1, np.nan]], np.float32)
    tifffile.imwrite(wendway.folder / "costs.tif", costs, extratags=[(42113, "s", 0, "-9999")])
    page = (Path(__file__).resolve().parents[2] / "docs/map-formats.md").read_text("utf-8")
    recipe = re.findall(r"```python\n(.*?)```", page, re.S)[index]
    subprocess.run([sys.executable, "-c", recipe], cwd=wendway.folder, check=True)
    assert table(wendway, "map.csv") == "1,0,1\n1,1,0\n"


# ---- Writing ----


@pytest.mark.parametrize("form", ["text", "posts", "png", "table", "movingai", "code"])
def test_marks_are_kept_or_their_loss_is_told(wendway, form):
    rooms = "+-+-+-+\n|G S  |\n+-+ +-+\n|    G|\n+-+-+-+\n"
    done = wendway("convert", "-", "--format", form, "-o", "copy", stdin=rooms)
    keeps = form in ("text", "posts", "png")
    assert ("does not keep" in done.stderr) != keeps
    if keeps:
        marks = wendway("convert", "copy", "--format=text").stdout
        assert marks == "#######\n#G S  #\n### ###\n#    G#\n#######\n"


def test_unknown_ground_is_not_made_air_in_silence(wendway):
    write_regions(wendway.folder / "w", {(0, 0): chunk(3953)})
    assert not wendway("convert", "w", "--area=0,0,15,15", "-o", "a.schem").stderr
    assert "not generated" in wendway("convert", "w", "--area=0,0,16,15", "-o", "a.schem").stderr


@pytest.mark.parametrize(
    ("maze", "cost"),
    [
        ("#i###\n#...#\n###q#\n", 4),
        ("i.TT\nT..T\nTT.q\n", 5),
        ("1,1,1,1,1\n2,0,0,0,1\n1,1,1,0,1\n3,0,0,0,1\n1,1,1,1,1\n", 8),
    ],
)
def test_the_legend_that_a_refusal_suggests_solves_the_maze(wendway, maze, cost):
    path = write(wendway, "maze.txt", maze)
    advice = wendway.refusal("route", path).replace(" or --costs 0=wall", "")
    options = [word for pair in re.findall(r"(--costs) (\S+?),?(?:\s|$)", advice) for word in pair]
    assert wendway.json("route", path, *options)["cost"] == cost
