// The referee's own view of the blocks, from prismarine's chunks and minecraft-data's shapes.
import prismarineBlock from 'prismarine-block';
import { Vec3 } from 'vec3';

export const UP = new Vec3(0, 1, 0);
export const DOWN = new Vec3(0, -1, 0);
/** In the protocol's order of faces. */
export const FACES = [
  DOWN,
  UP,
  ...[
    [0, -1],
    [0, 1],
    [-1, 0],
    [1, 0],
  ].map(([x, z]) => new Vec3(x, 0, z)),
];
export const SIDES = FACES.slice(2);
export const neighboursOf = (cell) => FACES.map((face) => cell.plus(face));

const WATERY = /^((flowing_)?water|kelp|kelp_plant|seagrass|tall_seagrass|bubble_column)$/;
const REPLACEABLE =
  /^(\w*air|(flowing_)?(water|lava)|\w*fire|(short_|tall_?)grass|\w*fern|dead_?bush|vine|\w*seagrass|snow(_layer)?|glow_lichen|leaf_litter|bush)$/;
const OLD_DOOR_SHAPES = [
  [0, 0, 0, 0.1875, 1, 1],
  [0, 0, 0, 1, 1, 0.1875],
  [0.8125, 0, 0, 1, 1, 1],
  [0, 0, 0.8125, 1, 1, 1],
];

export const isWater = (block) => WATERY.test(block.name) || block.isWaterlogged === true;
export const isLava = (block) => block.name.endsWith('lava');
export const isDoor = (block) => block.name.endsWith('_door');
export const isReplaceable = (block) =>
  (REPLACEABLE.test(block.name) || block.name === 'grass') && block.shapes.length === 0;

/** Boxes are `[x0, y0, z0, x1, y1, z1]`. They must overlap by more than `tolerance`. */
export const overlaps = (a, b, tolerance = 0) =>
  [0, 1, 2].every((i) => a[i] - b[i + 3] < -tolerance && a[i + 3] - b[i] > tolerance);

export const moved = ([x0, y0, z0, x1, y1, z1], { x, y, z }) => [
  x0 + x,
  y0 + y,
  z0 + z,
  x1 + x,
  y1 + y,
  z1 + z,
];

export function* cellsIn(box, margin = 0) {
  const [x0, y0, z0] = box.slice(0, 3).map((low) => Math.floor(low - margin));
  for (let y = y0; y < box[4] + margin; y++)
    for (let z = z0; z < box[5] + margin; z++)
      for (let x = x0; x < box[3] + margin; x++) yield new Vec3(x, y, z);
}

const keyOf = ({ x, y, z }) => ((y + 512) * 2 ** 21 + z) * 2 ** 21 + x;

/** Columns are shared with the client, so what the referee knows better lies over them. */
export class Level {
  #columns = new Map();
  #known = new Map();
  #blocks = new Map();

  constructor(registry) {
    this.Block = prismarineBlock(registry);
    this.isNumeric = !registry.supportFeature('blockStateId');
  }

  column(x, z) {
    return this.#columns.get(keyOf({ x, y: 0, z }));
  }

  setColumn(x, z, column) {
    if (this.column(x, z) === column) return;
    this.#columns.set(keyOf({ x, y: 0, z }), column);
    for (const [key, { cell }] of this.#known)
      if (cell.x >> 4 === x && cell.z >> 4 === z) this.#known.delete(key);
  }

  /** Each `{ cell, state, original }` that has been set. */
  get edits() {
    return [...this.#known.values()];
  }

  stateAt(cell) {
    const inside = new Vec3(cell.x & 15, cell.y, cell.z & 15);
    const column = this.column(cell.x >> 4, cell.z >> 4);
    return this.#known.get(keyOf(cell))?.state ?? column?.getBlockStateId(inside) ?? 0;
  }

  setState(cell, state) {
    const original = this.#known.get(keyOf(cell))?.original ?? this.stateAt(cell);
    this.#known.set(keyOf(cell), { cell, state, original });
  }

  /** The client has changed the shared column, where `state` was. Only the referee's word counts. */
  keep(cell, state) {
    if (!this.#known.has(keyOf(cell)))
      this.#known.set(keyOf(cell), { cell, state, original: state });
  }

  /** One object serves every cell with that state, so it has no position. */
  blockOf(state) {
    if (!this.#blocks.has(state)) this.#blocks.set(state, this.Block.fromStateId(state, 0));
    return this.#blocks.get(state);
  }

  blockAt(point) {
    return this.blockOf(this.stateAt(point.floored()));
  }

  /** The state of `block` with some properties changed. */
  withProperties(block, changes) {
    return this.Block.fromProperties(block.name, { ...block.getProperties(), ...changes }, 0)
      .stateId;
  }

  boxesAt(cell) {
    const block = this.blockAt(cell);
    const shapes = this.isNumeric && isDoor(block) ? [this.#oldDoorShape(cell)] : block.shapes;
    return shapes.map((shape) => moved(shape, cell));
  }

  /** Before 1.13 a door's lower half holds its facing and whether it is open, the upper its hinge. */
  #oldDoorShape(cell) {
    const foot = this.stateAt(cell) & 8 ? cell.plus(DOWN) : cell;
    const [lower, upper] = [this.stateAt(foot), this.stateAt(foot.plus(UP))];
    const turn = lower & 4 ? (upper & 1 ? 3 : 1) : 0;
    return OLD_DOOR_SHAPES[(lower + turn) & 3];
  }

  /** The boxes of each block that may reach into `box`. Fences reach into the cell above theirs. */
  *solidsNear(box) {
    for (const cell of cellsIn([box[0], box[1] - 0.5, ...box.slice(2)], 1e-6)) {
      const boxes = this.boxesAt(cell);
      if (boxes.length) yield { cell, boxes };
    }
  }

  collides(box, tolerance = 1e-7) {
    for (const { boxes } of this.solidsNear(box))
      if (boxes.some((solid) => overlaps(box, solid, tolerance))) return true;
    return false;
  }

  /** The height of the surface of the fluid in `cell`, which `isFluid` tells from other blocks. */
  surfaceAt(cell, isFluid) {
    const block = this.blockAt(cell);
    if (!isFluid(block)) return -Infinity;
    if (isFluid(this.blockAt(cell.plus(UP)))) return cell.y + 1;
    return cell.y + (8 - depthOf(block)) / 9;
  }
}

/** How far a fluid has flowed from a source or a fall: 0 to 7. */
export function depthOf(block) {
  const level = /(water|lava)$/.test(block.name) ? block.metadata : 0;
  return level < 8 ? level : 0;
}
