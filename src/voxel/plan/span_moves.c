/* The relaxed moves, found backward from the span that they end in. How the ground rises and falls
 * cannot be predicted, so the common cases have few branches. */
#include "voxel/plan/span_search.h"

/* A span whose cost a move may lower, and its column counted from the corner of the end's chunk. */
typedef struct gain {
    ww_span *span;
    uint32_t cost;
    int16_t x, z;
} gain;

static inline void offer(const ww_span_end *to, gain from) {
    ww_span_offer(to, from.x, from.z, from.span, from.cost);
}

/* ---- Steps ---- */

/* What a span in the next column is to the end. */
WW_INLINE const ww_span_neighbour *neighbour(const ww_span_end *to, const ww_span *from,
                                             bool is_dry) {
    int32_t fall =
        is_dry ? ww_clamp_level(to->low, from->low, ww_highest_spot(from)) - to->low
               : WW_MAX(from->low - to->high, 0) - WW_MAX(to->low - ww_highest_spot(from), 0);
    return &to->search->rules
                .steps[is_dry ? WW_SPAN_DRY : to->kind][from->kind]
                      [WW_SPAN_RISE + ww_clamp_level(fall, -WW_SPAN_RISE, WW_SPAN_FALL)];
}

/* Sets the cost of the step from a span, and returns its `side`. A diagonal traverse needs room on
 * both sides at its higher end. A jump round the corner needs some on one side, and may come out
 * from under a roof that is lower than its end. */
WW_INLINE unsigned step_to_dry(const ww_span_end *to, gain *from, int heading,
                               const unsigned sides[WW_LEVEL_HEADINGS]) {
    enum { FLAGS = 0xFFFF & ~WW_SIDE_ROOM };
    static const uint16_t under_roof[] = {0, FLAGS | 1, FLAGS | 3, FLAGS | 7, FLAGS | 15, 0xFFFF};
    const ww_span_neighbour *next = neighbour(to, from->span, true);
    int32_t room = ww_clamp_level(from->span->top + 1 - to->low, 0, WW_SPAN_FALL + 1);
    ww_span_step step = room ? WW_SPAN_STRAIGHT : WW_SPAN_BARRED;
    if (heading >= WW_STRAIGHT_HEADINGS) {
        unsigned left = sides[heading % 4], right = sides[(heading + 1) % 4], either = left | right;
        unsigned is_clear = ((left & right & next->room) != 0) & !(either & next->vines);
        step = WW_SPAN_BARRED + (either != 0) + (is_clear << (either / WW_SIDE_IS_ODD & 1));
    }
    from->cost = to->cost + next->costs[step];
    return next->side & under_roof[room];
}

static WW_NOINLINE unsigned take_lower_steps(const ww_span_end *to, gain from, int heading,
                                             const unsigned sides[WW_LEVEL_HEADINGS]) {
    unsigned side = 0;
    while ((++from.span)->top >= to->low - 1) {
        side |= step_to_dry(to, &from, heading, sides);
        offer(to, from);
    }
    return side;
}

WW_INLINE void take_steps_to_dry(const ww_span_end *to) {
    int32_t highest =
        to->search->rules.falls_far ? to->top : WW_MIN(to->top, to->low + WW_SAFE_CELLS);
    ww_span *next[WW_LEVEL_HEADINGS];
    gain gains[WW_LEVEL_HEADINGS];
    unsigned sides[WW_LEVEL_HEADINGS], hollow = 0;
    size_t count = 0;
#ifndef __OPTIMIZE_SIZE__
#pragma GCC unroll 8
#endif
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        int x = to->x + ww_heading_x[heading], z = to->z + ww_heading_z[heading];
        ww_span *span = next[heading] = ww_span_under(ww_spans_near(to, x, z), highest);
        gain from = {span, 0, (int16_t)x, (int16_t)z};
        sides[heading] = step_to_dry(to, &from, heading, sides);
        gains[count] = from;
        count += from.cost < span->cost;
        if (WW_UNLIKELY(WW_MIN(span[1].top, span->top) >= to->low - 1))
            sides[heading] |= take_lower_steps(to, from, heading, sides);
        hollow |= sides[heading] / WW_SIDE_IS_HOLLOW << heading;
    }
    for (size_t i = 0; i < count; i++)
        offer(to, gains[i]);
    if (hollow)
        ww_span_take_jumps(to, hollow, highest == to->low + WW_SAFE_CELLS ? next : NULL);
}

/* As ww_gap_may_arrive has it, for the last column before an end that is not dry. */
WW_INLINE bool may_jump_over(const ww_span_end *to, const ww_span *last) {
    return to->kind != WW_SPAN_WET || last->kind != WW_SPAN_WET || last->low > to->high ||
           ww_highest_spot(last) < to->high;
}

/* The highest level from which a fall may end in the span. Four vines catch the fastest. */
static int32_t highest_fall(const ww_span_end *to, const ww_span *span) {
    enum { CATCHING = 4 };
    bool is_caught = span - ww_spans_near(to, to->x, to->z) >= CATCHING;
    for (int i = 1; is_caught && i <= CATCHING; i++)
        is_caught = span[-i].kind == WW_SPAN_VINE && span[-i].low == to->high + i;
    return is_caught ? to->high + 1 : to->top;
}

static WW_NOINLINE void take_other_steps(const ww_span_end *to, int32_t highest) {
    unsigned hollow = to->kind == WW_SPAN_WET ? 0 : to->kind == WW_SPAN_VINE ? 0xF : 0xFF;
    bool has_room[WW_LEVEL_HEADINGS] = {0};
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        int x = to->x + ww_heading_x[heading], z = to->z + ww_heading_z[heading];
        bool is_diagonal = heading >= WW_STRAIGHT_HEADINGS;
        ww_span_step step =
            is_diagonal ? WW_SPAN_BARRED + has_room[heading % 4] + has_room[(heading + 1) % 4]
                        : WW_SPAN_STRAIGHT;
        ww_span *from = ww_span_under(ww_spans_near(to, x, z), to->top);
        has_room[heading] = from->top >= to->low;
        for (from = ww_span_under(from, highest); from->top >= to->low - is_diagonal; from++) {
            ww_span_offer(to, x, z, from, to->cost + neighbour(to, from, false)->costs[step]);
            hollow |= (unsigned)(from->top >= to->high && may_jump_over(to, from)) << heading;
        }
    }
    if (hollow)
        ww_span_take_jumps(to, hollow, NULL);
}

/* From the spans over and under the end that share its roof. */
static WW_NOINLINE void take_climbs(const ww_span_end *to, ww_span *span) {
    int32_t highest = highest_fall(to, span);
    for (ww_span *from = ww_span_under(ww_spans_near(to, to->x, to->z), highest); from < span;
         from++)
        ww_span_offer(to, to->x, to->z, from,
                      to->cost + (from->kind == WW_SPAN_VINE ? WW_LEAST_DESCENT : 0));
    ww_span *under = span + 1;
    uint32_t effort = under->kind == WW_SPAN_VINE ? WW_LEAST_CLIMB : WW_LEAST_JUMP;
    bool is_whole = to->kind != WW_SPAN_ODD && under->kind != WW_SPAN_ODD;
    if (under->top == to->top && ww_highest_spot(under) == to->low - 1)
        ww_span_offer(to, to->x, to->z, under, to->cost + (is_whole ? WW_LEAST_LIFT + effort : 0));
}

/* ---- Last resorts ----
 *
 * They cost so much that little is lost by letting one lead, through anything and with no time for
 * the way, from anywhere in the nine quarters round its end. Only its heights are checked. */

enum {
    RESORT_BANDS = (WW_LAST_RESORT_COST - WW_SPAN_RESORT_DELAY) / WW_SPAN_BAND,
    LOWEST_HEIGHT = -64,
    HEIGHT_STEP = 4
};
_Static_assert(WW_GAP_REACH <= 8, "a last resort begins in the quarter of its end, or the next");
_Static_assert((int)RESORT_BANDS < WW_SPAN_BANDS, "each has a list");

/* The first and the last bit stand for all heights beyond them. */
WW_INLINE uint64_t heights_of(int32_t lowest, int32_t highest) {
    uint32_t first =
        (uint32_t)ww_clamp_level(lowest - LOWEST_HEIGHT, 0, 63 * HEIGHT_STEP) / HEIGHT_STEP;
    uint32_t last =
        (uint32_t)ww_clamp_level(highest - LOWEST_HEIGHT, 0, 63 * HEIGHT_STEP) / HEIGHT_STEP;
    return ((uint64_t)2 << last) - ((uint64_t)1 << first);
}

WW_INLINE void seek_resorts(const ww_span_end *to, unsigned quarter) {
    ww_span_search *search = to->search;
    bool is_hard = to->kind == WW_SPAN_DRY && !search->rules.falls_far;
    uint64_t heights =
        heights_of((to->kind == WW_SPAN_WET ? to->high : to->low) - search->rules.resort_rise,
                   is_hard ? to->high + WW_SAFE_CELLS : WW_WORLD_MAX_Y);
    heights &= ~to->chunk->sought[quarter];
    if (WW_LIKELY(!heights))
        return;
    to->chunk->sought[quarter] |= heights;
    search->out_of_memory |= !WW_APPEND(
        search->allocator, &search->resorts[(search->band + RESORT_BANDS) % WW_SPAN_BANDS],
        (ww_span_resorts){to->chunk, heights, quarter});
}

static void take_resort(ww_span_search *search, ww_span_chunk *chunk, unsigned column, int32_t y) {
    ww_span *span = ww_span_under(&chunk->spans->items[chunk->spans->first[column]], y);
    uint32_t key = (search->band + 1) * WW_SPAN_BAND;
    uint32_t cost = key - WW_MIN(ww_walk_to_column(search, chunk, column), key);
    if (cost < span->cost)
        ww_span_queue(search, chunk, column, span, cost);
}

static void take_resorts_from(ww_span_search *search, ww_span_resorts from) {
    const ww_span_rows *rows = &from.chunk->rows;
    unsigned columns = 0xFFU << from.quarter % 2 * 8;
    for (uint64_t left = from.heights; left; left &= left - 1) {
        int32_t bit = ww_lowest_bit(left), first = LOWEST_HEIGHT + bit * HEIGHT_STEP - rows->lowest;
        int32_t end = bit == 63 ? rows->count : WW_MIN(first + HEIGHT_STEP, rows->count);
        for (int32_t level = bit ? WW_MAX(first, 0) : 0; level < end; level++)
            for (int z = (int)from.quarter / 2 * 8, last = z + 7; z <= last; z++)
                for (unsigned x = ww_span_row(rows, z, WW_SPAN_TAKEOFF)[level] & columns; x;
                     x &= x - 1)
                    take_resort(search, from.chunk, (unsigned)(z * 16 + ww_lowest_bit(x)),
                                rows->lowest + level);
    }
}

/* One of the nine quarters round that of `to`. */
static ww_span_resorts quarter_near(ww_span_resorts to, unsigned which) {
    unsigned x = to.quarter % 2 + which % 3 + 1, z = to.quarter / 2 + which / 3 + 1;
    return (ww_span_resorts){to.chunk->around[z / 2 * 3 + x / 2], to.heights, z % 2 * 2 + x % 2};
}

void ww_span_take_resorts(ww_span_search *search) {
    const ww_span_resorts *resorts = search->resorts[(search->band + 1) % WW_SPAN_BANDS].items;
    size_t *count = &search->resorts[(search->band + 1) % WW_SPAN_BANDS].count;
    for (size_t i = 0; i < *count * 9; i++) {
        ww_span_resorts from = quarter_near(resorts[i / 9], i % 9);
        from.chunk->due[from.quarter] |= from.heights;
    }
    for (size_t i = 0; i < *count * 9; i++) {
        ww_span_resorts from = quarter_near(resorts[i / 9], i % 9);
        from.heights = from.chunk->due[from.quarter] & ~from.chunk->taken[from.quarter];
        from.chunk->taken[from.quarter] |= from.heights;
        if (from.heights)
            take_resorts_from(search, from);
    }
    *count = 0;
}

/* ---- All ---- */

void ww_span_expand(ww_span_search *search, ww_span_entry entry) {
    ww_span *span = &entry.chunk->spans->items[entry.span];
    const ww_span_end to = {search,     entry.chunk, entry.column % 16,     entry.column / 16,
                            span->kind, span->low,   ww_highest_spot(span), span->top,
                            entry.cost};
    if (to.kind == WW_SPAN_DRY) {
        ww_span_rows_close(&entry.chunk->rows, to.x, to.low, to.z);
        take_steps_to_dry(&to);
    } else {
        take_other_steps(&to, highest_fall(&to, span));
    }
    if (WW_UNLIKELY(span[1].top == to.top || (entry.span && span[-1].top == to.top)))
        take_climbs(&to, span);
    seek_resorts(&to, ww_quarter_of(entry.column));
}
