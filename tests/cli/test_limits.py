"""Small files that claim to be huge, or to need much. None takes long, or much memory."""

import os
import resource
import struct
import subprocess
import zlib

import pytest
from minecraft_files import chunk, nbt, sponge, stored, write_regions

MIB = 1 << 20


def run_capped(wendway, *arguments):
    """The sanitizers need more of both, so they are held only to the answer."""

    def cap():
        if "sanitize" not in os.environ.get("WENDWAY", ""):
            resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))
            resource.setrlimit(resource.RLIMIT_CPU, (4, 4))

    command = [wendway.path, *arguments]
    return subprocess.run(
        command, cwd=wendway.folder, capture_output=True, text=True, preexec_fn=cap
    )


def bomb(header, start, mebibytes):
    """A deflate stream of `start` and then zeroes. After a full flush, a piece can be repeated."""
    packer = zlib.compressobj(wbits=-15)
    first, zeroes = (
        packer.compress(part) + packer.flush(zlib.Z_FULL_FLUSH) for part in (start, bytes(MIB))
    )
    return header + first + zeroes * mebibytes + packer.flush() + b"\xff" * 8


def png(width, height, pixels=b""):
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + pixels, b"IEND"
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


GZIP, ZLIB = b"\x1f\x8b\x08" + bytes(7), b"\x78\x9c"
HUGE_ARRAY = b"\x0a\0\0\x07\0\1a\x7f\xff\xff\xff"
CLAIMS = {
    "movingai": (b"type octile\nheight 2000000000\nwidth 2000000000\nmap\n.\n", "limit"),
    "movingai within the limit": (b"height 32768\nwidth 32768\nmap\n.\n", "the width is 32768"),
    "text": (b"#" * 30000 + b"\n" + b"#\n" * 30000, "too few for a maze"),
    "png": (png(2**31 - 1, 2**31 - 1), "limit"),
    "png within the limit": (png(32768, 32768), "cut short"),
    "png with more than its pixels": (png(8, 8, bomb(ZLIB, b"", 8000)), "more data than"),
    "level": (b"2000000000AAAA2000000000", "the code lists 4"),
    "quest": (b"2000000 2000000 5\nCCCD\n", "limit"),
    "schematic": (nbt(sponge((65535, 2000, 65535), ["air"], [0])), "limit"),
    "schematic within the limit": (nbt(sponge((600, 600, 600), ["air"], [0])), "short"),
    "structure": (nbt({"size": [2**31 - 1] * 3, "blocks": []}), "limit"),
    "array": (HUGE_ARRAY, "cut short"),
    "list": (b"\x0a\0\0\x09\0\1a\x0a\x7f\xff\xff\xff" + bytes(99), "cut short at byte 12"),
    "nesting": (b"\x0a\0\0" * 100000, "nested deeper"),
    "gzip": (bomb(GZIP, HUGE_ARRAY, 4096), "256 MiB"),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_a_huge_claim_is_refused(wendway, name):
    contents, words = CLAIMS[name]
    (wendway.folder / "map").write_bytes(contents)
    done = run_capped(wendway, "info", "map")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert words in done.stderr


def test_a_huge_file_of_another_kind_is_refused_unread(wendway):
    with open(wendway.folder / "film", "wb") as film:
        film.truncate(2047 * MIB)  # sparse, and too large to hold under the cap
    done = run_capped(wendway, "info", "film")
    assert (done.returncode, "not a map in any known format" in done.stderr) == (2, True)


def test_a_maze_too_large_to_draw_is_not_carved(wendway):
    options = "--size=16000x16000", "--algorithm=wilson", "-o", "maze.svg"
    done = run_capped(wendway, "generate", "maze", *options)
    assert (done.returncode, "past the limit" in done.stderr) == (2, True)


@pytest.mark.parametrize("mebibytes", [60, 100])
def test_a_region_full_of_bombs_leaves_its_sound_chunk_readable(wendway, mebibytes):
    chunks = {(0, 0): b"\2" + bomb(ZLIB, HUGE_ARRAY, mebibytes), (31, 31): stored(chunk(3700))}
    path = write_regions(wendway.folder / "region", chunks) / "r.0.0.mca"
    file = path.read_bytes()
    path.write_bytes(file[:4] * 1023 + file[4092:])
    done = run_capped(wendway, "info", "region", "--json")
    assert done.returncode == 0
    assert '"chunks": 1,' in done.stdout
    assert "unpacks to more than the limit" in done.stderr


def test_many_goals_with_a_tolerance_take_no_more_room_than_the_map(wendway):
    rows = ["S" + "." * 399, *["." * 400] * 199, *["." * 100 + "G" * 300] * 200]
    (wendway.folder / "map").write_text("\n".join(rows))
    done = run_capped(wendway, "route", "map", "--tolerance=150", "--json")
    assert '"cost": 150,' in done.stdout
