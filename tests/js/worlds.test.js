// The package's worlds, held against the native command.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import {
  BadArgumentError,
  BadDataError,
  Grid,
  IoError,
  World,
  generateCave,
  openWorld,
} from 'wendway';

import { regionOf } from './regions.js';
import { conformance, data, root, scratchFolder, wendway } from './support.js';

/** A floor at y 0, from 0,0 to 9,2. */
const platform = () => World.from(new Uint8Array(30).fill(1), [10, 1, 3]);

test('a route opens a door, and a wall makes it dig or give up', () => {
  const world = platform();
  for (let z = 0; z < 3; z++) for (let y = 1; y < 4; y++) world.setBlock([5, y, z], 'dirt');
  const ends = [[0, 1, 1], { x: 9.7, y: 1.2, z: 1.5 }];
  assert.deepEqual(
    [world.route(...ends).status, world.route(...ends).cost],
    ['unreachable', Infinity],
  );
  assert.ok(world.route(...ends, { dig: true }).path.some((step) => step.dig));
  assert.equal(world.route(...ends, { tolerance: 5 }).status, 'found');

  world.setBlock([5, 1, 1], 'oak_door[facing=east,half=lower]');
  world.setBlock([5, 2, 1], 'oak_door[facing=east,half=upper]');
  const plan = world.route([0, 1], [9, 1]);
  assert.deepEqual(
    plan.path.flatMap((step) => step.use ?? []),
    [[5, 1, 1]],
  );
  assert.deepEqual(plan.path.at(-1), { x: 9, y: 1, z: 1, feet: 1, move: 'walk', cost: plan.cost });
  assert.equal(world.route(...ends, { avoid: ['oak_door'] }).status, 'unreachable');
  assert.equal(
    world.costMatrix([
      [0, 1],
      [9, 1],
    ])[0][1],
    plan.cost,
  );
  const { order, path } = world.tour([
    [0, 1],
    [9, 1],
    [3, 1],
  ]);
  assert.deepEqual([order, path.at(-1).x], [[0, 2, 1], 9]);
  assert.deepEqual(world.reach([0, 1, 1], 1), [{ cell: [0, 1, 1], cost: 0 }]);
  assert.deepEqual(world.find('oak_door'), [
    [5, 1, 1],
    [5, 2, 1],
  ]);
  assert.match(world.draw(plan, { format: 'svg', view: 'side' }), /<svg/);
  assert.match(world.toFunction(plan), /particle/);
});

test('a route goes to a block, keeps out of boxes, digs with a named tool and is walked', () => {
  const world = platform();
  world.setBlock([8, 1, 1], 'chest');
  const beside = world.route([0, 1], { block: 'chest' }, { walk: true });
  assert.deepEqual([beside.path.at(-1).x, beside.walk.arrived, beside.walk.damage], [7, true, 0]);
  assert.deepEqual(beside.walk.position.map(Math.floor), [7, 1, 1]);

  const avoidBoxes = [{ min: [2, 0, 0], max: [6, 9, 2] }];
  const barred = world.route([0, 1], [9, 1], { avoidBoxes, walk: true });
  assert.deepEqual([barred.status, barred.walk], ['unreachable', undefined]);
  assert.equal(world.route([0, 1], [7, 1], { avoid: 'stone' }).status, 'unreachable');

  for (let z = 0; z < 3; z++) for (let y = 1; y < 4; y++) world.setBlock([5, y, z], 'stone');
  const dug = world.route([0, 1], [7, 1], { dig: true, tools: ['iron_pickaxe'], walk: true });
  assert.ok(dug.walk.arrived && dug.cost < world.route([0, 1], [7, 1], { dig: true }).cost / 2);
  assert.equal(world.find('stone').length, 39);
  const flown = world.route([0, 1], [7, 9, 1], { creative: true, fly: true });
  assert.deepEqual([dug.optimal, flown.optimal, flown.path.at(-1).move], [true, false, 'fly']);
  assert.equal(world.route([0, 1], { block: 'beacon' }).absent, true);
  assert.throws(() => world.route([0, 1], [7, 1], { tools: ['spoon'] }), /no tool "spoon"/);
});

test('a batch gives the routes of its pairs, prepared or not', () => {
  const { world, from, to } = generateCave({ width: 24, height: 12, depth: 24, seed: 2 });
  const costs = [world.route(from, to).cost, world.route(to, from).cost, Infinity];
  const pairs = [
    [from, to],
    [to, from],
    [from, [0, 0, 0]],
  ];
  for (const prepare of ['never', 'always']) {
    const plans = world.batch(pairs, { prepare });
    assert.deepEqual(
      plans.map(({ cost }) => cost),
      costs,
    );
    assert.equal(plans[0].path.at(-1).x, to[0]);
  }
  assert.deepEqual(world.batch([]), []);
});

test('bad places and names are refused', () => {
  const world = platform();
  assert.throws(
    () => world.route([NaN, 1, 1], [9, 1, 1]),
    /x of from must be a whole number, not NaN/,
  );
  assert.throws(() => world.route([0, 1, 1], { x: 9 }), BadArgumentError);
  assert.throws(() => world.route([0, 0, 1], [9, 1, 1]), {
    name: 'BadArgumentError',
    message: /0,1,1/,
  });
  assert.throws(() => world.setBlock([0, 0, 0], 'stoen'), /no block "stoen"/);
  assert.throws(() => World.read('# #'), BadDataError);
  assert.throws(() => Grid.read(world.write()), /use World\.read/);
  assert.throws(() => openWorld(join(scratchFolder(), 'absent')), IoError);
});

test('a generated cave gives the routes and contours of the native command', () => {
  const { world, from, to } = generateCave({ width: 40, height: 16, depth: 40, seed: 4 });
  const file = join(scratchFolder(), 'cave.schem');
  writeFileSync(file, world.write());
  const [plan, native] = [
    openWorld(file).route(from, to),
    wendway('route', file, '--from', from, '--to', to),
  ];
  const places = ({ path }) => path.map(({ x, y, z, feet, move }) => [x, y, z, feet, move]);
  assert.deepEqual([plan.status, plan.cost, places(plan)], ['found', native.cost, places(native)]);

  const contour = world.contour(from, { facing: 'east', surface: 'down' });
  const walked = wendway('contour', file, '--from', from, '--facing', 'east', '--surface', 'down');
  assert.deepEqual([contour.status, contour.path], ['closed', walked.path]);
});

test('a maze becomes a schematic', () => {
  const { extent } = World.read(Grid.read('#S#\n#G#').write('schem')).summary();
  assert.deepEqual([extent.max[0], extent.max[2]], [2, 1]);
});

test('pixels are laid out by x and z, or across and down', () => {
  const world = World.create();
  world.setBlock([2, 0, 1], 'stone');
  const { width, height, data: top } = world.shade({ min: [0, 0, 0], max: [3, 5, 1] });
  assert.deepEqual(
    [width, height, [...top].filter((_, i) => i % 4 === 3)],
    [4, 2, [0, 0, 0, 0, 0, 0, 255, 0]],
  );
  const slice = world.shadeSlice({ min: [2, 0, 0], max: [2, 2, 1] });
  assert.deepEqual([slice.width, slice.height], [2, 3]);
  assert.notDeepEqual(slice.data.slice(-4), slice.data.slice(0, 4));
});

test('a save opens by folder, level.dat or region file, and warns once of a foreign block', () => {
  const save = join(scratchFolder(), 'world');
  for (const [folder, block] of [
    ['region', 'mod:marble'],
    ['../world_nether/DIM-1/region', 'minecraft:netherrack'],
  ]) {
    mkdirSync(join(save, folder), { recursive: true });
    writeFileSync(join(save, folder, 'r.0.0.mca'), regionOf(block));
  }
  writeFileSync(join(save, 'level.dat'), '');
  for (const path of ['.', 'level.dat', 'region', 'region/r.0.0.mca']) {
    const warnings = [];
    const world = openWorld(join(save, path), { onWarning: (message) => warnings.push(message) });
    assert.deepEqual(
      [world.block([1, 1, 1]), world.block([16, 1, 1]), world.surface(3, 3)],
      ['mod:marble', 'unknown', [3, 16, 3]],
    );
    assert.equal(warnings.filter((message) => message.includes('mod:marble')).length, 1);
  }
  assert.equal(openWorld(save, { dimension: 'nether' }).block([0, 0, 0]), 'minecraft:netherrack');
});

test('a failing store is reported in its own words', () => {
  const list = () => {
    throw new Error('the disk is asleep');
  };
  assert.throws(() => World.fromFolder({ list, read: () => 0 }), {
    name: 'IoError',
    message: /asleep/,
  });
});

const browser = await import('../../dist/wendway.js');
const module = readFileSync(join(root, 'dist/wendway.wasm'), 'base64');
await browser.init({ url: `data:application/wasm;base64,${module}` });

for (const [name, library] of [
  ['Node', { World }],
  ["the browser's build", browser],
]) {
  test(`in ${name}, damage that only a checksum shows is noticed`, () => {
    const damaged = regionOf('minecraft:stone', (packed) =>
      Buffer.from(packed.toString('latin1').replace('stone', 'water'), 'latin1'),
    );
    const warnings = [];
    const world = library.World.read(damaged, { onWarning: (message) => warnings.push(message) });
    assert.deepEqual([world.block([0, 0, 0]), warnings.length], ['unknown', 1]);

    const schematic = gzipSync(gunzipSync(platform().write()));
    assert.equal(
      library.World.read(Buffer.concat([schematic, Buffer.alloc(40)])).block([0, 0, 0]),
      'minecraft:stone',
    );
    assert.throws(() => library.World.read(schematic.subarray(0, -20)), { name: 'BadDataError' });
    assert.throws(() => library.World.read(gzipSync(Buffer.alloc(3e6, 10))), {
      name: /BadData|TooLarge/,
    });
    schematic[schematic.length - 6] ^= 1;
    assert.throws(() => library.World.read(schematic), { name: 'BadDataError' });
  });
}

test('every public save and schematic reads as it does natively', conformance, () => {
  const inside = (folder) =>
    readdirSync(join(data, folder))
      .filter((name) => !name.endsWith('.tsv'))
      .map((name) => join(data, folder, name));
  for (const path of inside('minecraft/worlds')) {
    const world = openWorld(path, { onWarning: assert.fail });
    const cells = world
      .chunks()
      .filter((_, i) => i % 40 === 0)
      .map(([x, z]) => [16 * x + 3, 40, 16 * z + 5]);
    const { blocks } = wendway('info', path, ...cells.flatMap((cell) => ['--at', cell]));
    assert.deepEqual(
      cells.map((cell) => world.block(cell).split('[')[0]),
      blocks.map(({ name }) => name),
      path,
    );
    world.free();
  }
  for (const path of inside('minecraft/schematics'))
    assert.equal(
      World.read(readFileSync(path), { onWarning() {} }).summary().chunks,
      wendway('info', path).chunks,
      path,
    );
});
