#include "grid/index/contraction.h"

#include "base/error.h"
#include "base/services.h"

/* Corners go in the order of their arcs plus their depth, up to this sum. */
#define LAST_ROUND 32

/* Contracting ends once it has read this many arcs for each corner. */
#define EFFORT_PER_CORNER 600

#define CORNERS_PER_REPORT (1 << 16)

#define FAR (2 * WW_MAX_LENGTH)

typedef struct shortcut {
    uint32_t from, to, length;
} shortcut;

typedef struct contractor {
    const ww_allocator *allocator;
    ww_contraction *net;
    uint32_t longest;  /* no shortcut may be longer */
    uint32_t *lengths; /* for each corner: FAR, or the length of a detour to it */
    ww_word_list near; /* the corners that have one */
    WW_LIST(shortcut) needed;
    uint64_t effort;
} contractor;

/* ---- Finding which shortcuts a corner needs ---- */

WW_INLINE void note_detour(contractor *work, uint32_t corner, uint32_t length) {
    uint32_t known = work->lengths[corner];
    work->near.items[work->near.count] = corner;
    work->near.count += known == FAR;
    work->lengths[corner] = WW_MIN(known, length);
}

/* Measures the routes of up to two arcs from `from` that do not pass `avoided`. */
static void measure_detours(contractor *work, uint32_t from, uint32_t avoided) {
    WW_EACH_ARC(first, work->net, from) {
        if (first->corner == avoided)
            continue;
        note_detour(work, first->corner, first->length);
        WW_EACH_ARC(second, work->net, first->corner) {
            note_detour(work, second->corner, first->length + second->length);
        }
        work->effort += work->net->vertices[first->corner].count;
    }
    work->lengths[avoided] = FAR;
}

/* The shortest of those that ends at `to`, or gets there by one more arc. */
static uint32_t shortest_detour(contractor *work, uint32_t to) {
    uint32_t shortest = work->lengths[to];
    WW_EACH_ARC(last, work->net, to) {
        shortest = WW_MIN(shortest, work->lengths[last->corner] + last->length);
    }
    work->effort += work->net->vertices[to].count;
    return shortest;
}

/* A detour that is missed only costs a needless shortcut. False if memory ran out. */
static bool list_shortcuts(contractor *work, uint32_t corner) {
    const ww_ch_vertex *vertex = &work->net->vertices[corner];
    const ww_arc *arcs = work->net->arcs.items + vertex->first;
    work->needed.count = 0;
    for (const ww_arc *in = arcs + 1; in < arcs + vertex->count; in++) {
        measure_detours(work, in->corner, corner);
        for (const ww_arc *out = arcs; out < in; out++) {
            shortcut through = {in->corner, out->corner, in->length + out->length};
            if (shortest_detour(work, out->corner) > through.length &&
                !WW_APPEND(work->allocator, &work->needed, through))
                return false;
        }
        while (work->near.count)
            work->lengths[work->near.items[--work->near.count]] = FAR;
    }
    return true;
}

/* ---- Changing the graph ---- */

/* Replaces any longer arc between the same corners. False if memory ran out. */
static bool add_arc(contractor *work, uint32_t from, ww_arc arc) {
    ww_contraction *net = work->net;
    ww_ch_vertex *vertex = &net->vertices[from];
    ww_arc *longer = ww_find_arc(net, from, arc.corner);
    if (longer) {
        *longer = arc;
        return true;
    }
    if (vertex->count == vertex->room) {
        vertex->room += vertex->room / 2 + 2;
        if (!WW_RESERVE(work->allocator, &net->arcs, net->arcs.count + vertex->room))
            return false;
        memcpy(net->arcs.items + net->arcs.count, net->arcs.items + vertex->first,
               vertex->count * sizeof arc);
        vertex->first = (uint32_t)net->arcs.count;
        net->arcs.count += vertex->room;
    }
    net->arcs.items[vertex->first + vertex->count++] = arc;
    return true;
}

static void detach(ww_contraction *net, uint32_t corner) {
    net->vertices[corner].is_contracted = true;
    WW_EACH_ARC(arc, net, corner) {
        ww_ch_vertex *above = &net->vertices[arc->corner];
        ww_arc *back = ww_find_arc(net, arc->corner, corner);
        *back = net->arcs.items[above->first + --above->count];
        above->depth = (uint16_t)WW_MAX(above->depth, net->vertices[corner].depth + 1);
    }
}

/* Leaves the corner in the core if it needs too long a shortcut. False if memory ran out. */
static bool contract_corner(contractor *work, uint32_t corner) {
    if (!list_shortcuts(work, corner))
        return false;
    const shortcut *needed = work->needed.items;
    for (size_t i = 0; i < work->needed.count; i++)
        if (needed[i].length > work->longest)
            return true;
    detach(work->net, corner);
    for (size_t i = 0; i < work->needed.count; i++)
        if (!add_arc(work, needed[i].from, (ww_arc){needed[i].to, needed[i].length, corner}) ||
            !add_arc(work, needed[i].to, (ww_arc){needed[i].from, needed[i].length, corner}))
            return false;
    return true;
}

static ww_status run_round(const ww_build *build, contractor *work, size_t corners, uint32_t round,
                           ww_error *error) {
    const uint64_t most_effort = (uint64_t)corners * EFFORT_PER_CORNER;
    const uint64_t most_arcs = WW_MIN(build->max_bytes / sizeof(ww_arc), INT32_MAX);
    for (uint32_t corner = 0; corner < corners; corner++) {
        if (work->effort > most_effort || work->net->arcs.count > most_arcs)
            break;
        if (corner % CORNERS_PER_REPORT == 0 &&
            !ww_report(&build->progress, (double)work->effort / (double)most_effort))
            return ww_fail_cancelled(error);
        const ww_ch_vertex *vertex = &work->net->vertices[corner];
        if (!vertex->is_contracted && vertex->count + vertex->depth <= round &&
            !contract_corner(work, corner))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

static bool copy_edges(const ww_allocator *allocator, const ww_corner_graph *graph,
                       ww_contraction *net) {
    net->vertices = ww_allocate(allocator, graph->positions.count, sizeof *net->vertices);
    /* What stays untouched costs nothing, whereas growing leaves old copies behind in the heap. */
    if (!net->vertices || !WW_RESERVE(allocator, &net->arcs, 3 * graph->edges.count + 1))
        return false;
    const uint32_t *first = graph->first_edge.items;
    for (size_t i = 0; i < graph->positions.count; i++) {
        uint32_t count = first[i + 1] - first[i];
        net->vertices[i] = (ww_ch_vertex){.first = first[i], .count = count, .room = count};
    }
    for (const ww_corner_edge *edge = graph->edges.items; net->arcs.count < graph->edges.count;
         edge++)
        net->arcs.items[net->arcs.count++] = (ww_arc){edge->corner, edge->length, WW_NO_CORNER};
    return true;
}

ww_status ww_contract(const ww_build *build, const ww_corner_graph *graph, ww_contraction *result,
                      ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t corners = graph->positions.count;
    contractor work = {.allocator = allocator,
                       .net = result,
                       .longest = ww_longest_leg(graph),
                       .lengths = ww_allocate(allocator, corners, sizeof *work.lengths)};
    for (size_t i = 0; work.lengths && i < corners; i++)
        work.lengths[i] = FAR;
    bool is_ready = work.lengths && WW_RESERVE(allocator, &work.near, corners + 1) &&
                    copy_edges(allocator, graph, result);
    ww_status status = is_ready ? WW_OK : ww_fail_memory(error);
    for (uint32_t round = 1; status == WW_OK && round <= LAST_ROUND; round++)
        status = run_round(build, &work, corners, round, error);
    ww_release(allocator, work.lengths);
    ww_release(allocator, work.near.items);
    ww_release(allocator, work.needed.items);
    return status;
}
