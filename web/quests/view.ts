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
import { Camera, cellAt, contains, type XY } from '../stage/camera.js';
import type { Stroke } from '../stage/gestures.js';
import { onPaletteChange } from '../stage/palette.js';
import { pictureChoice } from '../stage/picture.js';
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
const LONGEST_SIDE = 4096;

/** The first digit that still lacks its partner. */
function nextTeleport({ rows }: QuestScene): string {
  const letters = rows.join('');
  return [...'1234567890'].find((digit) => letters.split(digit).length <= 2) ?? '0';
}

/** Any tool drags the dragon, and a stroke that starts on the tool's own letter clears it. */
function letterToPaint(quest: QuestScene, [x, y]: XY, tool: string): string {
  const pressed = quest.rows[y][x];
  if (pressed === 'D') return 'D';
  if (tool === 'teleport') return /\d/.test(pressed) ? 'C' : nextTeleport(quest);
  return pressed === tool ? 'C' : tool;
}

function canPaint({ rows }: QuestScene, [x, y]: XY, letter: string): boolean {
  return letter === 'D' ? 'CHD'.includes(rows[y][x]) : rows[y][x] !== 'D' && x + y > 0;
}

export class QuestView extends View<string> {
  readonly title = 'Quests';
  readonly icon = 'flag';
  readonly key = 'quest';

  #quest?: QuestScene;
  #drawing?: QuestDrawing;
  #solved?: Solved;

  readonly #solve = this.answering(flat, () => this.#runSolver());
  readonly #camera = new Camera();
  readonly #timeline = new Timeline('The knight’s steps', () => this.#stage.redraw(), 12);
  readonly #stage: Stage = new Stage(this.#camera, {
    label:
      'The quest. Arrow keys move a cursor; Enter uses the tool, and Shift with an arrow drags.',
    draw: (painter) =>
      this.#drawing?.draw(painter, this.#solved, this.#timeline.position, this.isStale),
    hover: () => (this.#tool.value === 'pan' ? 'move' : 'crosshair'),
    press: (place) => this.#press(place),
  });

  readonly #tool = choices('Tool', TOOLS);
  readonly #wake = numberField('The dragon wakes at', { min: 0, placeholder: 'never' }, () => {
    void this.attempt(() => this.#setWake(this.#wake.value ?? Infinity));
  });
  readonly #deeds = new Facts();
  readonly #recipe = {
    width: numberField('Width', { value: FIRST_QUEST.width, min: 1, max: LONGEST_SIDE }),
    height: numberField('Height', { value: FIRST_QUEST.height, min: 1, max: LONGEST_SIDE }),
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
    pictureChoice('quest.png', this.board),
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
    await this.#replace(async () => {
      const quest = await flat.call('readQuest', await file.arrayBuffer());
      this.showNotes(file, quest.notes);
      return quest;
    });
  }

  snapshot() {
    return this.#file;
  }

  resume(file: string) {
    return this.inTurn(async () => this.#show(await flat.call('readQuest', file)));
  }

  protected redraw() {
    this.#stage.redraw();
  }

  #setWake(time: number) {
    return this.#replace(() => flat.call('setWake', this.#file, time));
  }

  #generate() {
    const { width, height, princesses, teleports, seed } = this.#recipe;
    const size = { width: width.required(), height: height.required() };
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
    const solved = (this.#solved = await flat.query('solveQuest', this.#file));
    const { status, time, dragonTime, optimal, lowerBound, legs, line, stranded, ms } = solved;
    this.#timeline.reset(Math.max(line.length / 2 - 1, 0));
    this.#deeds.show(legs.map((leg) => [DEEDS[leg.letter], number(leg.time)]));
    const dragon = `dragon at ${number(dragonTime)}`;
    if (status === 'too-late') this.announce('Too late', `${dragon} at the earliest`);
    else if (status !== 'found')
      this.announce(
        'No route',
        `nothing leads to ${stranded[0].join(', ')}`,
        stranded.length > 1 && `or to ${number(stranded.length - 1)} more, crossed out on the map`,
      );
    else
      this.announce(
        `Time ${number(time)}`,
        dragon,
        optimal ? 'proved the best' : `none is under ${number(lowerBound)}`,
        milliseconds(ms),
      );
  }

  #press(place: XY): Stroke | undefined {
    const tool = this.#tool.value;
    if (!this.#quest || tool === 'pan' || !contains(this.#camera.bounds, place)) return undefined;
    // Edits take turns, so the quest that a stroke starts from is known only in its own turn.
    let [before, letter] = [this.#quest, ''];
    void this.inTurn(() => {
      before = this.#quest ?? before;
      letter = letterToPaint(before, cellAt(place), tool);
    });
    let isFirst = true;
    const paint = async (cells: XY[]) => {
      const mayPaint = isFirst || 'NHCD'.includes(letter);
      // A dragon that is dragged leaves the ground that it passes as it was.
      const base = letter === 'D' ? before : (this.#quest ?? before);
      const free = cells.filter((cell) => canPaint(base, cell, letter));
      isFirst = false;
      if (mayPaint && free.length)
        this.#show(
          await flat.call('paintQuest', base.file, letter === 'D' ? free.slice(-1) : free, letter),
        );
    };
    return {
      move: brush(place, this.#camera.bounds, (cells) =>
        this.attempt(() => this.inTurn(() => paint(cells))),
      ),
      end: () => this.inTurn(() => this.#record(before)),
      abandon: () => this.inTurn(() => this.#show(before)),
    };
  }
}
