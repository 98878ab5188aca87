import { Vec3 } from 'vec3';

export interface XYZCoordinates {
  x: number;
  y: number;
  z: number;
}

/** A block to set at `x + dx, y + dy, z + dz`, or with `useOne`, a door to swing. */
export interface Placement extends XYZCoordinates {
  dx: number;
  dy: number;
  dz: number;
  jump?: boolean;
  useOne?: boolean;
}

/** One node of a path, or a place that a goal is asked about. */
export class Move extends Vec3 {
  /** `cost` is of this move alone, in blocks sprinted. */
  constructor(
    x: number,
    y: number,
    z: number,
    public remainingBlocks = 0,
    public cost = 0,
    public toBreak: Vec3[] = [],
    public toPlace: Placement[] = [],
    public parkour = false,
  ) {
    super(Math.floor(x), Math.floor(y), Math.floor(z));
  }

  /** Its cell, as "x,y,z". */
  get hash(): string {
    return this.floored().toArray().join();
  }
}

/** @internal */
export const moveAt = ({ x, y, z }: XYZCoordinates) => new Move(x, y, z);

/** @internal */
export const asVec3 = ({ x, y, z }: XYZCoordinates) => new Vec3(x, y, z);
