// Long work: what shows while it runs, and how it gives way.
import assert from 'node:assert/strict';

import { visit } from './support.js';

const ROW = 'grid=1&size=9,1&costs=1&cells=a9&ends=0,0,8,0';
const endless = ({ method, args }) => method === 'search' && args[1] === 'dijkstra';

async function startEndlessSearch(user) {
  await user.field('Algorithm').selectOption('dijkstra');
  await user.seesStatus('Searching…');
}

visit(
  'an old route looks stale, and a new request replaces a long search',
  ROW,
  async (user, page) => {
    await user.seesStatus('Cost 8 ');
    const fresh = await user.picture();
    await startEndlessSearch(user);
    assert.notEqual(await user.picture(), fresh);
    assert.equal(await page.locator('.stale figcaption').first().isVisible(), true);
    await user.field('Algorithm').selectOption('astar');
    await user.seesStatus('Cost 8 ');
    assert.equal(await user.picture(), fresh);

    await startEndlessSearch(user);
    await user.open('level.txt', '2EGFH2');
    await user.seesStatus('2 moves');
  },
  { endless },
);

visit(
  'a cancelled route is not saved as the current one',
  'world=sample',
  async (user) => {
    await user.seesStatus('seconds');
    await user.field('Dig').check();
    await user.seesStatus('Searching…');
    await user.button('Cancel').click();
    await user.seesStatus('Cancelled');
    await user.button('Save').click();
    await user.button('Route (JSON)').click();
    await user.seesAlert('no route to save');
    await user.field('Dig').uncheck();
    await user.seesStatus('seconds');
  },
  { endless: ({ method, args }) => method === 'route' && args[2].dig },
);

visit(
  'Cancel spares a file that waits, and a cancelled first load says so',
  'level=',
  async (user) => {
    await user.seesStatus('Loading…');
    await user.button('Cancel').click();
    await user.seesStatus('Nothing is open');
    await user.button('Levels').click();
    await user.open('quest.txt', '1 3 9\nCPD\n');
    await user.button('Cancel').click();
    await user.seesStatus('Time 4 ');
  },
  { endless: ({ method }) => method === 'generateLevel' },
);

visit(
  'a slice that fails does not leave the last world’s on show',
  'world=sample&mode=slice',
  async (user, page) => {
    await user.seesStatus('choices');
    await user.button('Cave').click();
    await user.seesStatus('Searching…');
    await user.button('Cancel').click();
    await user.seesStatus('Cancelled');
    assert.equal(await page.getByText('Slice at').count(), 0);
  },
  { endless: ({ method, args }) => method === 'caveNear' && args[2] === 31 },
);
