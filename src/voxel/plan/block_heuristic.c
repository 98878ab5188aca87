#include "voxel/plan/block_heuristic.h"

#include "voxel/moves/draft.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/flying.h"
#include "voxel/plan/relaxed_moves.h"

/* ---- The goals ---- */

/* As ww_goal_is_met has it. */
static void queue_cells_beside(ww_block_heuristic *heuristic, ww_relaxed_cell target) {
    ww_relaxed_search *relaxed = &heuristic->relaxed;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        ww_relaxed_column side =
            ww_relaxed_column_at(relaxed, target, ww_heading_x[heading], ww_heading_z[heading]);
        for (int rise = -1; rise <= (heuristic->seeks_liquid ? 1 : 0); rise++)
            ww_relaxed_offer(relaxed, &side, rise, 0);
    }
    ww_relaxed_column own = ww_relaxed_column_at(relaxed, target, 0, 0);
    for (int rise = -2; rise <= 1; rise++)
        ww_relaxed_offer(relaxed, &own, rise, 0);
}

/* WW_CODE_TARGET for those of six cells, from two under `cell`, that need to be queued. A route
 * that digs to a cube with targets on all six sides has met a goal before. */
static uint64_t exposed_targets(ww_relaxed_search *relaxed, ww_relaxed_cell cell) {
    uint64_t own = ww_relaxed_column_at(relaxed, cell, 0, 0).codes;
    uint64_t targets = own & WW_CODES(WW_CODE_TARGET, -2, 3);
    uint64_t enclosed = targets & own << 8 & own >> 8 & own / (WW_CODE_CUBE / WW_CODE_TARGET);
    for (int i = 0; enclosed && i < WW_STRAIGHT_HEADINGS; i++)
        enclosed &= ww_relaxed_column_at(relaxed, cell, ww_heading_x[i], ww_heading_z[i]).codes;
    return targets & ~enclosed;
}

static void queue_targets(ww_block_heuristic *heuristic, ww_relaxed_chunk *chunk) {
    for (int column = 0; column < WW_CHUNK_COLUMNS; column++)
        for (int32_t first = chunk->first_target; first < chunk->end_of_targets; first += 6) {
            ww_relaxed_cell cell = {chunk, column % 16, chunk->bottom + first + 2, column / 16};
            for (uint64_t left = exposed_targets(&heuristic->relaxed, cell); left;
                 left &= left - 1) {
                ww_relaxed_cell target = cell;
                target.y += ww_lowest_bit(left) / 8 - WW_UNDER_FEET;
                queue_cells_beside(heuristic, target);
            }
        }
}

static void queue_next_targets(ww_block_heuristic *heuristic, size_t count) {
    ww_chunk_pos next[WW_MOST_READ_AT_ONCE] = {0};
    count = WW_MIN(count, WW_MIN(heuristic->unread.count, WW_COUNT(next)));
    for (size_t i = 0; i < count; i++) {
        uint64_t packed = ww_heap_pop(&heuristic->unread).value;
        memcpy(&next[i], &packed, sizeof packed);
    }
    ww_relaxed_read_chunks(&heuristic->relaxed, next, count);
    for (size_t i = 0; i < count; i++)
        queue_targets(heuristic, ww_relaxed_chunk_at(&heuristic->relaxed, next[i]));
}

/* A block may be reached from the column before its chunk. */
static bool list_chunks(ww_block_heuristic *heuristic, const ww_world *world) {
    const ww_relaxed_search *relaxed = &heuristic->relaxed;
    ww_buffer list = {.allocator = world->host.allocator};
    bool listed = ww_world_list_area(world, &relaxed->bounds, &list, NULL) == WW_OK;
    for (size_t i = 0; listed && i < list.size; i += sizeof(ww_chunk_pos)) {
        ww_chunk_pos at;
        uint64_t packed;
        memcpy(&at, list.bytes + i, sizeof at);
        memcpy(&packed, &at, sizeof at);
        ww_box reach = ww_box_grown(ww_sections_box((ww_cell){at.x, 0, at.z}, 1), 1, 0);
        uint32_t walk = ww_relaxed_walk_to(&relaxed->rules, relaxed->from, reach);
        listed = ww_heap_push(&list.allocator, &heuristic->unread, walk, packed);
    }
    ww_buffer_release(&list);
    return listed;
}

static ww_box box_round_goals(const ww_goals *goals) {
    ww_box box = {goals->list.items->cell, goals->list.items->cell};
    for (const ww_goal *goal = goals->list.items; goal < goals->list.items + goals->list.count;
         goal++)
        box =
            ww_box_around(box, ww_box_grown((ww_box){goal->cell, goal->cell}, goal->tolerance, 0));
    return box;
}

/* A caller's own test is taken to pass. */
static void queue_goal_cells(ww_relaxed_search *relaxed) {
    relaxed->ends = box_round_goals(relaxed->goals);
    relaxed->span = ww_relaxed_walk_to(&relaxed->rules, relaxed->from, relaxed->ends);
    ww_goal_column_iterator sweep = {0};
    for (ww_goal_column column; ww_goals_next_column(relaxed->goals, &sweep, &column);) {
        ww_cell cell = column.lowest;
        ww_relaxed_chunk *chunk =
            ww_relaxed_chunk_at(relaxed, (ww_chunk_pos){cell.x >> 4, cell.z >> 4});
        for (; cell.y <= column.highest; cell.y++)
            ww_relaxed_lower(relaxed, chunk, ww_section_cell(cell.x, 0, cell.z), cell.y, 0);
    }
}

/* ---- The rules ---- */

static void set_run(uint16_t run[2], uint32_t pace) {
    run[0] = (uint16_t)(pace / WW_BOUND_UNIT);
    run[1] = (uint16_t)WW_MIN(ww_run_cost(WW_DIAGONAL_RUN, pace) / WW_BOUND_UNIT, 2U * run[0]);
}

/* A flight need not be the cheapest, and so is estimated as the search rates it among blocks. */
static ww_relaxed_rules rules_for(const ww_goals *goals, const ww_cost_model *model) {
    enum { JUMP = 5 * WW_TICK, SAFE_FALL = WW_SAFE_FALL / WW_BLOCK };
    /* The relaxed chain for one may have a few short falls more, or be three hops. */
    enum {
        LAST_RESORT = WW_LAST_RESORT_COST - WW_LAST_RESORT_DELAY - 8 * WW_TICK,
        HOP = 100 * WW_TICK
    };
    const ww_abilities *abilities = &model->abilities;
    bool flies = abilities->fly, is_never_hurt = abilities->creative || abilities->water_bucket;
    uint32_t pace = flies ? model->flight_pace * WW_FLIGHT_AMONG_BLOCKS / 100 : goals->straight;
    ww_relaxed_rules rules = {
        .rise = (flies ? WW_FLIGHT_RISE_PACE : JUMP) / WW_BOUND_UNIT,
        .sinking = (abilities->crouches ? WW_DIVE_COST : WW_SINK_COST) / WW_BOUND_UNIT,
        .last_resort = (abilities->exact_jumps ? HOP : LAST_RESORT) / WW_BOUND_UNIT,
        .highest_fall = is_never_hurt ? INT16_MAX : SAFE_FALL + abilities->max_damage,
        .places = abilities->place && !flies,
        .pillars = abilities->place && abilities->pillars,
        .flies = flies,
        .breathes = !abilities->creative};
    set_run(rules.run[0], pace);
    uint32_t swim_pace = ww_sprint_swims(abilities) ? WW_SPRINT_SWIM_PACE : WW_SWIM_PACE;
    set_run(rules.run[1], WW_MIN((pace + WW_SWIM_PACE) / 2, swim_pace));
    set_run(rules.run[2], swim_pace);
    for (int32_t cells = 1; cells <= WW_TIMED_FALLS; cells++)
        rules.fall[cells] = flies ? rules.rise : ww_fall_cost(cells * WW_BLOCK) / WW_BOUND_UNIT;
    return rules;
}

/* ---- The whole ---- */

static uint32_t traits_of_named(const ww_goals *goals) {
    uint32_t traits = 0;
    for (size_t i = 0; i < goals->named.count; i++)
        traits |= ww_traits(ww_block_default(goals->named.items[i].first));
    return traits;
}

static bool has_ends_for(const ww_goals *goals) {
    enum { WIDEST_TOLERANCE = 8, MOST_CELLS = 64 };
    if (goals->named.count)
        return goals->named.count == goals->list.count &&
               !(traits_of_named(goals) & (WW_TRAIT_AIR | WW_TRAIT_UNKNOWN));
    bool are_cells = goals->list.count <= MOST_CELLS;
    for (size_t i = 0; are_cells && i < goals->list.count; i++)
        are_cells = goals->list.items[i].kind == WW_GOAL_CELL &&
                    goals->list.items[i].tolerance <= WIDEST_TOLERANCE;
    return are_cells && !ww_goals_any_unknown(goals);
}

bool ww_block_heuristic_applies(const ww_goals *goals, ww_cost_model *model, ww_cell from) {
    ww_overlay overlay = ww_overlay_of(goals->world);
    uint32_t body = ww_overlay_traits(&overlay, from, from.y * WW_BLOCK, (from.y + 3) * WW_BLOCK);
    ww_burial burial;
    return has_ends_for(goals) && !model->abilities.own_block_count && !(body & WW_TRAIT_LAVA) &&
           !ww_find_burial(goals->world, model, from, &burial);
}

bool ww_block_heuristic_begin(ww_block_heuristic *heuristic,
                              const ww_block_heuristic_setup *setup) {
    const ww_goals *goals = setup->goals;
    ww_box bounds =
        ww_box_full_height(ww_box_grown(setup->bounds, setup->model->envelope.reach, 0));
    *heuristic = (ww_block_heuristic){.is_active = true,
                                      .most_bytes = setup->most_bytes,
                                      .most_cells = setup->is_halfway ? 0 : UINT64_MAX,
                                      .seeks_liquid = traits_of_named(goals) & WW_LIQUID,
                                      .relaxed = {.goals = goals,
                                                  .model = setup->model,
                                                  .reader = setup->reader,
                                                  .rules = rules_for(goals, setup->model),
                                                  .from = setup->from,
                                                  .bounds = bounds,
                                                  .is_halfway = setup->is_halfway}};
    ww_relaxed_begin(&heuristic->relaxed);
    if (heuristic->relaxed.out_of_memory)
        return false;
    if (goals->named.count)
        return list_chunks(heuristic, goals->world);
    queue_goal_cells(&heuristic->relaxed);
    return !heuristic->relaxed.out_of_memory;
}

/* The share grows in steps, since each one makes the search queue its labels again. */
void ww_block_heuristic_keep_pace(ww_block_heuristic *heuristic, uint64_t nodes) {
    enum { CELLS_PER_NODE = 12, HEAD_START = 4096 };
    uint64_t due = (nodes + HEAD_START) * CELLS_PER_NODE;
    if (heuristic->most_cells < due)
        heuristic->most_cells = due + due / 2;
}

void ww_block_heuristic_clear(const ww_allocator *allocator, ww_block_heuristic *heuristic) {
    ww_relaxed_release(allocator, &heuristic->relaxed);
    ww_release(allocator, heuristic->unread.items);
    *heuristic = (ww_block_heuristic){0};
}

bool ww_block_heuristic_extend(ww_block_heuristic *heuristic, const ww_timer *timer) {
    enum { CELLS = 1024, TIMED_CELLS = 64 }; /* near the surface each may simulate many jumps */
    ww_relaxed_search *relaxed = &heuristic->relaxed;
    uint32_t next_read = WW_NO_BOUND;
    if (heuristic->unread.count)
        next_read = (uint32_t)WW_MIN(heuristic->unread.items[0].key, next_read);
    if (next_read <= relaxed->key && heuristic->unread.count)
        queue_next_targets(heuristic, timer->host ? 1 : 9 + relaxed->chunks.count / 4);
    else
        ww_relaxed_run(relaxed, next_read, timer->host ? TIMED_CELLS : CELLS);
    heuristic->reach = relaxed->key * WW_BOUND_UNIT;
    heuristic->is_full =
        relaxed->key >= WW_NO_BOUND || relaxed->memory.bytes > heuristic->most_bytes;
    return !relaxed->out_of_memory;
}
