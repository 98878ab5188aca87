import type { Algorithm } from 'wendway';

import { box } from '../shell/dom.js';
import type { Picked, SaveChoice } from '../shell/files.js';
import { ask } from '../shell/notice.js';
import { count, messageOf, number } from '../shell/text.js';
import { Timeline } from '../shell/timeline.js';
import { View, type Address } from '../shell/view.js';
import { Camera, type XY } from '../stage/camera.js';
import type { Painter } from '../stage/painter.js';
import { onPaletteChange, palette } from '../stage/palette.js';
import { pictureChoice } from '../stage/picture.js';
import { Cancelled } from '../worker/engine.js';
import { flat } from '../worker/engines.js';
import {
  blankBoard,
  boardAddress,
  boardOf,
  firstBoard,
  type Board,
  type MazeRecipe,
} from './board.js';
import { Editor } from './editor.js';
import { SearchPane } from './search-pane.js';
import { Ground, Heat } from './layers.js';
import { GridPanel } from './panel.js';
import type { Found, Rules } from './service.js';

/** On a larger board a drag moves only the route; the search and the field follow when it ends. */
const MOST_LIVE_CELLS = 256 * 256;

interface Work {
  board: Board;
  settings: Address;
}

const HEAD_BYTES = 1 << 16;

/** Programmers write walls as 1, and rasters as 0. Undefined for any other file. */
async function askWallDigit(file: File): Promise<string | undefined> {
  const head = await file.slice(0, HEAD_BYTES).text();
  if (!/^[01\s,;[\]SGE]+$/.test(head) || !head.includes('0') || !head.includes('1'))
    return undefined;
  const digit = await ask(`${file.name} holds 0s and 1s. Which digit is the wall?`, ['0', '1']);
  if (!digit) throw new Cancelled();
  return `${digit}=wall,${1 - Number(digit)}=1`;
}

const generate = (recipe: MazeRecipe) => flat.call('generateBoard', recipe);

/** In a maze of rooms, the step through a door and the step beyond it are one move. */
function inRooms(
  { rooms, ends }: Board,
  { neighbors }: Rules,
  found: Found | string,
): Found | string {
  const counts = rooms && neighbors === 4 && ends.flat().every((value) => value % 2);
  return counts && typeof found === 'object'
    ? { ...found, cost: found.cost / 2, moves: found.moves / 2 }
    : found;
}

export class GridView extends View<Work> {
  readonly title = 'Grids';
  readonly icon = 'grid';
  readonly key = 'grid';

  started = false;
  #board = blankBoard(1, 1);
  #ground = new Ground(this.#board);
  #heat?: Heat;

  readonly #search = this.answering(flat, () => this.#runSearches());
  readonly #controls = new GridPanel({
    onChange: this.#search,
    onGenerate: () => this.attempt(() => this.#generate()),
    onClear: (fits) => this.attempt(() => this.#clear(fits)),
  });
  readonly #camera = new Camera();
  readonly #editor = new Editor({
    camera: this.#camera,
    history: this.history,
    board: () => this.#board,
    tool: () => this.#controls.tool.value,
    onCell: (index) => this.#ground.refresh(index),
    onChange: () => {
      this.redraw();
      this.#search();
    },
  });
  readonly #timeline = new Timeline('Discoveries', () => this.redraw());
  readonly #panes = [this.#newPane(), this.#newPane()];

  readonly board = [
    box('panes', ...this.#panes.map((pane) => pane.element)),
    this.#timeline.element,
  ];
  readonly panel = this.#controls.elements;
  readonly saveChoices = [
    this.#mapChoice('Text maze', 'map.txt', 'text'),
    this.#mapChoice('Moving AI map', 'map.map', 'movingai'),
    this.#mapChoice('Table of costs (CSV)', 'map.csv', 'table'),
    this.#routeChoice('Route (JSON)', 'route.json', 'json'),
    this.#routeChoice('Picture (SVG)', 'map.svg', 'svg'),
    pictureChoice('map.png', this.board),
  ];

  constructor() {
    super();
    this.#panes[1].element.hidden = true;
    flat.onRestart = () => flat.send('useBoard', this.#board);
    onPaletteChange(() => (this.#ground = new Ground(this.#board)));
  }

  address() {
    const board = boardAddress(this.#board);
    const address = { grid: '', ...board, ...this.#controls.address };
    return {
      address,
      lacks: board ? undefined : 'this map is too large for a link: save it instead',
    };
  }

  async restore(address: Address) {
    await this.#replace(address.grid ? await boardOf(address, generate) : firstBoard(), address);
  }

  async open([{ file }]: Picked[]) {
    const { board, notes } = await flat.call('readBoard', file, await askWallDigit(file));
    await this.#replace(board, {
      ...this.#controls.address,
      ...(board.rooms && { moves: 'four' }),
    });
    this.showNotes(file, notes);
  }

  snapshot() {
    return { board: this.#board, settings: this.#controls.address };
  }

  async resume({ board, settings }: Work) {
    await flat.call('useBoard', board);
    this.#show(board, settings);
  }

  #mapChoice(label: string, fileName: string, format: string): SaveChoice {
    const make = async () => {
      const { contents, losses } = await flat.call('writeMap', this.#board.ends, format);
      if (losses.length)
        this.notice.showNote(
          `${fileName} cannot hold ${losses.join(' or ')}. A link holds everything.`,
        );
      return contents;
    };
    return { label, fileName, make };
  }

  #routeChoice(label: string, fileName: string, format: 'json' | 'svg'): SaveChoice {
    const make = () => {
      const { rules, algorithms } = this.#controls;
      return flat.call(
        'writeRoute',
        this.#board.ends,
        { ...rules, algorithm: algorithms[0] },
        format,
      );
    };
    return { label, fileName, make, needsAnswer: true };
  }

  // ---- Whole boards ----

  async #generate() {
    const { recipe, size } = this.#controls;
    await this.#replace(recipe ? await generate(recipe) : blankBoard(...size));
  }

  #clear(fits: (cost: number) => boolean) {
    const costs = this.#board.costs.map((cost) => (fits(cost) ? 1 : cost));
    return this.#replace({ ...this.#board, costs, recipe: undefined, rooms: undefined });
  }

  /** Settings that come with a board, as from a link, are undone with it. */
  async #replace(board: Board, settings?: Address) {
    const before = this.started && {
      board: this.#board,
      settings: settings && this.#controls.address,
    };
    await flat.call('useBoard', board);
    this.#show(board, settings);
    const goBack = (state: { board: Board; settings?: Address }) => {
      flat.send('useBoard', state.board);
      this.#show(state.board, state.settings);
    };
    if (before)
      this.history.recordStates(before, { board, settings }, goBack, before.board.costs.byteLength);
  }

  #show(board: Board, settings?: Address): void {
    if (settings) this.#controls.address = settings;
    this.started = true;
    this.#board = board;
    this.#ground = new Ground(board);
    this.#heat = undefined;
    this.#controls.algorithms.forEach((algorithm, i) => this.#panes[i].show(board, algorithm));
    this.#camera.showSize(board.width, board.height);
    this.#search();
  }

  // ---- Searching and drawing ----

  async #runSearches() {
    const [board, { algorithms, rules, show }] = [this.#board, this.#controls];
    this.#camera.isHex = rules.hex !== undefined;
    const moving = board.costs.length > MOST_LIVE_CELLS ? this.#editor.moving : undefined;
    const used = moving === undefined ? algorithms : algorithms.map(() => 'auto' as const);
    const refusal = (error: unknown) =>
      error instanceof Cancelled ? Promise.reject(error) : messageOf(error);
    const search = (algorithm: Algorithm) =>
      moving === undefined
        ? flat.query('search', board.ends, algorithm, rules, show === 'search')
        : flat.call('follow', board.ends, moving, rules);
    const [field, ...results] = await Promise.all([
      moving === undefined && show === 'field' && flat.query('field', board.ends[0], rules),
      ...used.map((algorithm) =>
        search(algorithm)
          .catch(refusal)
          .then((found) => inRooms(board, rules, found)),
      ),
    ]);
    if (board !== this.#board) return;

    this.#heat = field ? new Heat(board, field) : undefined;
    this.#panes.forEach((pane, i) => {
      pane.element.hidden = i >= used.length;
      pane.show(board, used[i] ?? 'auto', results[i]);
    });
    this.#timeline.element.hidden = show !== 'search';
    this.#timeline.reset(Math.max(...this.#panes.map((pane) => pane.steps)));

    const [found] = results;
    const size = `${number(board.width)} × ${number(board.height)} cells`;
    if (typeof found === 'string')
      this.announce(
        'Refused',
        'choose another algorithm or other moves, or clear the weights and links',
      );
    else if (found.status !== 'found')
      this.announce('No route', 'walls cut the start off from the goal', size);
    else this.announce(`Cost ${number(found.cost, 2)}`, count(found.moves, 'move'), size);
  }

  #newPane(): SearchPane {
    const hover = (place?: XY) => {
      if (place && this.#editor.endAt(place) >= 0) return 'grab';
      return this.#controls.tool.value === 'pan' ? 'move' : 'crosshair';
    };
    const handlers = { hover, press: (place: XY) => this.#editor.press(place) };
    return new SearchPane(this.#camera, handlers, (painter, pane) => this.#draw(painter, pane));
  }

  protected redraw(): void {
    for (const pane of this.#panes) pane.stage.redraw();
  }

  #draw(painter: Painter, pane: SearchPane): void {
    if (!this.started) return;
    const [start, ...goals] = this.#board.ends;
    this.#ground.draw(painter);
    painter.answer(this.isStale, () => {
      this.#heat?.draw(painter);
      pane.drawSearch(painter, this.#timeline.step);
    });
    painter.rule();
    painter.answer(this.isStale, () => pane.drawRoute(painter, this.#timeline.step));
    for (const [from, to] of this.#board.links ?? []) painter.arrow(from, to, palette.stop);
    for (const goal of goals) painter.mark(goal, 'goal', palette.goal, 1.35);
    painter.mark(start, 'start', palette.start, 1.25);
  }
}
