import { LONGEST_STATE } from '../shell/address.js';
import {
  Facts,
  button,
  choices,
  group,
  hint,
  numberField,
  row,
  type Choice,
} from '../shell/controls.js';
import { box } from '../shell/dom.js';
import type { Picked } from '../shell/files.js';
import { milliseconds, number } from '../shell/text.js';
import { Timeline } from '../shell/timeline.js';
import { View, type Address } from '../shell/view.js';
import { brush } from '../stage/brush.js';
import { Camera, cellAt, contains, sameCell, type XY } from '../stage/camera.js';
import type { Stroke } from '../stage/gestures.js';
import { onPaletteChange } from '../stage/palette.js';
import { Stage, pane } from '../stage/stage.js';
import { flat } from '../worker/engines.js';
import { QuestDrawing } from './drawing.js';
import type { QuestScene, Solved } from './service.js';

/** By the letter that each paints. */
const TOOLS = {
  N: { label: 'Wall', icon: 'square', color: 'wall' },
  H: { label: 'Bush 2', icon: 'square', color: 'bush' },
  C: { label: 'Road', icon: 'erase' },
  pan: { label: 'Pan', icon: 'move' },
  D: { label: 'Dragon', icon: 'dragon', color: 'ink' },
  P: { label: 'Princess', icon: 'princess', color: 'stop' },
  teleport: { label: 'Teleport', icon: 'teleport', color: 'goal' },
  G: { label: 'Generator', icon: 'generator', color: 'goal' },
} satisfies Record<string, Choice>;

const FIRST_QUEST = { width: 24, height: 16, princesses: 5, seed: 3 };
const DEEDS: Record<string, string> = { D: 'Dragon slain', P: 'Princess saved', G: 'Generator on' };
const MOST_DEEDS_LISTED = 30;

/** The first digit that still lacks its partner. */
function nextTeleport({ rows }: QuestScene): string {
  const letters = rows.join('');
  return [...'1234567890'].find((digit) => letters.split(digit).length <= 2) ?? '0';
}

export class QuestView extends View {
  readonly title = 'Quests';
  readonly icon = 'flag';
  readonly key = 'quest';

  #quest?: QuestScene;
  #drawing?: QuestDrawing;
  #solved?: Solved;

  readonly #solve = this.following(() => this.#runSolver());
  readonly #camera = new Camera();
  readonly #timeline = new Timeline('The knight’s steps', () => this.#stage.redraw(), 12);
  readonly #stage: Stage = new Stage(this.#camera, {
    label:
      'The quest. Arrow keys move a cursor; Enter uses the tool, and Shift with an arrow drags.',
    draw: (painter) => this.#drawing?.draw(painter, this.#solved, this.#timeline.position),
    hover: () => (this.#tool.value === 'pan' ? 'move' : 'crosshair'),
    press: (place) => this.#press(place),
  });

  readonly #tool = choices('Tool', TOOLS);
  readonly #wake = numberField('The dragon wakes at', { min: 0, placeholder: 'never' }, () => {
    const wake = this.#wake.value ?? Infinity;
    void this.attempt(() => this.#replace(() => flat.call('setWake', this.#file, wake)));
  });
  readonly #deeds = new Facts();
  readonly #recipe = {
    width: numberField('Width', { value: FIRST_QUEST.width, min: 1 }),
    height: numberField('Height', { value: FIRST_QUEST.height, min: 1 }),
    princesses: numberField('Princesses', { value: FIRST_QUEST.princesses, min: 0 }),
    teleports: numberField('Teleport pairs', { value: 0, min: 0, max: 10 }),
    seed: numberField('Seed', { min: 0, placeholder: 'random' }),
  };

  readonly board = [box('panes', pane(this.#stage)), this.#timeline.element];
  readonly panel = [
    group(
      'Paint',
      this.#tool.element,
      this.#wake.element,
      hint(
        'Slay the dragon before it wakes, then save every princess. Teleports work once a generator is on.',
      ),
    ),
    group(
      'Generate',
      row(this.#recipe.width, this.#recipe.height, this.#recipe.princesses),
      row(this.#recipe.teleports, this.#recipe.seed),
      button('New quest', () => this.attempt(() => this.#generate()), 'primary'),
    ),
    group('Deeds', this.#deeds.element),
  ];
  readonly saveChoices = [
    { label: 'Quest', fileName: 'quest.txt', make: () => this.#file },
    this.#stage.asPicture('quest.png'),
  ];

  constructor() {
    super();
    onPaletteChange(() => (this.#drawing = this.#quest && new QuestDrawing(this.#quest)));
  }

  get started() {
    return this.#quest !== undefined;
  }

  get #file(): string {
    return this.#quest?.file ?? '';
  }

  /** A link holds the quest's file, with dots for its line ends. */
  address() {
    if (this.#file.length <= LONGEST_STATE)
      return { address: { quest: this.#file.trim().replaceAll('\n', '.') } };
    return { address: { quest: '' }, lacks: 'this quest is too large for a link: save it instead' };
  }

  async restore({ quest }: Address) {
    await this.#replace(() =>
      quest
        ? flat.call('readQuest', quest.replaceAll('.', '\n'))
        : flat.call('generateQuest', FIRST_QUEST),
    );
  }

  async open([{ file }]: Picked[]) {
    await this.#replace(async () => flat.call('readQuest', await file.arrayBuffer()));
  }

  #generate() {
    const { width, height, princesses, teleports, seed } = this.#recipe;
    const size = { width: width.value ?? 0, height: height.value ?? 0 };
    const options = {
      ...size,
      princesses: princesses.value,
      teleports: teleports.value,
      seed: seed.value,
    };
    return this.#replace(() => flat.call('generateQuest', options));
  }

  #replace(make: () => Promise<QuestScene>): Promise<void> {
    return this.inTurn(async () => {
      const before = this.#quest;
      this.#show(await make());
      this.#record(before);
    });
  }

  #record(before?: QuestScene): void {
    if (this.#quest && before?.file !== this.#file)
      this.history.recordStates(before, this.#quest, (quest) => this.#show(quest));
  }

  #show(quest: QuestScene): void {
    if (quest.width !== this.#quest?.width || quest.height !== this.#quest.height)
      this.#solved = undefined;
    this.#quest = quest;
    this.#drawing = new QuestDrawing(quest);
    this.#wake.value = quest.wake < Infinity ? quest.wake : undefined;
    this.#camera.showSize(quest.width, quest.height);
    this.#stage.redraw();
    this.#solve();
  }

  async #runSolver() {
    const solved = (this.#solved = await flat.call('solveQuest', this.#file));
    const { status, time, dragonTime, optimal, lowerBound, legs, line, cutOff, ms } = solved;
    this.#timeline.reset(Math.max(line.length / 2 - 1, 0));
    this.#deeds.show(
      legs.slice(0, MOST_DEEDS_LISTED).map((leg) => [DEEDS[leg.letter], number(leg.time)]),
    );
    const dragon = `dragon at ${number(dragonTime)}`;
    if (status === 'too-late') this.announce('Too late', `${dragon} at the earliest`);
    else if (status !== 'found')
      this.announce('No route', `nothing leads to ${cutOff?.join(', ')}`);
    else
      this.announce(
        `Time ${number(time)}`,
        dragon,
        optimal ? 'proved the best' : `none is under ${number(lowerBound)}`,
        milliseconds(ms),
      );
  }

  #press(place: XY): Stroke | undefined {
    const [before, tool] = [this.#quest, this.#tool.value];
    if (!before || tool === 'pan' || !contains(this.#camera.bounds, place)) return undefined;
    const letterAt = ([x, y]: XY) => this.#quest?.rows[y][x];
    const pressed = letterAt(cellAt(place));
    const chosen = tool === 'teleport' ? nextTeleport(before) : tool;
    // Any tool drags the dragon, and a stroke that starts on the tool's own letter clears it.
    const letter = pressed === 'D' ? 'D' : pressed === chosen ? 'C' : chosen;
    const isFree = (cell: XY) => letterAt(cell) !== 'D' && !sameCell(cell, [0, 0]);
    const paint = (cells: XY[]) =>
      this.attempt(() =>
        this.inTurn(async () => {
          const free =
            letter === 'D'
              ? cells.filter((cell) => /[CH]/.test(letterAt(cell) ?? '')).slice(-1)
              : cells.filter(isFree);
          if (free.length) this.#show(await flat.call('paintQuest', this.#file, free, letter));
        }),
      );
    const move = brush(place, this.#camera.bounds, paint);
    return {
      move: 'NHCD'.includes(letter) ? move : () => {},
      end: () => this.inTurn(() => this.#record(before)),
      abandon: () => this.inTurn(() => this.#show(before)),
    };
  }
}
