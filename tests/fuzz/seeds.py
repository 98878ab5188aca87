"""Writes the fuzzers' first inputs:  seeds.py BUILD_FOLDER"""

import gzip
import io
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/cli"))

import minecraft_files as mc  # noqa: E402
import test_schematics as schematics  # noqa: E402

BLOCKS = [
    "minecraft:air",
    "minecraft:stone",
    "minecraft:oak_stairs[facing=east,half=top]",
    "minecraft:water[level=0]",
    "minecraft:cobblestone_wall[east=true]",
    "minecraft:ladder[facing=north]",
    "mod:thing",
]


def run(*arguments, stdin=b"", program="wendway"):
    command = [Path(sys.argv[1], program), *map(str, arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def example(name):
    return (ROOT / "examples" / name).read_bytes()


def convert(source, format):
    return run("convert", "-", "--format", format, stdin=source)


def as_saved(*files):
    """Each file as it is, and as Windows saves it under a title."""
    for file in files:
        yield file
        yield b"\xef\xbb\xbfMy map\r\n\r\n" + file.replace(b"\n", b"\r\n")


def png(depth, color_type, row_size, extra=()):
    rows = b"".join(b"\0" + bytes(37 * x * y % 256 for x in range(row_size)) for y in range(8))
    header = struct.pack(">IIBBBBB", 8, 8, depth, color_type, 0, 0, 0)
    chunks = [b"IHDR" + header, *extra, b"IDAT" + zlib.compress(rows), b"IEND"]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def jpeg(**options):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x112] = 6  # the orientation
    Image.frombytes("RGB", (9, 9), bytes(range(243))).save(file, "JPEG", exif=exif, **options)
    return file.getvalue()


def indexes():
    def table(floor):
        cells = [["0" if x * y % 7 == 3 else floor(x, y) for x in range(9)] for y in range(9)]
        return "".join(",".join(row) + "\n" for row in cells).encode()

    even, hilly = table(lambda x, y: "1"), table(lambda x, y: str(1 + x * y % 4))
    for kind in "labels", "corners", "landmarks", "hierarchy":
        source = even if kind in ("labels", "corners") else hilly
        for neighbors in 4, 8:
            yield source + b"\0" + run(neighbors, kind, stdin=source, program="tests/tool_index")


def saves(scratch):
    indices = [i * i % len(BLOCKS) if i < 600 else 0 for i in range(4096)]
    for version in 1451, 2529, 2834, 2844, 5006:
        yield mc.stored(mc.chunk(version, BLOCKS, indices), 3)
    small = {"sections": [], "Status": "full", "DataVersion": 3700, "xPos": 0, "zPos": 0}
    yield from (mc.stored(small, packing) for packing in (1, 2, 4))
    yield b"\x83" + mc.nbt(small)
    numeric = {(15, 1, 0): (85, 0), (0, 1, 0): (53, 1), (3, 1, 3): (64, 1), (3, 2, 3): (64, 8)}
    yield mc.stored(mc.numeric_chunk(numeric | {(5, 0, 5): (300, 2)}), 3)
    data = {"LevelName": "Hills", "Version": {"Name": "1.20.4"}, "DataVersion": 3700}
    yield mc.nbt({"Data": data | {"SpawnX": 1, "SpawnY": 64, "SpawnZ": 2}})
    folder = mc.write_regions(scratch, {(0, 0): mc.chunk(3700, BLOCKS, indices)})
    yield (folder / "r.0.0.mca").read_bytes()


def schematic_files():
    indices = [i % len(BLOCKS) for i in range(24)]
    yield from (mc.nbt(mc.sponge((4, 2, 3), BLOCKS, indices, version)) for version in (2, 3))
    yield mc.nbt(schematics.litematic())
    yield mc.nbt(schematics.structure() | {"blocks": [{"pos": [1, 2, 3], "state": 1}]})
    yield mc.nbt(schematics.mcedit())
    cave = run("generate", "cave", "--size=8x8x8", "--seed=1")
    yield from (cave, gzip.decompress(cave))


def edit_logs():
    head = b"WWED\1\0\0\0" + struct.pack("<9i", 0, 0, 0, 15, 15, 15, 0, 0, 1)
    for palette, indices in (BLOCKS[1:2], b""), (BLOCKS, bytes(i % 7 for i in range(4096))):
        names = "".join(name + "\0" for name in palette).encode()
        yield head + struct.pack("<2i", 0, len(palette)) + names + indices


LISTS = b'["#S#", "# G"]', b'{"rows": [["#", "S"], [".", "G"]]}', b"3 2\nS 0 1\n1 0 G\n"
UNDERSCORES = b"   _ _\n|S _  |\n|_ _|G|\n"
TABLES = b"y,0,1\n0,5,6\n1,7,8\n", b"a = array([[1, 2], # top\n [3, 4]])\n", b"0,1,2,3\n,1,1,1\n"


def seeds(scratch):
    maze = run("generate", "maze", "--size=5x4", "--seed=1")
    level = run("generate", "level", "--size=4x3", "--seed=1")
    quest = run("generate", "quest", "--size=7x5", "--teleports=2", "--seed=1")
    movingai, table = convert(maze, "movingai"), example("hills.csv")
    scenario = b"version 1\n0\tisland.map\t64\t64\t1\t2\t30\t40\t50.25\n"
    lists = map(example, ("island.queries", "tower.queries", "stops.txt"))
    return {
        "text": as_saved(
            maze, example("maze.txt"), example("cave.txt"), level, quest, table, *LISTS
        ),
        "posts": as_saved(example("mouse.txt"), convert(level, "posts"), UNDERSCORES),
        "movingai": [*as_saved(movingai), movingai + b"\0S=3,W=5.5,T=wall"],
        "table": as_saved(table, table.replace(b",", b";"), b'x\ty\n"1,5"\t2e3\ninf\t0\n', *TABLES),
        "png": [png(1, 0, 1), png(16, 6, 64), png(2, 3, 2, [b"PLTE" + bytes(range(0, 240, 20))])],
        "jpeg": [jpeg(), jpeg(progressive=True)],
        "pgm": [
            b"P2\n# a maze\n3 2 9\n0 9 0\n9 9 4\n",
            b"P5 2 2 65535\n" + bytes(range(0, 240, 30)),
        ],
        "esri": as_saved(b"ncols 2\nnrows 2\ncellsize 1\nNODATA_value -1\n1 2.5\n-1 4\n"),
        "ros": [b"image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\n"],
        "lists": as_saved(scenario, b"[[1, 2], [3, 4]]", b"name,y,x\n#1,2,3\n", *lists),
        "level": as_saved(level, convert(level, "long-code")),
        "quest": as_saved(quest, example("quest.txt")),
        "index": indexes(),
        "schematic": schematic_files(),
        "save": saves(scratch),
        "edits": edit_logs(),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for target, files in seeds(Path(scratch)).items():
            folder = Path(sys.argv[1], "corpus", target)
            folder.mkdir(parents=True, exist_ok=True)
            for number, file in enumerate(files):
                (folder / f"seed-{number}").write_bytes(file)
