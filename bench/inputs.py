"""Seeded maps and saves that stand in for the public ones. Wendway takes no part in making them."""

import importlib
import sys
from pathlib import Path
from typing import Any

import numpy as np

ndimage: Any = importlib.import_module("scipy.ndimage")
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/cli"))
files: Any = importlib.import_module("minecraft_files")

Array = np.ndarray[Any, Any]

SIDE = 512
QUERIES = 1000
GAME_VERSION, DATA_VERSION = "1.20.4", 3700
SEA_LEVEL, HEIGHT = 58, 96
BLOCKS = [
    "air",
    "stone",
    "dirt",
    "grass_block[snowy=false]",
    "water[level=0]",
    "bedrock",
    "iron_ore",
    "diamond_ore",
]
AIR, STONE, DIRT, GRASS, WATER, BEDROCK, IRON, DIAMOND = range(len(BLOCKS))


def noise(random: np.random.Generator, shape: tuple[int, ...], scale: int) -> Array:
    """Smooth values round 0, mostly within 1, whose features are about `scale` cells across."""
    coarse = random.normal(size=[length // scale + 2 for length in shape]).astype(np.float32)
    smooth: Array = ndimage.zoom(coarse, scale, order=1)
    return smooth[tuple(slice(length) for length in shape)]


def rooms(random: np.random.Generator) -> Array:
    walls = np.zeros((SIDE, SIDE), bool)
    walls[::16] = walls[:, ::16] = True
    for y, x in np.ndindex(SIDE // 16, SIDE // 16):
        walls[16 * y, 16 * x + random.integers(1, 16)] = random.random() < 0.2
        walls[16 * y + random.integers(1, 16), 16 * x] = random.random() < 0.2
    return walls


def write_map(path: Path, symbols: Array, random: np.random.Generator) -> Path:
    """A Moving AI map, and beside it a scenario between cells of its largest open area."""
    height, width = symbols.shape
    rows = "\n".join("".join(row) for row in symbols)
    path.write_text(f"type octile\nheight {height}\nwidth {width}\nmap\n{rows}\n")
    areas, _ = ndimage.label(symbols != "@")
    cells = np.argwhere(areas == np.bincount(areas[areas > 0]).argmax())[:, ::-1]
    ends = random.choice(cells, (QUERIES, 2)).reshape(QUERIES, 4)
    lines = ("\t".join(map(str, [0, path.name, width, height, *row, 0])) for row in ends)
    path.with_suffix(".map.scen").write_text("version 1\n" + "\n".join(lines) + "\n")
    return path


def uniform_maps(folder: Path, seed: int) -> list[Path]:
    random = np.random.default_rng(seed)
    walls = {
        "caves": noise(random, (SIDE, SIDE), 16) > 0.1,
        "fields": noise(random, (SIDE, SIDE), 32) > 0.6,
        "rooms": rooms(random),
        "rubble": random.random((SIDE, SIDE)) < 0.35,
    }
    return [
        write_map(folder / f"{name}.map", np.where(mask, "@", "."), random)
        for name, mask in walls.items()
    ]


def terrain_maps(folder: Path, seed: int) -> list[Path]:
    """Regions of water, swamp, ground, trees and cliffs, in Warcraft III's letters."""
    random = np.random.default_rng(seed)
    kinds = np.digitize(noise(random, (SIDE, SIDE), 24), [-0.8, -0.5, 0.4, 0.9])
    return [write_map(folder / "regions.map", np.array(list("WS.T@"))[kinds], random)]


def surface(side: int, seed: int) -> Array:
    """The height of the first cell above the ground, by z and x."""
    random = np.random.default_rng(seed)
    hills = 6 * noise(random, (side, side), 48) + 1.5 * noise(random, (side, side), 10)
    heights: Array = np.clip(64 + hills, 40, HEIGHT - 4).astype(np.int16)
    return heights


def blocks_under(heights: Array, random: np.random.Generator) -> Array:
    """By y, z and x: soil over rock, with lakes, ores and caves."""
    y = np.arange(HEIGHT)[:, None, None]
    depth = heights - y
    ores = random.random(depth.shape, np.float32)
    layers = {
        BEDROCK: (y == 0) & (depth > 0),
        AIR: (depth > 6) & (noise(random, depth.shape, 8) > 0.9),
        DIAMOND: (y < 16) & (ores < 0.001),
        IRON: (depth > 4) & (ores > 0.995),
        STONE: depth > 4,
        DIRT: depth > 1,
        GRASS: depth == 1,
        WATER: (y < SEA_LEVEL) & (depth <= 0),
    }
    return np.select(list(layers.values()), list(layers), AIR)


def chunk_of(blocks: Array, x: int, z: int) -> dict[str, object]:
    sections = []
    for level in range(-4, HEIGHT // 16):
        cells = blocks[16 * level : 16 * level + 16] if level >= 0 else np.full(4096, BEDROCK)
        used, indices = np.unique(cells, return_inverse=True)
        nibbles = indices.reshape(256, 16).astype(np.uint64) << np.arange(0, 64, 4, dtype=np.uint64)
        states = {"palette": [files.entry(f"minecraft:{BLOCKS[i]}") for i in used]}
        if len(used) > 1:
            states["data"] = files.Longs(nibbles.sum(axis=1).tolist())
        biomes = {"palette": ["minecraft:plains"]}
        sections.append({"Y": files.Byte(level), "block_states": states, "biomes": biomes})
    position = {"xPos": x, "yPos": -4, "zPos": z}
    rest = {"Status": "minecraft:full", "DataVersion": DATA_VERSION, "block_entities": []}
    times = {"LastUpdate": 0, "InhabitedTime": 0}  # prismarine's reader needs them
    return {**position, **rest, **times, "sections": sections}


def write_save(folder: Path, chunks: int, seed: int) -> Path:
    """A save of `chunks` by `chunks`, from 0,0. Its caves end at the borders of regions."""
    heights, random = surface(16 * chunks, seed), np.random.default_rng([seed, 1])
    for top, left in np.ndindex(-(-chunks // 32), -(-chunks // 32)):
        part = heights[512 * top : 512 * top + 512, 512 * left : 512 * left + 512]
        blocks, made = blocks_under(part, random), {}
        for row, column in np.ndindex(part.shape[0] // 16, part.shape[1] // 16):
            x, z = 32 * left + column, 32 * top + row
            cells = blocks[:, 16 * row : 16 * row + 16, 16 * column : 16 * column + 16]
            made[x, z] = chunk_of(cells, x, z)
        files.write_regions(folder / "region", made)
    return folder


def surface_routes(chunks: int, seed: int, length: int, count: int) -> list[tuple[str, str]]:
    """Pairs of dry places `length` apart in the save that `write_save` makes from the same seed."""
    heights, random = surface(16 * chunks, seed), np.random.default_rng([seed, length])
    pairs: list[tuple[str, str]] = []
    while len(pairs) < count:
        start, angle = random.integers(16 * chunks, size=2), random.uniform(0, 2 * np.pi)
        goal = start + (length * np.array([np.cos(angle), np.sin(angle)])).astype(int)
        if goal.min() >= 0 and goal.max() < 16 * chunks:
            ends = [(x, heights[z, x], z) for x, z in (start, goal)]
            if all(y >= SEA_LEVEL for _, y, _ in ends):
                first, last = (",".join(map(str, end)) for end in ends)
                pairs.append((first, last))
    return pairs
