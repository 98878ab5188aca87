"""Makes a large save by repeating a square of chunks of a small one, which uses zlib.

python bench/tile_save.py SOURCE FOLDER CHUNKS_A_SIDE LEFT TOP PERIOD
"""

import struct
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

SECTOR = 4096
POSITION_TAGS = b"\x03\x00\x04xPos", b"\x03\x00\x04zPos"


def read_chunk(source: Path, x: int, z: int) -> bytes:
    with open(source / f"region/r.{x >> 5}.{z >> 5}.mca", "rb") as region:
        region.seek(4 * (z % 32 * 32 + x % 32))
        region.seek(int.from_bytes(region.read(3), "big") * SECTOR)
        length = int.from_bytes(region.read(4), "big")
        return zlib.decompress(region.read(length)[1:])


def deflate(piece: bytes, ending: int = zlib.Z_FULL_FLUSH) -> bytes:
    packer = zlib.compressobj(wbits=-15)
    return packer.compress(piece) + packer.flush(ending)


def mover(nbt: bytes) -> Callable[[int, int], bytes]:
    """Packs the chunk for any position. What lies round its two coordinates is packed only once."""
    x_at, z_at = (nbt.index(tag) + len(tag) for tag in POSITION_TAGS)
    first, second = sorted((x_at, z_at))
    head, middle, tail = nbt[:first], nbt[first + 4 : second], nbt[second + 4 :]
    packed = deflate(head), deflate(middle), deflate(tail, zlib.Z_FINISH)
    stored = b"\x00\x04\x00\xfb\xff"  # the header of four bytes left as they are

    def move(x: int, z: int) -> bytes:
        one, two = (struct.pack(">i", n) for n in ((x, z) if x_at < z_at else (z, x)))
        checksum = struct.pack(">I", zlib.adler32(head + one + middle + two + tail))
        body = packed[0] + stored + one + packed[1] + stored + two + packed[2]
        return b"\x78\x9c" + body + checksum

    return move


def tile_save(source: Path, folder: Path, side: int, left: int, top: int, period: int) -> Path:
    """Fills `side` by `side` chunks from 0,0 with the square that starts at chunk `left`,`top`."""
    original = cache(lambda x, z: mover(read_chunk(source, left + x, top + z)))
    (folder / "region").mkdir(parents=True, exist_ok=True)
    for region_z in range(0, side, 32):
        for region_x in range(0, side, 32):
            file = bytearray(2 * SECTOR)
            for z in range(region_z, min(region_z + 32, side)):
                for x in range(region_x, min(region_x + 32, side)):
                    data = original(x % period, z % period)(x, z)
                    start = len(file) // SECTOR
                    file += struct.pack(">IB", len(data) + 1, 2) + data
                    file += bytes(-len(file) % SECTOR)
                    location = start << 8 | len(file) // SECTOR - start
                    struct.pack_into(">I", file, 4 * (z % 32 * 32 + x % 32), location)
            (folder / f"region/r.{region_x >> 5}.{region_z >> 5}.mca").write_bytes(file)
    return folder


if __name__ == "__main__":
    tile_save(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:7]))
