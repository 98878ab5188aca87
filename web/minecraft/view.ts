import type { Cell, Plan } from 'wendway';

import { parseNumbers } from '../shell/address.js';
import { box } from '../shell/dom.js';
import type { Picked } from '../shell/files.js';
import { count, milliseconds, number } from '../shell/text.js';
import { Timeline } from '../shell/timeline.js';
import { View, type Address } from '../shell/view.js';
import { Camera, cellAt, contains, type Area, type XY } from '../stage/camera.js';
import type { Stroke } from '../stage/gestures.js';
import { along, type Painter } from '../stage/painter.js';
import { palette } from '../stage/palette.js';
import { pictureChoice } from '../stage/picture.js';
import { Stage, pane } from '../stage/stage.js';
import { Cancelled, Interrupted } from '../worker/engine.js';
import { worlds } from '../worker/engines.js';
import type { Overview, Source } from './opening.js';
import { WorldPanel } from './panel.js';
import { Profile } from './profile.js';
import { SlicePane } from './slice.js';
import { Tiles } from './tiles.js';

const TICKS_A_SECOND = 20;

const NO_ROUTE: Record<string, string> = {
  unreachable: 'a player cannot get there',
  unloaded: 'the goal lies beyond the generated ground',
};

const WALK_ENDS = {
  closed: 'the walker came back to its start',
  reached: 'the walker reached its goal',
  limit: 'the walker was stopped',
  'left-world': 'the walker came to unknown ground',
};

/** What undo goes back to. */
interface State {
  source: Source;
  /** None, the start, or the start and the goal. */
  ends: Cell[];
  /** Where the Cavewalk walker starts. */
  walker?: Cell;
  /** The columns that a schematic is to hold. */
  area?: Area;
}

interface Work extends State {
  settings: Address;
}

/** "Go" shows this many blocks across. */
const CLOSE_VIEW = 128;

const columnOf = ([x, , z]: Cell): XY => [x, z];

export class WorldView extends View<Work> {
  readonly title = 'Minecraft';
  readonly icon = 'cube';
  readonly key = 'world';

  #state: State = { source: { kind: 'sample' }, ends: [] };
  #world?: { overview: Overview; tiles: Tiles };
  #plan?: Plan;

  readonly #update = this.answering(worlds, async () => {
    const mode = this.#controls.mode.value;
    this.#layOut();
    if (mode === 'area') this.#describeArea();
    else await (mode === 'route' ? this.#findRoute() : this.#cutSlice());
  });
  readonly #controls: WorldPanel = new WorldPanel({
    onSource: (source) => this.attempt(() => this.#open(source)),
    onFiles: (files) => this.attempt(() => this.open(files)),
    onDimension: async () => {
      const source = { ...this.#state.source, dimension: this.#controls.dimension } as Source;
      if (!(await this.attempt(() => this.#open(source))))
        this.#controls.showDimension(this.#state.source);
    },
    onEye: () => this.redraw(),
    onLook: (column) => this.attempt(() => this.#lookAt(column?.())),
    onChange: () => this.attempt(this.#update),
  });
  readonly #camera = new Camera();
  readonly #timeline = new Timeline('Steps', () => this.redraw(), 12);
  readonly #profile = new Profile();
  readonly #slice = new SlicePane(
    () => this.#timeline.position,
    (walker) => this.attempt(() => this.#change({ walker })),
  );
  readonly #stage = new Stage(this.#camera, {
    label: 'The world from above. Arrow keys move a cursor, and Enter picks a place.',
    draw: (painter) => this.#draw(painter),
    hover: (place) => (place && this.#endAt(place) >= 0 ? 'grab' : 'crosshair'),
    describe: ([x, z]) => `x ${x}, z ${z}`,
    press: (place) =>
      this.#controls.mode.value === 'area'
        ? this.#dragArea(cellAt(place))
        : this.#dragEnd(this.#endAt(place)),
    tap: (place) =>
      contains(this.#camera.bounds, place) && this.attempt(() => this.#pick(cellAt(place))),
  });

  readonly board = [
    box('panes stacked', pane(this.#stage), this.#slice.element),
    this.#profile.element,
    this.#timeline.element,
  ];
  readonly panel = this.#controls.elements;
  readonly saveChoices = [
    {
      label: 'Route (JSON)',
      fileName: 'route.json',
      needsAnswer: true,
      make: () => JSON.stringify(this.#route),
    },
    {
      label: 'Route for the game',
      fileName: 'route.mcfunction',
      needsAnswer: true,
      make: () => worlds.call('writeFunction', this.#route),
    },
    { label: 'Schematic', fileName: 'world.schem', make: () => this.#writeSchematic() },
    pictureChoice('world.png', this.board),
  ];

  constructor() {
    super();
    worlds.onRestart = () => this.#world && worlds.send('open', this.#state.source);
  }

  get started() {
    return this.#world !== undefined;
  }

  get #route(): Plan {
    if (this.isStale || !this.#plan?.path.length) throw new Error('there is no route to save yet');
    return this.#plan;
  }

  address() {
    const { source, ends, walker } = this.#state;
    if (source.kind === 'files')
      return { address: { world: '' }, lacks: 'a link cannot hold your own files' };
    const seed = source.kind === 'cave' ? String(source.seed) : undefined;
    const [from, to, at] = [ends[0], ends[1], walker].map((cell) => cell?.join());
    return {
      address: { world: source.kind, seed, from, to, walker: at, ...this.#controls.address },
    };
  }

  async restore(address: Address) {
    const { world, seed = '' } = address;
    if (world && world !== 'sample' && world !== 'cave')
      throw new Error(`there is no world "${world}"`);
    const [from, to, walker] = ['from', 'to', 'walker'].map((name) =>
      address[name] ? (parseNumbers(address[name], name, 3) as Cell) : undefined,
    );
    const source: Source =
      world === 'cave'
        ? { kind: world, seed: parseNumbers(seed, 'seed', 1)[0] }
        : { kind: 'sample' };
    await this.#open(source, { walker, ...(from && { ends: to ? [from, to] : [from] }) });
    this.#controls.address = address;
    this.#update();
  }

  async open(files: Picked[]) {
    await this.#open({ kind: 'files', files });
  }

  snapshot() {
    return { ...this.#state, settings: this.#controls.address };
  }

  resume({ settings, ...state }: Work) {
    return this.inTurn(async () => {
      await this.#load(state.source);
      this.#controls.address = settings;
      this.#set(state);
    });
  }

  #writeSchematic() {
    const { area } = this.#state;
    if (!area && this.#world?.overview.isSave)
      throw new Error(
        'a whole save is too much for a schematic: pick Area, and drag across the map',
      );
    return worlds.call('writeSchematic', area);
  }

  #lookAt(column?: XY): void {
    const { bounds } = this.#camera;
    if (!column) return this.#camera.frame(bounds);
    const span = (from: number, length: number) => `${from} to ${from + length - 1}`;
    if (!contains(bounds, column))
      throw new Error(
        `this world reaches from x ${span(bounds.x, bounds.width)}, and from z ${span(bounds.y, bounds.height)}`,
      );
    const [x, y] = column.map((value) => value + 0.5 - CLOSE_VIEW / 2);
    this.#camera.frame({ x, y, width: CLOSE_VIEW, height: CLOSE_VIEW });
  }

  // ---- Changes ----

  #open(source: Source, places: Partial<State> = {}): Promise<void> {
    return this.inTurn(async () => {
      const before = this.#world && this.#state;
      const { ends } = await this.#load(source);
      this.#set({ source, ends, ...places });
      this.#record(before);
    });
  }

  async #load(source: Source): Promise<Overview> {
    const overview = await worlds.call('open', source);
    const tiles: Tiles = new Tiles(overview, {
      onTile: (warnings) => {
        if (warnings.length && tiles === this.#world?.tiles) this.notice.showNote(warnings[0]);
        this.#stage.redraw();
      },
      onFailure: (error) => {
        if (error instanceof Interrupted) this.#stage.redraw();
        else if (!(error instanceof Cancelled)) this.notice.showError(error);
      },
    });
    this.#world = { overview, tiles };
    this.#showPlan(undefined);
    this.#slice.clear();
    this.#controls.showWorld(overview);
    this.#controls.showDimension(source);
    this.#camera.show(overview.bounds, overview.home);
    return overview;
  }

  #set(state: State): void {
    this.#state = state;
    this.#stage.redraw();
    this.#update();
  }

  #change(places: Partial<State>): void {
    const before = this.#state;
    this.#set({ ...before, ...places });
    this.#record(before);
  }

  #record(before?: State): void {
    const goBack = async (state: State) => {
      if (state.source !== this.#state.source) await this.#load(state.source);
      this.#set(state);
    };
    this.history.recordStates(before, this.#state, (state) =>
      this.attempt(() => this.inTurn(() => goBack(state))),
    );
  }

  #pick(column: XY): Promise<void> {
    const { mode, axis, eye, block } = this.#controls;
    return this.inTurn(async () => {
      if (mode.value === 'area') return;
      if (mode.value === 'slice')
        return this.#change({ walker: await worlds.call('caveNear', column, axis.value, eye) });
      const [place, { ends }] = [await worlds.call('placeAt', column, eye), this.#state];
      this.#change({ ends: ends.length === 1 && !block.value ? [ends[0], place] : [place] });
    });
  }

  #endAt(place: XY): number {
    if (this.#controls.mode.value !== 'route') return -1;
    return this.#state.ends.findIndex((end) => this.#camera.touches(place, columnOf(end)));
  }

  #dragEnd(which: number): Stroke | undefined {
    if (which < 0) return undefined;
    const before = this.#state;
    let wanted: XY | undefined;
    // Only the latest column matters, and one with nowhere to stand leaves the mark where it was.
    const follow = async () => {
      const column = wanted;
      wanted = undefined;
      const place =
        column && (await worlds.call('placeAt', column, this.#controls.eye).catch(() => undefined));
      if (place) this.#set({ ...this.#state, ends: this.#state.ends.with(which, place) });
    };
    return {
      move: (place) => {
        wanted = cellAt(place);
        void this.inTurn(follow);
      },
      end: () => this.inTurn(() => this.#state !== before && this.#record(before)),
      abandon: () => this.inTurn(() => this.#state !== before && this.#set(before)),
      yieldsToTap: true,
    };
  }

  #dragArea([fromX, fromZ]: XY): Stroke {
    const before = this.#state;
    return {
      move: (place) => {
        const [x, z] = cellAt(place);
        const [width, height] = [Math.abs(x - fromX) + 1, Math.abs(z - fromZ) + 1];
        this.#set({
          ...before,
          area: { x: Math.min(x, fromX), y: Math.min(z, fromZ), width, height },
        });
      },
      end: () => this.#state !== before && this.#record(before),
      abandon: () => this.#set(before),
    };
  }

  // ---- Results ----

  async #findRoute() {
    const [from, place] = this.#state.ends;
    const [name, block] = [this.#world?.overview.name, this.#controls.block.value];
    const to = block ? { block } : place;
    if (!from || !to) {
      this.#showPlan(undefined);
      return this.announce(
        from ? 'Now click a goal' : 'Click a start',
        name,
        from && `from ${from.join(', ')}`,
      );
    }
    const { plan, ms } = await worlds.query('route', from, to, this.#controls.abilities);
    const ends = `${from} to ${block || place}`;
    this.#showPlan(plan);
    if (plan.status !== 'found')
      return this.announce(
        'No route',
        plan.absent ? 'this world has no such block' : NO_ROUTE[plan.status],
        ends,
        name,
      );
    this.announce(
      `${number(plan.cost / TICKS_A_SECOND, 1)} seconds`,
      count(plan.path.length - 1, 'move'),
      ends,
      `found in ${milliseconds(ms)}`,
      name,
    );
  }

  #describeArea(): void {
    const { area } = this.#state;
    if (!area) return this.announce('Drag across an area', this.#world?.overview.name);
    this.announce(
      `${number(area.width)} × ${number(area.height)} blocks`,
      `from x ${area.x}, z ${area.y}`,
      'Save writes it as a schematic',
    );
  }

  #showPlan(plan?: Plan): void {
    this.#plan = plan;
    this.#controls.showMoves(plan);
    this.#timeline.reset(Math.max((plan?.path.length ?? 0) - 1, 0));
  }

  async #cutSlice() {
    if (!this.#world) return;
    const { axis, eye, enclosing } = this.#controls;
    const { home, name } = this.#world.overview;
    const state = this.#state;
    const middle = cellAt([home.x + home.width / 2, home.y + home.height / 2]);
    const cut = async () => {
      state.walker ??= await worlds.query('caveNear', middle, axis.value, eye);
      return worlds.query('slice', state.walker, axis.value, enclosing.value);
    };
    const slice = await cut().catch((error) => {
      this.#slice.clear();
      this.#timeline.reset(0);
      throw error;
    });
    this.#slice.show(slice);
    this.#timeline.reset(this.#slice.steps);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) this.#timeline.play();
    const island = enclosing.value
      ? 'it left an island for the cave’s wall'
      : 'it went round an island only';
    this.announce(
      count(this.#slice.steps, 'choice'),
      slice.onIsland && island,
      WALK_ENDS[slice.contour.status],
      name,
    );
  }

  #layOut(): void {
    const slicing = this.#controls.mode.value === 'slice';
    this.#controls.showMode();
    this.#slice.element.hidden = !slicing;
    this.#profile.element.hidden = this.#controls.mode.value !== 'route';
    this.#timeline.element.hidden = this.#controls.mode.value === 'area';
    this.#stage.redraw();
  }

  protected redraw(): void {
    this.#stage.redraw();
    this.#slice.stage.redraw();
    this.#profile.show(this.#plan?.path ?? [], this.#timeline.position);
  }

  #draw(painter: Painter): void {
    if (!this.#world) return;
    const { ends, walker, area } = this.#state;
    painter.fill(this.#camera.bounds, palette.sunken);
    this.#world.tiles.eye = this.#controls.eye;
    this.#world.tiles.draw(painter);
    if (area) painter.outline(area, palette.route);
    if (this.#controls.mode.value === 'area') return;
    if (this.#controls.mode.value === 'slice') {
      if (walker) drawCut(painter, columnOf(walker), this.#controls.axis.value);
      return;
    }
    const line = this.#plan?.path.flatMap(({ x, z }) => [x, z]) ?? [];
    painter.answer(this.isStale, () => painter.route(line, palette.route, 0.6));
    const goal = this.#controls.block.value ? line.slice(-2) : ends[1] && columnOf(ends[1]);
    if (goal?.length) painter.mark([goal[0], goal[1]], 'goal', palette.goal, 1.3);
    if (ends[0]) painter.mark(columnOf(ends[0]), 'start', palette.start, 1.2);
    if (this.#timeline.position < line.length / 2 - 1)
      painter.mark(along(line, this.#timeline.position), 'player', palette.ink);
  }
}

function drawCut(painter: Painter, [x, z]: XY, axis: 'x' | 'z'): void {
  const { x: left, y: top, width, height } = painter.camera.visible;
  painter.route(
    axis === 'x' ? [left, z, left + width - 1, z] : [x, top, x, top + height - 1],
    palette.route,
    0.2,
  );
  painter.mark([x, z], 'start', palette.goal);
}
