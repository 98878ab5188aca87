#include "grid/relax.h"

#include "base/cpu.h"

#if WW_HAVE_AVX2
#include <immintrin.h>
#endif

/* Longer runs save more of the queue's work, but more of them are later improved. */
#define LONGEST_RUN 16

/* The direction to each cell of the 3x3 square, row by row. */
enum { CENTRE = -1 };
static const int direction_to[9] = {5, 6, 7, 4, CENTRE, 0, 3, 2, 1};

/* The directions that lie `turns` eighths of a circle to one side of `direction`. */
static uint8_t aside(unsigned direction, int side, unsigned turns) {
    return (uint8_t)(1U << (direction + (side ? turns : WW_DIRECTIONS - turns)) % WW_DIRECTIONS);
}

static ww_successors successors_of(unsigned direction, const ww_movement *movement) {
    bool is_diagonal = direction % 2, has_diagonals = movement->neighbors == 8;
    bool cuts_corners = has_diagonals && movement->corners != WW_CORNERS_NEVER;
    ww_successors successors = {.always = aside(direction, 0, 0)};
    for (int side = 0; side < 2; side++) {
        if (is_diagonal)
            successors.always |= aside(direction, side, 1);
        if (!has_diagonals && direction % 4) /* south and north come first, as diagonals do */
            successors.always |= aside(direction, side, 2);
        if (cuts_corners) {
            successors.if_wall[side] = aside(direction, side, 2 + is_diagonal);
            successors.then[side] = aside(direction, side, 1 + is_diagonal);
        } else if (!is_diagonal) {
            successors.if_wall[side] = aside(direction, side, 3);
            successors.then[side] = aside(direction, side, 1) | aside(direction, side, 2);
        }
    }
    return successors;
}

ww_relax_context ww_make_relax_context(const ww_grid *grid, const ww_movement *movement,
                                       bool backward, ww_labels *store) {
    ww_relax_context context = {.store = store,
                                .labels = store->cells,
                                .floors = grid->floors,
                                .stride = grid->stride,
                                .costs = ww_is_uniform(grid) ? NULL : grid->costs,
                                .usual_cost = grid->usual_cost,
                                .by_neighbor = !backward,
                                .movement = *movement};
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        context.successors[direction] = successors_of(direction, movement);
    return context;
}

/* After a straight step, nothing but the next one is needed while there is floor on both sides. So
 * this follows such a run without the queue, and returns the cell where it stopped, which is still
 * to be expanded; or 0 if it met a cell with a label as good. */
WW_INLINE ww_cell_id follow_run(const ww_relax_context *context, ww_cell_id cell,
                                unsigned direction) {
    const ww_cell_id ahead = ww_step_offset(context->stride, direction),
                     side = ww_step_offset(context->stride, (direction + 2) % WW_DIRECTIONS);
    const uint64_t *floors = context->floors;
    ww_grid_label *labels = context->labels;
    double cost = ww_label_cost(labels[cell]);
    for (int steps = 0; steps < LONGEST_RUN; steps++) {
        if (!ww_bit(floors, cell + ahead) || !ww_bit(floors, cell + side) ||
            !ww_bit(floors, cell - side))
            break;
        labels[cell] |= WW_LABEL_EXPANDED;
        cell += ahead;
        ww_grid_label offer = ww_make_label(cost += context->usual_cost, direction);
        if (!ww_label_beats(offer, labels[cell]))
            return 0;
        labels[cell] = offer;
        ww_note_written(context->store, cell);
    }
    return cell;
}

/* Most cells have one way onward, so this is quicker than offering every neighbour a step. */
static size_t relax_uniform(const ww_relax_context *shared, const ww_cell_id *cells, size_t count,
                            ww_cell_id *improved) {
    const ww_relax_context context = *shared;
    const double steps[2] = {context.usual_cost, context.usual_cost * WW_SQRT2};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        ww_cell_id cell = cells[i];
        ww_grid_label label = context.labels[cell] |= WW_LABEL_EXPANDED;
        const ww_successors *successors = &context.successors[label & WW_LABEL_DIRECTION];
        unsigned floors = ww_floors_around(context.floors, context.stride, cell);
        unsigned ways = ww_label_is_source(label) ? UINT8_MAX : successors->always;
        for (int side = 0; side < 2; side++)
            ways |= successors->then[side] * !(floors & successors->if_wall[side]);
        for (ways &= ww_allowed_moves(floors, &context.movement); ways; ways &= ways - 1) {
            unsigned direction = ww_lowest_bit(ways);
            ww_cell_id next = cell + ww_step_offset(context.stride, direction);
            ww_grid_label offer =
                ww_make_label(ww_label_cost(label) + steps[direction % 2], direction);
            if (!ww_label_beats(offer, context.labels[next]))
                continue;
            context.labels[next] = offer;
            unsigned sides = aside(direction, 0, 2) | aside(direction, 1, 2);
            if (context.successors[direction].always == 1U << direction &&
                (floors & sides) == sides) {
                ww_note_written(context.store, next);
                next = follow_run(&context, next, direction);
            }
            improved[total] = next;
            total += next != 0;
        }
    }
    return total;
}

/* Whether an offer is taken is a coin toss to the processor, so nothing here branches on it. */
WW_INLINE size_t relax_each(const ww_relax_context *shared, const ww_cell_id *cells, size_t count,
                            ww_cell_id *improved, const bool diagonals, const bool by_neighbor) {
    const ww_relax_context context = *shared;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        ww_cell_id cell = cells[i];
        double so_far = ww_label_cost(context.labels[cell] |= WW_LABEL_EXPANDED);
        double own_cost = context.costs[cell];
        unsigned allowed = ww_floors_around(context.floors, context.stride, cell);
        allowed = diagonals ? ww_allowed_moves(allowed, &context.movement) : allowed;
#pragma GCC unroll 9
        for (int place = 0; place < 9; place++) {
            int direction = direction_to[place];
            if (direction == CENTRE || (direction % 2 && !diagonals))
                continue;
            size_t next = cell + (size_t)(place / 3 - 1) * context.stride + (size_t)(place % 3 - 1);
            double step =
                (by_neighbor ? context.costs[next] : own_cost) * ww_step_length(direction);
            ww_grid_label offer = ww_make_label(so_far + step, direction),
                          held = context.labels[next];
            bool taken = ww_label_beats(offer, held) & (allowed >> direction & 1);
            context.labels[next] = held ^ ((held ^ offer) & -(ww_grid_label)taken);
            improved[total] = (ww_cell_id)next;
            total += taken;
        }
    }
    return total;
}

static size_t relax_4(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                      ww_cell_id *improved) {
    return context->by_neighbor ? relax_each(context, cells, count, improved, false, true)
                                : relax_each(context, cells, count, improved, false, false);
}

static size_t relax_8(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                      ww_cell_id *improved) {
    return context->by_neighbor ? relax_each(context, cells, count, improved, true, true)
                                : relax_each(context, cells, count, improved, true, false);
}

#if WW_HAVE_AVX2

/* One row of the 3x3 square as vectors. The fourth lane, like the centre, is never allowed. */
typedef struct row_lanes {
    __m256d lengths;
    __m256i directions, to_sign; /* the shift that takes a direction's bit to the lane's sign */
} row_lanes;

WW_TARGET_AVX2 WW_INLINE row_lanes make_row_lanes(const int row) {
    row_lanes lanes = {0};
#pragma GCC unroll 3
    for (int lane = 0; lane < 3; lane++) {
        int direction = direction_to[row * 3 + lane];
        if (direction == CENTRE)
            continue;
        lanes.lengths[lane] = ww_step_length(direction);
        lanes.directions[lane] = direction;
        lanes.to_sign[lane] = 63 - direction;
    }
    return lanes;
}

WW_TARGET_AVX2 WW_INLINE size_t relax_rows(const ww_relax_context *context, const ww_cell_id *cells,
                                           size_t count, ww_cell_id *improved,
                                           const bool by_neighbor) {
    static const int32_t lanes_of_mask[8][4] = {{0}, {0},    {1},    {0, 1},
                                                {2}, {0, 2}, {1, 2}, {0, 1, 2}};
    const row_lanes rows[] = {make_row_lanes(0), make_row_lanes(1), make_row_lanes(2)};
    const ww_movement movement = context->movement;
    const uint64_t *floors = context->floors;
    const double *costs = context->costs;
    const size_t stride = context->stride;
    ww_grid_label *labels = context->labels;
    ww_cell_id *end = improved;
    for (size_t i = 0; i < count; i++) {
        size_t cell = cells[i];
        __m256d so_far = _mm256_set1_pd(ww_label_cost(labels[cell]));
        __m256d own_cost = _mm256_set1_pd(costs[cell]);
        __m256i allowed =
            _mm256_set1_epi64x(ww_allowed_moves(ww_floors_around(floors, stride, cell), &movement));
#pragma GCC unroll 3
        for (size_t y = 0; y < 3; y++) {
            const row_lanes *row = &rows[y];
            size_t first = cell - 1 + (y - 1) * stride;
            __m256d step = (by_neighbor ? _mm256_loadu_pd(costs + first) : own_cost) * row->lengths;
            __m256i offer = ((WW_LABEL_INFINITY - (__m256i)(so_far + step)) & ~WW_LABEL_FLAGS) |
                            row->directions;
            __m256i held = _mm256_loadu_si256((const __m256i *)(labels + first));
            __m256d taken = (__m256d)((offer > held + WW_LABEL_MARGIN) &
                                      _mm256_sllv_epi64(allowed, row->to_sign));
            if (y == 1)
                held |= (__m256i){0, WW_LABEL_EXPANDED};
            _mm256_storeu_pd((double *)(labels + first),
                             _mm256_blendv_pd((__m256d)held, (__m256d)offer, taken));
            unsigned mask = (unsigned)_mm256_movemask_pd(taken);
            __m128i lanes = _mm_loadu_si128((const __m128i *)lanes_of_mask[mask]);
            _mm_storeu_si128((__m128i *)end, _mm_add_epi32(lanes, _mm_set1_epi32((int)first)));
            end += ww_count_bits(mask);
        }
    }
    return (size_t)(end - improved);
}

WW_TARGET_AVX2 static size_t relax_8_avx2(const ww_relax_context *context, const ww_cell_id *cells,
                                          size_t count, ww_cell_id *improved) {
    return context->by_neighbor ? relax_rows(context, cells, count, improved, true)
                                : relax_rows(context, cells, count, improved, false);
}

#endif

ww_relax *ww_choose_relax(const ww_host *host, const ww_relax_context *context) {
    if (!context->costs)
        return relax_uniform;
    if (context->movement.neighbors == 4)
        return relax_4;
#if WW_HAVE_AVX2
    if (ww_use_avx2(host))
        return relax_8_avx2;
#endif
    (void)host;
    return relax_8;
}
