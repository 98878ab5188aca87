"""The four schematic formats, and writing .schem."""

import gzip
import itertools

import pytest
from minecraft_files import (
    Short,
    blocks_at,
    chunk,
    entry,
    names_at,
    nbt,
    nbt_file,
    pack,
    sponge,
    write_regions,
)

SIZE = WIDTH, HEIGHT, LENGTH = 18, 3, 5
CELLS = [(x, y, z) for y, z, x in itertools.product(range(HEIGHT), range(LENGTH), range(WIDTH))]
NAMES = ["air", "stone", "dirt", "cobblestone", "bedrock"]
NUMERIC_IDS = [0, 1, 3, 4, 7]
INDICES = [i * i % 7 % 5 for i in range(len(CELLS))]


def triple(x, y, z):
    return {"x": x, "y": y, "z": z}


def litematic():
    region = {
        "Position": triple(100, -7, 4),
        "Size": triple(-WIDTH, HEIGHT, -LENGTH),
        "BlockStatePalette": [entry(name) for name in NAMES],
        "BlockStates": pack(INDICES, 3, spanning=True),
    }
    hollow = {"Size": triple(-2, 2, -2), "BlockStatePalette": [entry("air")]}
    overlapping = region | hollow | {"BlockStates": pack([0] * 8, 2, spanning=True)}
    return {"Version": 6, "Regions": {"main": region, "hollow": overlapping}}


def structure():
    blocks = [{"pos": list(cell), "state": i} for cell, i in zip(CELLS, INDICES, strict=True) if i]
    return {"size": list(SIZE), "palettes": [[entry(name) for name in NAMES]], "blocks": blocks}


def mcedit():
    sides = {"Width": Short(WIDTH), "Height": Short(HEIGHT), "Length": Short(LENGTH)}
    ids = bytes(NUMERIC_IDS[i] for i in INDICES)
    return sides | {"Materials": "Alpha", "Blocks": ids, "Data": bytes(len(ids))}


@pytest.mark.parametrize(
    "format, root",
    [
        ("schem", sponge(SIZE, NAMES, INDICES)),
        ("schem", sponge(SIZE, NAMES, INDICES, version=3)),
        ("litematic", litematic()),
        ("structure", structure()),
        ("schematic", mcedit()),
    ],
)
@pytest.mark.parametrize("squeeze", [gzip.compress, bytes])
def test_each_format_reads_and_converts(wendway, tmp_path, format, root, squeeze):
    (tmp_path / "build").write_bytes(squeeze(nbt(root)))
    wendway("convert", "build", "--format", "schem", "-o", "copy.schem")
    for path, expected_format in (("build", format), ("copy.schem", "schem")):
        info = wendway.json("info", path)
        assert (info["format"], info["min"], info["max"]) == (
            expected_format,
            [0, 0, 0],
            [17, 2, 4],
        )
        names = names_at(wendway, path, [*CELLS, (-1, 0, 0), (900, 0, 0)])
        assert names == [NAMES[i] for i in INDICES] + ["air", "air"]


def test_a_large_palette_and_foreign_names_survive_conversion(wendway, tmp_path):
    palette = ["minecraft:snow[layers=5]", *(f"mod:b{i}" for i in range(len(CELLS) - 1))]
    nbt_file(tmp_path / "a.schem", sponge(SIZE, palette, range(len(CELLS))))
    done = wendway("convert", "a.schem", "-o", "b.schem")
    assert done.stderr.count("mod:b7 ") == 1
    assert [block["state"] for block in blocks_at(wendway, "b.schem", CELLS)] == palette


def test_part_of_a_save_converts(wendway, tmp_path):
    write_regions(tmp_path / "w", {(-1, 0): chunk(3953)})
    wendway("convert", "w", "--area", "-2,14,0,1,17,0", "-o", "part.schem")
    assert wendway.json("info", "part.schem")["max"] == [3, 3, 0]
    assert names_at(wendway, "part.schem", [(1, 1, 0), (1, 2, 0), (2, 1, 0)]) == [
        "stone",
        "air",
        "air",
    ]


def test_a_2d_map_becomes_walls_on_a_floor(wendway):
    wendway("convert", "-", "--format", "schem", "-o", "m.schem", stdin="####\n#SG#\n####\n")
    assert names_at(wendway, "m.schem", [(1, 0, 1), (1, 1, 1), (0, 2, 1)]) == [
        "stone",
        "air",
        "stone",
    ]


@pytest.mark.parametrize(
    "root, cause",
    [
        (sponge(SIZE, NAMES, INDICES[1:]), "too short"),
        (sponge(SIZE, NAMES, [*INDICES, 0]), "too long"),
        (sponge(SIZE, NAMES[:2], INDICES), "palette lacks"),
        (sponge((65535, 2000, 65535), NAMES, INDICES), "too large"),
        (sponge((0, 1, 1), NAMES, []), "holds no blocks"),
        (sponge(SIZE, NAMES, INDICES, version=4), "version 4"),
        (structure() | {"size": [2, 2, 2]}, "outside the structure"),
        (mcedit() | {"Data": b""}, "too short"),
        (
            {"Regions": {"r": litematic()["Regions"]["main"] | {"Size": triple(99, 99, 99)}}},
            "region 'r'",
        ),
        ({"Inventory": []}, "not a .schem"),
    ],
)
def test_a_bad_schematic_is_refused_with_its_cause(wendway, tmp_path, root, cause):
    nbt_file(tmp_path / "bad.schem", root)
    message = wendway.refusal("info", "bad.schem")
    assert "bad.schem" in message and cause in message


def test_a_cut_file_is_refused(wendway, tmp_path):
    whole = gzip.compress(nbt(sponge(SIZE, NAMES, INDICES)))
    (tmp_path / "cut.schem").write_bytes(whole[:-12])
    assert "cut short" in wendway.refusal("info", "cut.schem")
