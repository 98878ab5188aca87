// Runs the manual's examples. A comment that starts with an arrow shows what is printed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, scratchFolder } from './support.js';

const pages = ['javascript', 'switching'].map((name) => join(root, `docs/${name}.md`));
const page = pages.map((path) => readFileSync(path, 'utf8')).join('');
const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
assert.ok(examples.length > 0);

const cwd = scratchFolder();
mkdirSync(join(cwd, 'node_modules'));
symlinkSync(root, join(cwd, 'node_modules/wendway'));

examples.forEach((input, i) => {
  test(`example ${i + 1} prints what the page shows`, () => {
    const shown = [...input.matchAll(/\/\/ → ?(.*)/g)].map(([, line]) => line);
    const printed = execFileSync(process.execPath, ['--input-type=module'], {
      cwd,
      input,
      encoding: 'utf8',
    });
    assert.deepEqual(
      printed
        .trimEnd()
        .split('\n')
        .map((line) => line.trimEnd()),
      shown,
    );
  });
});
