import type { C, Declared } from '../binding/index.js';
import type { Status } from '../grids/types.js';

/** x runs east, y up and z south. */
export type Cell = [x: number, y: number, z: number];

/** Fractions are rounded down, so a player's position names the cell that holds the feet. */
export type CellLike = readonly number[] | { x: number; y: number; z: number };

/** A cell, or [x, z] for the surface there. */
export type Place = CellLike | { x: number; z: number };

/** A place, or beside any block of this name. */
export type Goal = Place | { block: string };

/** Both corners belong to the box. */
export interface Box<Corner = Cell> {
  min: Corner;
  max: Corner;
}

export interface Tool {
  kind: C.ww_tool_kind;
  /** 0 wood or gold, 1 stone, 2 iron, 3 diamond, 4 netherite. */
  tier: number;
  /** The material's: 2 wood, 4 stone, 6 iron, 8 diamond, 9 netherite, 12 gold. */
  speed: number;
  efficiency?: number;
}

/** What a player may do. */
export type Abilities = Declared.Abilities;

export type PlanOptions = Declared.PlanOptions & Declared.Goal;

export interface WalkOption {
  /** Also walk the route in simulation. The world is left as it was. */
  walk?: boolean;
}

export interface WorldBatchOptions extends Declared.WorldBatchOptions, Declared.Goal {
  /** Whether to find landmarks first. Default "auto": if the batch will repay it. */
  prepare?: C.ww_prepare_mode;
}

export type Move = C.ww_move;

export interface Step {
  x: number;
  y: number;
  z: number;
  /** The exact height when standing at the cell's centre. */
  feet: number;
  /** How the cell is reached. */
  move: Move;
  /** Game ticks from the start to here. */
  cost: number;
  /** The blocks to swing, break or set before the move, where there are any. */
  use?: Cell[];
  dig?: Cell[];
  place?: Cell[];
}

export interface Plan {
  status: Status;
  /** In game ticks, 20 to the second. Infinity when there is no path. */
  cost: number;
  /** The part of the cost that is no time, but for triggers, awkward jumps or harm; if any. */
  penalty?: number;
  /** Whether the route is found and proved the cheapest. */
  optimal: boolean;
  /** Set when the goals are blocks of which the world has none. */
  absent?: true;
  expanded: number;
  path: Step[];
  /** With the `walk` option, if there is a path. */
  walk?: Walk;
}

export interface Walk {
  /** Whether the player came to rest at a goal. */
  arrived: boolean;
  ticks: number;
  /** In half hearts. */
  damage: number;
  position: [x: number, y: number, z: number];
}
