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
