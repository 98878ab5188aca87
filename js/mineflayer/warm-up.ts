// WebAssembly functions are compiled when they are first called. A short walk as the plugin is
// imported keeps that wait out of a bot's first ticks.
import { c, constants, host, keep, owning, withArena } from '../binding/index.js';

/** Stone up to y 3, with a wall of it at x 8. */
function ground(): Uint16Array {
  const isStone = (i: number) => i >> 8 < 4 || (i % 16 === 8 && i >> 8 < 8);
  return Uint16Array.from({ length: constants.WW_SECTION_CELLS }, (_, i) => Number(isStone(i)));
}

export function warmUp(): void {
  withArena((arena) => {
    const world = c.ww_world_create(host(), 'unknown');
    owning(world, c.ww_world_destroy, arena);
    const palette = Uint16Array.from(['air', 'stone'], (name) =>
      c.ww_world_parse_block(world, name),
    );
    c.ww_world_set_section(world, [0, 0, 0], { palette, paletteSize: 2, indices: ground() });
    const planner = c.ww_planner_create(world);
    owning(planner, c.ww_planner_destroy, arena);
    const options = { abilities: { dig: true, place: 1 }, workLast: true };
    const plan = keep('ww_plan', {}, arena);
    c.ww_world_route(planner, [1, 4, 1], { cell: [14, 4, 6] }, 1, options, plan);
    c.ww_world_walk(host(), world, plan, { plan: options });
  });
}
