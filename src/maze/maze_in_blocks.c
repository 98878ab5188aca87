/* Building a 2D map in blocks. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "wendway/internal/world_tools.h"
#include "wendway/maze.h"

ww_status ww_world_from_walls(const ww_host *host, const ww_grid *grid, ww_world **world,
                              ww_error *error) {
    enum { LAYERS = 1 + WW_BUILT_WALL_HEIGHT };
    int32_t width = ww_grid_width(grid), depth = ww_grid_height(grid);
    WW_TRY(ww_world_check_size(width, LAYERS, depth, error));
    ww_allocator allocator = ww_host_copy(host).allocator;
    size_t layer = (size_t)width * (size_t)depth;
    uint8_t *blocks = ww_allocate(&allocator, LAYERS, layer);
    if (!blocks)
        return ww_fail_memory(error);

    memset(blocks, true, layer);
    uint8_t *wall = blocks + layer;
    for (int32_t z = 0; z < depth; z++)
        for (int32_t x = 0; x < width; x++)
            *wall++ = ww_grid_cost(grid, (ww_point){x, z}) == WW_WALL;
    for (size_t y = 2; y < LAYERS; y++)
        memcpy(blocks + y * layer, blocks + layer, layer);

    ww_volume solid = {blocks, WW_UINT8, {width, LAYERS, depth}, {1, (ptrdiff_t)layer, width}};
    ww_status status = ww_world_from_array(host, &solid, world, error);
    ww_release(&allocator, blocks);
    return status;
}
