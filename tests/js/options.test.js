// JavaScript takes just the options that C declares. tests/python holds the other faces to them.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';

import * as wendway from 'wendway';

const { declaredOptions } = createRequire(import.meta.url)('../../dist/node/generated/api.js');

const declared = (struct) =>
  declaredOptions[struct].flatMap((row) => (row.kind === 'group' ? declared(row.type) : row.key));

test('each call takes the options that its structs declare, and no other', () => {
  const grid = wendway.Grid.create(3, 3);
  const world = wendway.World.from(new Uint8Array(9).fill(1), [3, 1, 3]);
  // prettier-ignore
  const [a, b, p, q] = [[0, 0], [2, 2], [0, 1, 0], [2, 1, 2]];
  const calls = {
    route_options: (options) => grid.route(a, b, options),
    batch_options: (options) => grid.batch([[a, b]], options),
    field_options: (options) => grid.field(a, options),
    matrix_options: (options) => grid.costMatrix([a], [b], options),
    prepare_options: (options) => grid.prepare(options),
    grid_tour_options: (options) => grid.tour([a, b], options),
    plan_options: (options) => world.route(p, q, options),
    goal: (options) => world.route(p, q, options),
    world_batch_options: (options) => world.batch([[p, q]], options),
    world_tour_options: (options) => world.tour([p, q], options),
    quest_options: (options) => wendway.generateQuest({ seed: 1 }).solve(options),
    contour_options: (options) => world.contour(p, { facing: 'east', surface: 'down', ...options }),
    maze_options: wendway.generateMaze,
    level_options: wendway.generateLevel,
    quest_recipe: wendway.generateQuest,
    cave_options: wendway.generateCave,
    read_options: (options) => wendway.Grid.read('S.G', options),
  };
  for (const [struct, call] of Object.entries(calls)) {
    assert.throws(() => call({ other: 1 }), /there is no "other"/, struct);
    // A value that suits no option is refused for what it is, not for its name.
    for (const key of declared(`ww_${struct}`))
      assert.throws(
        () => call({ [key]: Symbol() }),
        (error) => !/there is no "\w+" in/.test(error.message),
        `${key} of ${struct}`,
      );
  }
});

test('an error names the option as JavaScript spells it', () => {
  const route = () => wendway.Grid.create(3, 3).route([0, 0], [2, 2], { agentSize: 0 });
  assert.throws(route, { message: 'agentSize must be 1 or more, not 0' });
});
