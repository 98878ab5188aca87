import type { World } from '../worlds/world.js';
import { checkMovements } from './abilities.js';
import type { GoalSettings } from './active-goal.js';
import { releaseOf } from './blocks.js';
import type { Bot } from './bot.js';
import { correctPhysics } from './client-physics.js';
import { Controller } from './controller.js';
import { bestHarvestTool } from './dig-time.js';
import { PathError } from './errors.js';
import { listenForAbilities } from './flight.js';
import { readGoTo } from './go-to.js';
import type { Goal } from './goals/goal.js';
import type { XYZCoordinates } from './move.js';
import { Movements, type Block } from './movements.js';
import { openSave, openSaveIfItHasDimension } from './saves.js';
import { Search, type SearchOptions } from './path-query.js';
import type { Pathfinder } from './types.js';
import { WorldCopy } from './world-copy.js';

/** Methods are fields, so that they work when they are passed around on their own. */
class BotPathfinder implements Pathfinder {
  thinkTimeout = 5000;
  tickTimeout = 40;
  searchRadius = -1;
  enablePathShortcut = false;
  LOSWhenPlacingBlocks = true;

  readonly #bot: Bot;
  #movements?: Movements;
  #controller?: Controller;
  #save: string | URL | null = null;
  #isDisconnected = false;

  constructor(bot: Bot) {
    this.#bot = bot;
    bot.wendway = {
      memoryBudget: 64 * 2 ** 20,
      exploreRadius: 512,
      goTo: async (goal, options) => this.#goTo(goal, options ?? {}),
      useSave: (path) => this.#useSave(path),
    };
    bot.on('physicsTick', () => this.#controller?.tick());
    this.#watchWorldChanges();
    listenForAbilities(bot);
    bot.once('end', () => this.#disconnect());
    try {
      // Translating the default movements now makes the first goal quick to set.
      const { copy } = this.#ready();
      copy.table.setOf(this.movements.blocksCantBreak);
      correctPhysics(bot, () => this.#controller?.copy);
    } catch (error) {
      // A bot of an unknown version may do other work. It hears of this when it is given a goal.
      if (!(error instanceof PathError)) throw error;
    }
  }

  get goal(): Goal | null {
    return this.#controller?.active?.goal ?? null;
  }

  get movements(): Movements {
    return (this.#movements ??= new Movements(this.#bot));
  }

  goto = async (goal: Goal) => this.#travel(goal, {});

  setGoal = (goal: Goal | null, dynamic = false) => {
    const hadPath = this.#hasPath();
    if (goal) this.#ready().start(goal, dynamic, {});
    else this.#controller?.abort(new PathError('GoalChanged'));
    this.#announce(goal, dynamic, hadPath);
  };

  setMovements = (movements: Movements) => {
    checkMovements(movements);
    this.#movements = movements;
    this.#controller?.replan('movements_updated');
  };

  stop = () => this.#controller?.stop();

  getPathTo = (movements: Movements, goal: Goal, timeout?: number) => {
    const search = this.#search(movements, null, goal, { timeout });
    try {
      return search.advance();
    } finally {
      search.free();
    }
  };

  getPathFromTo = this.#paths.bind(this);

  /** Bots turn their heads when this is false, which would send the keys that are held astray. */
  isMoving = () => this.#hasPath() || Boolean(this.#controller?.actuators.holdsKeys);
  isMining = () => this.#controller?.actuators.work === 'dig';
  isBuilding = () => this.#controller?.actuators.work === 'place';
  bestHarvestTool = (block: Block) => bestHarvestTool(this.#bot, block);

  #hasPath(): boolean {
    return this.#controller?.active?.hasPath ?? false;
  }

  #ready(): Controller {
    if (this.#isDisconnected) throw new PathError('Disconnected');
    releaseOf(this.#bot);
    return this.#controller ?? this.#startAfresh();
  }

  #startAfresh(save?: World): Controller {
    return (this.#controller = new Controller(
      new WorldCopy(this.#bot, this.#bot.wendway, save),
      this,
    ));
  }

  /** Drops the goal and the copy of the world. */
  #forget(error: PathError): void {
    const controller = this.#controller;
    this.#controller = undefined;
    // This may come in the middle of a tick, which still needs the world.
    setImmediate(() => controller?.copy.free());
    controller?.abort(error);
  }

  #useSave(path: string | URL | null): void {
    this.#ready();
    const save = path === null ? undefined : openSave(path, this.#bot);
    this.#save = path;
    this.#forget(new PathError('GoalChanged'));
    this.#startAfresh(save);
  }

  /** What the bot remembers is of one world. Only a death is sure to leave it in the same. */
  #watchWorldChanges(): void {
    const bot = this.#bot;
    let diedIn: string | undefined;
    const changeWorld = () => {
      const isSame = diedIn !== undefined && diedIn === bot.game?.dimension;
      diedIn = undefined;
      if (isSame || !this.#controller)
        return this.#controller?.abort(new PathError('DimensionChanged'));
      this.#forget(new PathError('DimensionChanged'));
      this.#startAfresh(
        this.#save === null ? undefined : openSaveIfItHasDimension(this.#save, bot),
      );
    };
    bot.on('death', () => {
      diedIn = bot.game?.dimension;
      this.#controller?.abort(new PathError('Died'));
    });
    bot.on('respawn', changeWorld);
    // A proxy logs the bot in again when it moves it to another server.
    bot.on('login', () => void ((this.#controller?.copy.hasChunks || this.#save) && changeWorld()));
  }

  #goTo(...order: Parameters<typeof readGoTo>): Promise<void> {
    try {
      return this.#travel(...readGoTo(...order));
    } catch (error) {
      this.#controller?.abort(new PathError('GoalChanged'));
      throw error;
    }
  }

  #travel(goal: Goal, overrides: GoalSettings): Promise<void> {
    const [controller, hadPath] = [this.#ready(), this.#hasPath()];
    if (this.#bot.health <= 0) throw new PathError('Died');
    const outcome = controller
      .start(goal, false, overrides)
      .outcome((error) => controller.abort(error));
    this.#announce(goal, false, hadPath);
    return outcome;
  }

  #announce(goal: Goal | null, dynamic: boolean, hadPath: boolean): void {
    this.#bot.emit('goal_updated', goal, dynamic);
    if (hadPath) this.#bot.emit('path_reset', 'goal_updated');
  }

  #search(movements: Movements, from: XYZCoordinates | null, goal: Goal, options: SearchOptions) {
    return new Search(this.#ready().copy, movements, from ?? this.#bot.entity.position, goal, {
      ...options,
      timeout: options.timeout ?? this.thinkTimeout,
      tickTimeout: options.tickTimeout ?? this.tickTimeout,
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
    this.#isDisconnected = true;
    this.#forget(new PathError('Disconnected'));
  }
}

/** The plugin: `bot.loadPlugin(pathfinder)`. Loading it again, under any name, changes nothing. */
export function pathfinder(bot: Bot): void {
  if (!bot.wendway) bot.pathfinder = new BotPathfinder(bot);
}
