/* The relaxed jumps that end in a span. All lines and levels are followed at once, outward from the
 * end a row at a time, for as long as the ground under them is hollow. */
#include "voxel/plan/span_search.h"

/* A lane for each level. Its bits are the columns of a row, with that of the end at WW_GAP_REACH.
 */
typedef uint16_t lanes __attribute__((vector_size(WW_JUMP_LEVELS * sizeof(uint16_t))));

enum { CENTRE = 1 << WW_GAP_REACH, LAST_ROW = WW_GAP_REACH };
_Static_assert(WW_GAP_REACH == 5, "the lines below are drawn for that");

/* The columns from `near` to `far` away along x, on both sides. */
#define AWAY(near, far)                                                                            \
    (((2 * CENTRE << (far)) - (CENTRE << (near))) | ((2 * CENTRE >> (near)) - (CENTRE >> (far))))

/* Takeoffs, as half of a vector of lanes. */
typedef struct takeoffs {
    uint64_t bits;
    int dz, first_level;
} takeoffs;

typedef struct jumps {
    const ww_span_end *to;
    int32_t base;    /* the height of level 0 */
    lanes on_ditch;  /* all bits at the levels where a slanted jump needs no chasm */
    lanes over_dips; /* the same where one on an axis needs no ditch */
    size_t count;
    takeoffs found[2 * (2 * WW_GAP_REACH + 1) + 1];
} jumps;

WW_INLINE lanes lanes_of(unsigned levels) {
    return (lanes)(((lanes){1, 2, 4, 8, 16, 32, 64, 128} & (uint16_t)levels) != 0);
}

typedef union halves {
    lanes all;
    uint64_t half[2];
    uint16_t lane[WW_JUMP_LEVELS];
} halves;

WW_INLINE bool is_any(lanes bits) {
    halves each = {bits};
    return each.half[0] | each.half[1];
}

/* Each bit moved a column further from the end. */
WW_INLINE lanes outward(lanes bits) {
    return (bits & (uint16_t)(0x7FF & -CENTRE)) << 1 | (bits & (2 * CENTRE - 1)) >> 1;
}

/* Each level with the bits of the one under it. */
WW_INLINE lanes from_below(lanes bits) {
#if defined(__clang__) || __GNUC__ >= 12
    return __builtin_shufflevector(bits, (lanes){0}, 8, 0, 1, 2, 3, 4, 5, 6);
#else
    return __builtin_shuffle(bits, (lanes){0}, (lanes){8, 0, 1, 2, 3, 4, 5, 6});
#endif
}

typedef struct row {
    lanes on_axis, on_slant; /* where a jump may pass */
    lanes takeoffs;
} row;

WW_INLINE lanes read_lanes(const ww_span_rows *rows, int z, ww_span_plane plane, int32_t base) {
    lanes bits;
    int32_t level = ww_clamp_level(base - rows->lowest, 0, rows->count - WW_JUMP_LEVELS);
    memcpy(&bits, ww_span_row(rows, z & 15, plane) + level, sizeof bits);
    return bits;
}

static inline row read_row(const jumps *these, int dz) {
    const ww_span_end *to = these->to;
    int z = to->z + dz, shift = (to->x - WW_GAP_REACH) & 15;
    const ww_span_rows *west = &to->chunk->around[ww_which_around(to->x - WW_GAP_REACH, z)]->rows;
    const ww_span_rows *east = &to->chunk->around[ww_which_around(to->x + WW_GAP_REACH, z)]->rows;
    lanes planes[WW_SPAN_PLANES];
#pragma GCC unroll 2
    for (ww_span_plane plane = 0; plane < WW_SPAN_PLANES; plane++)
        planes[plane] = read_lanes(west, z, plane, these->base) >> shift |
                        read_lanes(east, z, plane, these->base) << 1 << (15 - shift);
    lanes hollow = planes[WW_SPAN_HOLLOW], ditch = hollow & from_below(hollow);
    return (row){ditch | (hollow & these->over_dips), ditch & (from_below(ditch) | these->on_ditch),
                 planes[WW_SPAN_TAKEOFF]};
}

WW_INLINE void note_takeoffs(jumps *these, int dz, lanes bits) {
    halves each = {bits};
    for (int i = 0; i < 2; i++) {
        these->found[these->count] = (takeoffs){each.half[i], dz, i * WW_JUMP_LEVELS / 2};
        these->count += each.half[i] != 0;
    }
}

/* Follows the lines to one side along z. They may pass over `passed` in the end's own row and
 * `near` in the next, and the one on the axis over `axis`. */
WW_INLINE void follow_rows(jumps *these, int side, lanes passed, lanes near, lanes axis) {
    /* By row, the takeoffs whose lines leave them along z, along a diagonal and along x. */
    static const uint16_t leave[LAST_ROW + 1][3] = {{0},
                                                    {0, 0, AWAY(2, 5)},
                                                    {AWAY(1, 1), AWAY(2, 2), AWAY(3, 5)},
                                                    {AWAY(1, 2), AWAY(3, 3), AWAY(4, 4)},
                                                    {AWAY(1, 3), AWAY(4, 4), 0},
                                                    {AWAY(1, 2), 0, 0}};
    for (int z = 1; z <= LAST_ROW; z++) {
        if (!is_any(passed | near | axis))
            return;
        row next = read_row(these, side * z);
        lanes before = passed;
        passed = (before | outward(before) | near) & next.on_slant;
        for (int i = 0; z == 1 && i < 2; i++)
            passed |= outward(passed) & next.on_slant;
        lanes ends = (before & leave[z][0]) | (outward(before) & leave[z][1]) |
                     (outward(passed) & leave[z][2]);
        note_takeoffs(these, side * z, next.takeoffs & (z > 1 ? ends | axis : ends));
        axis &= next.on_axis;
        near = (lanes){0};
    }
}

/* `axis` and `slant` have by heading the levels at which a jump may pass over the next column. */
WW_INLINE void follow_lines(jumps *these, const uint8_t axis[WW_STRAIGHT_HEADINGS],
                            const uint8_t slant[WW_LEVEL_HEADINGS]) {
    enum { EAST = CENTRE << 1, WEST = CENTRE >> 1 };
    lanes passed = {0};
    if (axis[0] | axis[2] | slant[0] | slant[2]) {
        row own = read_row(these, 0);
        lanes along = (lanes_of(axis[0]) & EAST) | (lanes_of(axis[2]) & WEST);
        for (int i = 2; i < WW_GAP_REACH; i++)
            along |= outward(along) & own.on_axis;
        note_takeoffs(these, 0, own.takeoffs & outward(along) & AWAY(2, WW_GAP_REACH));
        passed = (lanes_of(slant[0]) & EAST) | (lanes_of(slant[2]) & WEST);
        passed |= outward(passed) & own.on_slant;
    }
    for (int side = 0; side < 2; side++)
        follow_rows(these, 1 - 2 * side, passed,
                    (lanes_of(slant[1 + 2 * side]) & CENTRE) |
                        (lanes_of(slant[4 + 3 * side]) & EAST) | (lanes_of(slant[5 + side]) & WEST),
                    lanes_of(axis[1 + 2 * side]) & CENTRE);
}

static void take_from(const jumps *these, takeoffs found) {
    const ww_span_end *to = these->to;
    for (; found.bits; found.bits &= found.bits - 1) {
        int bit = ww_lowest_bit(found.bits), dx = bit % 16 - WW_GAP_REACH;
        int lane = (halves){.half = {0x0003000200010000}}.lane[bit / 16]; /* in any byte order */
        int32_t level = found.first_level + lane, rise = WW_LANDING_LEVEL - level;
        int x = to->x + dx, z = to->z + found.dz;
        ww_span *from = ww_span_under(ww_spans_near(to, x, z), these->base + level);
        uint32_t least = to->cost + to->search->rules.jumps[abs(dx)][abs(found.dz)];
        int32_t more = rise < 0 ? WW_LEAST_FALL * -rise : WW_LEAST_GAP + WW_LEAST_LIFT * rise;
        bool is_odd = from->kind == WW_SPAN_ODD || to->kind == WW_SPAN_ODD;
        ww_span_offer(to, x, z, from, least + (is_odd ? 0 : (uint32_t)more));
        /* The takeoff may be from high in the cell below. */
        if (WW_UNLIKELY(from[1].top == from->top && from[1].kind == WW_SPAN_ODD))
            ww_span_offer(to, x, z, from + 1, least);
    }
}

/* ---- The columns next to the end ---- */

WW_INLINE ww_jump_levels levels_over(const ww_span_end *to, int32_t base, const ww_span *span) {
    const ww_span_rules *rules = &to->search->rules;
    ww_jump_levels levels = 0;
    do {
        int32_t floor = span->low + (span->kind == WW_SPAN_WET ? (int32_t)span->depth : 0) - base;
        floor = ww_clamp_level(floor, WW_LOWEST_FLOOR, WW_JUMP_LEVELS - 1);
        levels |= rules->over_floor[to->kind][span->kind][floor - WW_LOWEST_FLOOR] &
                  rules->under_roof[ww_clamp_level(span->top + 1 - base, 0, WW_JUMP_LEVELS)];
    } while (WW_UNLIKELY((span->low > base + 1) & (span[1].top > base + 1)) && span++);
    return levels;
}

/* A jump rises a level at most, and not at all into water. On a slant it may cross a mere ditch
 * only if it falls no more than a level, and has another ditch beside its end.
 */
WW_INLINE void take_jumps_to(const ww_span_end *to, int32_t y, unsigned headings,
                             ww_span *const *next) {
    bool is_odd = to->kind == WW_SPAN_ODD;
    unsigned lowest = 1U << (WW_LANDING_LEVEL - (to->kind != WW_SPAN_WET));
    unsigned all = (2U << (WW_LANDING_LEVEL + WW_SAFE_CELLS + is_odd)) - lowest;
    unsigned shallow = (2U << (WW_LANDING_LEVEL + 1 + is_odd)) - lowest, on_ditch = 0;
    jumps these;
    these.to = to;
    these.base = y - WW_LANDING_LEVEL;
    these.count = 0;
    ww_jump_levels over[WW_LEVEL_HEADINGS] = {0};
    for (; headings; headings &= headings - 1) {
        int heading = ww_lowest_bit(headings);
        over[heading] =
            levels_over(to, these.base,
                        next ? next[heading]
                             : ww_span_under(ww_spans_near(to, to->x + ww_heading_x[heading],
                                                           to->z + ww_heading_z[heading]),
                                             y + WW_SAFE_CELLS + is_odd));
    }
    uint8_t axis[WW_STRAIGHT_HEADINGS], slant[WW_LEVEL_HEADINGS], beside[WW_STRAIGHT_HEADINGS];
#pragma GCC unroll 4
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++) {
        axis[side] = (uint8_t)(over[side] >> WW_OVER_GAP & all);
        beside[side] = (uint8_t)((over[side] | over[side] << 1) >> WW_OVER_DITCH & shallow);
    }
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        unsigned sides = beside[(heading + 1) % 4] | beside[(heading + 3 + heading / 4) % 4];
        unsigned ditch = over[heading] >> WW_OVER_DITCH & sides;
        on_ditch |= ditch;
        unsigned chasm = over[heading] >> WW_OVER_CHASM & all;
        slant[heading] = (uint8_t)(to->kind == WW_SPAN_VINE ? 0 : ditch | chasm);
    }
    these.on_ditch = lanes_of(on_ditch);
    these.over_dips = lanes_of(to->kind == WW_SPAN_DRY ? lowest : all);
    follow_lines(&these, axis, slant);
    for (size_t i = 0; i < these.count; i++)
        take_from(&these, these.found[i]);
}

void ww_span_take_jumps(const ww_span_end *to, unsigned headings, ww_span *const *next) {
    for (int32_t y = to->kind == WW_SPAN_ODD ? to->low : to->high; y <= to->high; y++)
        take_jumps_to(to, y, headings, next);
}
