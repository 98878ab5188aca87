import assert from 'node:assert/strict';
import { generateQuest } from 'wendway';

import { visit, visitInBoth } from './support.js';

const SIZE = [8, 1];

visitInBoth('a quest is painted, timed, shared and generated', 'quest=CCCDCCCC', async (user) => {
  await user.seesStatus('Time 4 ');
  await user.field('Princess').check();
  await user.click([1, 0], SIZE);
  await user.seesStatus('Time 6 ');
  await user.drag([3, 0], [6, 0], SIZE);
  await user.seesStatus('Time 12 ');
  await user.field('Wall').check();
  await user.click([4, 0], SIZE);
  await user.seesStatus('nothing leads to 6, 0');
  await user.button('Undo').click();

  await user.fill({ 'The dragon wakes at': 6 });
  await user.field('The dragon wakes at').blur();
  await user.reload('1+8+6');
  await user.seesStatus('Too late');
  assert.equal(String(await user.save('Quest')), '1 8 6\nCPCCCCDC\n');

  await user.fill({ Width: 30, Height: 20, Princesses: 8, 'Teleport pairs': 2, Seed: 1 });
  await user.button('New quest').click();
  const { time } = generateQuest({
    width: 30,
    height: 20,
    princesses: 8,
    teleports: 2,
    seed: 1,
  }).solve();
  await user.seesStatus(`Time ${time} `);
  const finished = await user.picture();
  await user.button('Step back').click();
  assert.notEqual(await user.picture(), finished);
});

visit(
  'the dragon passes over bushes, and a teleport is taken away by its tool',
  'quest=CDHHC1C1',
  async (user, page) => {
    await user.seesStatus('Time 2 ');
    await page.mouse.move(...(await user.pixel([1, 0], SIZE)));
    await page.mouse.down();
    await page.mouse.move(...(await user.pixel([4, 0], SIZE)), { steps: 6 });
    await page.mouse.up();
    await user.field('Teleport').check();
    await user.click([7, 0], SIZE);
    assert.match(String(await user.save('Quest')), /^CCHHD1CC$/m);
  },
);

visit(
  'every deed is listed, and every stranded princess is counted',
  `quest=CD${'P'.repeat(40)}`,
  async (user, page) => {
    await user.seesStatus('Time 42 ');
    assert.equal(await page.getByText('Princess saved').count(), 40);
    await user.click([39, 0], [42, 1]);
    await user.seesStatus('nothing leads to 40, 0 · or to 1 more');
  },
);

visit('a skipped title is mentioned', 'quest=CD', async (user) => {
  await user.seesStatus('Time 2 ');
  await user.open('short.txt', 'The short quest\n1 4 9\nCPHD\n');
  await user.seesAlert(/short.txt: .*title/);
});
