/* The course of a query: checking it, running an engine in slices, and shaping the answer. */
#include "grid/search.h"

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/labels.h"
#include "grid/smooth.h"

/* Between looks at the clock and the progress callback: some tens of microseconds. */
#define NODES_PER_CLOCK_CHECK 1024
#define NODES_PER_REPORT (64 * NODES_PER_CLOCK_CHECK)

/* Some 500 MiB of jump points at the most. */
#define MOST_JUMPS 8000000

/* A sliced search copies a larger grid only once an edit has shown the need. */
#define MOST_EAGERLY_COPIED_CELLS (1 << 21)

/* After this many restarts each further one doubles the slices, so that a search always ends. */
#define FREE_RESTARTS 2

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
    ww_forget_components(&search->grid_components, allocator);
    ww_forget_components(&search->copy_components, allocator);
    ww_clearance_release(&search->clearance, allocator);
    ww_grid_goals_release(&search->goals, allocator);
    ww_room_scratch_release(&search->room_scratch, allocator);
    ww_release(allocator, search->asked.items);
    ww_release(allocator, search->avoid.items);
    ww_release(allocator, search->points.items);
    ww_release(allocator, search->trace.items);
    ww_release(allocator, search);
}

/* ---- Starting ---- */

static void *state_of(const ww_search *search, const ww_engine *engine) {
    return search->slots[engine->slot].state;
}

static ww_status start_engine(ww_search *search, const ww_engine *engine, ww_error *error) {
    if (!state_of(search, engine)) {
        search->slots[engine->slot].engine = engine;
        search->slots[engine->slot].state =
            ww_allocate_zeroed(&search->grid->host.allocator, 1, engine->state_size);
    }
    search->engine = engine;
    search->outcome = WW_SEARCHING;
    if (!state_of(search, engine) || !engine->begin(search, state_of(search, engine)))
        return ww_fail_memory(error);
    return WW_OK;
}

static ww_status search_for_goals(ww_search *search, ww_error *error) {
    const ww_engine *engine = NULL;
    WW_TRY(ww_choose_engine(search, &engine, error));
    search->trace.count = 0;
    return start_engine(search, engine, error);
}

/* No goal can be reached. Ends the query, or with `nearest` looks for the closest cells. Where only
 * a flood can tell which are reachable, the floors next to a goal in a wall are worth trying first.
 */
static ww_status give_up(ww_search *search, ww_error *error) {
    search->outcome = WW_UNREACHABLE;
    if (!search->options.nearest)
        return WW_OK;
    bool tries_floors = search->goals.points.count == 0 &&
                        !ww_has_components(search->ground, &search->options.movement);
    search->target = tries_floors ? WW_NEAREST_FLOORS : WW_NEAREST_REACHABLE;
    return start_engine(search, &ww_nearest_engine, error);
}

/* Labels the components once floods have cost about as much as that does. Labels only save time, so
 * having no memory for them is no failure. */
static void label_after_flood(ww_search *search) {
    search->flooded += search->expanded;
    if (search->flooded < search->ground->cell_count / 1024 ||
        !ww_has_components(search->ground, &search->options.movement))
        return;
    search->flooded = 0;
    ww_label_components(search->components, search->ground,
                        ww_connects_diagonally(&search->options.movement));
}

static bool is_known_unreachable(ww_search *search) {
    const ww_route_options *options = &search->options;
    if (search->goals.points.count == 0)
        return true;
    /* A trace or a node budget must give the same answer whatever was asked before. */
    return search->components->floors && !options->trace && !options->max_nodes &&
           ww_has_components(search->ground, &options->movement) &&
           ww_components_separate(search->components, search->ground,
                                  ww_connects_diagonally(&options->movement), search->from,
                                  &search->goals);
}

static ww_status choose_ground(ww_search *search, ww_error *error) {
    search->ground = search->grid;
    search->components = &search->grid_components;
    search->revision = search->grid->revision;
    if (!ww_is_wide(&search->options.movement) && !search->avoid.count && !search->needs_snapshot)
        return WW_OK;
    uint64_t rebuilds = search->clearance.rebuilds;
    ww_status status = ww_clearance_update(&search->clearance, search->grid,
                                           &search->options.movement, &search->avoid, error);
    if (rebuilds != search->clearance.rebuilds) {
        /* The new copy may come to lie where the old one did, and be taken for it. */
        ww_forget_components(&search->copy_components, &search->grid->host.allocator);
        empty_slot(search, WW_SLOT_JUMPS);
        empty_slot(search, WW_SLOT_SPARSE_WEIGHTS);
    }
    search->ground = search->clearance.fits;
    search->components = &search->copy_components;
    return status;
}

static bool can_copy_eagerly(const ww_search *search) {
    return search->grid->cell_count <= MOST_EAGERLY_COPIED_CELLS && !ww_search_index(search);
}

/* Starts the query in hand on the grid as it is now. An edit may have walled its start in. */
static ww_status start(ww_search *search, ww_error *error) {
    WW_TRY(choose_ground(search, error));
    ww_watch_edits(search);
    search->target = WW_ASKED_GOALS;
    search->flooder = NULL;
    search->jps_too_large = search->every_cell = false;
    search->gave_up = 0;
    search->points.count = search->trace.count = 0;
    search->cost = INFINITY;
    search->outcome = WW_UNREACHABLE;
    if (!ww_is_floor(search->ground, search->from))
        return WW_OK;
    if (!ww_gather_goals(&search->goals, search->ground, &search->asked, &search->options))
        return ww_fail_memory(error);
    return is_known_unreachable(search) ? give_up(search, error) : search_for_goals(search, error);
}

static ww_status check_query(const ww_grid *grid, ww_point from, const ww_point *goals,
                             size_t count, ww_route_options *options, ww_error *error) {
    WW_TRY(ww_resolve_route_options(grid, options, error));
    WW_TRY(ww_check_standing(grid, from, &options->movement, "the start", error));
    if (count == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "there is no goal");
    /* A floor that is too narrow for the agent is a sound goal, which it cannot reach. */
    for (size_t i = 0; i < count && !options->nearest; i++)
        WW_TRY(ww_tolerance_of(options) ? ww_check_inside(grid, goals[i], "the goal", error)
                                        : ww_check_floor(grid, goals[i], "the goal", error));
    return WW_OK;
}

/* Keeps the cells to avoid, but for the goals and those under the agent at its start. */
static bool keep_avoided(ww_search *search) {
    const ww_route_options *options = &search->options;
    ww_body body = ww_body_of(&options->movement);
    if (!WW_RESERVE(&search->grid->host.allocator, &search->avoid, options->avoid_count))
        return false;
    for (size_t i = 0; i < options->avoid_count; i++)
        if (!ww_body_covers(body, search->from, options->avoid[i]))
            search->avoid.items[search->avoid.count++] = options->avoid[i];
    return ww_remove_goals(&search->goals, search->grid, &search->asked, &search->avoid);
}

ww_status ww_cells_route_begin(ww_search *search, ww_point from, const ww_point *goals,
                               size_t goal_count, const ww_route_options *options,
                               ww_error *error) {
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
    search->avoid.count = 0;
    if (search->options.avoid_count && !keep_avoided(search))
        return ww_fail_memory(error);
    search->expanded = search->scanned = search->restarts = 0;
    search->spent_ms = 0;
    search->has_run = false;
    /* Changing ground twice a query would lose what the engines keep about it. */
    search->needs_snapshot = search->was_sliced && can_copy_eagerly(search);
    WW_TRY(start(search, error));
    search->is_active = true;
    return WW_OK;
}

/* ---- Running ---- */

static ww_status restart(ww_search *search, ww_error *error) {
    search->restarts++;
    search->needs_snapshot = true;
    return start(search, error);
}

static double route_cost(const ww_search *search) {
    const ww_movement *movement = &search->options.movement;
    if (ww_has_plain_steps(search->ground, movement))
        return ww_route_cost(search->ground, &search->points);
    return ww_checked_route_cost(search->ground, movement, &search->points, search->every_cell);
}

/* The search ended on a snapshot that edits have outdated. Sets `holds` to whether its answer is
 * also that for the grid as it is now. */
static ww_status review_answer(ww_search *search, bool *holds, ww_error *error) {
    WW_TRY(choose_ground(search, error));
    double cost = ww_checked_route_cost(search->ground, &search->options.movement, &search->points,
                                        search->every_cell);
    if (search->outcome == WW_BUDGET)
        *holds = cost < INFINITY;
    else if (search->outcome == WW_FOUND)
        *holds = cost <= search->cost * (1 + 1e-7) && search->edits.least_shortcut >= cost;
    else
        *holds = cost <= search->cost * (1 + 1e-7) && search->edits.least_shortcut == INFINITY;
    search->cost = cost;
    return WW_OK;
}

/* `writer` has the route, or is NULL if there is none. */
static ww_status finish(ww_search *search, const ww_engine *writer, ww_error *error) {
    if (writer && !writer->write_route(search, state_of(search, writer)))
        return ww_fail_memory(error);
    if (writer && search->cost == INFINITY)
        search->cost = route_cost(search);
    if (search->target != WW_ASKED_GOALS && search->outcome == WW_FOUND)
        search->outcome = WW_UNREACHABLE;
    bool holds = true;
    if (search->revision != search->grid->revision)
        WW_TRY(review_answer(search, &holds, error));
    if (!holds)
        return restart(search, error);
    if (writer && search->options.smooth)
        search->cost = ww_smooth_route(search->ground, &search->options.movement, &search->points);
    search->cost = ww_reported_cost(search->cost);
    return WW_OK;
}

static bool is_over_budget(const ww_search *search) {
    const ww_route_options *options = &search->options;
    return (options->max_nodes && search->expanded >= options->max_nodes) ||
           (options->max_ms > 0 && search->spent_ms >= options->max_ms);
}

static bool advance_engine(ww_search *search, uint64_t nodes) {
    const ww_route_options *options = &search->options;
    const ww_host *host = &search->grid->host;
    bool is_timed = options->max_ms > 0;
    if (options->max_nodes)
        nodes = WW_MIN(nodes, options->max_nodes - WW_MIN(search->expanded, options->max_nodes));
    double began_ms = is_timed ? ww_now_ms(host) : 0;
    bool has_room =
        search->engine->advance(search, state_of(search, search->engine),
                                WW_MIN(nodes, is_timed ? NODES_PER_CLOCK_CHECK : NODES_PER_REPORT));
    search->spent_ms += is_timed ? ww_now_ms(host) - began_ms : 0;
    return has_room;
}

static ww_status end_flood(ww_search *search, ww_error *error) {
    label_after_flood(search);
    if (!search->options.nearest)
        return finish(search, NULL, error);
    search->flooder = search->engine;
    return give_up(search, error);
}

/* Runs the engine for at most `nodes`, and deals with whatever ended that. */
static ww_status run_engine(ww_search *search, uint64_t nodes, ww_error *error) {
    const ww_engine *engine = search->engine;
    if (!advance_engine(search, nodes))
        return ww_fail_memory(error);
    if (search->outcome == WW_UNREACHABLE)
        return end_flood(search, error);
    if (search->outcome == WW_FOUND)
        return engine == &ww_nearest_engine ? search_for_goals(search, error)
                                            : finish(search, engine, error);
    if (is_over_budget(search)) {
        search->outcome = WW_BUDGET;
        bool has_flooded = engine == &ww_nearest_engine && search->flooder;
        return finish(search, has_flooded ? search->flooder : engine, error);
    }
    if (ww_has_given_up(search, engine))
        return search_for_goals(search, error);
    if (!search->jps_too_large || engine != &ww_jump_engine)
        return WW_OK;
    empty_slot(search, WW_SLOT_JUMPS);
    return search_for_goals(search, error);
}

/* A search in slices runs on a snapshot, so that edits need not stop it. Before the first slice,
 * starting again costs next to nothing. */
static ww_status prepare_first_slice(ww_search *search, bool is_sliced, ww_error *error) {
    const ww_grid *grid = search->grid;
    search->has_run = true;
    search->was_sliced = is_sliced;
    bool must_copy = is_sliced && search->outcome == WW_SEARCHING && search->ground == grid &&
                     can_copy_eagerly(search);
    search->needs_snapshot |= must_copy;
    bool is_current =
        search->revision == grid->revision && search->edits.index_changes == grid->index_changes;
    return must_copy || !is_current ? start(search, error) : WW_OK;
}

static ww_status run_slice(ww_search *search, uint64_t nodes, ww_error *error) {
    if (!search->has_run)
        WW_TRY(prepare_first_slice(search, nodes != UINT64_MAX, error));
    else if (search->outcome == WW_SEARCHING && !ww_note_edits(search))
        WW_TRY(restart(search, error));
    for (uint64_t i = FREE_RESTARTS; i < search->restarts && nodes <= UINT64_MAX / 2; i++)
        nodes *= 2;
    uint64_t began = search->expanded + search->scanned, reported = 0;
    for (uint64_t done = 0; search->outcome == WW_SEARCHING && done < nodes;
         done = search->expanded + search->scanned - began) {
        if (done - reported >= NODES_PER_REPORT) {
            reported = done;
            if (!ww_report(&search->options.progress, -1))
                return ww_fail_cancelled(error);
        }
        WW_TRY(run_engine(search, nodes - done, error));
    }
    return WW_OK;
}

ww_status ww_cells_route_continue(ww_search *search, uint64_t nodes, ww_route *route,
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
                        .every_cell = search->every_cell,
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
