// Other kinds of grid: that JavaScript passes them to C as the command does.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Grid, Volume, World } from 'wendway';

import { scratchFolder, wendway } from './support.js';

const folder = scratchFolder();
const numbers = (count, step) => Array.from({ length: count }, (_, i) => 1 + ((i * step) % 7));

function table(name, items, width) {
  const lines = items.map((item, i) => `${item}${(i + 1) % width ? ',' : '\n'}`);
  writeFileSync(join(folder, name), lines.join(''));
  return join(folder, name);
}

const costs = numbers(30, 11);
const map = [table('map.csv', costs, 5), '--header=no', '--index-column=no'];
const same = ({ cost, path }, command) =>
  assert.deepEqual({ cost, path }, { cost: command.cost, path: command.path });

test('links, step costs, spacing and avoided cells', () => {
  const [grid, factors] = [Grid.from(costs, 5), numbers(120, 3)];
  grid.setStepCosts(factors);
  grid.link([1, 0], [3, 3], 2);
  assert.deepEqual(grid.links(), [{ from: [1, 0], to: [3, 3], cost: 2 }]);
  const options = { spacing: [2, 3], stepCost: 'mean', avoid: [[4, 4]] };
  const flags = ['--spacing=2,3', '--step-cost=mean', '--avoid=4,4', '--link=1,0,3,3,2'];
  const file = table('steps.csv', factors, 20);
  const command = wendway(
    'route',
    ...map,
    '--from=0,0',
    '--to=4,5',
    ...flags,
    '--step-costs',
    file,
  );
  same(grid.route([0, 0], [4, 5], options), command);
  assert.throws(() => grid.setStepCosts([1, 2]), /step costs must be 4 or 8 numbers/);
  assert.throws(() => grid.link([0, 0], [9, 9], 1), /outside/);
});

test('a volume', () => {
  const volume = Volume.from(costs, [5, 2, 3]);
  const flags = ['--layers=3', '--from=0,1,0', '--to=4,0,2', '--neighbors=18', '--avoid=2,0,1'];
  const route = volume.route([0, 1, 0], [4, 0, 2], { neighbors: 18, avoid: [[2, 0, 1]] });
  same(route, wendway('route', ...map, ...flags));
  assert.equal(Volume.from([[[1, 2]], [[3, 4]]]).cost({ x: 0, y: 0, z: 1 }), 3);
  assert.throws(() => volume.route([0, 2, 0], [0, 0, 0]), /outside the volume/);
  assert.throws(() => Volume.from(costs, [5, 6]), /width, height, depth/);
  volume.prepare({ neighbors: 18 });
  const twin = Volume.from(costs, [5, 2, 3]);
  twin.loadIndex(volume.saveIndex());
  const again = twin.route([0, 1, 0], [4, 0, 2], { neighbors: 18, avoid: new Set([[2, 0, 1]]) });
  assert.ok(Math.abs(again.cost - route.cost) < 1e-9);
});

test('legends follow their terrain; sight, and the sources of a field', () => {
  const terrain = Grid.from([[0, 0, 0, 0, 0]]);
  const walker = terrain.withLegend({ 0: 1, 9: Infinity });
  const field = walker.field([0, 0], { mask: [0, 0, 0, 1, 0] });
  assert.deepEqual([...field.sources()], [0, 0, 1, 1, 1]);
  assert.equal(walker.lineOfSight([0, 0], [4, 0]), true);
  terrain.setCost([2, 0], 9);
  assert.equal(walker.lineOfSight([0, 0], [4, 0]), false);
  assert.throws(() => terrain.setCost([2, 0], 3), /no valid cost for the terrain id 3/);
  assert.equal(terrain.withLegend(new Map().set(0, 2).set(9, 7)).cost([2, 0]), 7);
  assert.throws(() => terrain.withLegend({ 0: 1, 9: null }), /terrain 9 must be a number/);
});

test('a misspelt block property is refused', () => {
  const set = () => World.create().setBlock([0, 0, 0], 'oak_slab[tpye=top]');
  assert.throws(set, /oak_slab has no property 'tpye'; it has type, waterlogged/);
});
