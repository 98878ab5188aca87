/* The search's slower half: breath, blocks left, open doors, costs that depend on the place, and
 * moves that have to be found from the shapes of the blocks. */
#include <stdlib.h>

#include "base/random.h"
#include "voxel/moves/doors.h"
#include "voxel/plan/dives.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/search.h"
#include "voxel/world/chunk.h"

static const ww_changes no_changes;

static uint32_t air_spent(const ww_astar *search, const ww_label *label) {
    return label->flags & WW_LABEL_USES_RESOURCES ? search->states.items[label->state].air : 0;
}

static uint16_t blocks_placed(const ww_astar *search, const ww_label *label) {
    return label->flags & WW_LABEL_USES_RESOURCES ? search->states.items[label->state].placed : 0;
}

static uint8_t damage_taken(const ww_astar *search, const ww_label *label) {
    return label->flags & WW_LABEL_USES_RESOURCES ? search->states.items[label->state].damage : 0;
}

static bool spends_no_more(const ww_label_state *a, const ww_label_state *b) {
    return a->air <= b->air && a->placed <= b->placed && a->damage <= b->damage;
}

/* Whether no other label at the cell costs and spends as little. Those that this one dominates are
 * marked and unlinked. */
static bool is_undominated(ww_astar *search, uint32_t cost, ww_label_state *state) {
    for (uint32_t *link = &state->next_at_cell; *link;) {
        ww_label *other = &search->labels.items[*link];
        ww_label_state *spent = &search->states.items[other->state];
        if (other->cost <= cost && spends_no_more(spent, state))
            return false;
        if (other->cost >= cost && spends_no_more(state, spent)) {
            other->flags |= WW_LABEL_DOMINATED;
            *link = spent->next_at_cell;
        } else {
            link = &spent->next_at_cell;
        }
    }
    return true;
}

bool ww_astar_set_resource_label(ww_astar *search, uint32_t at, uint32_t label) {
    uint32_t *first = &search->tiles.items[at / WW_PATCH_CELLS].resource_labels;
    if (!*first) {
        size_t count = search->resource_labels.count;
        if (!WW_RESERVE(search->allocator, &search->resource_labels, count + WW_PATCH_CELLS))
            return false;
        memset(&search->resource_labels.items[count], 0, WW_PATCH_CELLS * sizeof(uint32_t));
        search->resource_labels.count += WW_PATCH_CELLS;
        *first = (uint32_t)count + 1;
    }
    search->resource_labels.items[*first - 1 + at % WW_PATCH_CELLS] = label;
    return true;
}

static bool keep_state(ww_astar *search, ww_label_state state, const ww_change *changes,
                       size_t count) {
    state.first_change = (uint32_t)search->changes.count;
    state.change_count = (uint16_t)count;
    for (size_t i = 0; i < count; i++)
        if (!WW_APPEND(search->allocator, &search->changes, changes[i]))
            return false;
    return WW_APPEND(search->allocator, &search->states, state);
}

/* Whether one of the last moves of a route has dug away the floor of `to`, or set a block there. A
 * move clears both of its columns up to the head of its higher end. */
static bool conflicts_with_route(const ww_astar *search, const ww_label *label, ww_cell to) {
    bool needs_floor = !(label->flags & WW_LABEL_PLACED);
    const ww_label *labels = search->labels.items, *move = &labels[label->parent];
    ww_cell end = ww_astar_cell(search, move->at);
    for (uint32_t left = search->lookback; left && move->parent; left--) {
        ww_cell start = ww_astar_cell(search, labels[move->parent].at);
        bool at_end = end.x == to.x && end.z == to.z;
        bool at_start = start.x == to.x && start.z == to.z;
        if (at_end && (move->flags & WW_LABEL_PLACED) && (to.y == end.y - 1 || to.y == end.y - 2))
            return true;
        if (needs_floor && (move->flags & WW_LABEL_WORKED) &&
            to.y - 1 <= WW_MAX(start.y, end.y) + 1 &&
            ((at_end && to.y > end.y) || (at_start && to.y > start.y)))
            return true;
        end = start;
        move = &labels[move->parent];
    }
    return false;
}

static uint64_t hash_of_changes(const ww_change *changes, size_t count) {
    uint64_t sum = 0; /* so that their order does not count */
    for (const ww_change *change = changes; change < changes + count; change++)
        sum += ww_mix(ww_mix((uint64_t)(uint32_t)change->cell.x << 32 | (uint32_t)change->cell.z) +
                      ((uint64_t)(uint32_t)change->cell.y << 16 | change->block));
    return sum;
}

/* For a search that recalls work: whether no label that is like this one costs as little. */
static bool is_first_of_its_kind(ww_astar *search, const ww_label *label,
                                 const ww_label_state *state, const ww_changes *changes) {
    uint64_t hash =
        ww_mix((uint64_t)state->air << 32 | (uint64_t)state->placed << 8 | state->damage) +
        hash_of_changes(changes->items, (size_t)changes->count);
    uint32_t left = search->recalled_moves - !!changes->count;
    for (uint32_t history = state->history; history && left; left--) {
        const ww_label_state *earlier = &search->states.items[history];
        hash +=
            hash_of_changes(&search->changes.items[earlier->first_change], earlier->change_count);
        history = earlier->history;
    }
    ww_cell key = {(int32_t)hash, (int32_t)label->at, (int32_t)(hash >> 32)};
    if (label->cost > search->max_cost ||
        ww_cell_table_get(&search->recalled_costs, key) - 1 <= label->cost)
        return false;
    search->out_of_memory |=
        !ww_cell_table_set(search->allocator, &search->recalled_costs, key, label->cost + 1);
    return true;
}

/* Queues a label for `cell` unless one as good is there. */
static void offer(ww_astar *search, ww_label label, ww_cell cell, ww_label_state state,
                  const ww_changes *changes) {
    if (!label.at || ~label.cost <= search->best.items[label.at])
        return;
    if (search->lookback && label.parent &&
        ((label.flags | search->labels.items[label.parent].flags) & WW_LABEL_WORKED) &&
        conflicts_with_route(search, &label, cell))
        return;
    if (search->recalled_moves) {
        if (!is_first_of_its_kind(search, &label, &state, changes))
            return;
        label.flags |= WW_LABEL_USES_RESOURCES;
    } else if (state.air || state.placed || state.damage) {
        state.next_at_cell = ww_astar_resource_label(search, label.at);
        if (!is_undominated(search, label.cost, &state))
            return;
        label.flags |= WW_LABEL_USES_RESOURCES;
        search->out_of_memory |=
            !ww_astar_set_resource_label(search, label.at, (uint32_t)search->labels.count);
    } else {
        search->best.items[label.at] = ~label.cost;
    }
    label.state = state.history;
    if ((label.flags & WW_LABEL_USES_RESOURCES) || changes->count || !label.edge) {
        label.edge = 0;
        label.state = (uint32_t)search->states.count;
        search->out_of_memory |= !keep_state(search, state, changes->items, (size_t)changes->count);
    }
    if (!search->out_of_memory)
        ww_astar_queue(search, label, cell, cell.y * WW_SHAPE_UNITS + state.edge.fraction);
}

/* A start that is not queued, and after it a move that stays in the cell and digs it clear. */
static void add_buried_start(ww_astar *search, ww_cell start, const ww_burial *burial) {
    ww_label label = {.at = ww_astar_locate(search, start),
                      .state = (uint32_t)search->states.count};
    if (!label.at || !keep_state(search, (ww_label_state){.edge.move = WW_MOVE_START}, NULL, 0) ||
        !WW_APPEND(search->allocator, &search->labels, label) ||
        !keep_state(search, (ww_label_state){.edge.move = WW_MOVE_WALK}, burial->changes,
                    burial->count)) {
        search->out_of_memory = true;
        return;
    }
    label.parent = (uint32_t)search->labels.count - 1;
    label.state++;
    label.cost = burial->cost;
    search->best.items[label.at] = ~label.cost;
    ww_astar_queue(search, label, start, start.y * WW_SHAPE_UNITS);
}

void ww_astar_add_start(ww_astar *search, ww_cell start) {
    ww_burial burial;
    if (!ww_astar_failed(search) &&
        ww_find_burial(search->reader.world, &search->model, start, &burial)) {
        add_buried_start(search, start, &burial);
        return;
    }
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    ww_label_state state = {.edge.move = WW_MOVE_START};
    ww_spot spot;
    if (ww_can_stand_at(&overlay, start, &spot)) {
        state.edge.fraction = (spot.feet - start.y * WW_BLOCK) / WW_PER_SHAPE_UNIT;
        state.edge.flags = (spot.submerged ? WW_EDGE_TO_UNDER : 0) |
                           (spot.hold == WW_HOLD_LIQUID ? WW_EDGE_TO_WATER : 0);
        if (spot.submerged && !search->model.abilities.creative)
            state.air =
                (uint16_t)((ww_abilities_defaults().breath - search->model.abilities.breath) *
                           WW_TICK);
    }
    if (!ww_astar_failed(search))
        offer(search, (ww_label){.at = ww_astar_locate(search, start)}, start, state, &no_changes);
}

void ww_astar_check_costs(ww_astar *search, ww_astar_tile *tile) {
    ww_envelope most = search->model.envelope;
    ww_box reach = ww_box_grown(ww_tile_box(tile), most.reach + 1, WW_PATCH_SIDE + most.headroom);
    tile->costs_vary = !ww_costs_are_uniform_in(&search->model, search->reader.world, reach);
    tile->costs_checked = true;
}

static bool has_uniform_costs(ww_astar *search, uint32_t at) {
    return ww_astar_has_uniform_costs(search, &search->tiles.items[at / WW_PATCH_CELLS]);
}

/* Whether the search has any use for the edge. */
static bool is_wanted(ww_astar *search, uint32_t at, ww_edge edge, ww_cell to) {
    if ((edge.flags & WW_EDGE_PORTAL) && !ww_goals_met(&search->goals, to))
        return false;
    return !(edge.flags & WW_EDGE_NEEDLESS_DIVE) || search->model.abilities.creative ||
           !has_uniform_costs(search, at) || ww_goals_may_be_in_column(&search->goals, to) ||
           ww_may_bar_dive(&search->model, to);
}

/* Whether a diver's move is no better than a straight dive to its end. Of greedy searches only a
 * sweep keeps the costs that this needs, and the prepared graph must have every cell that any route
 * passes. */
static bool is_needless_swim(ww_astar *search, const ww_label *label, ww_cell to,
                             const ww_label_state *state) {
    return state->air && state->edge.move == WW_MOVE_SWIM && !(state->edge.flags & WW_EDGE_SINKS) &&
           !state->history && (search->greed == WW_NO_GREED || search->sweep.is_on) &&
           (!search->records || search->goals.anywhere) && has_uniform_costs(search, label->at) &&
           ww_straight_dive_serves(search, to, label->cost, state->air);
}

/* Like ww_astar_locate, but without hashing where the tile of `near` has a link to the cell's. */
static uint32_t locate_from(ww_astar *search, uint32_t near, ww_cell cell) {
    const ww_astar_tile *tile = &search->tiles.items[near / WW_PATCH_CELLS];
    ww_cell corner = tile->patch.corner;
    if (!ww_box_holds(ww_box_grown(ww_tile_box(tile), WW_PATCH_SIDE, WW_PATCH_SIDE), cell))
        return ww_astar_locate(search, cell);
    uint32_t which = ww_tile_link(cell.x - corner.x, cell.y - corner.y, cell.z - corner.z);
    if (tile->around[which])
        return tile->around[which] + ww_patch_cell(cell);
    uint32_t at = ww_astar_locate(search, cell); /* which may move the tiles */
    search->tiles.items[near / WW_PATCH_CELLS].around[which] = at - at % WW_PATCH_CELLS;
    return at;
}

static void take(ww_astar *search, uint32_t parent, ww_cell from, ww_overlay *overlay,
                 const ww_successor *successor, ww_edge_id id) {
    ww_cost_model *model = &search->model;
    const ww_label *before = &search->labels.items[parent];
    ww_edge edge = successor->edge;
    ww_cell to = ww_edge_end(from, edge);
    if (search->out_of_memory || !is_wanted(search, before->at, edge, to))
        return;
    uint32_t at = locate_from(search, before->at, to);
    if (!at || ~before->cost <= search->best.items[at] || ww_astar_is_closed(search, at))
        return;
    uint32_t cost = ww_move_cost(model, overlay, from, successor);
    if (cost == WW_FORBIDDEN)
        return;
    uint32_t air = air_spent(search, before) + ww_edge_air(model, edge);
    uint32_t damage = damage_taken(search, before) + ww_edge_damage(model, edge);
    /* One who starts out of air may still make for the surface. */
    bool escapes = search->states.items[1].air && !edge.dx && !edge.dz && edge.dy > 0;
    if ((air > model->air && !escapes) || damage > (uint32_t)model->abilities.max_damage)
        return;
    ww_label_state state = {.edge = edge,
                            .history = ww_label_history(search, before),
                            .air = edge.flags & WW_EDGE_TO_UNDER ? (uint16_t)WW_MIN(air, UINT16_MAX)
                                                                 : 0,
                            .placed = blocks_placed(search, before),
                            .damage = (uint8_t)damage};
    ww_label label = {.at = at, .cost = before->cost + cost, .parent = parent, .edge = id};
    const ww_changes *changes = &successor->changes;
    if (label.cost > WW_MAX_ROUTE_COST || is_needless_swim(search, &label, to, &state))
        return;
    if (ww_is_work(changes)) {
        label.flags = WW_LABEL_WORKED | (ww_places_block(changes) ? WW_LABEL_PLACED : 0);
        label.edge = ww_edge_table_add(search->reader.edge_table, edge);
        state.placed += search->counts_blocks && ww_places_block(changes);
        changes = search->recalled_moves ? changes : &no_changes;
    }
    offer(search, label, to, state, changes);
}

void ww_astar_offer_work(ww_astar *search, ww_cell to, ww_label label) {
    const ww_label *before = &search->labels.items[label.parent];
    bool spends = search->counts_blocks && (label.flags & WW_LABEL_PLACED);
    label.state = ww_label_history(search, before);
    if (WW_UNLIKELY(spends || (before->flags & WW_LABEL_USES_RESOURCES))) {
        ww_label_state state = {.edge = search->reader.edge_table->edges[label.edge],
                                .history = label.state,
                                .placed = blocks_placed(search, before) + spends,
                                .damage = damage_taken(search, before)};
        offer(search, label, to, state, &no_changes);
    } else if (~label.cost > search->best.items[label.at] &&
               !(search->lookback && conflicts_with_route(search, &label, to))) {
        search->best.items[label.at] = ~label.cost;
        ww_astar_queue_work(search, label, to, to.y * WW_SHAPE_UNITS);
    }
}

static void take_listed(ww_astar *search, uint32_t parent, ww_cell from, ww_overlay *overlay,
                        ww_edge_id edge) {
    ww_successor successor;
    successor.edge = search->reader.edge_table->edges[edge];
    successor.changes.count = 0;
    take(search, parent, from, overlay, &successor, edge);
}

void ww_astar_take_edge(ww_astar *search, uint32_t parent, ww_cell from, ww_edge_id edge) {
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    take_listed(search, parent, from, &overlay, edge);
    search->out_of_memory |= overlay.cursor.out_of_memory;
}

static bool is_within_reach(const ww_astar *search, ww_cell from, ww_cell cell) {
    ww_envelope most = search->model.envelope;
    return abs(cell.x - from.x) <= most.reach && abs(cell.z - from.z) <= most.reach &&
           cell.y - from.y <= most.headroom;
}

ww_overlay ww_astar_empty_overlay(ww_astar *search) {
    search->nearby.count = 0;
    return ww_overlay_of(search->reader.world);
}

void ww_astar_add_if_near(ww_astar *search, ww_overlay *overlay, ww_cell cell, ww_change change) {
    if (!is_within_reach(search, cell, change.cell))
        return;
    search->out_of_memory |= !WW_APPEND(search->allocator, &search->nearby, change);
    overlay->filter |= ww_filter_of(change.cell);
    overlay->earlier = search->nearby.items;
    overlay->earlier_count = search->nearby.count;
}

bool ww_astar_has_work_near(const ww_astar *search, const ww_label *label, ww_cell cell) {
    /* Only a buried start leaves digging in a history, and its changes are the search's first. */
    const ww_change *first = search->changes.items;
    if (search->recalled_moves)
        return true;
    return ww_label_history(search, label) && first->kind == WW_CHANGE_DIG &&
           is_within_reach(search, cell, (ww_cell){first->cell.x, cell.y, first->cell.z});
}

/* The room and floor that a label's own move has made. */
static void add_own_work(ww_astar *search, ww_overlay *overlay, ww_cell cell,
                         const ww_label *label) {
    if (label->flags & WW_LABEL_PLACED)
        ww_astar_add_if_near(search, overlay, cell,
                             (ww_change){ww_cell_above(cell, -1), WW_BLOCK_STONE, WW_CHANGE_PLACE});
    for (ww_cell body = cell; body.y <= cell.y + 1; body.y++)
        if (ww_cursor_traits(&overlay->cursor, body) & (WW_TRAIT_SOLID | WW_TRAIT_COBWEB))
            ww_astar_add_if_near(search, overlay, cell,
                                 (ww_change){body, WW_BLOCK_AIR, WW_CHANGE_DIG});
}

ww_overlay ww_astar_overlay_of(ww_astar *search, const ww_label *label, ww_cell cell) {
    ww_overlay overlay = ww_astar_empty_overlay(search);
    if ((label->flags & WW_LABEL_WORKED) && !search->recalled_moves)
        add_own_work(search, &overlay, cell, label);
    for (uint32_t history = ww_label_history(search, label); history;) {
        const ww_label_state *state = &search->states.items[history];
        for (uint32_t i = state->change_count; i-- > 0;)
            ww_astar_add_if_near(search, &overlay, cell,
                                 search->changes.items[state->first_change + i]);
        history = state->history;
    }
    return overlay;
}

typedef struct work_site {
    ww_astar *search;
    uint32_t cost; /* of getting there */
} work_site;

static bool is_work_wanted(void *user, ww_cell end, uint32_t cost) {
    const work_site *site = user;
    ww_astar *search = site->search;
    if (ww_box_is_empty(ww_box_overlap(search->work_bounds, (ww_box){end, end})))
        return false;
    uint32_t at = ww_astar_locate(search, end);
    uint32_t least_move = WW_MIN(search->goals.straight, WW_TICK);
    return at && ~(site->cost + cost + least_move) > search->best.items[at];
}

void ww_astar_take_all(ww_astar *search, uint32_t parent, ww_cell from, ww_overlay *overlay,
                       const ww_successors *successors) {
    for (int i = 0; i < successors->count; i++)
        take(search, parent, from, overlay, &successors->items[i], 0);
    search->out_of_memory |= overlay->cursor.out_of_memory;
}

static ww_overlay list_work(ww_astar *search, uint32_t parent, ww_cell from, uint32_t set,
                            ww_successors *successors) {
    const ww_label label = search->labels.items[parent];
    ww_overlay overlay = ww_astar_overlay_of(search, &label, from);
    ww_patch patch = search->tiles.items[label.at / WW_PATCH_CELLS].patch; /* tiles may move */
    ww_dig_place_context context = {.view = {&search->reader, &patch, from, &overlay},
                                    .overlay = &overlay,
                                    .rules = ww_dig_rules_of(&search->model),
                                    .is_wanted = is_work_wanted,
                                    .user = &(work_site){search, label.cost}};
    successors->count = 0;
    ww_add_dig_place_moves(&context, set, successors);
    search->out_of_memory |= overlay.cursor.out_of_memory;
    return overlay;
}

void ww_astar_take_work(ww_astar *search, uint32_t parent, ww_cell from, uint32_t set) {
    ww_successors successors;
    ww_overlay overlay = list_work(search, parent, from, set, &successors);
    ww_astar_take_all(search, parent, from, &overlay, &successors);
}

ww_work_edge ww_astar_learn_work(ww_astar *search, uint32_t parent, ww_cell from, uint32_t set) {
    ww_successors successors;
    list_work(search, parent, from, set, &successors);
    if (successors.count != 1)
        return (ww_work_edge){0};
    ww_edge edge = successors.items[0].edge;
    return (ww_work_edge){ww_edge_table_add(search->reader.edge_table, edge),
                          ww_edge_base_cost(&search->model, edge)};
}

static bool wants_any_end(void *user, ww_cell end) {
    return (void)user, (void)end, true;
}

/* last_resorts.c looks at the world as it was, so a search that recalls work takes them at once. */
static void take_last_resorts_now(ww_astar *search, uint32_t parent, ww_cell from,
                                  ww_overlay *overlay) {
    const ww_label *label = &search->labels.items[parent];
    if (label->cost + WW_LAST_RESORT_COST > search->max_cost)
        return;
    ww_patch patch = ww_patch_at(from);
    ww_successors found;
    ww_find_last_resorts(&(ww_mask_view){&search->reader, &patch, from, overlay},
                         (ww_end_filter){.is_wanted = wants_any_end}, &found);
    ww_astar_take_all(search, parent, from, overlay, &found);
}

/* A quick test that spares most moves under water the way through `take`. */
WW_INLINE bool is_outswum(const ww_astar *search, const ww_label *label, ww_cell from,
                          ww_edge_id edge) {
    if (edge >= search->prices.count || search->prices.items[edge].air == UINT16_MAX)
        return false;
    ww_priced_edge price = search->prices.items[edge];
    ww_cell to = {(from.x & 7) + price.dx, (from.y & 7) + (price.rise >> 5),
                  (from.z & 7) + price.dz};
    uint32_t first =
        search->tiles.items[label->at / WW_PATCH_CELLS].around[ww_tile_link(to.x, to.y, to.z)];
    uint32_t rival = first ? ww_astar_resource_label(search, first + ww_patch_cell(to)) : 0;
    if (!rival)
        return false;
    const ww_label *other = &search->labels.items[rival];
    const ww_label_state *spent = &search->states.items[other->state];
    return other->cost <= label->cost + (price.cost & ~WW_NEEDS_SLOW_PATH) &&
           spent->air <= air_spent(search, label) + price.air && !spent->placed && !spent->damage;
}

const ww_edge_id *ww_astar_expand_with_resources(ww_astar *search, uint32_t parent, ww_cell from,
                                                 const ww_edge_id *edges) {
    const ww_label label = search->labels.items[parent];
    bool plain = !(label.flags & WW_LABEL_USES_RESOURCES) && has_uniform_costs(search, label.at) &&
                 !(search->lookback && (label.flags & WW_LABEL_WORKED));
    if (plain && edges && edges[0] != WW_NOT_CACHED)
        return edges;
    ww_overlay overlay = ww_astar_overlay_of(search, &label, from);
    if (search->recalled_moves)
        take_last_resorts_now(search, parent, from, &overlay);
    if (!edges) {
        overlay.skips_slanted_gaps = overlay.earlier_count && !search->recalled_moves;
        ww_find_edges(&(ww_mask_view){&search->reader,
                                      &search->tiles.items[label.at / WW_PATCH_CELLS].patch, from,
                                      &overlay});
        edges = search->reader.list;
    }
    if (edges[0] == WW_NOT_CACHED) {
        ww_successors successors;
        ww_list_routine_moves(&overlay, from, &successors);
        ww_astar_take_all(search, parent, from, &overlay, &successors);
        return NULL;
    }
    for (unsigned i = 1; !plain && i <= edges[0]; i++)
        if (!is_outswum(search, &label, from, edges[i]))
            take_listed(search, parent, from, &overlay, edges[i]);
    search->out_of_memory |= overlay.cursor.out_of_memory;
    return plain ? edges : NULL;
}
