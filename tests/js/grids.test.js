// The package's 2D API, held against a plain search and against the native command.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  BadArgumentError,
  BadDataError,
  Grid,
  Level,
  Quest,
  TooLargeError,
  detectFormat,
  formats,
  generateLevel,
  generateMaze,
  generateQuest,
  mazeAlgorithms,
  solveTour,
} from 'wendway';

import { conformance, data, run, scratchFolder, wendway } from './support.js';

const CODE = '5EEECGECDBGECDDHBICDHDABDH5';

function randomRows(seed, choices) {
  const random = () => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) / 2 ** 32;
  const row = () =>
    Array.from({ length: 13 }, () => choices[Math.floor(random() * choices.length)]);
  const rows = Array.from({ length: 9 }, row);
  rows[0][0] = rows[8][12] = 1;
  return rows;
}

/** Every cell's cost from the top left, by relaxing until nothing changes. */
function plainCosts(rows, neighbors) {
  const best = rows.map((row) => row.map(() => Infinity));
  const steps = [-1, 0, 1]
    .flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]))
    .filter(([dx, dy]) => neighbors === 8 || !dx || !dy);
  best[0][0] = 0;
  for (let changed = true; changed;) {
    changed = false;
    rows.forEach((row, y) =>
      row.forEach((cost, x) => {
        for (const [dx, dy] of steps) {
          if (!cost || !rows[y + dy]?.[x + dx] || !rows[y + dy][x] || !row[x + dx]) continue;
          const through = best[y + dy][x + dx] + cost * Math.hypot(dx, dy);
          if (through < best[y][x]) [best[y][x], changed] = [through, true];
        }
      }),
    );
  }
  return best;
}

const assertClose = (actual, wanted) =>
  assert.ok(
    actual === wanted || Math.abs(actual - wanted) < 1e-5 * wanted,
    `${actual} is not ${wanted}`,
  );

test('every way of searching gives the least cost', () => {
  for (let seed = 1; seed <= 40; seed++) {
    const rows = randomRows(seed, seed % 2 ? [0, 1, 1, 1] : [0, 1, 1, 2.5, 9]);
    const options = { neighbors: seed % 4 < 2 ? 4 : 8 };
    const [grid, wanted, ends] = [
      Grid.from(rows),
      plainCosts(rows, options.neighbors),
      [
        [0, 0],
        [12, 8],
      ],
    ];
    const route = grid.route(...ends, options);
    assertClose(route.cost, wanted[8][12]);
    assert.equal(route.status, route.cost < Infinity ? 'found' : 'unreachable');
    const walked = route.path
      .slice(1)
      .reduce(
        (sum, [x, y], i) =>
          sum + rows[y][x] * Math.hypot(x - route.path[i][0], y - route.path[i][1]),
        0,
      );
    if (route.status === 'found') assertClose(walked, route.cost);

    grid
      .field([0, 0], options)
      .costs()
      .forEach((cost, i) => assertClose(cost, wanted.flat()[i]));
    assertClose(grid.batch([ends], options)[0].cost, route.cost);
    assertClose(grid.costMatrix(ends, ends, options)[0][1], route.cost);
    assert.notEqual(grid.prepare(options).kind, 'none');
    assertClose(grid.route(...ends, options).cost, route.cost);
  }
});

test('rows, booleans and every typed array make the same grid', () => {
  const flat = [1, 0, 1, 1, 1, 1];
  const typed = [
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint32Array,
    Float32Array,
    Float64Array,
  ];
  const grids = [
    Grid.from([flat.slice(0, 3), flat.slice(3)]),
    Grid.from([Uint8Array.of(1, 0, 1), [true, true, true]]),
    Grid.from(flat, 3),
    Grid.from(Buffer.from([9, ...flat]).subarray(1), 3),
    Grid.from(BigInt64Array.from(flat, BigInt), 3),
    ...typed.map((type) => Grid.from(type.from(flat), 3)),
  ];
  for (const grid of grids)
    assert.deepEqual(grid.costs(), { width: 3, height: 2, costs: Float64Array.from(flat) });
});

test('bad input gets a named error with its place', () => {
  assert.throws(() => Grid.from([[1, 1], [1]]), /row 1 of the costs must be a list of 2/);
  assert.throws(() => Grid.from([[1, '1']]), /item 1 of row 0/);
  assert.throws(() => Grid.from([1, 1, 1], 2), /3 costs do not make rows of 2/);
  assert.throws(() => Grid.from([[1, -1]]), { name: 'BadDataError', message: /x=1, y=0/ });
  assert.throws(() => Grid.create(1e6, 1e6), TooLargeError);
  assert.throws(() => Grid.create(2, 2).route([0, 0], [2, 0]), BadArgumentError);
  assert.throws(
    () => Grid.read('type octile\nheight 2\nwidth 2\nmap\n..', { name: 'short.map' }),
    /short\.map/,
  );
  assert.throws(() => Level.read('2AB2'), BadDataError);
});

test('a sliced search starts again after an edit', () => {
  const grid = Grid.create(30, 3);
  const search = grid.search([0, 1], [29, 1], { algorithm: 'astar' });
  assert.equal(search.step(5).status, 'searching');
  assert.equal(grid.route([0, 0], [1, 0]).cost, 1);
  grid.setCost([2, 1], 0);
  let route;
  do route = search.step(5);
  while (route.status === 'searching');
  assert.equal(route.cost, 31);
});

test('a field leads each cell to its nearest source', () => {
  const field = Grid.create(7, 1).field([[0, 0], { x: 6, y: 0 }]);
  assert.deepEqual(
    [field.next([2, 0]), field.next([4, 0]), field.next([0, 0])],
    [[1, 0], [5, 0], undefined],
  );
  assert.deepEqual([field.path([4, 0]).join(' '), field.path([9, 9])], ['4,0 5,0 6,0', []]);
  assert.deepEqual([field.reached, field.farthest, field.cost([9, 9])], [7, 3, Infinity]);
});

test('an index can be saved, and fits only its own grid', () => {
  const [maze, twin, other] = [1, 1, 2].map((seed) => generateMaze({ seed }));
  const { kind } = maze.prepare();
  twin.loadIndex(maze.saveIndex());
  assert.equal(twin.index.kind, kind);
  assert.throws(() => other.loadIndex(maze.saveIndex()), BadDataError);
});

test('generators, routes and pictures match the native command byte for byte', () => {
  const file = join(scratchFolder(), 'map.txt');
  for (const algorithm of mazeAlgorithms) {
    const native = run('wendway', [
      'generate',
      'maze',
      '--size',
      '9x7',
      '--seed',
      5,
      '--algorithm',
      algorithm,
    ]);
    assert.equal(generateMaze({ width: 9, height: 7, seed: 5, algorithm }).write(), native);
    writeFileSync(file, native);
    const { status, cost, optimal, expanded, path } = Grid.read(native).route();
    assert.deepEqual({ status, cost, optimal, expanded, path }, wendway('route', file));
  }
  const grid = Grid.read(readFileSync(file));
  run('wendway', ['route', file, '-o', `${file}.svg`]);
  assert.equal(
    grid.draw({ route: grid.route(), format: 'svg' }),
    readFileSync(`${file}.svg`, 'utf8'),
  );

  const level = run('wendway', ['generate', 'level', '--size', '6x4', '--seed', 2n ** 63n + 1n]);
  assert.equal(generateLevel({ width: 6, height: 4, seed: 2n ** 63n + 1n }).code, level.trim());
  const quest = run('wendway', ['generate', 'quest', '--size', '20x10', '--seed', 3]);
  assert.equal(generateQuest({ width: 20, height: 10, seed: 3 }).write(), quest);
});

test('a title above a level or a quest is skipped with a warning', () => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  assert.equal(Level.read(`My first level\n${CODE}`, { onWarning }).code, CODE);
  assert.deepEqual(Quest.read('The short quest\nCPHD', { onWarning }).rows(), ['CPHD']);
  assert.match(warnings.join('\n'), /^.*title.*\n.*title.*$/);
});

test('a level keeps its code, counts rooms and takes edits', () => {
  const level = Level.read(CODE);
  assert.equal(Level.read(level.longCode).code, CODE);
  assert.deepEqual(
    [level.summary().moves, level.toGrid().route().cost, Grid.read(CODE).route().cost],
    [8, 8, 8],
  );
  assert.deepEqual(level.doors([0, 0]), ['south', 'east']);
  assert.equal(
    level.toGrid().tour([
      [0, 0],
      [4, 4],
    ]).cost,
    8,
  );
  for (const door of level.passages([0, 0])) level.setPassage([0, 0], door, false);
  assert.equal(level.summary().moves, undefined);
  assert.equal(detectFormat(CODE), 'code');
  assert.ok(formats().some(({ name, canWrite }) => name === 'movingai' && canWrite));
});

test('tours take the best order', () => {
  const places = [0, 9, 2, 5];
  const tour = solveTour(places.map((a) => places.map((b) => Math.abs(a - b))));
  assert.deepEqual(tour, {
    status: 'found',
    cost: 9,
    order: [0, 2, 3, 1],
    optimal: true,
    lowerBound: 9,
  });
  const walk = Grid.create(10, 1).tour(
    places.map((x) => [x, 0]),
    { closed: true },
  );
  assert.deepEqual([walk.cost, walk.order.length, walk.path.length], [18, 4, 19]);
  assert.throws(() => solveTour([[0, 1]]), BadArgumentError);
});

test('a quest is solved, edited and written', () => {
  const quest = Quest.read('CPHD\n');
  assert.equal(quest.wake, Infinity);
  const { status, time, dragonTime, legs } = quest.solve();
  assert.deepEqual(
    [status, time, dragonTime, legs.map((leg) => leg.letter)],
    ['found', 8, 5, ['D', 'P']],
  );
  quest.wake = 4;
  assert.equal(quest.solve().status, 'too-late');
  quest.setLetter([2, 0], 'N');
  assert.deepEqual(
    [quest.solve().cutOff, quest.rows(), quest.write()],
    [[3, 0], ['CPND'], '1 4 4\nCPND\n'],
  );
});

test('a contour goes round a room', () => {
  const { status, path } = Grid.create(2, 2).contour([0, 1], { facing: 'east', surface: 'down' });
  assert.deepEqual([status, path.length], ['closed', 8]);
});

test('published routes have their published lengths, prepared or not', conformance, () => {
  const file = join(data, 'movingai/dao/den520d.map');
  const rows = readFileSync(`${file}.scen`, 'utf8').trim().split('\n').slice(1);
  const queries = rows.map((row) => row.split(/\s+/).slice(4).map(Number));
  const pairs = queries.map((query) => [query.slice(0, 2), query.slice(2, 4)]);
  for (const prepare of ['never', 'always']) {
    const routes = Grid.read(readFileSync(file)).batch(pairs, { prepare });
    routes.forEach(({ cost }, i) => assert.ok(Math.abs(cost - queries[i][4]) < 0.01));
  }
});

test('a list of strings is a maze', () => {
  for (const grid of [Grid.from([' S#G', '    ']), Grid.read([' S#G', '    '])])
    assert.deepEqual([grid.width, grid.height, grid.route().cost], [4, 2, 4]);
  assert.throws(() => Grid.read('0,1,2\n3,3,3\n'), /header: 'yes'/);
  assert.equal(Grid.read('7,8\n3,3\n', { indexColumn: 'yes' }).width, 1);
});

test('a long path is made when it is read, and acts as plain data', () => {
  const grid = Grid.create(100, 1);
  const cells = Array.from({ length: 100 }, (_, x) => [x, 0]);
  const [changed, copied, proxied, set] = Array.from({ length: 4 }, () =>
    grid.route([0, 0], [99, 0]),
  );
  grid.free();
  changed.points[1][0] = 5;
  assert.deepEqual(changed.path, cells);
  assert.equal(changed.path, changed.path);
  assert.deepEqual(structuredClone(copied), JSON.parse(JSON.stringify(copied)));
  assert.deepEqual({ ...new Proxy(proxied, {}) }.path, cells);
  set.path = [];
  assert.deepEqual(set.path, []);
});

test('options that change between calls, even in one object, are heeded', () => {
  const [grid, options] = [Grid.create(3, 3), { neighbors: 8 }];
  const cost = (given) => grid.route([0, 0], [2, 2], given).cost.toFixed(1);
  const costs = [
    cost(options),
    cost(),
    cost(options),
    cost(Object.assign(options, { neighbors: 4 })),
  ];
  assert.deepEqual(costs, ['2.8', '4.0', '2.8', '4.0']);
  for (let i = 0; i < 2; i++) assert.throws(() => cost({ neighbors: 5 }), /neighbors/);
});

test('writing warns of lost marks', () => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const maze = Grid.read('S.\n#G\n');
  maze.write('text', { onWarning });
  maze.write('movingai', { onWarning });
  assert.deepEqual(warnings, [
    "movingai: this format does not keep this map's start and goal marks",
  ]);
});
