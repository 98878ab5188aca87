#include "voxel/plan/steps.h"

#include "voxel/plan/flying.h"

typedef struct replay {
    ww_steps *steps;
    ww_astar *search;
    WW_LIST(ww_change) changes; /* in the order that the route makes them */
    bool has_worked;
    uint32_t cost;
    uint32_t penalty, dry_penalty;
    int32_t blocks_left;
    size_t dry_steps;
} replay;

/* A move of the route as it is really made. */
typedef struct made_move {
    ww_edge edge;
    uint32_t cost;
    const ww_change *changes;
    size_t change_count;
} made_move;

static bool list_changes(replay *route, const made_move *move, ww_change_kind kind,
                         uint8_t *count) {
    for (size_t i = 0; i < move->change_count; i++)
        if (move->changes[i].kind == kind) {
            if (!WW_APPEND(route->search->allocator, &route->steps->cells, move->changes[i].cell))
                return false;
            ++*count;
        }
    return true;
}

/* Sand that is dug from over a buried head slides down, and is broken where the head is. */
static void dig_at_head_height(ww_steps *steps, const ww_step *step) {
    for (size_t i = steps->cells.count - step->dig_count; i < steps->cells.count; i++)
        steps->cells.items[i].y = WW_MIN(steps->cells.items[i].y, step->cell.y + 1);
}

static bool add_step(replay *route, ww_cell cell, const made_move *move) {
    const ww_allocator *allocator = route->search->allocator;
    ww_edge edge = move->edge;
    route->cost += move->cost;
    route->penalty += ww_edge_penalty(&route->search->model, edge);
    ww_step step = ww_step_along(&route->search->model, edge, cell);
    step.cost = (double)route->cost / WW_TICK;
    if (!list_changes(route, move, WW_CHANGE_USE, &step.use_count) ||
        !list_changes(route, move, WW_CHANGE_DIG, &step.dig_count) ||
        !list_changes(route, move, WW_CHANGE_PLACE, &step.place_count))
        return false;
    if (!edge.dx && !edge.dy && !edge.dz)
        dig_at_head_height(route->steps, &step);
    for (size_t i = 0; i < move->change_count; i++)
        if (!WW_APPEND(allocator, &route->changes, move->changes[i]))
            return false;
    route->has_worked |= step.dig_count || step.place_count;
    route->blocks_left -= step.place_count;
    if (!route->dry_steps || !(edge.flags & WW_EDGE_TO_WATER)) {
        route->dry_steps = route->steps->list.count + 1;
        route->dry_penalty = route->penalty;
    }
    return WW_APPEND(allocator, &route->steps->list, step);
}

static made_move move_as_searched(const ww_astar *search, const ww_label *label) {
    made_move move = {.edge = ww_label_edge(search, label)};
    if (label->parent)
        move.cost = label->cost - search->labels.items[label->parent].cost;
    if (!label->edge && search->states.items[label->state].change_count) {
        const ww_label_state *state = &search->states.items[label->state];
        move.changes = &search->changes.items[state->first_change];
        move.change_count = state->change_count;
    }
    return move;
}

static bool ends_in(void *cell, ww_cell end, uint32_t cost) {
    (void)cost;
    return ww_is_cell(cell, end);
}

/* Whether the move spends no more air, health or blocks than the label's, and ends as it does. */
static bool can_stand_in_for(const ww_successor *move, const ww_label *label, ww_edge planned) {
    ww_edge edge = move->edge;
    return edge.dx == planned.dx && edge.dy == planned.dy && edge.dz == planned.dz &&
           edge.damage <= planned.damage &&
           !((edge.flags ^ planned.flags) & (WW_EDGE_TO_UNDER | WW_EDGE_PORTAL)) &&
           ww_places_block(&move->changes) <= !!(label->flags & WW_LABEL_PLACED);
}

/* Finds the cheapest way to make the label's move in the overlay. Its cost is WW_FORBIDDEN if there
 * is none. */
static made_move make_again(ww_astar *search, ww_overlay *overlay, ww_cell from,
                            const ww_label *label, ww_successors *moves) {
    ww_edge planned = ww_label_edge(search, label);
    ww_cell to = ww_edge_end(from, planned);
    ww_patch patch = ww_patch_at(from);
    overlay->jump_ends = (ww_end_filter){.is_wanted = ww_is_cell, .user = &to};
    ww_list_moves_toward(overlay, from, to, moves);
    overlay->jump_ends = (ww_end_filter){0};
    ww_dig_place_context context = {{&search->reader, &patch, from, overlay},
                                    overlay,
                                    ww_dig_rules_of(&search->model),
                                    ends_in,
                                    &to};
    ww_add_dig_place_moves(&context, search->allowed_work[true], moves);
    made_move cheapest = {.cost = WW_FORBIDDEN};
    for (const ww_successor *move = moves->items; move < moves->items + moves->count; move++) {
        uint32_t cost = can_stand_in_for(move, label, planned)
                            ? ww_move_cost(&search->model, overlay, from, move)
                            : WW_FORBIDDEN;
        if (cost < cheapest.cost)
            cheapest =
                (made_move){move->edge, cost, move->changes.items, (size_t)move->changes.count};
    }
    search->out_of_memory |= overlay->cursor.out_of_memory;
    return cheapest;
}

/* The change most likely to have spoilt a move to `to`: its floor, else the latest close to it. */
static ww_cell culprit_of(const ww_overlay *overlay, ww_cell from, ww_cell to) {
    ww_box swept = ww_box_grown(ww_box_around((ww_box){from, from}, (ww_box){to, to}), 0, 2);
    ww_cell culprit = to;
    for (size_t i = overlay->earlier_count; i-- > 0;) {
        ww_cell cell = overlay->earlier[i].cell;
        if (ww_same_cell(cell, ww_cell_above(to, -1)))
            return cell;
        if (ww_box_holds(swept, cell))
            culprit = cell;
    }
    return culprit;
}

static ww_replay_result replay_label(replay *route, const ww_label *label, ww_cell *culprit) {
    ww_astar *search = route->search;
    ww_cell to = ww_astar_cell(search, label->at);
    made_move move = move_as_searched(search, label);
    ww_successors moves;
    if ((route->has_worked && move.edge.move != WW_MOVE_FLY) || (label->flags & WW_LABEL_WORKED)) {
        ww_cell from = ww_astar_cell(search, search->labels.items[label->parent].at);
        ww_overlay overlay = ww_astar_empty_overlay(search);
        for (size_t i = route->changes.count; i-- > 0;)
            ww_astar_add_if_near(search, &overlay, from, route->changes.items[i]);
        if (overlay.earlier_count || (label->flags & WW_LABEL_WORKED))
            move = make_again(search, &overlay, from, label, &moves);
        if (move.cost == WW_FORBIDDEN) {
            *culprit = culprit_of(&overlay, from, to);
            return WW_REPLAY_CONFLICT;
        }
        if ((label->flags & WW_LABEL_PLACED) && !route->blocks_left)
            return WW_REPLAY_OUT_OF_BLOCKS;
    }
    return add_step(route, to, &move) ? WW_REPLAY_SOUND : WW_REPLAY_NO_MEMORY;
}

static const ww_cell *next_cells(const ww_steps *steps, size_t *used, size_t count) {
    *used += count;
    return count ? &steps->cells.items[*used - count] : NULL;
}

static void point_at_cells(ww_steps *steps) {
    size_t used = 0;
    for (size_t i = 0; i < steps->list.count; i++) {
        ww_step *step = &steps->list.items[i];
        step->use = next_cells(steps, &used, step->use_count);
        step->dig = next_cells(steps, &used, step->dig_count);
        step->place = next_cells(steps, &used, step->place_count);
    }
}

ww_replay_result ww_steps_build(ww_steps *steps, ww_astar *search, uint32_t label, ww_plan *plan,
                                ww_cell *culprit) {
    search->chain.count = steps->list.count = steps->cells.count = 0;
    for (uint32_t at = label; at; at = search->labels.items[at].parent)
        if (!WW_APPEND(search->allocator, &search->chain, at))
            return WW_REPLAY_NO_MEMORY;
    replay route = {.steps = steps, .search = search, .blocks_left = search->model.abilities.place};
    ww_replay_result result = WW_REPLAY_SOUND;
    for (size_t i = search->chain.count; i-- > 0 && result == WW_REPLAY_SOUND;)
        result = replay_label(&route, &search->labels.items[search->chain.items[i]], culprit);
    ww_release(search->allocator, route.changes.items);
    if (result == WW_REPLAY_NO_MEMORY || ww_astar_failed(search))
        return WW_REPLAY_NO_MEMORY;
    if (result != WW_REPLAY_SOUND)
        steps->list.count = route.dry_steps;
    point_at_cells(steps);
    if (search->model.abilities.fly)
        ww_straighten_flights(steps, search);
    plan->steps = steps->list.items;
    plan->count = steps->list.count;
    plan->cost = plan->steps[plan->count - 1].cost;
    plan->penalty =
        (double)(result == WW_REPLAY_SOUND ? route.penalty : route.dry_penalty) / WW_TICK;
    return result;
}

void ww_steps_release(const ww_allocator *allocator, ww_steps *steps) {
    ww_release(allocator, steps->list.items);
    ww_release(allocator, steps->cells.items);
}
