// Installs the package under the name mineflayer-pathfinder, with plugins that depend on that.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { root, scratchFolder } from '../js/support.js';

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd })).stdout.trim();

/** An `npm:` alias is looked up in a registry. This one has the package alone, in a scope. */
async function serve(t, tarball) {
  const manifest = { ...JSON.parse(readFileSync(join(root, 'package.json'))), name: '@t/wendway' };
  const server = createServer((request, response) => {
    if (request.url.endsWith('.tgz')) return response.end(readFileSync(tarball));
    const versions = { [manifest.version]: { ...manifest, dist: { tarball: `${url}/a.tgz` } } };
    const tags = { latest: manifest.version };
    response.end(JSON.stringify({ name: manifest.name, versions, 'dist-tags': tags }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  t.after(() => server.close());
  return url;
}

const USE = `
  import assert from 'node:assert';
  import { createRequire } from 'node:module';
  import { Grid, Movements, goals, pathfinder } from 'mineflayer-pathfinder';
  import Move from 'mineflayer-pathfinder/lib/move.js';
  const require = createRequire(import.meta.url);
  for (const name of ['mineflayer-pvp', 'mineflayer-collectblock']) {
    const theirs = createRequire(require.resolve(name));
    assert.equal(typeof require(name).plugin, 'function');
    assert.equal(theirs('mineflayer-pathfinder').pathfinder, pathfinder);
    assert.equal(theirs('mineflayer-pathfinder/lib/movements'), Movements);
  }
  const { GoalNear } = require('mineflayer-pathfinder/lib/goals');
  console.log(GoalNear === goals.GoalNear, new Move(1, 2, 3).hash, typeof Grid);`;

const TYPED = `
  import { createBot } from 'mineflayer';
  import { Movements, goals, pathfinder, type ComputedPath } from 'mineflayer-pathfinder';
  const bot = createBot({ username: 'a' });
  bot.loadPlugin(pathfinder);
  const goal: goals.Goal = new goals.GoalNear(1, 2, 3);
  export const path: ComputedPath = bot.pathfinder.getPathTo(new Movements(bot), goal);
  // @ts-expect-error A goal is needed.
  bot.pathfinder.goto(5);`;

test('an alias with an override serves a bot and the plugins that it uses', async (t) => {
  const project = scratchFolder();
  const pack = ['pack', '--silent', '--ignore-scripts', '--pack-destination', project];
  const registry = await serve(t, join(project, await run(root, 'npm', ...pack)));
  const dependencies = {
    'mineflayer-pathfinder': 'npm:@t/wendway@*',
    'mineflayer-collectblock': '1.6.0',
    'mineflayer-pvp': '1.3.2',
  };
  const overrides = { 'mineflayer-pathfinder': '$mineflayer-pathfinder' };
  writeFileSync(join(project, 'package.json'), JSON.stringify({ dependencies, overrides }));
  writeFileSync(join(project, '.npmrc'), `@t:registry=${registry}\nnoproxy=127.0.0.1\n`);
  await run(project, 'npm', 'install', '--prefer-offline', '--ignore-scripts', '--no-audit');

  writeFileSync(join(project, 'use.mjs'), USE);
  assert.equal(await run(project, 'node', 'use.mjs'), 'true 1,2,3 function');
  writeFileSync(join(project, 'use.ts'), TYPED);
  const tsc = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'node16', 'use.ts'];
  await run(project, join(root, 'node_modules/.bin/tsc'), ...tsc);
});
