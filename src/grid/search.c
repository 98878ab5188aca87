/* The course of a query: checking it, running an engine in slices, and shaping the answer. */
#include "grid/search.h"

#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"

/* Between looks at the clock and the progress callback: some tens of microseconds. */
#define NODES_PER_CLOCK_CHECK 1024
#define NODES_PER_REPORT (64 * NODES_PER_CLOCK_CHECK)

/* Some 400 MiB of nodes at the most. */
#define MOST_JUMPS 12000000

ww_status ww_search_create(const ww_grid *grid, ww_search **search, ww_error *error) {
    *search = ww_allocate_zeroed(&grid->host.allocator, 1, sizeof **search);
    if (!*search)
        return ww_fail_memory(error);
    (*search)->grid = grid;
    (*search)->most_jumps = MOST_JUMPS;
    return WW_OK;
}

static void empty_slot(ww_search *search, int slot) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    if (search->slots[slot].state)
        search->slots[slot].engine->release(search->slots[slot].state, allocator);
    ww_release(allocator, search->slots[slot].state);
    search->slots[slot].state = NULL;
}

void ww_search_destroy(ww_search *search) {
    if (!search)
        return;
    const ww_allocator *allocator = &search->grid->host.allocator;
    for (int slot = 0; slot < WW_SLOTS; slot++)
        empty_slot(search, slot);
    ww_forget_components(&search->components, allocator);
    ww_grid_destroy(search->clearance.fits);
    ww_release(allocator, search->asked.items);
    ww_release(allocator, search->goals.points.items);
    ww_release(allocator, search->points.items);
    ww_release(allocator, search->trace.items);
    ww_release(allocator, search);
}

static void *engine_state(const ww_search *search) {
    return search->slots[search->engine->slot].state;
}

static ww_status start_engine(ww_search *search, ww_error *error) {
    WW_TRY(ww_choose_engine(search, &search->engine, error));
    const ww_engine *engine = search->engine;
    if (!engine_state(search)) {
        search->slots[engine->slot].engine = engine;
        search->slots[engine->slot].state =
            ww_allocate_zeroed(&search->grid->host.allocator, 1, engine->state_size);
    }
    search->outcome = WW_SEARCHING;
    search->trace.count = 0;
    if (!engine_state(search) || !engine->begin(search, engine_state(search)))
        return ww_fail_memory(error);
    return WW_OK;
}

/* No goal can be reached. Ends the query, or with `nearest` turns it toward the closest cells. */
static ww_status give_up(ww_search *search, ww_error *error) {
    search->outcome = WW_UNREACHABLE;
    if (!search->options.nearest)
        return WW_OK;
    const ww_grid *ground = search->ground;
    ww_points *closest = &search->points;
    bool diagonal = ww_connects_diagonally(&search->options.movement);
    if (!ww_label_components(&search->components, ground, diagonal) ||
        !ww_closest_connected(&search->components, ground, search->from, &search->asked, closest) ||
        !ww_gather_goals(&search->goals, ground, closest->items, closest->count, 0))
        return ww_fail_memory(error);
    closest->count = 0;
    search->seeks_nearest = true;
    return start_engine(search, error);
}

/* Labels the regions once floods have cost about as much as that does. Labels only save time, so
 * having no memory for them is no failure. */
static void label_after_flood(ww_search *search) {
    search->flooded += search->expanded;
    if (search->flooded < search->ground->cell_count / 1024)
        return;
    search->flooded = 0;
    ww_label_components(&search->components, search->ground,
                        ww_connects_diagonally(&search->options.movement));
}

static bool is_known_unreachable(ww_search *search) {
    const ww_route_options *options = &search->options;
    if (search->goals.points.count == 0)
        return true;
    /* A trace or a node budget must give the same answer whatever was asked before. */
    return search->components.floors && !options->trace && !options->max_nodes &&
           ww_components_separate(&search->components, search->ground,
                                  ww_connects_diagonally(&options->movement), search->from,
                                  &search->goals);
}

static ww_status choose_ground(ww_search *search, ww_error *error) {
    int size = search->options.movement.agent_size;
    if (size != search->components_agent_size ||
        (size > 1 && !ww_clearance_can_follow(&search->clearance, search->grid, size)))
        ww_forget_components(&search->components, &search->grid->host.allocator);
    search->components_agent_size = size;
    if (size > 1)
        WW_TRY(ww_clearance_update(&search->clearance, search->grid, size, error));
    search->ground = size > 1 ? search->clearance.fits : search->grid;
    return WW_OK;
}

/* Starts the query in hand on the grid as it is now. An edit may have walled its start in. */
static ww_status start(ww_search *search, ww_error *error) {
    WW_TRY(choose_ground(search, error));
    search->revision = search->grid->revision;
    search->index_changes = search->grid->index_changes;
    search->seeks_nearest = search->jps_too_large = false;
    search->points.count = search->trace.count = 0;
    search->cost = INFINITY;
    search->outcome = WW_UNREACHABLE;
    if (!ww_is_floor(search->ground, search->from))
        return WW_OK;
    if (!ww_gather_goals(&search->goals, search->ground, search->asked.items, search->asked.count,
                         search->options.tolerance))
        return ww_fail_memory(error);
    return is_known_unreachable(search) ? give_up(search, error) : start_engine(search, error);
}

static ww_status check_query(const ww_grid *grid, ww_point from, const ww_point *goals,
                             size_t count, const ww_route_options *options, ww_error *error) {
    WW_TRY(ww_check_movement(&options->movement, error));
    int size = options->movement.agent_size;
    WW_TRY(ww_check_standing(grid, from, size, "the start", error));
    if (count == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "there is no goal");
    /* A floor that is too narrow for the agent is a sound goal, which it cannot reach. */
    for (size_t i = 0; i < count; i++)
        WW_TRY(options->nearest || options->tolerance
                   ? ww_check_inside(grid, goals[i], "the goal", error)
                   : ww_check_standing(grid, goals[i], 1, "the goal", error));
    return WW_OK;
}

ww_status ww_grid_route_begin(ww_search *search, ww_point from, const ww_point *goals,
                              size_t goal_count, const ww_route_options *options, ww_error *error) {
    search->is_active = false;
    WW_TRY(ww_route_options_check(options, error));
    search->options = options ? *options : ww_route_defaults();
    WW_TRY(check_query(search->grid, from, goals, goal_count, &search->options, error));
    if (!WW_RESERVE(&search->grid->host.allocator, &search->asked, goal_count))
        return ww_fail_memory(error);
    for (size_t i = 0; i < goal_count; i++)
        search->asked.items[i] = goals[i];
    search->asked.count = goal_count;
    search->from = from;
    search->expanded = 0;
    search->spent_ms = 0;
    WW_TRY(start(search, error));
    search->is_active = true;
    return WW_OK;
}

static ww_status finish_route(ww_search *search, ww_error *error) {
    if (!search->engine->write_route(search, engine_state(search)))
        return ww_fail_memory(error);
    if (search->options.smooth)
        search->cost = ww_smooth_route(search->ground, &search->points);
    else if (search->cost == INFINITY)
        search->cost = ww_route_cost(search->ground, &search->points);
    if (search->seeks_nearest && search->outcome == WW_FOUND)
        search->outcome = WW_UNREACHABLE;
    return WW_OK;
}

static bool is_over_budget(const ww_search *search) {
    const ww_route_options *options = &search->options;
    return (options->max_nodes && search->expanded >= options->max_nodes) ||
           (options->max_ms > 0 && search->spent_ms >= options->max_ms);
}

/* Runs the engine for at most `nodes`, and deals with whatever ended that. */
static ww_status run_engine(ww_search *search, uint64_t nodes, ww_error *error) {
    const ww_route_options *options = &search->options;
    const ww_host *host = &search->grid->host;
    bool is_timed = options->max_ms > 0;
    if (options->max_nodes)
        nodes = WW_MIN(nodes, options->max_nodes - WW_MIN(search->expanded, options->max_nodes));
    double began_ms = is_timed ? ww_now_ms(host) : 0;
    if (!search->engine->advance(
            search, engine_state(search),
            WW_MIN(nodes, is_timed ? NODES_PER_CLOCK_CHECK : NODES_PER_REPORT)))
        return ww_fail_memory(error);
    search->spent_ms += is_timed ? ww_now_ms(host) - began_ms : 0;

    if (search->outcome == WW_UNREACHABLE) {
        label_after_flood(search);
        return give_up(search, error);
    }
    if (search->outcome == WW_SEARCHING && is_over_budget(search))
        search->outcome = WW_BUDGET;
    if (search->outcome != WW_SEARCHING)
        return finish_route(search, error);
    if (!search->jps_too_large || search->engine != &ww_jump_engine)
        return WW_OK;
    empty_slot(search, WW_SLOT_JUMPS);
    return start_engine(search, error);
}

static ww_status run_slice(ww_search *search, uint64_t nodes, ww_error *error) {
    if (search->outcome == WW_SEARCHING && (search->revision != search->grid->revision ||
                                            search->index_changes != search->grid->index_changes))
        WW_TRY(start(search, error));
    uint64_t began = search->expanded, reported = began;
    while (search->outcome == WW_SEARCHING && search->expanded - began < nodes) {
        if (search->expanded - reported >= NODES_PER_REPORT) {
            reported = search->expanded;
            if (!ww_report(&search->options.progress, -1))
                return ww_fail_cancelled(error);
        }
        WW_TRY(run_engine(search, nodes - (search->expanded - began), error));
    }
    return WW_OK;
}

ww_status ww_grid_route_continue(ww_search *search, uint64_t nodes, ww_route *route,
                                 ww_error *error) {
    if (!search->is_active)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "no route has been begun on this search");
    search->is_active = false;
    WW_TRY(run_slice(search, nodes, error));
    search->is_active = true;
    *route = (ww_route){.outcome = search->outcome,
                        .cost = search->cost,
                        .expanded = search->expanded,
                        .points = search->points.items,
                        .count = search->options.cost_only ? 0 : search->points.count,
                        .smoothed = search->options.smooth,
                        .trace = search->trace.items,
                        .trace_count = search->trace.count};
    return WW_OK;
}

ww_status ww_grid_route_any(ww_search *search, ww_point from, const ww_point *goals,
                            size_t goal_count, const ww_route_options *options, ww_route *route,
                            ww_error *error) {
    WW_TRY(ww_grid_route_begin(search, from, goals, goal_count, options, error));
    return ww_grid_route_continue(search, UINT64_MAX, route, error);
}

ww_status ww_grid_route(ww_search *search, ww_point from, ww_point to,
                        const ww_route_options *options, ww_route *route, ww_error *error) {
    return ww_grid_route_any(search, from, &to, 1, options, route, error);
}
