/* Moves that need doors, gates or trapdoors swung first: the same moves, tried on the world as it
 * would be afterwards. */
#include <stdlib.h>
#include <string.h>

#include "voxel/moves/moves.h"

enum {
    MOST_SWUNG = WW_MAX_CHANGES / 2,
    LEAF = 3 * WW_BLOCK / 16 /* the thickness of a trapdoor, which may be swung underfoot */
};

typedef struct door_list {
    ww_cell cells[MOST_SWUNG];
    int count;
} door_list;

static bool is_door_half(ww_block block, const char *half) {
    return (ww_traits(block) & WW_TRAIT_DOOR) && !strcmp(ww_block_property(block, "half"), half);
}

static void find_in_column(ww_overlay *overlay, ww_cell cell, int lowest, int highest,
                           door_list *found) {
    for (int rise = lowest; rise <= highest && found->count < MOST_SWUNG; rise++) {
        ww_cell at = ww_cell_above(cell, rise);
        ww_block block = ww_overlay_block(overlay, at);
        if (!(ww_traits(block) & WW_TRAIT_OPENABLE))
            continue;
        bool paired = is_door_half(block, "upper") &&
                      is_door_half(ww_overlay_block(overlay, ww_cell_above(at, -1)), "lower");
        if (!paired || rise == lowest)
            found->cells[found->count++] = paired ? ww_cell_above(at, -1) : at;
    }
}

static void swing(ww_overlay *overlay, ww_cell cell) {
    ww_cell above = ww_cell_above(cell, 1);
    ww_block block = ww_overlay_block(overlay, cell), upper = ww_overlay_block(overlay, above);
    ww_overlay_try(overlay, cell, ww_block_swung(block), WW_CHANGE_USE);
    if (is_door_half(block, "lower") && is_door_half(upper, "upper"))
        ww_overlay_try(overlay, above, ww_block_swung(upper), WW_CHANGE_FOLLOW);
}

/* Drops the choices from `fresh` on that lead where one from `first` on already does, as safely. */
static void keep_new_ends(ww_successors *successors, int first, int fresh) {
    for (int i = successors->count; i-- > fresh;)
        for (int older = first; older < fresh; older++) {
            ww_edge a = successors->items[older].edge, b = successors->items[i].edge;
            if (a.dy == b.dy && !(a.flags & ~b.flags)) {
                successors->items[i] = successors->items[--successors->count];
                break;
            }
        }
}

void ww_add_door_moves(ww_move_generator *kind, ww_overlay *overlay, const ww_spot *from,
                       int heading, int first, ww_successors *successors) {
    static const uint8_t fewest_first[] = {1, 2, 4, 3, 5, 6, 7};
    door_list found = {0};
    if (heading < WW_LEVEL_HEADINGS)
        find_in_column(overlay, ww_cell_ahead(from->cell, heading, 1, 0), -1, 2, &found);
    find_in_column(overlay, from->cell, heading == WW_DOWNWARD ? -2 : 0, 2, &found);
    for (size_t i = 0; i < WW_COUNT(fewest_first); i++) {
        if (fewest_first[i] >> found.count)
            continue;
        for (int each = 0; each < found.count; each++)
            if (fewest_first[i] >> each & 1)
                swing(overlay, found.cells[each]);
        int fresh = successors->count;
        ww_spot now;
        if (heading == WW_DOWNWARD)
            kind(overlay, from, heading, successors);
        else if (ww_spot_at(overlay, from->cell, &now) && abs(now.feet - from->feet) <= LEAF)
            kind(overlay, &now, heading, successors);
        keep_new_ends(successors, first, fresh);
        overlay->tried.count = 0;
    }
}
