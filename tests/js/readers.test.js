// Real saves and schematics hold the same blocks for Wendway as for PrismarineJS's readers.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { conformance, data, run, scratchFolder, wendway } from './support.js';

const require = createRequire(import.meta.url);
const { Vec3 } = require('vec3');

const TODAY = { grass: 'short_grass', grass_path: 'dirt_path', chain: 'iron_chain' };
const WALL_SIDES = { true: 'low', false: 'none' };

/** Asks for each block, given with its position, and compares names and shared properties. */
function compare(path, blocks) {
  const found = wendway('info', path, ...blocks.map(({ at }) => `--at=${at}`)).blocks;
  blocks.forEach(({ at, name, properties = {} }, i) => {
    assert.equal(found[i].name, `minecraft:${TODAY[name] ?? name}`, `at ${at}`);
    const ours = Object.fromEntries(
      [...found[i].state.matchAll(/(\w+)=(\w+)/g)].map((pair) => pair.slice(1)),
    );
    for (const [key, value] of Object.entries(properties))
      if (key in ours)
        assert.ok([`${value}`, WALL_SIDES[value]].includes(ours[key]), `${key} at ${at}`);
  });
}

/** The first and last cell of each state in a box, and a sprinkling of the others. */
function sample(size, stateAt) {
  const ends = new Map();
  const chosen = [];
  for (let i = 0; i < size.x * size.y * size.z; i++) {
    const cell = new Vec3(
      i % size.x,
      Math.floor(i / size.x / size.z),
      Math.floor(i / size.x) % size.z,
    );
    const state = stateAt(cell);
    ends.set(state, [ends.get(state)?.[0] ?? cell, cell]);
    if (i % 397 === 0) chosen.push(cell);
  }
  return [...chosen, ...[...ends.values()].flat()];
}

function describe(block) {
  return { name: block.name, properties: block.getProperties() };
}

function describeNumeric({ type, metadata }) {
  const text = require('minecraft-data').legacy.pc.blocks[`${type}:${metadata}`];
  // Which plant an upper half belongs to is not stored in it.
  return type === 175 || !text ? null : { name: text.slice('minecraft:'.length).split('[')[0] };
}

const WORLDS = {
  'legacy-anvil-2012': '1.8.8',
  'ow-1.12.2': '1.12.2',
  'ow-1.13.2': '1.13.2',
  'ow-1.14.4': '1.14.4',
  'ow-1.16.5': '1.16.5',
  'ow-1.18.1': '1.18.1',
  'ow-1.20.6': '1.20.6',
  'nether-1.21.1': '1.21.1',
};

for (const [name, version] of Object.entries(WORLDS))
  test(`the save ${name}`, conformance, async () => {
    const path = join(data, 'minecraft/worlds', name);
    const copy = scratchFolder(); // the peer pads the files that it opens
    for (const file of readdirSync(join(path, 'region')))
      writeFileSync(join(copy, file), readFileSync(join(path, 'region', file)));
    const anvil = new (require('prismarine-provider-anvil').Anvil(version))(copy);
    const { min, max } = wendway('info', path);
    const corners = [];
    for (let z = min[2]; z < max[2]; z += 16)
      for (let x = min[0]; x < max[0]; x += 16) corners.push([x, 0, z]);
    const known = wendway('info', path, ...corners.map((at) => `--at=${at}`)).blocks.filter(
      (block) => block.name !== 'unknown',
    );
    const blocks = [];
    for (const share of [0.1, 0.5, 0.9]) {
      const [x, , z] = known[Math.floor(share * known.length)].at;
      const column = await anvil.load(x / 16, z / 16);
      const bottom = column.minY ?? 0;
      for (const cell of sample(new Vec3(16, 192, 16), (at) =>
        column.getBlockStateId(at.offset(0, bottom, 0)),
      )) {
        const block = column.getBlock(cell.offset(0, bottom, 0));
        const described = /^1\.(8|12)\./.test(version) ? describeNumeric(block) : describe(block);
        if (described) blocks.push({ at: [x + cell.x, bottom + cell.y, z + cell.z], ...described });
      }
    }
    await anvil.close();
    assert.ok(new Set(blocks.map((block) => block.name)).size > 5);
    compare(path, blocks);
  });

for (const name of ['smallhouse1.schem', 'parkour1.schem', 'viking-house1.schematic'])
  test(`the schematic ${name}`, conformance, async () => {
    const path = join(data, 'minecraft/schematics', name);
    const schematic = await require('prismarine-schematic').Schematic.read(readFileSync(path));
    const start = schematic.start();
    const blocks = sample(schematic.size, (at) => schematic.getBlockStateId(at.plus(start))).map(
      (cell) => {
        const block = schematic.getBlock(cell.plus(start));
        return {
          at: cell.toArray(),
          ...(name.endsWith('.schem') ? describe(block) : { name: block.name }),
        };
      },
    );
    compare(path, blocks);
  });

test('the peer reads a written schematic', async () => {
  const path = join(scratchFolder(), 'maze.schem');
  run('wendway', ['convert', '-', '-o', path], '####\n#SG#\n####\n');
  const schematic = await require('prismarine-schematic').Schematic.read(readFileSync(path));
  const names = [0, 1].map((x) => schematic.getBlock(new Vec3(x, 1, 1)).name);
  assert.deepEqual(names, ['stone', 'air']);
});
