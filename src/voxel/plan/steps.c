#include "voxel/plan/steps.h"

/* There is room for the cells. */
static const ww_cell *list_changes(ww_steps *steps, const ww_astar *search,
                                   const ww_label_state *state, ww_change_kind kind,
                                   uint8_t *count) {
    size_t first = steps->cells.count;
    for (uint32_t i = 0; i < state->change_count; i++) {
        const ww_change *change = &search->changes.items[state->first_change + i];
        if (change->kind == kind)
            steps->cells.items[steps->cells.count++] = change->cell;
    }
    *count = (uint8_t)(steps->cells.count - first);
    return *count ? &steps->cells.items[first] : NULL;
}

static ww_step step_of(ww_steps *steps, const ww_astar *search, const ww_label *label) {
    ww_edge edge = ww_label_edge(search, label);
    ww_cell cell = ww_astar_cell(search, label->at);
    ww_step step = {.cell = cell,
                    .move = (ww_move)edge.move,
                    .feet = cell.y + (double)edge.fraction / WW_SHAPE_UNITS,
                    .cost = (double)label->cost / WW_TICK,
                    .needs_sprint = edge.flags & WW_EDGE_SPRINTS,
                    .submerged = edge.flags & WW_EDGE_TO_UNDER};
    if (!label->edge) {
        const ww_label_state *state = &search->states.items[label->state];
        step.use = list_changes(steps, search, state, WW_CHANGE_USE, &step.use_count);
        step.dig = list_changes(steps, search, state, WW_CHANGE_DIG, &step.dig_count);
        step.place = list_changes(steps, search, state, WW_CHANGE_PLACE, &step.place_count);
    }
    return step;
}

bool ww_steps_build(ww_steps *steps, const ww_astar *search, uint32_t label, ww_plan *plan) {
    const ww_label *labels = search->labels.items;
    size_t count = 0, changes = 0;
    for (uint32_t at = label; at; at = labels[at].parent, count++)
        changes += labels[at].edge ? 0 : search->states.items[labels[at].state].change_count;
    if (!WW_RESERVE(search->allocator, &steps->list, count) ||
        !WW_RESERVE(search->allocator, &steps->cells, changes))
        return false;
    steps->list.count = count;
    steps->cells.count = 0;
    for (uint32_t at = label; at; at = labels[at].parent)
        steps->list.items[--count] = step_of(steps, search, &labels[at]);
    plan->steps = steps->list.items;
    plan->count = steps->list.count;
    plan->cost = (double)labels[label].cost / WW_TICK;
    return true;
}

void ww_steps_release(const ww_allocator *allocator, ww_steps *steps) {
    ww_release(allocator, steps->list.items);
    ww_release(allocator, steps->cells.items);
}
