#include "voxel/moves/ledges.h"

#include "voxel/moves/draft.h"
#include "voxel/moves/landings.h"

enum {
    CORNER = 93,    /* from the centre along each axis, which clears even a wall's post */
    LOWEST_END = 2, /* cells under the start */
    MOST_CANDIDATES = 32,
    HOP = 60 * WW_TICK /* with the time to come to rest and line up */
};

/* ---- Finding ledges ---- */

bool ww_is_post(const ww_block_form *form) {
    ww_solid solids[WW_MAX_SOLIDS];
    bool takes_centre = false;
    for (int i = form->box_count && !form->max_shift ? ww_solids_of(form, 0, solids) : 0;
         i-- > 0;) {
        if (solids[i].max_x - solids[i].min_x > 2 * CORNER &&
            solids[i].max_z - solids[i].min_z > 2 * CORNER)
            return false;
        takes_centre |= ww_solid_at_centre(&solids[i]);
    }
    return takes_centre && !(form->traits & (WW_TRAIT_OPENABLE | WW_TRAIT_HURTS | WW_LIQUID));
}

/* Whether a post stands on a plain floor, with nowhere to stand beside it. */
static bool is_lone_post(ww_overlay *overlay, ww_cell cell, ww_spot *floor) {
    const ww_block_form *inside = ww_overlay_form(overlay, cell);
    if (!(inside->traits & WW_TRAIT_SOLID) || (inside->traits & WW_TRAIT_CUBE) ||
        !ww_is_post(inside))
        return false;
    *floor = (ww_spot){.cell = cell,
                       .feet = cell.y * WW_BLOCK,
                       .floor = ww_overlay_form(overlay, ww_cell_above(cell, -1)),
                       .inside = inside};
    ww_spot beside;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (ww_spot_at(overlay, ww_cell_ahead(cell, heading, 1, 0), &beside))
            return false;
    return floor->floor->box_count && !ww_is_post(floor->floor) &&
           !(floor->floor->traits & WW_TRAIT_HURTS);
}

typedef struct ledge_list {
    int count;
    ww_ledge items[MOST_CANDIDATES];
} ledge_list;

/* Whether there is room and a floor on each corner is left to the simulation. */
static void list_ledges(ww_overlay *overlay, ww_box box, ledge_list *list) {
    list->count = 0;
    ww_spot floor;
    for (ww_cell at = box.min; at.z <= box.max.z; at.z++)
        for (at.x = box.min.x; at.x <= box.max.x; at.x++)
            for (at.y = box.min.y; at.y <= box.max.y; at.y++) {
                if (list->count == MOST_CANDIDATES || !is_lone_post(overlay, at, &floor))
                    continue;
                for (int heading = WW_STRAIGHT_HEADINGS; heading < WW_LEVEL_HEADINGS; heading++)
                    list->items[list->count++] =
                        (ww_ledge){floor,
                                   {ww_heading_x[heading] * (double)CORNER / WW_BLOCK,
                                    ww_heading_z[heading] * (double)CORNER / WW_BLOCK}};
            }
}

static bool has_ledges(ww_overlay *overlay, ww_box box) {
    ledge_list list;
    list_ledges(overlay, box, &list);
    return list.count;
}

/* ---- Hopping over them ---- */

static bool can_hop(ww_overlay *overlay, const ww_ledge *from, const ww_ledge *to) {
    return ww_simulate_hop(overlay, &from->floor, from->offset, &to->floor, to->offset);
}

int ww_find_ledges(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                   ww_ledge ledges[WW_MOST_LEDGES]) {
    const ww_ledge start = {*from, {0}}, end = {*to, {0}};
    ww_box box = ww_box_around((ww_box){from->cell, from->cell}, (ww_box){to->cell, to->cell});
    ledge_list list;
    list_ledges(overlay, ww_box_grown(box, 0, 1), &list);
    bool is_first[MOST_CANDIDATES], is_last[MOST_CANDIDATES];
    for (int i = 0; i < list.count; i++) {
        is_first[i] = can_hop(overlay, &start, &list.items[i]);
        is_last[i] = can_hop(overlay, &list.items[i], &end);
        ledges[0] = list.items[i];
        if (is_first[i] && is_last[i])
            return 1;
    }
    for (int i = 0; i < list.count; i++)
        for (int j = 0; is_first[i] && j < list.count; j++)
            if (is_last[j] && can_hop(overlay, &list.items[i], &list.items[j])) {
                ledges[0] = list.items[i];
                ledges[1] = list.items[j];
                return 2;
            }
    return 0;
}

/* The cells that a move along `heading` may hop over, give or take its heights. */
static ww_box box_ahead(ww_cell cell, int heading, int lowest, int highest) {
    ww_cell left = ww_cell_at_offset(cell, heading, (ww_offset){0, -WW_HOPS_REACH}),
            right = ww_cell_at_offset(cell, heading, (ww_offset){WW_HOPS_REACH, WW_HOPS_REACH});
    left.y += lowest - 1;
    right.y += highest + 1;
    return ww_box_around((ww_box){left, left}, (ww_box){right, right});
}

bool ww_hops_may_arrive(ww_overlay *overlay, ww_cell cell, int heading) {
    return has_ledges(overlay, box_ahead(cell, heading, -WW_HOPS_RISE, LOWEST_END));
}

static bool is_at_edge(ww_overlay *overlay, const ww_spot *from) {
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        if (ww_gap_floor(overlay, from, ww_cell_ahead(from->cell, heading, 1, 0)) < -WW_STEP_UP)
            return true;
    return false;
}

static void add_hops_to(ww_overlay *overlay, const ww_spot *from, ww_cell end, ww_offset offset,
                        ww_successors *successors) {
    ww_spot to;
    ww_ledge ledges[WW_MOST_LEDGES];
    if (!ww_spot_at(overlay, end, &to) || !ww_is_good_ground(&to) || to.hold ||
        !ww_is_jump_wanted(overlay, end))
        return;
    int count = ww_find_ledges(overlay, from, &to, ledges);
    ww_move_draft draft = {.move = WW_MOVE_GAP,
                           .run = ww_octile_run(offset),
                           .fixed = (uint32_t)(count + 1) * HOP,
                           .flags = WW_EDGE_HOPS | WW_EDGE_EXACT | WW_EDGE_GAP | WW_EDGE_SPRINTS |
                                    WW_EDGE_FULL_SPEED};
    int first = successors->count;
    if (count)
        ww_add_move(overlay, from, &to, &draft, successors);
    ww_mark_last_resorts(successors, first);
}

void ww_add_hops(ww_overlay *overlay, const ww_spot *from, int heading, ww_successors *successors) {
    if (!ww_can_take_off(from) ||
        !has_ledges(overlay, box_ahead(from->cell, heading, -LOWEST_END, WW_HOPS_RISE)) ||
        !is_at_edge(overlay, from))
        return;
    for (size_t i = 0; i < WW_COUNT(ww_hop_ends); i++)
        for (int rise = -LOWEST_END; rise <= WW_HOPS_RISE; rise++)
            add_hops_to(overlay, from,
                        ww_cell_above(ww_cell_at_offset(from->cell, heading, ww_hop_ends[i]), rise),
                        ww_hop_ends[i], successors);
}
