#include "grid/index/hub_trees.h"

#include "base/error.h"
#include "base/services.h"

/* Longer than any route, and safe to add to one. */
#define FAR (2 * WW_MAX_LENGTH)

/* Growing this many nodes takes a few times as long as starting a thread. */
#define NODES_PER_WORKER 1000

typedef struct ww_visit {
    uint32_t length, parent;
} ww_visit;

/* A node of a tree in the order of growth, in which a parent comes before its children. */
typedef struct ww_settled_corner {
    uint32_t corner, length, parent, size;
    uint32_t heavy_child; /* its child with the largest branch; 0 if it has none */
    uint32_t place, free; /* its place depth first, and the next place for a lesser child */
} ww_settled_corner;

bool ww_forest_init(ww_forest *forest, const ww_build *build, const ww_corner_graph *graph,
                    const ww_hubs *hubs) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t corners = graph->positions.count;
    *forest = (ww_forest){
        .build = build,
        .graph = graph,
        .hubs = hubs,
        .usual_size = corners,
        .is_hub = ww_allocate_zeroed(allocator, corners, sizeof *forest->is_hub),
        .builders = ww_allocate_zeroed(allocator, build->workers, sizeof *forest->builders)};
    if (!forest->is_hub || !forest->builders)
        return false;
    for (ww_tree_builder *builder = forest->builders; builder < forest->builders + build->workers;
         builder++) {
        builder->visits = ww_allocate(allocator, corners, sizeof *builder->visits);
        builder->root_lengths = ww_allocate(allocator, corners, sizeof *builder->root_lengths);
        if (!builder->visits || !builder->root_lengths ||
            !ww_bucket_queue_init(&builder->queue, allocator, graph->metric.straight,
                                  ww_longest_leg(graph)))
            return false;
        for (size_t i = 0; i < corners; i++)
            builder->visits[i].length = builder->root_lengths[i] = FAR;
    }
    return true;
}

void ww_forest_release(ww_forest *forest) {
    const ww_allocator *allocator = &forest->build->host->allocator;
    for (unsigned i = 0; forest->builders && i < forest->build->workers; i++) {
        ww_tree_builder *builder = &forest->builders[i];
        ww_release(allocator, builder->visits);
        ww_release(allocator, builder->root_lengths);
        ww_bucket_queue_release(&builder->queue, allocator);
        ww_release(allocator, builder->settled.items);
        ww_release(allocator, builder->grown.items);
    }
    ww_release(allocator, forest->is_hub);
    ww_release(allocator, forest->builders);
    ww_release(allocator, forest->trees.items);
}

/* Whether the labels already know a route from the root that is no longer than `length`. The newest
 * hubs are the likeliest to lie between the two. */
WW_INLINE bool is_known(ww_hub_label label, const uint32_t *root_lengths, uint32_t length) {
    for (const ww_hub_entry *after = label.end; after > label.begin; after--)
        if (root_lengths[after[-1].hub] + after[-1].length <= length)
            return true;
    return false;
}

WW_INLINE bool reach(const ww_allocator *allocator, ww_tree_builder *builder, uint32_t corner,
                     ww_visit visit) {
    builder->visits[corner] = visit;
    return ww_bucket_queue_push(&builder->queue, allocator, corner, visit.length);
}

/* Dijkstra's search, which stops wherever the route is known. */
static bool search_unknown_routes(const ww_forest *forest, ww_tree_builder *builder,
                                  uint32_t root) {
    const ww_allocator *allocator = &forest->build->host->allocator;
    const uint32_t *first_edge = forest->graph->first_edge.items;
    const ww_corner_edge *edges = forest->graph->edges.items;
    if (!reach(allocator, builder, root, (ww_visit){0, 0}))
        return false;
    while (builder->queue.waiting) {
        ww_bucket_entry top = ww_bucket_queue_pop(&builder->queue);
        uint32_t corner = top.value, number = (uint32_t)builder->settled.count;
        ww_visit visit = builder->visits[corner];
        if (visit.length != top.key ||
            is_known(ww_label_of(forest->hubs, corner), builder->root_lengths, visit.length))
            continue;
        ww_settled_corner node = {corner, visit.length, visit.parent, .size = 1};
        if (!WW_APPEND(allocator, &builder->settled, node))
            return false;
        for (uint32_t at = first_edge[corner]; at < first_edge[corner + 1]; at++) {
            ww_visit next = {visit.length + edges[at].length, number};
            if (next.length < builder->visits[edges[at].corner].length &&
                !forest->is_hub[edges[at].corner] &&
                !reach(allocator, builder, edges[at].corner, next))
                return false;
        }
    }
    return true;
}

/* Writes the settled corners depth first, each node's largest branch right after it. */
static void lay_out(ww_settled_corner *settled, uint32_t count, ww_tree_node *nodes) {
    for (uint32_t i = count; i-- > 1;) {
        ww_settled_corner *parent = &settled[settled[i].parent];
        parent->size += settled[i].size;
        if (!parent->heavy_child || settled[i].size > settled[parent->heavy_child].size)
            parent->heavy_child = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        ww_settled_corner *node = &settled[i], *parent = &settled[node->parent];
        if (i && parent->heavy_child == i) {
            node->place = parent->place + 1;
        } else if (i) {
            node->place = parent->free;
            parent->free += node->size;
        }
        node->free = node->place + 1 + (node->heavy_child ? settled[node->heavy_child].size : 0);
        nodes[node->place] =
            (ww_tree_node){node->corner, node->length, node->place - parent->place, node->size};
    }
}

static ww_status grow_tree(void *context, size_t index, unsigned worker, ww_error *error) {
    ww_forest *forest = context;
    ww_tree_builder *builder = &forest->builders[worker];
    ww_hub_label label = ww_label_of(forest->hubs, forest->roots[index]);
    for (const ww_hub_entry *entry = label.begin; entry < label.end; entry++)
        builder->root_lengths[entry->hub] = entry->length;
    builder->settled.count = 0;
    ww_bucket_queue_restart(&builder->queue, 0);
    if (!search_unknown_routes(forest, builder, forest->roots[index]))
        return ww_fail_memory(error);
    for (const ww_hub_entry *entry = label.begin; entry < label.end; entry++)
        builder->root_lengths[entry->hub] = FAR;
    for (size_t i = 0; i < builder->queue.entries.count; i++)
        builder->visits[builder->queue.entries.items[i].value].length = FAR;

    ww_tree tree = {worker, (uint32_t)builder->settled.count, builder->grown.count};
    if (!WW_RESERVE(&forest->build->host->allocator, &builder->grown, tree.first + tree.size))
        return ww_fail_memory(error);
    lay_out(builder->settled.items, tree.size, builder->grown.items + tree.first);
    builder->grown.count += tree.size;
    forest->trees.items[index] = tree;
    return WW_OK;
}

/* Reports the progress of the whole labelling in place of that of one set of trees. */
static bool report_labelling(void *user, double done) {
    const ww_forest *forest = user;
    (void)done;
    return ww_report(&forest->build->progress, forest->done);
}

ww_status ww_grow_trees(ww_forest *forest, const uint32_t *roots, size_t count, ww_error *error) {
    const ww_build *build = forest->build;
    if (!WW_RESERVE(&build->host->allocator, &forest->trees, count))
        return ww_fail_memory(error);
    forest->trees.count = count;
    forest->roots = roots;
    for (unsigned i = 0; i < build->workers; i++)
        forest->builders[i].grown.count = 0;
    ww_progress progress = {build->progress.report ? report_labelling : NULL, forest};
    uint64_t most = WW_MIN(count, (uint64_t)count * forest->usual_size / NODES_PER_WORKER + 1);
    WW_TRY(ww_run_tasks(build->host, ww_worker_count(build->host, build->workers, (size_t)most),
                        count, grow_tree, forest, &progress, error));
    size_t grown = 0;
    for (unsigned i = 0; i < build->workers; i++)
        grown += forest->builders[i].grown.count;
    forest->usual_size = grown / count;
    return WW_OK;
}
