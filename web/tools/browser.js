// Serves the built playground on loopback and starts Chromium, for the tests and for pictures.
import { execFileSync } from 'node:child_process';
import { context } from 'esbuild';
import { chromium } from 'playwright-core';

/** @param {string} folder */
export async function startBrowser(folder) {
  const server = await context({});
  const { port } = await server.serve({ servedir: folder, host: '127.0.0.1', port: 0 });
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
  });
  const close = () => Promise.all([browser.close(), server.dispose()]);
  return { browser, origin: `http://127.0.0.1:${port}`, close };
}
