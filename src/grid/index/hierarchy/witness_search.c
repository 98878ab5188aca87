#include "grid/index/hierarchy/witness_search.h"

#include <math.h>

#include "base/cpu.h"

#if WW_HAVE_AVX2
#include <immintrin.h>
#endif

#define LANES 8

/* Each pass extends the witnesses by at least one more neighbour. */
#define PASSES 2

/* Gives a row to each vertex within two edges. False if memory ran out. */
WW_INLINE bool number_rows(ww_witness_search *search, const ww_allocator *allocator,
                           const ww_remaining_graph *graph, uint32_t vertex) {
    uint32_t *row_of = search->row_of, degree = search->degree;
    for (size_t row = 0; row < search->nearby.count; row++)
        row_of[search->nearby.items[row]] = 0;
    search->nearby.count = 0;
    const ww_edge *edges = ww_edges_of(graph, vertex);
    size_t total = 0;
    for (uint32_t i = 0; i < degree; i++)
        total += graph->vertices.items[edges[i].other].count;
    if (!WW_RESERVE(allocator, &search->nearby, degree + 2 + total) ||
        !WW_RESERVE(allocator, &search->arrivals, total + 1))
        return false;
    uint32_t *nearby = search->nearby.items, rows = 0;
    for (; rows <= degree; rows++) {
        nearby[rows] = rows < degree ? edges[rows].other : vertex;
        row_of[nearby[rows]] = rows + 1;
    }
    ww_local_edge *arrival = search->arrivals.items;
    for (uint32_t i = 0; i < degree; i++) {
        const ww_edge *edge = ww_edges_of(graph, nearby[i]);
        for (const ww_edge *end = edge + graph->vertices.items[nearby[i]].count; edge < end;
             edge++) {
            uint32_t row = row_of[edge->other], is_new = row == 0;
            nearby[rows] = edge->other;
            rows += is_new;
            row_of[edge->other] = row += rows & -is_new;
            *arrival++ = (ww_local_edge){(row - 1) * search->lanes, edge->length[WW_IN]};
        }
    }
    search->nearby.count = rows;
    search->effort += total * (search->lanes / LANES + 1);
    return true;
}

WW_INLINE void fill_with_infinity(double *values, size_t count) {
    for (size_t i = 0; i < count; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            values[i + lane] = INFINITY;
}

/* The routes of a single edge from each neighbour. */
WW_INLINE void take_first_steps(ww_witness_search *search, const ww_remaining_graph *graph) {
    double *distances = search->distances.items;
    fill_with_infinity(distances, search->nearby.count * search->lanes);
    const ww_local_edge *local = search->arrivals.items;
    for (uint32_t i = 0; i < search->degree; i++) {
        uint32_t neighbor = search->nearby.items[i];
        const ww_edge *edge = ww_edges_of(graph, neighbor);
        for (const ww_edge *end = edge + graph->vertices.items[neighbor].count; edge < end; edge++)
            distances[local++->row + i] = edge->length[WW_OUT];
        distances[i * search->lanes + i] = 0;
    }
    fill_with_infinity(distances + search->degree * search->lanes, search->lanes);
}

/* Lowers one group of lanes in a row by the edges that lead into it. `lanes` is that group in the
 * first row. */
typedef void relax_lanes(double *lanes, size_t row, const ww_local_edge *edge,
                         const ww_local_edge *end);

WW_INLINE void relax_lanes_portable(double *lanes, size_t row, const ww_local_edge *edge,
                                    const ww_local_edge *end) {
    double least[LANES];
    memcpy(least, lanes + row, sizeof least);
    for (; edge < end; edge++)
        for (size_t lane = 0; lane < LANES; lane++)
            least[lane] = WW_MIN(least[lane], lanes[edge->row + lane] + edge->length);
    memcpy(lanes + row, least, sizeof least);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static inline void
relax_lanes_avx2(double *lanes, size_t row, const ww_local_edge *edge, const ww_local_edge *end) {
    __m256d low = _mm256_loadu_pd(lanes + row), high = _mm256_loadu_pd(lanes + row + 4);
    for (; edge < end; edge++) {
        __m256d length = _mm256_set1_pd(edge->length);
        low = _mm256_min_pd(low, _mm256_add_pd(_mm256_loadu_pd(lanes + edge->row), length));
        high = _mm256_min_pd(high, _mm256_add_pd(_mm256_loadu_pd(lanes + edge->row + 4), length));
    }
    _mm256_storeu_pd(lanes + row, low);
    _mm256_storeu_pd(lanes + row + 4, high);
}
#endif

WW_INLINE void relax_arrivals(ww_witness_search *search, const ww_remaining_graph *graph,
                              relax_lanes *relax) {
    const ww_local_edge *first = search->arrivals.items;
    for (uint32_t i = 0; i < search->degree; i++) {
        const ww_local_edge *end = first + graph->vertices.items[search->nearby.items[i]].count;
        for (size_t group = 0; group < search->lanes; group += LANES)
            relax(search->distances.items + group, i * search->lanes, first, end);
        first = end;
    }
}

/* In an undirected graph a witness serves both ways, and both must get the same shortcuts. */
WW_INLINE void make_symmetric(ww_witness_search *search) {
    double *distances = search->distances.items;
    for (size_t i = 0; i < search->degree; i++)
        for (size_t j = 0; j < i; j++) {
            double *there = &distances[i * search->lanes + j],
                   *back = &distances[j * search->lanes + i];
            *there = *back = WW_MIN(*there, *back);
        }
}

/* Copies the vertex's edges, but for those that a shorter one and a witness can replace. */
WW_INLINE void keep_needed_edges(ww_witness_search *search, const ww_edge *edges) {
    size_t lanes = search->lanes;
    double *restrict out = search->out = search->lengths.items, *restrict in = search->in =
                                                                    out + lanes;
    double *restrict out_detour = in + lanes;
    double *restrict in_detour = out_detour + lanes;
    fill_with_infinity(search->lengths.items, 4 * lanes);
    for (size_t i = 0; i < search->degree; i++) {
        out[i] = edges[i].length[WW_OUT];
        in[i] = edges[i].length[WW_IN];
    }
    for (size_t to = 0; to < search->degree; to++) {
        const double *restrict row = search->distances.items + to * lanes;
        double least[LANES], out_to = out[to], in_to = in[to];
        fill_with_infinity(least, LANES);
        for (size_t group = 0; group < lanes; group += LANES)
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++) {
                size_t from = group + lane;
                double leaving = (out[from] < out_to ? out[from] : INFINITY) + row[from];
                double arriving = (in_to < in[from] ? in_to : INFINITY) + row[from];
                least[lane] = WW_MIN(least[lane], leaving);
                in_detour[from] = WW_MIN(in_detour[from], arriving);
            }
        for (size_t lane = 0; lane < LANES; lane++)
            out_detour[to] = WW_MIN(out_detour[to], least[lane]);
    }
    for (size_t i = 0; i < search->degree; i++) {
        out[i] = out_detour[i] <= out[i] * WW_TIE ? INFINITY : out[i];
        in[i] = in_detour[i] <= in[i] * WW_TIE ? INFINITY : in[i];
    }
}

WW_INLINE size_t count_shortcuts(const ww_witness_search *search) {
    size_t count = 0;
    for (size_t to = 0; to < search->degree; to++)
        for (size_t group = 0; group < search->lanes; group += LANES)
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++)
                count += ww_needs_shortcut(search, group + lane, to);
    return count;
}

WW_INLINE bool find_witnesses(ww_witness_search *search, const ww_allocator *allocator,
                              const ww_remaining_graph *graph, uint32_t vertex, size_t *needed,
                              relax_lanes *relax) {
    search->degree = graph->vertices.items[vertex].count;
    search->lanes = ((size_t)WW_MAX(search->degree, 1) + LANES - 1) / LANES * LANES;
    if (!number_rows(search, allocator, graph, vertex) ||
        !WW_RESERVE(allocator, &search->distances, search->nearby.count * search->lanes) ||
        !WW_RESERVE(allocator, &search->lengths, 4 * search->lanes))
        return false;
    take_first_steps(search, graph);
    for (int pass = 0; pass < PASSES; pass++)
        relax_arrivals(search, graph, relax);
    if (!graph->is_directed)
        make_symmetric(search);
    keep_needed_edges(search, ww_edges_of(graph, vertex));
    *needed = count_shortcuts(search);
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool find_witnesses_avx2(ww_witness_search *search,
                                               const ww_allocator *allocator,
                                               const ww_remaining_graph *graph, uint32_t vertex,
                                               size_t *needed) {
    return find_witnesses(search, allocator, graph, vertex, needed, relax_lanes_avx2);
}
#endif

bool ww_find_witnesses(ww_witness_search *search, const ww_host *host,
                       const ww_remaining_graph *graph, uint32_t vertex, size_t *needed) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(host))
        return find_witnesses_avx2(search, &host->allocator, graph, vertex, needed);
#endif
    return find_witnesses(search, &host->allocator, graph, vertex, needed, relax_lanes_portable);
}

void ww_witness_search_release(ww_witness_search *search, const ww_allocator *allocator) {
    ww_release(allocator, search->distances.items);
    ww_release(allocator, search->lengths.items);
    ww_release(allocator, search->row_of);
    ww_release(allocator, search->nearby.items);
    ww_release(allocator, search->arrivals.items);
}
