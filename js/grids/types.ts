import type { C, ProgressOption } from '../binding/index.js';

/** Counted from 0 at the top left; x runs east and y south. */
export type Point = [x: number, y: number];
export type PointLike = readonly number[] | { x: number; y: number };

export type Algorithm = C.ww_algorithm;

/** Only "found" means that a path reaches its goal. */
export type Status = C.ww_outcome;

export interface Movement {
  /** Default: the grid's own `neighbors`. */
  neighbors?: 4 | 8;
  /** May a diagonal step pass blocked sides? Default "never". */
  corners?: C.ww_corners;
  /** The side of a square agent, whose position is its top left cell. Default 1. */
  agentSize?: number;
}

export interface RouteOptions extends Movement, ProgressOption {
  /** Default "auto", the fastest exact search. */
  algorithm?: Algorithm;
  /** End within this Manhattan distance of a goal. Default 0. */
  tolerance?: number;
  /** If no goal can be reached, give the path to the closest cell that can. */
  nearest?: boolean;
  /** Join turning points by straight lines of sight. */
  smooth?: boolean;
  /** Record the cells in order of discovery. */
  trace?: boolean;
  /** Leave `path` and `points` empty. */
  costOnly?: boolean;
  /** Budgets, after which the status is "budget". Default: none. */
  maxNodes?: number;
  maxMs?: number;
}

export interface Route {
  status: Status;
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

export interface BatchOptions extends Omit<RouteOptions, 'trace'> {
  /** Whether to build an index first. Default "auto": if the batch will repay it. */
  prepare?: C.ww_prepare_mode;
}

export interface FieldOptions extends Movement, ProgressOption {
  /** Cells that cost more are left unreached. */
  maxCost?: number;
  /** Measure from each cell to the sources, not from them. It matters only with weights. */
  toward?: boolean;
}

export interface PrepareOptions extends Movement, ProgressOption {
  /** The most memory that the index may keep. */
  maxBytes?: number;
}

export interface IndexSummary {
  kind: C.ww_index_kind;
  bytes: number;
}
