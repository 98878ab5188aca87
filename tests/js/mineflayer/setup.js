// What the tests with a puppet share.
import { pathfinder } from 'wendway/mineflayer';

import { GROUND, landOf } from './land.js';
import { Puppet } from './puppet.js';

/** A puppet at 0,5,0 with the plugin, on ground that reaches 32 blocks each way. */
export function botAmong(boxes = [], version = '1.21.4') {
  const bot = new Puppet(version);
  pathfinder(bot);
  bot.pathfinder.thinkTimeout = 1e6; // so that a busy machine changes no outcome
  bot.chunkAt = landOf(bot.registry, [GROUND, ...boxes]);
  for (let x = -2; x < 2; x++)
    for (let z = -2; z < 2; z++) bot.world.setColumn(x, z, bot.chunkAt(x, z));
  return bot;
}

export const cellOf = (bot) => bot.entity.position.floored().toArray();
export const pressed = (bot) =>
  Object.keys(bot.controlState).filter((key) => bot.controlState[key]);

/** Walks to a goal, and gives the cell where the bot ends. */
export async function walk(bot, goal) {
  await bot.through(bot.pathfinder.goto(goal));
  return cellOf(bot);
}

/** A list that fills with the plugin's events, each with its reason or status. */
export function eventsOf(bot) {
  const events = [];
  for (const name of ['goal_updated', 'goal_reached', 'path_update', 'path_reset', 'path_stop'])
    bot.on(name, (value) => {
      const detail = typeof value === 'string' ? value : value?.status;
      events.push(detail ? `${name} ${detail}` : name);
    });
  return events;
}
