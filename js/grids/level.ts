import {
  Handle,
  c,
  enums,
  host,
  owning,
  nest,
  read,
  type Declared,
  writtenText,
  type C,
  type Pointer,
} from '../binding/index.js';
import type { WarningOption } from '../formats.js';
import { asBytes, seeded, type Contents } from '../input.js';
import { Grid } from './grid.js';
import { readMap } from './reading.js';
import type { PointLike } from './types.js';

export type Door = C.ww_door;

export type LevelOptions = Declared.LevelOptions;

export interface LevelSummary {
  /** Groups of rooms that are joined to each other. */
  parts: number;
  passages: number;
  loops: number;
  deadEnds: number;
  doorsOffMap: number;
  /** The fewest from start to finish; undefined when they are not joined. */
  moves: number | undefined;
}

const DOORS = Object.keys(enums.ww_door) as Door[];
const asDoors = (set: number) => DOORS.filter((door) => set & enums.ww_door[door]);

/** A rectangle of rooms with doors. The start is at the top left and the finish at the bottom right. */
export class Level extends Handle {
  readonly width: number;
  readonly height: number;
  readonly #pointer: Pointer<'ww_level'>;

  /** @internal */
  constructor(level: Pointer<'ww_level'>, arena = owning(level, c.ww_level_destroy)) {
    super(arena);
    this.#pointer = level;
    this.width = c.ww_level_width(level);
    this.height = c.ww_level_height(level);
  }

  /** Reads a code of either form. */
  static read(code: Contents, { onWarning }: WarningOption = {}): Level {
    const [map, arena] = readMap(asBytes(code), { format: 'code', onWarning });
    return new Level(read('ww_map', map).level, arena);
  }

  /** A level with no doors. */
  static create(width: number, height: number): Level {
    return new Level(c.ww_level_create(host(), width, height));
  }

  get #level() {
    return this.live(this.#pointer);
  }

  /** The short form, such as "2EGFH2". */
  get code(): string {
    return writtenText((sink) => c.ww_level_write(this.#level, 'short', sink));
  }

  /** The long form, such as "SE,NE,SW,NW,02,02". */
  get longCode(): string {
    return writtenText((sink) => c.ww_level_write(this.#level, 'long', sink));
  }

  /** The doors that a room itself names. */
  doors(room: PointLike): Door[] {
    return asDoors(c.ww_level_doors(this.#level, room));
  }

  /** The sides through which one can leave a room: a passage is open if either room names it. */
  passages(room: PointLike): Door[] {
    return asDoors(c.ww_level_passages(this.#level, room));
  }

  /** Opens or closes a passage, in both of its rooms. */
  setPassage(room: PointLike, door: Door, open: boolean): void {
    c.ww_level_set_passage(this.#level, room, door, open);
  }

  summary(): LevelSummary {
    const { parts, passages, loops, deadEnds, doorsOffMap, routeMoves } = c.ww_level_summarize(
      this.#level,
    );
    const moves = routeMoves < 0 ? undefined : routeMoves;
    return { parts, passages, loops, deadEnds, doorsOffMap, moves };
  }

  /** A grid of rooms to route on or draw, with start and finish marked. It ignores later edits. */
  toGrid(): Grid {
    const grid = Grid.adopt(c.ww_level_to_grid(this.#level));
    grid.mark([0, 0], [this.width - 1, this.height - 1]);
    return grid;
  }
}

/** A level in which all rooms are joined. */
export function generateLevel(options: LevelOptions = {}): Level {
  return new Level(c.ww_level_generate(host(), nest('ww_level_options', seeded(options))));
}
