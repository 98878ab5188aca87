"""Saves in every layout, folder arrangement and compression."""

import csv
import random
import zlib

import pytest
from minecraft_files import (
    Ints,
    blocks_at,
    chunk,
    names_at,
    nbt,
    nbt_file,
    numeric_chunk,
    stored,
    write_regions,
)

ORIGIN = [(0, 0, 0)]


def world_of(folder, name):
    return write_regions(folder, {(0, 0): chunk(3953, [name])})


@pytest.mark.parametrize("version", [1631, 2230, 2586, 2840, 2975, 4786, 5023])
@pytest.mark.parametrize("size", [1, 2, 16, 17, 33, 300])
def test_every_layout_and_index_width(wendway, tmp_path, version, size):
    rng = random.Random(size)
    palette = ["minecraft:oak_slab[type=top]", "dirt", *(f"mod:b{i}" for i in range(size))][:size]
    indices = [rng.randrange(size) for _ in range(4096)]
    write_regions(tmp_path / "w/region", {(-33, 2): chunk(version, palette, indices, y=-2)})
    sample = [*range(30), *rng.sample(range(4096), 100), *range(4080, 4096)]
    cells = [(-528 + i % 16, -32 + i // 256, 32 + i // 16 % 16) for i in sample]
    states = ["minecraft:oak_slab[type=top,waterlogged=false]", "minecraft:dirt", *palette[2:]]
    found = blocks_at(wendway, "w", cells)
    assert [block["state"] for block in found] == [states[indices[i]] for i in sample]


def test_a_palette_of_plain_names(wendway, tmp_path):
    write_regions(tmp_path / "w", {(0, 0): chunk(5023, ["air", "minecraft:sand"], [1, 0] * 2048)})
    assert names_at(wendway, "w", [(0, 0, 0), (1, 0, 0)]) == ["sand", "air"]


@pytest.mark.parametrize("version, name", [(1631, "smooth_stone_slab"), (1976, "stone_slab")])
def test_a_name_means_what_it_did_in_its_version(wendway, tmp_path, version, name):
    write_regions(tmp_path / "w", {(0, 0): chunk(version, ["minecraft:stone_slab"])})
    assert names_at(wendway, "w", ORIGIN) == [name]


@pytest.mark.parametrize("packing", [1, 2, 3, 4])
def test_every_compression_inside_and_outside_the_region(wendway, tmp_path, packing):
    body = stored(chunk(3953, ["gravel"]), packing)
    folder = write_regions(tmp_path / "w", {(0, 0): body, (-1, 0): bytes([128 + packing])})
    (folder / "c.-1.0.mcc").write_bytes(body[1:])
    assert names_at(wendway, "w", [(0, 0, 0), (-1, 0, 0)]) == ["gravel", "gravel"]


@pytest.mark.parametrize(
    "regions, given, dimension",
    [
        ("w/DIM-1/region", "w", "nether"),
        ("w/DIM1/region", "w", "end"),
        ("w/dimensions/minecraft/overworld/region", "w", "overworld"),
        ("w/dimensions/minecraft/the_nether/region", "w", "nether"),
        ("w/dimensions/minecraft/the_end/region", "w/", "end"),
        ("w_nether/DIM-1/region", "w", "nether"),
        ("w_the_end/DIM1/region", "w", "end"),
        ("w_nether/DIM-1/region", "w_nether", "nether"),
        ("w_nether/DIM-1/region", "w_nether", None),
        ("w/DIM-1/region", "w/DIM-1", "nether"),
        ("w/DIM-1/region", "w/DIM-1/region", None),
        ("w/DIM-1/region", "w/DIM-1/region/r.0.0.mca", None),
        ("server/world/region", "server", None),
        ("server/world_nether/DIM-1/region", "server", "nether"),
    ],
)
def test_every_folder_layout(wendway, tmp_path, regions, given, dimension):
    world_of(tmp_path / "w/region", "dirt")
    world_of(tmp_path / regions, "netherrack")
    options = ["--dimension", dimension] if dimension else []
    assert names_at(wendway, given, ORIGIN, *options) == ["netherrack"]


@pytest.mark.parametrize(
    "spawn", [{"SpawnX": 3, "SpawnY": 70, "SpawnZ": -9}, {"spawn": {"pos": Ints([3, 70, -9])}}]
)
@pytest.mark.parametrize("given", ["w", "w/region", "w/level.dat"])
def test_info_reports_the_level(wendway, tmp_path, spawn, given):
    unfinished = chunk(3953, status="features")
    write_regions(
        tmp_path / "w/region", {(0, 0): chunk(3953), (-1, 1): chunk(2586), (9, 9): unfinished}
    )
    (tmp_path / "w/region/r.5.5.mca").touch()
    level = {"LevelName": "Wörld", "DataVersion": 4189, "Version": {"Name": "1.21.4"}}
    nbt_file(tmp_path / "w/level.dat", {"Data": level | spawn})
    info = wendway.json("info", given, "--at", "150,0,150", "--at", "3,3")
    assert (info["format"], info["name"], info["version"]) == ("anvil", "Wörld", "1.21.4")
    assert (info["chunks"], info["spawn"]) == (2, [3, 70, -9])
    assert (info["min"], info["max"]) == ([-16, 0, 0], [15, 255, 31])
    assert [block["name"] for block in info["blocks"]] == ["unknown", "minecraft:stone"]
    assert info["blocks"][1]["at"] == [3, 15, 3]


def test_a_renamed_region_file_lies_where_its_chunks_say(wendway, tmp_path):
    write_regions(tmp_path, {(-40, 3): chunk(3953) | {"xPos": -40, "zPos": 3}})
    for name in ("copy.mca", "copy.bin"):
        (tmp_path / name).write_bytes((tmp_path / "r.-2.0.mca").read_bytes())
        assert names_at(wendway, name, [(-640, 0, 48)]) == ["stone"]


def damaged_lz4():
    body = bytearray(stored(chunk(3953), 4))
    body[22] ^= 1
    return bytes(body)


@pytest.mark.parametrize(
    "content, cause",
    [
        (stored(chunk(3953))[:-9], "zlib data is damaged"),
        (b"\x09abc", "unknown compression 9"),
        (b"\x82", "c.1.0.mcc is missing"),
        (b"\x03" + nbt(chunk(3953))[:-20], "cut short"),
        (damaged_lz4(), "LZ4 block is damaged"),
        (chunk(3953, ["air", "dirt", "sand"], [0] * 2001 + [3] + [0] * 2094), "past the end"),
        (chunk(2230, ["air"] * 17, [0] * 4095 + [17]), "past the end"),
        (chunk(3953, ["air", "dirt"], [0] * 4000), "250 longs"),
        ({"DataVersion": 9000, "Status": "full", "layers": []}, "unknown chunk layout"),
        (b"\x02" + zlib.compress(bytes(65 << 20), 1), "limit of 64 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_chunk_is_unknown_ground(wendway, tmp_path, content, cause):
    write_regions(tmp_path / "w", {(0, 0): chunk(3953), (1, 0): content})
    done = wendway("info", "w", "--at", "16,0,0", "--at", "0,0,0")
    (warning,) = done.stderr.splitlines()
    assert "chunk 1,0" in warning and cause in warning
    assert "16,0,0: unknown" in done.stdout and "0,0,0: minecraft:stone" in done.stdout


@pytest.mark.parametrize(
    "target, top", [("heightmaps", "stone"), ("minecraft:spawn", "stone"), ("carvers", "unknown")]
)
def test_an_upgraded_chunk_is_finished_from_zero_up(wendway, tmp_path, target, top):
    waiting = {"Status": "empty", "yPos": -4, "below_zero_retrogen": {"target_status": target}}
    write_regions(tmp_path / "w", {(0, 0): chunk(2975), (1, 0): chunk(2975) | waiting})
    told = wendway("info", "w", "--at", "16,0,0", "--at", "16,-1,0").stdout
    assert f"16,0,0: {top}" in told.replace("minecraft:", "")
    assert "16,-1,0: unknown" in told


def test_what_is_no_java_save_is_refused(wendway, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "bedrock/db").mkdir(parents=True)
    (tmp_path / "beta/region").mkdir(parents=True)
    (tmp_path / "beta/region/r.0.0.mcr").touch()
    world_of(tmp_path / "w/region", "dirt")
    write_regions(tmp_path / "w/entities", {(0, 0): {"Position": Ints([0, 0]), "Entities": []}})
    future = {"DataVersion": 9000, "Status": "full", "sections": [{"Y": 0, "blocks": {}}]}
    write_regions(tmp_path / "future", {(0, 0): future})
    assert "no region files" in wendway.refusal("info", "empty")
    assert "Bedrock" in wendway.refusal("info", "bedrock")
    assert ".mcr" in wendway.refusal("info", "beta")
    assert "not terrain" in wendway.refusal("info", "w/entities")
    assert "unknown chunk layout (DataVersion 9000)" in wendway.refusal("info", "future")
    assert "DIM-1/region" in wendway.refusal("info", "w", "--dimension", "nether")


def test_numeric_blocks_take_their_shapes_from_their_neighbours(wendway, tmp_path):
    blocks = {
        (15, 1, 1): ((85, 0), "oak_fence[east=true,north=false,south=true,"),
        (15, 1, 2): ((1, 0), "stone"),
        (5, 15, 5): ((64, 5), "oak_door[facing=south,half=lower,hinge=left,open=true"),
        (5, 16, 5): ((64, 8), "oak_door[facing=south,half=upper,hinge=left,open=true"),
        (1, 1, 8): ((53, 0), "oak_stairs[facing=east,half=bottom,shape=straight"),
        (1, 3, 8): ((53, 0), "oak_stairs[facing=east,half=bottom,shape=outer_left"),
        (2, 3, 8): ((53, 3), "oak_stairs[facing=north,half=bottom,shape=straight"),
        (2, 5, 8): ((53, 0), "oak_stairs[facing=east,half=bottom,shape=inner_right"),
        (1, 5, 8): ((53, 2), "oak_stairs[facing=south,half=bottom,shape=straight"),
        (8, 1, 8): ((139, 0), "cobblestone_wall[east=none,north=none,south=none,up=true"),
        (8, 1, 11): ((102, 0), "glass_pane[east=true,north=false"),
        (9, 1, 11): ((20, 0), "glass"),
        (3, 1, 3): ((175, 2), "tall_grass[half=lower"),
        (3, 2, 3): ((175, 8), "tall_grass[half=upper"),
        (0, 40, 0): ((700, 3), "legacy:700"),
    }
    chunks = {
        (-1, 0): numeric_chunk({cell: stored_as for cell, (stored_as, _) in blocks.items()}),
        (0, 0): numeric_chunk({(0, 1, 1): (85, 0)}, populated=0),
    }
    write_regions(tmp_path / "w", chunks)
    found = blocks_at(wendway, "w", [(x - 16, y, z) for x, y, z in blocks])
    for block, (_, start) in zip(found, blocks.values(), strict=True):
        assert block["state"].removeprefix("minecraft:").startswith(start)
    assert names_at(wendway, "w", [(0, 1, 1)]) == ["unknown"]


def test_show_draws_an_area_from_above(wendway, tmp_path):
    indices = [0] * 256 + [1] * 2 + [2] * (4096 - 258)
    write_regions(tmp_path / "w", {(0, 0): chunk(3953, ["stone", "water", "air"], indices)})
    assert wendway("show", "w", "--area", "3,1,-1,0").stdout.splitlines() == ["?~~..", "?...."]
    wendway("show", "w", "-o", "w.png")
    assert (tmp_path / "w.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.conformance
def test_real_worlds_have_their_chunk_counts(wendway, data):
    folder = data / "minecraft/worlds"
    with (folder / "worlds.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        assert wendway.json("info", folder / row["world"])["chunks"] == int(row["full_chunks"])
        assert wendway("info", folder / row["world"]).stderr == ""
