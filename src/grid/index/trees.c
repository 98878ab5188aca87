#include "grid/index/trees.h"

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
typedef struct ww_sprout {
    uint32_t corner, length, parent, size;
    uint32_t heir;        /* its child with the largest branch; 0 if it has none */
    uint32_t place, free; /* its place depth first, and the next place for a lesser child */
} ww_sprout;

bool ww_forest_init(ww_forest *forest, const ww_build *build, const ww_corner_graph *graph,
                    const ww_hubs *hubs) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t corners = graph->spots.count;
    *forest = (ww_forest){
        .build = build,
        .graph = graph,
        .hubs = hubs,
        .usual_size = corners,
        .is_hub = ww_allocate_zeroed(allocator, corners, sizeof *forest->is_hub),
        .growers = ww_allocate_zeroed(allocator, build->workers, sizeof *forest->growers)};
    if (!forest->is_hub || !forest->growers)
        return false;
    for (ww_grower *grower = forest->growers; grower < forest->growers + build->workers; grower++) {
        grower->visits = ww_allocate(allocator, corners, sizeof *grower->visits);
        grower->root_lengths = ww_allocate(allocator, corners, sizeof *grower->root_lengths);
        if (!grower->visits || !grower->root_lengths ||
            !ww_ring_init(&grower->queue, allocator, graph->metric.straight, ww_longest_leg(graph)))
            return false;
        for (size_t i = 0; i < corners; i++)
            grower->visits[i].length = grower->root_lengths[i] = FAR;
    }
    return true;
}

void ww_forest_release(ww_forest *forest) {
    const ww_allocator *allocator = &forest->build->host->allocator;
    for (unsigned i = 0; forest->growers && i < forest->build->workers; i++) {
        ww_grower *grower = &forest->growers[i];
        ww_release(allocator, grower->visits);
        ww_release(allocator, grower->root_lengths);
        ww_ring_release(&grower->queue, allocator);
        ww_release(allocator, grower->sprouts.items);
        ww_release(allocator, grower->grown.items);
    }
    ww_release(allocator, forest->is_hub);
    ww_release(allocator, forest->growers);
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

WW_INLINE bool reach(const ww_allocator *allocator, ww_grower *grower, uint32_t corner,
                     ww_visit visit) {
    grower->visits[corner] = visit;
    return ww_ring_push(&grower->queue, allocator, corner, visit.length);
}

/* Dijkstra's search, which stops wherever the route is known. */
static bool sprout_from(const ww_forest *forest, ww_grower *grower, uint32_t root) {
    const ww_allocator *allocator = &forest->build->host->allocator;
    const uint32_t *first_edge = forest->graph->first_edge.items;
    const ww_corner_edge *edges = forest->graph->edges.items;
    if (!reach(allocator, grower, root, (ww_visit){0, 0}))
        return false;
    while (grower->queue.waiting) {
        ww_ring_entry top = ww_ring_pop(&grower->queue);
        uint32_t corner = top.value, number = (uint32_t)grower->sprouts.count;
        ww_visit visit = grower->visits[corner];
        if (visit.length != top.key ||
            is_known(ww_label_of(forest->hubs, corner), grower->root_lengths, visit.length))
            continue;
        ww_sprout sprout = {corner, visit.length, visit.parent, .size = 1};
        if (!WW_APPEND(allocator, &grower->sprouts, sprout))
            return false;
        for (uint32_t at = first_edge[corner]; at < first_edge[corner + 1]; at++) {
            ww_visit next = {visit.length + edges[at].length, number};
            if (next.length < grower->visits[edges[at].corner].length &&
                !forest->is_hub[edges[at].corner] &&
                !reach(allocator, grower, edges[at].corner, next))
                return false;
        }
    }
    return true;
}

/* Writes the sprouts depth first, each node's largest branch right after it. */
static void lay_out(ww_sprout *sprouts, uint32_t count, ww_tree_node *nodes) {
    for (uint32_t i = count; i-- > 1;) {
        ww_sprout *parent = &sprouts[sprouts[i].parent];
        parent->size += sprouts[i].size;
        if (!parent->heir || sprouts[i].size > sprouts[parent->heir].size)
            parent->heir = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        ww_sprout *sprout = &sprouts[i], *parent = &sprouts[sprout->parent];
        if (i && parent->heir == i) {
            sprout->place = parent->place + 1;
        } else if (i) {
            sprout->place = parent->free;
            parent->free += sprout->size;
        }
        sprout->free = sprout->place + 1 + (sprout->heir ? sprouts[sprout->heir].size : 0);
        nodes[sprout->place] = (ww_tree_node){sprout->corner, sprout->length,
                                              sprout->place - parent->place, sprout->size};
    }
}

static ww_status grow_tree(void *context, size_t index, unsigned worker, ww_error *error) {
    ww_forest *forest = context;
    ww_grower *grower = &forest->growers[worker];
    ww_hub_label label = ww_label_of(forest->hubs, forest->roots[index]);
    for (const ww_hub_entry *entry = label.begin; entry < label.end; entry++)
        grower->root_lengths[entry->hub] = entry->length;
    grower->sprouts.count = 0;
    ww_ring_restart(&grower->queue, 0);
    if (!sprout_from(forest, grower, forest->roots[index]))
        return ww_fail_memory(error);
    for (const ww_hub_entry *entry = label.begin; entry < label.end; entry++)
        grower->root_lengths[entry->hub] = FAR;
    for (size_t i = 0; i < grower->queue.entries.count; i++)
        grower->visits[grower->queue.entries.items[i].value].length = FAR;

    ww_tree tree = {worker, (uint32_t)grower->sprouts.count, grower->grown.count};
    if (!WW_RESERVE(&forest->build->host->allocator, &grower->grown, tree.first + tree.size))
        return ww_fail_memory(error);
    lay_out(grower->sprouts.items, tree.size, grower->grown.items + tree.first);
    grower->grown.count += tree.size;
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
        forest->growers[i].grown.count = 0;
    ww_progress progress = {build->progress.report ? report_labelling : NULL, forest};
    uint64_t most = WW_MIN(count, (uint64_t)count * forest->usual_size / NODES_PER_WORKER + 1);
    WW_TRY(ww_run_tasks(build->host, ww_worker_count(build->host, build->workers, (size_t)most),
                        count, grow_tree, forest, &progress, error));
    size_t grown = 0;
    for (unsigned i = 0; i < build->workers; i++)
        grown += forest->growers[i].grown.count;
    forest->usual_size = grown / count;
    return WW_OK;
}
