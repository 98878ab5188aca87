// One goal, and the promises that wait on it.
import { PathError, withCause } from './errors.js';
import type { Goal } from './goals/goal.js';
import { ReplanThrottle } from './replan-throttle.js';

/** How long a promise waits while the bot's physics stands still. */
const MAX_STALL_SECONDS = 10;

/** Settings that hold for one goal, over those of the movements. */
export interface GoalSettings {
  gapJumps?: boolean;
  sprint?: boolean;
  speedFactor?: number;
}

export class ActiveGoal {
  /** What the follower last said, if it has come to an end and the goal still stands. */
  rest?: { arrived: boolean; ticks: number; revision: number };
  /** Set while the bot is being brought to a halt. */
  failure?: Error;
  /** The latest dig, use or placement that failed. */
  workError?: Error;
  readonly throttle = new ReplanThrottle();
  hasPath = false;
  searchBegan = performance.now();
  fingerprint = '';
  /** Seconds since the last tick. */
  stalledSeconds = 0;

  readonly #waiting: { resolve(): void; reject(error: unknown): void }[] = [];
  #watchdog?: NodeJS.Timeout;

  constructor(
    readonly goal: Goal,
    public dynamic: boolean,
    public overrides: GoalSettings,
  ) {}

  get followsEntity(): boolean {
    return 'entity' in this.goal;
  }

  get isAwaited(): boolean {
    return this.#waiting.length > 0;
  }

  /** mineflayer has no ticks while the bot rides, or until the chunk under it comes. */
  outcome(onStall: (error: Error) => void): Promise<void> {
    this.#watchdog ??= setInterval(() => {
      if (++this.stalledSeconds < MAX_STALL_SECONDS) return;
      onStall(new PathError('Timeout', "the bot's physics is not running"));
    }, 1000);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  settle(error?: unknown): void {
    clearInterval(this.#watchdog);
    this.#watchdog = undefined;
    error = withCause(error, this.workError);
    for (const { resolve, reject } of this.#waiting.splice(0)) {
      if (error === undefined) resolve();
      else reject(error);
    }
  }
}
