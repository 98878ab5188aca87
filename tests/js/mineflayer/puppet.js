// A bot without a server: prismarine's world and physics, ticking as fast as they can.
import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';

import prismarineItem from 'prismarine-item';
import { Physics, PlayerState } from 'prismarine-physics';
import prismarineRegistry from 'prismarine-registry';
import prismarineWorld from 'prismarine-world';

import { NO_KEYS } from '../prismarine.js';
import { at, stateOf } from './land.js';

/** mineflayer turns the head in steps of 0.15 degrees. */
const LOOK_STEP = (0.15 * Math.PI) / 180;
const registries = new Map();

export function registryOf(version) {
  if (!registries.has(version)) registries.set(version, prismarineRegistry(version));
  return registries.get(version);
}

export class Puppet extends EventEmitter {
  controlState = { ...NO_KEYS };
  entities = {};
  game = { gameMode: 'survival', minY: -64 };
  health = 20;
  food = 20;
  heldItem = null;
  inventory = { slots: [], items: () => this.inventory.slots.filter((item) => item?.count) };
  jumpTicks = 0;
  ticks = 0;
  #blocks = new Map();

  constructor(version) {
    super();
    this.version = version;
    this.registry = registryOf(version);
    this.world = new (prismarineWorld(this.registry))(null).sync;
    for (const event of ['blockUpdate', 'chunkColumnLoad', 'chunkColumnUnload'])
      this.world.on(event, (...values) => this.emit(event, ...values));
    this.physics = Physics(this.registry, this.world);
    this.standAt(at(0, 5, 0));
  }

  standAt(cell) {
    const [position, velocity] = [cell.offset(0.5, 0, 0.5), at(0, -0.0784, 0)];
    this.entity = { position, velocity, onGround: true, effects: {}, yaw: 0, pitch: 0 };
  }

  give(name, count = 1) {
    const Item = prismarineItem(this.registry);
    const { slots } = this.inventory;
    slots[Math.max(slots.length, 9)] = new Item(this.registry.itemsByName[name].id, count);
  }

  setBlock(cell, block) {
    this.world.setBlockStateId(cell, stateOf(this.registry, block));
  }

  /** For the physics: like `blockAt`, but far faster, since each state is made only once. */
  getBlock(point) {
    const { x, y, z } = point;
    const position = at(Math.floor(x), Math.floor(y), Math.floor(z));
    const column = this.world.getColumn(position.x >> 4, position.z >> 4);
    if (!column) return null;
    const state = column.getBlockStateId(at(position.x & 15, position.y, position.z & 15));
    if (!this.#blocks.has(state)) this.#blocks.set(state, this.blockAt(position));
    return Object.assign(Object.create(this.#blocks.get(state)), { position });
  }

  move() {
    this.physics.simulatePlayer(new PlayerState(this, this.controlState), this).apply(this);
    this.ticks++;
  }

  /** Ticks until `isDone`, which must come within `most` ticks. */
  async until(isDone, most = 3000) {
    for (const last = this.ticks + most; !isDone(); await setImmediate()) {
      if (this.ticks === last) throw new Error(`not done, at ${this.entity.position}`);
      this.move();
      this.emit('physicsTick');
    }
  }

  async waitForTicks(count) {
    const last = this.ticks + count;
    await this.until(() => this.ticks === last);
  }

  /** Ticks until `promise` settles. */
  async through(promise, most) {
    let isSettled = false;
    promise.catch(() => {}).then(() => (isSettled = true));
    await this.until(() => isSettled, most);
    return promise;
  }

  // The rest is mineflayer's interface.

  blockAt(position) {
    return this.world.getBlock(position);
  }

  setControlState(key, state) {
    this.jumpQueued ||= key === 'jump' && state && !this.controlState.jump;
    this.controlState[key] = state;
  }

  clearControlStates() {
    Object.assign(this.controlState, NO_KEYS);
  }

  async look(yaw, pitch) {
    const { entity } = this;
    entity.yaw += Math.round((yaw - entity.yaw) / LOOK_STEP) * LOOK_STEP;
    entity.pitch += Math.round((pitch - entity.pitch) / LOOK_STEP) * LOOK_STEP;
  }

  async equip(item) {
    this.heldItem = item;
  }

  async dig(block) {
    this.setBlock(block.position, 'air');
  }

  async placeBlock(block, face) {
    this.heldItem.count--;
    this.setBlock(block.position.plus(face), this.heldItem.name);
  }

  async activateBlock(block) {
    for (const cell of [block.position, block.position.offset(0, 1, 0)]) {
      const half = this.blockAt(cell);
      if (half.name === block.name) this.setBlock(cell, swung(half));
    }
  }
}

/** The text of a door, gate or trapdoor after it is used. */
export function swung(block) {
  const properties = block.getProperties();
  const pairs = Object.entries({ ...properties, open: !properties.open });
  return `${block.name}[${pairs.map((pair) => pair.join('='))}]`;
}
