#include "voxel/moves/world_overlay.h"

ww_block ww_changed_block(ww_overlay *overlay, ww_cell cell) {
    for (int i = overlay->tried.count; i-- > 0;)
        if (ww_same_cell(overlay->tried.items[i].cell, cell))
            return overlay->tried.items[i].block;
    if (overlay->filter & ww_filter_of(cell))
        for (size_t i = 0; i < overlay->earlier_count; i++)
            if (ww_same_cell(overlay->earlier[i].cell, cell))
                return overlay->earlier[i].block;
    return ww_cursor_block(&overlay->cursor, cell.x, cell.y, cell.z);
}

int32_t ww_overlay_skip_air(ww_overlay *overlay, ww_cell cell, int32_t lowest) {
    if (ww_overlay_has_changes(overlay) || ww_overlay_block(overlay, cell) != WW_BLOCK_AIR)
        return cell.y;
    while (cell.y > lowest) {
        const ww_section *section = ww_chunk_section(overlay->cursor.chunk, cell.y >> 4);
        int32_t last = WW_MAX(cell.y & ~15, lowest);
        for (; section != &ww_air_section && cell.y >= last; cell.y--)
            if (ww_section_block(section, ww_section_cell(cell.x, cell.y, cell.z)) != WW_BLOCK_AIR)
                return cell.y;
        cell.y = last - 1;
    }
    return lowest;
}

uint32_t ww_overlay_traits(ww_overlay *overlay, ww_cell column, int32_t low, int32_t high) {
    enum { LONG_SPAN = 6 };
    uint32_t traits = 0;
    int32_t lowest = ww_level_of(low);
    for (column.y = ww_level_of(high - 1); column.y >= lowest; column.y--) {
        traits |= ww_overlay_form(overlay, column)->traits;
        if (column.y > lowest + LONG_SPAN)
            column.y = WW_MIN(ww_overlay_skip_air(overlay, column, lowest) + 1, column.y);
    }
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
