// What the plugin adds to a bot.
import type { Goal } from './goals/goal.js';
import type { XYZCoordinates } from './move.js';
import type { Block, Item, Movements } from './movements.js';
import type { ComputedPath } from './paths.js';
import type { SearchOptions } from './path-query.js';

export interface Pathfinder {
  /** Milliseconds that one search may take; default 5,000. */
  thinkTimeout: number;
  /** Milliseconds that `getPathTo` may search; default 40. A tick's own search is far shorter. */
  tickTimeout: number;
  /** How far from its start a search may go along x and z; default -1, which is no limit. */
  searchRadius: number;
  /** No effect: corners are always cut where that is safe. */
  enablePathShortcut: boolean;
  /** No effect: the bot always faces what it clicks. */
  LOSWhenPlacingBlocks: boolean;
  readonly goal: Goal | null;
  readonly movements: Movements;

  /** Resolves once the bot stands at the goal. Otherwise rejects with a named error. */
  goto(goal: Goal): Promise<void>;
  /** A dynamic goal stays when it is reached. Null stops the bot at once, even in mid-air. */
  setGoal(goal: Goal | null, dynamic?: boolean): void;
  setMovements(movements: Movements): void;
  /** Stops the bot at the next safe place, and then emits `path_stop`. */
  stop(): void;

  /** The first result of a search from where the bot is. */
  getPathTo(movements: Movements, goal: Goal, timeout?: number): ComputedPath;
  /** Yields 'partial' results, and last one that is not. */
  getPathFromTo(
    movements: Movements,
    startPos: XYZCoordinates | null,
    goal: Goal,
    options?: SearchOptions,
  ): IterableIterator<{ result: ComputedPath }>;

  isMoving(): boolean;
  isMining(): boolean;
  isBuilding(): boolean;
  bestHarvestTool(block: Block): Item | null;
}

/** Distances are Manhattan and inclusive, and apply to a position, not to a Goal. */
export interface GoToOptions {
  /** End within this distance; default 0, or the least distance if one is given. */
  tolerance?: number;
  /** End at least this far away. */
  minDistance?: number;
  /** The same, ignoring height. */
  minDistanceXZ?: number;
  /** Default: the movements' `allowParkour`. */
  gapJumps?: boolean;
  /** Default: the movements' `allowSprinting`. */
  sprint?: boolean;
  /** Scales the bot's walking speed, from 0.05 to 20. A server may refuse more than 1. */
  speedFactor?: number;
}

export interface Wendway {
  /** Bytes for the chunks that the bot has unloaded; default 64 MiB. */
  memoryBudget: number;
  /** How much farther from its goal than it started the bot may explore; default 512. With 0 it
   * only walks toward a goal that is not loaded. */
  exploreRadius: number;

  /** Like `pathfinder.goto`, for a position, a Goal, or the cheapest known block of some kinds. */
  goTo(
    goal: XYZCoordinates | readonly number[] | Goal | { block: string | readonly string[] },
    options?: GoToOptions,
  ): Promise<void>;
  /** Plans on a save of the server's world wherever the bot has not seen it; null ends that. Either
   * drops the goal and what the bot remembers. */
  useSave(path: string | URL | null): void;
}

export type ResetReason =
  | 'goal_updated'
  | 'movements_updated'
  | 'block_updated'
  | 'chunk_loaded'
  | 'goal_moved'
  | 'dig_error'
  | 'no_scaffolding_blocks'
  | 'place_error'
  | 'stuck';

declare module 'mineflayer' {
  interface Bot {
    pathfinder: Pathfinder;
    wendway: Wendway;
  }

  interface BotEvents {
    goal_reached: (goal: Goal) => void;
    goal_updated: (goal: Goal | null, dynamic: boolean) => void;
    path_update: (path: ComputedPath) => void;
    /** `error` comes with 'dig_error' and 'place_error'. */
    path_reset: (reason: ResetReason, error?: Error) => void;
    path_stop: () => void;
  }
}
