import type { Bot } from 'mineflayer';

import { checkMovements } from './abilities.js';
import { releaseOf } from './blocks.js';
import { PathError } from './errors.js';
import { readGoTo } from './go-to.js';
import type { Goal } from './goals/goal.js';
import type { Manner } from './journey.js';
import { bestHarvestTool } from './limbs.js';
import { Mirror } from './mirror.js';
import type { XYZCoordinates } from './move.js';
import { Movements, type Block } from './movements.js';
import { Pilot } from './pilot.js';
import { Search, type SearchOptions } from './search.js';
import type { Pathfinder } from './types.js';

/** How long `getPathFromTo` searches before it yields, unless its options say otherwise. */
const YIELD_AFTER_MS = 4;

/** Methods are fields, so that they work when they are passed around on their own. */
class BotPathfinder implements Pathfinder {
  thinkTimeout = 5000;
  tickTimeout = 40;
  searchRadius = -1;
  enablePathShortcut = false;
  LOSWhenPlacingBlocks = true;

  readonly #bot: Bot;
  #movements?: Movements;
  #pilot?: Pilot;
  #isDisconnected = false;

  constructor(bot: Bot) {
    this.#bot = bot;
    bot.wendway = { goTo: async (goal, options) => this.#goTo(goal, options ?? {}) };
    bot.on('physicsTick', () => this.#pilot?.tick());
    bot.on('death', () => this.#pilot?.abort(new PathError('Died')));
    bot.on('respawn', () => this.#pilot?.abort(new PathError('DimensionChanged')));
    bot.once('end', () => this.#disconnect());
    try {
      // Translating the default movements now makes the first goal quick to set.
      const { mirror } = this.#ready();
      mirror.table.setOf(this.movements.blocksCantBreak);
    } catch (error) {
      // A bot of an unknown version may do other work. It hears of this when it is given a goal.
      if (!(error instanceof PathError)) throw error;
    }
  }

  get goal(): Goal | null {
    return this.#pilot?.journey?.goal ?? null;
  }

  get movements(): Movements {
    return (this.#movements ??= new Movements(this.#bot));
  }

  goto = async (goal: Goal) => this.#travel(goal, {});

  setGoal = (goal: Goal | null, dynamic = false) => {
    const hadPath = this.#hasPath();
    if (goal) this.#ready().start(goal, dynamic, {});
    else this.#pilot?.abort(new PathError('GoalChanged'));
    this.#announce(goal, dynamic, hadPath);
  };

  setMovements = (movements: Movements) => {
    checkMovements(movements);
    this.#movements = movements;
    this.#pilot?.replan('movements_updated');
  };

  stop = () => this.#pilot?.stop();

  getPathTo = (movements: Movements, goal: Goal, timeout?: number) => {
    const search = this.#search(movements, null, goal, { timeout, tickTimeout: this.tickTimeout });
    try {
      return search.advance();
    } finally {
      search.free();
    }
  };

  getPathFromTo = this.#paths.bind(this);

  /** Bots turn their heads when this is false, which would send the keys that are held astray. */
  isMoving = () => this.#hasPath() || Boolean(this.#pilot?.limbs.holdsKeys);
  isMining = () => this.#pilot?.limbs.work === 'dig';
  isBuilding = () => this.#pilot?.limbs.work === 'place';
  bestHarvestTool = (block: Block) => bestHarvestTool(this.#bot, block);

  #hasPath(): boolean {
    return this.#pilot?.journey?.hasPath ?? false;
  }

  #ready(): Pilot {
    if (this.#isDisconnected) throw new PathError('Disconnected');
    releaseOf(this.#bot);
    return (this.#pilot ??= new Pilot(new Mirror(this.#bot), this));
  }

  #goTo(...order: Parameters<typeof readGoTo>): Promise<void> {
    try {
      return this.#travel(...readGoTo(...order));
    } catch (error) {
      this.#pilot?.abort(new PathError('GoalChanged'));
      throw error;
    }
  }

  #travel(goal: Goal, manner: Manner): Promise<void> {
    const [pilot, hadPath] = [this.#ready(), this.#hasPath()];
    if (this.#bot.health <= 0) throw new PathError('Died');
    const outcome = pilot.start(goal, false, manner).outcome((error) => pilot.abort(error));
    this.#announce(goal, false, hadPath);
    return outcome;
  }

  #announce(goal: Goal | null, dynamic: boolean, hadPath: boolean): void {
    this.#bot.emit('goal_updated', goal, dynamic);
    if (hadPath) this.#bot.emit('path_reset', 'goal_updated');
  }

  #search(movements: Movements, from: XYZCoordinates | null, goal: Goal, options: SearchOptions) {
    return new Search(this.#ready().mirror, movements, from ?? this.#bot.entity.position, goal, {
      ...options,
      timeout: options.timeout ?? this.thinkTimeout,
      tickTimeout: options.tickTimeout ?? Math.min(this.tickTimeout, YIELD_AFTER_MS),
      searchRadius: options.searchRadius ?? this.searchRadius,
    });
  }

  *#paths(
    movements: Movements,
    from: XYZCoordinates | null,
    goal: Goal,
    options: SearchOptions = {},
  ) {
    const search = this.#search(movements, from, goal, options);
    try {
      for (let isPartial = true; isPartial;) {
        const result = search.advance();
        isPartial = result.status === 'partial';
        yield { result };
      }
    } finally {
      search.free();
    }
  }

  #disconnect(): void {
    const pilot = this.#pilot;
    this.#isDisconnected = true;
    this.#pilot = undefined;
    pilot?.abort(new PathError('Disconnected'));
    // The end may come in the middle of a tick, which still needs the world.
    setImmediate(() => pilot?.mirror.free());
  }
}

/** The plugin: `bot.loadPlugin(pathfinder)`. */
export function pathfinder(bot: Bot): void {
  bot.pathfinder = new BotPathfinder(bot);
}
