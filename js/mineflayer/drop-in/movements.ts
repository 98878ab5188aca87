// mineflayer-pathfinder's lib/movements, whose export is the class itself.
import { Movements } from '../movements.js';

Object.assign(module, { exports: Movements });
