"""The command's options for other kinds of grid. Links and step costs are in tests/js."""

import math
import xml.dom.minidom

import pytest
from PIL import Image

OPEN = "....\n" * 4
CUBE = ("--layers", 2)


def test_a_volume_s_points_have_three_coordinates(wendway):
    ends = ("--from", "0,0,0", "--to", "1,1,1")
    route = wendway.json("route", "-", *CUBE, *ends, "--neighbors=26", stdin=OPEN)
    assert (route["cost"], route["path"]) == (pytest.approx(math.sqrt(3)), [[0, 0, 0], [1, 1, 1]])
    assert "from 0,0,0 to 1,1,1: 3 moves" in wendway("route", "-", *CUBE, *ends, stdin=OPEN).stdout
    (wendway.folder / "queries").write_text("0 0 0 3 1 1\n")
    assert wendway.json("batch", "-", "queries", *CUBE, stdin=OPEN)["results"][0]["cost"] == 5
    tour = wendway.json("tour", "-", *CUBE, "--from=0,0,1", "--via=3,0,1", "1,0,1", stdin=OPEN)
    assert (tour["order"], tour["path"][-1]) == ([1, 0], [3, 0, 1])


def test_a_field_takes_a_mask_and_names_its_sources(wendway):
    (wendway.folder / "mask.csv").write_text("0,0,0,0,0\n0,0,0,0,1\n")
    options = ("--from=0,0", "--from-mask=mask.csv", "--sources", "--avoid=2,0", "2,1")
    field = wendway.json("field", "-", *options, stdin=".....\n" * 2)
    assert field["sources"] == [[0, 0, None, 1, 1]] * 2


def test_terrain_ids_sight_and_a_goal_off_the_map(wendway):
    tiles, ends = "0,1,0\n0,2,0\n", ("--from=0,0", "--to=2,0")
    assert wendway.json("route", "-", *ends, "--costs=0=1,1=wall,2=5", stdin=tiles)["cost"] == 8
    assert wendway.json("sight", "-", stdin="S#G", status=1) == {"visible": False}
    far = wendway.json("route", "-", "--from=0,0", "--to=99,-5", "--nearest", stdin=OPEN, status=1)
    assert far["path"][-1] == [3, 0]


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_hexes_lie_where_their_layout_says(wendway, layout):
    maze = "#..\n.#.\n..#\n"
    for name in ("hexes.png", "hexes.svg"):
        wendway("show", "-", "--hex", layout, "--scale=20", "-o", name, stdin=maze)
    image = Image.open(wendway.folder / "hexes.png").convert("L")
    for line in range(3):
        shift = 0.5 * (line % 2 == layout.startswith("odd"))
        for place in range(3):
            centre = (20 * (place + 0.5 + shift), 20 * (1 + 1.5 * line) / math.sqrt(3))
            pixel = image.getpixel(centre if layout.endswith("r") else centre[::-1])
            assert (pixel < 128) == (place == line)
    (group,) = xml.dom.minidom.parse(str(wendway.folder / "hexes.svg")).getElementsByTagName("g")
    assert group.toxml().count("z") == 9


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--layers=3"], "4 rows do not make 3 equal layers"),
        (["--layers=2"], "--from takes X,Y,Z in a volume"),
        (["--link=0,0,9,9,1"], "the link's end 9,9 is outside"),
        (["--link=0,0,1,1"], "--link takes X,Y,X,Y,COST"),
        (["--step-costs=steps.csv"], "needs 4 rows of 16 or 32 numbers"),
        (["--spacing=2"], "--spacing takes positive numbers"),
        (["--hex=odd-r", "--spacing=1,2"], "--spacing does not apply to hexes"),
        (["--hex=odd-r", "--smooth"], "--smooth does not apply to hexes"),
        (["--avoid=stone"], "--avoid takes whole numbers"),
    ],
)
def test_what_does_not_fit_is_named(wendway, options, words):
    (wendway.folder / "steps.csv").write_text("1,1,1,1\n" * 4)
    assert words in wendway.refusal("route", "-", "--from=0,0", "--to=3,3", *options, stdin=OPEN)


def test_an_index_is_saved_with_its_kind_of_grid(wendway):
    (wendway.folder / "map.txt").write_text(OPEN)
    kind = ("--hex=even-q", "--step-cost=mean", "--link=0,0,3,2,0.5")
    wendway("prepare", "map.txt", *kind, "-o", "index")
    query = ("route", "map.txt", "--from=0,0", "--to=3,3", "--index=index")
    assert wendway.json(*query, *kind)["cost"] == 1.5
    assert "--hex even-q --step-cost mean" in wendway.refusal(*query, kind[2])
    assert "other links" in wendway.refusal(*query, *kind[:2])
    assert "positive" in wendway.refusal(*query, "--spacing=0,0,0")
