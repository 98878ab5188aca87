#include "voxel/plan/goals.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/options.h"
#include "voxel/plan/endpoints.h"

enum { ANY_HEIGHT = 2 * WW_WORLD_MIN_Y * WW_SHAPE_UNITS };

static bool has_place(const ww_goal *goal) {
    return goal->kind == WW_GOAL_CELL || goal->kind == WW_GOAL_COLUMN;
}

static bool is_exact(const ww_goal *goal) {
    return goal->kind == WW_GOAL_CELL && !goal->tolerance && !goal->reached;
}

static ww_status check_goal(const ww_goal *goal, ww_error *error) {
    if ((unsigned)goal->kind > WW_GOAL_LEVEL)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "unknown kind of goal");
    if (goal->kind == WW_GOAL_CUSTOM && !goal->reached)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a custom goal needs its end test");
    if (!has_place(goal) && goal->kind != WW_GOAL_LEVEL)
        return WW_OK;
    WW_TRY(ww_goal_check(goal, error));
    if (WW_MAX(goal->min_distance, goal->min_distance_xz) > goal->tolerance)
        return WW_FAIL(
            error, WW_BAD_ARGUMENT, "`%s=%d` is above the tolerance, %d",
            goal->min_distance < goal->min_distance_xz ? "min_distance_xz" : "min_distance",
            (int)WW_MAX(goal->min_distance, goal->min_distance_xz), (int)goal->tolerance);
    ww_cell cell = goal->kind == WW_GOAL_LEVEL ? (ww_cell){0, goal->cell.y, 0} : goal->cell;
    cell.y = goal->kind == WW_GOAL_COLUMN ? 0 : cell.y;
    return ww_check_cell("goal", cell, error);
}

ww_status ww_goals_check(const ww_goal *goals, size_t count, ww_error *error) {
    if (!count)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a route needs a goal");
    for (size_t i = 0; i < count; i++)
        WW_TRY(check_goal(&goals[i], error));
    return WW_OK;
}

static void add_goal_box(ww_goals *set, const ww_goal *goal) {
    ww_cell cell = goal->cell;
    int64_t dearest_block = WW_MAX(set->straight, WW_RISE_COST * WW_SHAPE_UNITS);
    ww_goal_box box = {cell.x,
                       cell.x,
                       cell.z,
                       cell.z,
                       goal->kind == WW_GOAL_CELL ? cell.y * WW_SHAPE_UNITS : ANY_HEIGHT,
                       goal->tolerance * dearest_block};
    if (set->box_count < WW_MAX_GOAL_BOXES) {
        set->boxes[set->box_count++] = box;
        return;
    }
    ww_goal_box *last = &set->boxes[WW_MAX_GOAL_BOXES - 1];
    *last = (ww_goal_box){WW_MIN(last->min_x, cell.x),  WW_MAX(last->max_x, cell.x),
                          WW_MIN(last->min_z, cell.z),  WW_MAX(last->max_z, cell.z),
                          WW_MIN(last->feet, box.feet), WW_MAX(last->slack, box.slack)};
}

bool ww_goals_set(ww_goals *set, const ww_cost_model *model, const ww_goal *goals, size_t count) {
    const ww_allocator *allocator = &set->world->host.allocator;
    set->list.count = set->named.count = set->box_count = 0;
    set->anywhere = set->calls_back = false;
    set->straight = WW_MIN(model->pace, WW_SPRINT_SWIM_PACE);
    set->straight = WW_MIN(set->straight, model->flight_pace);
    set->diagonal = ww_run_cost(WW_DIAGONAL_RUN, set->straight);
    ww_cell_table_clear(&set->exact);
    if (!WW_RESERVE(allocator, &set->list, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!is_exact(&goals[i]))
            set->list.items[set->list.count++] = goals[i];
    set->loose_count = set->list.count;
    for (size_t i = 0; i < count; i++) {
        set->calls_back |= goals[i].reached != NULL;
        if (has_place(&goals[i]))
            add_goal_box(set, &goals[i]);
        else
            set->anywhere = true;
        if (goals[i].kind == WW_GOAL_BLOCK &&
            !WW_APPEND(allocator, &set->named, ww_block_states(goals[i].block)))
            return false;
        if (!is_exact(&goals[i]))
            continue;
        set->list.items[set->list.count++] = goals[i];
        if (!ww_cell_table_set(allocator, &set->exact, goals[i].cell, WW_GOAL_OPEN))
            return false;
    }
    return true;
}

void ww_goals_release(ww_goals *set) {
    ww_release(&set->world->host.allocator, set->list.items);
    ww_release(&set->world->host.allocator, set->exact.entries);
    ww_release(&set->world->host.allocator, set->named.items);
}

static bool is_beside_block(const ww_world *world, ww_block_range states, ww_cell cell) {
    ww_cursor cursor = {.world = world};
    /* A player cannot stand on a liquid, so its shore will do. */
    int lowest = ww_traits(ww_block_default(states.first)) & WW_LIQUID ? -1 : 0;
    for (int heading = 0; heading <= WW_STRAIGHT_HEADINGS; heading++) {
        bool own = heading == WW_STRAIGHT_HEADINGS;
        for (int rise = own ? -1 : lowest; rise <= (own ? 2 : 1); rise++) {
            ww_cell at = ww_cell_ahead(cell, heading, !own, rise);
            ww_block block = ww_cursor_block(&cursor, at.x, at.y, at.z);
            /* A cube where the body is has been dug away. */
            if (block >= states.first && block <= states.last &&
                !(own && (rise == 0 || rise == 1) && (ww_traits(block) & WW_TRAIT_CUBE)))
                return true;
        }
    }
    return false;
}

/* The blocks from a height to the nearest at which a WW_GOAL_LEVEL is met; negative if downward. */
static int64_t rise_to_level(const ww_goal *goal, int32_t y) {
    int64_t rise = (int64_t)goal->cell.y - y;
    return WW_MAX(rise - goal->tolerance, 0) + WW_MIN(rise + goal->tolerance, 0);
}

bool ww_goal_is_met(const ww_world *world, const ww_goal *goal, ww_cell cell) {
    if (goal->kind == WW_GOAL_CUSTOM)
        return goal->reached && goal->reached(goal->user, cell);
    if (goal->kind == WW_GOAL_BLOCK)
        return is_beside_block(world, ww_block_states(goal->block), cell);
    if (goal->kind == WW_GOAL_LEVEL)
        return !rise_to_level(goal, cell.y) && (!goal->reached || goal->reached(goal->user, cell));
    int64_t across = llabs((int64_t)cell.x - goal->cell.x) + llabs((int64_t)cell.z - goal->cell.z);
    int64_t distance =
        across + (goal->kind == WW_GOAL_CELL ? llabs((int64_t)cell.y - goal->cell.y) : 0);
    return distance <= goal->tolerance && distance >= goal->min_distance &&
           across >= goal->min_distance_xz && (!goal->reached || goal->reached(goal->user, cell));
}

bool ww_goals_met(const ww_goals *set, ww_cell cell) {
    for (size_t i = 0; i < set->loose_count; i++)
        if (ww_goal_is_met(set->world, &set->list.items[i], cell))
            return true;
    return ww_cell_table_get(&set->exact, cell) == WW_GOAL_OPEN;
}

bool ww_goals_name_block_of(const ww_goals *set, const ww_section *section) {
    bool any = false;
    for (const ww_block_range *states = set->named.items;
         set->named.count && states < set->named.items + set->named.count; states++)
        for (unsigned i = 0; i < section->palette_size; i++)
            any |= section->palette[i] >= states->first && section->palette[i] <= states->last;
    return any;
}

static bool has_named_block_near(const ww_goals *set, ww_box box) {
    for (int32_t z = (box.min.z - 1) >> 4; z <= (box.max.z + 1) >> 4; z++)
        for (int32_t x = (box.min.x - 1) >> 4; x <= (box.max.x + 1) >> 4; x++) {
            const ww_chunk *chunk = ww_world_chunk(set->world, x, z);
            for (int32_t y = (box.min.y - 1) >> 4; y <= (box.max.y + 2) >> 4; y++)
                if (!chunk || ww_goals_name_block_of(set, ww_chunk_section(chunk, y)))
                    return true;
        }
    return false;
}

bool ww_goals_may_be_met_in(const ww_goals *set, ww_box box) {
    return set->named.count < set->list.count || has_named_block_near(set, box);
}

bool ww_goals_next_column(const ww_goals *set, ww_goal_column_iterator *sweep,
                          ww_goal_column *column) {
    if (sweep->goal == set->list.count)
        return false;
    const ww_goal *goal = &set->list.items[sweep->goal];
    int32_t dz = sweep->row - goal->tolerance, half_width = goal->tolerance - abs(dz);
    int32_t dx = sweep->place - half_width, spare = half_width - abs(dx);
    *column = (ww_goal_column){
        goal, {goal->cell.x + dx, goal->cell.y - spare, goal->cell.z + dz}, goal->cell.y + spare};
    if (dx < half_width)
        sweep->place++;
    else if (dz < goal->tolerance)
        *sweep = (ww_goal_column_iterator){sweep->goal, sweep->row + 1, 0};
    else
        *sweep = (ww_goal_column_iterator){sweep->goal + 1, 0, 0};
    return true;
}

bool ww_goals_may_be_in_column(const ww_goals *set, ww_cell column) {
    for (size_t i = 0; i < set->box_count; i++)
        if (!ww_goal_box_estimate(set, &set->boxes[i], column.x, column.z, -ANY_HEIGHT))
            return true;
    return set->anywhere;
}

bool ww_goals_any_unknown(const ww_goals *set) {
    for (size_t i = 0; i < set->list.count; i++)
        if (has_place(&set->list.items[i]) &&
            ww_count_chunks_near(set->world, set->list.items[i].cell, 0).unknown)
            return true;
    return false;
}

bool ww_goals_all_unknown(const ww_goals *set) {
    enum { WIDEST_TOLERANCE = 64 };
    for (size_t i = 0; i < set->list.count; i++) {
        const ww_goal *goal = &set->list.items[i];
        if (!has_place(goal) || goal->tolerance > WIDEST_TOLERANCE ||
            ww_count_chunks_near(set->world, goal->cell, 0).known ||
            ww_count_chunks_near(set->world, goal->cell, goal->tolerance).known)
            return false;
    }
    return true;
}

static double gap_to(int32_t at, int32_t min, int32_t max) {
    return at < min ? (double)min - at : at > max ? (double)at - max : 0;
}

static bool is_far_from(const ww_goal *goal, ww_box box) {
    double dx = gap_to(goal->cell.x, box.min.x, box.max.x);
    double dy = gap_to(goal->cell.y, box.min.y, box.max.y);
    double dz = gap_to(goal->cell.z, box.min.z, box.max.z);
    switch (goal->kind) {
    case WW_GOAL_CELL: return dx + dy + dz > goal->tolerance;
    case WW_GOAL_COLUMN: return dx + dz > goal->tolerance;
    case WW_GOAL_LEVEL: return dy > goal->tolerance;
    case WW_GOAL_CUSTOM:
        return goal->estimate &&
               goal->estimate(goal->user, box.min) > 3.0 * (box.max.x - box.min.x);
    default: return true;
    }
}

bool ww_goals_are_far_from(const ww_goals *set, ww_box box) {
    for (size_t i = 0; i < set->list.count; i++)
        if (!is_far_from(&set->list.items[i], box))
            return false;
    return set->list.count && !(set->named.count && has_named_block_near(set, box));
}

double ww_goals_distance_to_box(const ww_goals *set, ww_box box) {
    double least = INFINITY;
    for (size_t i = 0; i < set->list.count; i++) {
        const ww_goal *goal = &set->list.items[i];
        double dx = gap_to(goal->cell.x, box.min.x, box.max.x),
               dz = gap_to(goal->cell.z, box.min.z, box.max.z);
        double dy = goal->kind == WW_GOAL_CELL ? gap_to(goal->cell.y, box.min.y, box.max.y) : 0;
        if (has_place(goal))
            least = WW_MIN(least, dx * dx + dy * dy + dz * dz);
    }
    return least;
}

double ww_goals_distance(const ww_goals *set, ww_cell cell) {
    double least = ww_goals_distance_to_box(set, (ww_box){cell, cell});
    for (size_t i = 0; i < set->loose_count; i++) {
        const ww_goal *goal = &set->list.items[i];
        double blocks = INFINITY;
        if (goal->kind == WW_GOAL_LEVEL)
            blocks = (double)rise_to_level(goal, cell.y);
        else if (goal->kind == WW_GOAL_CUSTOM && goal->estimate)
            blocks = goal->estimate(goal->user, cell);
        if (blocks * blocks < least)
            least = blocks * blocks;
    }
    return least;
}

static uint32_t unplaced_estimate(const ww_goals *set, const ww_goal *goal, ww_cell cell,
                                  int32_t feet) {
    if (goal->kind == WW_GOAL_LEVEL) {
        int64_t lowest = ((int64_t)goal->cell.y - goal->tolerance) * WW_SHAPE_UNITS;
        return (uint32_t)WW_MAX(lowest - feet, 0) * WW_RISE_COST;
    }
    if (goal->kind != WW_GOAL_CUSTOM || !goal->estimate)
        return 0;
    double cost = goal->estimate(goal->user, cell) * set->straight;
    return cost > 0 ? (uint32_t)WW_MIN(cost, WW_MAX_ROUTE_COST) : 0;
}

uint32_t ww_goals_estimate(const ww_goals *set, ww_cell cell, int32_t feet) {
    if (set->named.count)
        return 0;
    uint32_t least = set->list.count ? UINT32_MAX : 0;
    for (size_t i = 0; i < set->box_count; i++) {
        uint32_t cost = ww_goal_box_estimate(set, &set->boxes[i], cell.x, cell.z, feet);
        least = WW_MIN(least, cost);
    }
    for (size_t i = 0; set->anywhere && i < set->loose_count; i++) {
        const ww_goal *goal = &set->list.items[i];
        uint32_t cost = has_place(goal) ? UINT32_MAX : unplaced_estimate(set, goal, cell, feet);
        least = WW_MIN(least, cost);
    }
    return least;
}
