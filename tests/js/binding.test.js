// The layer between JavaScript and the C headers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BadArgumentError, CancelledError, Grid, Level, World, generateMaze } from 'wendway';

import { Arena, Out, c, keep, read } from '../../dist/node/binding/index.js';
import { bytes, exported } from '../../dist/node/binding/module.js';
import { schema } from '../../dist/node/generated/api.js';
import { root } from './support.js';

test('each C function that a script calls is exported, and takes what its header says', () => {
  const folder = join(root, 'js');
  const scripts = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const source = scripts.map((name) => readFileSync(join(folder, name), 'utf8')).join();
  const called = new Set(source.match(/(?<=\bc\.)ww_\w+/g));
  assert.ok(called.size > 80);
  for (const name of called) {
    const { parameters, result } = schema.functions[name];
    assert.equal(exported(name).length, parameters.length + Number(result in schema.structs), name);
  }
});

test('a struct keeps the defaults of the fields that are left out', () => {
  const address = keep(
    'ww_route_options',
    { movement: { neighbors: 8 }, maxNodes: 7 },
    new Arena(),
  );
  const options = read('ww_route_options', address);
  const { neighbors, corners, agentSize } = options.movement;
  assert.deepEqual([neighbors, corners, agentSize], [8, 'never', 1]);
  assert.deepEqual([options.algorithm, options.maxNodes, options.trace], ['auto', 7, false]);
});

test('C writes through an Out', () => {
  const block = new Out();
  assert.equal(c.ww_block_parse('stone', block), true);
  assert.equal(block.value, 1);
});

test('values that C would misread are refused by name', () => {
  const grid = Grid.create(4, 4);
  const refused = (work, message) => assert.throws(work, { name: 'BadArgumentError', message });
  refused(() => grid.route([0.5, 0], [1, 1]), 'x of from must be a whole number, not 0.5');
  refused(() => grid.route([0, NaN], [1, 1]), 'y of from must be a whole number, not NaN');
  refused(() => grid.route({ x: 0 }, [1, 1]), 'y of from must be a whole number, not undefined');
  refused(() => grid.route([0, 0, 0], [1, 1]), /from must be \[x, y\] or \{x, y\}/);
  refused(() => grid.route([2 ** 32, 0], [1, 1]), /from -2147483648 to 2147483647/);
  refused(
    () => grid.route([0, 0], [1, 1], { neighbours: 8 }),
    'there is no "neighbours" in options',
  );
  refused(
    () => grid.route([0, 0], [1, 1], { corners: 'no' }),
    /one of never, one, always, not "no"/,
  );
  refused(() => grid.route([0, 0], [1, 1], { smooth: 'yes' }), /smooth must be true or false/);
  refused(() => grid.route([0, 0], [1, 1], { maxNodes: -1 }), /maxNodes must be from 0/);
});

test('nothing that a user passes is taken for an address', () => {
  const grid = Grid.create(4, 4);
  const attempts = [
    () => grid.tour(12345),
    () => grid.costMatrix(12345),
    () => grid.route([0, 0], 12345),
    () => grid.draw({ route: { status: 'found', points: 12345 } }),
    () => Grid.read('S G', { name: 12345 }),
    () => World.create().route([0, 0, 0], [1, 0, 0], { tools: 12345 }),
  ];
  for (const attempt of attempts) assert.throws(attempt, BadArgumentError, String(attempt));
});

test('objects and results survive the growth of memory', () => {
  const small = Grid.from([[1, 2, 3]]);
  const route = small.route([0, 0], [2, 0], { trace: true });
  const before = bytes().length;
  const large = Grid.from(
    new Float32Array(2000 * 2000).map((_, i) => 1 + (i % 7)),
    2000,
  );
  assert.ok(bytes().length > before);
  assert.equal(large.cost([5, 0]), 6);
  assert.deepEqual(small.route([0, 0], [2, 0], { trace: true }), route);
  large.free();
});

test('progress can cancel, and an exception from it reaches the caller', () => {
  const size = { width: 1500, height: 1500 };
  assert.throws(() => generateMaze({ ...size, onProgress: () => false }), CancelledError);
  const own = new RangeError('mine');
  const onProgress = () => {
    throw own;
  };
  assert.throws(
    () => generateMaze({ ...size, onProgress }),
    (error) => error === own,
  );
  assert.equal(generateMaze({ width: 2, height: 2 }).width, 5);
});

test('an object cannot be used once freed, nor freed while it works', () => {
  const maze = generateMaze({ width: 700, height: 700, seed: 1 });
  const options = { algorithm: 'dijkstra', onProgress: () => maze.free() };
  assert.throws(() => maze.route(undefined, undefined, options), /inside onProgress/);
  const [search, field] = [maze.search(), maze.field([1, 1])];
  maze.free();
  maze.free();
  for (const use of [() => maze.route(), () => search.step()])
    assert.throws(use, { name: 'WendwayError', message: 'this Grid has been freed' });
  assert.equal(field.cost([1, 1]), 0, 'a field outlives its grid');
});

test('work that is freed, or fails, leaves nothing behind', () => {
  const work = () => {
    const grid = Grid.read('S  #\n## G\n');
    grid.search().free();
    grid.field([0, 0]).free();
    grid.draw({ route: grid.route(), format: 'svg' });
    grid.tour([
      [0, 0],
      [2, 1],
    ]);
    grid.batch([
      [
        [0, 0],
        [2, 1],
      ],
    ]);
    grid.free();
    assert.throws(() => Level.read('2ZZ1'));
    assert.throws(() => Grid.read('', { format: 'movingai' }));
  };
  // With no leak, malloc comes back to the same state, and hands out the same blocks.
  const nextBlocks = () => {
    const arena = new Arena();
    const last = Math.max(...Array.from({ length: 5000 }, () => arena.allocate(8)));
    arena.release();
    return last;
  };
  const table = exported('__indirect_function_table');
  work();
  const before = [nextBlocks(), table.length];
  for (let i = 0; i < 300; i++) work();
  assert.deepEqual([nextBlocks(), table.length], before);
});

test('garbage gives its memory back', () => {
  const program = `
    import { Grid, World } from 'wendway';
    import { exported } from './dist/node/binding/module.js';
    const costs = new Float64Array(500 * 500).map((_, i) => 1 + i);
    const solid = new Uint8Array(128 ** 3).map((_, i) => i % 3);
    function makeGarbage() {
      const grid = Grid.from(costs, 500);
      grid.search([0, 0], [9, 9]).step(5);
      grid.field([0, 0], { maxCost: 50 });
      World.from(solid, [128, 128, 128]);
    }
    const sizes = [];
    for (let i = 0; i < 20; i++) {
      makeGarbage();
      gc();
      await new Promise((resolve) => setTimeout(resolve, 1));
      sizes.push(exported('sbrk')(0));
    }
    console.log(sizes[19] / sizes[3]);`;
  const options = { cwd: root, input: program, encoding: 'utf8' };
  const growth = execFileSync(process.execPath, ['--expose-gc', '--input-type=module'], options);
  assert.ok(Number(growth) < 1.5, growth);
});

test('the memory grows by shares of its size, so results that pile up cause few growths', () => {
  const [grid, sizes] = [Grid.create(128, 128), new Set()];
  const fields = Array.from({ length: 300 }, () => {
    sizes.add(bytes().length);
    return grid.field([0, 0]);
  });
  for (const field of fields) field.free();
  assert.ok(sizes.size <= 8, `${sizes.size} sizes`);
});
