#include "voxel/plan/planner.h"

enum { TIGHT_NODES = 128, FEW_NODES = 1024, SOME_NODES = 20000 };

static void search_again(ww_planner *planner, ww_recall_stage stage) {
    static const uint32_t recalled[WW_RECALL_UNDECIDED + 1] = {[WW_RECALL_PROBING] = 2,
                                                               [WW_RECALL_DECIDING] = UINT32_MAX,
                                                               [WW_RECALL_IMPROVING] = UINT32_MAX};
    ww_astar *search = &planner->search;
    planner->recall.stage = stage;
    planner->is_exact = recalled[stage] == UINT32_MAX;
    search->recalled_moves = recalled[stage];
    search->lookback = recalled[stage] ? 0 : WW_LOOKBACK;
    search->counts_blocks = true;
    search->model.spared_count = 0;
    search->greed = WW_NO_GREED;
    search->bias = (ww_goal_bias){0};
    ww_block_heuristic_clear(search->allocator, &search->block_heuristic);
    ww_planner_restart_search(planner);
}

/* A flier gets wherever there is room, so it gains nothing by going back. */
static bool may_reuse_work(const ww_planner *planner) {
    const ww_cost_model *model = &planner->search.model;
    return model->works && !model->abilities.fly && planner->phase == WW_PHASE_GOALS;
}

bool ww_recall_after_failure(ww_planner *planner, bool needs_proof) {
    ww_astar *search = &planner->search;
    /* A block that has been placed has been stood on, so only digging opens new ways. */
    bool is_complete = !ww_can_dig(&search->model.abilities) && !search->lookback;
    if (planner->recall.stage != WW_RECALL_NOT_BEGUN || !may_reuse_work(planner) || is_complete ||
        planner->flood.state == WW_FLOOD_SEALED || (!needs_proof && search->expanded > FEW_NODES))
        return false;
    /* The proof can take seconds, which a caller who puts work last will not wait for. */
    if (planner->options.work_last) {
        if (search->expanded > FEW_NODES)
            return false;
        search_again(planner, WW_RECALL_PROBING);
        return true;
    }
    planner->recall.stage = WW_RECALL_CLOSING;
    search->model.spared_count = 0;
    ww_closure_begin(&planner->recall.closure, search);
    return true;
}

bool ww_recall_after_success(ww_planner *planner, const ww_plan *plan) {
    ww_recall *recall = &planner->recall;
    bool is_small =
        recall->stage == WW_RECALL_PROBING ||
        (recall->stage == WW_RECALL_NOT_BEGUN && ww_planner_expanded(planner) <= TIGHT_NODES);
    /* The least that a route pays to change a block. */
    bool has_room = plan->cost * WW_TICK > WW_STOP_COST + WW_PLACE_COST;
    if (!is_small || !has_room || !may_reuse_work(planner) || planner->options.greed > 1 ||
        planner->options.work_last || planner->explorer.stage > WW_EXPLORE_GOALS)
        return false;
    recall->kept = *plan;
    planner->search.max_cost = (uint32_t)(plan->cost * WW_TICK) - 1;
    search_again(planner, WW_RECALL_IMPROVING);
    return true;
}

static ww_run_result check_closure(ww_planner *planner) {
    ww_recall *recall = &planner->recall;
    uint64_t tried = recall->closure.pairs_tried;
    ww_closure_check(&recall->closure, &planner->search);
    planner->expanded_before += recall->closure.pairs_tried - tried;
    if (recall->closure.state == WW_CLOSURE_CHECKING)
        return WW_RUN_PAUSED;
    if (recall->closure.state == WW_CLOSURE_IN_DOUBT && planner->search.expanded <= SOME_NODES) {
        search_again(planner, WW_RECALL_PROBING);
        return WW_RUN_PAUSED;
    }
    recall->stage =
        recall->closure.state == WW_CLOSURE_PROVED ? WW_RECALL_PROVED : WW_RECALL_UNDECIDED;
    return WW_RUN_EXHAUSTED;
}

ww_run_result ww_recall_run(ww_planner *planner, uint64_t nodes, uint32_t *label) {
    enum {
        LABELS_TO_IMPROVE = 1 << 14,
        LABELS_TO_DECIDE = 1 << 15,
        LABELS_IN_HASTE = 1 << 8,
        TURN = 4
    };
    ww_recall *recall = &planner->recall;
    ww_astar *search = &planner->search;
    if (recall->stage == WW_RECALL_CLOSING)
        return check_closure(planner);
    ww_run_result result = ww_astar_run(search, WW_MIN(nodes, (uint64_t)TURN), label);
    if (result == WW_RUN_AT_GOAL || ww_astar_failed(search))
        return result;
    if (recall->stage == WW_RECALL_IMPROVING) {
        bool is_proved = result == WW_RUN_EXHAUSTED || search->queue.key > search->max_cost;
        recall->kept.optimal |= is_proved;
        return is_proved || search->labels.count > LABELS_TO_IMPROVE ? WW_RUN_EXHAUSTED
                                                                     : WW_RUN_PAUSED;
    }
    size_t most = planner->options.work_last ? LABELS_IN_HASTE : LABELS_TO_DECIDE;
    if (result == WW_RUN_PAUSED && search->labels.count <= most)
        return WW_RUN_PAUSED;
    if (recall->stage == WW_RECALL_DECIDING && result == WW_RUN_EXHAUSTED) {
        recall->stage = WW_RECALL_PROVED;
        return WW_RUN_EXHAUSTED;
    }
    /* The last search is the first again, for the route that gets closest. */
    bool goes_on = recall->stage == WW_RECALL_PROBING &&
                   (result == WW_RUN_EXHAUSTED || !planner->options.work_last);
    search_again(planner, goes_on ? WW_RECALL_DECIDING : WW_RECALL_UNDECIDED);
    return WW_RUN_PAUSED;
}
