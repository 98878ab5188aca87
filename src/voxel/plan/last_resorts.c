#include "voxel/plan/search.h"

static bool is_current(const ww_astar *search, const ww_label *label) {
    uint32_t best = search->best.items[label->at];
    if (label->flags & WW_LABEL_USES_RESOURCES)
        return !(label->flags & WW_LABEL_DOMINATED);
    return best == ~label->cost || best == UINT32_MAX; /* which a greedy search leaves behind */
}

/* None starts in water, or where the route has just dug or built. A provisional label is listed
 * when it is queued again or settled. */
static bool may_take_off(ww_astar *search, const ww_label *label) {
    const uint16_t unfit = WW_LABEL_WORKED | WW_LABEL_FOR_WORK | WW_LABEL_PROVISIONAL;
    return !(label->flags & unfit) && is_current(search, label) &&
           !(ww_label_edge(search, label).flags & (WW_EDGE_TO_WATER | WW_EDGE_PORTAL)) &&
           ww_may_have_last_resorts(&(ww_mask_view){
               &search->reader, &search->tiles.items[label->at / WW_PATCH_CELLS].patch,
               ww_astar_cell(search, label->at), NULL});
}

static uint64_t least_key(const ww_astar *search, const ww_label *label) {
    ww_cell cell = ww_astar_cell(search, label->at);
    uint64_t estimate = ww_goals_estimate(&search->goals, cell, (cell.y + 1) * WW_SHAPE_UNITS);
    if (search->dig_heuristic.most)
        estimate += ww_dig_heuristic_at(&search->dig_heuristic, cell);
    if (search->block_heuristic.is_active) {
        uint32_t bound = ww_block_heuristic_at(
            &search->block_heuristic, &search->tiles.items[label->at / WW_PATCH_CELLS].bounds, cell,
            &(bool){false});
        uint32_t allowed_for = WW_LAST_RESORT_COST - WW_LAST_RESORT_DELAY;
        estimate = WW_MAX(estimate, bound - WW_MIN(allowed_for, bound));
    }
    return ww_astar_key(search, (uint64_t)label->cost + WW_LAST_RESORT_COST, estimate);
}

/* A label's key in `waiting`: when it is due, and under that its place. A long search looks a
 * little early, so that labels which lie together take their turns together and share their cache
 * misses.
 */
static uint64_t turn_of(const ww_astar *search, const ww_label *label) {
    enum { MANY_NODES = 1 << 15, BAND = 32 * WW_TICK };
    uint64_t key = WW_MIN(least_key(search, label), (uint64_t)UINT32_MAX - 1);
    return (search->expanded > MANY_NODES ? key - key % BAND : key) << 32 | label->at;
}

static void wait_for_turn(ww_astar *search, uint32_t number) {
    search->out_of_memory |= !ww_heap_push(search->allocator, &search->last_resorts.waiting,
                                           turn_of(search, &search->labels.items[number]), number);
}

/* False if time ran out first. */
static bool list_new_labels(ww_astar *search) {
    ww_last_resorts *resorts = &search->last_resorts;
    for (resorts->listed += !resorts->listed; resorts->listed < search->labels.count;) {
        uint32_t number = resorts->listed++, effort = number % 4 == 0;
        const ww_label *label = &search->labels.items[number];
        if (may_take_off(search, label)) {
            wait_for_turn(search, number);
            effort = search->goals.calls_back ? WW_CALLBACK_EFFORT : 1;
        }
        if (ww_time_is_up(&search->timer, effort))
            break;
    }
    return resorts->listed == search->labels.count;
}

void ww_astar_settle(ww_astar *search, uint32_t number) {
    ww_label *label = &search->labels.items[number];
    label->flags &= ~WW_LABEL_PROVISIONAL;
    if (number < search->last_resorts.listed && may_take_off(search, label))
        wait_for_turn(search, number);
}

/* `ends` may be NULL. */
static void look_from(ww_astar *search, uint32_t number, const ww_open_ends *ends) {
    const ww_label label = search->labels.items[number];
    ww_cell cell = ww_astar_cell(search, label.at);
    if (!is_current(search, &label) || label.cost + WW_LAST_RESORT_COST > search->max_cost ||
        !ww_astar_in_bounds(search, cell))
        return;
    ww_overlay overlay = ww_astar_overlay_of(search, &label, cell);
    ww_patch patch = search->tiles.items[label.at / WW_PATCH_CELLS].patch; /* tiles may move */
    ww_mask_view view = {&search->reader, &patch, cell, overlay.earlier_count ? &overlay : NULL};
    ww_successors found;
    ww_jump_site from = {search, label.at / WW_PATCH_CELLS, label.cost + WW_LAST_RESORT_COST, cell};
    ww_find_last_resorts(&view,
                         (ww_end_filter){ww_may_improve, &from, true,
                                         .skips_exact = !search->model.abilities.exact_jumps,
                                         .open_ends = view.overlay ? NULL : ends},
                         &found);
    ww_astar_take_all(search, number, cell, &overlay, &found);
}

/* The key up to which no label, listed or still to come, needs attention. */
static uint32_t next_due(const ww_astar *search, uint32_t key) {
    const ww_heap *waiting = &search->last_resorts.waiting;
    /* A landmark estimate already allows for last resorts, so under one a new label may be due at
     * once. None is due before the start. */
    bool is_plain = !search->landmark_heuristic.landmarks || !search->expanded;
    uint32_t delay = search->block_heuristic.is_active
                         ? WW_LAST_RESORT_DELAY
                         : WW_LAST_RESORT_COST - WW_RISE_COST * WW_SHAPE_UNITS;
    uint64_t later = (uint64_t)key + (is_plain ? delay : 0);
    uint64_t first = waiting->count ? waiting->items[0].key >> 32 : UINT64_MAX;
    return (uint32_t)WW_MIN(WW_MIN(first, later), UINT32_MAX - 1);
}

/* Looks from each label that is due before `key`. False if it stopped early: to let the search take
 * what it has found, or for lack of time. */
static bool catch_up(ww_astar *search, uint32_t key) {
    ww_last_resorts *resorts = &search->last_resorts;
    ww_heap *waiting = &resorts->waiting;
    if (!list_new_labels(search))
        return false;
    while (waiting->count && waiting->items[0].key >> 32 < key) {
        uint32_t number = (uint32_t)ww_heap_pop(waiting).value;
        /* The block heuristic may have risen since the label was listed. */
        if (search->block_heuristic.is_active &&
            turn_of(search, &search->labels.items[number]) >> 32 >= key)
            wait_for_turn(search, number);
        else
            look_from(search, number, NULL);
        if (resorts->listed < search->labels.count || ww_time_is_up(&search->timer, 2) ||
            ww_astar_failed(search))
            return false;
    }
    return true;
}

bool ww_astar_take_last_resorts(ww_astar *search, uint32_t label) {
    ww_last_resorts *resorts = &search->last_resorts;
    uint32_t key = label ? search->queue.key : UINT32_MAX;
    if (resorts->due == UINT32_MAX)
        return false;
    if (catch_up(search, key)) {
        resorts->due = next_due(search, key);
        return false;
    }
    resorts->due = 0;
    if (label) {
        /* The copy needs no listing, since the label itself has been or will be listed. */
        bool was_listed = resorts->listed == search->labels.count &&
                          !(search->labels.items[label].flags & WW_LABEL_PROVISIONAL);
        ww_astar_requeue(search, search->labels.items[label]);
        resorts->listed = was_listed ? (uint32_t)search->labels.count : resorts->listed;
    }
    return true;
}

/* ---- In a sweep ---- */

static const ww_patch_bits *closed_cells(void *user, ww_cell corner) {
    const ww_astar *search = user;
    uint32_t tile = ww_cell_table_get(&search->tile_numbers, corner);
    return tile ? &search->tiles.items[tile].closed : ww_shelved_cells(&search->shelf, corner);
}

void ww_astar_look_from_tile(ww_astar *search, ww_takeoffs *takeoffs) {
    uint32_t tile = takeoffs->items[takeoffs->count - 1].at / WW_PATCH_CELLS;
    ww_open_ends_source source = {&search->reader, closed_cells, search, search->sweep.open_ends};
    ww_open_ends ends;
    bool has_ends = ww_find_open_ends(&source, search->tiles.items[tile].patch.corner, &ends);
    bool hops = search->model.abilities.exact_jumps;
    while (takeoffs->count && takeoffs->items[takeoffs->count - 1].at / WW_PATCH_CELLS == tile) {
        ww_takeoff from = takeoffs->items[--takeoffs->count];
        if ((hops || from.has_history ||
             (has_ends && ww_has_open_end(&ends, ww_astar_cell(search, from.at)))) &&
            may_take_off(search, &search->labels.items[from.label])) {
            look_from(search, from.label, &ends);
            if (ww_time_is_up(&search->timer, 2) || ww_astar_failed(search))
                return;
        }
    }
    ww_time_is_up(&search->timer, 4);
}
