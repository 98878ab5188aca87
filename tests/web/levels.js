import assert from 'node:assert/strict';
import { Level, generateLevel } from 'wendway';

import { refusalOf, PHONE, visit, visitInBoth } from './support.js';

const CODE = '5EEECGECDBGECDDHBICDHDABDH5';

visitInBoth(
  'a link opens a level, which is played, edited and saved',
  `level=${CODE}`,
  async (user, page) => {
    await user.seesStatus('8 moves');
    const level = Level.read(CODE);
    assert.equal(await user.field('Long code').inputValue(), level.longCode);

    const { path } = level.toGrid().route();
    await page.keyboard.press('ArrowUp');
    for (const [i, [x]] of path.slice(1).entries())
      await page.keyboard.press(x > path[i][0] ? 'ArrowRight' : 'ArrowDown');
    await user.seesStatus('you finished in 8');

    await user.button('Start again').click();
    await user.click([0.6, 0.1], [5.2, 5.2]);
    await page.keyboard.press('Shift+ArrowDown');
    await user.seesStatus('No route');
    for (const door of ['east', 'south']) level.setPassage([0, 0], door, false);
    assert.equal(await user.field('Short code').inputValue(), level.code);
    assert.equal(await user.field('Long code').inputValue(), level.longCode);
    assert.equal(String(await user.save('Short code')), `${level.code}\n`);
    assert.match(String(await user.save('Picture (SVG)')), /<svg/);

    await page.keyboard.press('Control+z');
    await user.button('Undo').click();
    await user.reload(CODE);
    await user.seesStatus('8 moves');
  },
);

visit(
  'codes are pasted or generated, and a bad one changes nothing',
  `level=${CODE}`,
  async (user) => {
    await user.seesStatus('8 moves');
    await user.fill({ 'Long code': 'SE,NE,SW,NW,02,02' });
    await user.seesStatus('2 moves');
    assert.equal(await user.field('Short code').inputValue(), '2EGFH2');

    await user.fill({ 'Short code': '2EGF2' });
    await user.seesAlert(refusalOf(() => Level.read('2EGF2')));
    await user.seesStatus('2 moves');

    await user.fill({ Width: 200, Height: 150, Loops: 0, Seed: 9 });
    await user.button('New level').click();
    await user.seesStatus('200 × 150 rooms');
    assert.equal(
      await user.field('Short code').inputValue(),
      generateLevel({ width: 200, height: 150, seed: 9 }).code,
    );
  },
);

visit(
  'a tap well off a room’s centre still walks there',
  'level=2EGFH2',
  async (user, page) => {
    await user.seesStatus('2 moves');
    await page.touchscreen.tap(...(await user.pixel([0.8, 0.3], [2.2, 2.2])));
    await user.seesStatus('you have made 1');
    assert.equal(await user.field('Short code').inputValue(), '2EGFH2');
  },
  PHONE,
);
