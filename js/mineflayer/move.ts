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
  remainingBlocks = 0;
  /** Of this move alone, in blocks sprinted. */
  cost = 0;
  toBreak: Vec3[] = [];
  toPlace: Placement[] = [];
  parkour = false;

  constructor({ x, y, z }: XYZCoordinates) {
    super(x, y, z);
  }

  /** Its cell, as "x,y,z". */
  get hash(): string {
    return this.floored().toArray().join();
  }
}

/** @internal */
export const asVec3 = ({ x, y, z }: XYZCoordinates) => new Vec3(x, y, z);
