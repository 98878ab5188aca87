/* Builds a small world block by block, and walks round a rock that floats in it. */
#include <stdio.h>
#include <wendway/wendway.h>

static ww_status build_and_trace(ww_world *world, ww_error *error) {
    ww_block slab = WW_BLOCK_AIR;
    ww_status status = ww_world_parse_block(world, "oak_slab[type=top]", &slab, error);
    for (int32_t x = 0; x < 3 && status == WW_OK; x++)
        status = ww_world_set_block(world, (ww_cell){x, 64, 0}, x ? WW_BLOCK_STONE : slab, error);

    ww_contour contour;
    ww_contour_state start = {.cell = {0, 65, 0}, .facing = WW_EAST, .surface = WW_DOWN};
    if (status == WW_OK)
        status = ww_world_contour(world, start, NULL, &contour, error);
    if (status != WW_OK)
        return status;

    for (size_t i = 0; i < contour.walk.count; i++) {
        ww_contour_state state = contour.walk.states[i];
        printf("%d,%d facing %s\n", state.cell.x, state.cell.y, ww_direction_name(state.facing));
    }
    ww_contour_release(&contour);
    return WW_OK;
}

int main(void) {
    ww_world *world = NULL;
    ww_error error;
    ww_status status = ww_world_create(NULL, WW_SURROUND_AIR, &world, &error);
    if (status == WW_OK)
        status = build_and_trace(world, &error);
    if (status != WW_OK)
        fprintf(stderr, "%s\n", error.message);
    ww_world_destroy(world);
    return status != WW_OK;
}
