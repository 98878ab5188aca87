#include "grid/relax.h"

#include "base/cpu.h"

#if WW_HAVE_AVX2
#include <immintrin.h>
#endif

void ww_make_relax_context(ww_relax_context *context, const ww_grid *grid,
                           const ww_movement *movement, bool backward, ww_labels *labels) {
    static const double zeroes[4] = {0};
    ww_make_steps(&context->steps, grid, movement);
    context->labels = labels;
    for (size_t i = 0; i < WW_COUNT(context->usual); i++)
        context->usual[i] = grid->usual_cost;
    const ww_cost_source nothing = {zeroes, 0};
    const ww_cost_source cells = ww_is_uniform(grid) ? (ww_cost_source){context->usual, 0}
                                                     : (ww_cost_source){grid->costs, SIZE_MAX};
    bool is_mean = movement->step_cost == WW_STEP_COST_MEAN;
    context->own = is_mean || backward ? cells : nothing;
    context->neighbor = is_mean || !backward ? cells : nothing;
    for (unsigned direction = 0; direction < WW_STEPS; direction++)
        context->scales[direction] = context->steps.lengths[direction] * (is_mean ? 0.5 : 1);
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++) {
        ptrdiff_t to_neighbor = (int32_t)context->steps.offsets[direction];
        context->factor_offsets[direction] =
            backward ? to_neighbor * WW_DIRECTIONS + (direction ^ 4) : (ptrdiff_t)direction;
        context->successors[direction] = ww_successors_of(direction, movement);
    }
}

#define PREFETCH_DISTANCE 8 /* in cells of a batch */

/* What a loop is compiled for. */
enum { DIAGONALS = 1, FACTORS = 2, LAYERS = 4 };

/* The loops take a cell's neighbours as they lie in memory: the 3x3 square around it, row by row,
 * and in a volume those in the next and the previous layer. */
enum { CENTRE = -1 };

WW_INLINE int direction_to(const int layer, const int place) {
    static const int flat[9] = {5, 6, 7, 4, CENTRE, 0, 3, 2, 1};
    if (flat[place] != CENTRE)
        return flat[place] + layer * WW_NEXT_LAYER;
    return layer ? WW_STRAIGHT_TO_NEXT + layer - 1 : CENTRE;
}

WW_INLINE uint32_t directions_into(const int layer) {
    return 0xffU << layer * WW_NEXT_LAYER | 1U << direction_to(layer, 4);
}

/* A cell that is being expanded. */
typedef struct expansion {
    size_t centres[3]; /* of its squares */
    uint32_t allowed;
    double so_far, own_cost;
    const double *factors;
} expansion;

WW_INLINE expansion begin_expansion(const ww_relax_context *context, ww_cell_id cell,
                                    const unsigned kind) {
    const ww_steps *steps = &context->steps;
    const ww_grid *grid = steps->grid;
    return (expansion){
        .centres = {cell, cell + steps->offsets[WW_STRAIGHT_TO_NEXT],
                    cell + steps->offsets[WW_STRAIGHT_TO_PREVIOUS]},
        .allowed = kind & LAYERS      ? ww_volume_steps(steps, cell, kind & DIAGONALS)
                   : kind & DIAGONALS ? ww_flat_steps(steps, cell)
                                      : ww_floors_around(grid->floors, grid->stride, cell),
        .so_far = ww_label_cost(context->labels->cells[cell]),
        .own_cost = context->own.costs[cell & context->own.mask],
        .factors = kind & FACTORS ? grid->factors + (size_t)cell * WW_DIRECTIONS : NULL};
}

/* A volume, or a map with its factors, seldom fits the caches. So each turn of a loop asks for the
 * memory that a later turn will read, and the first for those before it too. */
WW_INLINE void prefetch_ahead(const ww_relax_context *context, const ww_cell_id *cells,
                              size_t count, size_t turn, const unsigned kind) {
    const ww_grid *grid = context->steps.grid;
    const size_t row = grid->stride, layer = row * (size_t)grid->layer_rows;
    const size_t end = kind & (LAYERS | FACTORS) ? WW_MIN(turn + PREFETCH_DISTANCE + 1, count) : 0;
    for (size_t i = turn ? turn + PREFETCH_DISTANCE : 0; i < end; i++) {
        const size_t cell = cells[i],
                     around[4] = {cell - row, cell + row, cell >= layer ? cell - layer : cell,
                                  WW_MIN(cell + layer, grid->cell_count)};
        const int sides = kind & LAYERS ? 4 : 2, factors = kind & FACTORS ? WW_DIRECTIONS : 0;
#pragma GCC unroll 4
        for (int side = 0; side < sides; side++) {
            __builtin_prefetch(context->labels->cells + around[side]);
            __builtin_prefetch(context->neighbor.costs + (around[side] & context->neighbor.mask));
        }
        __builtin_prefetch(context->neighbor.costs + (cell & context->neighbor.mask));
        __builtin_prefetch(context->own.costs + (cell & context->own.mask));
#pragma GCC unroll 8
        for (int direction = 0; direction < factors; direction++)
            __builtin_prefetch(grid->factors + cell * WW_DIRECTIONS +
                               context->factor_offsets[direction]);
    }
}

/* Whether a step improves a label is a coin toss to the processor, so nothing branches on it. */
WW_INLINE ww_cell_id *relax_square(const ww_relax_context *restrict context, const expansion *from,
                                   ww_cell_id *restrict improved, const int layer,
                                   const unsigned kind) {
    ww_grid_label *restrict labels = context->labels->cells;
    const size_t stride = context->steps.grid->stride;
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++) {
        int direction = direction_to(layer, place);
        bool is_straight = layer ? place == 4 : place % 2;
        if (direction == CENTRE || !(is_straight || kind & DIAGONALS))
            continue;
        size_t next =
            from->centres[layer] + (size_t)(place / 3 - 1) * stride + (size_t)(place % 3 - 1);
        double step = (context->neighbor.costs[next & context->neighbor.mask] + from->own_cost) *
                      context->scales[direction];
        if (kind & FACTORS)
            step *= from->factors[context->factor_offsets[direction]];
        ww_grid_label offer = ww_make_label(from->so_far + step, direction), held = labels[next];
        bool taken = ww_label_beats(offer, held) & (from->allowed >> direction & 1);
        labels[next] = held ^ ((held ^ offer) & -(ww_grid_label)taken);
        *improved = (ww_cell_id)next;
        improved += taken;
    }
    return improved;
}

WW_INLINE size_t relax_each(const ww_relax_context *restrict context, const ww_cell_id *cells,
                            size_t count, ww_cell_id *restrict improved, const unsigned kind) {
    ww_cell_id *end = improved;
    for (size_t i = 0; i < count; i++) {
        prefetch_ahead(context, cells, count, i, kind);
        const expansion from = begin_expansion(context, cells[i], kind);
        context->labels->cells[cells[i]] |= WW_LABEL_EXPANDED;
        end = relax_square(context, &from, end, 0, kind);
        if (kind & LAYERS && from.allowed & directions_into(1))
            end = relax_square(context, &from, end, 1, kind);
        if (kind & LAYERS && from.allowed & directions_into(2))
            end = relax_square(context, &from, end, 2, kind);
    }
    return (size_t)(end - improved);
}

#define DEFINE_RELAX(name, loop, kind)                                                             \
    static size_t name(const ww_relax_context *context, const ww_cell_id *cells, size_t count,     \
                       ww_cell_id *improved) {                                                     \
        return loop(context, cells, count, improved, kind);                                        \
    }

DEFINE_RELAX(relax_4, relax_each, 0)
DEFINE_RELAX(relax_8, relax_each, DIAGONALS)
DEFINE_RELAX(relax_4_factors, relax_each, FACTORS)
DEFINE_RELAX(relax_8_factors, relax_each, DIAGONALS | FACTORS)
DEFINE_RELAX(relax_6, relax_each, LAYERS)
DEFINE_RELAX(relax_26, relax_each, DIAGONALS | LAYERS)

#if WW_HAVE_AVX2

/* One row of a square as vectors. The fourth lane, like the centre, is never allowed. */
typedef struct row_lanes {
    __m256i directions, to_sign; /* the shift that takes a direction's bit to the lane's sign */
} row_lanes;

WW_TARGET_AVX2 WW_INLINE row_lanes make_row_lanes(const int layer, const int row) {
    row_lanes lanes = {0};
#pragma GCC unroll 3
    for (int lane = 0; lane < 3; lane++) {
        int direction = direction_to(layer, row * 3 + lane);
        lanes.directions[lane] = direction == CENTRE ? 0 : direction;
        lanes.to_sign[lane] = direction == CENTRE ? 0 : 63 - direction;
    }
    return lanes;
}

WW_TARGET_AVX2 WW_INLINE __m256d row_factors(const ww_relax_context *context, const double *factors,
                                             const int row) {
    const ptrdiff_t *offsets = context->factor_offsets;
    return (__m256d){factors[offsets[direction_to(0, row * 3)]],
                     row == 1 ? 1 : factors[offsets[direction_to(0, row * 3 + 1)]],
                     factors[offsets[direction_to(0, row * 3 + 2)]], 1};
}

/* The context's hot fields, as a local copy that vector stores cannot alias. */
typedef struct row_context {
    __m256d scales[3][3]; /* by layer and row */
    ww_cost_source neighbor;
    ww_grid_label *labels;
    size_t stride;
} row_context;

WW_TARGET_AVX2 WW_INLINE ww_cell_id *relax_rows(const ww_relax_context *context,
                                                const row_context *rows, const expansion *from,
                                                ww_cell_id *improved, const int layer,
                                                const unsigned kind) {
    static const int32_t lanes_of_mask[8][4] = {{0}, {0},    {1},    {0, 1},
                                                {2}, {0, 2}, {1, 2}, {0, 1, 2}};
    const __m256i allowed = _mm256_set1_epi64x(from->allowed);
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++) {
        const row_lanes row = make_row_lanes(layer, y);
        size_t first = from->centres[layer] - 1 + (size_t)(y - 1) * rows->stride;
        __m256d step = (_mm256_loadu_pd(rows->neighbor.costs + (first & rows->neighbor.mask)) +
                        from->own_cost) *
                       rows->scales[layer][y];
        if (kind & FACTORS)
            step *= row_factors(context, from->factors, y);
        __m256i offer = ((WW_LABEL_INFINITY - (__m256i)(from->so_far + step)) & ~WW_LABEL_FLAGS) |
                        row.directions;
        __m256i held = _mm256_loadu_si256((const __m256i *)(rows->labels + first));
        __m256d taken =
            (__m256d)((offer > held + WW_LABEL_MARGIN) & _mm256_sllv_epi64(allowed, row.to_sign));
        if (layer == 0 && y == 1)
            held |= (__m256i){0, WW_LABEL_EXPANDED};
        _mm256_storeu_pd((double *)(rows->labels + first),
                         _mm256_blendv_pd((__m256d)held, (__m256d)offer, taken));
        unsigned mask = (unsigned)_mm256_movemask_pd(taken);
        __m128i lanes = _mm_loadu_si128((const __m128i *)lanes_of_mask[mask]);
        _mm_storeu_si128((__m128i *)improved, _mm_add_epi32(lanes, _mm_set1_epi32((int)first)));
        improved += ww_count_bits(mask);
    }
    return improved;
}

WW_TARGET_AVX2 WW_INLINE size_t relax_by_rows(const ww_relax_context *restrict context,
                                              const ww_cell_id *cells, size_t count,
                                              ww_cell_id *improved, const unsigned kind) {
    row_context rows = {.neighbor = context->neighbor,
                        .labels = context->labels->cells,
                        .stride = context->steps.grid->stride};
    const int places = kind & LAYERS ? 27 : 9;
#pragma GCC unroll 27
    for (int i = 0; i < places; i++)
        if (direction_to(i / 9, i % 9) != CENTRE)
            rows.scales[i / 9][i / 3 % 3][i % 3] = context->scales[direction_to(i / 9, i % 9)];
    ww_cell_id *end = improved;
    for (size_t i = 0; i < count; i++) {
        prefetch_ahead(context, cells, count, i, kind);
        const expansion from = begin_expansion(context, cells[i], kind);
        end = relax_rows(context, &rows, &from, end, 0, kind);
        if (kind & LAYERS && from.allowed & directions_into(1))
            end = relax_rows(context, &rows, &from, end, 1, kind);
        if (kind & LAYERS && from.allowed & directions_into(2))
            end = relax_rows(context, &rows, &from, end, 2, kind);
    }
    return (size_t)(end - improved);
}

// clang-format off
WW_TARGET_AVX2 DEFINE_RELAX(relax_8_avx2, relax_by_rows, DIAGONALS)
WW_TARGET_AVX2 DEFINE_RELAX(relax_8_factors_avx2, relax_by_rows, DIAGONALS | FACTORS)
WW_TARGET_AVX2 DEFINE_RELAX(relax_26_avx2, relax_by_rows, DIAGONALS | LAYERS)

#endif

ww_relax *ww_choose_relax(const ww_relax_context *context) {
    // clang-format on
    const ww_grid *grid = context->steps.grid;
    const ww_movement *movement = &context->steps.movement;
    /* Pruning needs the shorter of two ways to be the cheaper. */
    if (ww_is_uniform(grid) && grid->usual_cost != WW_FREE && ww_has_plain_steps(grid, movement))
        return ww_is_mostly_corners(grid) ? ww_relax_by_steps : ww_relax_by_runs;
    if (movement->neighbors <= 6 && !movement->hex)
        return grid->depth ? relax_6 : grid->factors ? relax_4_factors : relax_4;
#if WW_HAVE_AVX2
    if (ww_use_avx2(&grid->host))
        return grid->depth ? relax_26_avx2 : grid->factors ? relax_8_factors_avx2 : relax_8_avx2;
#endif
    return grid->depth ? relax_26 : grid->factors ? relax_8_factors : relax_8;
}
