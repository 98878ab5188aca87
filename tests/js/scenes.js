// Worlds that both the command and prismarine-physics can read, each through its own reader.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import anvil from 'prismarine-provider-anvil';
import { Schematic } from 'prismarine-schematic';
import { Vec3 } from 'vec3';

import { Stage, randomFrom } from './prismarine.js';
import { scratchFolder } from './support.js';

const VERSION = '1.21.4';
const COMPASS = ['north', 'east', 'south', 'west'];
const { Block, registry } = new Stage(VERSION);
const scratch = scratchFolder();
let written = 0;

/** The rows of a table with a heading and tabs, as objects. */
export function readTable(path) {
  const [heading, ...rows] = readFileSync(path, 'utf8').trimEnd().split('\n');
  const names = heading.split('\t');
  return rows.map((row) => Object.fromEntries(row.split('\t').map((text, i) => [names[i], text])));
}

/** A scene is a file for the command, and a way to get a fresh stage with the same blocks. */
export async function sceneOf(size, stateAt) {
  const states = [];
  for (let y = 0; y < size.y; y++)
    for (let z = 0; z < size.z; z++)
      for (let x = 0; x < size.x; x++) states.push(stateAt(new Vec3(x, y, z)));
  const palette = [...new Set(states)];
  const indices = states.map((state) => palette.indexOf(state));
  const schematic = new Schematic(VERSION, size, new Vec3(0, 0, 0), palette, indices);
  const file = join(scratch, `${written++}.schem`);
  writeFileSync(file, await schematic.write());
  return { file, size, stage: () => new Stage(VERSION, (at) => schematic.getBlockStateId(at)) };
}

const turnedSide = (side) => COMPASS[(COMPASS.indexOf(side) + 1) % 4];
const turnedWord = (word) => (COMPASS.includes(word) ? turnedSide(word) : word);

function turnedState(state) {
  const block = Block.fromStateId(state, 0);
  const properties = Object.entries(block.getProperties()).map((pair) => pair.map(turnedWord));
  return Block.fromProperties(block.name, Object.fromEntries(properties), 0).stateId;
}

/** A schematic as it is and after each quarter turn. `place` turns an "x,y,z" with it. */
export async function* turnsOf(path) {
  const schematic = await Schematic.read(readFileSync(path), VERSION);
  let [size, states] = [schematic.size, new Map(schematic.palette.map((state) => [state, state]))];
  let [turned, back] = [(at) => at, (at) => at];
  for (let turn = 0; turn < 4; turn++) {
    const [forth, depth, undo] = [turned, size.z, back];
    const scene = await sceneOf(size, (at) => states.get(schematic.getBlockStateId(undo(at))));
    yield { ...scene, turn, place: (text) => forth(new Vec3(...text.split(',').map(Number))) };
    turned = (at) => new Vec3(depth - 1 - forth(at).z, at.y, forth(at).x);
    back = (at) => undo(new Vec3(at.z, at.y, depth - 1 - at.x));
    size = new Vec3(size.z, size.y, size.x);
    states = new Map([...states].map(([first, state]) => [first, turnedState(state)]));
  }
}

const CLUTTER =
  `oak_slab oak_slab oak_stairs oak_stairs snow white_carpet oak_fence cobblestone_wall
  glass_pane oak_trapdoor oak_fence_gate ladder vine chest lantern anvil cauldron soul_sand ice
  dirt_path cactus magma_block campfire`.split(/\s+/);

function anyState(name, random) {
  const { minStateId, maxStateId } = registry.blocksByName[name];
  const state = minStateId + Math.floor(random() * (maxStateId - minStateId + 1));
  return Block.fromStateId(state, 0).getProperties().waterlogged ? anyState(name, random) : state;
}

const PLATFORMS =
  `stone stone stone stone stone stone stone oak_slab oak_stairs oak_fence glass_pane
  packed_ice soul_sand slime_block honey_block iron_trapdoor chest`.split(/\s+/);

/** Lone blocks over the void, among pillars with ladders, roofs and basins of water. */
export function obstacleCourse(seed, side = 14) {
  const random = randomFrom(seed * 104729);
  const below = (count) => Math.floor(random() * count);
  const blocks = new Map();
  const set = (at, name, properties) =>
    blocks.set(
      `${at}`,
      Block.fromProperties(name, { waterlogged: false, ...properties }, 0).stateId,
    );
  for (let i = 0; i < side * 2; i++) {
    const [at, kind] = [new Vec3(1 + below(side - 2), 2 + below(5), 1 + below(side - 2)), random()];
    const name = PLATFORMS[below(PLATFORMS.length)];
    if (kind < 0.7) blocks.set(`${at}`, anyState(name, random));
    else if (kind < 0.8) set(at.offset(0, 3, 0), 'stone');
    else if (kind < 0.97) {
      const facing = below(4);
      const out = at.offset([0, 1, 0, -1][facing], 0, [-1, 0, 1, 0][facing]);
      for (let y = 0; y < 4; y++) set(at.offset(0, y, 0), 'stone');
      for (let y = below(6); y < 3; y++)
        set(out.offset(0, y, 0), 'ladder', { facing: COMPASS[facing] });
    } else {
      for (let j = 0; j < 18; j++)
        set(
          new Vec3(at.x - 1 + (j % 3), j < 9 ? 0 : 1, at.z - 1 + (Math.floor(j / 3) % 3)),
          'stone',
        );
      set(new Vec3(at.x, 1, at.z), 'water', { level: 0 });
    }
  }
  return sceneOf(new Vec3(side, 12, side), (at) => blocks.get(`${at}`) ?? 0);
}

/** A box of a save, cut round the roomiest of a few places under `column` ("x,y,z"). */
export async function caveOf(folder, version, column, seed, side = 16) {
  const random = randomFrom(seed * 104729);
  const save = saveReader(folder, version);
  const [x, top, z] = column.split(',').map(Number);
  const corners = [-20, -10, 0, 10, 20].flatMap((a, _, all) =>
    all.map((b) => ({ x: x + a, z: z + b })),
  );
  const stage = await save.stageAlong(corners);
  await save.close();
  const spot = () =>
    new Vec3(x + 24 * random() - 20, (top + 20) * random() - 55, z + 24 * random() - 20);
  const room = (corner) =>
    Array.from({ length: 64 }, (_, i) =>
      corner.offset((i % 4) * 4 + 2, ((i >> 2) % 4) * 4 + 2, (i >> 4) * 4 + 2),
    ).filter((at) => /air$/.test(stage.getBlock(at).name)).length;
  const [corner] = Array.from({ length: 40 }, () => spot().floored())
    .map((at) => [at, Math.abs(room(at) - 24)])
    .reduce((best, next) => (next[1] < best[1] ? next : best));
  return sceneOf(new Vec3(side, side, side), (at) => {
    if (at.y === 0) return registry.blocksByName.stone.defaultState;
    const block = stage.getBlock(corner.plus(at));
    const name = block.name === 'grass' ? 'short_grass' : block.name;
    return Block.fromProperties(name, block.getProperties(), 0).stateId;
  });
}

/** Rough ground, strewn with awkward blocks and pitted with pools and holes. */
export function junkyard(seed, side = 24) {
  const random = randomFrom(seed);
  const [stone, water] = ['stone', 'water'].map((name) => registry.blocksByName[name].defaultState);
  const columns = Array.from({ length: side * side }, (_, i) => {
    const hill = Math.sin((i % side) / 3 + seed) + Math.cos(i / side / 4);
    const height = random() < 0.08 ? 0 : Math.round(3 + hill + random());
    const column = Array.from({ length: height }, () => stone);
    while (height > 0 && column.length < 3) column.push(water);
    while (height > 0 && random() < 0.3)
      column.push(anyState(CLUTTER[Math.floor(random() * CLUTTER.length)], random));
    return column;
  });
  return sceneOf(new Vec3(side, 12, side), ({ x, y, z }) => columns[z * side + x][y] ?? 0);
}

/** Gives a stage with the chunks of a save that lie along a path. */
export function saveReader(folder, version) {
  const copy = join(scratch, `${written++}`); // prismarine pads the files that it opens
  mkdirSync(copy);
  for (const name of readdirSync(join(folder, 'region')))
    writeFileSync(join(copy, name), readFileSync(join(folder, 'region', name)));
  const regions = new (anvil.Anvil(version))(copy);
  const chunks = new Map();
  const stateAt = ({ x, y, z }) =>
    chunks.get(`${x >> 4},${z >> 4}`)?.getBlockStateId(new Vec3(x & 15, y, z & 15)) ?? 0;
  const stageAlong = async (path) => {
    for (const { x, z } of path)
      for (const key of [-3, 3].flatMap((a) => [-3, 3].map((b) => [(x + a) >> 4, (z + b) >> 4])))
        if (!chunks.has(`${key}`)) chunks.set(`${key}`, await regions.load(...key));
    return new Stage(version, stateAt);
  };
  return { stageAlong, chunkAt: (x, z) => regions.load(x, z), close: () => regions.close() };
}
