// Installs the package as users do, outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { root, scratchFolder } from '../js/support.js';

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

function projectWith(...installArguments) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', 'install', '--prefer-offline', ...installArguments);
  return project;
}

const USE = `
  const { world, from, to } = generateCave({ seed: 1 });
  console.log(Grid.read('S..G').route().cost, world.route(from, to).status);`;

function assertWorks(project) {
  const names = '{ Grid, generateCave }';
  assert.equal(
    run(project, 'node', '-e', `const ${names} = require('wendway'); ${USE}`),
    '3 found',
  );
  assert.equal(
    run(project, 'node', '--input-type=module', '-e', `import ${names} from 'wendway'; ${USE}`),
    '3 found',
  );
}

const TYPED = `
  import { Grid, generateCave, openWorld, type Route } from 'wendway';
  const route: Route = Grid.create(2, 2).route([0, 0], { x: 1, y: 1 }, { corners: 'one' });
  const feet: number = generateCave().world.route([0, 0], [1, 1]).path[0].feet;
  Grid.create(2, 2)[Symbol.dispose]();
  // @ts-expect-error There is no such algorithm.
  Grid.create(2, 2).route([0, 0], [1, 1], { algorithm: 'magic' });
  export { route, feet, openWorld };`;

test('the tarball installs with no scripts, and serves CommonJS, modules, types and bundlers', () => {
  const folder = scratchFolder();
  const project = projectWith(
    '--ignore-scripts',
    join(folder, run(root, 'npm', 'pack', '--silent', '--pack-destination', folder)),
  );
  assertWorks(project);

  const nodeTypes = [
    '--lib',
    'es2022',
    '--typeRoots',
    join(root, 'node_modules/@types'),
    '--types',
    'node',
  ];
  const tool = (name) => join(root, 'node_modules/.bin', name);
  for (const name of ['use.cts', 'use.mts']) writeFileSync(join(project, name), TYPED);
  run(
    project,
    tool('tsc'),
    '--strict',
    '--noEmit',
    '--module',
    'node16',
    ...nodeTypes,
    'use.cts',
    'use.mts',
  );

  writeFileSync(join(project, 'page.js'), "import { init } from 'wendway'; await init();");
  assert.match(
    run(project, tool('esbuild'), 'page.js', '--bundle', '--format=esm'),
    /wendway-2d\.wasm/,
  );
});

test('a git URL installs', () => {
  const repository = join(scratchFolder(), 'wendway');
  mkdirSync(repository);
  // A repository of the files as they are now, committed or not.
  const git = (...args) =>
    run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  git('init');
  git(`--work-tree=${root}`, 'add', '--all');
  git('commit', '--message=Everything');
  assertWorks(projectWith(`git+${pathToFileURL(repository)}`));
});
