import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { World } from 'wendway';

import { regionOf, wideRegionOf } from '../js/regions.js';
import { scratchFolder } from '../js/support.js';
import { refusalOf, visit, visitInBoth } from './support.js';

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

visitInBoth(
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

visit(
  'the walker leaves an island for its cave, and the picture holds the slice',
  'world=sample&mode=slice&walker=87,8,52',
  async (user, page) => {
    await user.seesStatus('it left an island');
    const choices = async () => Number(/[\d,]+/.exec(await user.status())[0].replace(',', ''));
    const around = await choices();
    const png = await user.save('This view (PNG)');
    assert.ok(png.readUInt32BE(20) > 0.95 * (await page.locator('.panes').boundingBox()).height);
    await user.field('From an island, go round its cave').uncheck();
    await user.seesStatus('round an island only');
    assert.ok((await choices()) < around);
  },
);

visit(
  'a click finds a safe place or says why not, and a route can end at a block',
  'level=',
  async (user) => {
    await user.seesStatus('moves');
    const lake = World.from(new Uint8Array(30 * 5).fill(1), [30, 1, 5]);
    for (let x = 5; x < 30; x++) for (let z = 0; z < 5; z++) lake.setBlock([x, 1, z], 'lava');
    lake.setBlock([0, 1, 0], 'gold_block');
    await user.open('lake.schem', lake.write());
    await user.seesStatus('Click a start');
    await user.click([25, 2], [30, 5]);
    await user.seesAlert('no safe place to stand within 8 blocks of 25, 2');
    await user.click([8, 2], [30, 5]);
    await user.seesStatus('from 4, 1, 2');
    for (const [block, status] of [
      ['gold_block', 'seconds'],
      ['beacon', 'no such block · 4,1,2 to beacon'],
    ]) {
      await user.fill({ 'Or go to a block': block });
      await user.press('Enter');
      await user.seesStatus(status);
    }
  },
);

visitInBoth(
  'a zipped world opens, and files that are none say why',
  'world=sample',
  async (user, page) => {
    await user.seesStatus('seconds');
    const note = new TextEncoder().encode('Remember to feed the cat.\nAnd buy milk, too.\n');
    for (const [name, contents, message] of [
      ['r.0.0.mca', Buffer.alloc(20_000, 'junk'), /r.0.0.mca: (?!no chunk in it)/],
      ['notes.zip', zipSync({ 'note.txt': note }), 'holds no Minecraft Java world'],
      ['cut.zip', 'PK', 'not a whole zip file'],
      ['note.txt', note, 'note.txt: '],
    ]) {
      await user.open(name, contents);
      await user.seesAlert(message);
    }
    await user.open(
      'Hills.zip',
      zipSync({ 'saves/Hills/region/r.0.0.mca': regionOf('minecraft:stone') }),
    );
    await user.seesStatus('Hills.zip');
    await user.click([3, 3], [16, 16]);
    await user.seesStatus('from 3, 16, 3');
    assert.equal(await page.getByRole('alert').count(), 0);
    await user.field('Dimension').selectOption('end');
    await user.seesAlert(/end/i);
    assert.equal(await user.field('Dimension').inputValue(), 'first');
  },
);

visitInBoth(
  'a large save is seen whole, and an area of it is saved',
  'world=sample',
  async (user, page) => {
    await user.seesStatus('seconds');
    const save = join(scratchFolder(), 'Large');
    mkdirSync(join(save, 'region'), { recursive: true });
    for (let i = 0; i < 25; i++) {
      const [x, z] = [i % 5, Math.floor(i / 5)];
      writeFileSync(join(save, `region/r.${x}.${z}.mca`), wideRegionOf('minecraft:stone', x, z));
    }
    await user.drop(save);
    await user.seesStatus('Large');
    await user.button('See all').click();
    await page.mouse.move(...(await user.pixel([100, 2500], [2560, 2560])));
    const [x, z] = (await page.locator('.readout').first().innerText()).match(/\d+/g);
    assert.ok(Math.abs(x - 100) < 8 && Math.abs(z - 2500) < 8, `${x}, ${z}`);

    await user.fill({ x: 2000, z: 9000 });
    await user.button('Go').click();
    await user.seesAlert('from z 0 to 2559');
    await user.fill({ z: 300 });
    await user.button('Go').click();
    await user.field('Area').check();
    await user.seesStatus('Drag across');
    await user.drag([63.5, 63.5], [73.5, 68.5], [128, 128]);
    await user.seesStatus('11 × 6 blocks');
    await user.seesStatus('from x 2000, z 300');
    const { min, max } = World.read(await user.save('Schematic')).summary().extent;
    assert.deepEqual([max[0] - min[0], max[2] - min[2]], [10, 5]);
  },
);

visit('a player who flies is quicker', 'world=sample', async (user, page) => {
  await user.seesStatus('seconds');
  const walking = parseFloat(await user.status());
  await user.field('Fly, in creative mode').check();
  await page.getByRole('term').filter({ hasText: 'Fly' }).waitFor();
  assert.ok(parseFloat(await user.status()) < walking / 2);
});
