import {
  Handle,
  c,
  host,
  keep,
  owning,
  read,
  readArray,
  refuse,
  withArena,
  nest,
  type Declared,
  writtenText,
  type C,
  type Pointer,
} from '../binding/index.js';
import type { WarningOption } from '../formats.js';
import { asBytes, seeded, type Contents } from '../input.js';
import type { Effort } from '../tours.js';
import { readMap } from './reading.js';
import { asPoint, readPoints } from './routes.js';
import type { Point, PointLike } from './types.js';

export type QuestOptions = Declared.QuestRecipe;

export interface QuestSolution {
  status: C.ww_tour_outcome;
  time: number;
  /** When the dragon is slain; with "too-late", the earliest possible. */
  dragonTime: number;
  /** Whether `time` is proved to be the least. */
  optimal: boolean;
  lowerBound: number;
  path: Point[];
  /** Each ends at `path[end]`, on the dragon (D), a princess (P) or a generator (G). */
  legs: { letter: string; time: number; end: number }[];
  /** With "unreachable", the dragon or princess that has no way to it. */
  cutOff?: Point;
}

/** WW_QUEST_NEVER, which a number cannot hold exactly. */
const NEVER = 2n ** 63n - 1n;

/** Slay the dragon before it wakes, then save every princess. The knight starts at the top left. */
export class Quest extends Handle {
  readonly width: number;
  readonly height: number;
  readonly #pointer: Pointer<'ww_quest'>;

  /** @internal */
  constructor(quest: Pointer<'ww_quest'>, arena = owning(quest, c.ww_quest_destroy)) {
    super(arena);
    this.#pointer = quest;
    ({ width: this.width, height: this.height } = c.ww_quest_summarize(quest));
  }

  /** Reads rows of letters, which may follow a line with rows, columns and wake time. */
  static read(contents: Contents, { onWarning }: WarningOption = {}): Quest {
    const [map, arena] = readMap(asBytes(contents), { format: 'quest', onWarning });
    return new Quest(read('ww_map', map).quest, arena);
  }

  get #quest() {
    return this.live(this.#pointer);
  }

  /** The dragon must be reached at this time or before. Infinity is no limit. */
  get wake(): number {
    const { wake } = c.ww_quest_summarize(this.#quest);
    return wake === Number(NEVER) ? Infinity : wake;
  }

  set wake(time: number) {
    c.ww_quest_set_wake(this.#quest, time === Infinity ? NEVER : time);
  }

  /** C road, H bush, N wall, D the dragon, P a princess, G a generator, and digits for teleports. */
  rows(): string[] {
    return this.write().trimEnd().split('\n').slice(-this.height);
  }

  /** Changes one cell. A "D" moves the dragon there. */
  setLetter(cell: PointLike, letter: string): void {
    if (typeof letter !== 'string' || letter.length !== 1)
      refuse('the letter', 'one character', letter);
    c.ww_quest_set_letter(this.#quest, cell, letter.charCodeAt(0));
  }

  solve(options: Effort = {}): QuestSolution {
    return withArena((arena) => {
      const solution = keep('ww_quest_solution', {}, arena);
      c.ww_quest_solve(this.#quest, nest('ww_quest_options', options), solution);
      owning(solution, c.ww_quest_solution_release, arena);
      const found = read('ww_quest_solution', solution);
      const { outcome: status, time, dragonTime, optimal, lowerBound } = found;
      const legs = readArray('ww_quest_leg', found.legs, found.legCount);
      return {
        ...{ status, time, dragonTime, optimal, lowerBound },
        path: readPoints(found.path, found.pathCount),
        legs: legs.map((leg) => ({ ...leg, letter: String.fromCharCode(leg.letter) })),
        ...(status === 'unreachable' && { cutOff: asPoint(found.cutOff) }),
      };
    });
  }

  /** The quest as a file. */
  write(): string {
    return writtenText((sink) => c.ww_quest_write(this.#quest, sink));
  }
}

/** A quest that can be won. */
export function generateQuest(options: QuestOptions = {}): Quest {
  return new Quest(c.ww_quest_generate(host(), nest('ww_quest_recipe', seeded(options))));
}
