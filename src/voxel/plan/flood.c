#include "voxel/plan/flood.h"

#include <stdlib.h>

#include "voxel/plan/endpoints.h"

enum {
    WIDEST_TOLERANCE = 32,
    LOOK_UP_EVERY = 4,
    LONGEST_GAP = 4,
    HIGHEST_RISE = 2,
    DEEPEST_DRY_DROP = 4,
    COLUMNS_PER_CELL = 4, /* seeded for each cell that may be spread from */
    CELL_EFFORT = 10
};

typedef struct flooding {
    ww_reverse_flood *flood;
    ww_astar *search;
    ww_overlay overlay;
    ww_cell start;
    bool counts_air;
    ww_cell cell; /* that is being spread from */
    uint32_t air; /* that is needed there */
} flooding;

void ww_reverse_flood_reset(ww_reverse_flood *flood, bool forget) {
    flood->state = WW_FLOOD_NEW;
    flood->saw_sky = false;
    flood->cells.count = flood->waiting.count = flood->seeded = flood->spread = 0;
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
    if (!at || search->best.items[at] ||
        (!work->counts_air && ww_cell_table_get(ww_astar_resource_labels(search, cell), cell)))
        flood->state = WW_FLOOD_GAVE_UP;
    int64_t dx = cell.x - work->start.x, dy = cell.y - work->start.y, dz = cell.z - work->start.z;
    uint64_t divers_last = air ? (uint64_t)1 << 62 : 0;
    if (!ww_heap_push(search->allocator, &flood->waiting,
                      (uint64_t)(dx * dx + dy * dy + dz * dz) + divers_last, flood->cells.count) ||
        !WW_APPEND(search->allocator, &flood->cells, cell) ||
        !ww_cell_table_set(search->allocator, &flood->reached, cell, air + 1))
        search->out_of_memory = true;
}

/* The air that one needs at `from` to take the edge into the flood, or WW_FORBIDDEN. */
static uint32_t air_by_edge(flooding *work, ww_cell from, ww_edge edge) {
    ww_cost_model *model = &work->search->model;
    if (!ww_same_cell(ww_edge_end(from, edge), work->cell))
        return WW_FORBIDDEN;
    uint32_t price = ww_edge_base_cost(model, edge);
    if (price == WW_FORBIDDEN || ww_move_is_avoided(model, &work->overlay, from, edge))
        return WW_FORBIDDEN;
    uint32_t air = work->counts_air ? work->air + ww_air_for(edge, price) : 0;
    return air > model->air ? WW_FORBIDDEN : edge.flags & WW_EDGE_FROM_UNDER ? air : 0;
}

/* The same by any edge. */
static uint32_t air_from(flooding *work, ww_cell from) {
    ww_astar *search = work->search;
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
    if (search->model.abilities.doors)
        return 0;
    ww_successors successors;
    ww_list_moves(&work->overlay, from, &successors);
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

/* The highest that a fall into `cell` may begin. */
static int32_t top_of_shaft(flooding *work, ww_cell cell) {
    const uint32_t catches = WW_LIQUID | WW_TRAIT_CLIMBABLE | WW_TRAIT_TRAPDOOR;
    uint32_t traits = ww_overlay_form(&work->overlay, cell)->traits;
    if (!(traits & catches) && !work->search->model.abilities.creative)
        return cell.y + DEEPEST_DRY_DROP;
    int32_t top = cell.y;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        ww_cell next = ww_cell_ahead(cell, heading, 1, 0);
        ww_overlay_form(&work->overlay, next);
        const ww_chunk *chunk = work->overlay.cursor.chunk;
        if (chunk && chunk->count)
            top = WW_MAX(top, (chunk->bottom + chunk->count) * 16);
    }
    int32_t lowest_top = cell.y + HIGHEST_RISE;
    for (cell.y++; cell.y < top; cell.y++)
        if (ww_overlay_form(&work->overlay, cell)->traits & (WW_TRAIT_CUBE | WW_LIQUID))
            break;
    return WW_MAX(cell.y, lowest_top);
}

static void spread_from(flooding *work, ww_cell cell) {
    work->cell = cell;
    work->air = ww_cell_table_get(&work->flood->reached, cell) - 1;
    int32_t top = top_of_shaft(work, cell);
    add_column(work, ww_cell_above(cell, -1), top);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        add_column(work, ww_cell_ahead(cell, heading, 1, -HIGHEST_RISE),
                   heading < WW_STRAIGHT_HEADINGS ? top : cell.y + DEEPEST_DRY_DROP);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        for (int length = 2; length <= LONGEST_GAP; length++) {
            if (ww_overlay_form(&work->overlay, ww_cell_ahead(cell, heading, length - 1, 0))
                    ->traits &
                WW_TRAIT_CUBE)
                break;
            add_column(work, ww_cell_ahead(cell, heading, length, -HIGHEST_RISE),
                       cell.y + HIGHEST_RISE);
        }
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

static void spread(flooding *work, size_t cells) {
    ww_reverse_flood *flood = work->flood;
    ww_astar *search = work->search;
    while (flood->state == WW_FLOOD_SPREADING && flood->waiting.count && flood->spread < cells &&
           !ww_astar_failed(search)) {
        ww_cell cell = flood->cells.items[ww_heap_pop(&flood->waiting).value];
        spread_from(work, cell);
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
    seed(&work, cells);
    spread(&work, cells);
    search->out_of_memory |= work.overlay.cursor.out_of_memory;
    if (flood->state == WW_FLOOD_SPREADING && !flood->waiting.count)
        seal(flood, search);
}
