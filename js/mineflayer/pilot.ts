// Runs the follower on each of the bot's ticks, and turns what it says into events and promises.
import type { Bot } from 'mineflayer';

import {
  Arena,
  building,
  c,
  host,
  keep,
  owning,
  read,
  readArray,
  sizeOf,
} from '../binding/index.js';
import type { C, Pointer } from '../binding/index.js';
import { abilitiesOf, blocksLeft, fingerprint, indexEntities } from './abilities.js';
import { PathError } from './errors.js';
import type { Goal } from './goals/goal.js';
import { Journey, type Manner } from './journey.js';
import { Limbs } from './limbs.js';
import type { Mirror } from './mirror.js';
import { asPath } from './paths.js';
import { SHORTEST_SLICE_MS, planOptions } from './search.js';
import { effectsOf, setSpeedFactor } from './senses.js';
import { checkedCell, endsIn, keepTargets, meets, targetsOf } from './targets.js';
import type { Pathfinder, ResetReason } from './types.js';

const TICK_MS = 50;
/** Of searching in one tick. Looking ahead takes half as much again. */
const LONGEST_SLICE_MS = 3;
/** Between attempts at a goal that could not be reached. */
const RETRY_TICKS = 20;
/** How long a promise waits for an entity to come within reach, as one does that is falling. */
const ENTITY_WAIT_TICKS = 40;

const REASONS: Partial<Record<C.ww_command['reset'], ResetReason>> = {
  'block-changed': 'block_updated',
  'chunk-loaded': 'chunk_loaded',
  'off-route': 'stuck',
  stuck: 'stuck',
  'use-failed': 'place_error',
  'dig-failed': 'dig_error',
  'place-failed': 'place_error',
  'no-blocks': 'no_scaffolding_blocks',
};

const FAILURES: Partial<Record<C.ww_command['state'], () => PathError>> = {
  'no-route': () => new PathError('NoPath'),
  unloaded: () => new PathError('NoPath', 'the chunks on the way to the goal did not arrive'),
  'timed-out': () => new PathError('Timeout'),
  stuck: () => new PathError('Stuck'),
};

export class Pilot {
  journey?: Journey;
  readonly limbs: Limbs;
  readonly #bot: Bot;
  readonly #follower: Pointer<'ww_follower'>;
  /** Holds the goals and options that the follower points to. */
  #orders = new Arena();
  #stopAsked = false;

  constructor(
    readonly mirror: Mirror,
    private readonly settings: Pathfinder,
  ) {
    this.#bot = mirror.bot;
    this.limbs = new Limbs(mirror.bot);
    const rules = { version: mirror.release, prismarine: true };
    this.#follower = c.ww_follower_create(host(), mirror.world, rules);
    const arena = owning(this.#follower, c.ww_follower_destroy);
    arena.defer(() => this.#orders.release());
    mirror.dependents.add(arena);
  }

  /** A goal that is refused leaves the bot stopped. `goal_updated` is for the caller to emit. */
  start(goal: Goal, dynamic: boolean, manner: Manner): Journey {
    this.#answerStop();
    const before = this.journey;
    const journey = before?.goal === goal ? before : new Journey(goal, dynamic, manner);
    Object.assign(journey, { dynamic, manner });
    if (journey !== before) before?.settle(new PathError('GoalChanged'));
    this.journey = journey;
    try {
      this.#order(journey);
    } catch (error) {
      this.abort(error);
      throw error;
    }
    return journey;
  }

  /** Gives up the goal at once, even in mid-air. */
  abort(error: unknown): void {
    c.ww_follower_clear(this.#follower);
    this.#finish(error);
    this.#answerStop();
  }

  /** Gives up the goal at the next safe place. */
  stop(): void {
    this.#stopAsked = true;
    if (this.journey) this.#halt(this.journey, new PathError('PathStopped'));
  }

  replan(reason: ResetReason): void {
    const { journey } = this;
    if (!journey || journey.failure) return;
    const hadPath = journey.hasPath;
    this.#order(journey);
    if (hadPath) this.#bot.emit('path_reset', reason);
  }

  /** What a user's goal or callback throws goes to the promise, or else to the bot's listeners. */
  tick(): void {
    let command: C.ww_command | undefined;
    try {
      if (this.journey) this.#review(this.journey);
      command = this.#consult();
      if (this.journey && command.state === 'arrived' && this.#hasMissed(this.journey))
        return this.replan('goal_moved');
    } catch (error) {
      const isUnheard = this.journey && !this.journey.isAwaited;
      this.abort(error);
      if (isUnheard) this.#bot.emit('error', error as Error);
    }
    if (command && this.journey && !this.journey.rest) this.#carryOut(this.journey, command);
    if (!this.journey) this.#answerStop();
  }

  #order(journey: Journey): void {
    const { movements, thinkTimeout, tickTimeout, searchRadius } = this.settings;
    const { gapJumps, sprint } = journey.manner;
    indexEntities(movements);
    const abilities = abilitiesOf(movements, this.mirror);
    abilities.gapJumps = gapJumps ?? abilities.gapJumps;
    abilities.sprint = sprint ?? abilities.sprint;
    // `thinkTimeout` is time on the clock, of which a search gets a slice in each tick.
    const sliceMs = Math.min(Math.max(tickTimeout, SHORTEST_SLICE_MS), LONGEST_SLICE_MS);
    const plan = {
      ...planOptions((thinkTimeout * sliceMs) / TICK_MS, searchRadius),
      abilities,
    };
    const options = { plan, sliceMs, sprintJumps: Boolean(movements.allowSprintJumps ?? true) };
    const targets = targetsOf(journey.goal, this.mirror);
    const orders = building((arena) => {
      const goals = keepTargets(targets, arena);
      c.ww_follower_go(
        this.#follower,
        goals,
        targets.length,
        keep('ww_follow_options', options, arena),
      );
      return arena;
    });
    this.#orders.release();
    this.#orders = orders;
    journey.rest = journey.failure = undefined;
    journey.hasPath = false;
    journey.searchBegan = performance.now();
    journey.fingerprint = fingerprint(movements, this.#bot);
  }

  #review(journey: Journey): void {
    const { goal } = journey;
    journey.silence = 0;
    if (journey.failure) return;
    setSpeedFactor(this.#bot, journey.manner.speedFactor ?? 1);
    // A tool that is being taken in hand leaves the inventory for a moment.
    const isOutdated = () =>
      this.limbs.work === 'none' &&
      journey.fingerprint !== fingerprint(this.settings.movements, this.#bot);
    if (goal.isValid?.() === false) this.stop();
    else if (!journey.chase.isInGrace && goal.hasChanged?.()) this.#follow(journey);
    else if (isOutdated()) this.replan('movements_updated');
    else if (journey.rest) this.#wait(journey, journey.rest);
  }

  #follow(journey: Journey): void {
    journey.chase.noteMove();
    if (journey.isAwaited && journey.chase.isHopeless) this.#halt(journey, new PathError('NoPath'));
    else this.replan('goal_moved');
  }

  /** The follower holds a copy of the goal, whose fields may have changed without a word. */
  #hasMissed(journey: Journey): boolean {
    if (journey.rest || journey.failure) return false;
    const { steps, count } = read('ww_plan', c.ww_follower_route(this.#follower, null));
    const [last] = readArray('ww_step', steps + (count - 1) * sizeOf('ww_step'), 1);
    return !endsIn(journey.goal, last.cell, this.mirror);
  }

  /** Sets out again if the bot has been moved from its goal, or a way may have opened. */
  #wait(journey: Journey, rest: NonNullable<Journey['rest']>): void {
    const { mirror } = this;
    rest.ticks++;
    if (rest.arrived) {
      const cell = checkedCell(this.#bot.entity.position, 'the bot');
      if (!meets(journey.goal, cell, mirror)) this.#order(journey);
    } else if (journey.isAwaited) {
      if (rest.ticks >= ENTITY_WAIT_TICKS) this.#finish(new PathError('NoPath'));
    } else if (rest.ticks >= RETRY_TICKS && rest.revision !== c.ww_world_revision(mirror.world)) {
      this.#order(journey);
    }
  }

  /** The follower hears of every tick, since it keeps count of the bot's breath. */
  #consult(): C.ww_command {
    const bot = this.#bot;
    const { position, velocity, onGround } = bot.entity;
    this.mirror.settle();
    return c.ww_follower_tick(this.#follower, {
      position,
      velocity,
      onGround: Boolean(onGround),
      effects: effectsOf(bot),
      breath: -1,
      blocksLeft: this.journey ? blocksLeft(this.settings.movements, bot) : 0,
    });
  }

  /** Listeners may set another goal, so events come last. */
  #carryOut(journey: Journey, command: C.ww_command): void {
    const { state, planned } = command;
    const reason = REASONS[command.reset];
    if (reason) Object.assign(journey, { hasPath: false, searchBegan: performance.now() });
    journey.chase.noteTick(state === 'planning');
    const update = planned ? this.#takePlan(journey) : undefined;
    const hasEnded = ['arrived', 'stopped', 'idle'].includes(state) || state in FAILURES;
    if (!hasEnded && !(planned && journey.failure))
      this.limbs.obey(command, this.settings.movements);
    const isReached = hasEnded && this.#conclude(journey, state);
    if (reason) this.#bot.emit('path_reset', reason);
    if (update) this.#bot.emit('path_update', update);
    if (isReached) this.#bot.emit('goal_reached', journey.goal);
  }

  #takePlan(journey: Journey) {
    const plan = read('ww_plan', c.ww_follower_route(this.#follower, null));
    journey.chase.notePlan(plan.outcome);
    journey.hasPath = plan.count > 1;
    if (plan.outcome === 'unreachable' && journey.isAwaited && !journey.followsEntity)
      this.#halt(journey, new PathError('NoPath'));
    // A path of thousands of steps takes longer to list than to find.
    if (this.#bot.listenerCount('path_update') === 0) return undefined;
    const update = asPath(plan, {
      blocks: blocksLeft(this.settings.movements, this.#bot),
      time: performance.now() - journey.searchBegan,
      centred: true,
    });
    if (plan.outcome === 'unloaded') update.status = 'partial';
    return update;
  }

  /** True if the goal is reached for good. */
  #conclude(journey: Journey, state: C.ww_command['state']): boolean {
    if (journey.chase.isInGrace && !journey.failure) {
      // The follower will say the same in the next tick, unless the goal has moved meanwhile.
      journey.chase.endGrace();
      this.limbs.release();
      return false;
    }
    const failure = journey.failure ?? FAILURES[state]?.();
    const mayYetCome = state === 'no-route' && journey.followsEntity;
    if (journey.failure || (failure ? journey.isAwaited && !mayYetCome : !journey.dynamic)) {
      this.#finish(failure);
      return !failure;
    }
    // No change in the world is needed for another attempt to get further.
    const revision = state === 'stuck' ? -1 : c.ww_world_revision(this.mirror.world);
    journey.rest = { arrived: !failure, ticks: 0, revision };
    journey.hasPath = false;
    this.limbs.release();
    if (!failure) journey.settle(); // a `goto` whose goal was then made dynamic
    return false;
  }

  #halt(journey: Journey, failure: Error): void {
    journey.failure = failure;
    journey.rest = undefined;
    c.ww_follower_stop(this.#follower);
  }

  #finish(error: unknown): void {
    const { journey } = this;
    if (!journey) return;
    this.journey = undefined;
    this.limbs.release();
    if (this.#bot.entity) setSpeedFactor(this.#bot, 1);
    journey.settle(error);
  }

  #answerStop(): void {
    if (!this.#stopAsked) return;
    this.#stopAsked = false;
    this.#finish(new PathError('PathStopped'));
    this.#bot.emit('path_stop');
  }
}
