#include "voxel/moves/doors.h"

#include <stdlib.h>
#include <string.h>

#include "voxel/moves/triggers.h"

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
        if (!(ww_overlay_form(overlay, at)->traits & WW_TRAIT_OPENABLE))
            continue;
        ww_block block = ww_overlay_block(overlay, at);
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
            if (a.dy == b.dy && !(a.flags & ~b.flags) && a.damage <= b.damage) {
                successors->items[i] = successors->items[--successors->count];
                break;
            }
        }
}

/* Subsets of a door list, as bits. */
static const uint8_t fewest_first[] = {1, 2, 4, 3, 5, 6, 7};

/* False if the list has no such subset, or one move cannot make so many changes. */
static bool swing_subset(ww_overlay *overlay, const door_list *found, unsigned subset) {
    int most = overlay->tried.count;
    for (int i = 0; i < found->count; i++)
        most += 2 * (int)(subset >> i & 1);
    if (subset >> found->count || most > WW_MAX_CHANGES)
        return false;
    for (int i = 0; i < found->count; i++)
        if (subset >> i & 1)
            swing(overlay, found->cells[i]);
    return true;
}

static void add_swung_moves(ww_move_generator *generate, ww_overlay *overlay, const ww_spot *from,
                            int heading, int first, ww_successors *successors) {
    door_list found = {0};
    if (heading < WW_LEVEL_HEADINGS)
        find_in_column(overlay, ww_cell_ahead(from->cell, heading, 1, 0), -1, 2, &found);
    find_in_column(overlay, from->cell, heading == WW_DOWNWARD ? -2 : 0, 2, &found);
    int before = overlay->tried.count;
    for (size_t i = 0; i < WW_COUNT(fewest_first); i++) {
        if (!swing_subset(overlay, &found, fewest_first[i]))
            continue;
        int fresh = successors->count;
        ww_spot now;
        if (heading == WW_DOWNWARD)
            generate(overlay, from, heading, successors);
        else if (ww_spot_at(overlay, from->cell, &now) && abs(now.feet - from->feet) <= LEAF)
            generate(overlay, &now, heading, successors);
        keep_new_ends(successors, first, fresh);
        overlay->tried.count = before;
    }
}

/* Opens what the plate in `plate` powers in the next column, iron or not. */
static void press_plate(ww_overlay *overlay, ww_cell plate, int heading) {
    for (int rise = -2; rise <= 1 && overlay->tried.count < WW_MAX_CHANGES; rise++) {
        ww_cell cell = ww_cell_ahead(plate, heading, 1, rise);
        ww_block block = ww_overlay_block(overlay, cell);
        uint32_t traits = ww_traits(block);
        if (!(traits & (WW_TRAIT_DOOR | WW_TRAIT_GATE | WW_TRAIT_TRAPDOOR)) ||
            (traits & WW_TRAIT_OPEN))
            continue;
        int other_half = is_door_half(block, "lower") - is_door_half(block, "upper");
        if (ww_plate_opens(plate, cell) || ww_plate_opens(plate, ww_cell_above(cell, other_half)))
            ww_overlay_try(overlay, cell, ww_block_with(block, "open", "true"), WW_CHANGE_PLATE);
    }
}

void ww_add_through_doors(ww_move_generator *generate, ww_overlay *overlay, const ww_spot *from,
                          int heading, ww_successors *successors) {
    int first = successors->count, before = overlay->tried.count;
    if (heading < WW_STRAIGHT_HEADINGS && (from->inside->traits & WW_TRAIT_TRIGGER) &&
        ww_is_plate(ww_overlay_block(overlay, from->cell)))
        press_plate(overlay, from->cell, heading);
    generate(overlay, from, heading, successors);
    if (overlay->seen & WW_TRAIT_OPENABLE)
        add_swung_moves(generate, overlay, from, heading, first, successors);
    overlay->tried.count = before;
}

/* A swing may make room for a player, but their floor has to be there already. */
static bool stands_on_swung(const ww_overlay *overlay, const ww_spot *spot) {
    for (int i = 0; i < overlay->tried.count; i++)
        if (overlay->tried.items[i].cell.y <= spot->cell.y &&
            ww_form(overlay->tried.items[i].block) == spot->floor)
            return true;
    return false;
}

bool ww_swing_to_stand(ww_overlay *overlay, ww_cell cell, ww_spot *spot) {
    door_list found = {0};
    find_in_column(overlay, cell, -1, 2, &found);
    int before = overlay->tried.count;
    for (size_t i = 0; i < WW_COUNT(fewest_first); i++) {
        if (swing_subset(overlay, &found, fewest_first[i]) && ww_spot_at(overlay, cell, spot) &&
            !stands_on_swung(overlay, spot))
            return true;
        overlay->tried.count = before;
    }
    return false;
}

bool ww_can_stand_at(ww_overlay *overlay, ww_cell cell, ww_spot *spot) {
    int before = overlay->tried.count;
    bool can = ww_spot_at(overlay, cell, spot) || ww_swing_to_stand(overlay, cell, spot);
    overlay->tried.count = before;
    return can;
}
