import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { World } from 'wendway';

import { regionOf } from '../js/regions.js';
import { scratchFolder } from '../js/support.js';
import { refusalOf, visit } from './support.js';

visit(
  'the sample has a route through a door, and a cave to walk round',
  'world=sample',
  async (user, page) => {
    await user.seesStatus('seconds');
    await page.getByText('Doors swung').waitFor();
    await page.getByRole('img', { name: /height over time, between/ }).waitFor();

    const before = await user.picture();
    await page.mouse.move(700, 300);
    await page.mouse.wheel(0, -300);
    await page.waitForFunction(
      (old) => document.querySelector('.stage canvas').toDataURL() !== old,
      before,
    );

    await user.field('Slice').check();
    await user.seesStatus('came back to its start');
    await user.button('Pause').click();
    const status = await user.status();
    await user.reload('mode=slice');
    await user.seesStatus('choices');
    assert.equal(await user.status(), status);
  },
);

visit(
  'a schematic is routed by two clicks, and a bad one changes nothing',
  'level=',
  async (user) => {
    await user.seesStatus('moves');
    const floor = World.from(new Uint8Array(20 * 10).fill(1), [20, 1, 10]);
    await user.open('floor.schem', floor.write());
    await user.seesStatus('Click a start');
    await user.click([2, 5], [20, 10]);
    await user.seesStatus('Now click a goal');
    await user.click([17, 5], [20, 10]);
    await user.seesStatus('15 moves');
    await user.drag([17, 5], [12, 5], [20, 10]);
    await user.seesStatus('10 moves');
    assert.equal(
      JSON.parse(await user.save('Route (JSON)')).cost,
      floor.route([2, 5], [12, 5]).cost,
    );
    assert.match(String(await user.save('Route for the game')), /particle/);
    assert.equal(World.read(await user.save('Schematic')).block([19, 0, 9]), 'minecraft:stone');

    const cut = floor.write().subarray(0, 60);
    await user.open('cut.schem', cut);
    await user.seesAlert(`cut.schem: ${refusalOf(() => World.read(cut))}`);
    await user.button('Undo').click();
    await user.seesStatus('15 moves');
  },
);

visit('a world folder and a region file open, picked or dropped', 'world=sample', async (user) => {
  await user.seesStatus('seconds');
  const save = join(scratchFolder(), 'My world');
  for (const [folder, block] of [
    ['region', 'minecraft:stone'],
    ['DIM-1/region', 'mod:ash'],
  ]) {
    mkdirSync(join(save, folder), { recursive: true });
    writeFileSync(join(save, folder, 'r.0.0.mca'), regionOf(block));
  }
  await user.choose(save, 'Folder…');
  await user.seesStatus('My world');
  await user.click([3, 3], [16, 16]);
  await user.seesStatus('from 3, 16, 3');
  await user.field('Dimension').selectOption('nether');
  await user.seesAlert('mod:ash');

  await user.choose(join(save, 'region/r.0.0.mca'));
  await user.seesStatus('r.0.0.mca');

  await user.button('Levels').click();
  // A browser lists a folder a hundred entries at a time.
  for (let i = 0; i < 250; i++) writeFileSync(join(save, `${i}.json`), '');
  await user.drop(save);
  await user.seesStatus('My world');
  await user.button('Copy link').click();
  await user.seesAlert('a link cannot hold your own files');

  await user.drop(scratchFolder());
  await user.seesAlert('no file');
});
