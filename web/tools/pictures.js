// Takes screenshots of the playground.
//   node pictures.js SITE FILE.png   the picture for the README
//   node pictures.js SITE FOLDER     every view, at both widths and in both colour schemes
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

import { startBrowser } from './browser.js';

const VIEWS = {
  grids: 'grid=',
  race: 'grid=1&maze=division&recipe=14,17,0.6,4&algorithm=astar&versus=jps',
  field: 'grid=&show=field',
  hexes: 'grid=&moves=hex',
  levels: 'level=',
  quests: 'quest=',
  minecraft: 'world=sample',
  slice: 'world=sample&mode=slice',
};
const WIDTHS = { wide: { width: 1280, height: 800 }, phone: { width: 390, height: 780 } };

const [site, output] = process.argv.slice(2);
const { browser, origin, close } = await startBrowser(site);

/** @param {string} address @param {string} path @param {import('playwright-core').BrowserContextOptions} options */
async function shoot(address, path, options) {
  const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
  await page.goto(`${origin}/#${address}`);
  await page.getByRole('status').filter({ hasNotText: 'Loading' }).waitFor();
  // Tiles arrive after the status does.
  await page.waitForTimeout(address.startsWith('world') ? 1000 : 100);
  await page.screenshot({ path, fullPage: true });
  await page.close();
}

try {
  if (output.endsWith('.png')) await shoot(VIEWS.minecraft, output, { viewport: WIDTHS.wide });
  else {
    mkdirSync(output, { recursive: true });
    for (const [view, address] of Object.entries(VIEWS))
      for (const [width, viewport] of Object.entries(WIDTHS))
        for (const colorScheme of /** @type {const} */ (['light', 'dark']))
          await shoot(address, join(output, `${view}-${width}-${colorScheme}.png`), {
            viewport,
            colorScheme,
            hasTouch: width === 'phone',
          });
  }
} finally {
  await close();
}
