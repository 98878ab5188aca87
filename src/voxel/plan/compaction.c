#include "voxel/plan/search.h"

enum {
    LABELS_BETWEEN = 150000,

    /* So many of the latest labels keep their tiles. */
    RECENT_LABELS = 1 << 16,
    BIT_WORDS = sizeof(ww_patch_bits) / sizeof(uint32_t),
    COLUMNS = WW_PATCH_SIDE * WW_PATCH_SIDE
};

/* ---- The shelf ---- */

void ww_shelf_clear(ww_shelf *shelf) {
    shelf->due = LABELS_BETWEEN;
    shelf->words.count = shelf->corners.count = 0;
    shelf->most_bytes = 0;
    ww_cell_table_clear(&shelf->places);
}

void ww_shelf_release(const ww_allocator *allocator, ww_shelf *shelf) {
    ww_release(allocator, shelf->words.items);
    ww_release(allocator, shelf->corners.items);
    ww_release(allocator, shelf->places.entries);
}

const ww_patch_bits *ww_shelved_cells(const ww_shelf *shelf, ww_cell corner) {
    uint32_t place = ww_cell_table_get(&shelf->places, corner);
    return place ? (const ww_patch_bits *)&shelf->words.items[place - 1] : NULL;
}

void ww_unshelve(ww_astar *search, uint32_t tile) {
    ww_astar_tile *made = &search->tiles.items[tile];
    const ww_patch_bits *reached = ww_shelved_cells(&search->shelf, made->patch.corner);
    if (!reached)
        return;
    const uint32_t *costs = (const uint32_t *)(reached + 1);
    uint32_t *best = &search->best.items[(size_t)tile * WW_PATCH_CELLS];
    made->closed = *reached;
    for (int column = 0; column < COLUMNS; column++)
        for (unsigned left = reached->columns[column]; left; left &= left - 1)
            best[ww_lowest_bit(left) * COLUMNS + column] = *costs++;
}

/* No label waits in the tile, so its closed cells are all that have been reached. */
static bool shelve(ww_astar *search, size_t tile) {
    static const ww_patch_bits none;
    ww_shelf *shelf = &search->shelf;
    const ww_astar_tile *old = &search->tiles.items[tile];
    const ww_patch_bits *known = ww_shelved_cells(shelf, old->patch.corner);
    if (!memcmp(&old->closed, known ? known : &none, sizeof none))
        return true;
    size_t first = shelf->words.count;
    if (!WW_RESERVE(search->allocator, &shelf->words, first + BIT_WORDS + WW_PATCH_CELLS))
        return false;
    memcpy(&shelf->words.items[first], &old->closed, sizeof old->closed);
    shelf->words.count += BIT_WORDS;
    const uint32_t *best = &search->best.items[tile * WW_PATCH_CELLS];
    for (int column = 0; column < COLUMNS; column++)
        for (unsigned left = old->closed.columns[column]; left; left &= left - 1)
            shelf->words.items[shelf->words.count++] = best[ww_lowest_bit(left) * COLUMNS + column];
    return ww_cell_table_set(search->allocator, &shelf->places, old->patch.corner,
                             (uint32_t)first + 1);
}

/* ---- Choosing what stays ---- */

/* Each holds 0 for what is dropped. The rest is first marked, and then given its new number. */
typedef struct renumbering {
    uint32_t *labels, *states, *tiles;
    uint32_t *shelved; /* by tile, the `at` of its first cell if it is shelved with labels in it */
} renumbering;

static void mark_label(void *marks, uint32_t label) {
    ((uint32_t *)marks)[label] = 1;
}

/* Whether it is among those of its cell that have spent something. */
static bool is_chained(const ww_label *label) {
    return !(label->at & WW_SHELVED) &&
           (label->flags & (WW_LABEL_USES_RESOURCES | WW_LABEL_DOMINATED)) ==
               WW_LABEL_USES_RESOURCES;
}

/* A label that has taken damage keeps its tile, or its cell could be reached again for ever. A
 * diver's air puts an end to that. */
static void mark_tiles(const ww_astar *search, renumbering to) {
    size_t first_recent = search->labels.count - WW_MIN(search->labels.count / 4, RECENT_LABELS);
    for (size_t i = 1; i < search->labels.count; i++) {
        const ww_label *label = &search->labels.items[i];
        if (!(label->at & WW_SHELVED))
            to.tiles[label->at / WW_PATCH_CELLS] |=
                to.labels[i] || i >= first_recent ||
                (is_chained(label) && !search->states.items[label->state].air);
    }
}

/* A label comes after its parent, and a route's states belong to its own labels. */
static void mark(const ww_astar *search, uint32_t kept, renumbering to) {
    ww_sweep_each_queued(search, mark_label, to.labels);
    for (size_t band = 0; band < WW_COUNT(search->sweep.takeoffs); band++)
        for (size_t i = 0; i < search->sweep.takeoffs[band].count; i++)
            to.labels[search->sweep.takeoffs[band].items[i].label] = 1;
    to.labels[1] = 1;
    mark_tiles(search, to);
    to.labels[kept] = 1;
    for (size_t i = search->labels.count; --i;) {
        const ww_label *label = &search->labels.items[i];
        uint32_t stays = to.labels[i] |= is_chained(label) && to.tiles[label->at / WW_PATCH_CELLS];
        to.labels[label->parent] |= stays;
        to.states[label->state] |= stays;
    }
}

/* Returns the new count. */
static size_t number_marked(uint32_t *marks, size_t count) {
    uint32_t next = 1;
    marks[0] = 0;
    for (size_t i = 1; i < count; i++) {
        uint32_t stays = marks[i];
        marks[i] = next & -stays;
        next += stays;
    }
    return next;
}

/* ---- Moving it ---- */

static uint32_t moved_place(uint32_t at, renumbering to) {
    return to.tiles[at / WW_PATCH_CELLS] * WW_PATCH_CELLS + at % WW_PATCH_CELLS;
}

/* The same for a label whose tile may be shelved. */
static uint32_t moved_label_place(ww_astar *search, uint32_t at, renumbering to) {
    ww_shelf *shelf = &search->shelf;
    uint32_t tile = at / WW_PATCH_CELLS;
    if (at & WW_SHELVED)
        return at;
    if (to.tiles[tile])
        return moved_place(at, to);
    if (!to.shelved[tile]) {
        to.shelved[tile] = WW_SHELVED + (uint32_t)shelf->corners.count * WW_PATCH_CELLS;
        search->out_of_memory |=
            shelf->corners.count == WW_SHELVED / WW_PATCH_CELLS ||
            !WW_APPEND(search->allocator, &shelf->corners, search->tiles.items[tile].patch.corner);
    }
    return to.shelved[tile] + at % WW_PATCH_CELLS;
}

static void move_labels(ww_astar *search, renumbering to) {
    for (size_t i = 1; i < search->labels.count; i++) {
        if (!to.labels[i])
            continue;
        ww_label label = search->labels.items[i];
        label.at = moved_label_place(search, label.at, to);
        label.parent = to.labels[label.parent];
        label.next_in_queue = to.labels[label.next_in_queue];
        label.state = to.states[label.state];
        search->labels.items[to.labels[i]] = label;
    }
    for (size_t i = 1; i < search->states.count; i++) {
        if (!to.states[i])
            continue;
        ww_label_state state = search->states.items[i];
        state.history = to.states[state.history];
        search->states.items[to.states[i]] = state;
    }
}

static bool chain_resource_labels(ww_astar *search) {
    search->resource_labels.count = 0;
    for (uint32_t i = 1; i < search->labels.count; i++) {
        const ww_label *label = &search->labels.items[i];
        if (!is_chained(label))
            continue;
        search->states.items[label->state].next_at_cell =
            ww_astar_resource_label(search, label->at);
        if (!ww_astar_set_resource_label(search, label->at, i))
            return false;
    }
    return true;
}

static bool move_tiles(ww_astar *search, renumbering to) {
    ww_cell_table_clear(&search->tile_numbers);
    for (size_t i = 1; i < search->tiles.count; i++) {
        if (!to.tiles[i]) {
            if (!shelve(search, i))
                return false;
            continue;
        }
        ww_astar_tile *tile = &search->tiles.items[to.tiles[i]];
        if (to.tiles[i] != i) {
            *tile = search->tiles.items[i];
            memcpy(&search->best.items[(size_t)to.tiles[i] * WW_PATCH_CELLS],
                   &search->best.items[i * WW_PATCH_CELLS], WW_PATCH_CELLS * sizeof(uint32_t));
        }
        for (size_t link = 0; link < WW_COUNT(tile->around); link++)
            tile->around[link] = moved_place(tile->around[link], to);
        tile->resource_labels = 0;
        if (!ww_cell_table_set(search->allocator, &search->tile_numbers, tile->patch.corner,
                               to.tiles[i]))
            return false;
    }
    return true;
}

static void renumber_queue(ww_queue *queue, const uint32_t *labels) {
    for (size_t i = 0; i < WW_BUCKETS; i++)
        queue->first[i] = labels[queue->first[i]];
    for (size_t i = 0; i < queue->others.count; i++)
        queue->others.items[i].value = labels[queue->others.items[i].value];
}

static void renumber_takeoffs(ww_takeoffs *takeoffs, renumbering to) {
    for (size_t i = 0; i < takeoffs->count; i++) {
        ww_takeoff *from = &takeoffs->items[i];
        from->at = moved_place(from->at, to);
        from->label = to.labels[from->label];
    }
}

void ww_astar_compact(ww_astar *search, uint32_t *kept) {
    size_t labels = search->labels.count, states = search->states.count,
           tiles = search->tiles.count;
    uint32_t *all = ww_allocate_zeroed(search->allocator, labels + states + 2 * tiles, sizeof *all);
    if (!all) {
        search->out_of_memory = true;
        return;
    }
    search->shelf.most_bytes = ww_astar_bytes(search);
    renumbering to = {all, all + labels, all + labels + states, all + labels + states + tiles};
    mark(search, *kept, to);
    labels = number_marked(to.labels, labels);
    states = number_marked(to.states, states);
    tiles = number_marked(to.tiles, tiles);
    move_labels(search, to);
    search->out_of_memory |= !move_tiles(search, to);
    renumber_queue(&search->queue, to.labels);
    renumber_queue(&search->sweep.wave, to.labels);
    for (size_t band = 0; band < WW_COUNT(search->sweep.takeoffs); band++)
        renumber_takeoffs(&search->sweep.takeoffs[band], to);
    *kept = to.labels[*kept];
    search->labels.count = labels;
    search->states.count = states;
    search->tiles.count = tiles;
    search->best.count = tiles * WW_PATCH_CELLS;
    search->out_of_memory = search->out_of_memory || !chain_resource_labels(search);
    search->shelf.due = labels + WW_MAX(labels / 2, (size_t)LABELS_BETWEEN);
    ww_release(search->allocator, all);
}
