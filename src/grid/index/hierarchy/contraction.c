/* Contracting a vertex removes it, and joins its neighbours by shortcuts wherever their cheapest
 * route led through it. Its edges become the arcs of the hierarchy's next node.
 *
 * Vertices go in order of a priority: their level, plus their degree, plus a measure of the arcs
 * that contracting would add. In place of a heap, each round crosses the map and takes those below
 * a rising threshold, which suits the caches. */
#include <math.h>

#include "base/error.h"
#include "base/services.h"
#include "grid/index/hierarchy/runs.h"
#include "grid/index/hierarchy/witness_search.h"

/* What adding an arc for each one removed adds to a priority. */
#define GROWTH_WEIGHT 8

/* A vertex with more neighbours stays in the core: its witness search would take too much memory.
 */
#define MOST_DEGREE 512

/* The few corners of an open map have many edges each, so there the effort goes by area. */
#define CELLS_PER_NODE 6

#define EFFORT_PER_REPORT (1 << 22)

typedef struct priority {
    uint32_t level;  /* one more than that of its highest contracted neighbour */
    uint32_t growth; /* as last worked out; its neighbourhood may have changed since */
} priority;

typedef struct contraction {
    const ww_build *build;
    const ww_allocator *allocator;
    ww_remaining_graph *graph;
    ww_hierarchy *hierarchy; /* until the end, an arc's head is a vertex */
    priority *priorities;
    ww_witness_search witnesses;
    WW_LIST(ww_edge) edges;  /* a copy of those of the vertex being contracted */
    WW_LIST(bool) is_joined; /* for each of its neighbours */
    size_t total;            /* vertices */
    uint64_t reported_effort;
} contraction;

/* ---- The new node ---- */

/* The arc must exist. */
static const ww_arc *find_arc(const ww_hierarchy *hierarchy, uint32_t node, ww_side side,
                              uint32_t head) {
    const ww_arc *arc = ww_arcs_of(hierarchy, node, side).begin;
    while (arc->head != head)
        arc++;
    return arc;
}

/* Appends the runs of an edge of `vertex`. A shortcut's are those of the two arcs that it joins. */
static bool add_runs(contraction *work, uint32_t vertex, const ww_edge *edge, ww_side side) {
    ww_hierarchy *hierarchy = work->hierarchy;
    ww_byte_list *runs = &hierarchy->runs;
    size_t first = runs->count;
    uint32_t via = edge->via[side];
    if (via == WW_NO_NODE)
        return ww_append_leg(work->allocator, runs, first, work->build->movement.neighbors == 8,
                             ww_from_point16(work->graph->vertices.items[vertex].position),
                             ww_from_point16(work->graph->vertices.items[edge->other].position));
    return ww_append_arc(work->allocator, runs, first, hierarchy,
                         find_arc(hierarchy, via, !side, vertex), true) &&
           ww_append_arc(work->allocator, runs, first, hierarchy,
                         find_arc(hierarchy, via, side, edge->other), false);
}

static bool add_arcs(contraction *work, uint32_t vertex, ww_side side) {
    ww_hierarchy *hierarchy = work->hierarchy;
    const ww_edge *edge = ww_edges_of(work->graph, vertex);
    for (const ww_edge *end = edge + work->graph->vertices.items[vertex].count; edge < end;
         edge++) {
        ww_arc arc = {edge->other, (float)edge->length[side]};
        if (arc.length < INFINITY &&
            !(add_runs(work, vertex, edge, side) &&
              WW_APPEND(work->allocator, &hierarchy->arcs, arc) &&
              WW_APPEND(work->allocator, &hierarchy->first_run, (uint32_t)hierarchy->runs.count)))
            return false;
    }
    return WW_APPEND(work->allocator, &hierarchy->first_arc, (uint32_t)hierarchy->arcs.count);
}

/* Makes the vertex the next node, with its edges as arcs. False if memory ran out. */
static bool add_node(contraction *work, uint32_t vertex) {
    work->hierarchy->node_of.items[vertex] = (uint32_t)work->hierarchy->positions.count;
    return WW_APPEND(work->allocator, &work->hierarchy->positions,
                     work->graph->vertices.items[vertex].position) &&
           add_arcs(work, vertex, WW_OUT) &&
           (!work->hierarchy->is_directed || add_arcs(work, vertex, WW_IN));
}

/* ---- The neighbours ---- */

/* Updates the edge from one neighbour to another, as the first lists it: it becomes a shortcut
 * where one is needed, and goes where a witness beats it. Returns whether anything is left. */
WW_INLINE bool update_edge(const contraction *work, ww_edge *edge, size_t owner, size_t other) {
    const ww_witness_search *witnesses = &work->witnesses;
    for (int side = WW_OUT; side <= WW_IN; side++) {
        size_t from = side == WW_OUT ? owner : other, to = side == WW_OUT ? other : owner;
        if (ww_needs_shortcut(witnesses, from, to)) {
            edge->length[side] = witnesses->in[from] + witnesses->out[to];
            edge->via[side] = (uint32_t)work->hierarchy->positions.count - 1;
        } else if (ww_witness_length(witnesses, from, to) * WW_TIE < edge->length[side]) {
            edge->length[side] = INFINITY;
        }
    }
    return WW_MIN(edge->length[WW_OUT], edge->length[WW_IN]) < INFINITY;
}

/* Takes the vertex out of a neighbour's edges, and puts the shortcuts in. */
static bool rewire(contraction *work, size_t neighbor) {
    const ww_witness_search *witnesses = &work->witnesses;
    size_t degree = work->edges.count;
    uint32_t vertex = work->edges.items[neighbor].other;
    ww_vertex *owner = &work->graph->vertices.items[vertex];
    ww_edge *edges = ww_edges_of(work->graph, vertex);
    bool *is_joined = memset(work->is_joined.items, 0, degree * sizeof *is_joined);
    for (size_t i = owner->count; i-- > 0;) {
        size_t other = witnesses->row_of[edges[i].other] - 1;
        if (other < degree)
            is_joined[other] = true;
        if (other == degree || (other < degree && !update_edge(work, &edges[i], neighbor, other)))
            edges[i] = edges[--owner->count];
    }
    for (size_t other = 0; other < degree; other++) {
        if (is_joined[other] || !(ww_needs_shortcut(witnesses, neighbor, other) ||
                                  ww_needs_shortcut(witnesses, other, neighbor)))
            continue;
        ww_edge edge = {.other = work->edges.items[other].other, .length = {INFINITY, INFINITY}};
        update_edge(work, &edge, neighbor, other);
        if (!ww_reserve_edges(work->graph, work->allocator, vertex, owner->count + 1))
            return false;
        ww_edges_of(work->graph, vertex)[owner->count++] = edge;
    }
    return true;
}

/* The witnesses are those of this vertex. False if memory ran out. */
static bool contract_vertex(contraction *work, uint32_t vertex) {
    ww_vertex *removed = &work->graph->vertices.items[vertex];
    if (!WW_RESERVE(work->allocator, &work->edges, removed->count + 1) ||
        !WW_RESERVE(work->allocator, &work->is_joined, removed->count + 1))
        return false;
    ww_edge *edges = ww_edges_of(work->graph, vertex);
    for (size_t i = 0; i < removed->count; i++) {
        edges[i].length[WW_OUT] = work->witnesses.out[i];
        edges[i].length[WW_IN] = work->witnesses.in[i];
        work->edges.items[i] = edges[i];
    }
    work->edges.count = removed->count;
    if (!add_node(work, vertex))
        return false;
    removed->count = removed->room = 0;
    uint32_t level = work->priorities[vertex].level + 1;
    for (size_t i = 0; i < work->edges.count; i++) {
        priority *above = &work->priorities[work->edges.items[i].other];
        above->level = WW_MAX(above->level, level);
        if (!rewire(work, i))
            return false;
    }
    return true;
}

/* ---- The order ---- */

static bool update_growth(contraction *work, uint32_t vertex) {
    size_t added = 0, removed = 1;
    if (!ww_find_witnesses(&work->witnesses, work->build->host, work->graph, vertex, &added))
        return false;
    const ww_edge *edges = ww_edges_of(work->graph, vertex);
    for (size_t i = 0; i < work->witnesses.degree; i++)
        removed += (edges[i].length[WW_OUT] < INFINITY) + (edges[i].length[WW_IN] < INFINITY);
    work->priorities[vertex].growth = (uint32_t)((GROWTH_WEIGHT * added + removed - 1) / removed);
    return true;
}

/* UINT32_MAX for a vertex that cannot be contracted as it is. */
static uint32_t priority_of(const contraction *work, uint32_t vertex) {
    uint32_t degree = work->graph->vertices.items[vertex].count;
    return degree > MOST_DEGREE
               ? UINT32_MAX
               : work->priorities[vertex].level + work->priorities[vertex].growth + degree;
}

static ww_status check_limits(contraction *work, ww_error *error) {
    if (ww_hierarchy_bytes(work->hierarchy) > WW_MIN(work->build->max_bytes, INT32_MAX))
        return WW_TOO_LARGE;
    if (work->witnesses.effort - work->reported_effort < EFFORT_PER_REPORT)
        return WW_OK;
    work->reported_effort = work->witnesses.effort;
    /* Each halving of the vertices takes about as long. */
    double total = (double)work->total + 1;
    double done = 1 - log2(total - (double)work->hierarchy->positions.count) / log2(total);
    return ww_report(&work->build->progress, done) ? WW_OK : ww_fail_cancelled(error);
}

/* Contracts the vertices whose priority is at most `*threshold`, and raises that for the next
 * round: to UINT32_MAX if there is to be none. */
static ww_status run_round(contraction *work, uint32_t *threshold, ww_error *error) {
    ww_word_list *remaining = &work->graph->remaining;
    const size_t nodes = WW_MAX(work->total, work->build->ground->cell_count / CELLS_PER_NODE);
    const uint64_t most_effort = (uint64_t)work->build->plan.contraction_effort * nodes;
    size_t kept = 0;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < remaining->count; i++) {
        uint32_t vertex = remaining->items[i];
        bool is_due =
            priority_of(work, vertex) <= *threshold && work->witnesses.effort < most_effort;
        if (is_due && !update_growth(work, vertex))
            return ww_fail_memory(error);
        if (!is_due || priority_of(work, vertex) > *threshold) {
            remaining->items[kept++] = vertex;
            least = WW_MIN(least, priority_of(work, vertex));
            continue;
        }
        if (!contract_vertex(work, vertex))
            return ww_fail_memory(error);
        WW_TRY(check_limits(work, error));
    }
    remaining->count = kept;
    *threshold = work->witnesses.effort < most_effort ? WW_MAX(*threshold + 1, least) : UINT32_MAX;
    return WW_OK;
}

static ww_status contract_all(contraction *work, ww_error *error) {
    for (uint32_t threshold = 0; threshold != UINT32_MAX;) {
        WW_TRY(run_round(work, &threshold, error));
        ww_trim_edges(work->graph, work->allocator);
    }
    const ww_word_list *core = &work->graph->remaining;
    for (size_t i = 0; i < core->count; i++) {
        WW_TRY(check_limits(work, error));
        if (!add_node(work, core->items[i]))
            return ww_fail_memory(error);
    }
    return check_limits(work, error);
}

ww_status ww_contract(const ww_build *build, ww_remaining_graph *graph, ww_hierarchy *hierarchy,
                      ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t vertices = graph->vertices.count;
    contraction work = {.build = build,
                        .allocator = allocator,
                        .graph = graph,
                        .hierarchy = hierarchy,

                        .total = graph->remaining.count,
                        .priorities = ww_allocate_zeroed(allocator, vertices, sizeof(priority)),
                        .witnesses.row_of =
                            ww_allocate_zeroed(allocator, vertices, sizeof(uint32_t))};
    hierarchy->is_directed = graph->is_directed;
    bool is_ready = work.priorities && work.witnesses.row_of &&
                    WW_FILL_ZEROED(allocator, &hierarchy->node_of, vertices) &&
                    WW_RESERVE(allocator, &hierarchy->arcs, 1) &&
                    WW_APPEND(allocator, &hierarchy->first_arc, 0) &&
                    WW_APPEND(allocator, &hierarchy->first_run, 0);
    for (size_t vertex = 0; is_ready && vertex < vertices; vertex++)
        hierarchy->node_of.items[vertex] = WW_NO_NODE;
    ww_status status = is_ready ? contract_all(&work, error) : ww_fail_memory(error);
    for (size_t i = 0; status == WW_OK && i < hierarchy->arcs.count; i++)
        hierarchy->arcs.items[i].head = hierarchy->node_of.items[hierarchy->arcs.items[i].head];
    ww_witness_search_release(&work.witnesses, allocator);
    ww_release(allocator, work.priorities);
    ww_release(allocator, work.edges.items);
    ww_release(allocator, work.is_joined.items);
    return status;
}
