// Serves the built playground on loopback and starts a browser, for the tests and for pictures.
import { execFileSync } from 'node:child_process';
import { context } from 'esbuild';
import { chromium, firefox } from 'playwright-core';

/** @param {string} program */
const pathOf = (program) => execFileSync('which', [program], { encoding: 'utf8' }).trim();

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? pathOf('chromium'),
      args: ['--disable-gpu', '--disable-quic'],
    }),
  // This channel drives an unpatched Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: process.env.FIREFOX ?? pathOf('firefox-esr'),
    }),
};

/** @param {string} folder @param {keyof typeof LAUNCHERS} name */
export async function startBrowser(folder, name = 'chromium') {
  const server = await context({});
  const { port } = await server.serve({ servedir: folder, host: '127.0.0.1', port: 0 });
  const browser = await LAUNCHERS[name]();
  const close = () => Promise.all([browser.close(), server.dispose()]);
  return { browser, origin: `http://127.0.0.1:${port}`, close };
}
