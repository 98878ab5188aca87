/* Moves that need doors, gates or trapdoors swung first: the same moves, tried on the world as it
 * would be afterwards. */
#include <stdlib.h>
#include <string.h>

#include "voxel/moves/moves.h"

enum {
    MOST_SWUNG = WW_MAX_CHANGES / 2,
    LEAF = 3 * WW_BLOCK / 16 /* the thickness of a trapdoor, which may be swung underfoot */
};

typedef struct swingers {
    ww_cell cells[MOST_SWUNG];
    int count;
} swingers;

static bool is_door_half(ww_block block, const char *half) {
    return (ww_traits(block) & WW_TRAIT_DOOR) && !strcmp(ww_block_property(block, "half"), half);
}

static void find_in_column(ww_sight *sight, ww_cell cell, int lowest, int highest,
                           swingers *found) {
    for (int rise = lowest; rise <= highest && found->count < MOST_SWUNG; rise++) {
        ww_cell at = ww_cell_above(cell, rise);
        ww_block block = ww_sight_block(sight, at);
        if (!(ww_traits(block) & WW_TRAIT_OPENABLE))
            continue;
        bool paired = is_door_half(block, "upper") &&
                      is_door_half(ww_sight_block(sight, ww_cell_above(at, -1)), "lower");
        if (!paired || rise == lowest)
            found->cells[found->count++] = paired ? ww_cell_above(at, -1) : at;
    }
}

static void swing(ww_sight *sight, ww_cell cell) {
    ww_cell above = ww_cell_above(cell, 1);
    ww_block block = ww_sight_block(sight, cell), upper = ww_sight_block(sight, above);
    ww_sight_try(sight, cell, ww_block_swung(block), WW_CHANGE_USE);
    if (is_door_half(block, "lower") && is_door_half(upper, "upper"))
        ww_sight_try(sight, above, ww_block_swung(upper), WW_CHANGE_FOLLOW);
}

/* Drops the choices from `fresh` on that lead where one from `first` on already does, as safely. */
static void keep_new_ends(ww_choices *choices, int first, int fresh) {
    for (int i = choices->count; i-- > fresh;)
        for (int older = first; older < fresh; older++) {
            ww_edge a = choices->items[older].edge, b = choices->items[i].edge;
            if (a.dy == b.dy && !(a.flags & ~b.flags)) {
                choices->items[i] = choices->items[--choices->count];
                break;
            }
        }
}

void ww_add_swings(ww_move_kind *kind, ww_sight *sight, const ww_spot *from, int heading, int first,
                   ww_choices *choices) {
    static const uint8_t fewest_first[] = {1, 2, 4, 3, 5, 6, 7};
    swingers found = {0};
    if (heading < WW_LEVEL_HEADINGS)
        find_in_column(sight, ww_cell_ahead(from->cell, heading, 1, 0), -1, 2, &found);
    find_in_column(sight, from->cell, heading == WW_DOWNWARD ? -2 : 0, 2, &found);
    for (size_t i = 0; i < WW_COUNT(fewest_first); i++) {
        if (fewest_first[i] >> found.count)
            continue;
        for (int each = 0; each < found.count; each++)
            if (fewest_first[i] >> each & 1)
                swing(sight, found.cells[each]);
        int fresh = choices->count;
        ww_spot now;
        if (heading == WW_DOWNWARD)
            kind(sight, from, heading, choices);
        else if (ww_spot_at(sight, from->cell, &now) && abs(now.feet - from->feet) <= LEAF)
            kind(sight, &now, heading, choices);
        keep_new_ends(choices, first, fresh);
        sight->tried.count = 0;
    }
}
