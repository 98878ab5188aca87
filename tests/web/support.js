// Drives the built playground in a browser as a user would.
import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { after, test } from 'node:test';

import { startBrowser } from '../../web/tools/browser.js';
import { build } from '../js/support.js';

export const site = join(build, 'web');
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(({ close }) => close())));

async function browserNamed(name) {
  if (!browsers.has(name)) browsers.set(name, await startBrowser(site, name));
  return browsers.get(name);
}

/** The stage leaves this many pixels round a map that it fits. */
const MARGIN = 14;

class Visitor {
  requested = [];

  constructor(page, browser) {
    Object.assign(this, { page, browser });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async fill(values) {
    for (const [name, value] of Object.entries(values)) await this.field(name).fill(String(value));
  }

  async #waitForText(role, text) {
    const element = this.page.getByRole(role);
    await element
      .filter({ hasText: text })
      .waitFor()
      .catch(async () => assert.fail(`${role} is "${await element.allInnerTexts()}", not ${text}`));
  }

  seesStatus(text) {
    return this.#waitForText('status', text);
  }

  seesAlert(text) {
    return this.#waitForText('alert', text);
  }

  status() {
    return this.page.getByRole('status').innerText();
  }

  /** Where the centre of a cell is, on a map of this size that fits its stage. */
  async pixel([x, y], [width, height]) {
    const stage = await this.page.locator('.stage canvas').first().boundingBox();
    const scale = Math.min(
      (stage.width - 2 * MARGIN) / width,
      (stage.height - 2 * MARGIN) / height,
      160,
    );
    return [
      stage.x + stage.width / 2 + (x + 0.5 - width / 2) * scale,
      stage.y + stage.height / 2 + (y + 0.5 - height / 2) * scale,
    ];
  }

  async click(cell, size) {
    await this.page.mouse.click(...(await this.pixel(cell, size)));
  }

  /** `whileHeld` runs before the button is let go. */
  async drag(from, to, size, whileHeld) {
    await this.page.mouse.move(...(await this.pixel(from, size)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixel(to, size)));
    await whileHeld?.();
    await this.page.mouse.up();
  }

  /** What the first stage shows, after any drawing that is due. */
  picture() {
    return this.page.evaluate(async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return document.querySelector('.stage canvas').toDataURL();
    });
  }

  async choose(files, button = 'Open') {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.button(button).click(),
    ]);
    await chooser.setFiles(files);
  }

  open(name, contents, mimeType = 'text/plain') {
    return this.choose({ name, mimeType, buffer: Buffer.from(contents) });
  }

  /** Drags a folder in from the disk. */
  async drop(folder) {
    if (this.browser === 'firefox') return this.#simulateDrop(folder);
    const screen = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await screen.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  }

  /** Firefox's driver cannot drag from the disk, so the event is made here, round real files. */
  async #simulateDrop(folder) {
    const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    const input = await this.page.evaluateHandle(() =>
      Object.assign(document.createElement('input'), { type: 'file', multiple: true }),
    );
    if (paths.length) await input.setInputFiles(paths);
    await input.evaluate(
      ({ files }, fullPaths) => {
        const entries = fullPaths.map((fullPath, i) => ({
          isFile: true,
          fullPath,
          file: (done) => done(files[i]),
        }));
        const createReader = () => ({ readEntries: (done) => done(entries.splice(0, 100)) });
        const item = {
          webkitGetAsEntry: () => ({ isDirectory: true, createReader }),
          getAsFile() {},
        };
        const dataTransfer = { items: [item], types: ['Files'] };
        document.body.dispatchEvent(
          Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }),
        );
      },
      paths.map((path) => path.slice(dirname(folder).length)),
    );
  }

  async save(label) {
    await this.button('Save').click();
    if (this.browser === 'firefox') return this.#catchSaved(label);
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button(label).click(),
    ]);
    return readFile(await download.path());
  }

  /** Playwright hears of no downloads from an unpatched Firefox, so the file is taken on its way. */
  async #catchSaved(label) {
    await this.page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => {};
      window.saved = new Promise((done) => (URL.createObjectURL = done));
    });
    await this.button(label).click();
    return Buffer.from(
      await this.page.evaluate(async () => [...(await (await window.saved).bytes())]),
    );
  }

  /** Waits until the browser's storage holds a view's work, for which `holds` is true. */
  async kept(key, holds = () => true) {
    const read = (name) =>
      new Promise((done) => {
        indexedDB.open('wendway').onsuccess = ({ target }) =>
          (target.result.transaction('work').objectStore('work').get(name).onsuccess = (event) =>
            done(event.target.result?.link));
      });
    for (let link, tries = 0; !link || !holds(link); link = await this.page.evaluate(read, key))
      assert.ok(tries++ < 2000, `the storage has ${link}`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Loads the page afresh from its address, once that holds `part`. */
  async reload(part) {
    await this.page.waitForURL((url) => url.hash.includes(part));
    await this.page.reload();
  }

  follow(address) {
    return this.page.evaluate((hash) => (location.hash = hash), address);
  }
}

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

/** Has the workers never finish a request for which `isEndless({ method, args })` holds. */
function makeEndless(page, isEndless) {
  const hook = `addEventListener('message', ({ data }) => { while ((${isEndless})(data)); });`;
  return page.route(/(flat|worlds)\.js$/, async (route) => {
    const script = await readFile(join(site, basename(route.request().url())), 'utf8');
    await route.fulfill({ contentType: 'text/javascript', body: hook + script });
  });
}

/** A test that opens an address, and fails on any console error or request to elsewhere. */
export function visit(
  title,
  address,
  steps,
  { browser: name = 'chromium', endless, ...options } = {},
) {
  test(title, async () => {
    const { browser, origin } = await browserNamed(name);
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    const visitor = new Visitor(page, name);
    const problems = [];
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('request', (request) => visitor.requested.push(request.url()));
    try {
      if (endless) await makeEndless(page, endless);
      await page.goto(`${origin}/index.html#${address}`);
      await steps(visitor, page);
      assert.deepEqual(
        [...problems, ...visitor.requested.filter((url) => !url.includes(origin))],
        [],
      );
    } finally {
      // A worker that was just restarted may still be asking for its script.
      if (endless) await page.unrouteAll({ behavior: 'ignoreErrors' });
      await page.close();
    }
  });
}

/** One of the main jobs, which is done in Firefox too. */
export function visitInBoth(title, ...rest) {
  visit(title, ...rest);
  visit(`${title} (Firefox)`, ...rest, { browser: 'firefox' });
}

/** The library's message for bad input. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    return error.message;
  }
  assert.fail('the library took it');
}
