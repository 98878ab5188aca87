#include "voxel/plan/flood.h"

#include <stdlib.h>

#include "voxel/moves/draft.h"
#include "voxel/plan/endpoints.h"

enum {
    WIDEST_TOLERANCE = 32,
    LOOK_UP_EVERY = 4,

    COLUMNS_PER_CELL = 4, /* seeded for each cell that may be spread from */
    CELL_EFFORT = 10
};

typedef struct flooding {
    ww_reverse_flood *flood;
    ww_astar *search;
    ww_overlay overlay;
    ww_cell start;
    bool counts_air, may_be_in_lava;
    ww_cell cell;             /* that is being spread from */
    uint32_t air;             /* that is needed there */
    const ww_move_kind *kind; /* that is being traced back */
} flooding;

void ww_reverse_flood_reset(ww_reverse_flood *flood, bool forget) {
    flood->state = WW_FLOOD_NEW;
    flood->saw_sky = false;
    flood->cells.count = flood->waiting.count = flood->seeded = flood->spread = flood->leapt = 0;
    flood->seeds = (ww_goal_column_iterator){0};
    ww_cell_table_clear(&flood->reached);
    if (forget)
        ww_cell_table_clear(&flood->sealed);
}

void ww_reverse_flood_release(const ww_allocator *allocator, ww_reverse_flood *flood) {
    ww_release(allocator, flood->cells.items);
    ww_release(allocator, flood->waiting.items);
    ww_release(allocator, flood->reached.entries);
    ww_release(allocator, flood->sealed.entries);
}

static void add(flooding *work, ww_cell cell, uint32_t air) {
    ww_astar *search = work->search;
    ww_reverse_flood *flood = work->flood;
    uint32_t at = ww_astar_locate(search, cell);
    if (!at || search->best.items[at] || (!work->counts_air && ww_astar_resource_label(search, at)))
        flood->state = WW_FLOOD_GAVE_UP;
    int64_t dx = cell.x - work->start.x, dy = cell.y - work->start.y, dz = cell.z - work->start.z;
    uint64_t divers_last = air ? (uint64_t)1 << 62 : 0;
    if (!ww_heap_push(search->allocator, &flood->waiting,
                      (uint64_t)(dx * dx + dy * dy + dz * dz) + divers_last, flood->cells.count) ||
        !WW_APPEND(search->allocator, &flood->cells, cell) ||
        !ww_cell_table_set(search->allocator, &flood->reached, cell, air + 1))
        search->out_of_memory = true;
}

static bool is_in_lava(flooding *work, ww_cell cell) {
    int32_t base = cell.y * WW_BLOCK;
    return ww_overlay_traits(&work->overlay, cell, base, base + 3 * WW_BLOCK) & WW_TRAIT_LAVA;
}

/* The air that one needs at `from` to take the edge into the flood, or WW_FORBIDDEN. */
static uint32_t air_by_edge(flooding *work, ww_cell from, ww_edge edge) {
    ww_cost_model *model = &work->search->model;
    if (!ww_same_cell(ww_edge_end(from, edge), work->cell))
        return WW_FORBIDDEN;
    /* Only a route that starts in lava goes through any. */
    if ((edge.flags & WW_EDGE_ESCAPES) && !work->may_be_in_lava && is_in_lava(work, from))
        return WW_FORBIDDEN;
    if (ww_edge_base_cost(model, edge) == WW_FORBIDDEN ||
        ww_move_is_avoided(model, &work->overlay, from, edge))
        return WW_FORBIDDEN;
    uint32_t air = work->counts_air ? work->air + ww_edge_air(model, edge) : 0;
    return air > model->air ? WW_FORBIDDEN : edge.flags & WW_EDGE_FROM_UNDER ? air : 0;
}

static bool is_flooded_cell(void *user, ww_cell end) {
    return ww_same_cell(((const flooding *)user)->cell, end);
}

static uint32_t air_by_last_resort(flooding *work, ww_cell from) {
    ww_patch patch = ww_patch_at(from);
    ww_successors found;
    ww_find_last_resorts(&(ww_mask_view){&work->search->reader, &patch, from, NULL},
                         (ww_end_filter){is_flooded_cell, work, true,
                                         !work->search->model.abilities.exact_jumps, &work->cell,
                                         NULL},
                         &found);
    for (int i = 0; i < found.count; i++)
        if (air_by_edge(work, from, found.items[i].edge) != WW_FORBIDDEN)
            return 0;
    return WW_FORBIDDEN;
}

/* The same by any edge of the kind that is being traced, and perhaps others. */
static uint32_t air_from(flooding *work, ww_cell from) {
    ww_astar *search = work->search;
    if (work->kind->is_last_resort)
        return air_by_last_resort(work, from);
    uint32_t at = ww_astar_locate(search, from), least = WW_FORBIDDEN;
    if (!at)
        return WW_FORBIDDEN;
    const ww_edge_id *edges =
        ww_read_edges(&search->reader, &search->tiles.items[at / WW_PATCH_CELLS].patch, from);
    if (edges[0] != WW_NOT_CACHED) {
        for (unsigned i = 1; i <= edges[0] && least; i++) {
            uint32_t air = air_by_edge(work, from, search->reader.edge_table->edges[edges[i]]);
            least = WW_MIN(least, air);
        }
        return least;
    }
    ww_successors successors;
    work->overlay.seen = 0;
    ww_list_routine_moves(&work->overlay, from, &successors);
    /* A plate opens a door whether the player may use doors or not. */
    if ((search->model.abilities.doors && (work->overlay.seen & WW_TRAIT_OPENABLE)) ||
        (work->overlay.seen & WW_TRAIT_TRIGGER))
        return 0;
    for (int i = 0; i < successors.count; i++)
        if (!successors.items[i].changes.count &&
            air_by_edge(work, from, successors.items[i].edge) != WW_FORBIDDEN)
            return 0;
    return WW_FORBIDDEN;
}

static void consider(flooding *work, ww_cell cell) {
    uint32_t known = ww_cell_table_get(&work->flood->reached, cell) - 1;
    if (!known || work->flood->state == WW_FLOOD_GAVE_UP ||
        ww_cell_table_get(&work->flood->sealed, cell))
        return;
    uint32_t air = work->flood->state != WW_FLOOD_SEEDING     ? air_from(work, cell)
                   : ww_goals_met(&work->search->goals, cell) ? 0
                                                              : WW_FORBIDDEN;
    if (air < known)
        add(work, cell, air);
}

/* Considers a column from `column.y` to `highest`. */
static void add_column(flooding *work, ww_cell column, int32_t highest) {
    for (int32_t lowest = column.y; lowest <= highest; lowest = (lowest | 15) + 1) {
        column.y = lowest;
        uint32_t spots = ww_read_likely_spots(&work->search->reader, column) >> (lowest & 15);
        for (; spots && (column.y = lowest + ww_lowest_bit(spots)) <= highest; spots &= spots - 1)
            consider(work, column);
    }
}

/* The highest that a fall into `cell` may begin, if it can be a long one; else the cell's own y. */
static int32_t top_of_shaft(flooding *work, ww_cell cell) {
    const ww_abilities *abilities = &work->search->model.abilities;
    bool is_any_height =
        abilities->creative || abilities->water_bucket || ww_may_break_fall(&work->overlay, cell);
    if (!is_any_height && !abilities->max_damage)
        return cell.y;
    int32_t top = cell.y + WW_SAFE_FALL / WW_BLOCK + 1 + abilities->max_damage;
    int reach = ww_moves_envelope().reach;
    for (int heading = WW_STRAIGHT_HEADINGS; is_any_height && heading < WW_LEVEL_HEADINGS;
         heading++) {
        ww_overlay_form(&work->overlay, ww_cell_ahead(cell, heading, reach, 0));
        const ww_chunk *chunk = work->overlay.cursor.chunk;
        if (chunk && chunk->count)
            top = WW_MAX(top, (chunk->bottom + chunk->count) * 16);
    }
    for (cell.y++; cell.y < top; cell.y++)
        if (ww_overlay_form(&work->overlay, cell)->traits & (WW_TRAIT_CUBE | WW_LIQUID))
            break;
    return cell.y;
}

/* Considers each cell from which a move of one kind could lead to the flood's. Every kind goes all
 * four ways, so its own offsets lead back to them. */
static void spread_by(flooding *work, const ww_move_kind *kind, int32_t shaft) {
    ww_cell cell = work->cell;
    work->kind = kind;
    int32_t highest = WW_MAX(cell.y + kind->drop, kind->falls ? shaft : cell.y);
    for (int heading = kind->first_heading; heading < kind->first_heading + kind->heading_count;
         heading++) {
        if (kind->may_arrive && !kind->may_arrive(&work->overlay, cell, heading))
            continue;
        for (int i = 0; i < kind->offset_count; i++)
            add_column(
                work,
                ww_cell_at_offset(ww_cell_above(cell, -kind->rise), heading, kind->offsets[i]),
                highest);
    }
}

static bool is_covered_by_previous(const ww_move_kind *kind) {
    const ww_move_kind *before = kind > ww_move_kinds ? kind - 1 : NULL;
    return before && !before->may_arrive && before->offsets == kind->offsets &&
           before->first_heading == kind->first_heading && before->rise >= kind->rise &&
           before->drop >= kind->drop && before->falls >= kind->falls && !kind->is_last_resort;
}

static void spread_from(flooding *work, ww_cell cell, bool by_long_moves) {
    work->cell = cell;
    work->air = ww_cell_table_get(&work->flood->reached, cell) - 1;
    int32_t shaft = top_of_shaft(work, cell);
    for (const ww_move_kind *kind = ww_move_kinds; kind->generate; kind++)
        if ((kind->offset_count > 1) == by_long_moves && !is_covered_by_previous(kind) &&
            (!kind->is_exact || work->search->model.abilities.exact_jumps))
            spread_by(work, kind, shaft);
}

static bool can_start(const ww_astar *search) {
    const ww_goals *goals = &search->goals;
    bool can = !goals->anywhere && !search->model.works;
    for (size_t i = 0; i < goals->loose_count; i++)
        can &= goals->list.items[i].tolerance <= WIDEST_TOLERANCE;
    return can;
}

static void seed_column(flooding *work, ww_goal_column column) {
    if (column.goal->kind == WW_GOAL_COLUMN) {
        ww_overlay_form(&work->overlay, (ww_cell){column.lowest.x, 0, column.lowest.z});
        const ww_chunk *chunk = work->overlay.cursor.chunk;
        column.lowest.y = chunk ? chunk->bottom * 16 : 0;
        column.highest = chunk ? column.lowest.y + chunk->count * 16 : -1;
    }
    add_column(work, column.lowest, column.highest);
}

/* A wide goal is seeded as slowly as the flood spreads, since most are reached before it matters.
 */
static void seed(flooding *work, size_t cells) {
    ww_reverse_flood *flood = work->flood;
    ww_goal_column column;
    while (flood->state == WW_FLOOD_SEEDING && flood->seeded / COLUMNS_PER_CELL < cells) {
        if (!ww_goals_next_column(&work->search->goals, &flood->seeds, &column)) {
            flood->state = WW_FLOOD_SPREADING;
            return;
        }
        flood->seeded++;
        seed_column(work, column);
        if (ww_time_is_up(&work->search->timer,
                          column.goal->reached ? WW_CALLBACK_EFFORT : CELL_EFFORT))
            return;
    }
}

static bool is_dry(const ww_reverse_flood *flood) {
    return !flood->waiting.count && flood->leapt == flood->cells.count;
}

static void spread(flooding *work, size_t cells) {
    ww_reverse_flood *flood = work->flood;
    ww_astar *search = work->search;
    while (flood->state == WW_FLOOD_SPREADING && !is_dry(flood) &&
           (flood->spread < cells || !flood->waiting.count) && !ww_astar_failed(search)) {
        /* Long moves have many offsets, and matter only if the short ones lead no further. */
        if (!flood->waiting.count) {
            spread_from(work, flood->cells.items[flood->leapt++], true);
            if (ww_time_is_up(&search->timer, WW_EFFORT_PER_CLOCK_READ))
                return;
            continue;
        }
        ww_cell cell = flood->cells.items[ww_heap_pop(&flood->waiting).value];
        spread_from(work, cell, false);
        if (flood->spread++ % LOOK_UP_EVERY == 0 && !flood->saw_sky &&
            ww_is_under_the_sky(search->reader.world, cell)) {
            flood->saw_sky = true;
            return;
        }
        if (ww_time_is_up(&search->timer, CELL_EFFORT))
            return;
    }
}

static void seal(ww_reverse_flood *flood, ww_astar *search) {
    flood->state = WW_FLOOD_SEALED;
    for (size_t i = 0; i < flood->cells.count; i++)
        if (ww_cell_table_get(&flood->reached, flood->cells.items[i]) == 1)
            search->out_of_memory |=
                !ww_cell_table_set(search->allocator, &flood->sealed, flood->cells.items[i], 1);
}

void ww_reverse_flood_spread(ww_reverse_flood *flood, ww_astar *search, size_t cells) {
    if (flood->state == WW_FLOOD_NEW)
        flood->state = can_start(search) ? WW_FLOOD_SEEDING : WW_FLOOD_GAVE_UP;
    flooding work = {.flood = flood,
                     .search = search,
                     .overlay = ww_overlay_of(search->reader.world),
                     .start = ww_astar_cell(search, search->labels.items[1].at),
                     .counts_air =
                         !search->model.abilities.creative && !search->states.items[1].air};
    work.may_be_in_lava = search->model.abilities.creative || is_in_lava(&work, work.start);
    seed(&work, cells);
    spread(&work, cells);
    search->out_of_memory |= work.overlay.cursor.out_of_memory;
    if (flood->state == WW_FLOOD_SPREADING && is_dry(flood))
        seal(flood, search);
}
