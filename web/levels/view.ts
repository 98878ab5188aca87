import type { Door } from 'wendway';

import { LONGEST_STATE } from '../shell/address.js';
import {
  Facts,
  button,
  group,
  hint,
  labelled,
  numberField,
  row,
  toggle,
} from '../shell/controls.js';
import { box, h } from '../shell/dom.js';
import type { Picked } from '../shell/files.js';
import { count, number } from '../shell/text.js';
import { View, type Address } from '../shell/view.js';
import { Camera, cellAt, sameCell, type XY } from '../stage/camera.js';
import { pictureChoice } from '../stage/picture.js';
import { ARROWS, Stage, pane } from '../stage/stage.js';
import { flat } from '../worker/engines.js';
import { STEPS, doorwayAt, drawLevel, isOpen, type Doorway } from './drawing.js';
import type { LevelScene } from './service.js';

const FIRST_LEVEL = { width: 7, height: 5, loops: 3, minRoute: 16, seed: 5 };

const LONGEST_SIDE = 4096;

const doorToward = (step: XY) =>
  (Object.keys(STEPS) as Door[]).find((door) => sameCell(STEPS[door], step));

export class LevelView extends View<string> {
  readonly title = 'Levels';
  readonly icon = 'rooms';
  readonly key = 'level';

  #level?: LevelScene;
  #trail = [0, 0];
  #hovered?: Doorway;

  readonly #camera = new Camera();
  readonly #stage = new Stage(this.#camera, {
    label: 'The level. Arrow keys walk; with Shift they open or close a door.',
    ownsArrows: true,
    draw: (painter) => {
      const layers = { route: this.#showRoute.value, trail: this.#trail, hovered: this.#hovered };
      if (this.#level) drawLevel(painter, this.#level, layers);
    },
    hover: (place) => this.#hover(place),
    tap: (place) => this.#tap(place),
  });

  readonly #shortCode = this.#codeField(2);
  readonly #longCode = this.#codeField(4);
  readonly #showRoute = toggle('Show route', true, () => this.#stage.redraw());
  readonly #facts = new Facts();
  readonly #width = numberField('Width', { value: FIRST_LEVEL.width, min: 1, max: LONGEST_SIDE });
  readonly #height = numberField('Height', {
    value: FIRST_LEVEL.height,
    min: 1,
    max: LONGEST_SIDE,
  });
  readonly #loops = numberField('Loops', { value: FIRST_LEVEL.loops, min: 0 });
  readonly #seed = numberField('Seed', { min: 0, placeholder: 'random' });

  readonly board = [box('panes', pane(this.#stage))];
  readonly panel = [
    group(
      'Code',
      labelled('Short code', this.#shortCode),
      labelled('Long code', this.#longCode),
      hint('Paste either form. Click between two rooms to change a door.'),
    ),
    group(
      'Play',
      hint('Walk with the arrow keys, or tap the next room. Shift and an arrow changes a door.'),
      row(
        this.#showRoute,
        button('Start again', () => this.#restart()),
      ),
    ),
    group(
      'Generate',
      row(this.#width, this.#height, this.#loops),
      row(
        this.#seed,
        button('New level', () => this.attempt(() => this.#generate()), 'primary'),
      ),
    ),
    group('Facts', this.#facts.element),
  ];
  readonly saveChoices = [
    { label: 'Short code', fileName: 'level.txt', make: () => `${this.#code}\n` },
    { label: 'Long code', fileName: 'level-long.txt', make: () => `${this.#level?.longCode}\n` },
    {
      label: 'Text maze',
      fileName: 'level-maze.txt',
      make: () => flat.call('writeLevel', this.#code, 'text'),
    },
    {
      label: 'Picture (SVG)',
      fileName: 'level.svg',
      make: () => flat.call('writeLevel', this.#code, 'svg'),
    },
    pictureChoice('level.png', this.board),
  ];

  get started() {
    return this.#level !== undefined;
  }

  get #code(): string {
    return this.#level?.code ?? '';
  }

  get #player(): XY {
    return [this.#trail[this.#trail.length - 2], this.#trail[this.#trail.length - 1]];
  }

  address() {
    if (this.#code.length <= LONGEST_STATE) return { address: { level: this.#code } };
    return { address: { level: '' }, lacks: 'this level is too large for a link: save it instead' };
  }

  async restore({ level }: Address) {
    await this.#change(() =>
      level ? flat.call('readLevel', level) : flat.call('generateLevel', FIRST_LEVEL),
    );
  }

  async open([{ file }]: Picked[]) {
    await this.#change(async () => {
      const level = await flat.call('readLevel', await file.arrayBuffer());
      this.showNotes(file, level.notes);
      return level;
    });
  }

  snapshot() {
    return this.#code;
  }

  resume(level: string) {
    return this.inTurn(async () => this.#show(await flat.call('readLevel', level)));
  }

  protected redraw() {
    this.#stage.redraw();
  }

  override onKey(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    const door = step && doorToward(step);
    if (!door) return;
    event.preventDefault();
    if (event.shiftKey) this.#toggle({ room: this.#player, door });
    else this.#walk(door);
  }

  #codeField(rows: number): HTMLTextAreaElement {
    const field = h('textarea', { rows, spellcheck: false, autocapitalize: 'characters' });
    field.oninput = async () => {
      const code = field.value;
      const read = () => this.#change(() => flat.call('readLevel', code), field);
      field.ariaInvalid = String(!(await this.attempt(read)));
    };
    return field;
  }

  #generate() {
    const size = { width: this.#width.required(), height: this.#height.required() };
    const options = { ...size, loops: this.#loops.value, seed: this.#seed.value };
    return this.#change(() => flat.call('generateLevel', options));
  }

  #toggle({ room, door }: Doorway): void {
    const toggled = () => flat.call('toggleDoor', this.#code, room, door);
    void this.attempt(() => this.#change(toggled, undefined, this.#trail));
  }

  #change(make: () => Promise<LevelScene>, typedIn?: HTMLElement, trail = [0, 0]): Promise<void> {
    return this.inTurn(async () => {
      const level = await make();
      if (level.code !== this.#code)
        this.history.recordStates(
          this.#level,
          level,
          (state) => this.#show(state),
          level.cells.length + level.longCode.length,
        );
      this.#show(level, typedIn, trail);
    });
  }

  #show(level: LevelScene, typedIn?: HTMLElement, trail = [0, 0]): void {
    this.#level = level;
    this.#trail = trail;
    for (const [field, code] of [
      [this.#shortCode, level.code],
      [this.#longCode, level.longCode],
    ] as const) {
      if (field !== typedIn) field.value = code;
      field.ariaInvalid = 'false';
    }
    const { passages, loops, deadEnds, parts, doorsOffMap } = level.summary;
    const facts = {
      Passages: passages,
      Loops: loops,
      'Dead ends': deadEnds,
      'Separate parts': parts,
      'Doors off the map': doorsOffMap,
    };
    this.#facts.show(Object.entries(facts).map(([name, value]) => [name, number(value)]));
    this.#camera.showSize(level.width, level.height, 0.1);
    this.#update();
  }

  #update(): void {
    if (!this.#level) return;
    const { width, height, summary } = this.#level;
    const taken = this.#trail.length / 2 - 1;
    const finished = sameCell(this.#player, [width - 1, height - 1]);
    this.announce(
      summary.moves === undefined ? 'No route' : count(summary.moves, 'move'),
      `${width} × ${height} rooms`,
      taken > 0 && (finished ? `you finished in ${taken}` : `you have made ${taken}`),
    );
    this.#stage.redraw();
  }

  #restart(): void {
    this.#trail = [0, 0];
    this.#update();
  }

  #walk(door: Door): void {
    const room = this.#player;
    if (!this.#level || !isOpen(this.#level, { room, door })) return;
    this.#trail.push(room[0] + STEPS[door][0], room[1] + STEPS[door][1]);
    this.#camera.reveal(this.#player);
    this.#update();
  }

  #hover(place?: XY): string {
    this.#hovered = this.#level && place && doorwayAt(this.#level, place);
    this.#stage.redraw();
    return this.#hovered ? 'pointer' : '';
  }

  #tap(place: XY): void {
    const doorway = this.#level && doorwayAt(this.#level, place);
    if (doorway) return this.#toggle(doorway);
    const [x, y] = cellAt(place);
    const door = doorToward([x - this.#player[0], y - this.#player[1]]);
    if (door) this.#walk(door);
  }
}
