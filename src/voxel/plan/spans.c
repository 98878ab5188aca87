#include "voxel/plan/spans.h"

#include "voxel/moves/landings.h"
#include "voxel/world/chunk.h"

enum {
    COLUMNS = 256,
    DEEPEST = INT8_MAX,
    MOST_IN_COLUMN = 64, /* before the rest of it is lumped together */
    ROOM_IN_COLUMN = MOST_IN_COLUMN + (WW_WORLD_MAX_Y - WW_WORLD_MIN_Y) / DEEPEST + 8,
    SKY = WW_WORLD_MAX_Y + 16,
    ABYSS = WW_WORLD_MIN_Y - 16
};

/* A bit for each of 64 levels of each column. */
typedef struct layer {
    uint64_t low[COLUMNS], high[COLUMNS]; /* as in ww_masks */
} layer;

static void add_section(const uint32_t *restrict columns, unsigned shift, layer *restrict to) {
    for (int i = 0; i < COLUMNS; i++) {
        to->low[i] |= (uint64_t)(columns[i] & 0xFFFF) << shift;
        to->high[i] |= (uint64_t)(columns[i] >> 16) << shift;
    }
}

static bool read_layers(const ww_host *host, const ww_edge_table *edge_table, const ww_chunk *chunk,
                        int32_t sections, layer *layers) {
    for (int32_t i = 0; i < sections; i++) {
        const ww_masks *masks = ww_masks_make(host, edge_table, chunk->sections[i]);
        if (!masks)
            return false;
        add_section(masks->columns, i % 4 * 16, &layers[i / 4]);
        ww_masks_destroy(&host->allocator, masks);
    }
    return true;
}

/* One column, whose levels count from the chunk's bottom. */
typedef struct column {
    const ww_chunk *chunk;
    const layer *layers;
    int at;
} column;

typedef enum cell_test { IS_CUBE, IS_NO_CUBE, IS_SOFT, IS_NO_WATER } cell_test;

WW_INLINE uint64_t cells_of(column in, int32_t word, cell_test test) {
    uint64_t low = in.layers[word].low[in.at], high = in.layers[word].high[in.at];
    switch (test) {
    case IS_CUBE: return low & ~high;
    case IS_NO_CUBE: return ~low | high;
    case IS_SOFT: return high;
    default: return low | ~high;
    }
}

/* The highest such cell at or under `level`, or -1. */
WW_INLINE int32_t highest_from(column in, int32_t level, cell_test test) {
    for (; level >= 0; level = (level & ~63) - 1) {
        uint64_t cells = cells_of(in, level >> 6, test) << (63 - (level & 63));
        if (cells)
            return level - 63 + ww_highest_bit(cells);
    }
    return -1;
}

static const ww_span column_end = {INT16_MIN, INT16_MIN, 0, WW_SPAN_DRY, 0};

WW_INLINE ww_cell cell_at(column in, int32_t level) {
    return (ww_cell){in.chunk->at.x * 16 + in.at % 16, in.chunk->bottom * 16 + level,
                     in.chunk->at.z * 16 + in.at / 16};
}

static const ww_block_form *form_at(ww_overlay *overlay, column in, int32_t level) {
    return ww_overlay_form(overlay, cell_at(in, level));
}

/* Whether the spots from `low` up to `soft` are as they seem, and falls and swims there as usual.
 */
static bool is_steady(ww_overlay *overlay, column in, int32_t low, int32_t soft) {
    const uint32_t unsteady = WW_TRAIT_DOOR | WW_TRAIT_GATE | WW_TRAIT_TRAPDOOR | WW_TRAIT_COBWEB |
                              WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN;
    for (; soft >= low; soft = highest_from(in, soft - 1, IS_SOFT)) {
        uint32_t traits = form_at(overlay, in, soft)->traits;
        if ((traits & unsteady) || ((traits & WW_LIQUID) && soft > low &&
                                    !(form_at(overlay, in, soft - 1)->traits & WW_LIQUID)))
            return false;
    }
    return true;
}

/* WW_SPAN_KINDS if no span is needed at that height. */
static ww_span_kind kind_at(ww_overlay *overlay, column in, int32_t level, bool is_lowest) {
    ww_spot spot;
    if (!ww_spot_at(overlay, cell_at(in, level), &spot)) {
        bool is_pit = !spot.inside->box_count && form_at(overlay, in, level - 1)->box_count;
        return is_lowest || is_pit ? WW_SPAN_PIT : WW_SPAN_KINDS;
    }
    const ww_block_form *head = form_at(overlay, in, level + 1);
    if (spot.inside->box_count || head->box_count || (spot.floor && !is_lowest))
        return WW_SPAN_ODD;
    if (ww_is_vine(&spot))
        return WW_SPAN_VINE;
    if (spot.hold)
        return ww_cell_kind_of(spot.inside) == WW_CELL_WATER ? WW_SPAN_WET : WW_SPAN_SLOW;
    return ww_is_good_ground(&spot) ? WW_SPAN_DRY : WW_SPAN_ODD;
}

/* A stretch of a column between two cubes. */
typedef struct stretch {
    int32_t low, high; /* the levels of its lowest cell, and of the highest that may be a spot */
    int16_t top;       /* as in ww_span */
} stretch;

WW_INLINE ww_span span_of(column in, int32_t low, int32_t high, int16_t top, ww_span_kind kind) {
    return (ww_span){(int16_t)cell_at(in, low).y, top, (unsigned)(high - low), kind,
                     kind == WW_SPAN_PIT ? 0 : WW_SPAN_UNREACHED};
}

/* Writes a span for each spot, but one for each body of water. */
static ww_span *list_spots(ww_overlay *overlay, column in, stretch room, ww_span *first) {
    ww_span *next = first;
    for (int32_t level = room.high; level >= room.low;) {
        ww_span_kind kind = kind_at(overlay, in, level, level == room.low);
        ww_span span = span_of(in, level, level, room.top, kind);
        if (kind == WW_SPAN_WET && next > first && next[-1].kind == kind &&
            next[-1].low == span.low + 1) {
            next[-1].low--;
            next[-1].depth++;
        } else if (kind != WW_SPAN_KINDS) {
            *next++ = span;
        }
        level = WW_MIN(level - 1, WW_MAX(highest_from(in, level - 1, IS_SOFT) + 1, room.low));
    }
    return next;
}

/* Lets every level be a spot. */
static ww_span *list_odd(column in, stretch room, ww_span *next) {
    for (int32_t high = room.high; high >= room.low; high -= DEEPEST + 1)
        *next++ = span_of(in, WW_MAX(high - DEEPEST, room.low), high, room.top, WW_SPAN_ODD);
    return next;
}

/* `soft` is the highest cell that is not air. A spot may lie on top of it, unless it is water. */
static WW_NOINLINE ww_span *list_soft(column in, stretch room, int32_t soft, ww_span *next,
                                      const ww_span *end) {
    bool is_wet = highest_from(in, soft, IS_NO_WATER) < room.low;
    room.high = WW_MIN(soft + !is_wet, room.top - cell_at(in, 0).y);
    if (is_wet && room.low && room.high - room.low <= DEEPEST) {
        *next = span_of(in, room.low, room.high, room.top, WW_SPAN_WET);
        return next + 1;
    }
    ww_overlay overlay = {.cursor.chunk = in.chunk}; /* which has all that a spot depends on */
    return room.low && room.high - room.low < end - next && is_steady(&overlay, in, room.low, soft)
               ? list_spots(&overlay, in, room, next)
               : list_odd(in, room, next);
}

/* `roof` is a level of air over all blocks. Returns the end of what it has written. */
static ww_span *list_column(column in, int32_t roof, ww_span *next) {
    const ww_span *end = next + MOST_IN_COLUMN;
    int32_t soft = highest_from(in, roof, IS_SOFT);
    for (int32_t head = roof, low; head >= 0; head = highest_from(in, low - 1, IS_NO_CUBE)) {
        bool is_full = next >= end;
        low = WW_UNLIKELY(is_full) ? 0 : highest_from(in, head, IS_CUBE) + 1;
        if (low == head && low)
            continue;
        stretch room = {low, head - 1, (int16_t)(head == roof ? SKY : cell_at(in, head - 1).y)};
        soft = soft > head ? highest_from(in, head, IS_SOFT) : soft;
        if (WW_UNLIKELY(is_full))
            next = list_odd(in, room, next);
        else if (soft >= low)
            next = list_soft(in, room, soft, next, end);
        else if (low)
            *next++ = span_of(in, low, low, room.top, WW_SPAN_DRY);
        if (!low) /* over the void */
            *next++ = (ww_span){ABYSS, room.top, 0, WW_SPAN_DRY, 0};
    }
    return next;
}

static void list_columns(column in, int32_t roof, ww_spans *spans) {
    ww_span *next = spans->items;
    for (in.at = 0; in.at < COLUMNS; in.at++) {
        spans->first[in.at] = (uint16_t)(next - spans->items);
        next = ww_chunk_known(in.chunk) ? list_column(in, roof, next) : next;
        *next++ = column_end;
    }
    spans->first[COLUMNS] = (uint16_t)(next - spans->items);
    *next = column_end;
}

static size_t bytes_of(size_t spans) {
    return sizeof(ww_spans) + (spans + 1) * sizeof(ww_span);
}

ww_spans *ww_spans_of(const ww_host *host, const ww_edge_table *edge_table, const ww_chunk *chunk,
                      ww_slabs *slabs) {
    const ww_allocator *allocator = &host->allocator;
    int32_t sections = chunk->count;
    while (sections && chunk->sections[sections - 1] == &ww_air_section)
        sections--;
    layer *layers = ww_allocate_zeroed(allocator, (size_t)sections / 4 + 1, sizeof *layers);
    ww_spans *draft = ww_allocate(allocator, 1, bytes_of((size_t)COLUMNS * ROOM_IN_COLUMN));
    ww_spans *spans = NULL;
    if (layers && draft && read_layers(host, edge_table, chunk, sections, layers)) {
        list_columns((column){chunk, layers, 0}, sections * 16 + 1, draft);
        spans = ww_slabs_cut(allocator, slabs, bytes_of(draft->first[COLUMNS]));
    }
    if (spans)
        memcpy(spans, draft, bytes_of(draft->first[COLUMNS]));
    ww_release(allocator, draft);
    ww_release(allocator, layers);
    return spans;
}
