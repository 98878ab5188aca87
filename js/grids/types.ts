import type { C, Declared } from '../binding/index.js';

/** Counted from 0 at the top left; x runs east and y south. */
export type Point = [x: number, y: number];
export type PointLike = readonly number[] | { x: number; y: number };

export type Algorithm = C.ww_algorithm;

/** Only "found" means that a path reaches its goal. */
export type Status = C.ww_outcome;

export interface Spacing {
  /** The sides of a cell, `[x, y]` or `[x, y, z]`, in place of an option for each. */
  spacing?: readonly number[];
}

export type Movement = Declared.Movement & Spacing;
export type RouteOptions = Declared.RouteOptions & Spacing;
export type MatrixOptions = Declared.MatrixOptions & Spacing;
export type PrepareOptions = Declared.PrepareOptions & Spacing;

export interface FieldOptions extends Declared.FieldOptions, Spacing {
  /** An item for each cell, row after row. Each that is not 0 is one more source. */
  mask?: ArrayLike<number | boolean>;
}

/** A cost for each terrain id, from 0 to 255: a list, a Map, or an object such as `{ 0: 1, 7: 3 }`. */
export type Legend = Readonly<Record<number, number>> | ReadonlyMap<number, number>;

export interface Link {
  from: Point;
  to: Point;
  cost: number;
}

export interface Route {
  status: Status;
  /** Whether it was found and proved the cheapest, as all but depth-first routes are. */
  optimal: boolean;
  /** Infinity when there is no path. */
  cost: number;
  expanded: number;
  /** Every cell, start and end included. */
  path: Point[];
  /** The start, each turn, and the end. */
  points: Point[];
  smoothed: boolean;
  /** Set on hexes, and where the route takes a link: `points` then holds every cell. */
  everyCell?: boolean;
  /** With the `trace` option, four numbers for each discovery: x, y, and where it came from. */
  trace?: Int32Array;
}

export interface BatchOptions extends Omit<Declared.BatchOptions, 'trace'>, Spacing {
  /** Whether to build an index first. Default "auto": if the batch will repay it. */
  prepare?: C.ww_prepare_mode;
}

export interface IndexSummary {
  kind: C.ww_index_kind;
  bytes: number;
}
