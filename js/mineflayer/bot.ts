// Small questions about a bot.

// The package's main declarations lead here, and must compile where mineflayer is not installed.
// eslint-disable-next-line @typescript-eslint/ban-ts-comment
/** @ts-ignore */
export type Bot = import('mineflayer').Bot;

/** @nxg-org/mineflayer-physics-util leaves this field on the entity in each tick. */
export const usesPhysicsUtil = (bot: Bot) => 'lastOnGround' in (bot.entity ?? {});

export function effectLevel(bot: Bot, name: string): number {
  const effect = bot.entity.effects[bot.registry.effectsByName[name]?.id];
  return effect ? Math.min(Math.max(effect.amplifier + 1, 0), 255) : 0;
}

export const TICK_MS = 50;

/** Makes one call of mineflayer's with some of the bot's members replaced. */
export function withMembers<T>(bot: Bot, members: Partial<Bot>, call: () => T): T {
  const own = Object.keys(members).map((name) => [name, bot[name as keyof Bot]]);
  Object.assign(bot, members);
  try {
    return call();
  } finally {
    Object.assign(bot, Object.fromEntries(own));
  }
}
