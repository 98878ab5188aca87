"""wendway contour. The rule itself is tested in tests/voxel/test_contour.c."""

from xml.etree import ElementTree

import pytest
from minecraft_files import chunk, nbt_file, sponge, write_regions

CAVE = """\
#######
#     #
#  #  #
#     #
#######
"""
EAST_ON_FLOOR = ("--facing", "east", "--surface", "down")


@pytest.fixture
def cave(tmp_path):
    """The same slice in blocks. Its island is a slab, and a torch is no obstacle."""
    palette = {" ": "air", "#": "stone", "_": "oak_slab", "i": "torch"}
    cells = "".join(reversed(CAVE.replace(" # ", " _i").splitlines()))
    indices = [list(palette).index(cell) for cell in cells]
    return nbt_file(tmp_path / "cave.schem", sponge((7, 5, 1), palette.values(), indices))


def states(path):
    return [(state["x"], state["y"], state["facing"], state["surface"]) for state in path]


def test_an_island_in_a_world(wendway, cave):
    answer = wendway.json("contour", cave, "--from", "3,3,0", *EAST_ON_FLOOR)
    assert answer["status"] == "closed"
    assert states(answer["path"]) == [
        (3, 3, "east", "down"),
        (4, 2, "down", "west"),
        (3, 1, "west", "up"),
        (2, 2, "up", "east"),
    ]


def test_a_2d_map_has_up_at_the_top(wendway):
    answer = wendway.json("contour", "-", "--from", "3,1", *EAST_ON_FLOOR, stdin=CAVE)
    assert states(answer["path"])[:2] == [(3, 1, "east", "down"), (4, 2, "down", "west")]


def test_enclosing_and_all(wendway, cave):
    start = ("contour", cave, "--from", "3,3,0", *EAST_ON_FLOOR)
    assert len(wendway.json(*start, "--enclosing")["path"]) == 16
    outlines = wendway.json(*start, "--all")["outlines"]
    assert [(one["kind"], len(one["path"])) for one in outlines] == [("outer", 16), ("island", 4)]


def test_each_way_to_stop(wendway, cave, tmp_path):
    start = ("contour", cave, "--from", "1,1,0", *EAST_ON_FLOOR)
    reached = wendway.json(*start, "--to", "5,2,0")
    assert (reached["status"], len(reached["path"])) == ("reached", 7)
    limited = wendway.json(*start, "--max-steps", "2")
    assert (limited["status"], len(limited["path"])) == ("limit", 3)
    write_regions(tmp_path / "w", {(0, 0): chunk(3953)})
    left = wendway.json("contour", "w", "--from", "10,3", *EAST_ON_FLOOR)
    assert (left["status"], states(left["path"])[-1]) == ("left-world", (15, 16, "east", "down"))


def test_bad_starts(wendway, cave):
    assert "from 1,1,0" in wendway.refusal(
        "contour", cave, "--from", "1,1,0", "--facing", "east", "--surface", "up"
    )
    assert "--surface" in wendway.refusal("contour", cave, "--from", "1,1,0", "--facing", "east")


def test_pictures_and_particles(wendway, cave, tmp_path):
    start = ("contour", cave, "--from", "3,3,0", *EAST_ON_FLOOR)
    for name in ("c.svg", "c.txt", "c.mcfunction"):
        wendway(*start, "-o", name)
    assert ElementTree.parse(tmp_path / "c.svg").getroot().tag.endswith("svg")
    assert "# oSo #" in (tmp_path / "c.txt").read_text()
    comment, *commands = (tmp_path / "c.mcfunction").read_text().splitlines()
    assert comment.startswith("#") and len(commands) == 4
    assert commands[0] == "particle minecraft:happy_villager ~3.50 ~3.50 ~0.50 0 0 0 0 1 force"
