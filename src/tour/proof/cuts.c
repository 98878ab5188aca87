#include "tour/proof/cuts.h"

#include <math.h>

#include "base/random.h"
#include "tour/proof/support_graph.h"

#define NEARLY 1e-6
#define SUBTOUR_VIOLATION 1e-3 /* smaller violations are not worth a row */
#define COMB_VIOLATION 1e-2
#define EXTRA_PASSES 3 /* of merging, each of which may bring combs with larger teeth to light */

typedef struct finder {
    const ww_allocator *allocator;
    const ww_edges *solution;
    int32_t count;
    int32_t *group;     /* the vertex of the graph that each node has been merged into */
    int32_t *renamed;   /* for each vertex, while merging */
    double *violations; /* for each vertex, of the comb round its subtree */
    ww_graph graph;
    ww_cut cut; /* the one being written */
    ww_cuts *cuts;
    bool out_of_memory;
} finder;

/* ---- Writing a cut ---- */

uint64_t ww_set_hash(const int32_t *set) {
    uint64_t hash = 0;
    for (int32_t i = 1; i <= set[0]; i++)
        hash = ww_mix(hash + (uint64_t)set[i] + 1);
    return hash;
}

/* Adds the nodes of the vertices marked `inside`, or all the others if they are fewer: a cycle
 * crosses the border of both equally often. */
static void add_marked_set(finder *find) {
    const ww_flow_vertex *vertices = find->graph.vertices;
    ww_node_sets *sets = &find->cut.sets;
    int32_t size = 0;
    for (int32_t node = 0; node < find->count; node++)
        size += vertices[find->group[node]].inside;
    bool side = 2 * size < find->count + vertices[find->group[0]].inside;
    size = side ? size : find->count - size;
    if (!WW_RESERVE(find->allocator, sets, sets->count + (size_t)size + 1)) {
        find->out_of_memory = true;
        return;
    }
    const int32_t *set = sets->items + sets->count;
    sets->items[sets->count++] = size;
    for (int32_t node = 0; node < find->count; node++)
        if (vertices[find->group[node]].inside == side)
            sets->items[sets->count++] = node;
    find->cut.hash += ww_set_hash(set);
}

static void add_pair(finder *find, const ww_tour_edge *pair) {
    for (int32_t vertex = 0; vertex < find->graph.count; vertex++)
        find->graph.vertices[vertex].inside = vertex == pair->from || vertex == pair->to;
    add_marked_set(find);
}

static void finish_cut(finder *find, int32_t crossings) {
    find->cut.crossings = crossings;
    if (!WW_APPEND(find->allocator, find->cuts, find->cut)) {
        ww_release(find->allocator, find->cut.sets.items);
        find->out_of_memory = true;
    }
    find->cut = (ww_cut){0};
}

/* ---- Subtours ---- */

/* Padberg and Rinaldi's rule: merging the ends of a whole edge hides no subtour if together they
 * have a whole edge's worth to some third vertex. */
static bool can_merge(const ww_graph *graph, const ww_tour_edge *edge) {
    const int32_t ends[2] = {edge->from, edge->to};
    for (int end = 0; end < 2; end++)
        for (int32_t arc = graph->vertices[ends[end]].first_arc; arc >= 0;
             arc = graph->arcs[arc].next) {
            if (graph->arcs[arc].to == ends[!end])
                continue;
            int32_t other = ww_graph_edge(graph, ends[!end], graph->arcs[arc].to);
            if (graph->edges[arc / 2].weight + (other < 0 ? 0 : graph->edges[other].weight) >
                1 - NEARLY)
                return true;
        }
    return false;
}

/* Merges pairs of vertices, and returns whether there were any. A pair that shares more than a
 * whole edge is a subtour already. `any_whole_edge` skips can_merge. */
static bool shrink(finder *find, bool any_whole_edge) {
    ww_graph *graph = &find->graph;
    int32_t count = 0, *renamed = find->renamed;
    for (int32_t vertex = 0; vertex < graph->count; vertex++)
        renamed[vertex] = -1;
    for (int32_t i = 0; i < graph->edge_count && graph->count - count > 3; i++) {
        const ww_tour_edge *edge = &graph->edges[i];
        if (renamed[edge->from] >= 0 || renamed[edge->to] >= 0)
            continue;
        if (edge->weight > 1 + SUBTOUR_VIOLATION) {
            add_pair(find, edge);
            finish_cut(find, 2);
        } else if (edge->weight < 1 - NEARLY || (!any_whole_edge && !can_merge(graph, edge))) {
            continue;
        }
        renamed[edge->from] = renamed[edge->to] = count++;
    }
    if (count == 0)
        return false;
    for (int32_t vertex = 0; vertex < graph->count; vertex++)
        if (renamed[vertex] < 0)
            renamed[vertex] = count++;
    for (int32_t node = 0; node < find->count; node++)
        find->group[node] = renamed[find->group[node]];
    ww_graph_build(graph, find->solution, find->group, count);
    return true;
}

static void find_subtours(finder *find) {
    while (shrink(find, false))
        continue;
    ww_graph_cut_tree(&find->graph, 2 - SUBTOUR_VIOLATION);
    for (int32_t vertex = 1; vertex < find->graph.count; vertex++)
        if (find->graph.vertices[vertex].cut < 2 - SUBTOUR_VIOLATION) {
            ww_graph_mark_subtree(&find->graph, vertex);
            add_marked_set(find);
            finish_cut(find, 2);
        }
}

/* ---- Combs ---- */

static bool crosses(const ww_graph *graph, const ww_tour_edge *edge) {
    return graph->vertices[edge->from].inside != graph->vertices[edge->to].inside;
}

/* The best teeth for the marked handle are the heavy edges that leave it. If they are even in
 * number, the edge nearest to a half changes sides, which takes `penalty` off the violation. */
typedef struct teeth {
    int32_t count; /* their edges are listed in the finder's `renamed` */
    double penalty;
} teeth;

static teeth choose_teeth(finder *find) {
    const ww_graph *graph = &find->graph;
    int32_t *chosen = find->renamed, count = 0, nearest = -1, nearest_place = 0;
    double penalty = INFINITY;
    for (int32_t i = 0; i < graph->edge_count; i++) {
        const ww_tour_edge *edge = &graph->edges[i];
        if (!crosses(graph, edge))
            continue;
        if (fabs(1 - 2 * edge->weight) < penalty) {
            penalty = fabs(1 - 2 * edge->weight);
            nearest = i;
            nearest_place = count;
        }
        if (edge->weight > 0.5)
            chosen[count++] = i;
    }
    if (count % 2 == 0 && count > 0 && graph->edges[nearest].weight > 0.5)
        chosen[nearest_place] = chosen[--count];
    else if (count % 2 == 0 && count > 0)
        chosen[count++] = nearest;
    else
        penalty = 0;
    return (teeth){count, penalty};
}

/* How far the best comb whose handle is the subtree of `top` is broken. */
static double violation_of(finder *find, int32_t top) {
    double violation = 1 - find->graph.vertices[top].cut;
    if (violation < COMB_VIOLATION || !find->graph.vertices[top].has_children)
        return 0;
    ww_graph_mark_subtree(&find->graph, top);
    teeth found = choose_teeth(find);
    return found.count >= 3 ? violation - found.penalty : 0;
}

static void add_comb(finder *find, int32_t top) {
    ww_graph_mark_subtree(&find->graph, top);
    int32_t count = choose_teeth(find).count;
    add_marked_set(find);
    for (int32_t i = 0; i < count; i++)
        add_pair(find, &find->graph.edges[find->renamed[i]]);
    finish_cut(find, 3 * count + 1);
}

/* Nested handles tend to give nearly the same cut, and each row costs time. So of each nest only
 * the comb that is broken most is added. */
static void add_best_combs(finder *find) {
    ww_graph *graph = &find->graph;
    double *violations = find->violations;
    for (;;) {
        int32_t best = 0;
        for (int32_t vertex = 1; vertex < graph->count; vertex++)
            best = violations[vertex] > violations[best] ? vertex : best;
        if (best == 0)
            return;
        add_comb(find, best);
        ww_graph_mark_subtree(graph, best);
        for (int32_t vertex = 1; vertex < graph->count; vertex++)
            violations[vertex] = graph->vertices[vertex].inside ? 0 : violations[vertex];
        for (int32_t above = best; above > 0; above = graph->vertices[above].parent)
            violations[above] = 0;
    }
}

/* The blossoms of the graph, by the method of Letchford, Reinelt and Theis. Where vertices have
 * been merged they are combs with larger teeth. */
static void find_blossoms(finder *find) {
    ww_graph *graph = &find->graph;
    for (int32_t arc = 0; arc < 2 * graph->edge_count; arc++) {
        double weight = graph->edges[arc / 2].weight;
        graph->arcs[arc].capacity = WW_MIN(weight, 1 - weight);
    }
    ww_graph_cut_tree(graph, 1 - COMB_VIOLATION);
    find->violations[0] = COMB_VIOLATION;
    for (int32_t vertex = 1; vertex < graph->count; vertex++)
        find->violations[vertex] = violation_of(find, vertex);
    add_best_combs(find);
}

static void unmerge(finder *find) {
    for (int32_t node = 0; node < find->count; node++)
        find->group[node] = node;
    ww_graph_build(&find->graph, find->solution, find->group, find->count);
}

bool ww_find_cuts(const ww_allocator *allocator, const ww_edges *solution, int32_t count,
                  bool combs, ww_cuts *cuts) {
    finder find = {
        .allocator = allocator,
        .solution = solution,
        .count = count,
        .group = ww_allocate(allocator, (size_t)count, sizeof(int32_t)),
        .renamed = ww_allocate(allocator, (size_t)count + solution->count, sizeof(int32_t)),
        .violations = ww_allocate(allocator, (size_t)count, sizeof(double)),
        .cuts = cuts,
    };
    bool ready = ww_graph_init(&find.graph, allocator, (size_t)count, solution->count) &&
                 find.group && find.renamed && find.violations;
    if (ready) {
        unmerge(&find);
        find_subtours(&find);
    }
    if (ready && combs && cuts->count == 0) {
        find_blossoms(&find);
        for (int pass = 0; pass < EXTRA_PASSES && shrink(&find, true); pass++) {
            while (shrink(&find, false))
                continue;
            find_blossoms(&find);
        }
        unmerge(&find);
        find_blossoms(&find);
    }
    ww_graph_release(&find.graph, allocator);
    ww_release(allocator, find.group);
    ww_release(allocator, find.renamed);
    ww_release(allocator, find.violations);
    return ready && !find.out_of_memory;
}
