// Work is never lost: the browser keeps it, and links of every release open.
import assert from 'node:assert/strict';

import { PHONE, visit, visitInBoth } from './support.js';

visitInBoth(
  'a painted quest outlasts another view and a reload',
  'quest=CCCDCCCC',
  async (user) => {
    await user.seesStatus('Time 4 ');
    await user.field('Princess').check();
    await user.click([1, 0], [8, 1]);
    await user.seesStatus('Time 6 ');
    await user.button('Levels').click();
    await user.kept('quest', (link) => link.includes('CPC'));
    await user.reload('level=');
    await user.seesStatus('moves');
    await user.button('Quests').click();
    await user.seesStatus('Time 6 ');
  },
);

visit(
  'a map too large for a link outlasts a reload, and a look at a link',
  '',
  async (user, page) => {
    await user.seesStatus('Cost');
    const rows = Array.from({ length: 300 }, (_, y) => (y % 2 ? '.@' : '..').repeat(150));
    await user.open('large.map', `type octile\nheight 300\nwidth 300\nmap\n${rows.join('\n')}\n`);
    await user.seesStatus('300 × 300');
    await user.kept('grid', (link) => link.startsWith('#grid=&'));
    await user.reload('grid=&');
    await user.seesStatus('300 × 300');

    const visitAfresh = async (address) => {
      const [base] = page.url().split('#');
      await page.goto('about:blank');
      await page.goto(`${base}#${address}`);
    };
    await visitAfresh('grid=1&size=5,2&costs=1&cells=a10');
    await user.seesStatus('5 × 2');
    await user.reload('moves=');
    await user.seesStatus('5 × 2');
    await user.button('Undo').click();
    await user.seesStatus('300 × 300');
  },
);

visit(
  'a copied link holds a wake time that has only just been typed',
  'quest=CCCDCCCC',
  async (user, page) => {
    await user.seesStatus('Time 4 ');
    await user.field('The dragon wakes at').pressSequentially('77');
    await user.button('Copy link').dispatchEvent('click');
    await page.getByText('Copied').waitFor({ state: 'attached' });
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /1\+8\+77/);
  },
  { ...PHONE, permissions: ['clipboard-read', 'clipboard-write'] },
);

/** As version 0.1.0 wrote and answered them. */
const RELEASED_LINKS = {
  'grid=1&ends=0,0,4,0&size=5,2&costs=1,0&cells=a2ba7&algorithm=astar&versus=none&moves=four&show=search':
    'Cost 6 ',
  'grid=1&maze=wilson&recipe=24,16,0,7&versus=jps': 'Cost 130 ',
  'level=5EEECGECDBGECDDHBICDHDABDH5': '8 moves',
  'quest=CPHD.CNCC': 'Time 8 ',
  'world=cave&seed=7': '1,21,1 to 126,1,94',
};

visit('released links open the same maps', '', async (user) => {
  await user.seesStatus('Cost');
  for (const [address, status] of Object.entries(RELEASED_LINKS)) {
    await user.follow(address);
    await user.seesStatus(status);
  }
});
