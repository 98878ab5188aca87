// The C follower for one bot: the options that it is given, and what it is told in each tick.
import {
  Arena,
  building,
  c,
  host,
  keep,
  owning,
  read,
  type C,
  type Pointer,
} from '../binding/index.js';
import { abilitiesOf, blocksLeft } from './abilities.js';
import type { ActiveGoal } from './active-goal.js';
import { asGameYaw, type JobState } from './actuators.js';
import { effectsOf, rulesOf } from './bot-state.js';
import { TICK_MS } from './bot.js';
import { mobsNear } from './entities.js';
import type { XYZCoordinates } from './move.js';
import { keepGoals, placeOf, plannerGoalsOf, type PlannerGoal } from './planner-goals.js';
import { SHORTEST_SLICE_MS, WIDEST_RADIUS, planOptions } from './path-query.js';
import type { Pathfinder } from './types.js';
import type { WorldCopy } from './world-copy.js';

/** Of searching without a pause. In a tick, looking ahead takes half as much again. */
const LONGEST_SLICE_MS = 3;

/** The planner counts it from the goals, and the user from the start's distance to them. */
function exploreRadius(goals: PlannerGoal[], { x, z }: XYZCoordinates, beyond: number): number {
  if (!(beyond > 0)) return 0;
  const distance = goals.reduce((least, { cell, kind }) => {
    const goal = kind === 'level' ? undefined : (cell as XYZCoordinates | undefined);
    return goal ? Math.min(least, Math.hypot(goal.x - x, goal.z - z)) : least;
  }, Infinity);
  return Math.ceil(Math.min((distance < Infinity ? distance : 0) + beyond, WIDEST_RADIUS)) || 0;
}

export class Follower {
  readonly #pointer: Pointer<'ww_follower'>;
  /** Holds the goals and options that the follower points to. */
  #goalMemory = new Arena();
  #nextSlice?: NodeJS.Immediate;

  constructor(
    private readonly copy: WorldCopy,
    private readonly settings: Pathfinder,
  ) {
    this.#pointer = c.ww_follower_create(host(), copy.world, rulesOf(copy));
    const arena = owning(this.#pointer, c.ww_follower_destroy);
    arena.defer(() => this.#goalMemory.release());
    arena.defer(() => clearImmediate(this.#nextSlice));
    copy.dependents.add(arena);
  }

  /** The result of the last search. */
  get plan(): C.ww_plan {
    return read('ww_plan', c.ww_follower_route(this.#pointer, null));
  }

  get #sliceMs(): number {
    return Math.min(Math.max(this.settings.tickTimeout, SHORTEST_SLICE_MS), LONGEST_SLICE_MS);
  }

  go({ goal, overrides }: ActiveGoal): void {
    const { movements, thinkTimeout, tickTimeout, searchRadius } = this.settings;
    const [goals, from] = [plannerGoalsOf(goal, this.copy), placeOf(this.copy)];
    mobsNear(movements, this.copy.bot, from, goal); // refuses a bad `keepAway` at once
    const abilities = abilitiesOf(movements, this.copy, { from });
    abilities.gapJumps = overrides.gapJumps ?? abilities.gapJumps;
    abilities.sprint = overrides.sprint ?? abilities.sprint;
    // `thinkTimeout` is time on the clock, of which a search gets `tickTimeout` in each tick.
    const share = Math.min(Math.max(tickTimeout, SHORTEST_SLICE_MS) / TICK_MS, 1);
    const options = {
      plan: {
        ...planOptions(thinkTimeout * share, searchRadius),
        abilities,
        exploreRadius: exploreRadius(goals, from, this.copy.settings.exploreRadius),
      },
      sliceMs: this.#sliceMs,
      sprintJumps: Boolean(movements.allowSprintJumps ?? true),
      treadWater: true,
      digAhead: true,
      improveDigs: true,
    };
    const memory = building((arena) => {
      const kept = keep('ww_follow_options', options, arena);
      c.ww_follower_go(this.#pointer, keepGoals(goals, arena), goals.length, kept);
      return arena;
    });
    this.#goalMemory.release();
    this.#goalMemory = memory;
  }

  /** Call it in every tick, even with no goal, since the follower keeps count of the bot's breath. */
  tick(active: ActiveGoal | undefined, job: JobState | undefined): C.ww_command {
    const { bot } = this.copy;
    const { position, velocity, onGround, yaw } = bot.entity;
    const { movements } = this.settings;
    const mobs = active ? mobsNear(movements, bot, position, active.goal) : [];
    this.copy.joinBlocks();
    return c.ww_follower_tick(this.#pointer, {
      position,
      velocity,
      onGround: Boolean(onGround),
      yaw: asGameYaw(yaw || 0),
      effects: effectsOf(bot),
      rules: rulesOf(this.copy),
      breath: -1,
      blocksLeft: active ? blocksLeft(movements, bot) : 0,
      actionPending: job === 'running',
      actionFailed: job === 'failed',
      mobs,
      mobCount: mobs.length,
    });
  }

  /** Goes on with a search until the next tick, a slice in each turn of the event loop. */
  searchInBackground(onError: (error: unknown) => void): void {
    let spentMs = this.#sliceMs;
    const searchSlice = () => {
      if ((spentMs += this.#sliceMs) > this.settings.tickTimeout) return;
      try {
        this.copy.joinBlocks();
        if (c.ww_follower_search(this.#pointer)) this.#nextSlice = setImmediate(searchSlice);
      } catch (error) {
        onError(error);
      }
    };
    clearImmediate(this.#nextSlice);
    this.#nextSlice = setImmediate(searchSlice);
  }

  stop(): void {
    c.ww_follower_stop(this.#pointer);
  }

  clear(): void {
    c.ww_follower_clear(this.#pointer);
  }
}
