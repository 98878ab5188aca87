#include "voxel/moves/columns.h"

static void apply(const ww_mask_view *view, const ww_change *change, int32_t x, int32_t z,
                  ww_column *column) {
    int32_t rise = change->cell.y - view->cell.y;
    int32_t known_below = WW_PATCH_SIDE + ((view->cell.y + WW_PATCH_SIDE) & 15);
    if (change->cell.x != x || change->cell.z != z || rise < -known_below || rise >= 32 - WW_FEET)
        return;
    unsigned kind = view->reader->edge_table->kind_of_form[ww_form_index(change->block)];
    uint32_t bit = WW_AT(rise);
    column->cube = (column->cube & ~bit) | (kind == WW_CELL_CUBE ? bit : 0);
    column->water = (column->water & ~bit) | (kind == WW_CELL_WATER ? bit : 0);
    column->other = (column->other & ~bit) | (kind == WW_CELL_OTHER ? bit : 0);
}

ww_column ww_changed_column(const ww_mask_view *view, int32_t x, int32_t z, ww_column column) {
    const ww_overlay *overlay = view->overlay;
    if (overlay->filter & ww_filter_of_column(x, z))
        for (size_t i = overlay->earlier_count; i-- > 0;)
            apply(view, &overlay->earlier[i], x, z, &column);
    for (int i = 0; i < overlay->tried.count; i++)
        apply(view, &overlay->tried.items[i], x, z, &column);
    return column;
}
