#include "voxel/blocks/forms.h"
#include "voxel/blocks/names.h"
#include "wendway/internal/world_tools.h"

_Static_assert(WW_STATE_COUNT <= WW_BLOCK_FOREIGN, "the table has outgrown its numbers");

size_t ww_block_count(void) {
    return WW_STATE_COUNT;
}

const ww_block_form *ww_block_form_of(ww_block block) {
    return ww_form(block);
}

const ww_shape_box *ww_block_boxes(const ww_block_form *form) {
    return ww_boxes(form);
}

/* The game's hash of a column, in its mix of 32- and 64-bit arithmetic. */
static uint64_t column_seed(int32_t x, int32_t z) {
    uint64_t seed =
        (uint64_t)(int64_t)(int32_t)((uint32_t)x * 3129871u) ^ (uint64_t)((int64_t)z * 116129781);
    return (seed * seed * 42317861u + seed * 11u) >> 16;
}

void ww_block_shift(const ww_block_form *form, int32_t x, int32_t z, double shift[2]) {
    uint64_t seed = column_seed(x, z);
    double most = (double)form->max_shift / WW_SHAPE_UNITS;
    for (int axis = 0; axis < 2; axis++) {
        double free = ((double)((float)(seed >> 8 * axis & 15) / 15.0f) - 0.5) * 0.5;
        shift[axis] = WW_MAX(-most, WW_MIN(free, most));
    }
}

ww_block ww_block_swung(ww_block block) {
    uint32_t traits = ww_traits(block);
    if (!(traits & WW_TRAIT_OPENABLE))
        return block;
    return ww_block_with(block, "open", traits & WW_TRAIT_OPEN ? "false" : "true");
}

uint32_t ww_block_color(ww_block block) {
    const ww_block_type *type = ww_block_type_of(block);
    return (type ? type : ww_block_type_of(WW_BLOCK_STONE))->color;
}

const ww_block_digging *ww_block_digging_of(ww_block block) {
    static const ww_block_digging unbreakable = {
        .hardness = -1, .sword_speed = 1, .shears_speed = 1};
    const ww_block_type *type = ww_block_type_of(block);
    return type ? &ww_diggings[type->digging] : &unbreakable;
}
