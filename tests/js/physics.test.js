// The C physics against both JavaScript engines: random keys among random blocks, tick by tick.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import physicsUtil from '@nxg-org/mineflayer-physics-util';
import { Vec3 } from 'vec3';

import { KEYS, NO_KEYS, Stage, playerAt, randomFrom } from './prismarine.js';
import { run } from './support.js';

// Just above a power of two, prismarine-physics rounds a player into the walls that they touch.
const ORIGIN = new Vec3(1100, 70, 1100);
const SIZE = 14;

const FLOORS = 'stone stone ice blue_ice slime_block soul_sand honey_block water lava'.split(' ');
const THINGS = `stone oak_slab oak_stairs oak_fence cobblestone_wall glass_pane snow white_carpet
  oak_door oak_trapdoor oak_fence_gate ladder ladder vine twisting_vines scaffolding cobweb water
  water water bubble_column chest anvil cauldron bamboo lily_pad`.split(/\s+/);

const pick = (random, list) => list[Math.floor(random() * list.length)];

const newest = new Stage('1.21.4').Block;

/** Leaves out the states where prismarine's data is odd: it takes a wet block's state for a water
 * level, turns currents at some blocks without a shape, and has shapes older than the table's. */
function isComparable(block) {
  const properties = block.getProperties();
  const today = newest.fromProperties(block.name, properties, 0);
  const consistent = (block.boundingBox === 'empty') === (block.shapes.length === 0);
  return consistent && !properties.waterlogged && `${block.shapes}` === `${today.shapes}`;
}

function randomState(stage, random, names) {
  const kind = stage.registry.blocksByName[pick(random, names)];
  if (!kind) return 0;
  const state = kind.minStateId + Math.floor(random() * (kind.maxStateId - kind.minStateId + 1));
  const fits = isComparable(stage.Block.fromStateId(state, 0));
  return fits ? state : randomState(stage, random, names);
}

function build(stage, random, lines, floors = FLOORS) {
  for (let i = 0; i < SIZE * SIZE * 6; i++) {
    const [x, z, y] = [i % SIZE, Math.floor(i / SIZE) % SIZE, Math.floor(i / SIZE / SIZE)];
    if (y > 1 && random() > 0.5 / (y - 1)) continue;
    const state = randomState(stage, random, y === 0 ? ['stone'] : y === 1 ? floors : THINGS);
    const block = stage.setState(ORIGIN.offset(x, y, z), state);
    const properties = Object.entries(block.getProperties()).map((pair) => pair.join('='));
    lines.push(`${block.position.toArray().join(' ')} ${block.name}[${properties}]`);
  }
}

function randomPlayer(stage, random) {
  const at = ORIGIN.offset(3 + random() * 8, 2 + random() * 4, 3 + random() * 8);
  const player = playerAt(at.x, at.y, at.z, false);
  const level = (chance) => (random() < chance ? 1 + Math.floor(random() * 3) : 0);
  for (const effect of ['jumpBoost', 'levitation', 'depthStrider', 'slowFalling', 'dolphinsGrace'])
    player[effect] = level(0.08);
  player.extraSpeed = level(0.3) * pick(random, [0.2, -0.15]);
  const modifiers = [{ uuid: 'potion', amount: player.extraSpeed, operation: 2 }];
  player.attributes = { [stage.physics.movementSpeedAttribute]: { value: 0.1, modifiers } };
  return player;
}

function changeKeys(player, random) {
  const chances = { forward: 0.7, jump: 0.3, sprint: 0.5 };
  player.control = Object.fromEntries(KEYS.map((key) => [key, random() < (chances[key] ?? 0.15)]));
  player.yaw = random() * 2 * Math.PI;
}

/** At an edge, prismarine-physics only roughly does as the game does. */
function keepFromSneakingAtEdges(stage, player) {
  const ahead = player.pos.offset(0, -0.01, 0);
  const isFloor = (x, z) => String(stage.getBlock(ahead.offset(x, 0, z)).shapes) === '0,0,0,1,1,1';
  if (player.onGround && ![-1, 0, 1].every((x) => [-1, 0, 1].every((z) => isFloor(x, z))))
    player.control = { ...player.control, sneak: false };
}

function tickLine(player) {
  const { pos, vel, yaw, control } = player;
  const state = [...pos.toArray(), ...vel.toArray(), player.onGround, player.jumpTicks];
  const effects = [player.extraSpeed, player.jumpBoost, player.levitation, player.depthStrider];
  const more = [player.slowFalling, player.dolphinsGrace, -Math.sin(yaw), 0, -Math.cos(yaw)];
  const keys = KEYS.map((key) => control[key]);
  return `tick ${[...state, ...effects, ...more, ...keys].map(Number).join(' ')}`;
}

/** Has the C physics make each of `ticks` from the same state, and gives those that end otherwise. */
function differences(lines, ticks, version, engine, tolerance) {
  const output = run('tests/tool_physics', [version.split('.')[1], engine], lines.join('\n'));
  const results = output.trim().split('\n').map(JSON.parse);
  assert.equal(results.length, ticks.length);
  return ticks
    .map((tick, i) => ({ ...tick, actual: results[i] }))
    .filter(({ actual, expected }) =>
      expected?.some((v, i) => Math.abs(v - actual[i]) > tolerance),
    );
}

for (const version of ['1.13.2', '1.16.5', '1.21.4']) {
  test(`each tick equals that of prismarine-physics for ${version}`, () => {
    const [stage, random] = [new Stage(version), randomFrom(2024)];
    const [lines, ticks] = [[], []];
    build(stage, random, lines);
    for (let life = 0; life < 250; life++) {
      const player = randomPlayer(stage, random);
      for (let tick = 0; tick < 60; tick++) {
        if (random() < 0.2) changeKeys(player, random);
        keepFromSneakingAtEdges(stage, player);
        const line = tickLine(player);
        stage.tick(player);
        // Cobwebs act from the tick after they are entered, which a new player has not had.
        if (tick === 0) continue;
        const { pos, vel, onGround, jumpTicks } = player;
        lines.push(line);
        ticks.push({ line, expected: [...pos.toArray(), ...vel.toArray(), onGround, jumpTicks] });
      }
    }
    const wrong = differences(lines, ticks, version, 'prismarine', 1e-9);
    assert.deepEqual(wrong.slice(0, 3), [], `${wrong.length} of ${ticks.length} ticks differ`);
  });
}

/** As much of a bot as physics-util reads, and a function that runs one tick of it. */
function physicsUtilBot(stage, position) {
  const entity = { position, velocity: new Vec3(0, 0, 0), onGround: false, yaw: 0, pitch: 0 };
  Object.assign(entity, { name: 'player', effects: {}, equipment: [], metadata: [] });
  const bot = { entity, registry: stage.registry, controlState: { ...NO_KEYS }, food: 20 };
  Object.assign(bot, { game: { gameMode: 'survival' }, inventory: { slots: [] }, jumpTicks: 0 });
  Object.assign(bot, { getEquipmentDestSlot: () => 6, setControlState() {} });
  bot.getControlState = (key) => bot.controlState[key];
  const engine = new physicsUtil.BotcraftPhysics(stage.registry);
  const context = physicsUtil.EPhysicsCtx.FROM_BOT(engine, bot);
  const tick = () => {
    context.state.update(bot);
    engine.simulate(context, stage).apply(bot);
  };
  return [bot, tick];
}

for (const version of ['1.16.5', '1.21.4']) {
  test(`nearly each tick equals that of physics-util for ${version}`, () => {
    const [stage, random] = [new Stage(version), randomFrom(2025)];
    const [lines, ticks] = [[], []];
    build(stage, random, lines, FLOORS.slice(0, -1)); // it has currents in lava
    physicsUtil.initSetup(stage.registry);
    for (let life = 0; life < 100; life++) {
      const player = { ...playerAt(0, 0, 0), extraSpeed: 0 };
      const [bot, runTick] = physicsUtilBot(
        stage,
        ORIGIN.offset(3 + random() * 8, 6, 3 + random() * 8),
      );
      const { position: pos, velocity: vel } = bot.entity;
      lines.push('new');
      for (let tick = 0; tick < 60; tick++) {
        Object.assign(player, {
          pos,
          vel,
          onGround: bot.entity.onGround,
          jumpTicks: bot.jumpTicks,
        });
        if (random() < 0.2) changeKeys(player, random);
        [bot.controlState, bot.entity.yaw] = [player.control, player.yaw];
        const line = tickLine(player);
        runTick();
        lines.push(line);
        const expected = [...pos.toArray(), ...vel.toArray(), bot.entity.onGround];
        ticks.push({ line, expected: tick > 1 ? expected : undefined });
      }
    }
    const wrong = differences(lines, ticks, version, 'physics-util', 1e-5);

    assert.ok(wrong.length < ticks.length / 50, `${wrong.length} of ${ticks.length} ticks differ`);
  });
}
