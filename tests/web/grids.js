import assert from 'node:assert/strict';
import { Grid, generateMaze } from 'wendway';

import { visit, visitInBoth } from './support.js';

const SIZE = [12, 8];
const EMPTY = 'grid=1&size=12,8&costs=1&cells=a96&ends=1,4,10,4&moves=four';

visitInBoth('walls and weights are painted, undone and shared', EMPTY, async (user, page) => {
  await user.seesStatus('Cost 9 ');
  await user.drag([5, 1], [5, 7], SIZE);
  await user.seesStatus('Cost 17 ');
  await user.field('Marsh 8').check();
  await user.click([5, 0], SIZE);
  await user.seesStatus('Cost 24 ');
  await user.button('Undo').click();
  await user.seesStatus('Cost 17 ');
  assert.equal(Grid.read(await user.save('Text maze')).route().cost, 17);
  await user.button('Redo').click();

  await user.drag([10, 4], [3, 4], SIZE, () => user.seesStatus('Cost 2 '));
  await page.keyboard.press('Control+z');
  await user.reload('ends=1,4,10,4&size=12,8&costs=1,8,0');
  await user.seesStatus('Cost 24 ');
  assert.equal(JSON.parse(await user.save('Route (JSON)')).cost, 24);
});

visitInBoth('the keyboard alone paints and zooms', EMPTY, async (user, page) => {
  await user.seesStatus('Cost 9 ');
  await page.getByRole('application').focus();
  await page.keyboard.press('Enter');
  await user.seesStatus('Cost 11 ');
  for (const key of ['ArrowUp', 'Shift+ArrowUp', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Space'])
    await page.keyboard.press(key);
  await user.seesStatus('Cost 13 ');
  const fitted = await user.picture();
  await page.keyboard.press('+');
  assert.notEqual(await user.picture(), fitted);
  await page.keyboard.press('0');
  assert.equal(await user.picture(), fitted);
});

visit(
  'two searches are compared, stepped and played',
  `${EMPTY}&versus=dijkstra`,
  async (user, page) => {
    await user.seesStatus('Cost 9 ');
    const captions = await page.locator('figcaption').allInnerTexts();
    ['astar', 'dijkstra'].forEach((algorithm, i) => {
      const { expanded } = Grid.create(...SIZE).route([1, 4], [10, 4], { algorithm });
      assert.match(captions[i], new RegExp(`\\b${expanded} expanded`));
    });

    const [slider, finished] = [user.field('Discoveries'), await user.picture()];
    await slider.fill('3');
    await user.button('Step forward').click();
    assert.equal(await slider.inputValue(), '4');
    assert.notEqual(await user.picture(), finished);
    await slider.fill(String((await slider.getAttribute('max')) - 3));
    await user.button('Play').click();
    await user.button('Play').waitFor();
    assert.equal(await user.picture(), finished);

    await user.field('Cost field').check();
    await slider.waitFor({ state: 'hidden' });
    assert.notEqual(await user.picture(), finished);
    await user.field('Moves').selectOption('eight');
    await user.field('Algorithm').selectOption('bfs');
    await user.seesAlert(/^Breadth-first .*A\*/);
  },
);

visit('mazes are generated, and maps open from text and pictures', EMPTY, async (user, page) => {
  await user.seesStatus('Cost 9 ');
  await user.field('Kind').selectOption('wilson');
  await user.fill({ Width: 21, Height: 11, Seed: 3 });
  await user.button('New map').click();
  const maze = generateMaze({ algorithm: 'wilson', width: 10, height: 5, seed: 3 });
  await user.reload('maze=wilson');
  await user.seesStatus(`Cost ${maze.route().cost} `);

  await user.open('plain.map', 'type octile\nheight 2\nwidth 4\nmap\n....\n@@@.\n');
  await user.seesStatus('Cost 4 ');

  // The paper round a maze is no way through it.
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 9, height: 10 });
    for (const x of [3, 5]) canvas.getContext('2d').fillRect(x, 2, 1, 6);
    return canvas.toDataURL().split(',')[1];
  });
  await user.open('corridor.png', Buffer.from(png, 'base64'), 'image/png');
  await user.seesStatus('Cost 5 ');

  await user.open('broken.png', 'no picture', 'image/png');
  await user.seesAlert('broken.png: ');
});

const STRIPES = `grid=1&size=1024,1024&costs=1,3&cells=${'a1000b999'.repeat(524)}a1100&ends=1,1,900,900`;

visit(
  'on a large map the route follows a drag, at the cost that a search gives',
  STRIPES,
  async (user, page) => {
    await user.seesStatus('Cost');
    const status = page.getByRole('status').locator('strong');
    const moveTo = async (cell) => {
      const before = await status.innerText();
      await page.mouse.move(...(await user.pixel(cell, [1024, 1024])));
      await status.filter({ hasNotText: before }).waitFor();
      return status.innerText();
    };
    await page.mouse.move(...(await user.pixel([900, 900], [1024, 1024])));
    await page.mouse.down();
    await moveTo([800, 900]);
    const whileHeld = await moveTo([350, 512]);
    await page.mouse.up();
    await page.locator('figcaption').filter({ hasText: 'A*' }).first().waitFor();
    assert.equal(await status.innerText(), whileHeld);
  },
);

async function dragByKeys(user, key, times) {
  await user.page.keyboard.down('Shift');
  await user.press(...Array(times).fill(key));
  await user.page.keyboard.up('Shift');
}

visit('Shift and the arrows make one stroke', EMPTY, async (user, page) => {
  await user.seesStatus('Cost 9 ');
  await page.getByRole('application').focus();
  await user.press(...Array(4).fill('ArrowUp'));
  await dragByKeys(user, 'ArrowDown', 8);
  await user.seesStatus('No route');
  assert.doesNotMatch(await page.locator('figcaption').first().innerText(), /\b0 expanded/);
  await user.press('Control+z');
  await user.seesStatus('Cost 9 ');

  await user.press(...Array(3).fill('ArrowUp'), ...Array(4).fill('ArrowRight'));
  await dragByKeys(user, 'ArrowLeft', 6);
  await user.seesStatus('Cost 3 ');
  await page.waitForURL(/ends=1,4,4,4&size=12,8&costs=1&cells=a96/);
});

visit(
  'a small cell beside the start is painted',
  'grid=1&size=200,3&costs=1&cells=a600&ends=50,1,150,1&moves=four',
  async (user) => {
    await user.seesStatus('Cost 100 ');
    await user.click([51, 1], [200, 3]);
    await user.seesStatus('Cost 102 ');
  },
);

const MARSH_GOAL = 'grid=1&size=5,2&costs=1,8&cells=a4ba5&ends=1,1,4,0&moves=eight';

visit(
  'a save keeps what it can and names the rest, and opening keeps the moves',
  MARSH_GOAL,
  async (user, page) => {
    await user.seesStatus('Cost 10.41 ');
    const text = await user.save('Text maze');
    await user.seesAlert('map.txt cannot hold the weight under the start or goal');
    await user.open('map.txt', text);
    await user.seesStatus('Cost 3.41 ');
    await page.waitForURL(/ends=1,1,4,0.*moves=eight/);

    const rooms = 'o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n';
    await user.open('mouse.txt', rooms);
    await user.seesStatus(`Cost ${Grid.read(rooms).route().cost} `);
    await user.button('Undo').click();
    await user.seesStatus('Cost 3.41 ');
  },
);

const sizeOfPng = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

visit(
  'what is saved is what is shown',
  `${EMPTY}&algorithm=dfs&versus=astar`,
  async (user, page) => {
    const { cost, path } = Grid.create(...SIZE).route([1, 4], [10, 4], { algorithm: 'dfs' });
    await user.seesStatus(`Cost ${cost} `);
    assert.deepEqual(JSON.parse(await user.save('Route (JSON)')).path, path);
    const pane = await page.locator('.pane').first().boundingBox();
    assert.ok(sizeOfPng(await user.save('This view (PNG)'))[0] > 1.9 * pane.width);
  },
);

visit('a maze of 0s and 1s asks which is the wall', EMPTY, async (user) => {
  await user.seesStatus('Cost 9 ');
  for (const [digit, status] of [
    ['1', 'Cost 6 '],
    ['0', 'Cost 1 '],
  ]) {
    await user.open('bits.csv', '0,1,0\n0,1,0\n0,0,0\n');
    await user.button(digit).click();
    await user.seesStatus(status);
  }
});

visit(
  'hexes are routed and painted, and a link leads one way',
  EMPTY.replace('four', 'hex'),
  async (user, page) => {
    await user.seesStatus('Cost 9 ');
    await user.click([5.8, 3], SIZE); // the odd rows lie half a cell to the right
    await page.waitForURL(/cells=a41ba54/);
    await user.field('Link').check();
    await user.drag([8, 2], [2, 4], SIZE);
    await page.waitForURL(/links=8,2,2,4/);
    await user.seesStatus('Cost 9 ');
    await user.drag([2, 4], [8, 4], SIZE);
    await user.reload('links=8,2,2,4,2,4,8,4');
    await user.seesStatus('Cost 4 ');
    await user.field('Link').check();
    await user.click([2, 4], SIZE);
    await user.seesStatus('Cost 9 ');
  },
);
