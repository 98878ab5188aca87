// Drags a goal across large maps in the playground, and prints JSON for bench_js.py.
//   node playground.js SITE
import { startBrowser } from '../web/tools/browser.js';

/* global document, requestAnimationFrame, PointerEvent, MutationObserver */

const SECONDS = 2;
/** Each has its goal at the middle, where the drag starts. */
const MAPS = {
  'open, 1024x1024': 'size=1024,1024&costs=1&cells=a1048576&ends=1,1,512,512',
  'maze, 1025x1025': 'maze=kruskal&recipe=512,512,0.3,1&ends=1,1,513,513',
  'weighted stripes, 1024x1024': `size=1024,1024&costs=1,3&cells=${'a1000b999'.repeat(524)}a1100&ends=1,1,512,512`,
};

/** Runs in the page: moves the held pointer round a circle, once a frame. */
async function drag({ x, y, seconds }) {
  let [frames, routes] = [0, 0];
  new MutationObserver(() => routes++).observe(document.querySelector('#status'), {
    childList: true,
  });
  for (const began = performance.now(); performance.now() - began < seconds * 1000; frames++) {
    const [clientX, clientY] = [x + 200 * Math.cos(frames / 20), y + 200 * Math.sin(frames / 20)];
    document
      .querySelector('.stage canvas')
      .dispatchEvent(new PointerEvent('pointermove', { pointerId: 1, clientX, clientY }));
    await new Promise(requestAnimationFrame);
  }
  return [frames / seconds, routes / seconds];
}

const { browser, origin, close } = await startBrowser(process.argv[2]);
const rows = [];
for (const [name, address] of Object.entries(MAPS)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${origin}/#grid=1&${address}`);
  await page.getByRole('status').filter({ hasText: 'Cost' }).waitFor();
  const stage = await page.locator('.stage canvas').first().boundingBox();
  const [x, y] = [stage.x + stage.width / 2, stage.y + stage.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  // The first moments of a drag may go to building a cost field.
  await page.evaluate(drag, { x, y, seconds: 1 });
  rows.push([name, ...(await page.evaluate(drag, { x, y, seconds: SECONDS }))]);
  await page.close();
}
await close();
console.log(JSON.stringify(rows));
