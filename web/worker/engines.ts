import { Engine } from './engine.js';
import type { FlatService } from './flat.js';
import type { WorldService } from './worlds.js';

export const flat = new Engine<FlatService>('flat.js');

/** Only this one loads Minecraft's block table. */
export const worlds = new Engine<WorldService>('worlds.js');
