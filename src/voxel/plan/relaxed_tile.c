/* The loops of this file are written for the compiler to vectorise, a column to a vector. GCC does
 * that only to a loop that it has not unrolled. */
#include "voxel/plan/relaxed_tile.h"

#include "base/cpu.h"
#include "voxel/moves/dig_and_place.h"
#include "voxel/moves/gap.h"

enum { COLUMNS = WW_SECTION_COLUMNS, LANES = 16, ROW = WW_PADDED_SIDE * LANES };

WW_INLINE uint16_t least(uint16_t a, uint16_t b) {
    return a < b ? a : b;
}

WW_INLINE uint16_t sum(uint16_t a, uint16_t b) {
    return (uint16_t)(a + b);
}

/* ---- Which steps there are ---- */

/* A plane's words for the three chunks along x and z. */
typedef uint16_t wide_plane[48][48];

/* Gathers the rows that lie within `reach` of the tile. `rise` shifts the plane down. */
WW_INLINE void gather(const ww_relaxed_surroundings *around, ww_plane plane, int rise, int reach,
                      wide_plane wide) {
    for (int z = 16 - reach; z < 32 + reach; z++)
        for (int chunk = 0; chunk < 3; chunk++) {
            const ww_relaxed_section *const *stack = around->stacks[z >> 4][chunk];
            uint16_t row[16];
#pragma GCC unroll 1
            for (int x = 0; x < LANES; x++)
                row[x] = (uint16_t)(ww_tall_column(stack, plane, (z & 15) * 16 + x) >> (8 + rise));
            memcpy(&wide[z][chunk * 16], row, sizeof row);
        }
}

/* The cells that have one of the plane within `reach` along both x and z. */
WW_INLINE void dilate(const ww_relaxed_surroundings *around, ww_plane plane, int reach,
                      uint16_t *restrict near) {
    wide_plane wide;
    uint16_t rows[48][16] = {0};
    gather(around, plane, 0, reach, wide);
    for (int z = 16 - reach; z < 32 + reach; z++)
        for (int dx = -reach; dx <= reach; dx++)
#pragma GCC unroll 1
            for (int x = 0; x < LANES; x++)
                rows[z][x] |= wide[z][16 + dx + x];
    memset(near, 0, COLUMNS * sizeof *near);
    for (int z = 0; z < 16; z++)
        for (int dz = -reach; dz <= reach; dz++)
#pragma GCC unroll 1
            for (int x = 0; x < LANES; x++)
                near[z * 16 + x] |= rows[16 + dz + z][x];
}

/* The cells that have one of the plane in a column that shares a face with theirs, `rise` higher.
 */
WW_INLINE void find_beside(const ww_relaxed_surroundings *around, ww_plane plane, int rise,
                           uint16_t *restrict beside) {
    wide_plane wide;
    gather(around, plane, rise, 1, wide);
    for (int z = 16; z < 32; z++)
#pragma GCC unroll 1
        for (int x = 0; x < LANES; x++)
            beside[(z - 16) * 16 + x] =
                wide[z][15 + x] | wide[z][17 + x] | wide[z - 1][16 + x] | wide[z + 1][16 + x];
}

/* The planes of a tile that depend on the columns round each. */
typedef struct nearness {
    uint16_t wet_feet[COLUMNS], wet_head[COLUMNS];
    uint16_t flight[COLUMNS], takeoff[COLUMNS], landing[COLUMNS], shelter[COLUMNS], uneven[COLUMNS];
} nearness;

WW_INLINE void find_nearness(const ww_relaxed_surroundings *around, bool places, nearness *near) {
    find_beside(around, WW_PLANE_LIQUID, 0, near->wet_feet);
    find_beside(around, WW_PLANE_LIQUID, 1, near->wet_head);
    dilate(around, WW_PLANE_FLIGHT, WW_GAP_REACH - 1, near->flight);
    dilate(around, WW_PLANE_LANDING, 1, near->landing);
    dilate(around, WW_PLANE_SHELTER, 1, near->shelter);
    dilate(around, WW_PLANE_UNEVEN, 1, near->uneven);
    if (places)
        memset(near->takeoff, UINT8_MAX, sizeof near->takeoff);
    else
        dilate(around, WW_PLANE_TAKEOFF, WW_GAP_REACH - 1, near->takeoff);
}

/* A jump has room at the level of its takeoff all along its line, and so is taken to rise or fall
 * only in the column where it lands, or the one before. */
WW_INLINE void find_steps(const ww_relaxed_section *const own[3], const nearness *restrict near,
                          uint16_t steps[restrict WW_STEP_PLANES][COLUMNS]) {
    for (int i = 0; i < COLUMNS; i++) {
        uint32_t filled = ww_tall_column(own, WW_PLANE_FILLED, i);
        uint32_t bears = ww_tall_column(own, WW_PLANE_BEARS, i);
        uint32_t holds = ww_tall_column(own, WW_PLANE_HOLDS, i);
        uint32_t water = ww_tall_column(own, WW_PLANE_WATER, i);
        uint32_t landing = ww_tall_column(own, WW_PLANE_LANDING, i);
        uint32_t footing = ww_tall_column(own, WW_PLANE_TAKEOFF, i);
        uint32_t under_liquid = filled & ww_tall_column(own, WW_PLANE_LIQUID, i) >> 1;
        uint32_t feet = filled >> 8, head = filled >> 9, floor = bears >> 7;
        uint32_t short_fall =
            floor | (~feet & ((landing | landing << 1 | landing << 2) >> 8 | near->shelter[i]));
        steps[WW_STEP_FITS][i] =
            (uint16_t) ~((feet & near->wet_feet[i]) | (head & near->wet_head[i]) |
                         under_liquid >> 8 | under_liquid >> 9);
        /* A stair down begins with a level step, one cell over its end. */
        steps[WW_STEP_FLOORED][i] =
            (uint16_t)(floor | bears >> 6 | landing >> 8 |
                       (~(feet | head) & near->flight[i] & near->takeoff[i]));
        steps[WW_STEP_RISABLE][i] = (uint16_t)(footing >> 7 | near->landing[i]);
        steps[WW_STEP_SINKABLE][i] =
            (uint16_t)(short_fall | (~feet & own[1]->planes[WW_PLANE_SOFT][i]));
        steps[WW_STEP_DIVED][i] = (uint16_t)(water >> 9);
        steps[WW_STEP_DROPPED][i] =
            (uint16_t)(short_fall & ~near->uneven[i] & ~own[1]->planes[WW_PLANE_SOFT][i]);
        steps[WW_STEP_JUMPED][i] = (uint16_t) ~(holds >> 6 | holds >> 7 | holds >> 8);
        steps[WW_STEP_SWUM][i] = (uint16_t)(water >> 8);
    }
}

WW_INLINE void allow_flight(uint16_t steps[WW_STEP_PLANES][COLUMNS]) {
    static const ww_step_plane everywhere[] = {WW_STEP_FLOORED, WW_STEP_RISABLE, WW_STEP_SINKABLE,
                                               WW_STEP_DROPPED, WW_STEP_JUMPED};
    for (size_t i = 0; i < WW_COUNT(everywhere); i++)
        memset(steps[everywhere[i]], UINT8_MAX, sizeof *steps);
}

static const uint16_t lane_bits[LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                          256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

/* WW_NO_BOUND where the word lacks the lane's bit, else 0. */
WW_INLINE uint16_t unless(uint16_t word, int lane) {
    return word & lane_bits[lane] ? 0 : WW_NO_BOUND;
}

WW_INLINE uint16_t cost_if(uint16_t word, int lane, uint16_t cost) {
    return cost & ~unless(word, lane);
}

/* As ww_goal_is_met has it. */
WW_INLINE void seed(ww_relaxed_tile *restrict tile, const ww_relaxed_surroundings *around,
                    const ww_relaxed_rules *rules) {
    const ww_relaxed_section *const *own = around->stacks[1][1];
    uint16_t beside[3][COLUMNS], ends[COLUMNS];
    for (int rise = -1; rise <= 1; rise++)
        find_beside(around, WW_PLANE_TARGET, rise, beside[rise + 1]);
    uint16_t shore = rules->seeks_liquid ? UINT16_MAX : 0,
             placed = rules->places || rules->flying ? UINT16_MAX : 0;
    for (int i = 0; i < COLUMNS; i++) {
        uint32_t target = ww_tall_column(own, WW_PLANE_TARGET, i);
        uint32_t within = target & ~ww_tall_column(own, WW_PLANE_FILLED, i);
        uint32_t meets = (target << 1 | target >> 2 | within | within >> 1) >> 8 |
                         (beside[0][i] & shore) | beside[1][i] | beside[2][i];
        ends[i] = (uint16_t)(meets & (own[1]->planes[WW_PLANE_TAKEOFF][i] | placed));
    }
    for (int i = 0; i < COLUMNS; i++)
#pragma GCC unroll 1
        for (int y = 0; y < LANES; y++)
            tile->bounds[i][y] &= unless(ends[i], y);
}

/* ---- What they cost ---- */

enum {
    STOP = WW_STOP_COST / WW_BOUND_UNIT,
    BRIDGE = (WW_STOP_COST + WW_PLACE_COST) / WW_BOUND_UNIT,
    DROPPING = 2 * WW_TICK / WW_BOUND_UNIT,
    JUMPING = 5 * WW_TICK / WW_BOUND_UNIT
};

WW_INLINE uint16_t dig_cost(uint8_t dig) {
    uint16_t wide = dig;
    return wide == WW_UNBREAKABLE ? WW_NO_BOUND : (uint16_t)(wide * (WW_DIG_UNIT / WW_BOUND_UNIT));
}

/* A move may dig in several of its steps, but goes down in at most one, which pays for the stop. */
WW_INLINE void price_column(const ww_relaxed_tile *restrict tile, int i,
                            const uint16_t *restrict dig, ww_relaxed_rules rules,
                            ww_relaxed_scratch *restrict work) {
    const int at = ww_padded_column(i & 15, i >> 4);
    const uint16_t bridge = rules.places ? BRIDGE : WW_NO_BOUND;
    const uint16_t dropping = rules.flying ? rules.flying : DROPPING,
                   jumping = rules.flying ? rules.flying : JUMPING;
    const uint16_t pillar = rules.places ? STOP : WW_NO_BOUND;
    const uint16_t fits = tile->steps[WW_STEP_FITS][i], floored = tile->steps[WW_STEP_FLOORED][i];
    const uint16_t risable = tile->steps[WW_STEP_RISABLE][i], dived = tile->steps[WW_STEP_DIVED][i];
    const uint16_t sinkable = tile->steps[WW_STEP_SINKABLE][i];
    const uint16_t dropped = tile->steps[WW_STEP_DROPPED][i],
                   jumped = tile->steps[WW_STEP_JUMPED][i];
    const uint16_t swum = tile->steps[WW_STEP_SWUM][i];
#pragma GCC unroll 1
    for (int y = 0; y < LANES; y++) {
        uint16_t feet = dig[y], head = dig[y + 1], barred = unless(fits, y);
        uint16_t body = least(sum(feet, head), WW_NO_BOUND);
        uint16_t level = least(sum(body, least(unless(floored, y), bridge)), WW_NO_BOUND) | barred;
        uint16_t sink = sum(sum(feet, feet ? STOP : 0), cost_if(dived, y, rules.sinking) |
                                                            cost_if(dropped & ~dived, y, dropping));
        uint16_t rise = least(sum(head, cost_if(jumped, y, jumping)), WW_NO_BOUND);
        level = least(sum(level, cost_if(swum, y, rules.swimming)), WW_NO_BOUND);
        work->straight[at + y] = least(sum(level, rules.straight), WW_NO_BOUND);
        work->diagonal[at + y] =
            least(sum(level, rules.diagonal), WW_NO_BOUND) | (body ? WW_NO_BOUND : 0);
        work->rise[at + y] =
            least(sum(rise, least(unless(risable, y), pillar)), WW_NO_BOUND) | barred;
        work->sink[0][at + y] = least(sink, WW_NO_BOUND) | unless(sinkable, y) | barred;
    }
}

/* The rows of the tile itself, with their margins. */
enum { FIRST = ROW, END = WW_PADDED_CELLS - ROW };

/* The steps out of a column's ends are kept apart, so that the columns can be treated as one row.
 */
WW_INLINE void price_steps(const ww_relaxed_tile *restrict tile,
                           const ww_relaxed_section *const stack[3], ww_relaxed_rules rules,
                           ww_relaxed_scratch *restrict work) {
    for (int i = 0; i < COLUMNS; i++) {
        uint16_t column[LANES];
#pragma GCC unroll 1
        for (int y = 0; y < LANES; y++)
            column[y] = dig_cost(stack[1]->dig[i][y]);
        memcpy(work->dig[i], column, sizeof column);
        work->dig[i][LANES] = dig_cost(stack[2]->dig[i][0]);
    }
    for (int i = 0; i < COLUMNS; i++)
        price_column(tile, i, work->dig[i], rules, work);
    for (int i = 0; i < COLUMNS; i++) {
        int at = ww_padded_column(i & 15, i >> 4);
        work->below[i] = work->rise[at];
        work->above[i] = work->sink[0][at + LANES - 1];
        work->rise[at] = work->sink[0][at + LANES - 1] = WW_NO_BOUND;
    }
    for (int i = FIRST; i < END; i++)
        work->sink[1][i] = least(sum(work->sink[0][i], work->sink[0][i + 1]), WW_NO_BOUND);
    for (int i = FIRST; i < END; i++)
        work->sink[2][i] = least(sum(work->sink[1][i], work->sink[0][i + 2]), WW_NO_BOUND);
}

void ww_relaxed_scratch_init(ww_relaxed_scratch *scratch) {
    uint16_t *const arrays[] = {scratch->straight, scratch->diagonal, scratch->rise,
                                scratch->sink[0],  scratch->sink[1],  scratch->sink[2]};
    memset(scratch, 0, sizeof *scratch);
    for (size_t array = 0; array < WW_COUNT(arrays); array++)
        for (int i = 0; i < WW_PADDED_CELLS; i++)
            arrays[array][i] = WW_NO_BOUND;
}

/* ---- Relaxing. Invariant: no step leads into the margin, nor from one column's end to the next.
 */

WW_INLINE void relax_column(uint16_t *restrict bounds, const uint16_t *restrict next,
                            const uint16_t *restrict costs) {
#pragma GCC unroll 1
    for (int y = 0; y < LANES; y++)
        bounds[y] = least(bounds[y], sum(next[y], costs[y]));
}

/* Takes the vertical steps in one column of a slice, and stores it at `at`. */
WW_INLINE void finish_column(ww_relaxed_scratch *restrict work, int at,
                             const uint16_t *restrict level, uint16_t *restrict changes) {
#pragma GCC unroll 1
    for (int y = 0; y < LANES; y++) {
        int i = at + y;
        uint16_t near =
            least(sum(level[y - 1], work->sink[0][i - 1]), sum(level[y + 1], work->rise[i + 1]));
        uint16_t far =
            least(sum(level[y - 2], work->sink[1][i - 2]), sum(level[y - 3], work->sink[2][i - 3]));
        uint16_t bound = least(level[y], least(near, far));
        changes[y] |= bound ^ work->bounds[i];
        work->bounds[i] = bound;
    }
}

/* Relaxes each slice across the way of the sweep from the one before it, and then within its
 * columns, so that one sweep follows a slope to its end. `way` and `across` are distances between
 * columns. Returns whether a bound has changed. */
WW_INLINE bool sweep(ww_relaxed_scratch *restrict work, int first, int way, int across) {
    _Alignas(64) uint16_t level[LANES * 18] = {0}, changes[LANES] = {0};
    for (int at = first; at != first + 16 * way; at += way) {
        for (int i = 0; i < 16; i++)
#pragma GCC unroll 1
            for (int y = 0; y < LANES; y++) {
                int to = at + i * across + y, from = to - way;
                uint16_t bound =
                    least(work->bounds[to], sum(work->bounds[from], work->straight[from]));
                uint16_t left = sum(work->bounds[from - across], work->diagonal[from - across]);
                uint16_t right = sum(work->bounds[from + across], work->diagonal[from + across]);
                level[LANES + i * LANES + y] = least(bound, least(left, right));
            }
        for (int i = 0; i < 16; i++)
            finish_column(work, at + i * across, &level[LANES + i * LANES], changes);
    }
    uint16_t any = 0;
#pragma GCC unroll 1
    for (int y = 0; y < LANES; y++)
        any |= changes[y];
    return any;
}

/* The columns just past one face, from the last slice of a sweep toward it. */
WW_INLINE void fill_margin(ww_relaxed_scratch *work, int first, int way, int across) {
    for (int from = first + 15 * way, i = 0; i < 16; i++, from += across) {
        relax_column(&work->bounds[from + way], &work->bounds[from], &work->straight[from]);
        for (int side = -across; side <= across; side += 2 * across)
            relax_column(&work->bounds[from + way + side], &work->bounds[from],
                         &work->diagonal[from]);
    }
}

WW_INLINE void relax(ww_relaxed_tile *tile, const ww_relaxed_section *const stack[3],
                     const ww_relaxed_rules *rules, ww_relaxed_scratch *work) {
    const struct {
        int first, way, across;
    } sweeps[] = {{ww_padded_column(0, 0), ROW, LANES},
                  {ww_padded_column(0, 0), LANES, ROW},
                  {ww_padded_column(0, 15), -ROW, LANES},
                  {ww_padded_column(15, 0), -LANES, ROW}};
    price_steps(tile, stack, *rules, work);
    for (int i = 0; i < WW_PADDED_CELLS; i++)
        work->bounds[i] = WW_NO_BOUND;
    for (int z = 0; z < 16; z++)
        memcpy(&work->bounds[ww_padded_column(0, z)], tile->bounds[z * 16],
               16 * sizeof *tile->bounds);
    for (unsigned i = 0, idle = 0; idle < WW_COUNT(sweeps); i = (i + 1) % WW_COUNT(sweeps))
        idle = sweep(work, sweeps[i].first, sweeps[i].way, sweeps[i].across) ? 0 : idle + 1;
    for (unsigned i = 0; i < WW_COUNT(sweeps); i++)
        fill_margin(work, sweeps[i].first, sweeps[i].way, sweeps[i].across);
    for (int z = 0; z < 16; z++)
        memcpy(tile->bounds[z * 16], &work->bounds[ww_padded_column(0, z)],
               16 * sizeof *tile->bounds);
    for (int i = 0; i < COLUMNS; i++) {
        work->below[i] += tile->bounds[i][0];
        work->above[i] += tile->bounds[i][LANES - 1];
    }
}

WW_INLINE void prepare(ww_relaxed_tile *tile, const ww_relaxed_surroundings *around,
                       const ww_relaxed_rules *rules) {
    nearness near;
    find_nearness(around, rules->places, &near);
    find_steps(around->stacks[1][1], &near, tile->steps);
    if (rules->flying)
        allow_flight(tile->steps);
    if (tile->is_near_target)
        seed(tile, around, rules);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static void prepare_avx2(ww_relaxed_tile *tile,
                                        const ww_relaxed_surroundings *around,
                                        const ww_relaxed_rules *rules) {
    prepare(tile, around, rules);
}

WW_TARGET_AVX2 static void relax_avx2(ww_relaxed_tile *tile,
                                      const ww_relaxed_section *const stack[3],
                                      const ww_relaxed_rules *rules, ww_relaxed_scratch *scratch) {
    relax(tile, stack, rules, scratch);
}
#endif

void ww_relaxed_tile_prepare(ww_relaxed_tile *tile, const ww_relaxed_surroundings *around,
                             const ww_relaxed_rules *rules, const ww_host *host) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(host)) {
        prepare_avx2(tile, around, rules);
        return;
    }
#endif
    (void)host;
    prepare(tile, around, rules);
}

void ww_relaxed_tile_relax(ww_relaxed_tile *tile, const ww_relaxed_section *const stack[3],
                           const ww_relaxed_rules *rules, const ww_host *host,
                           ww_relaxed_scratch *scratch) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(host)) {
        relax_avx2(tile, stack, rules, scratch);
        return;
    }
#endif
    (void)host;
    relax(tile, stack, rules, scratch);
}
