// The command's routes, walked twice: move by move by the judge, and whole by `--walk`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { Vec3 } from 'vec3';

import { impossibleMoves } from './judge.js';
import { Stage, randomFrom } from './prismarine.js';
import { junkyard, readTable, saveReader, turnsOf } from './scenes.js';
import { conformance, data, wendway } from './support.js';

// The judge has no redstone, crouching or falling gravel, lets nothing hurt, and has no keys for
// leaving water that hangs in the air.
const UNJUDGED = /^(plate-.*-door|sneak-under|floating-gravel|in-fire|puddle-pit|water-ledge)/;

const text = (at) => at.toArray().join(',');

function assertWalkable(route, stage, options, label) {
  assert.equal(route.status, 'found', label);
  const rules = {
    creative: options.includes('creative'),
    sprint: !options.includes('--no-sprint'),
  };
  assert.deepEqual(impossibleMoves(stage, route.path, rules), [], label);
  const { arrived, damage, position } = route.walk;
  assert.deepEqual({ arrived, damage }, { arrived: true, damage: 0 }, label);
  const end = route.path.at(-1);
  assert.ok(Math.hypot(position[0] - end.x - 0.5, position[2] - end.z - 0.5) <= 0.1, label);
}

test('the judge refuses what cannot be done, or hurts', () => {
  const { registry } = new Stage('1.21.4');
  const verdict = (blocks, [x, y]) => {
    const stage = new Stage('1.21.4');
    for (const [name, ...at] of [['stone', 0, 9], ['stone', x, y - 1], ...blocks])
      stage.setState(new Vec3(...at, 0), registry.blocksByName[name].defaultState);
    const path = [
      { x: 0, z: 0, feet: 10 },
      { x, z: 0, feet: y },
    ];
    return impossibleMoves(stage, path).length === 0;
  };
  assert.deepEqual([verdict([], [4, 10]), verdict([], [6, 10])], [true, false]);
  assert.deepEqual([verdict([], [1, 11]), verdict([], [1, 12])], [true, false]);
  assert.deepEqual([verdict([], [1, 7]), verdict([], [1, 6])], [true, false]);
  assert.equal(verdict([['fire', 1, 10]], [1, 10]), false);
});

test('routes through seeded junkyards can be walked', async () => {
  const optionSets = [[], ['--no-sprint'], ['--no-gap-jumps'], ['--dig', '--place', 4]];
  let walked = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const [scene, random] = [await junkyard(seed), randomFrom(seed * 7919)];
    const top = () => {
      const [stage, at] = [scene.stage(), scene.size.scaled(0)];
      at.set(
        Math.floor(random() * scene.size.x),
        scene.size.y,
        Math.floor(random() * scene.size.z),
      );
      while (at.y > 0 && stage.getBlock(at.offset(0, -1, 0)).name === 'air') at.y--;
      return stage.getBlock(at.offset(0, -1, 0)).name === 'stone' ? text(at) : top();
    };
    for (const options of optionSets) {
      const query = ['--from', top(), '--to', top(), ...options];
      const route = wendway('route', scene.file, ...query, '--walk');
      if (route.status !== 'found') continue;
      assertWalkable(route, scene.stage(), options, `junkyard ${seed} ${query.join(' ')}`);
      walked++;
    }
  }
  assert.ok(walked >= 36, `only ${walked} routes were found`);
});

for (const folder of ['scenes', 'courses', 'reports']) {
  test(`the ${folder} can be walked, turned all four ways`, conformance, async () => {
    const rows = readTable(join(data, 'minecraft', folder, 'cases.tsv'));
    for (const row of rows.filter(({ status }) => status === 'found')) {
      const options = row.options.split(' ').filter((word) => word && word !== '--walk');
      for await (const scene of turnsOf(join(data, 'minecraft', folder, row.file))) {
        const ends = ['--from', text(scene.place(row.from)), '--to', text(scene.place(row.to))];
        const route = wendway('route', scene.file, ...ends, ...options, '--walk');
        const label = `${row.file} to ${row.to}, turn ${scene.turn}`;
        if (UNJUDGED.test(row.file)) assert.ok(route.walk.arrived, label);
        else assertWalkable(route, scene.stage(), options, label);
      }
    }
  });
}

test('routes over real terrain can be walked', conformance, async () => {
  const rows = readTable(join(data, 'minecraft/worlds/routes.tsv'));
  for (const world of new Set(rows.map((row) => row.world))) {
    const folder = join(data, 'minecraft/worlds', world);
    const own = rows.filter((row) => row.world === world);
    const save = saveReader(folder, own[0].version);
    for (const { from, to } of own) {
      const route = wendway('route', folder, '--from', from, '--to', to, '--walk');
      assertWalkable(route, await save.stageAlong(route.path), [], `${world} from ${from}`);
    }
    await save.close();
  }
});
