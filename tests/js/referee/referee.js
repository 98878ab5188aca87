// A server for one player that keeps the game's rules and knows none of Wendway's. It hears and
// sends only the protocol's packets, and lists as a foul whatever hurt the player, spoiled the
// world, or would have been refused or flagged.
import { stateOf } from '../mineflayer/land.js';
import { Hands } from './hands.js';
import { Inventory } from './inventory.js';
import { Level } from './level.js';
import { Mechanisms } from './mechanisms.js';
import { Movement } from './movement.js';
import { Vitals } from './vitals.js';

const GAME_MODES = ['survival', 'creative', 'adventure'];
const VELOCITY_UNITS = 8000;
const SPEED_EFFECTS = { Speed: 0.2, Slowness: -0.15 };
const [FLYING, MAY_FLY] = [2, 4];

export class Referee {
  playerId = 1;
  ticks = 0;
  /** Each `{ kind, tick, position, detail }`. */
  fouls = [];
  gameMode = 'survival';
  mayFly = false;
  /** Whether moves are checked as on current Paper, or with the tolerance of Mojang's server. */
  isPaper = true;
  /** The level of each effect, by its name. */
  effects = new Map();
  /** Tells the cells where the player may not dig, place or use. */
  isProtected = () => false;
  #scheduled = [];
  #lastEntityId = this.playerId;

  /** `send(name, packet)` reaches the client. */
  constructor(registry, send) {
    Object.assign(this, { registry, send });
    this.bottom = registry.isOlderThan('1.18') ? 0 : -64;
    this.level = new Level(registry);
    this.movement = new Movement(this);
    this.vitals = new Vitals(this);
    this.mechanisms = new Mechanisms(this);
    this.hands = new Hands(this);
    this.inventory = new Inventory(this);
  }

  foul(kind, detail = '') {
    this.fouls.push({
      kind,
      tick: this.ticks,
      position: this.movement.position,
      detail: `${detail}`,
    });
  }

  after(ticks, work) {
    this.#scheduled.push({ due: this.ticks + ticks, work });
  }

  tick() {
    this.ticks++;
    const due = this.#scheduled.filter((job) => job.due <= this.ticks);
    this.#scheduled = this.#scheduled.filter((job) => job.due > this.ticks);
    for (const { work } of due) work();
    for (const part of [this.movement, this.hands, this.mechanisms, this.vitals]) part.tick();
  }

  receive(name, packet) {
    const { movement, hands, inventory } = this;
    if (name.endsWith('look')) movement.turn(packet);
    const { onGround } = packet;
    const handlers = {
      position: () => movement.move(packet),
      position_look: () => movement.move(packet),
      look: () => movement.move({ onGround }),
      flying: () => movement.move({ onGround }),
      teleport_confirm: () => movement.confirmTeleport(packet),
      entity_action: () => this.#act(packet.actionId),
      player_input: () => (movement.sneaking = Boolean(packet.inputs.shift)),
      abilities: () => (movement.flying = this.mayFly && Boolean(packet.flags & FLYING)),
      block_dig: () => hands.dig(packet),
      block_place: () => hands.click(packet),
      use_item: () => hands.useItem(packet),
      held_item_slot: () => (inventory.selected = packet.slotId),
      window_click: () => inventory.click(packet),
    };
    handlers[name]?.();
  }

  #act(id) {
    const { movement } = this;
    if (id === 0 || id === 1) movement.sneaking = id === 0;
    if (id === 3 || id === 'start_sprinting') movement.sprinting = true;
    if (id === 4 || id === 'stop_sprinting') movement.sprinting = false;
  }

  // What a test may do to the world and the player.

  stateOf(block) {
    return stateOf(this.registry, block);
  }

  resend(cell) {
    this.send('block_change', { location: cell, type: this.level.stateAt(cell) });
  }

  /** Sets a block, such as "ladder[facing=west]", and leaves its neighbours asleep. */
  setBlock(cell, block) {
    this.level.setState(cell, this.stateOf(block));
    this.resend(cell);
  }

  /** Sets a block as the game does, so that sand may fall and water flow. */
  change(cell, block) {
    this.setBlock(cell, block);
    this.mechanisms.wake(cell);
  }

  /** Undoes every change, heals the player and forgets the fouls, for the next trip. */
  reset() {
    for (const { cell, state, original } of this.level.edits)
      if (state !== original) this.setBlock(cell, original);
    [this.#scheduled, this.fouls] = [[], []];
    this.mechanisms = new Mechanisms(this);
    this.hands = new Hands(this);
    this.vitals = new Vitals(this);
    this.vitals.report();
  }

  setGameMode(mode, mayFly = mode === 'creative') {
    Object.assign(this, { gameMode: mode, mayFly });
    this.send('game_state_change', { reason: 3, gameMode: GAME_MODES.indexOf(mode) });
    this.send('abilities', { flags: mayFly ? MAY_FLY : 0, flyingSpeed: 0.05, walkingSpeed: 0.1 });
  }

  /** `velocity` is in blocks a tick. A zombie's blow is 0.4 away and 0.36 up. */
  knockBack(velocity) {
    this.send('entity_velocity', {
      entityId: this.playerId,
      velocity: velocity.scaled(VELOCITY_UNITS).rounded(),
    });
  }

  addEffect(name, level = 1) {
    this.effects.set(name, level);
    const effectId = this.registry.effectsByName[name].id;
    this.send('entity_effect', {
      entityId: this.playerId,
      effectId,
      amplifier: level - 1,
      duration: -1,
    });
    if (!(name in SPEED_EFFECTS)) return;
    const modifier = {
      uuid: `minecraft:effect.${name.toLowerCase()}`,
      amount: SPEED_EFFECTS[name] * level,
      operation: 2,
    };
    this.setAttribute('movement_speed', 0.1, [modifier]);
  }

  /** Sends an attribute under the key that this version's protocol gives it. */
  setAttribute(name, value, modifiers = []) {
    const { registry } = this;
    const protocol = JSON.stringify(
      registry.protocol.play.toClient.types.packet_entity_update_attributes ?? '',
    );
    const camelCase = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    const spelled = registry.isOlderThan('1.16')
      ? `generic.${camelCase}`
      : `minecraft:generic.${name}`;
    const key = protocol.match(`"((\\w+\\.)?${name})"`)?.[1] ?? spelled;
    this.send('entity_update_attributes', {
      entityId: this.playerId,
      properties: [{ key, value, modifiers }],
    });
  }

  /** A mob that stays where it is put, until its `moveTo(position)`. */
  spawn(name, position) {
    const entityId = ++this.#lastEntityId;
    const still = { entityId, yaw: 0, pitch: 0 };
    const type = this.registry.entitiesByName[name].id;
    const packet = this.registry.isOlderThan('1.19') ? 'spawn_entity_living' : 'spawn_entity';
    this.send(packet, { ...still, ...position, type, velocity: position.scaled(0), metadata: [] });
    return { id: entityId, moveTo: (to) => this.send('entity_teleport', { ...still, ...to }) };
  }
}
