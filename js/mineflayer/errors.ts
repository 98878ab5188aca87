import type { C } from '../binding/index.js';
import { WendwayError } from '../errors.js';

const MESSAGES = {
  NoPath: 'there is no path to the goal',
  Timeout: 'the search for a path took too long',
  GoalChanged: 'the goal was changed before it was reached',
  PathStopped: 'the bot was stopped before it reached the goal',
  Stuck: 'one attempt after another failed in the same place',
  Died: 'the bot died',
  DimensionChanged: 'the bot changed dimension',
  Disconnected: 'the bot is disconnected',
  UnknownVersion: 'the game version is unknown',
};

export type PathErrorName = keyof typeof MESSAGES;

/** Why a bot did not reach its goal. `name` tells the causes apart. */
export class PathError extends WendwayError {
  constructor(
    override name: PathErrorName,
    message = MESSAGES[name],
  ) {
    super(message);
  }
}

const VERBS = { use: 'using the block', dig: 'digging', place: 'placing a block' };

/** Says which work failed and why. `cause` is what the client threw, or else a description.
 * @internal */
export function workError({ kind, cell }: C.ww_action, cause: unknown): Error {
  const verb = VERBS[kind as keyof typeof VERBS] ?? 'using the bucket';
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new Error(`${verb} at ${cell.x},${cell.y},${cell.z} failed: ${reason}`, { cause });
}

/** Adds failed work to an error that it may explain.
 * @internal */
export function withCause(error: unknown, work: Error | undefined): unknown {
  if (work && error instanceof PathError && ['NoPath', 'Stuck', 'Timeout'].includes(error.name))
    Object.assign(error, { message: `${error.message}; ${work.message}`, cause: work.cause });
  return error;
}
