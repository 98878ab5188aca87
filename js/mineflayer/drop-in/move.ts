// mineflayer-pathfinder's lib/move, whose export is the class itself.
import { Move } from '../move.js';

Object.assign(module, { exports: Move });
