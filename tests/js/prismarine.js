// A player and a world for npm's prismarine-physics, the physics that moves mineflayer bots.
import minecraftData from 'minecraft-data';
import prismarineBlock from 'prismarine-block';
import { Physics } from 'prismarine-physics';
import { Vec3 } from 'vec3';

export const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'];
export const NO_KEYS = Object.fromEntries(KEYS.map((key) => [key, false]));

/** The blocks that `stateAt(position)` gives, under those that have been set since. */
export class Stage {
  #blocks = new Map();

  constructor(version, stateAt = () => 0) {
    this.registry = minecraftData(version);
    this.Block = prismarineBlock(version);
    this.stateAt = stateAt;
    this.physics = Physics(this.registry, this);
  }

  static #key({ x, y, z }) {
    return (Math.floor(y) * 2 ** 20 + Math.floor(z)) * 2 ** 20 + Math.floor(x);
  }

  getBlock(at) {
    const known = this.#blocks.get(Stage.#key(at));
    return known ?? this.setState(at, this.stateAt(at.floored()));
  }

  setState(at, state) {
    const block = this.Block.fromStateId(state, 0);
    block.position = at.floored();
    this.#blocks.set(Stage.#key(at), block);
    return block;
  }

  /** Moves `player` on by one tick. */
  tick(player) {
    this.physics.simulatePlayer(player, this);
  }
}

/** A player at rest. */
export function playerAt(x, y, z, onGround = true) {
  return {
    pos: new Vec3(x, y, z),
    vel: new Vec3(0, onGround ? -0.0784 : 0, 0),
    onGround,
    yaw: 0,
    control: NO_KEYS,
    jumpTicks: 0,
    jumpBoost: 0,
    levitation: 0,
    depthStrider: 0,
    slowFalling: 0,
    dolphinsGrace: 0,
  };
}

/** Seeded numbers from 0 to below 1 (Park and Miller). */
export function randomFrom(seed) {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}
