/* The search's slower half: breath, blocks left, changes to the world, and costs that depend on the
 * place. */
#include <stdlib.h>

#include "voxel/moves/work.h"
#include "voxel/plan/search.h"

/* No move reads a block further than this to the side or above. */
enum { REACH = 5 };

static const ww_note *spending_of(const ww_astar *search, const ww_label *label) {
    return &search->notes.items[label->flags & WW_LABEL_HAS_SPENT ? label->note : 0];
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
    if (note.air || note.placed) {
        note.rival = ww_cell_table_get(&search->spenders, cell);
        if (!beats_rivals(search, label.cost, &note))
            return;
        label.flags = WW_LABEL_HAS_SPENT;
        search->out_of_memory |= !ww_cell_table_set(search->allocator, &search->spenders, cell,
                                                    (uint32_t)search->labels.count);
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

/* Whether the search has any use for the edge. */
static bool is_wanted(const ww_astar *search, ww_edge edge, ww_cell to) {
    const ww_tariff *tariff = &search->tariff;
    if ((edge.flags & WW_EDGE_PORTAL) && !ww_goals_met(&search->goals, to))
        return false;
    return !(edge.flags & WW_EDGE_IDLE_DIVE) || tariff->abilities.creative ||
           tariff->depends_on_place || ww_goals_may_be_in_column(&search->goals, to);
}

static void take(ww_astar *search, uint32_t parent, ww_cell from, ww_sight *sight,
                 const ww_choice *choice, ww_edge_id id) {
    const ww_tariff *tariff = &search->tariff;
    ww_edge edge = choice->edge;
    ww_cell to = ww_edge_end(from, edge);
    if (search->out_of_memory || !is_wanted(search, edge, to))
        return;
    uint32_t cost = ww_tariff_cost(tariff, sight, from, choice);
    if (cost == WW_FORBIDDEN)
        return;
    const ww_label *before = &search->labels.items[parent];
    const ww_note *spent = spending_of(search, before);
    uint32_t air = tariff->abilities.creative
                       ? 0
                       : spent->air + ww_air_for(edge, ww_tariff_price(tariff, edge));
    /* One who is out of air may still make for the surface. */
    bool rises = edge.dy > 0 && !edge.dx && !edge.dz && search->notes.items[1].air;
    if (air > tariff->air && !rises)
        return;
    ww_note note = {.edge = edge,
                    .history = ww_label_history(search, before),
                    .air = edge.flags & WW_EDGE_TO_UNDER ? (uint16_t)WW_MIN(air, UINT16_MAX) : 0,
                    .placed = spent->placed};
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
    take_listed(search, parent, from, NULL, edge);
}

/* Lists the route's changes that the moves from `cell` could meet, the latest first. */
static void find_nearby_changes(ww_astar *search, uint32_t history, ww_cell cell) {
    search->nearby.count = 0;
    for (; history; history = search->notes.items[history].history) {
        const ww_note *note = &search->notes.items[history];
        for (uint32_t i = note->change_count; i-- > 0;) {
            ww_change change = search->changes.items[note->first_change + i];
            if (abs(change.cell.x - cell.x) <= REACH && abs(change.cell.z - cell.z) <= REACH &&
                change.cell.y - cell.y <= REACH &&
                !WW_APPEND(search->allocator, &search->nearby, change))
                search->out_of_memory = true;
        }
    }
}

void ww_astar_expand_carefully(ww_astar *search, uint32_t parent, ww_cell from,
                               const ww_edge_id *edges) {
    const ww_tariff *tariff = &search->tariff;
    const ww_label *label = &search->labels.items[parent];
    bool has_blocks = spending_of(search, label)->placed < tariff->abilities.place;
    find_nearby_changes(search, ww_label_history(search, label), from);
    ww_sight sight = ww_sight_of(search->reader.world);
    sight.earlier = search->nearby.items;
    sight.earlier_count = search->nearby.count;

    ww_choices choices;
    choices.count = 0;
    if (edges[0] == WW_UNLISTED || sight.earlier_count)
        ww_list_moves(&sight, from, &choices);
    else
        for (unsigned i = 1; i <= edges[0]; i++)
            take_listed(search, parent, from, &sight, edges[i]);
    if (tariff->works)
        ww_add_work(&sight, &tariff->abilities, has_blocks, from, &choices);
    for (int i = 0; i < choices.count; i++)
        take(search, parent, from, &sight, &choices.items[i], 0);
    search->out_of_memory |= sight.cursor.out_of_memory;
}
