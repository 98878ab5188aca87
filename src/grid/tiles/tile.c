#include "grid/tiles/tile.h"

#include "base/cpu.h"

enum { SIDE = WW_TILE_SIDE, LAST = SIDE - 1, CELLS = SIDE * SIDE };
enum { EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST };

/* ---- Rows as vectors. They are passed by address, which is the same with and without AVX. ---- */

typedef int32_t row __attribute__((vector_size(SIDE * sizeof(int32_t)), aligned(4), may_alias));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (row){__VA_ARGS__})
#endif

WW_INLINE void keep_larger(row *kept, const row *other) {
    row larger;
#pragma GCC unroll 1 /* left as a loop, it becomes one instruction */
    for (int i = 0; i < SIDE; i++)
        larger[i] = WW_MAX((*kept)[i], (*other)[i]);
    *kept = larger;
}

WW_INLINE void transpose(row rows[SIDE]) {
    row pairs[SIDE], fours[SIDE];
#pragma GCC unroll 4
    for (int i = 0; i < SIDE; i += 2) {
        pairs[i] = SHUFFLE(rows[i], rows[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1] = SHUFFLE(rows[i], rows[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
#pragma GCC unroll 4
    for (int i = 0; i < SIDE; i += 2) {
        int first = i / 4 * 4 + i / 2 % 2;
        fours[i] = SHUFFLE(pairs[first], pairs[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        fours[i + 1] = SHUFFLE(pairs[first], pairs[first + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        rows[i] = SHUFFLE(fours[i], fours[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        rows[i + 4] = SHUFFLE(fours[i], fours[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

/* ---- Building ---- */

/* A tile's cells, row by row. `PAD` items before and after make every neighbour readable. */
enum { PAD = SIDE + 1 };

typedef struct patch {
    double costs[PAD + CELLS + PAD];
    int32_t is_floor[PAD + CELLS + PAD];
    uint32_t allowed[CELLS];
    ww_cell_id first;
    int32_t width, height; /* of the part that is on the map */
} patch;

WW_INLINE int offset_of(int direction) {
    return ww_step_y[direction] * SIDE + ww_step_x[direction];
}

WW_INLINE void read_cells(patch *cells, const ww_grid *grid, ww_point origin) {
    *cells = (patch){.first = ww_cell_at(grid, origin),
                     .width = WW_MIN(grid->width - origin.x, SIDE),
                     .height = WW_MIN(grid->height - origin.y, SIDE)};
    const row bits = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t y = 0; y < (size_t)cells->height; y++) {
        size_t first = cells->first + y * grid->stride;
        int32_t floors = (int32_t)(ww_bits_from(grid->floors, first) & ww_low_bits(cells->width));
        *(row *)&cells->is_floor[PAD + y * SIDE] = (bits & floors) != 0;
        double *costs = &cells->costs[PAD + y * SIDE];
        if (grid->costs) /* the row of walls below the map makes it safe to read past the last */
            memcpy(costs, grid->costs + first, SIDE * sizeof *costs);
        else
            for (int x = 0; x < SIDE; x++)
                costs[x] = grid->usual_cost;
    }
}

/* The steps that stay within the tile, as far as walls decide them. */
WW_INLINE void find_allowed(patch *cells, const ww_steps *steps) {
    const int32_t *is_floor = cells->is_floor + PAD;
    const uint32_t directions = steps->directions[0] | steps->directions[1];
    const ww_corners corners = steps->movement.hex ? WW_CORNERS_ALWAYS : steps->movement.corners;
    for (int i = 0; i < CELLS; i++) {
        uint32_t around = 0, x = (uint32_t)i % SIDE;
#pragma GCC unroll 8
        for (int direction = 0; direction < WW_DIRECTIONS; direction++)
            around |= is_floor[i + offset_of(direction)] & 1U << direction;
        around &= (x == LAST ? 0x7c : 0xff) & (x == 0 ? 0xc7 : 0xff) & is_floor[i];
        cells->allowed[i] = around;
    }
    for (int i = 0; i < CELLS; i++)
        cells->allowed[i] = ww_pass_corners(cells->allowed[i], corners) & directions;
}

/* What hexes and links take away from those. */
WW_INLINE void restrict_allowed(patch *cells, const ww_steps *steps) {
    const ww_links *links = steps->grid->links;
    for (int32_t y = 0; (links || steps->movement.hex) && y < cells->height; y++)
        for (int32_t x = 0; x < cells->width; x++) {
            ww_cell_id cell = cells->first + (uint32_t)y * steps->grid->stride + (uint32_t)x;
            if (steps->movement.hex)
                cells->allowed[y * SIDE + x] &= ww_hex_directions(steps, cell);
            if (links && ww_bit(links->has_link[0], cell))
                cells->allowed[y * SIDE + x] &= ww_edges_of(steps, cell, false).directions;
        }
}

WW_INLINE void apply_factors(const patch *cells, const ww_grid *grid, int direction,
                             double *costs) {
    for (size_t y = 0; y < (size_t)cells->height; y++)
        for (size_t x = 0; x < SIDE; x++)
            costs[y * SIDE + x] *=
                grid->factors[(cells->first + y * grid->stride + x) * WW_DIRECTIONS + direction];
}

/* A cost for each cell as a whole number, or as -1 where that would not be exact. A route is traced
 * back with ww_next_edge, so a step's cost must be multiplied out in the same order as there. */
WW_INLINE void scale_costs(const double *costs, double length, double scale,
                           int32_t *restrict scaled) {
    for (int i = 0; i < CELLS; i++) {
        int32_t is_exact = true, whole = ww_scaled_cost(costs[i] * length, scale, &is_exact);
        scaled[i] = whole | (is_exact - 1);
    }
}

/* The costs of the steps in one direction, where they depend on more than the cell that is entered.
 */
WW_INLINE void price_steps(const patch *cells, const ww_steps *steps, int direction, double scale,
                           int32_t *scaled) {
    const double *own = cells->costs + PAD, *entered = own + offset_of(direction);
    const bool is_mean = steps->movement.step_cost == WW_STEP_COST_MEAN;
    double costs[CELLS];
    for (int i = 0; i < CELLS; i++)
        costs[i] = (is_mean ? (own[i] + entered[i]) / 2 : entered[i]) * steps->lengths[direction];
    if (steps->grid->factors)
        apply_factors(cells, steps->grid, direction, costs);
    scale_costs(costs, 1, scale, scaled);
}

WW_INLINE bool build(ww_tile *tile, const ww_steps *steps, double scale, ww_point origin) {
    static const uint8_t by_length[WW_DIRECTIONS] = {
        EAST, WEST, SOUTH, NORTH, SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST};
    patch cells;
    read_cells(&cells, steps->grid, origin);
    find_allowed(&cells, steps);
    restrict_allowed(&cells, steps);
    const bool by_cell = steps->movement.step_cost == WW_STEP_COST_ENTER && !steps->grid->factors;
    int32_t padded[PAD + CELLS + PAD] = {0}, *scaled = padded + PAD, signs = 0;
    for (int turn = 0; turn < WW_DIRECTIONS; turn++) {
        const int direction = by_length[turn];
        const double length = steps->lengths[direction];
        if (!by_cell)
            price_steps(&cells, steps, direction, scale, scaled);
        else if (turn == 0 || length != steps->lengths[by_length[turn - 1]])
            scale_costs(cells.costs + PAD, length, scale, scaled);
        const int32_t *costs = by_cell ? scaled + offset_of(direction) : scaled;
        int32_t *kept = (int32_t *)tile->steps + (ptrdiff_t)direction * CELLS;
        for (int i = 0; i < CELLS; i++) {
            int32_t allowed = -(int32_t)(cells.allowed[i] >> direction & 1);
            signs |= kept[i] = (costs[i] & allowed) | (WW_TILE_RANGE & ~allowed);
        }
    }
    transpose((row *)tile->steps[EAST]);
    transpose((row *)tile->steps[WEST]);
    return signs >= 0;
}

/* ---- Relaxing ---- */

WW_INLINE const row *steps_from(const ww_tile *tile, int direction, int line) {
    return (const row *)tile->steps[direction][line];
}

/* The step that rotates out of one end of the row and into the other is forbidden. */
WW_INLINE void relax_next_row(const ww_tile *tile, row rows[SIDE], const int from,
                              const bool down) {
    row ahead = rows[from] - *steps_from(tile, down ? SOUTH : NORTH, from);
    row east = rows[from] - *steps_from(tile, down ? SOUTH_EAST : NORTH_EAST, from);
    row west = rows[from] - *steps_from(tile, down ? SOUTH_WEST : NORTH_WEST, from);
    east = SHUFFLE(east, east, 7, 0, 1, 2, 3, 4, 5, 6);
    west = SHUFFLE(west, west, 1, 2, 3, 4, 5, 6, 7, 0);
    row *next = &rows[down ? from + 1 : from - 1];
    keep_larger(next, &ahead);
    keep_larger(&east, &west);
    keep_larger(next, &east);
}

/* Sweeps down and up at once, so that one need not wait for the other. Returns whether a label
 * rose. */
WW_INLINE bool sweep_rows(const ww_tile *tile, row rows[SIDE]) {
    row before[SIDE], changed = {0};
    memcpy(before, rows, sizeof before);
#pragma GCC unroll 7
    for (int i = 0; i < LAST; i++) {
        relax_next_row(tile, rows, i, true);
        relax_next_row(tile, rows, LAST - i, false);
    }
#pragma GCC unroll 8
    for (int i = 0; i < SIDE; i++)
        changed |= rows[i] ^ before[i];
    uint64_t words[4];
    memcpy(words, &changed, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

/* Afterwards no step east or west can improve a label. */
WW_INLINE void sweep_columns(const ww_tile *tile, row columns[SIDE]) {
#pragma GCC unroll 7
    for (int i = 0; i < LAST; i++) {
        row east = columns[i] - *steps_from(tile, EAST, i);
        keep_larger(&columns[i + 1], &east);
        row west = columns[LAST - i] - *steps_from(tile, WEST, LAST - i);
        keep_larger(&columns[LAST - i - 1], &west);
    }
}

WW_INLINE void relax(const ww_tile *tile, int32_t *labels, size_t stride,
                     ww_tile_border *improved) {
    row rows[SIDE], before[WW_SIDES], after[WW_SIDES];
#pragma GCC unroll 8
    for (size_t y = 0; y < SIDE; y++)
        rows[y] = *(const row *)(labels + y * stride);
    before[WW_TOP] = rows[0];
    before[WW_BOTTOM] = rows[LAST];
    transpose(rows);
    before[WW_WEST_SIDE] = rows[0];
    before[WW_EAST_SIDE] = rows[LAST];
    for (;; transpose(rows)) {
        sweep_columns(tile, rows);
        after[WW_WEST_SIDE] = rows[0];
        after[WW_EAST_SIDE] = rows[LAST];
        transpose(rows);
        if (!sweep_rows(tile, rows))
            break;
    }
    after[WW_TOP] = rows[0];
    after[WW_BOTTOM] = rows[LAST];
#pragma GCC unroll 8
    for (size_t y = 0; y < SIDE; y++)
        *(row *)(labels + y * stride) = rows[y];
    for (int side = 0; side < WW_SIDES; side++)
        *(row *)improved->cells[side] = after[side] & (after[side] > before[side]);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool build_avx2(ww_tile *tile, const ww_steps *steps, double scale,
                                      ww_point origin) {
    return build(tile, steps, scale, origin);
}

WW_TARGET_AVX2 static void relax_avx2(const ww_tile *tile, int32_t *labels, size_t stride,
                                      ww_tile_border *improved) {
    relax(tile, labels, stride, improved);
}
#endif

bool ww_build_tile(ww_tile *tile, const ww_steps *steps, double scale, ww_point origin) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&steps->grid->host))
        return build_avx2(tile, steps, scale, origin);
#endif
    return build(tile, steps, scale, origin);
}

void ww_relax_tile(const ww_host *host, const ww_tile *tile, int32_t *labels, size_t stride,
                   ww_tile_border *improved) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(host)) {
        relax_avx2(tile, labels, stride, improved);
        return;
    }
#endif
    (void)host;
    relax(tile, labels, stride, improved);
}
