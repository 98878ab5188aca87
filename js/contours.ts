import {
  c,
  enums,
  keep,
  nest,
  owning,
  read,
  readArray,
  refuse,
  withArena,
  type C,
  type Declared,
  type Pointer,
} from './binding/index.js';

/** North is -z, east +x and up +y. On a grid, north and up both lead to the top. */
export type Direction = C.ww_direction;

export interface ContourOptions<Place> extends Declared.ContourOptions {
  /** The way the walker looks, and the side on which it stands, at right angles to that. */
  facing: Direction;
  surface: Direction;
  /** Stop in this cell. */
  to?: Place;
}

export interface ContourState {
  x: number;
  y: number;
  z: number;
  facing: Direction;
  surface: Direction;
}

export interface Outline {
  status: C.ww_contour_stop;
  /** Whether the cave goes all round it. */
  island: boolean;
  /** The start, then the state after each choice. */
  path: ContourState[];
}

export interface Contour extends Outline {
  /** With `all`: the outer wall, then the islands. */
  outlines: Outline[];
}

const DIRECTIONS = Object.keys(enums.ww_direction) as Direction[];

function directionNumber(direction: Direction, name: string): number {
  if (!DIRECTIONS.includes(direction)) refuse(name, `one of ${DIRECTIONS.join(', ')}`, direction);
  return enums.ww_direction[direction];
}

function asOutline({ stop, island, states, count }: C.ww_outline): Outline {
  // A literal in place of a spread: there may be millions.
  const path = readArray('ww_contour_state', states, count).map(({ cell, facing, surface }) => ({
    x: cell.x,
    y: cell.y,
    z: cell.z,
    facing: DIRECTIONS[facing],
    surface: DIRECTIONS[surface],
  }));
  return { status: stop, island, path };
}

type Tracer = (
  start: C.ww_contour_state_in,
  options: C.ww_contour_options_in,
  contour: Pointer<'ww_contour'>,
) => void;

/** @internal */
export function traceContour(
  cell: C.ww_cell_in,
  options: ContourOptions<C.ww_cell_in>,
  trace: Tracer,
): Contour {
  const { facing, surface, to, ...rest } = options;
  const start = {
    cell,
    facing: directionNumber(facing, 'facing'),
    surface: directionNumber(surface, 'surface'),
  };
  return withArena((arena) => {
    const contour = keep('ww_contour', {}, arena);
    trace(
      start,
      { ...nest('ww_contour_options', rest), hasGoal: to !== undefined, goal: to },
      contour,
    );
    owning(contour, c.ww_contour_release, arena);
    const { walk, outlines, outlineCount } = read('ww_contour', contour);
    return {
      ...asOutline(walk),
      outlines: readArray('ww_outline', outlines, outlineCount).map(asOutline),
    };
  });
}
