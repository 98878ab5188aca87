import { GridView } from './grids/view.js';
import { LevelView } from './levels/view.js';
import { WorldView } from './minecraft/view.js';
import { QuestView } from './quests/view.js';
import { showWorkOf } from './shell/busy.js';
import { byId } from './shell/dom.js';
import type { Picked } from './shell/files.js';
import { Page } from './shell/page.js';
import type { View } from './shell/view.js';
import { flat, worlds } from './worker/engines.js';

const grids = new GridView();
const levels = new LevelView();
const quests = new QuestView();
const minecraft = new WorldView();

/** Minecraft's files are known by name, since the small module cannot read them. */
async function viewFor([{ path, file }]: Picked[]): Promise<View> {
  if (/\/|\.(mca|schem|schematic|litematic|nbt|dat|zip)$/i.test(path)) return minecraft;
  const format = await flat.call('formatOf', file);
  if (format === 'code' || format === 'long-code') return levels;
  return format === 'quest' ? quests : grids;
}

showWorkOf([flat, worlds], byId('busy'));
new Page([grids, levels, quests, minecraft], viewFor);
