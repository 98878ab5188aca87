import type { Cell, Plan } from 'wendway';

import { parseNumbers } from '../shell/address.js';
import { box } from '../shell/dom.js';
import type { Picked } from '../shell/files.js';
import { count, messageOf, milliseconds, number } from '../shell/text.js';
import { Timeline } from '../shell/timeline.js';
import { View, type Address } from '../shell/view.js';
import { Camera, cellAt, contains, type XY } from '../stage/camera.js';
import type { Stroke } from '../stage/gestures.js';
import { along, type Painter } from '../stage/painter.js';
import { palette } from '../stage/palette.js';
import { Stage, pane } from '../stage/stage.js';
import { Cancelled } from '../worker/engine.js';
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
}

const columnOf = ([x, , z]: Cell): XY => [x, z];

export class WorldView extends View {
  readonly title = 'Minecraft';
  readonly icon = 'cube';
  readonly key = 'world';

  #state: State = { source: { kind: 'sample' }, ends: [] };
  #world?: { overview: Overview; tiles: Tiles };
  #plan?: Plan;

  readonly #update = this.following(() =>
    this.#controls.mode.value === 'route' ? this.#findRoute() : this.#cutSlice(),
  );
  readonly #controls: WorldPanel = new WorldPanel({
    onSource: (source) => this.attempt(() => this.#open(source)),
    onFiles: (files) => this.attempt(() => this.open(files)),
    onDimension: () =>
      this.attempt(() =>
        this.#open({ ...this.#state.source, dimension: this.#controls.dimension } as Source),
      ),
    onEye: () => this.#redraw(),
    onAxis: () => this.#update(),
    onChange: () => this.#update(),
  });
  readonly #camera = new Camera();
  readonly #timeline = new Timeline('Steps', () => this.#redraw(), 12);
  readonly #profile = new Profile();
  readonly #slice = new SlicePane(
    () => this.#timeline.position,
    (walker) => this.attempt(() => this.#change({ walker })),
  );
  readonly #stage = new Stage(this.#camera, {
    label: 'The world from above. Arrow keys move a cursor, and Enter picks a place.',
    draw: (painter) => this.#draw(painter),
    hover: (place) => (place && this.#endAt(place) >= 0 ? 'grab' : 'crosshair'),
    press: (place) => this.#dragEnd(this.#endAt(place)),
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
    { label: 'Route (JSON)', fileName: 'route.json', make: () => JSON.stringify(this.#route) },
    {
      label: 'Route for the game',
      fileName: 'route.mcfunction',
      make: () => worlds.call('writeFunction', this.#route),
    },
    { label: 'Schematic', fileName: 'world.schem', make: () => worlds.call('writeSchematic') },
    this.#stage.asPicture('world.png'),
  ];

  constructor() {
    super();
    worlds.onRestart = () => this.#world && worlds.send('open', this.#state.source);
  }

  get started() {
    return this.#world !== undefined;
  }

  get #route(): Plan {
    if (!this.#plan?.path.length) throw new Error('there is no route to save yet');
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
    const tiles = new Tiles(overview, {
      onTile: (warnings) => {
        if (warnings.length) this.notice.show(warnings[0]);
        this.#stage.redraw();
      },
      onFailure: (error) => error instanceof Cancelled || this.notice.show(messageOf(error)),
    });
    this.#world = { overview, tiles };
    this.#plan = undefined;
    this.#controls.showWorld(overview, source);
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
    const { mode, axis, eye } = this.#controls;
    return this.inTurn(async () => {
      if (mode.value === 'slice')
        return this.#change({ walker: await worlds.call('caveNear', column, axis.value, eye) });
      const [place, { ends }] = [await worlds.call('placeAt', column, eye), this.#state];
      this.#change({ ends: ends.length === 1 ? [ends[0], place] : [place] });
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
      abandon: () => this.inTurn(() => this.#set(before)),
    };
  }

  // ---- Results ----

  async #findRoute() {
    const [from, to] = this.#state.ends;
    const name = this.#world?.overview.name;
    this.#layOut();
    const { plan, ms = 0 } = await (
      to
        ? worlds.call('route', from, to, this.#controls.abilities)
        : Promise.resolve({ plan: undefined, ms: 0 })
    ).catch((error) => {
      this.#showPlan(undefined);
      throw error;
    });
    this.#showPlan(plan);
    if (!plan)
      this.announce(
        from ? 'Now click a goal' : 'Click a start',
        name,
        from && `from ${from.join(', ')}`,
      );
    else if (plan.status !== 'found') this.announce('No route', NO_ROUTE[plan.status], name);
    else
      this.announce(
        `${number(plan.cost / TICKS_A_SECOND, 1)} seconds`,
        count(plan.path.length - 1, 'move'),
        `${from} to ${to}`,
        `found in ${milliseconds(ms)}`,
        name,
      );
  }

  #showPlan(plan?: Plan): void {
    this.#plan = plan;
    this.#controls.showMoves(plan);
    this.#timeline.reset(Math.max((plan?.path.length ?? 0) - 1, 0));
  }

  async #cutSlice() {
    if (!this.#world) return;
    const { axis, eye } = this.#controls;
    const { home, name } = this.#world.overview;
    this.#layOut();
    const middle = cellAt([home.x + home.width / 2, home.y + home.height / 2]);
    const walker = (this.#state.walker ??= await worlds.call('caveNear', middle, axis.value, eye));
    const slice = await worlds.call('slice', walker, axis.value);
    this.#slice.show(slice);
    this.#timeline.reset(this.#slice.steps);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) this.#timeline.play();
    this.announce(count(this.#slice.steps, 'choice'), WALK_ENDS[slice.contour.status], name);
  }

  #layOut(): void {
    const slicing = this.#controls.mode.value === 'slice';
    this.#controls.showMode();
    this.#slice.element.hidden = !slicing;
    this.#profile.element.hidden = slicing;
  }

  #redraw(): void {
    this.#stage.redraw();
    this.#slice.stage.redraw();
    this.#profile.show(this.#plan?.path ?? [], this.#timeline.position);
  }

  #draw(painter: Painter): void {
    if (!this.#world) return;
    const { ends, walker } = this.#state;
    painter.fill(this.#camera.bounds, palette.sunken);
    this.#world.tiles.eye = this.#controls.eye;
    this.#world.tiles.draw(painter);
    if (this.#controls.mode.value === 'slice') {
      if (walker) drawCut(painter, columnOf(walker), this.#controls.axis.value);
      return;
    }
    const line = this.#plan?.path.flatMap(({ x, z }) => [x, z]) ?? [];
    painter.route(line, palette.route, 0.6);
    if (ends[1]) painter.mark(columnOf(ends[1]), 'goal', palette.goal, 1.3);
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
