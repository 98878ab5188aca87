import type { C, ProgressOption } from '../binding/index.js';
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
export interface Abilities {
  /** Harmful blocks are plain ones, and no fall hurts. Default false. */
  creative?: boolean;
  /** Each is true by default. */
  sprint?: boolean;
  gapJumps?: boolean;
  doors?: boolean;
  /** Scales the speed of walking. Default 1. */
  speed?: number;
  /** The most cells that one move may go down. Default: as many as are safe. */
  maxDrop?: number;
  /** The names of blocks never to enter or stand on. */
  avoid?: string | readonly string[];
  /** Boxes never to enter. */
  avoidBoxes?: readonly Box<CellLike>[];
  /** May break natural blocks, with the best of `tools`, which may be names: "iron_pickaxe". */
  dig?: boolean;
  tools?: readonly (string | Tool)[];
  /** How many blocks may be set. Default 0. */
  place?: number;
}

export interface PlanOptions extends Abilities, ProgressOption {
  /** End within this Manhattan distance of a goal, which may then be in a block. Default 0. */
  tolerance?: number;
  /** And at least this far from it, in 3D or ignoring height. */
  minDistance?: number;
  minDistanceXZ?: number;
  /** If no goal can be reached, give the path to the closest cell that can. */
  nearest?: boolean;
  /** From 1 (default): search faster for a route at most this many times dearer. */
  greed?: number;
  /** Dig and place only where walking fails: far quicker, but not the cheapest route. */
  workLast?: boolean;
  /** Stay within this many blocks of the start. Default: no limit. */
  radius?: number;
  /** Budgets, after which the status is "budget". Default: none. */
  maxNodes?: number;
  maxMs?: number;
}

export interface WalkOption {
  /** Also walk the route in simulation. The world is left as it was. */
  walk?: boolean;
}

export interface WorldBatchOptions extends PlanOptions {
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
