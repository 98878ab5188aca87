// A level in units of rooms: room (x, y) covers x to x + 1, and doors lie on whole coordinates.
import type { Door } from 'wendway';

import { cellAt, type Area, type XY } from '../stage/camera.js';
import type { Painter } from '../stage/painter.js';
import { palette, pixel } from '../stage/palette.js';
import { Raster } from '../stage/raster.js';
import type { LevelScene } from './service.js';

export const STEPS: Record<Door, XY> = {
  north: [0, -1],
  south: [0, 1],
  east: [1, 0],
  west: [-1, 0],
};

export interface Doorway {
  room: XY;
  door: Door;
}

/** Half the thickness of a wall, the width of a doorway, and how near a click must be to one. */
const WALL = 0.09;
const DOORWAY = 0.42;
const REACH = 0.14;
/** Smaller rooms are drawn as plain pixels. */
const SMALLEST_ROOM_PIXELS = 14;

export function isOpen({ cells, width }: LevelScene, { room: [x, y], door }: Doorway): boolean {
  const [dx, dy] = STEPS[door];
  return cells[(2 * y + 1 + dy) * (2 * width + 1) + 2 * x + 1 + dx] > 0;
}

/** The doorway between two rooms that a place is close to. */
export function doorwayAt({ width, height }: LevelScene, [x, y]: XY): Doorway | undefined {
  const [offX, offY] = [x, y].map((value) => Math.abs(value - Math.round(value)));
  if (Math.min(offX, offY) > REACH || Math.max(offX, offY) < 0.5 - DOORWAY / 2 - REACH)
    return undefined;
  const door = offX < offY ? 'west' : 'north';
  const room = cellAt(door === 'west' ? [x + 0.5, y] : [x, y + 0.5]);
  const [beyondX, beyondY] = [room[0] + STEPS[door][0], room[1] + STEPS[door][1]];
  const isInside = beyondX >= 0 && beyondY >= 0 && room[0] < width && room[1] < height;
  return isInside ? { room, door } : undefined;
}

function doorwayArea({ room: [x, y], door }: Doorway, depth: number): Area {
  const [dx, dy] = STEPS[door];
  const [width, height] = dx ? [depth, DOORWAY] : [DOORWAY, depth];
  return { x: x + (1 + dx - width) / 2, y: y + (1 + dy - height) / 2, width, height };
}

function drawRooms(painter: Painter, level: LevelScene): void {
  const area = painter.camera.visible;
  const letters = level.code.replace(/\d/g, '');
  const side = 1 - 2 * WALL;
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      painter.fill({ x: x + WALL, y: y + WALL, width: side, height: side }, palette.floor, 0.1);
      for (const door of Object.keys(STEPS) as Door[]) {
        const doorway: Doorway = { room: [x, y], door };
        if (isOpen(level, doorway))
          painter.fill(doorwayArea(doorway, 2 * WALL), palette['explored-first']);
      }
      painter.label([x - 0.28, y - 0.27], letters[x * level.height + y], palette.faint, 0.15);
    }
  }
}

let small: { level: LevelScene; colors: typeof palette; raster: Raster } | undefined;

function drawPixels(painter: Painter, level: LevelScene): void {
  if (small?.level !== level || small.colors !== palette) {
    const [floor, wall] = [pixel(palette.floor), pixel(palette.wall)];
    const raster = Raster.of(2 * level.width + 1, 2 * level.height + 1, (i) =>
      level.cells[i] ? floor : wall,
    );
    small = { level, colors: palette, raster };
  }
  painter.raster(small.raster, {
    x: -0.25,
    y: -0.25,
    width: level.width + 0.5,
    height: level.height + 0.5,
  });
}

export interface Layers {
  route: boolean;
  /** The rooms that the player has been through, as a line. */
  trail: number[];
  hovered?: Doorway;
}

export function drawLevel(
  painter: Painter,
  level: LevelScene,
  { route, trail, hovered }: Layers,
): void {
  const { width, height } = level;
  if (painter.camera.scale < SMALLEST_ROOM_PIXELS) drawPixels(painter, level);
  else {
    const outside = { x: -WALL, y: -WALL, width: width + 2 * WALL, height: height + 2 * WALL };
    painter.fill(outside, palette.wall, 0.2);
    drawRooms(painter, level);
  }
  if (hovered) painter.fill(doorwayArea(hovered, 2 * WALL), palette.front, 0.04);
  if (route) painter.route(level.route, palette.route, 0.1);
  if (trail.length > 2) painter.route(trail, palette.stop, 0.04);
  painter.mark([0, 0], 'start', palette.start, 0.4);
  painter.mark([width - 1, height - 1], 'goal', palette.goal, 0.44);
  if (trail.length > 2)
    painter.mark([trail[trail.length - 2], trail[trail.length - 1]], 'player', palette.stop, 0.44);
}
