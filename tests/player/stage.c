#include "player/stage.h"

ww_world *stage_with_floor(int32_t reach) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL));
    stage_fill(world, (ww_cell){-reach, -1, -reach}, (ww_cell){reach, -1, reach}, "stone");
    return world;
}

void stage_fill(ww_world *world, ww_cell min, ww_cell max, const char *text) {
    ww_block block;
    require(ww_block_parse(text, &block), "no block is called %s", text);
    for (int32_t y = min.y; y <= max.y; y++)
        for (int32_t z = min.z; z <= max.z; z++)
            for (int32_t x = min.x; x <= max.x; x++)
                assert_ok(ww_world_set_block(world, (ww_cell){x, y, z}, block, NULL));
}
