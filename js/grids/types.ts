import type { C, Declared } from '../binding/index.js';

/** Counted from 0 at the top left; x runs east and y south. */
export type Point = [x: number, y: number];
export type PointLike = readonly number[] | { x: number; y: number };

export type Algorithm = C.ww_algorithm;

/** Only "found" means that a path reaches its goal. */
export type Status = C.ww_outcome;

export type Movement = Declared.Movement;
export type RouteOptions = Declared.RouteOptions;
export type FieldOptions = Declared.FieldOptions;
export type MatrixOptions = Declared.MatrixOptions;
export type PrepareOptions = Declared.PrepareOptions;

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
  /** With the `trace` option, four numbers for each discovery: x, y, and where it came from. */
  trace?: Int32Array;
}

export interface BatchOptions extends Omit<Declared.BatchOptions, 'trace'> {
  /** Whether to build an index first. Default "auto": if the batch will repay it. */
  prepare?: C.ww_prepare_mode;
}

export interface IndexSummary {
  kind: C.ww_index_kind;
  bytes: number;
}
