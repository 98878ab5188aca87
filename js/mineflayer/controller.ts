// Runs the follower on each of the bot's ticks, and turns what it says into events and promises.
import { c, readArray, sizeOf, type C } from '../binding/index.js';
import { blocksLeft, fingerprint } from './abilities.js';
import { ActiveGoal, type GoalSettings } from './active-goal.js';
import { Actuators } from './actuators.js';
import { applySpeed } from './attributes.js';
import type { Bot } from './bot.js';
import { PathError, workError } from './errors.js';
import { Flight } from './flight.js';
import { Follower } from './follower.js';
import type { Goal } from './goals/goal.js';
import { asPath } from './paths.js';
import { checkedCell, endsIn, meets } from './planner-goals.js';
import type { Pathfinder, ResetReason } from './types.js';
import type { WorldCopy } from './world-copy.js';

/** Between attempts at a goal that could not be reached. */
const RETRY_TICKS = 20;
/** How long a promise waits for an entity to come within reach, as one does that is falling. */
const ENTITY_WAIT_TICKS = 40;
const NO_SUCH_BLOCK = 'there is no such block in the chunks that the bot knows';

const REASONS: Partial<Record<C.ww_command['reset'], ResetReason>> = {
  'block-changed': 'block_updated',
  'chunk-loaded': 'chunk_loaded',
  'off-route': 'stuck',
  stuck: 'stuck',
  'use-failed': 'place_error',
  'dig-failed': 'dig_error',
  'place-failed': 'place_error',
  'no-blocks': 'no_scaffolding_blocks',
  threatened: 'movements_updated',
};

const FAILURES: Partial<Record<C.ww_command['state'], () => PathError>> = {
  'no-route': () => new PathError('NoPath'),
  unloaded: () => new PathError('NoPath', 'the chunks on the way to the goal did not arrive'),
  'timed-out': () => new PathError('Timeout'),
  stuck: () => new PathError('Stuck'),
};

export class Controller {
  active?: ActiveGoal;
  readonly actuators: Actuators;
  readonly #bot: Bot;
  readonly #follower: Follower;
  readonly #flight: Flight;
  #stopAsked = false;

  constructor(
    readonly copy: WorldCopy,
    private readonly settings: Pathfinder,
  ) {
    this.#bot = copy.bot;
    this.actuators = new Actuators(copy.bot, (action, error) => {
      if (this.active) this.active.workError = workError(action, error);
    });
    this.#follower = new Follower(copy, settings);
    this.#flight = new Flight(copy.bot);
  }

  /** A goal that is refused leaves the bot stopped. `goal_updated` is for the caller to emit. */
  start(goal: Goal, dynamic: boolean, overrides: GoalSettings): ActiveGoal {
    this.#emitStop();
    const before = this.active;
    const active = before?.goal === goal ? before : new ActiveGoal(goal, dynamic, overrides);
    Object.assign(active, { dynamic, overrides });
    if (active !== before) before?.settle(new PathError('GoalChanged'));
    this.active = active;
    try {
      this.#sendGoal(active);
    } catch (error) {
      this.abort(error);
      throw error;
    }
    return active;
  }

  /** Gives up the goal at once, even in mid-air. */
  abort(error: unknown): void {
    this.#follower.clear();
    this.#finish(error);
    this.#emitStop();
  }

  /** Gives up the goal at the next safe place. */
  stop(): void {
    this.#stopAsked = true;
    if (this.active) this.#halt(this.active, new PathError('PathStopped'));
  }

  replan(reason: ResetReason): void {
    const { active } = this;
    if (!active || active.failure) return;
    const hadPath = active.hasPath;
    this.#sendGoal(active);
    if (hadPath) this.#bot.emit('path_reset', reason);
  }

  tick(): void {
    let command: C.ww_command | undefined;
    try {
      this.actuators.advanceDig();
      if (this.active) this.#checkGoal(this.active);
      command = this.#follower.tick(this.active, this.actuators.workState);
      this.#flight.apply(command);
      // The cells that entities fill are part of the options.
      if (this.active && command.reset === 'threatened') this.#sendGoal(this.active);
      if (this.active && command.state === 'arrived' && this.#hasMissed(this.active))
        return this.replan('goal_moved');
    } catch (error) {
      this.#fail(error);
    }
    if (command && this.active?.rest) this.actuators.treadWater(command);
    else if (command && this.active) this.#applyCommand(this.active, command);
    if (this.active) this.#follower.searchInBackground((error) => this.#fail(error));
    else this.#emitStop();
  }

  /** What a user's goal or callback throws goes to the promise, or else to the bot's listeners. */
  #fail(error: unknown): void {
    const hasNoPromise = this.active && !this.active.isAwaited;
    this.abort(error);
    if (hasNoPromise) this.#bot.emit('error', error as Error);
  }

  #sendGoal(active: ActiveGoal): void {
    this.#follower.go(active);
    active.rest = active.failure = undefined;
    active.hasPath = false;
    active.searchBegan = performance.now();
    active.fingerprint = fingerprint(this.settings.movements, this.#bot);
  }

  #checkGoal(active: ActiveGoal): void {
    const { goal } = active;
    active.stalledSeconds = 0;
    if (active.failure) return;
    applySpeed(this.#bot, active.overrides.speedFactor ?? 1);
    const isOutdated = () =>
      !this.actuators.mayBeEquipping &&
      active.fingerprint !== fingerprint(this.settings.movements, this.#bot);
    if (goal.isValid?.() === false) this.stop();
    else if (!active.throttle.isThrottled && goal.hasChanged?.()) this.#follow(active);
    else if (isOutdated()) this.replan('movements_updated');
    else if (active.rest) this.#wait(active, active.rest);
  }

  #follow(active: ActiveGoal): void {
    active.throttle.noteMove();
    if (active.isAwaited && active.throttle.hasFailedTooLong)
      this.#halt(active, new PathError('NoPath'));
    else this.replan('goal_moved');
  }

  /** The follower holds a copy of the goal, whose fields may have changed without a word. */
  #hasMissed(active: ActiveGoal): boolean {
    if (active.rest || active.failure) return false;
    const { steps, count } = this.#follower.plan;
    const [last] = readArray('ww_step', steps + (count - 1) * sizeOf('ww_step'), 1);
    return !endsIn(active.goal, last.cell, this.copy);
  }

  /** Sets out again if the bot has been moved from its goal, or a way may have opened. */
  #wait(active: ActiveGoal, rest: NonNullable<ActiveGoal['rest']>): void {
    const { copy } = this;
    rest.ticks++;
    if (rest.arrived) {
      const cell = checkedCell(this.#bot.entity.position, 'the bot');
      if (!meets(active.goal, cell, copy)) this.#sendGoal(active);
    } else if (active.isAwaited) {
      if (rest.ticks >= ENTITY_WAIT_TICKS) this.#finish(new PathError('NoPath'));
    } else if (rest.ticks >= RETRY_TICKS && rest.revision !== c.ww_world_revision(copy.world)) {
      this.#sendGoal(active);
    }
  }

  /** Listeners may set another goal, so events come last. */
  #applyCommand(active: ActiveGoal, command: C.ww_command): void {
    const { state, planned } = command;
    const reason = REASONS[command.reset];
    if (reason) Object.assign(active, { hasPath: false, searchBegan: performance.now() });
    const error = this.#explain(active, reason);
    active.throttle.noteTick(state === 'planning');
    const update = planned ? this.#takePlan(active) : undefined;
    const hasEnded = ['arrived', 'stopped', 'idle'].includes(state) || state in FAILURES;
    if (!hasEnded && !(planned && active.failure))
      this.actuators.apply(command, this.settings.movements);
    const isReached = hasEnded && this.#conclude(active, state);
    if (reason) this.#bot.emit('path_reset', reason, error);
    if (update) this.#bot.emit('path_update', update);
    if (isReached) this.#bot.emit('goal_reached', active.goal);
  }

  /** Work may also fail with no error from the client, as on protected land. */
  #explain(active: ActiveGoal, reason?: ResetReason): Error | undefined {
    const { lastJob } = this.actuators;
    if (!lastJob || (reason !== 'dig_error' && reason !== 'place_error')) return undefined;
    if (lastJob.state === 'failed') return active.workError;
    return (active.workError = workError(lastJob.action, 'the server did not allow it'));
  }

  #takePlan(active: ActiveGoal) {
    const plan = this.#follower.plan;
    active.throttle.notePlan(plan.outcome);
    active.hasPath = plan.count > 1;
    if (plan.outcome === 'unreachable' && active.isAwaited && !active.followsEntity)
      this.#halt(active, new PathError('NoPath', plan.absent ? NO_SUCH_BLOCK : undefined));
    // A path of thousands of steps takes longer to list than to find.
    if (this.#bot.listenerCount('path_update') === 0) return undefined;
    const update = asPath(plan, {
      blocks: blocksLeft(this.settings.movements, this.#bot),
      time: performance.now() - active.searchBegan,
      centred: true,
    });
    if (plan.outcome === 'unloaded') update.status = 'partial';
    return update;
  }

  /** True if the goal is reached for good. */
  #conclude(active: ActiveGoal, state: C.ww_command['state']): boolean {
    if (active.throttle.isThrottled && !active.failure) {
      // The follower will say the same in the next tick, unless the goal has moved meanwhile.
      active.throttle.lift();
      this.actuators.release();
      return false;
    }
    const failure = active.failure ?? FAILURES[state]?.();
    const mayYetCome = state === 'no-route' && active.followsEntity;
    if (active.failure || (failure ? active.isAwaited && !mayYetCome : !active.dynamic)) {
      this.#finish(failure);
      return !failure;
    }
    // No change in the world is needed for another attempt to get further.
    const revision = state === 'stuck' ? -1 : c.ww_world_revision(this.copy.world);
    active.rest = { arrived: !failure, ticks: 0, revision };
    active.hasPath = false;
    this.actuators.release();
    if (!failure) active.settle(); // a `goto` whose goal was then made dynamic
    return false;
  }

  #halt(active: ActiveGoal, failure: Error): void {
    active.failure = failure;
    active.rest = undefined;
    this.#follower.stop();
  }

  #finish(error: unknown): void {
    const { active } = this;
    if (!active) return;
    this.active = undefined;
    this.actuators.release();
    if (this.#bot.entity) applySpeed(this.#bot, 1);
    active.settle(error);
  }

  #emitStop(): void {
    if (!this.#stopAsked) return;
    this.#stopAsked = false;
    this.#finish(new PathError('PathStopped'));
    this.#bot.emit('path_stop');
  }
}
