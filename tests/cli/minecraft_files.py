"""Writes NBT, chunks, regions and schematics, independently of the library."""

import gzip
import struct
import zlib


class Byte(int):
    pass


class Short(int):
    pass


class Ints(list):
    pass


class Longs(list):
    pass


TYPES = {Byte: 1, Short: 2, int: 3, bytes: 7, str: 8, list: 9, dict: 10, Ints: 11, Longs: 12}


def payload(value):
    kind = type(value)
    if kind in (Byte, Short, int):
        size = {Byte: 1, Short: 2, int: 4}[kind]
        return (value % 256**size).to_bytes(size, "big")
    if kind is str:
        return struct.pack(">H", len(value.encode())) + value.encode()
    if kind is dict:
        fields = (bytes([TYPES[type(v)]]) + payload(k) + payload(v) for k, v in value.items())
        return b"".join(fields) + b"\0"
    count = struct.pack(">I", len(value))
    if kind is list:
        return (
            bytes([TYPES[type(value[0])] if value else 0]) + count + b"".join(map(payload, value))
        )
    if kind is bytes:
        return count + value
    return count + struct.pack(f">{len(value)}{'i' if kind is Ints else 'Q'}", *value)


def nbt(root):
    return b"\x0a\0\0" + payload(root)


def nbt_file(path, root):
    path.write_bytes(gzip.compress(nbt(root), 1))
    return path


def pack(indices, bits, spanning):
    if spanning:
        whole = sum(index << bits * i for i, index in enumerate(indices))
        return Longs(whole >> at & 2**64 - 1 for at in range(0, bits * len(indices), 64))
    each = 64 // bits
    words = (indices[at : at + each] for at in range(0, len(indices), each))
    return Longs(sum(index << bits * i for i, index in enumerate(word)) for word in words)


def entry(text, name_key="Name", properties_key="Properties"):
    """The compound for "name[property=value,...]"."""
    name, _, rest = text.partition("[")
    properties = dict(pair.split("=") for pair in rest[:-1].split(",") if pair)
    return {name_key: name} | ({properties_key: properties} if properties else {})


def chunk(version, palette=("minecraft:stone",), indices=(0,) * 4096, y=0, status="full"):
    """A chunk of one section, in the layout of a DataVersion from 1451."""
    entries = [entry(text) for text in palette]
    if version >= 5006:
        entries = [entry(text, "id" if "[" in text else "", "properties") for text in palette]
        if not any("[" in text for text in palette):
            entries = list(palette)
    longs = pack(indices, max(4, (len(palette) - 1).bit_length()), version < 2529)
    section = {"Y": Byte(y), "Palette": entries, "BlockStates": longs}
    if version >= 2834:
        states = {"palette": entries} | ({"data": longs} if len(palette) > 1 else {})
        section = {"Y": Byte(y), "block_states": states}
    sections = [{"Y": Byte(y - 1), "SkyLight": bytes(2048)}, section]
    if version < 2844:
        return {"Level": {"Status": status, "Sections": sections}, "DataVersion": version}
    status_key = "status" if version >= 5006 else "Status"
    return {"sections": sections, status_key: f"minecraft:{status}", "DataVersion": version}


def nibbles(values):
    return bytes(low | high << 4 for low, high in zip(values[::2], values[1::2], strict=True))


def numeric_chunk(blocks, populated=1):
    """`blocks` maps (x, y, z) to (id, data)."""
    sections = []
    for level in sorted({y // 16 for _, y, _ in blocks}):
        cells = [
            blocks.get((i % 16, level * 16 + i // 256, i // 16 % 16), (0, 0)) for i in range(4096)
        ]
        ids, data = zip(*cells, strict=True)
        section = {"Y": Byte(level), "Blocks": bytes(i % 256 for i in ids), "Data": nibbles(data)}
        sections.append(
            section | ({"Add": nibbles([i >> 8 for i in ids])} if max(ids) > 255 else {})
        )
    return {"Level": {"TerrainPopulated": Byte(populated), "Sections": sections}}


def short_xxh32(data, seed):
    """XXH32 of at most 3 bytes."""
    digest = seed + 374761393 + len(data)
    for byte in data:
        digest = (digest + byte * 374761393) % 2**32
        digest = (digest << 11 | digest >> 21) * 2654435761 % 2**32
    for shift, prime in ((15, 2246822519), (13, 3266489917)):
        digest = (digest ^ digest >> shift) * prime % 2**32
    return digest ^ digest >> 16


def lz4_stream(data):
    """Blocks of 3 bytes, stored and packed by turns; then the closing one."""
    blocks = []
    for at in [*range(0, len(data), 3), len(data)]:
        raw = data[at : at + 3]
        method, body = (0x20, bytes([len(raw) << 4]) + raw) if raw and at % 2 else (0x10, raw)
        checksum = short_xxh32(raw, 0x9747B28C) % 2**28 if raw else 0
        blocks.append(
            b"LZ4Block" + struct.pack("<BIII", method, len(body), len(raw), checksum) + body
        )
    return b"".join(blocks)


PACKERS = {1: gzip.compress, 2: zlib.compress, 3: bytes, 4: lz4_stream}


def stored(root, packing=2):
    return bytes([packing]) + PACKERS[packing](nbt(root))


def write_regions(folder, chunks):
    """`chunks` maps (x, z) to a root compound, or to bytes as `stored` gives them."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {}
    for (x, z), content in chunks.items():
        file = files.setdefault(f"r.{x >> 5}.{z >> 5}.mca", bytearray(8192))
        file += bytes(-len(file) % 4096)
        body = content if isinstance(content, bytes) else stored(content)
        location = len(file) // 4096 << 8 | (len(body) + 4) // 4096 + 1
        struct.pack_into(">I", file, 4 * (z % 32 * 32 + x % 32), location)
        file += struct.pack(">I", len(body)) + body
    for name, file in files.items():
        (folder / name).write_bytes(file)
    return folder


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def sponge(size, palette, indices, version=2):
    root = dict(zip(("Width", "Height", "Length"), map(Short, size), strict=True))
    root |= {"Version": version, "DataVersion": 3700}
    names = {text: number for number, text in enumerate(palette)}
    data = b"".join(map(varint, indices))
    if version == 3:
        return {"Schematic": root | {"Blocks": {"Palette": names, "Data": data}}}
    return root | {"Palette": names, "BlockData": data}


def blocks_at(wendway, world, cells, *options):
    """What `info` says of each cell."""
    asked = [f"--at={x},{y},{z}" for x, y, z in cells]
    return wendway.json("info", world, *asked, *options)["blocks"]


def names_at(wendway, world, cells, *options):
    found = blocks_at(wendway, world, cells, *options)
    return [block["name"].removeprefix("minecraft:") for block in found]
