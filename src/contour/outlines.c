/* Every outline of one cave: flood its slice, and walk each wall that no lap has touched yet. */
#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "contour/slice.h"

/* A cell's marks: bit `h` once a walker has stood there with that heading, and FLOODED. */
enum { FLOODED = 1 << 4, TILE_CELLS = 16 * 16 };

typedef struct tile {
    ww_slice_point key;
    uint8_t marks[TILE_CELLS];
} tile;

typedef struct flood {
    ww_slice *slice;
    WW_LIST(tile) tiles;
    uint32_t *slots; /* a hash table of tile numbers plus 1, at most half full */
    size_t slot_count;
    WW_LIST(ww_slice_point) waiting;
    ww_state_list *states;
    WW_LIST(ww_outline) outlines;
} flood;

static uint32_t *slot_of(const flood *work, ww_slice_point key) {
    size_t slot = (size_t)ww_mix(key) & (work->slot_count - 1);
    while (work->slots[slot] && work->tiles.items[work->slots[slot] - 1].key != key)
        slot = (slot + 1) & (work->slot_count - 1);
    return &work->slots[slot];
}

static ww_status add_tile(flood *work, ww_slice_point key, ww_error *error) {
    const ww_allocator *allocator = work->slice->allocator;
    if (work->tiles.count == WW_CONTOUR_MAX_AREA / TILE_CELLS)
        return WW_FAIL(error, WW_TOO_LARGE, "the cave's slice is larger than the limit of %d cells",
                       WW_CONTOUR_MAX_AREA);
    if (!WW_APPEND(allocator, &work->tiles, (tile){.key = key}))
        return ww_fail_memory(error);
    size_t first_unlisted = work->tiles.count - 1;
    if (2 * work->tiles.count > work->slot_count) {
        ww_release(allocator, work->slots);
        work->slot_count = WW_MAX(64, 4 * work->slot_count);
        work->slots = ww_allocate_zeroed(allocator, work->slot_count, sizeof *work->slots);
        if (!work->slots)
            return ww_fail_memory(error);
        first_unlisted = 0;
    }
    for (size_t i = first_unlisted; i < work->tiles.count; i++)
        *slot_of(work, work->tiles.items[i].key) = (uint32_t)i + 1;
    return WW_OK;
}

/* Sets one of a cell's marks, and tells whether it is new. */
static ww_status mark(flood *work, ww_slice_point spot, unsigned bit, bool *fresh,
                      ww_error *error) {
    ww_slice_point key = spot & ~WW_WITHIN_TILE;
    uint32_t number = work->slots ? *slot_of(work, key) : 0;
    if (!number) {
        WW_TRY(add_tile(work, key, error));
        number = (uint32_t)work->tiles.count;
    }
    uint8_t *marks = &work->tiles.items[number - 1].marks[(spot >> 32 & 15) * 16 + (spot & 15)];
    *fresh = !(*marks & bit);
    *marks |= (uint8_t)bit;
    return WW_OK;
}

static bool on_solid(ww_slice *slice, ww_walker walker) {
    ww_slice_point under = ww_slice_step(slice, walker.spot, walker.heading + 1);
    return ww_slice_bounded_matter(slice, under) == WW_SOLID;
}

/* Walks a lap and counts its turns, which tell an outer wall from an island. If any of it is off
 * solid ground, moves `start` there. */
static ww_status survey_lap(ww_slice *slice, ww_walker *start, ww_outline *kind, ww_error *error) {
    const ww_walker first = *start;
    ww_walker walker = first;
    int64_t turns = 0;
    *kind = (ww_outline){.stop = WW_CONTOUR_CLOSED};
    do {
        WW_TRY(ww_slice_pace(slice, error));
        if (ww_walker_choose(slice, ww_slice_bounded_matter, &walker, &turns) == WW_BEYOND) {
            kind->stop = WW_CONTOUR_LEFT_WORLD;
            *start = walker;
        }
    } while (!ww_same_walker(walker, first) && !slice->out_of_memory);
    kind->island = turns < 0;
    return WW_OK;
}

/* Records a lap as one outline, or as one for each stretch on solid ground. */
static ww_status add_lap(flood *work, ww_walker start, ww_error *error) {
    ww_slice *slice = work->slice;
    ww_outline kind;
    WW_TRY(survey_lap(slice, &start, &kind, error));
    ww_walker walker = start;
    int64_t turns = 0;
    bool in_outline = false, fresh = false;
    do {
        bool solid = kind.stop == WW_CONTOUR_CLOSED || on_solid(slice, walker);
        if (solid && !in_outline && !WW_APPEND(slice->allocator, &work->outlines, kind))
            return ww_fail_memory(error);
        if (solid) {
            WW_TRY(mark(work, walker.spot, 1u << walker.heading, &fresh, error));
            WW_TRY(ww_slice_record(slice, walker, work->states, error));
            work->outlines.items[work->outlines.count - 1].count++;
        }
        in_outline = solid;
        ww_walker_choose(slice, ww_slice_bounded_matter, &walker, &turns);
    } while (!ww_same_walker(walker, start) && !slice->out_of_memory);
    return WW_OK;
}

static ww_status enter(flood *work, ww_slice_point spot, ww_error *error) {
    bool fresh = false;
    WW_TRY(mark(work, spot, FLOODED, &fresh, error));
    return !fresh || WW_APPEND(work->slice->allocator, &work->waiting, spot)
               ? WW_OK
               : ww_fail_memory(error);
}

static ww_status look_round(flood *work, ww_slice_point spot, ww_error *error) {
    for (unsigned heading = 0; heading < 4; heading++) {
        ww_slice_point under = ww_slice_step(work->slice, spot, heading + 1);
        ww_matter matter = ww_slice_bounded_matter(work->slice, under);
        bool fresh = false;
        if (matter == WW_OPEN)
            WW_TRY(enter(work, under, error));
        else if (matter == WW_SOLID)
            WW_TRY(mark(work, spot, 1u << heading, &fresh, error));
        if (fresh)
            WW_TRY(add_lap(work, (ww_walker){spot, heading}, error));
    }
    return ww_slice_pace(work->slice, error);
}

/* Breadth first, so that only the flood's edge waits. */
static ww_status run_flood(flood *work, ww_slice_point start, ww_error *error) {
    WW_TRY(enter(work, start, error));
    while (work->waiting.count && !work->slice->out_of_memory) {
        size_t edge = work->waiting.count;
        for (size_t i = 0; i < edge; i++)
            WW_TRY(look_round(work, work->waiting.items[i], error));
        work->waiting.count -= edge;
        memmove(work->waiting.items, work->waiting.items + edge,
                work->waiting.count * sizeof start);
    }
    return WW_OK;
}

ww_status ww_slice_outlines(ww_slice *slice, ww_walker start, ww_state_list *states,
                            ww_contour *contour, ww_error *error) {
    flood work = {.slice = slice, .states = states};
    ww_status status = run_flood(&work, start.spot, error);
    contour->outlines = work.outlines.items;
    contour->outline_count = work.outlines.count;
    ww_release(slice->allocator, work.tiles.items);
    ww_release(slice->allocator, work.slots);
    ww_release(slice->allocator, work.waiting.items);
    return status;
}
