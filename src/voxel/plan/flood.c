#include "voxel/plan/flood.h"

#include <stdlib.h>

enum { WIDEST_TOLERANCE = 32, LONGEST_GAP = 4, HIGHEST_RISE = 2, DEEPEST_DRY_DROP = 4 };

typedef struct flooding {
    ww_backflood *flood;
    ww_astar *search;
    ww_sight sight;
} flooding;

void ww_backflood_reset(ww_backflood *flood, bool forget) {
    flood->state = WW_BACKFLOOD_NEW;
    flood->cells.count = flood->spread = 0;
    ww_cell_table_clear(&flood->reached);
    if (forget)
        ww_cell_table_clear(&flood->sealed);
}

void ww_backflood_release(const ww_allocator *allocator, ww_backflood *flood) {
    ww_release(allocator, flood->cells.items);
    ww_release(allocator, flood->reached.entries);
    ww_release(allocator, flood->sealed.entries);
}

static bool is_new(const ww_backflood *flood, ww_cell cell) {
    return !ww_cell_table_get(&flood->reached, cell) && !ww_cell_table_get(&flood->sealed, cell);
}

static void add(flooding *work, ww_cell cell) {
    ww_astar *search = work->search;
    uint32_t at = ww_astar_locate(search, cell);
    if (!at || search->best.items[at] || ww_cell_table_get(&search->spenders, cell))
        work->flood->state = WW_BACKFLOOD_GAVE_UP;
    if (!WW_APPEND(search->allocator, &work->flood->cells, cell) ||
        !ww_cell_table_set(search->allocator, &work->flood->reached, cell, 1))
        search->out_of_memory = true;
}

static bool is_allowed(flooding *work, ww_cell from, ww_edge edge, ww_cell to) {
    const ww_tariff *tariff = &work->search->tariff;
    return ww_same_cell(ww_edge_end(from, edge), to) &&
           ww_tariff_price(tariff, edge) != WW_FORBIDDEN &&
           !ww_tariff_avoid(tariff, &work->sight, from, edge);
}

static bool may_lead(flooding *work, ww_cell from, ww_cell to) {
    ww_astar *search = work->search;
    uint32_t at = ww_astar_locate(search, from);
    if (!at)
        return false;
    const ww_edge_id *edges =
        ww_read_edges(&search->reader, &search->tiles.items[at / WW_PATCH_CELLS].patch, from);
    if (edges[0] != WW_UNLISTED) {
        for (unsigned i = 1; i <= edges[0]; i++)
            if (is_allowed(work, from, search->reader.catalogue->edges[edges[i]], to))
                return true;
        return false;
    }
    if (search->tariff.abilities.doors)
        return true;
    ww_choices choices;
    ww_list_moves(&work->sight, from, &choices);
    for (int i = 0; i < choices.count; i++)
        if (!choices.items[i].changes.count && is_allowed(work, from, choices.items[i].edge, to))
            return true;
    return false;
}

/* Adds the cells of a column from `column.y` to `highest` that lead to `to`, or with NULL those
 * that meet a goal. */
static void add_column(flooding *work, ww_cell column, int32_t highest, const ww_cell *to) {
    ww_astar *search = work->search;
    for (int32_t lowest = column.y; lowest <= highest; lowest = (lowest | 15) + 1) {
        column.y = lowest;
        uint32_t spots = ww_read_likely_spots(&search->reader, column) >> (lowest & 15);
        for (; spots && (column.y = lowest + ww_lowest_bit(spots)) <= highest; spots &= spots - 1)
            if (is_new(work->flood, column) &&
                (to ? may_lead(work, column, *to) : ww_goals_met(&search->goals, column)))
                add(work, column);
    }
}

/* The highest that a fall into `cell` may begin. */
static int32_t top_of_shaft(flooding *work, ww_cell cell) {
    const uint32_t catches = WW_LIQUID | WW_TRAIT_CLIMBABLE | WW_TRAIT_TRAPDOOR;
    uint32_t traits = ww_sight_form(&work->sight, cell)->traits;
    if (!(traits & catches) && !work->search->tariff.abilities.creative)
        return cell.y + DEEPEST_DRY_DROP;
    int32_t top = cell.y;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        ww_cell next = ww_cell_ahead(cell, heading, 1, 0);
        ww_sight_form(&work->sight, next);
        const ww_chunk *chunk = work->sight.cursor.chunk;
        if (chunk && chunk->count)
            top = WW_MAX(top, (chunk->bottom + chunk->count) * 16);
    }
    int32_t lowest_top = cell.y + HIGHEST_RISE;
    for (cell.y++; cell.y < top; cell.y++)
        if (ww_sight_form(&work->sight, cell)->traits & (WW_TRAIT_CUBE | WW_LIQUID))
            break;
    return WW_MAX(cell.y, lowest_top);
}

static void spread_from(flooding *work, ww_cell cell) {
    int32_t top = top_of_shaft(work, cell);
    add_column(work, ww_cell_above(cell, -1), top, &cell);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        add_column(work, ww_cell_ahead(cell, heading, 1, -HIGHEST_RISE),
                   heading < WW_STRAIGHT_HEADINGS ? top : cell.y + DEEPEST_DRY_DROP, &cell);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        for (int length = 2; length <= LONGEST_GAP; length++) {
            if (ww_sight_form(&work->sight, ww_cell_ahead(cell, heading, length - 1, 0))->traits &
                WW_TRAIT_CUBE)
                break;
            add_column(work, ww_cell_ahead(cell, heading, length, -HIGHEST_RISE),
                       cell.y + HIGHEST_RISE, &cell);
        }
}

static void seed_goal(flooding *work, const ww_goal *goal) {
    ww_cell at = goal->cell;
    for (int32_t dz = -goal->tolerance; dz <= goal->tolerance; dz++)
        for (int32_t dx = -goal->tolerance; dx <= goal->tolerance; dx++) {
            int32_t spare = goal->tolerance - abs(dx) - abs(dz);
            ww_cell column = {at.x + dx, at.y - spare, at.z + dz};
            int32_t highest = at.y + spare;
            if (goal->kind == WW_GOAL_COLUMN && spare >= 0) {
                ww_sight_form(&work->sight, (ww_cell){column.x, 0, column.z});
                const ww_chunk *chunk = work->sight.cursor.chunk;
                column.y = chunk ? chunk->bottom * 16 : 0;
                highest = chunk ? column.y + chunk->count * 16 : -1;
            }
            add_column(work, column, highest, NULL);
        }
}

static void seed(flooding *work) {
    const ww_goals *goals = &work->search->goals;
    bool can_prove = !goals->anywhere && !work->search->tariff.works;
    for (size_t i = 0; i < goals->loose_count; i++)
        can_prove &= goals->list.items[i].tolerance <= WIDEST_TOLERANCE;
    work->flood->state = can_prove ? WW_BACKFLOOD_SPREADING : WW_BACKFLOOD_GAVE_UP;
    for (size_t i = 0; i < goals->list.count && work->flood->state == WW_BACKFLOOD_SPREADING; i++)
        seed_goal(work, &goals->list.items[i]);
}

void ww_backflood_spread(ww_backflood *flood, ww_astar *search, size_t cells) {
    flooding work = {flood, search, ww_sight_of(search->reader.world)};
    if (flood->state == WW_BACKFLOOD_NEW)
        seed(&work);
    while (flood->state == WW_BACKFLOOD_SPREADING &&
           flood->spread < WW_MIN(cells, flood->cells.count) && !ww_astar_failed(search))
        spread_from(&work, flood->cells.items[flood->spread++]);
    search->out_of_memory |= work.sight.cursor.out_of_memory;
    if (flood->state != WW_BACKFLOOD_SPREADING || flood->spread < flood->cells.count)
        return;
    flood->state = WW_BACKFLOOD_SEALED;
    for (size_t i = 0; i < flood->cells.count; i++)
        search->out_of_memory |=
            !ww_cell_table_set(search->allocator, &flood->sealed, flood->cells.items[i], 1);
}
