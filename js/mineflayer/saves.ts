// A save of the server's world, to plan on.
import { WendwayError } from '../errors.js';
import { openWorld } from '../node/disk.js';
import type { SaveOptions, World } from '../worlds/world.js';
import type { Bot } from './bot.js';

/** Opens the dimension that the bot is in. */
export function openSave(path: string | URL, bot: Bot): World {
  const dimension = (bot.game?.dimension ?? 'overworld').replace(/^(minecraft:)?(the_)?/, '');
  return openWorld(path, { dimension: dimension as SaveOptions['dimension'] });
}

/** A bot that takes a portal to somewhere that the save lacks goes on without it. */
export function openSaveIfItHasDimension(path: string | URL, bot: Bot): World | undefined {
  try {
    return openSave(path, bot);
  } catch (error) {
    if (!(error instanceof WendwayError)) throw error;
    return undefined;
  }
}
