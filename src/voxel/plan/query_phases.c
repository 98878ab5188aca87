/* The phases of one query: the scan for named blocks, the searches for the goals, the reverse flood
 * that may prove them unreachable, and then the search for the closest reachable cell. */
#include <math.h>

#include "base/error.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/planner.h"
#include "voxel/world/chunk.h"

/* ---- Starting ---- */

/* The landmark bounds assume that each dive begins at the surface. They are admissible but not
 * consistent, and a greedy search never expands a cell twice. */
static bool can_use_landmarks(const ww_planner *planner) {
    ww_overlay overlay = ww_overlay_of(planner->world);
    ww_spot start;
    return ww_landmarks_for(planner->world, &planner->search.model) &&
           planner->search.greed == WW_NO_GREED && ww_spot_at(&overlay, planner->from, &start) &&
           !start.submerged;
}

void ww_planner_restart_search(ww_planner *planner) {
    ww_astar *search = &planner->search;
    planner->expanded_before += search->expanded;
    planner->closest_label = planner->labels_compared = 1;
    planner->closest_distance = INFINITY;
    ww_astar_reset(search);
    if (can_use_landmarks(planner)) {
        search->landmark_heuristic = ww_landmark_heuristic_for(&search->goals, &search->model);
        planner->preparations = search->reader.edge_table->preparations;
    }
    ww_sweep_begin(search);
    ww_astar_add_start(search, planner->from);
    ww_reverse_flood_reset(&planner->flood, planner->phase == WW_PHASE_GOALS);
}

static void list_goal_cells(ww_cost_model *model, const ww_goals *goals) {
    model->goal_cell_count = 0;
    for (size_t i = goals->loose_count;
         i < goals->list.count && model->goal_cell_count < WW_MAX_GOAL_CELLS; i++)
        for (int rise = 0; rise <= 1; rise++)
            model->goal_cells[model->goal_cell_count++] =
                ww_cell_above(goals->list.items[i].cell, rise);
}

static void search_for(ww_planner *planner, const ww_goal *goals, size_t count) {
    ww_astar *search = &planner->search;
    bool set = ww_goals_set(&search->goals, &search->model, goals, count);
    ww_astar_drop_walk_heuristic(search);
    list_goal_cells(&search->model, &planner->goals);
    /* An exact search repays a heuristic that is traced far. A biased one needs it only to see that
     * a goal is shut in. */
    size_t cells = search->greed == WW_NO_GREED      ? 1 << 20
                   : planner->pass == WW_PASS_BIASED ? 1 << 11
                                                     : 1 << 15;
    ww_dig_heuristic_reset(&search->dig_heuristic, &search->goals, &search->model, cells);
    ww_planner_restart_search(planner);
    search->out_of_memory |= !set;
}

/* Named blocks become cells if all are known, or if `work_last` is to dig to the nearest. */
void ww_planner_search_for_goals(ww_planner *planner) {
    enum { NEAREST_TARGETS = 8 };
    ww_block_targets *targets = &planner->targets;
    bool all_known = ww_block_targets_are_all_known(targets);
    bool digs_to_nearest = planner->pass == WW_PASS_WORKING || planner->pass == WW_PASS_BIASED;
    if (!all_known && !(digs_to_nearest && targets->found)) {
        search_for(planner, planner->goals.list.items, planner->goals.list.count);
        return;
    }
    bool listed = ww_block_targets_as_goals(targets, &planner->goals,
                                            digs_to_nearest ? NEAREST_TARGETS : WW_MAX_TARGETS);
    search_for(planner, targets->goals.items, targets->goals.count);
    planner->search.out_of_memory |= !listed;
}

/* Round a schematic there is nothing to build or fly toward, and in a save the game has limits. */
static ww_box work_bounds(const ww_planner *planner) {
    enum { MARGIN = 2, BUILD_LIMIT = 320, LOWEST_FLIGHT = -64 };
    const ww_world *world = planner->world;
    ww_cell from = planner->from;
    ww_box box = ww_whole_world, around_goals = {from, from};
    box.max.y = BUILD_LIMIT - MARGIN;
    box.min.y =
        planner->options.abilities.fly && from.y > LOWEST_FLIGHT ? LOWEST_FLIGHT : box.min.y;
    bool has_custom_goal = false;
    for (size_t i = 0; i < planner->goals.list.count; i++) {
        const ww_goal *goal = &planner->goals.list.items[i];
        ww_cell cell =
            goal->kind == WW_GOAL_LEVEL ? (ww_cell){from.x, goal->cell.y, from.z} : goal->cell;
        cell.y = goal->kind == WW_GOAL_COLUMN ? from.y : cell.y;
        int32_t out = WW_MIN(WW_MAX(goal->min_distance, goal->min_distance_xz), WW_WORLD_MAX_XZ);
        has_custom_goal |= goal->kind == WW_GOAL_CUSTOM;
        if (goal->kind != WW_GOAL_CUSTOM && goal->kind != WW_GOAL_BLOCK)
            around_goals =
                ww_box_around(around_goals, ww_box_grown((ww_box){cell, cell}, out, out));
    }
    if (world->surround == WW_SURROUND_AIR && !has_custom_goal)
        box = world->extent;
    box = ww_box_grown(ww_box_around(box, around_goals), MARGIN, MARGIN);
    return ww_box_overlap(box, ww_whole_world);
}

/* A flight's own pull toward the goals gets it through a roof, but not through deep rock. */
static bool needs_passes(const ww_planner *planner) {
    enum { ROOF = 8 };
    return !planner->options.abilities.fly || planner->goals.named.count ||
           ww_planner_greatest_depth(planner) > ROOF;
}

ww_status ww_planner_start(ww_planner *planner, ww_error *error) {
    const ww_plan_options *options = &planner->options;
    const ww_goals *goals = &planner->goals;
    planner->phase = WW_PHASE_IDLE;
    WW_TRY(ww_check_start(planner->world, &planner->search.model, "start", planner->from, error));
    for (size_t i = goals->loose_count; i < goals->list.count; i++)
        if (!options->nearest && !ww_can_dig(&options->abilities))
            WW_TRY(ww_check_end(planner->world, goals->list.items[i].cell, error));
    planner->phase = WW_PHASE_GOALS;
    planner->revision = planner->world->revision;
    planner->search.work_bounds = work_bounds(planner);
    bool may_work = ww_can_work(&options->abilities);
    bool works_last = may_work && options->work_last && needs_passes(planner);
    /* Nothing is dug from the open sea, so the blocks to dig to are those nearest to its shore. */
    ww_cell site = works_last && goals->named.count
                       ? ww_nearest_shore(planner->world, planner->from, planner->search.bounds)
                       : planner->from;
    if (!ww_block_targets_begin(&planner->targets, goals, &planner->search.model, site,
                                planner->search.bounds))
        return ww_fail_memory(error);
    if (works_last)
        ww_planner_begin_pass(planner, WW_PASS_WALKING, false, WW_MAX_ROUTE_COST);
    else
        ww_planner_begin_pass(planner, WW_PASS_FINAL, may_work, WW_MAX_ROUTE_COST);
    return WW_OK;
}

/* ---- Searching ---- */

/* How many cells the reverse flood may have visited by now. One takes as long as ten nodes, so it
 * gets few unless the goal is under a roof or the route is much dearer than its first estimate. */
static size_t flood_budget(const ww_planner *planner) {
    enum { SHARE = 64, SHARE_IN_DOUBT = 16, SHARE_UNDER_COVER = 4 }; /* nodes for each cell */
    enum { ON_COURSE = 4 }; /* times as many, while the route looks no dearer than usual */
    enum { ENCLOSURE = 512, CAVE = 4096, DETOUR = 30 * WW_TICK };
    const ww_astar *search = &planner->search;
    bool is_in_doubt =
        search->queue.key > planner->first_estimate + planner->first_estimate / 3 + DETOUR;
    uint64_t nodes = search->expanded / (is_in_doubt ? 1 : ON_COURSE), cells = 1 + nodes / SHARE;
    if (planner->phase == WW_PHASE_CLOSEST)
        cells += planner->flood.saw_sky ? ENCLOSURE : CAVE;
    else if (!planner->flood.saw_sky)
        cells += WW_MIN(nodes / SHARE_UNDER_COVER, CAVE);
    else if (is_in_doubt)
        cells += WW_MIN(nodes / SHARE_IN_DOUBT, ENCLOSURE);
    return (size_t)cells;
}

static bool are_goals_out_of_bounds(const ww_astar *search) {
    return !search->goals.anywhere &&
           ww_goals_are_far_from(&search->goals, ww_box_full_height(search->bounds));
}

ww_run_result ww_planner_search(ww_planner *planner, uint64_t nodes, uint32_t *label) {
    ww_astar *search = &planner->search;
    if (search->dig_heuristic.is_pending && !ww_astar_failed(search))
        search->out_of_memory = !ww_dig_heuristic_build(&search->dig_heuristic, &search->goals,
                                                        &search->model, &search->timer);
    ww_planner_consider_block_heuristic(planner);
    if (search->dig_heuristic.is_pending || ww_astar_failed(search) ||
        !ww_planner_extend_block_heuristic(planner) ||
        (planner->options.slice_ms && !ww_astar_grow_lists(search)))
        return WW_RUN_PAUSED;
    nodes = WW_MIN(nodes, WW_CHECKPOINT_NODES - search->expanded % WW_CHECKPOINT_NODES);
    ww_run_result result = ww_astar_run(search, search->expanded ? nodes : 1, label);
    if (search->expanded == 1)
        planner->first_estimate = search->queue.key;
    if (result != WW_RUN_PAUSED || ww_astar_failed(search))
        return result;
    if (search->expanded == 1 &&
        (ww_dig_heuristic_at(&search->dig_heuristic, planner->from) == WW_FORBIDDEN ||
         ww_goals_all_unknown(&search->goals) ||
         (!planner->options.nearest && are_goals_out_of_bounds(search)))) {
        planner->flood.state = WW_FLOOD_SEALED;
        return WW_RUN_EXHAUSTED;
    }
    ww_reverse_flood_spread(&planner->flood, search, flood_budget(planner));
    return planner->flood.state == WW_FLOOD_SEALED ? WW_RUN_EXHAUSTED : WW_RUN_PAUSED;
}

/* The cheapest label at the cell closest to a goal, of those before `end` that are out of the
 * water. `far_tiles` may be NULL, or tell the tiles that have no closer one. */
static uint32_t closest_label_among(ww_planner *planner, size_t end, const bool *far_tiles) {
    const ww_astar *search = &planner->search;
    const ww_label *labels = search->labels.items;
    const ww_goals *goals = planner->phase == WW_PHASE_GOALS ? &search->goals : &planner->goals;
    /* Blocks that are known only by name have no distance. */
    if (goals->named.count == goals->list.count)
        planner->labels_compared = end;
    for (; planner->labels_compared < end; planner->labels_compared++) {
        const ww_label *label = &labels[planner->labels_compared];
        if (far_tiles && far_tiles[label->at / WW_PATCH_CELLS])
            continue;
        ww_cell cell = ww_astar_cell(search, label->at);
        if ((ww_label_edge(search, label).flags &
             (WW_EDGE_TO_WATER | WW_EDGE_TO_UNDER | WW_EDGE_PORTAL)) ||
            !ww_astar_in_bounds(search, cell))
            continue;
        double distance = ww_goals_distance(goals, cell);
        if (distance < planner->closest_distance ||
            (distance == planner->closest_distance &&
             label->cost < labels[planner->closest_label].cost)) {
            planner->closest_distance = distance;
            planner->closest_label = (uint32_t)planner->labels_compared;
        }
    }
    return planner->closest_label;
}

static uint32_t closest_label(ww_planner *planner) {
    return closest_label_among(planner, planner->search.labels.count, NULL);
}

/* ---- Answering ---- */

static bool lacks_named_blocks(const ww_planner *planner) {
    return planner->targets.is_complete && !planner->targets.found &&
           planner->goals.named.count == planner->goals.list.count;
}

/* Searches again, so as not to make the fault that a replay has found. False if that cannot help.
 */
static bool retries(ww_planner *planner, ww_replay_result fault, ww_cell culprit) {
    ww_astar *search = &planner->search;
    if (fault == WW_REPLAY_OUT_OF_BLOCKS && !search->counts_blocks) {
        search->counts_blocks = true;
    } else if (!search->lookback) {
        search->lookback = WW_LOOKBACK;
        planner->is_exact = false;
    } else if (search->model.spared_count < WW_MAX_SPARED) {
        search->model.spared[search->model.spared_count++] = culprit;
    } else {
        return false;
    }
    ww_planner_restart_search(planner);
    return true;
}

/* `label` is 0 for no route. If its route cannot be made, the query goes on, unless it is only
 * asked for what it has so far: that is then cut short. */
static ww_status answer(ww_planner *planner, ww_outcome outcome, uint32_t label, ww_plan *plan,
                        ww_error *error) {
    ww_astar *search = &planner->search;
    *plan = (ww_plan){.outcome = outcome,
                      .cost = INFINITY,
                      .expanded = ww_planner_expanded(planner),
                      .absent = lacks_named_blocks(planner)};
    ww_cell culprit;
    ww_replay_result replay =
        label ? ww_steps_build(&planner->steps, search, label, plan, &culprit) : WW_REPLAY_SOUND;
    if (replay == WW_REPLAY_NO_MEMORY)
        return ww_fail_memory(error);
    if (outcome == WW_FOUND && planner->is_exact)
        planner->lower_bound = search->labels.items[label].cost;
    if (replay != WW_REPLAY_SOUND && outcome != WW_SEARCHING && outcome != WW_BUDGET) {
        if (retries(planner, replay, culprit))
            return WW_OK;
        plan->outcome = WW_BUDGET;
    }
    plan->optimal = plan->outcome == WW_FOUND && plan->cost * WW_TICK <= planner->lower_bound;
    if (outcome != WW_SEARCHING &&
        !(plan->outcome == WW_FOUND && ww_recall_after_success(planner, plan)))
        planner->phase = WW_PHASE_IDLE;
    return WW_OK;
}

/* No cheaper route has been found than the one that the search set out to improve on. */
static ww_status answer_as_kept(ww_planner *planner, bool is_final, ww_plan *plan) {
    *plan = planner->recall.kept;
    plan->expanded = ww_planner_expanded(planner);
    plan->outcome = is_final ? WW_FOUND : WW_SEARCHING;
    plan->optimal &= is_final;
    if (is_final)
        planner->phase = WW_PHASE_IDLE;
    return WW_OK;
}

ww_status ww_planner_conclude(ww_planner *planner, ww_outcome outcome, ww_plan *plan,
                              ww_error *error) {
    if (planner->recall.stage == WW_RECALL_IMPROVING)
        return answer_as_kept(planner, outcome != WW_SEARCHING, plan);
    return answer(planner, outcome, closest_label(planner), plan, error);
}

/* Spreads the work of finding the closest label over the slices. One node may bring a whole band of
 * labels, so they are taken in batches until the time is up. */
static void compare_labels_early(ww_planner *planner) {
    enum { MOST_COMPARISONS = 1 << 14, MOST_CALLBACKS = 64 };
    ww_astar *search = &planner->search;
    size_t goals = WW_MAX(planner->goals.list.count, search->goals.list.count);
    size_t batch = planner->goals.anywhere ? MOST_CALLBACKS : 1 + MOST_COMPARISONS / goals;
    while (search->labels.count - planner->labels_compared >= batch) {
        closest_label_among(planner, planner->labels_compared + batch, NULL);
        if (ww_time_is_up(&search->timer, WW_EFFORT_PER_CLOCK_READ))
            return;
    }
}

/* It takes longer than a slice. */
static void compact_if_due(ww_planner *planner) {
    ww_astar *search = &planner->search;
    if (!search->sweep.is_on || search->labels.count < search->shelf.due)
        return;
    const ww_goals *goals = planner->phase == WW_PHASE_GOALS ? &search->goals : &planner->goals;
    bool *is_far = ww_allocate(search->allocator, search->tiles.count, sizeof *is_far);
    for (size_t i = 1; is_far && i < search->tiles.count; i++)
        is_far[i] = !goals->anywhere &&
                    ww_goals_distance_to_box(goals, ww_tile_box(&search->tiles.items[i])) >
                        planner->closest_distance;
    closest_label_among(planner, search->labels.count, is_far);
    ww_release(search->allocator, is_far);
    ww_astar_compact(search, &planner->closest_label);
    planner->labels_compared = search->labels.count;
}

static ww_outcome failure_of(ww_planner *planner) {
    const ww_astar *search = &planner->search;
    bool unloaded = ww_goals_any_unknown(&planner->goals);
    /* A goal with no position counts as unloaded if the cell closest to it borders unknown ground.
     */
    if (!unloaded && planner->goals.anywhere) {
        ww_cell closest = ww_astar_cell(search, search->labels.items[closest_label(planner)].at);
        unloaded = planner->closest_distance > 0 && planner->closest_distance < INFINITY &&
                   ww_count_chunks_near(planner->world, closest, 2).unknown;
    }
    /* `work_last` proves nothing, so to it a goal that stays in doubt is out of reach. */
    bool is_open = planner->recall.stage == WW_RECALL_UNDECIDED && !planner->options.work_last;
    return unloaded ? WW_UNLOADED : is_open ? WW_BUDGET : WW_UNREACHABLE;
}

static ww_status begin_closest(ww_planner *planner, bool works, ww_error *error) {
    planner->pass = WW_PASS_FINAL;
    planner->search.model.works = works;
    ww_block_heuristic_clear(planner->search.allocator, &planner->search.block_heuristic);
    ww_reverse_flood_reset(&planner->flood, works);
    return ww_closest_begin(&planner->closest, &planner->goals, error);
}

/* Called once the search's goals have proved unreachable. Any route toward unknown ground will load
 * more of it, so one digs or places only if the player is shut in. */
static ww_status fall_back(ww_planner *planner, ww_plan *plan, ww_error *error) {
    ww_outcome outcome = failure_of(planner);
    const ww_cost_model *model = &planner->search.model;
    bool could_work = !model->works && ww_can_work(&model->abilities);
    bool is_sealed = planner->flood.state == WW_FLOOD_SEALED;
    if (outcome == WW_UNREACHABLE && !planner->options.nearest)
        return answer(planner, outcome, 0, plan, error);
    if ((!is_sealed && !could_work) || planner->goals.anywhere)
        return ww_planner_conclude(planner, outcome, plan, error);
    if (!is_sealed || planner->phase == WW_PHASE_GOALS)
        WW_TRY(begin_closest(planner,
                             could_work ||
                                 (model->works && (outcome != WW_UNLOADED || model->abilities.fly)),
                             error));
    planner->phase = WW_PHASE_CHOOSING;
    planner->closest.places.count = 0;
    return WW_OK;
}

static ww_status choose_closest(ww_planner *planner, ww_plan *plan, ww_error *error) {
    bool has_chosen =
        ww_closest_next(&planner->closest, &planner->goals, &planner->flood, &planner->search);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    if (!has_chosen)
        return WW_OK;
    if (!planner->closest.places.count)
        return ww_planner_conclude(planner, failure_of(planner), plan, error);
    planner->phase = WW_PHASE_CLOSEST;
    search_for(planner, planner->closest.places.items, planner->closest.places.count);
    return WW_OK;
}

/* Until a named block is found there is nothing to search for. After that, the scan for more gets
 * about as much time as the search, for as long as more could change how the search goes. */
static bool should_scan(const ww_planner *planner) {
    enum { HEAD_START = 4000, PLENTY = 4096 };
    const ww_block_targets *targets = &planner->targets;
    size_t enough = planner->pass == WW_PASS_WALKING ? PLENTY : WW_MAX_TARGETS;
    uint64_t nodes = ww_planner_expanded(planner) - planner->search.expanded % WW_CHECKPOINT_NODES;
    return targets->is_scanning && planner->recall.stage == WW_RECALL_NOT_BEGUN &&
           !planner->search.block_heuristic.is_active && planner->phase == WW_PHASE_GOALS &&
           targets->found <= enough &&
           (planner->pass == WW_PASS_WALKING || planner->pass == WW_PASS_FINAL) &&
           (targets->found ? targets->effort <= nodes + HEAD_START
                           : planner->goals.named.count == planner->goals.list.count ||
                                 targets->scanned <= nodes / 256);
}

static ww_status scan_for_targets(ww_planner *planner, ww_plan *plan, ww_error *error) {
    ww_block_targets *targets = &planner->targets;
    bool had_none = !targets->found;
    WW_TRY(ww_block_targets_scan(targets, &planner->goals, &planner->search.timer, error));
    if (lacks_named_blocks(planner))
        return fall_back(planner, plan, error);
    if (had_none && targets->found && planner->pass == WW_PASS_WALKING)
        planner->depth = ww_planner_greatest_depth(planner);
    if (ww_block_targets_are_all_known(targets))
        ww_planner_search_for_goals(planner);
    return WW_OK;
}

ww_status ww_planner_advance(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    if (planner->phase == WW_PHASE_CHOOSING)
        return choose_closest(planner, plan, error);
    if (should_scan(planner))
        return scan_for_targets(planner, plan, error);
    uint32_t label = 0;
    bool recalls = ww_recall_is_running(&planner->recall);
    ww_run_result result =
        recalls ? ww_recall_run(planner, nodes, &label) : ww_planner_search(planner, nodes, &label);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    if (result == WW_RUN_EXHAUSTED && planner->recall.stage == WW_RECALL_IMPROVING)
        return answer_as_kept(planner, true, plan);
    if (planner->recall.stage == WW_RECALL_NOT_BEGUN &&
        ww_planner_begins_next_pass(planner, result, label))
        return WW_OK;
    if (result == WW_RUN_AT_GOAL)
        return answer(planner, planner->phase == WW_PHASE_GOALS ? WW_FOUND : failure_of(planner),
                      label, plan, error);
    if (planner->options.slice_ms)
        compare_labels_early(planner);
    else if (result == WW_RUN_PAUSED)
        compact_if_due(planner);
    if (result != WW_RUN_EXHAUSTED)
        return WW_OK;
    ww_explore_stage stage = planner->explorer.stage;
    bool needs_proof = (stage == WW_EXPLORE_OFF || stage == WW_EXPLORE_WORK_TO_FRONTIER ||
                        stage == WW_EXPLORE_SHUT_IN) &&
                       failure_of(planner) == WW_UNREACHABLE &&
                       !are_goals_out_of_bounds(&planner->search);
    return ww_recall_after_failure(planner, needs_proof) ? WW_OK : fall_back(planner, plan, error);
}
