// Goals from which the bot can see, and so reach, the side of a block.
import { Vec3 } from 'vec3';

import { asVec3, type XYZCoordinates } from '../move.js';
import { Goal, heightApart, levelDistance } from './goal.js';

/** What these goals need of `bot.world`. */
export interface SightWorld {
  getBlock(position: XYZCoordinates): { shapes: number[][] } | null;
  raycast(from: XYZCoordinates, direction: XYZCoordinates, range: number): unknown;
}

type Hit = { position: Vec3; face: number } | null;

const EYE_HEIGHT = 1.6;

/** In the order of the protocol's face numbers. */
const SIDES = [
  new Vec3(0, -1, 0),
  new Vec3(0, 1, 0),
  new Vec3(0, 0, -1),
  new Vec3(0, 0, 1),
  new Vec3(-1, 0, 0),
  new Vec3(1, 0, 0),
];

const FACINGS = ['north', 'east', 'south', 'west', 'up', 'down'] as const;

abstract class GoalWithLineOfSight extends Goal {
  constructor(
    public pos: Vec3,
    public world: SightWorld,
  ) {
    super();
  }

  override heuristic(node: XYZCoordinates): number {
    return levelDistance(node.x - this.pos.x, node.z - this.pos.z) + heightApart(node, this.pos);
  }
}

export interface GoalLookAtBlockOptions {
  /** Default 4.5. */
  reach?: number;
  /** Of the eyes; default 1.6. */
  entityHeight?: number;
}

/** Where a side of the block at `pos` is in sight and within reach. */
export class GoalLookAtBlock extends GoalWithLineOfSight {
  reach: number;
  entityHeight: number;

  constructor(pos: XYZCoordinates, world: SightWorld, options: GoalLookAtBlockOptions = {}) {
    super(asVec3(pos).floor(), world);
    this.reach = options.reach || 4.5;
    this.entityHeight = options.entityHeight || EYE_HEIGHT;
  }

  override isEnd(node: XYZCoordinates): boolean {
    const eyes = asVec3(node).translate(0.5, this.entityHeight, 0.5);
    const toCentre = this.pos.offset(0.5, 0.5, 0.5).subtract(eyes);
    return SIDES.some((side) => {
      const line = toCentre.plus(side.scaled(0.5));
      const distance = line.norm();
      if (line.dot(side) >= 0 || distance > this.reach) return false;
      // A ray passes through a block that has no shape, such as a flower.
      const hit = this.world.raycast(eyes, line.normalize(), distance) as Hit;
      return !hit || this.pos.equals(hit.position);
    });
  }
}

/** GoalLookAtBlock under an older name. It does not break the block. */
export class GoalBreakBlock extends GoalLookAtBlock {
  constructor(
    x: number,
    y: number,
    z: number,
    bot: SightWorld | { world: SightWorld },
    options?: GoalLookAtBlockOptions,
  ) {
    super({ x, y, z }, 'raycast' in bot ? bot : bot.world, options);
  }
}

export interface GoalPlaceBlockOptions {
  /** To the point clicked; default 5. */
  range?: number;
  /** Whether that point must be in sight; default true. */
  LOS?: boolean;
  /** The directions from `pos` of the neighbours that may be clicked; default all six. */
  faces?: XYZCoordinates[];
  facing?: (typeof FACINGS)[number];
  /** Whether a steep look counts as facing up or down. */
  facing3D?: boolean;
  /** The half of a side that must be clicked. */
  half?: 'top' | 'bottom';
}

/** The point to click on the `side` of one collision box, if it has any in the wanted half. */
function clickPoints(box: number[], side: Vec3, half?: 'top' | 'bottom'): Vec3[] {
  const along = (axis: number, sign: number) =>
    ((1 - sign) * box[axis] + (1 + sign) * box[axis + 3]) / 2;
  const point = new Vec3(along(0, side.x), along(1, side.y), along(2, side.z));
  if (!half) return [point];
  const upward = half === 'top' ? 1 : -1;
  const isInHalf = () => (point.y - 0.5) * upward > 0;
  if (!isInHalf() && side.y === 0) point.y = along(1, 0.998 * upward);
  return isInHalf() ? [point] : [];
}

/** Where a block can be set at `pos`. */
export class GoalPlaceBlock extends GoalWithLineOfSight {
  options: Omit<GoalPlaceBlockOptions, 'facing'> & { range: number; facing: number };
  /** Each way to click: the direction of the neighbour, the point on it, and its position. */
  facesPos: [face: Vec3, to: Vec3, ref: Vec3][];

  constructor(pos: XYZCoordinates, world: SightWorld, options: GoalPlaceBlockOptions = {}) {
    super(asVec3(pos).floor(), world);
    const { range = 5, LOS = true, faces = SIDES, facing } = options;
    this.options = { ...options, range, LOS, faces, facing: facing ? FACINGS.indexOf(facing) : -1 };
    this.facesPos = faces.map(asVec3).flatMap((face) => {
      const ref = this.pos.plus(face);
      return (world.getBlock(ref)?.shapes ?? [])
        .flatMap((box) => clickPoints(box, face.scaled(-1), options.half))
        .map((point): [Vec3, Vec3, Vec3] => [face, point.add(ref), ref]);
    });
  }

  override isEnd(node: XYZCoordinates): boolean {
    const eyes = asVec3(node).translate(0.5, EYE_HEIGHT, 0.5);
    return !this.isStandingIn(node) && this.getFaceAndRef(eyes) !== null;
  }

  /** The first way to click that suits eyes at `headPos`. */
  getFaceAndRef(headPos: XYZCoordinates): { face: Vec3; to: Vec3; ref: Vec3 } | null {
    const eyes = asVec3(headPos);
    const { range, LOS } = this.options;
    const found = this.facesPos.find(([face, to, ref]) => {
      const line = to.minus(eyes);
      if (line.norm() > range || !this.checkFacing(line)) return false;
      if (!LOS) return true;
      const hit = this.world.raycast(eyes, line.normalize(), range) as Hit;
      return hit && ref.equals(hit.position) && SIDES[hit.face].dot(face) < 0;
    });
    return found ? { face: found[0], to: found[1], ref: found[2] } : null;
  }

  /** `facing` is that of a block, such as a furnace, that turns its front to whoever sets it. */
  checkFacing({ x, y, z }: XYZCoordinates): boolean {
    const { facing, facing3D } = this.options;
    if (facing < 0) return true;
    if (facing3D && Math.abs(y) > Math.hypot(x, z))
      return FACINGS[facing] === (y > 0 ? 'up' : 'down');
    if (Math.abs(x) > Math.abs(z)) return FACINGS[facing] === (x > 0 ? 'west' : 'east');
    return FACINGS[facing] === (z > 0 ? 'north' : 'south');
  }

  isStandingIn(node: XYZCoordinates): boolean {
    return node.x === this.pos.x && node.z === this.pos.z && heightApart(node, this.pos) === 0;
  }
}
