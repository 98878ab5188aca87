#include "voxel/plan/planner.h"

#include <math.h>

#include "base/error.h"
#include "base/services.h"
#include "voxel/plan/places.h"
#include "voxel/world/chunk.h"

/* Nodes between looks at the clock, the caller and the flood; fewer where they are dear. */
enum { TURN = 2048, SLOW_TURN = 128 };

enum { MOST_GREED = 100 };

ww_plan_options ww_plan_defaults(void) {
    return (ww_plan_options){.abilities = ww_abilities_defaults(), .greed = 1};
}

ww_status ww_planner_create(const ww_world *world, ww_planner **planner, ww_error *error) {
    *planner = ww_allocate_zeroed(&world->host.allocator, 1, sizeof **planner);
    if (!*planner)
        return ww_fail_memory(error);
    (*planner)->world = (*planner)->goals.world = world;
    ww_astar_init(&(*planner)->search, world);
    return WW_OK;
}

void ww_planner_destroy(ww_planner *planner) {
    if (!planner)
        return;
    const ww_allocator *allocator = &planner->world->host.allocator;
    ww_goals_release(&planner->goals);
    ww_astar_release(&planner->search);
    ww_backflood_release(allocator, &planner->flood);
    ww_closest_release(allocator, &planner->closest);
    ww_steps_release(allocator, &planner->steps);
    ww_release(allocator, planner);
}

/* ---- Starting ---- */

/* Landmarks count on each dive beginning at the surface. Their estimate may also fall by more than
 * a move costs, which a greedy search cannot make good. */
static bool can_use_landmarks(const ww_planner *planner) {
    ww_sight sight = ww_sight_of(planner->world);
    ww_spot start;
    return ww_landmarks_for(planner->world, &planner->search.tariff) &&
           planner->search.greed == WW_NO_GREED && ww_spot_at(&sight, planner->from, &start) &&
           !start.submerged;
}

static void aim_search(ww_planner *planner, const ww_goal *goals, size_t count) {
    ww_astar *search = &planner->search;
    planner->expanded_before += search->expanded;
    planner->closest_label = planner->labels_compared = 1;
    planner->closest_distance = INFINITY;
    bool set = ww_goals_set(&search->goals, &search->tariff, goals, count);
    ww_astar_reset(search);
    search->out_of_memory |= !set;
    if (can_use_landmarks(planner)) {
        search->bearings = ww_take_bearings(&search->goals, &search->tariff);
        planner->preparations = search->reader.catalogue->preparations;
    }
    ww_astar_add_start(search, planner->from);

    ww_backflood_reset(&planner->flood, planner->phase == WW_PHASE_GOALS);
}

/* Round a schematic there is nothing to build toward, and over a save the game's own limit. */
static ww_box work_bounds(const ww_planner *planner) {
    enum { MARGIN = 2, BUILD_LIMIT = 320 };
    const ww_world *world = planner->world;
    ww_box box = ww_whole_world;
    box.max.y = BUILD_LIMIT - MARGIN;
    if (world->surround == WW_SURROUND_AIR && !planner->goals.anywhere)
        box = world->extent;
    box = ww_box_around(box, (ww_box){planner->from, planner->from});
    for (size_t i = 0; i < planner->goals.list.count; i++) {
        const ww_goal *goal = &planner->goals.list.items[i];
        ww_cell cell = {goal->cell.x, goal->kind == WW_GOAL_CELL ? goal->cell.y : planner->from.y,
                        goal->cell.z};
        int32_t out = WW_MIN(WW_MAX(goal->min_distance, goal->min_distance_xz), WW_WORLD_MAX_XZ);
        if (goal->kind <= WW_GOAL_COLUMN)
            box = ww_box_around(box, ww_box_grown((ww_box){cell, cell}, out, out));
    }
    return ww_box_overlap(ww_box_grown(box, MARGIN, MARGIN), ww_whole_world);
}

static void begin_pass(ww_planner *planner, ww_pass pass, bool works, uint32_t max_cost) {
    enum { WORKING_GREED = WW_NO_GREED * 13 / 10 };
    ww_astar *search = &planner->search;
    planner->pass = pass;
    search->tariff.works = works;
    search->saves_blocks = false;
    search->max_cost = max_cost;
    search->greed = (uint32_t)(planner->options.greed * WW_NO_GREED);
    if (works && planner->options.work_last)
        search->greed = WW_MAX(search->greed, WORKING_GREED);
    aim_search(planner, planner->goals.list.items, planner->goals.list.count);
}

static ww_status start(ww_planner *planner, ww_error *error) {
    const ww_plan_options *options = &planner->options;
    const ww_goals *goals = &planner->goals;
    planner->phase = WW_PHASE_IDLE;
    WW_TRY(ww_check_start(planner->world, &planner->search.tariff, "start", planner->from, error));
    for (size_t i = goals->loose_count; i < goals->list.count; i++)
        if (!options->nearest && !options->abilities.dig)
            WW_TRY(ww_check_end(planner->world, goals->list.items[i].cell, error));
    planner->phase = WW_PHASE_GOALS;
    planner->revision = planner->world->revision;
    planner->search.work_bounds = work_bounds(planner);
    bool may_work = options->abilities.dig || options->abilities.place;
    if (may_work && options->work_last)
        begin_pass(planner, WW_PASS_WALKING, false, WW_MAX_ROUTE_COST);
    else
        begin_pass(planner, WW_PASS_FINAL, may_work, WW_MAX_ROUTE_COST);
    return WW_OK;
}

ww_status ww_plan_check(const ww_plan_options *options, ww_tariff *tariff, ww_error *error) {
    if (!(options->greed >= 1 && options->greed <= MOST_GREED))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the greed must be from 1 to %d, not %g", MOST_GREED,
                       options->greed);
    if (options->radius < 0 || !(options->max_ms >= 0))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a radius or time budget cannot be negative");
    return ww_tariff_make(&options->abilities, tariff, error);
}

ww_status ww_world_route_begin(ww_planner *planner, ww_cell from, const ww_goal *goals,
                               size_t goal_count, const ww_plan_options *options, ww_error *error) {
    ww_astar *search = &planner->search;
    planner->phase = WW_PHASE_IDLE;
    planner->options = options ? *options : ww_plan_defaults();
    options = &planner->options;
    WW_TRY(ww_plan_check(options, &search->tariff, error));
    WW_TRY(ww_check_cell("start", from, error));
    WW_TRY(ww_goals_check(goals, goal_count, error));
    if (!ww_goals_set(&planner->goals, &search->tariff, goals, goal_count))
        return ww_fail_memory(error);
    int32_t radius = WW_MIN(options->radius, 2 * WW_WORLD_MAX_XZ);
    search->bounds = radius ? (ww_box){{from.x - radius, 0, from.z - radius},
                                       {from.x + radius, 0, from.z + radius}}
                            : ww_whole_world;

    search->expanded = planner->expanded_before = 0;
    planner->from = from;
    planner->spent_ms = 0;
    return start(planner, error);
}

/* ---- Searching ---- */

/* The cells that may have been flooded by now. One costs as much as ten nodes, so the flood gets
 * little time unless the goal is under cover, or the route plainly much longer than it looked. */
static size_t flood_allowance(const ww_planner *planner) {
    enum { SHARE = 64, SHARE_IN_DOUBT = 16, SHARE_UNDER_COVER = 4 }; /* nodes for each cell */
    enum { PEN = 512, CAVE = 4096, DETOUR = 30 * WW_TICK };
    const ww_astar *search = &planner->search;
    uint64_t nodes = search->expanded, cells = 1 + nodes / SHARE;
    if (planner->phase == WW_PHASE_CLOSEST)
        cells += planner->flood.saw_sky ? PEN : CAVE;
    else if (!planner->flood.saw_sky)
        cells += WW_MIN(nodes / SHARE_UNDER_COVER, CAVE);
    else if (search->queue.key > planner->first_estimate + planner->first_estimate / 3 + DETOUR)
        cells += WW_MIN(nodes / SHARE_IN_DOUBT, PEN);
    return (size_t)cells;
}

ww_halt ww_planner_pursue(ww_planner *planner, uint64_t nodes, uint32_t *label) {
    ww_astar *search = &planner->search;
    ww_halt halt = ww_astar_run(search, search->expanded ? nodes : 1, label);
    if (search->expanded == 1)
        planner->first_estimate = search->queue.key;
    if (halt != WW_HALT_PAUSED || ww_astar_failed(search))
        return halt;
    if (search->expanded == 1 && (ww_toll_at(&search->toll, planner->from) == WW_FORBIDDEN ||
                                  ww_goals_all_unknown(&search->goals))) {
        planner->flood.state = WW_BACKFLOOD_SEALED;
        return WW_HALT_EXHAUSTED;
    }
    ww_backflood_spread(&planner->flood, search, flood_allowance(planner));
    return planner->flood.state == WW_BACKFLOOD_SEALED ? WW_HALT_EXHAUSTED : WW_HALT_PAUSED;
}

/* The cheapest label at the cell closest to a goal, of those with air to breathe. */
static uint32_t closest_label(ww_planner *planner) {
    const ww_astar *search = &planner->search;
    const ww_label *labels = search->labels.items;
    for (; planner->labels_compared < search->labels.count; planner->labels_compared++) {
        const ww_label *label = &labels[planner->labels_compared];
        ww_cell cell = ww_astar_cell(search, label->at);
        if ((ww_label_edge(search, label).flags & (WW_EDGE_TO_UNDER | WW_EDGE_PORTAL)) ||
            !ww_astar_in_bounds(search, cell))
            continue;
        double distance = ww_goals_distance(&planner->goals, cell);
        if (distance < planner->closest_distance ||
            (distance == planner->closest_distance &&
             label->cost < labels[planner->closest_label].cost)) {
            planner->closest_distance = distance;
            planner->closest_label = (uint32_t)planner->labels_compared;
        }
    }
    return planner->closest_label;
}

static uint64_t expanded(const ww_planner *planner) {
    return planner->expanded_before + planner->search.expanded;
}

/* `label` is 0 for no route. */
static ww_status answer(ww_planner *planner, ww_outcome outcome, uint32_t label, ww_plan *plan,
                        ww_error *error) {
    *plan = (ww_plan){.outcome = outcome, .cost = INFINITY, .expanded = expanded(planner)};
    if (outcome != WW_SEARCHING)
        planner->phase = WW_PHASE_IDLE;
    return !label || ww_steps_build(&planner->steps, &planner->search, label, plan)
               ? WW_OK
               : ww_fail_memory(error);
}

static ww_outcome failure_of(ww_planner *planner) {
    const ww_astar *search = &planner->search;
    bool unloaded = ww_goals_any_unknown(&planner->goals);
    /* A goal with no place of its own is taken to lie beyond the edge that it leads to. */
    if (!unloaded && planner->goals.anywhere) {
        ww_cell closest = ww_astar_cell(search, search->labels.items[closest_label(planner)].at);
        unloaded = planner->closest_distance > 0 && planner->closest_distance < INFINITY &&
                   ww_count_chunks_near(planner->world, closest, 2).unknown;
    }
    return unloaded ? WW_UNLOADED : WW_UNREACHABLE;
}

static ww_status begin_closest(ww_planner *planner, bool works, ww_error *error) {
    planner->phase = WW_PHASE_CLOSEST;
    planner->search.tariff.works = works;
    ww_backflood_reset(&planner->flood, works);
    return ww_closest_begin(&planner->closest, &planner->goals, error);
}

/* After the search's goals have proved out of reach. Toward unknown ground, any way will do to load
 * more of it, so digging and placing are left for a player who is shut in. */
static ww_status fall_back(ww_planner *planner, ww_plan *plan, ww_error *error) {
    ww_outcome outcome = failure_of(planner);
    const ww_tariff *tariff = &planner->search.tariff;
    bool could_work = !tariff->works && (tariff->abilities.dig || tariff->abilities.place);
    bool is_sealed = planner->flood.state == WW_BACKFLOOD_SEALED;
    if (outcome == WW_UNREACHABLE && !planner->options.nearest)
        return answer(planner, outcome, 0, plan, error);
    if (!is_sealed && !could_work)
        return answer(planner, outcome, closest_label(planner), plan, error);
    if (!is_sealed || planner->phase == WW_PHASE_GOALS)
        WW_TRY(
            begin_closest(planner, could_work || (tariff->works && outcome != WW_UNLOADED), error));
    ww_closest_next(&planner->closest, &planner->goals, &planner->flood, &planner->search);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    if (!planner->closest.places.count)
        return answer(planner, outcome, closest_label(planner), plan, error);
    aim_search(planner, planner->closest.places.items, planner->closest.places.count);
    return WW_OK;
}

/* Whether `work_last` has begun another search. `label` is set if this one has reached a goal. */
static bool begins_next_pass(ww_planner *planner, ww_halt halt, uint32_t label) {
    enum { PATIENCE = 30000, SHORTCUT_PATIENCE = 4000, DETOUR = 60 * WW_TICK };
    const ww_astar *search = &planner->search;
    uint64_t patience = planner->pass == WW_PASS_SHORTCUT ? SHORTCUT_PATIENCE : PATIENCE;
    if (planner->pass == WW_PASS_FINAL || (halt == WW_HALT_PAUSED && search->expanded < patience))
        return false;
    bool is_walking = planner->pass == WW_PASS_WALKING;
    if (halt != WW_HALT_AT_GOAL) {
        begin_pass(planner, WW_PASS_FINAL, is_walking, WW_MAX_ROUTE_COST);
        return true;
    }
    uint32_t cost = search->labels.items[label].cost;
    if (!is_walking || cost <= 2 * (uint64_t)planner->first_estimate + DETOUR)
        return false;
    begin_pass(planner, WW_PASS_SHORTCUT, true, cost - 1);
    return true;
}

static ww_status take_turn(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    uint32_t label = 0;
    ww_halt halt = ww_planner_pursue(planner, nodes, &label);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    if (planner->search.ran_out_of_blocks && !planner->search.saves_blocks) {
        planner->search.saves_blocks = true;
        if (planner->phase == WW_PHASE_GOALS)
            aim_search(planner, planner->goals.list.items, planner->goals.list.count);
        else
            aim_search(planner, planner->closest.places.items, planner->closest.places.count);
        return WW_OK;
    }
    if (begins_next_pass(planner, halt, label))
        return WW_OK;
    if (halt == WW_HALT_AT_GOAL)
        return answer(planner, planner->phase == WW_PHASE_GOALS ? WW_FOUND : failure_of(planner),
                      label, plan, error);
    return halt == WW_HALT_EXHAUSTED ? fall_back(planner, plan, error) : WW_OK;
}

static ww_status take_turns(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    const ww_plan_options *options = &planner->options;
    const ww_tariff *tariff = &planner->search.tariff;
    const ww_host *host = &planner->world->host;
    uint64_t turn = tariff->works || tariff->depends_on_place ? SLOW_TURN : TURN;
    uint64_t budget = options->max_nodes ? options->max_nodes : UINT64_MAX;
    double began = options->max_ms ? ww_now_ms(host) - planner->spent_ms : 0;
    if (options->max_ms)
        turn = SLOW_TURN;
    while (nodes) {
        uint64_t before = expanded(planner);
        if (before >= budget || (options->max_ms && planner->spent_ms >= options->max_ms))
            return answer(planner, WW_BUDGET, closest_label(planner), plan, error);
        if (!ww_report(&options->progress, -1))
            return ww_fail_cancelled(error);
        WW_TRY(take_turn(planner, WW_MIN(WW_MIN(turn, nodes), budget - before), plan, error));
        if (planner->phase == WW_PHASE_IDLE)
            return WW_OK;
        nodes -= WW_MIN(nodes, expanded(planner) - before);
        if (options->max_ms)
            planner->spent_ms = ww_now_ms(host) - began;
    }
    return answer(planner, WW_SEARCHING, 0, plan, error);
}

static ww_status catch_up(ww_planner *planner, ww_error *error) {
    if (planner->phase == WW_PHASE_IDLE)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "no search has been begun");

    if (planner->revision == planner->world->revision) {
        /* The world may have been prepared anew between slices. */
        if (planner->search.bearings.landmarks &&
            planner->preparations != planner->search.reader.catalogue->preparations)
            ww_astar_refresh(&planner->search);
        return WW_OK;
    }
    if (!planner->options.ignore_edits)
        return start(planner, error);
    planner->revision = planner->world->revision;
    ww_astar_refresh(&planner->search);
    return WW_OK;
}

ww_status ww_world_route_continue(ww_planner *planner, uint64_t nodes, ww_plan *plan,
                                  ww_error *error) {
    WW_TRY(catch_up(planner, error));
    ww_status status = ww_astar_failed(&planner->search)
                           ? ww_fail_memory(error)
                           : take_turns(planner, WW_MAX(nodes, 1), plan, error);
    if (status != WW_OK)
        planner->phase = WW_PHASE_IDLE;
    return status;
}

ww_status ww_world_route_so_far(ww_planner *planner, ww_plan *plan, ww_error *error) {
    WW_TRY(catch_up(planner, error));
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    return answer(planner, WW_SEARCHING, closest_label(planner), plan, error);
}

ww_status ww_world_route(ww_planner *planner, ww_cell from, const ww_goal *goals, size_t goal_count,
                         const ww_plan_options *options, ww_plan *plan, ww_error *error) {
    WW_TRY(ww_world_route_begin(planner, from, goals, goal_count, options, error));
    return ww_world_route_continue(planner, UINT64_MAX, plan, error);
}
