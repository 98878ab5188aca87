#include "voxel/plan/span_rows.h"

/* A span that reaches beyond the world has no floor or no roof there. */
static void find_levels(const ww_spans *spans, ww_span_rows *rows) {
    int32_t lowest = WW_WORLD_MAX_Y, highest = WW_WORLD_MIN_Y;
    for (const ww_span *span = spans->items; span < &spans->items[spans->first[256]]; span++) {
        bool has_floor = span->low >= WW_WORLD_MIN_Y;
        lowest = WW_MIN(lowest, has_floor ? span->low : lowest);
        highest = WW_MAX(highest, ww_highest_spot(span));
        if (WW_UNLIKELY(!has_floor && span->top != INT16_MIN))
            lowest = WW_MIN(lowest, span->top);
    }
    rows->lowest = WW_MIN(lowest, highest) - 2 - WW_JUMP_LEVELS;
    rows->count = highest + 2 + WW_JUMP_LEVELS - rows->lowest;
}

WW_INLINE int32_t level_in(const ww_span_rows *rows, int32_t y) {
    return ww_clamp_level(y - rows->lowest, 0, rows->count - 1);
}

static void set_levels(const ww_span_rows *rows, uint16_t *row, unsigned bit, int32_t lowest,
                       int32_t highest) {
    for (int32_t level = level_in(rows, lowest); level <= level_in(rows, highest); level++)
        row[level] |= (uint16_t)bit;
}

/* The hollows over dry floors are first marked where they begin and end. */
static void fill_row(const ww_spans *spans, const ww_span_rows *rows, int z) {
    uint16_t *hollow = ww_span_row(rows, z, WW_SPAN_HOLLOW);
    uint16_t *takeoff = ww_span_row(rows, z, WW_SPAN_TAKEOFF);
    const ww_span *first = &spans->items[spans->first[z * 16]], *span = first;
    unsigned soft = 0;
    for (unsigned bit = 1; bit >> 16 == 0; bit <<= span++->low == INT16_MIN) {
        uint16_t dry = (uint16_t)(span->kind == WW_SPAN_DRY ? bit : 0);
        hollow[level_in(rows, span->low + 1)] ^= dry;
        hollow[level_in(rows, span->top + 1)] ^= span->top > WW_WORLD_MAX_Y ? 0 : dry;
        takeoff[level_in(rows, span->low)] |= span->low < WW_WORLD_MIN_Y ? 0 : dry;
        soft |= bit ^ dry;
    }
    for (int32_t level = 1, sum = hollow[0]; level < rows->count; level++)
        hollow[level] = (uint16_t)(sum ^= hollow[level]);
    for (; soft; soft &= soft - 1) {
        unsigned bit = soft & -soft;
        for (span = &spans->items[spans->first[z * 16 + ww_lowest_bit(bit)]];
             span->low != INT16_MIN; span++) {
            if (span->kind != WW_SPAN_DRY)
                set_levels(rows, hollow, bit, span->low - 1 - (span->kind != WW_SPAN_WET),
                           span->top);
            if (span->kind == WW_SPAN_ODD)
                set_levels(rows, takeoff, bit, span->low, ww_highest_spot(span) + 1);
        }
    }
}

bool ww_span_rows_make(const ww_allocator *allocator, const ww_spans *spans, ww_slabs *slabs,
                       ww_span_rows *rows) {
    find_levels(spans, rows);
    rows->bits = ww_slabs_cut(allocator, slabs,
                              (size_t)rows->count * 16 * WW_SPAN_PLANES * sizeof *rows->bits);
    for (int z = 0; rows->bits && z < 16; z++)
        fill_row(spans, rows, z);
    return rows->bits;
}
