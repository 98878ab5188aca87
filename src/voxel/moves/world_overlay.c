#include "voxel/moves/world_overlay.h"

uint32_t ww_overlay_traits(ww_overlay *overlay, ww_cell column, int32_t low, int32_t high) {
    uint32_t traits = 0;
    for (column.y = ww_level_of(low); column.y * WW_BLOCK < high; column.y++)
        traits |= ww_overlay_form(overlay, column)->traits;
    return traits;
}

int ww_solids_of(const ww_block_form *form, int32_t y, ww_solid solids[WW_MAX_SOLIDS]) {
    enum { EDGE = WW_BLOCK / 2, REACH = EDGE + WW_HALF_WIDTH };
    int32_t base = y * WW_BLOCK;
    if (form->traits & WW_TRAIT_SCAFFOLDING) {
        solids[0] =
            (ww_solid){base + WW_BLOCK, base + WW_BLOCK, -REACH, REACH, -REACH, REACH, true};
        return 1;
    }
    /* Game versions and clients disagree on where a shifting block stands, so it blocks wherever it
     * might and bears nowhere. */
    int margin = WW_HALF_WIDTH + form->max_shift * WW_PER_SHAPE_UNIT;
    bool bears = !form->max_shift && !(form->traits & (WW_TRAIT_GIVES_WAY | WW_TRAIT_UNKNOWN));
    const ww_shape_box *boxes = ww_boxes(form);
    for (int i = 0; i < form->box_count; i++)
        solids[i] = (ww_solid){.low = base + boxes[i].min[1] * WW_PER_SHAPE_UNIT,
                               .high = base + boxes[i].max[1] * WW_PER_SHAPE_UNIT,
                               .min_x = boxes[i].min[0] * WW_PER_SHAPE_UNIT - EDGE - margin,
                               .max_x = boxes[i].max[0] * WW_PER_SHAPE_UNIT - EDGE + margin,
                               .min_z = boxes[i].min[2] * WW_PER_SHAPE_UNIT - EDGE - margin,
                               .max_z = boxes[i].max[2] * WW_PER_SHAPE_UNIT - EDGE + margin,
                               .bears = bears};
    return form->box_count;
}
