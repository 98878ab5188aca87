// The packed package in a page that Vite serves or builds.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { build, createServer } from 'vite';

import { startBrowser } from '../../web/tools/browser.js';
import { root, scratchFolder } from '../js/support.js';

const project = scratchFolder();
const [installed, built] = ['node_modules/wendway', 'dist'].map((path) => join(project, path));
for (const folder of [installed, built]) mkdirSync(folder, { recursive: true });
execFileSync('cp', ['-r', join(root, 'dist'), join(root, 'package.json'), installed]);
writeFileSync(join(project, 'index.html'), '<body><script type="module" src="/page.js"></script>');

const { browser, origin, close } = await startBrowser(built);
after(close);

function writePage(entry) {
  const use = `document.body.textContent = 'cost ' + Grid.read('S..G').route().cost;`;
  writeFileSync(
    join(project, 'page.js'),
    `import { Grid, init } from '${entry}'; await init(); ${use}`,
  );
}

async function assertWorksAt(url) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByText('cost 3').waitFor();
}

test('the dev server runs it with no settings', async (context) => {
  writePage('wendway');
  const server = await createServer({
    root: project,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  context.after(() => server.close());
  await server.listen();
  await assertWorksAt(server.resolvedUrls.local[0]);
});

test('a build from wendway/2d ships only the small module', async () => {
  writePage('wendway/2d');
  process.env.NODE_ENV = 'production'; // the dev server has set it otherwise
  await build({ root: project, logLevel: 'error' });
  const modules = readdirSync(join(built, 'assets')).filter((name) => name.endsWith('.wasm'));
  assert.match(modules.join(' '), /^wendway-2d\S+$/);
  await assertWorksAt(origin);
});
