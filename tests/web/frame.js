// What every view shares: loading, links, files, long work and small screens.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { PHONE, site, visit } from './support.js';

const MARKUP = '<img src=x onerror=alert(1)>';

visit('the first view is small, and only Minecraft loads the block table', '', async (user) => {
  await user.seesStatus('Cost');
  const files = () => new Set(user.requested.map((url) => basename(new URL(url).pathname)));
  const sizes = [...files()].map((name) => gzipSync(readFileSync(join(site, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 300_000, String(sizes));
  assert.ok(files().has('wendway-2d.wasm') && !files().has('wendway.wasm'));
  assert.ok(!readFileSync(join(site, 'wendway-2d.wasm')).includes('oak_door'));

  await user.button('Minecraft').click();
  await user.seesStatus('seconds');
  assert.ok(
    files().has('wendway.wasm') && readFileSync(join(site, 'wendway.wasm')).includes('oak_door'),
  );
});

visit(
  'bad links and files leave the work in place, and their text stays text',
  'level=2EGFH2',
  async (user, page) => {
    await user.seesStatus('2 moves');
    const links = {
      'level=2EGF2': 'This link cannot be opened',
      'grid=1&size=3,3&costs=1&cells=a5': '5 of the 9 cells',
      'grid=1&size=99999,99999': 'more than the playground shows',
      'grid=1&size=2,1&costs=-1&cells=a2': 'negative',
      'grid=7': 'version 1',
      'quest=CCC': 'dragon',
      [`world=${MARKUP}`]: MARKUP,
    };
    for (const [address, message] of Object.entries(links)) {
      await user.follow(address);
      await user.seesAlert(message);
    }
    await user.open(`${MARKUP}.map`, 'type octile\nheight 9\nwidth 9\nmap\n..');
    await user.seesAlert(`${MARKUP}.map: `);
    assert.equal(await page.locator('main img').count(), 0);
    await user.seesStatus('2 moves');

    const dataTransfer = await page.evaluateHandle(() => {
      const dragged = new DataTransfer();
      dragged.items.add(new File(['1 3 9\nCPD\n'], 'dropped.txt'));
      return dragged;
    });
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    await user.seesStatus('Time 4 ');
  },
);

visit(
  'a copied link opens the work as it is',
  'level=2EGFH2',
  async (user, page) => {
    await user.seesStatus('2 moves');
    await user.fill({ 'Short code': '4CCCFLJEMLFIH3' });
    await user.seesStatus('5 moves');
    await user.button('Copy link').click();
    await page.getByText('Copied').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto('about:blank');
    await page.goto(link);
    await user.seesStatus('5 moves');

    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await user.button('Copy link').click();
    await user.seesAlert('copy the address bar');
  },
  { permissions: ['clipboard-read', 'clipboard-write'] },
);

visit(
  'long work shows progress and can be cancelled',
  'grid=1&size=9,1&costs=1&cells=a9&ends=0,0,8,0',
  async (user, page) => {
    await user.seesStatus('Cost 8 ');
    await user.field('Kind').selectOption('wilson');
    await user.fill({ Width: 4097, Height: 4097 });
    await user.button('New map').click();
    await page.getByRole('progressbar').waitFor();
    await user.button('Cancel').dispatchEvent('click');
    await page.getByRole('progressbar').waitFor({ state: 'hidden' });
    await user.field('Rough 3').check();
    await user.click([4, 0], [9, 1]);
    await user.seesStatus('Cost 10 ');
  },
);

visit(
  'a dark phone fits every view, and takes taps and pinches',
  'grid=1&size=6,6&costs=1&cells=a36&ends=0,0,5,0&moves=four',
  async (user, page) => {
    await user.seesStatus('Cost 5 ');
    await page.touchscreen.tap(...(await user.pixel([2, 0], [6, 6])));
    await user.seesStatus('Cost 7 ');

    const [before, [x, y]] = [await user.picture(), await user.pixel([3, 0], [6, 6])];
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      screen.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((offset, id) => ({ x, y: y + offset, id })),
      });
    await touch('touchStart', 0, 40);
    await touch('touchMove', 0, 120);
    await touch('touchEnd');
    assert.notEqual(await user.picture(), before);
    // Chromium may take a tap this soon after a swipe for the end of its fling.
    await user.button('Fit to view').click();
    await page.waitForFunction(
      (old) => document.querySelector('.stage canvas').toDataURL() === old,
      before,
    );

    for (const [view, status] of Object.entries({
      Levels: 'moves',
      Quests: 'Time',
      Minecraft: 'seconds',
      Grids: 'Cost 7 ',
    })) {
      await user.button(view).tap();
      await user.seesStatus(status);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
  { ...PHONE, colorScheme: 'dark' },
);

visit('every map lets Tab and the browser’s own keys through', '', async (user, page) => {
  for (const view of ['Grids', 'Levels', 'Quests', 'Minecraft']) {
    await user.button(view).click();
    const map = page.getByRole('application').first();
    const isLetThrough = (init) =>
      map.evaluate((canvas, key) => canvas.dispatchEvent(new KeyboardEvent('keydown', key)), {
        ...init,
        cancelable: true,
        bubbles: true,
      });
    for (const key of [{ key: 'F5' }, { key: 'r', ctrlKey: true }, { key: 'f', ctrlKey: true }])
      assert.ok(await isLetThrough(key), `${view} ${key.key}`);
    await map.focus();
    await user.press('Tab');
    assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Zoom out');
  }
});

visit(
  'a message appears beside its control, in view on a phone, in the page’s words',
  '',
  async (user, page) => {
    await user.seesStatus('Cost');
    for (const [name, value, message] of [
      ['Loops %', 150, 'Loops % must be from 0 to 100'],
      ['Width', '', 'Width must be a whole number, from 3 to 8,193'],
    ]) {
      await user.fill({ [name]: value });
      await user.button('New map').tap();
      await user.seesAlert(message);
      const [notice, field] = [
        await page.getByRole('alert').boundingBox(),
        await user.field(name).boundingBox(),
      ];
      assert.ok(notice.y > field.y && notice.y < field.y + 80 && notice.y + notice.height <= 700);
    }
  },
  PHONE,
);
