// What the tests with a refereed bot share.
import { test as nodeTest } from 'node:test';

import { pathfinder } from 'wendway/mineflayer';

import { KEYS } from '../prismarine.js';
import { PHYSICS } from '../referee/client.js';
import { GROUND, landOf } from './land.js';
import { createRefereedBot } from './refereed-bot.js';

/** The physics of the test that is running. */
export let physics = PHYSICS[0];

/** Runs a test once in each physics. */
export function test(name, ...rest) {
  const body = rest.pop();
  for (const each of PHYSICS)
    nodeTest(`${name} (${each})`, ...rest, (context) => {
      physics = each;
      return body(context);
    });
}

/** A refereed bot at 0,5,0 with the plugin, on ground that reaches 32 blocks each way. */
export function botAmong(boxes = [], version = '1.21.4', options = {}) {
  const bot = createRefereedBot(version, { physics, ...options });
  pathfinder(bot);
  bot.chunkAt = landOf(bot.registry, [GROUND, ...boxes]);
  for (let x = -2; x < 2; x++)
    for (let z = -2; z < 2; z++) bot.world.setColumn(x, z, bot.chunkAt(x, z));
  return bot;
}

export const cellOf = (bot) => bot.entity.position.floored().toArray();
export const pressed = (bot) => KEYS.filter((key) => bot.controlState[key]);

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
