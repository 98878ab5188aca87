#include "voxel/moves/columns.h"

static void apply(const ww_stance *stance, const ww_change *change, int32_t x, int32_t z,
                  ww_column *column) {
    int32_t rise = change->cell.y - stance->cell.y;
    int32_t known_below = WW_PATCH_SIDE + ((stance->cell.y + WW_PATCH_SIDE) & 15);
    if (change->cell.x != x || change->cell.z != z || rise < -known_below || rise >= 32 - WW_FEET)
        return;
    unsigned kind = stance->reader->catalogue->kind_of_form[ww_form_index(change->block)];
    uint32_t bit = WW_AT(rise);
    column->cube = (column->cube & ~bit) | (kind == WW_CELL_CUBE ? bit : 0);
    column->water = (column->water & ~bit) | (kind == WW_CELL_WATER ? bit : 0);
    column->odd = (column->odd & ~bit) | (kind == WW_CELL_ODD ? bit : 0);
}

ww_column ww_changed_column(const ww_stance *stance, int32_t x, int32_t z, ww_column column) {
    const ww_sight *sight = stance->sight;
    if (sight->filter & ww_filter_of_column(x, z))
        for (size_t i = sight->earlier_count; i-- > 0;)
            apply(stance, &sight->earlier[i], x, z, &column);
    for (int i = 0; i < sight->tried.count; i++)
        apply(stance, &sight->tried.items[i], x, z, &column);
    return column;
}
