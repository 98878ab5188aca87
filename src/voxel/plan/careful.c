/* The search's slower half: breath, blocks left, changes to the world, and costs that depend on the
 * place. */
#include <stdlib.h>

#include "voxel/moves/work.h"
#include "voxel/plan/search.h"
#include "voxel/world/chunk.h"

/* No move reads a block further than this to the side or above. */
enum { REACH = 5 };

static uint32_t air_spent(const ww_astar *search, const ww_label *label) {
    return label->flags & WW_LABEL_HAS_SPENT ? search->notes.items[label->note].air : 0;
}

static uint16_t blocks_placed(const ww_astar *search, const ww_label *label) {
    return search->notes.items[ww_label_history(search, label)].placed;
}

/* Whether no rival costs and spends as little. Marks those that this label outdoes. */
static bool beats_rivals(ww_astar *search, uint32_t cost, const ww_note *note) {
    for (uint32_t number = note->rival; number;) {
        ww_label *rival = &search->labels.items[number];
        const ww_note *spent = &search->notes.items[rival->note];
        if (rival->cost <= cost && spent->air <= note->air && spent->placed <= note->placed)
            return false;
        if (rival->cost >= cost && spent->air >= note->air && spent->placed >= note->placed)
            rival->flags |= WW_LABEL_OUTDONE;
        number = spent->rival;
    }
    return true;
}

static bool keep_note(ww_astar *search, ww_note note, const ww_changes *changes) {
    note.first_change = (uint32_t)search->changes.count;
    note.change_count = (uint16_t)changes->count;
    for (int i = 0; i < changes->count; i++)
        if (!WW_APPEND(search->allocator, &search->changes, changes->items[i]))
            return false;
    return WW_APPEND(search->allocator, &search->notes, note);
}

/* Queues a label for `cell` unless one as good is there. */
static void offer(ww_astar *search, ww_label label, ww_cell cell, ww_note note,
                  const ww_changes *changes) {
    label.at = ww_astar_locate(search, cell);
    if (!label.at || ~label.cost <= search->best.items[label.at])
        return;
    if (note.air || (note.placed && search->saves_blocks)) {
        ww_cell_table *spenders = ww_astar_spenders(search, cell);
        note.rival = ww_cell_table_get(spenders, cell);
        if (!beats_rivals(search, label.cost, &note))
            return;
        label.flags = WW_LABEL_HAS_SPENT;
        search->out_of_memory |=
            !ww_cell_table_set(search->allocator, spenders, cell, (uint32_t)search->labels.count);
    } else {
        search->best.items[label.at] = ~label.cost;
    }
    label.note = note.history;
    if (label.flags || changes->count || !label.edge) {
        label.edge = 0;
        label.note = (uint32_t)search->notes.count;
        search->out_of_memory |= !keep_note(search, note, changes);
    }
    if (!search->out_of_memory)
        ww_astar_queue(search, label, cell, cell.y * WW_SHAPE_UNITS + note.edge.fraction);
}

void ww_astar_add_start(ww_astar *search, ww_cell start) {
    ww_sight sight = ww_sight_of(search->reader.world);
    ww_note note = {.edge.move = WW_MOVE_START};
    ww_spot spot;
    if (ww_spot_at(&sight, start, &spot)) {
        note.edge.fraction = (spot.feet - start.y * WW_BLOCK) / WW_PER_SHAPE_UNIT;
        note.edge.flags = spot.submerged ? WW_EDGE_TO_UNDER : 0;
        if (spot.submerged && !search->tariff.abilities.creative)
            note.air =
                (uint16_t)((ww_abilities_defaults().breath - search->tariff.abilities.breath) *
                           WW_TICK);
    }
    if (!ww_astar_failed(search))
        offer(search, (ww_label){0}, start, note, &(ww_changes){0});
}

static bool is_even_round(ww_astar *search, uint32_t at) {
    ww_astar_tile *tile = &search->tiles.items[at / WW_PATCH_CELLS];
    if (search->tariff.depends_on_place && !tile->surveyed) {
        ww_cell low = tile->patch.corner;
        enum { FAR = WW_PATCH_SIDE + REACH };
        ww_box reach = {{low.x - REACH, low.y - FAR, low.z - REACH},
                        {low.x + FAR, low.y + FAR, low.z + FAR}};
        tile->uneven = !ww_tariff_is_even_in(&search->tariff, search->reader.world, reach);
        tile->surveyed = true;
    }
    return !tile->uneven;
}

/* Whether the search has any use for the edge. */
static bool is_wanted(ww_astar *search, uint32_t at, ww_edge edge, ww_cell to) {
    if ((edge.flags & WW_EDGE_PORTAL) && !ww_goals_met(&search->goals, to))
        return false;
    return !(edge.flags & WW_EDGE_IDLE_DIVE) || search->tariff.abilities.creative ||
           !is_even_round(search, at) || ww_goals_may_be_in_column(&search->goals, to);
}

static void take(ww_astar *search, uint32_t parent, ww_cell from, ww_sight *sight,
                 const ww_choice *choice, ww_edge_id id) {
    ww_tariff *tariff = &search->tariff;
    const ww_label *before = &search->labels.items[parent];
    ww_edge edge = choice->edge;
    ww_cell to = ww_edge_end(from, edge);
    if (search->out_of_memory || !is_wanted(search, before->at, edge, to))
        return;
    uint32_t cost = ww_tariff_cost(tariff, sight, from, choice);
    if (cost == WW_FORBIDDEN)
        return;
    uint32_t air = tariff->abilities.creative ? 0
                                              : air_spent(search, before) +
                                                    ww_air_for(edge, ww_tariff_price(tariff, edge));
    /* One who starts out of air may still make for the surface. */
    bool escapes = search->notes.items[1].air && !edge.dx && !edge.dz && edge.dy > 0;
    if (air > tariff->air && !escapes)
        return;
    ww_note note = {.edge = edge,
                    .history = ww_label_history(search, before),
                    .air = edge.flags & WW_EDGE_TO_UNDER ? (uint16_t)WW_MIN(air, UINT16_MAX) : 0,
                    .placed = blocks_placed(search, before)};
    for (int i = 0; i < choice->changes.count; i++)
        note.placed += choice->changes.items[i].kind == WW_CHANGE_PLACE;
    offer(search, (ww_label){.cost = before->cost + cost, .parent = parent, .edge = id}, to, note,
          &choice->changes);
}

static void take_listed(ww_astar *search, uint32_t parent, ww_cell from, ww_sight *sight,
                        ww_edge_id edge) {
    ww_choice choice;
    choice.edge = search->reader.catalogue->edges[edge];
    choice.changes.count = 0;
    take(search, parent, from, sight, &choice, edge);
}

void ww_astar_take_edge(ww_astar *search, uint32_t parent, ww_cell from, ww_edge_id edge) {
    ww_sight sight = ww_sight_of(search->reader.world);
    take_listed(search, parent, from, &sight, edge);
    search->out_of_memory |= sight.cursor.out_of_memory;
}

/* The world with those of the route's changes that the moves from `cell` could meet. */
static ww_sight sight_from(ww_astar *search, uint32_t history, ww_cell cell) {
    ww_sight sight = ww_sight_of(search->reader.world);
    search->nearby.count = 0;
    for (; history; history = search->notes.items[history].history) {
        const ww_note *note = &search->notes.items[history];
        for (uint32_t i = note->change_count; i-- > 0;) {
            const ww_change *change = &search->changes.items[note->first_change + i];
            if (abs(change->cell.x - cell.x) > REACH || abs(change->cell.z - cell.z) > REACH ||
                change->cell.y - cell.y > REACH)
                continue;
            sight.filter |= ww_filter_of(change->cell);
            search->out_of_memory |= !WW_APPEND(search->allocator, &search->nearby, *change);
        }
    }
    sight.earlier = search->nearby.items;
    sight.earlier_count = search->nearby.count;
    return sight;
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

static void take_all(ww_astar *search, uint32_t parent, ww_cell from, ww_sight *sight,
                     const ww_choices *choices) {
    for (int i = 0; i < choices->count; i++)
        take(search, parent, from, sight, &choices->items[i], 0);
    search->out_of_memory |= sight->cursor.out_of_memory;
}

void ww_astar_expand_work(ww_astar *search, uint32_t parent, ww_cell from) {
    const ww_label label = search->labels.items[parent];
    ww_tariff *tariff = &search->tariff;
    bool has_blocks = blocks_placed(search, &label) < tariff->abilities.place;
    search->ran_out_of_blocks |= tariff->abilities.place && !has_blocks;
    ww_sight sight = sight_from(search, ww_label_history(search, &label), from);
    ww_patch patch = search->tiles.items[label.at / WW_PATCH_CELLS].patch; /* tiles may move */
    ww_worker worker = {.stance = {&search->reader, &patch, from, &sight},
                        .sight = &sight,
                        .abilities = &tariff->abilities,
                        .verdicts = &tariff->verdicts,
                        .has_blocks = has_blocks,
                        .is_wanted = is_work_wanted,
                        .user = &(work_site){search, label.cost}};
    ww_choices choices;
    choices.count = 0;
    ww_add_work(&worker, &choices);
    take_all(search, parent, from, &sight, &choices);
}

static void queue_work(ww_astar *search, ww_label label, ww_cell cell) {
    ww_edge edge = ww_label_edge(search, &label);
    label.flags |= WW_LABEL_FOR_WORK;
    if (!(edge.flags & WW_EDGE_TO_WATER))
        ww_astar_queue(search, label, cell, cell.y * WW_SHAPE_UNITS + edge.fraction);
}

const ww_edge_id *ww_astar_expand_carefully(ww_astar *search, uint32_t parent, ww_cell from,
                                            const ww_edge_id *edges) {
    const ww_label label = search->labels.items[parent];
    bool works = search->tariff.works;
    if (works)
        queue_work(search, label, from);
    bool plain = !(label.flags & WW_LABEL_HAS_SPENT) && is_even_round(search, label.at);
    uint32_t history = ww_label_history(search, &label);
    if (plain && edges[0] != WW_UNLISTED && !(works && history))
        return edges;
    ww_sight sight = sight_from(search, history, from);
    if (works && sight.earlier_count) {
        ww_find_edges(&(ww_stance){
            &search->reader, &search->tiles.items[label.at / WW_PATCH_CELLS].patch, from, &sight});
        edges = search->reader.list;
    }
    if (edges[0] == WW_UNLISTED) {
        ww_choices choices;
        ww_list_moves(&sight, from, &choices);
        take_all(search, parent, from, &sight, &choices);
        return NULL;
    }
    for (unsigned i = 1; !plain && i <= edges[0]; i++)
        take_listed(search, parent, from, &sight, edges[i]);
    search->out_of_memory |= sight.cursor.out_of_memory;
    return plain ? edges : NULL;
}
