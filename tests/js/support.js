// What the Node tests share: where things are, and running the native programs.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const build = resolve(root, process.env.WENDWAY_BUILD ?? 'build');
export const data = resolve(root, process.env.WENDWAY_DATA ?? '../shared/data');

/** Options for a test that reads the public test data. */
export const conformance = { skip: !existsSync(data) && 'no public test data' };

/** The output of a program in the build folder. Status 1, which means no route, is no failure. */
export function run(program, args = [], input = '') {
  const options = { input, encoding: 'utf8', maxBuffer: Infinity };
  const done = spawnSync(join(build, program), args.map(String), options);
  if (done.error) throw done.error;
  if (done.status !== 0 && done.status !== 1) throw new Error(`${program}: ${done.stderr}`);
  return done.stdout;
}

/** What the command prints with --json. */
export function wendway(...args) {
  return JSON.parse(run('wendway', [...args, '--json']));
}

/** An empty folder that lasts as long as this test file runs. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'wendway-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
