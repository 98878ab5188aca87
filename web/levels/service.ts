import { Level, generateLevel, type Contents, type Door, type LevelOptions } from 'wendway';

import type { XY } from '../stage/camera.js';
import { borrow, flatLine, notedIn } from '../worker/calls.js';
import { checkSize } from '../worker/limits.js';
import { onProgress } from '../worker/serve.js';

function describe(level: Level) {
  const { width, height, code, longCode } = level;
  checkSize(2 * width + 1, 2 * height + 1);
  return borrow(level.toGrid(), (grid) => ({
    ...{ width, height, code, longCode },
    summary: level.summary(),
    /** 2W+1 by 2H+1 cells, 0 where there is a wall. */
    cells: Uint8Array.from(grid.costs().costs),
    route: flatLine(grid.route().path),
  }));
}

export type LevelScene = ReturnType<typeof describe>;

export const levelService = {
  readLevel(code: Contents) {
    const notes: string[] = [];
    return { ...borrow(Level.read(code, notedIn(notes)), describe), notes };
  },

  generateLevel(options: LevelOptions & { width: number; height: number }) {
    checkSize(2 * options.width + 1, 2 * options.height + 1);
    return borrow(generateLevel({ ...options, onProgress }), describe);
  },

  toggleDoor: (code: string, room: XY, door: Door) =>
    borrow(Level.read(code), (level) => {
      level.setPassage(room, door, !level.passages(room).includes(door));
      return describe(level);
    }),

  writeLevel: (code: string, format: 'text' | 'svg') =>
    borrow(Level.read(code), (level) =>
      borrow(level.toGrid(), (grid) =>
        format === 'svg' ? grid.draw({ format, route: grid.route() }) : grid.write(format),
      ),
    ),
};
