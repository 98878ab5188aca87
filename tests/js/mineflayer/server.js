// A flying-squid server on the loopback interface, and real mineflayer bots on it.
import { EventEmitter, once } from 'node:events';
import { after, mock } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import flyingSquid from 'flying-squid';
import mineflayer from 'mineflayer';
import prismarineItem from 'prismarine-item';
import { pathfinder } from 'wendway/mineflayer';

import { at, cellsOf, landOf, stateOf } from './land.js';

const PATIENCE_MS = 30_000;
const SETTINGS = {
  host: '127.0.0.1',
  port: 0,
  'online-mode': false,
  'max-players': 4,
  'max-entities': 100,
  'view-distance': 2,
  'player-list-text': { header: { text: '' }, footer: { text: '' } },
  motd: '',
  logging: false,
  noConsoleOutput: true,
  difficulty: 0,
  kickTimeout: 600_000,
  plugins: {},
};

// flying-squid reads the standard input and never clears some timers, so the tests would not end.
process.stdin.destroy();
EventEmitter.defaultMaxListeners = 50; // each server listens to it
const intervals = mock.method(globalThis, 'setInterval');
after(() => intervals.mock.calls.forEach(({ result }) => clearInterval(result)));

export async function until(isDone) {
  for (let waited = 0; !isDone(); waited += 25) {
    if (waited > PATIENCE_MS) throw new Error(`still not ${isDone}`);
    await setTimeout(25);
  }
}

function createServer(settings) {
  const server = flyingSquid.createMCServer(settings);
  const silent = () => {};
  // Without `debug` it catches every exception in the process, and exits with a status of success.
  return Object.assign(server, { debug: silent, log: silent, playSound: silent });
}

/** The text of a door, gate or trapdoor after it is used. */
function swung(block) {
  const properties = block.getProperties();
  const pairs = Object.entries({ ...properties, open: !properties.open });
  return `${block.name}[${pairs.map((pair) => pair.join('='))}]`;
}

class Scene {
  #bots = [];

  constructor(server, version) {
    Object.assign(this, { server, version });
  }

  /** A bot that has the plugin, and stands in `cell`. */
  async join(cell, { items = {}, plugins = [] } = {}) {
    const { server, version } = this;
    const username = `bot${this.#bots.length}`;
    server.getSpawnPoint = async () => at(...cell).offset(0.5, 0, 0.5);
    const bot = mineflayer.createBot({
      host: '127.0.0.1',
      port: server.listeningPort,
      username,
      version,
    });
    this.adopt(bot);
    bot.loadPlugins([pathfinder, ...plugins]);
    await once(bot, 'spawn');
    bot.pathfinder.thinkTimeout = 1e6; // so that a busy machine changes no outcome
    // The server sends most chunks, and the position once more, only after the bot has turned.
    const placedAgain = once(bot, 'forcedMove');
    await bot.look(1, 0);
    await Promise.race([placedAgain, setTimeout(1000)]);
    await this.#give(bot, Object.entries(items));
    await until(() => bot.entity.onGround);
    return bot;
  }

  /** Has `bot` leave when the scene closes. */
  adopt(bot) {
    // A keep-alive that is read after the end would raise an error 30 s later.
    bot._client.once('end', () => bot._client.removeAllListeners('keep_alive'));
    this.#bots.push(bot);
    return bot;
  }

  async #give(bot, items) {
    const { registry } = this.server;
    const Item = prismarineItem(registry);
    for (const [i, [name, count]] of items.entries())
      this.playerOf(bot).inventory.updateSlot(
        37 + i,
        new Item(registry.itemsByName[name].id, count),
      );
    await until(() => bot.inventory.items().length === items.length);
  }

  playerOf(bot) {
    return this.server.players.find((player) => player.username === bot.username);
  }

  async fill(block, from, to = from) {
    const { server } = this;
    for (const cell of cellsOf(from, to))
      await server.setBlock(server.overworld, cell, stateOf(server.registry, block));
  }

  async nameAt(x, y, z) {
    return (await this.server.overworld.getBlock(at(x, y, z))).name;
  }

  /** flying-squid has no doors of its own. */
  addDoors() {
    this.server.onBlockInteraction('oak_door', async ({ block: { position } }) => {
      for (const cell of [position, position.offset(0, 1, 0)])
        await this.fill(swung(await this.server.overworld.getBlock(cell)), cell.toArray());
      return true;
    });
  }

  async close() {
    // Ending a connection twice leaves a timer that holds the process for 30 s.
    for (const bot of this.#bots) if (!bot._client.ended) bot.end();
    await until(() => this.server.players.length === 0);
    this.server.stopTickInterval();
    await this.server.destroy();
  }
}

/** `land` is a list of boxes, or makes a chunk from its x and z. The server lasts as long as `test`. */
export async function openScene(test, version, land, settings = {}) {
  const generation = { name: 'empty', options: {} };
  const server = createServer({ ...SETTINGS, gameMode: 0, version, generation, ...settings });
  await until(() => server.pluginsReady && server.listeningPort);
  server.overworld.chunkGenerator = Array.isArray(land) ? landOf(server.registry, land) : land;
  const scene = new Scene(server, version);
  test.after(() => scene.close());
  return scene;
}
