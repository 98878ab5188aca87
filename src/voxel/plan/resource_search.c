/* The search's slower half: breath, blocks left, changes to the world, and costs that depend on the
 * place. */
#include <stdlib.h>

#include "voxel/moves/dig_and_place.h"
#include "voxel/plan/search.h"
#include "voxel/world/chunk.h"

/* No move reads a block further than this to the side or above. */
enum { REACH = 5 };

static uint32_t air_spent(const ww_astar *search, const ww_label *label) {
    return label->flags & WW_LABEL_USES_RESOURCES ? search->states.items[label->state].air : 0;
}

static uint16_t blocks_placed(const ww_astar *search, const ww_label *label) {
    return search->states.items[ww_label_history(search, label)].placed;
}

/* Whether no rival costs and spends as little. Marks those that this label outdoes. */
static bool is_undominated(ww_astar *search, uint32_t cost, const ww_label_state *state) {
    for (uint32_t number = state->next_at_cell; number;) {
        ww_label *other = &search->labels.items[number];
        const ww_label_state *spent = &search->states.items[other->state];
        if (other->cost <= cost && spent->air <= state->air && spent->placed <= state->placed)
            return false;
        if (other->cost >= cost && spent->air >= state->air && spent->placed >= state->placed)
            other->flags |= WW_LABEL_DOMINATED;
        number = spent->next_at_cell;
    }
    return true;
}

static bool keep_state(ww_astar *search, ww_label_state state, const ww_changes *changes) {
    state.first_change = (uint32_t)search->changes.count;
    state.change_count = (uint16_t)changes->count;
    for (int i = 0; i < changes->count; i++)
        if (!WW_APPEND(search->allocator, &search->changes, changes->items[i]))
            return false;
    return WW_APPEND(search->allocator, &search->states, state);
}

/* Queues a label for `cell` unless one as good is there. */
static void offer(ww_astar *search, ww_label label, ww_cell cell, ww_label_state state,
                  const ww_changes *changes) {
    label.at = ww_astar_locate(search, cell);
    if (!label.at || ~label.cost <= search->best.items[label.at])
        return;
    if (state.air || (state.placed && search->saves_blocks)) {
        ww_cell_table *resource_labels = ww_astar_resource_labels(search, cell);
        state.next_at_cell = ww_cell_table_get(resource_labels, cell);
        if (!is_undominated(search, label.cost, &state))
            return;
        label.flags = WW_LABEL_USES_RESOURCES;
        search->out_of_memory |= !ww_cell_table_set(search->allocator, resource_labels, cell,
                                                    (uint32_t)search->labels.count);
    } else {
        search->best.items[label.at] = ~label.cost;
    }
    label.state = state.history;
    if (label.flags || changes->count || !label.edge) {
        label.edge = 0;
        label.state = (uint32_t)search->states.count;
        search->out_of_memory |= !keep_state(search, state, changes);
    }
    if (!search->out_of_memory)
        ww_astar_queue(search, label, cell, cell.y * WW_SHAPE_UNITS + state.edge.fraction);
}

void ww_astar_add_start(ww_astar *search, ww_cell start) {
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    ww_label_state state = {.edge.move = WW_MOVE_START};
    ww_spot spot;
    if (ww_spot_at(&overlay, start, &spot)) {
        state.edge.fraction = (spot.feet - start.y * WW_BLOCK) / WW_PER_SHAPE_UNIT;
        state.edge.flags = spot.submerged ? WW_EDGE_TO_UNDER : 0;
        if (spot.submerged && !search->model.abilities.creative)
            state.air =
                (uint16_t)((ww_abilities_defaults().breath - search->model.abilities.breath) *
                           WW_TICK);
    }
    if (!ww_astar_failed(search))
        offer(search, (ww_label){0}, start, state, &(ww_changes){0});
}

static bool has_uniform_costs(ww_astar *search, uint32_t at) {
    ww_astar_tile *tile = &search->tiles.items[at / WW_PATCH_CELLS];
    if (search->model.depends_on_place && !tile->costs_checked) {
        ww_cell low = tile->patch.corner;
        enum { FAR = WW_PATCH_SIDE + REACH };
        ww_box reach = {{low.x - REACH, low.y - FAR, low.z - REACH},
                        {low.x + FAR, low.y + FAR, low.z + FAR}};
        tile->costs_vary = !ww_costs_are_uniform_in(&search->model, search->reader.world, reach);
        tile->costs_checked = true;
    }
    return !tile->costs_vary;
}

/* Whether the search has any use for the edge. */
static bool is_wanted(ww_astar *search, uint32_t at, ww_edge edge, ww_cell to) {
    if ((edge.flags & WW_EDGE_PORTAL) && !ww_goals_met(&search->goals, to))
        return false;
    return !(edge.flags & WW_EDGE_NEEDLESS_DIVE) || search->model.abilities.creative ||
           !has_uniform_costs(search, at) || ww_goals_may_be_in_column(&search->goals, to);
}

static void take(ww_astar *search, uint32_t parent, ww_cell from, ww_overlay *overlay,
                 const ww_successor *successor, ww_edge_id id) {
    ww_cost_model *model = &search->model;
    const ww_label *before = &search->labels.items[parent];
    ww_edge edge = successor->edge;
    ww_cell to = ww_edge_end(from, edge);
    if (search->out_of_memory || !is_wanted(search, before->at, edge, to))
        return;
    uint32_t cost = ww_move_cost(model, overlay, from, successor);
    if (cost == WW_FORBIDDEN)
        return;
    uint32_t air = model->abilities.creative ? 0
                                             : air_spent(search, before) +
                                                   ww_air_for(edge, ww_edge_base_cost(model, edge));
    /* One who starts out of air may still make for the surface. */
    bool escapes = search->states.items[1].air && !edge.dx && !edge.dz && edge.dy > 0;
    if (air > model->air && !escapes)
        return;
    ww_label_state state = {.edge = edge,
                            .history = ww_label_history(search, before),
                            .air = edge.flags & WW_EDGE_TO_UNDER ? (uint16_t)WW_MIN(air, UINT16_MAX)
                                                                 : 0,
                            .placed = blocks_placed(search, before)};
    for (int i = 0; i < successor->changes.count; i++)
        state.placed += successor->changes.items[i].kind == WW_CHANGE_PLACE;
    offer(search, (ww_label){.cost = before->cost + cost, .parent = parent, .edge = id}, to, state,
          &successor->changes);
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

/* The world with those of the route's changes that the moves from `cell` could meet. */
static ww_overlay overlay_from(ww_astar *search, uint32_t history, ww_cell cell) {
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    search->nearby.count = 0;
    for (; history; history = search->states.items[history].history) {
        const ww_label_state *state = &search->states.items[history];
        for (uint32_t i = state->change_count; i-- > 0;) {
            const ww_change *change = &search->changes.items[state->first_change + i];
            if (abs(change->cell.x - cell.x) > REACH || abs(change->cell.z - cell.z) > REACH ||
                change->cell.y - cell.y > REACH)
                continue;
            overlay.filter |= ww_filter_of(change->cell);
            search->out_of_memory |= !WW_APPEND(search->allocator, &search->nearby, *change);
        }
    }
    overlay.earlier = search->nearby.items;
    overlay.earlier_count = search->nearby.count;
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

static void take_all(ww_astar *search, uint32_t parent, ww_cell from, ww_overlay *overlay,
                     const ww_successors *successors) {
    for (int i = 0; i < successors->count; i++)
        take(search, parent, from, overlay, &successors->items[i], 0);
    search->out_of_memory |= overlay->cursor.out_of_memory;
}

void ww_astar_expand_work(ww_astar *search, uint32_t parent, ww_cell from) {
    const ww_label label = search->labels.items[parent];
    ww_cost_model *model = &search->model;
    bool has_blocks = blocks_placed(search, &label) < model->abilities.place;
    search->ran_out_of_blocks |= model->abilities.place && !has_blocks;
    ww_overlay overlay = overlay_from(search, ww_label_history(search, &label), from);
    ww_patch patch = search->tiles.items[label.at / WW_PATCH_CELLS].patch; /* tiles may move */
    ww_dig_place_context context = {.view = {&search->reader, &patch, from, &overlay},
                                    .overlay = &overlay,
                                    .abilities = &model->abilities,
                                    .block_costs = &model->block_costs,
                                    .has_blocks = has_blocks,
                                    .is_wanted = is_work_wanted,
                                    .user = &(work_site){search, label.cost}};
    ww_successors successors;
    successors.count = 0;
    ww_add_dig_place_moves(&context, &successors);
    take_all(search, parent, from, &overlay, &successors);
}

static void queue_work(ww_astar *search, ww_label label, ww_cell cell) {
    ww_edge edge = ww_label_edge(search, &label);
    label.flags |= WW_LABEL_FOR_WORK;
    if (!(edge.flags & WW_EDGE_TO_WATER))
        ww_astar_queue(search, label, cell, cell.y * WW_SHAPE_UNITS + edge.fraction);
}

const ww_edge_id *ww_astar_expand_with_resources(ww_astar *search, uint32_t parent, ww_cell from,
                                                 const ww_edge_id *edges) {
    const ww_label label = search->labels.items[parent];
    bool works = search->model.works;
    if (works)
        queue_work(search, label, from);
    bool plain = !(label.flags & WW_LABEL_USES_RESOURCES) && has_uniform_costs(search, label.at);
    uint32_t history = ww_label_history(search, &label);
    if (plain && edges[0] != WW_NOT_CACHED && !(works && history))
        return edges;
    ww_overlay overlay = overlay_from(search, history, from);
    if (works && overlay.earlier_count) {
        ww_find_edges(&(ww_mask_view){&search->reader,
                                      &search->tiles.items[label.at / WW_PATCH_CELLS].patch, from,
                                      &overlay});
        edges = search->reader.list;
    }
    if (edges[0] == WW_NOT_CACHED) {
        ww_successors successors;
        ww_list_moves(&overlay, from, &successors);
        take_all(search, parent, from, &overlay, &successors);
        return NULL;
    }
    for (unsigned i = 1; !plain && i <= edges[0]; i++)
        take_listed(search, parent, from, &overlay, edges[i]);
    search->out_of_memory |= overlay.cursor.out_of_memory;
    return plain ? edges : NULL;
}
