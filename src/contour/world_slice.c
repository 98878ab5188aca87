/* A plane of a world as a slice. */
#include "base/error.h"
#include "contour/slice.h"

static void load_tile(ww_slice *slice, ww_slice_point corner, ww_near_tile *near) {
    ww_cell cell = ww_slice_cell(slice, corner);
    const ww_chunk *chunk = ww_world_chunk(slice->world, cell.x >> 4, cell.z >> 4);
    slice->out_of_memory |= !chunk;
    near->corner = corner;
    near->section = *(chunk ? ww_chunk_section(chunk, cell.y >> 4) : &ww_unknown_section);
    for (unsigned i = 0; i < near->section.palette_size; i++) {
        uint32_t traits = ww_traits(near->section.palette[i]);
        near->matters[i] = traits & WW_TRAIT_UNKNOWN ? WW_BEYOND
                           : traits & WW_TRAIT_SOLID ? WW_SOLID
                                                     : WW_OPEN;
    }
}

ww_status ww_world_contour(const ww_world *world, ww_contour_state start,
                           const ww_contour_options *options, ww_contour *contour,
                           ww_error *error) {
    ww_box solid = world->surround == WW_SURROUND_AIR ? world->extent : ww_whole_world;
    ww_slice slice = {.world = world,
                      .load_tile = load_tile,
                      .allocator = &world->host.allocator,
                      .bounds = ww_box_grown(solid, 1, 1)};
    WW_TRY(ww_slice_orient(&slice, start, ww_direction_steps, error));
    return ww_slice_contour(&slice, start.cell, options, contour, error);
}
