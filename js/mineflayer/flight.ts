// Creative flight, of which mineflayer knows nothing.
import type { C } from '../binding/index.js';
import type { Bot } from './bot.js';

const [FLYING, MAY_FLY] = [2, 4];

interface Abilities {
  flags: number;
  flyingSpeed: number;
  walkingSpeed: number;
}

const CREATIVE: Abilities = { flags: 13, flyingSpeed: 0.05, walkingSpeed: 0.1 };
const lastHeard = new WeakMap<Bot, { abilities: Abilities; gameMode?: string }>();

/** A bot that a test has made up may have no client. */
export function listenForAbilities(bot: Bot): void {
  (bot._client as NodeJS.EventEmitter | undefined)?.on('abilities', (abilities: Abilities) =>
    lastHeard.set(bot, { abilities, gameMode: bot.game?.gameMode }),
  );
}

/** The game's client takes the abilities from a new game mode, and some servers send no others. */
function abilitiesOf(bot: Bot): Abilities | undefined {
  const heard = lastHeard.get(bot);
  if (heard && heard.gameMode === bot.game?.gameMode) return heard.abilities;
  lastHeard.delete(bot);
  return bot._client && bot.game?.gameMode === 'creative' ? CREATIVE : undefined;
}

export function mayFly(bot: Bot): boolean {
  return Boolean((abilitiesOf(bot)?.flags ?? 0) & MAY_FLY);
}

export class Flight {
  #isFlying = false;

  constructor(private readonly bot: Bot) {}

  /** In every tick: a bot that has arrived in mid-air hovers there. */
  apply({ controls, setVelocity, velocity }: C.ww_command): void {
    if (setVelocity) this.bot.entity.velocity.set(velocity.x, velocity.y, velocity.z);
    if (controls.fly === this.#isFlying) return;
    this.#isFlying = controls.fly;
    const abilities = abilitiesOf(this.bot);
    if (!abilities) return;
    const flags = (abilities.flags & ~FLYING) | (controls.fly ? FLYING : 0);
    this.bot._client.write('abilities', { ...abilities, flags });
  }
}
