/* Building hub labels: choose some hubs, add them to the labels of their trees, and repeat. */
#include <string.h>

#include "base/error.h"
#include "grid/index/hub_trees.h"

/* The first round takes at least this many hubs, and each later one at least doubles them. */
#define FIRST_HUBS 8

/* Hubs are added in groups that grow their trees at once, and so cannot prune each other. A group
 * is this small a share of the hubs before it, whatever the number of threads. */
#define GROUP_SHARE 12

/* Room for labels this long is set aside at the start. What stays untouched costs nothing, whereas
 * growing leaves old copies behind in the heap. */
#define AMPLE_LABEL 128

#define ENTRY_BYTES (sizeof(ww_hub_entry) + sizeof(uint32_t) + sizeof(ww_waypoint))

typedef struct labelling {
    ww_forest forest;
    uint32_t *order; /* the hubs, then the other corners */
    size_t hub_count;
    ww_word_list members; /* for each waypoint, its corner */
    uint32_t *cursors;    /* for each corner: how many entries it gains, then where the next goes */
    size_t max_entries;
    ww_hubs *hubs;
} labelling;

/* Moves the labels apart, so that each has room for its entries in the trees just grown. One array
 * takes far less memory than a list for each corner, and is quicker to read. */
static void make_room(labelling *work, uint32_t added) {
    ww_labelled_corner *corners = work->hubs->corners.items;
    ww_hub_entry *entries = work->hubs->entries.items;
    size_t corner = work->forest.graph->positions.count;
    memset(work->cursors, 0, corner * sizeof *work->cursors);
    for (size_t tree = 0; tree < work->forest.trees.count; tree++) {
        const ww_tree_node *nodes = ww_tree_root(&work->forest, tree);
        for (uint32_t i = 0; i < nodes[0].size; i++)
            work->cursors[nodes[i].corner]++;
    }
    /* The labels between two that grow move together. Those from `moved` on are in place. */
    for (uint32_t shift = added, moved = corners[corner].first_entry; shift; corner--) {
        uint32_t end = corners[corner].first_entry, gain = work->cursors[corner - 1];
        corners[corner].first_entry += shift;
        if (!gain)
            continue;
        memmove(entries + end + shift, entries + end, (moved - end) * sizeof *entries);
        moved = end;
        shift -= gain;
        work->cursors[corner - 1] = end + shift;
    }
}

static void add_hub(labelling *work, const ww_tree_node *nodes) {
    ww_hubs *hubs = work->hubs;
    for (const ww_tree_node *node = nodes; node < nodes + nodes[0].size; node++) {
        hubs->entries.items[work->cursors[node->corner]++] =
            (ww_hub_entry){(uint32_t)work->hub_count, node->length};
        hubs->waypoints.items[work->members.count] =
            (ww_waypoint){hubs->corners.items[node->corner].position, node->back};
        work->members.items[work->members.count++] = node->corner;
    }
    hubs->entries.count = hubs->waypoints.count = work->members.count;
    work->forest.is_hub[nodes[0].corner] = true;
    work->hub_count++;
}

static bool reserve_entries(labelling *work, size_t total) {
    const ww_allocator *allocator = &work->forest.build->host->allocator;
    return WW_RESERVE(allocator, &work->members, total) &&
           WW_RESERVE(allocator, &work->hubs->entries, total) &&
           WW_RESERVE(allocator, &work->hubs->waypoints, total);
}

/* Makes a hub of the root of each tree just grown. */
static ww_status add_group(labelling *work, ww_error *error) {
    size_t total = work->members.count;
    for (size_t tree = 0; tree < work->forest.trees.count; tree++)
        total += work->forest.trees.items[tree].size;
    if (total > work->max_entries)
        return WW_TOO_LARGE;
    if (!reserve_entries(work, total))
        return ww_fail_memory(error);
    make_room(work, (uint32_t)(total - work->members.count));
    for (size_t tree = 0; tree < work->forest.trees.count; tree++)
        add_hub(work, ww_tree_root(&work->forest, tree));
    return WW_OK;
}

/* Makes hubs of the corners in `order` up to `end`. */
static ww_status add_hubs(labelling *work, size_t end, ww_error *error) {
    while (work->hub_count < end) {
        /* Each doubling of the hubs takes about as long. */
        work->forest.done = ww_highest_bit(work->hub_count + 1) /
                            (ww_highest_bit(work->forest.graph->positions.count) + 1.0);
        size_t group = WW_MIN(1 + work->hub_count / GROUP_SHARE, end - work->hub_count);
        WW_TRY(ww_grow_trees(&work->forest, work->order + work->hub_count, group, error));
        WW_TRY(add_group(work, error));
    }
    return WW_OK;
}

/* Whether to give up early, which saves most of the time that a failure takes. On maps of every
 * kind, each doubling of the hubs adds nearly as many entries as the first few did, or more. */
static bool is_bound_to_overflow(const labelling *work) {
    size_t hubs = work->hub_count, corners = work->forest.graph->positions.count;
    if (hubs >= corners || hubs > 8 * FIRST_HUBS)
        return false;
    double doublings_ratio = (double)ww_highest_bit(corners) / ww_highest_bit(hubs + hubs / 2);
    return 0.8 * doublings_ratio * (double)work->members.count > (double)work->max_entries;
}

static ww_status label_corners(labelling *work, ww_error *error) {
    size_t corners = work->forest.graph->positions.count;
    for (uint32_t i = 0; i < corners; i++) {
        work->order[i] = i;
        work->hubs->corners.items[i].position = work->forest.graph->positions.items[i];
    }
    /* In a maze with few loops, where routes have little choice, samples stay good for longer. */
    size_t growth = 2 * work->forest.graph->edges.count < 5 * corners ? 3 : 1;
    while (work->hub_count < corners) {
        size_t begin = work->hub_count, chosen = 0;
        WW_TRY(ww_choose_hubs(&work->forest, work->order + begin, corners - begin,
                              WW_MAX(growth * begin, FIRST_HUBS), &chosen, error));
        WW_TRY(add_hubs(work, begin + chosen, error));
        if (is_bound_to_overflow(work))
            return WW_TOO_LARGE;
    }
    return WW_OK;
}

/* A corner's waypoints were made in the order of its entries. False if memory ran out. */
static bool point_to_waypoints(labelling *work, const ww_allocator *allocator) {
    ww_hubs *hubs = work->hubs;
    if (!WW_FILL_ZEROED(allocator, &hubs->entry_waypoints, work->members.count))
        return false;
    for (size_t corner = 0; corner < work->hub_count; corner++)
        work->cursors[corner] = hubs->corners.items[corner].first_entry;
    for (uint32_t at = 0; at < work->members.count; at++)
        hubs->entry_waypoints.items[work->cursors[work->members.items[at]]++] = at;
    return true;
}

ww_status ww_hubs_build(const ww_build *build, const ww_corner_graph *graph, ww_hubs *hubs,
                        ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    uint64_t fixed_bytes = ((uint64_t)graph->positions.count + 1) * sizeof(ww_labelled_corner);
    /* Even along a single corridor, a label has about an entry for each halving of the corners. */
    uint64_t least_entries =
        graph->positions.count * (uint64_t)ww_highest_bit(graph->positions.count + 1) / 2;
    if (fixed_bytes + least_entries * ENTRY_BYTES > build->max_bytes)
        return WW_TOO_LARGE;
    hubs->metric = graph->metric;
    labelling work = {
        .order = ww_allocate(allocator, graph->positions.count, sizeof *work.order),
        .cursors = ww_allocate(allocator, graph->positions.count, sizeof *work.cursors),
        .max_entries = (size_t)WW_MIN((build->max_bytes - fixed_bytes) / ENTRY_BYTES, INT32_MAX),
        .hubs = hubs};
    bool is_ready =
        ww_forest_init(&work.forest, build, graph, hubs) && work.order && work.cursors &&
        WW_FILL_ZEROED(allocator, &hubs->corners, graph->positions.count + 1) &&
        reserve_entries(
            &work,
            (size_t)WW_MIN(work.max_entries, (uint64_t)graph->positions.count * AMPLE_LABEL) + 1);
    ww_status status = is_ready ? label_corners(&work, error) : ww_fail_memory(error);
    ww_forest_release(&work.forest);
    if (status == WW_OK && !point_to_waypoints(&work, allocator))
        status = ww_fail_memory(error);
    ww_release(allocator, work.cursors);
    ww_release(allocator, work.order);
    ww_release(allocator, work.members.items);
    uint64_t used = fixed_bytes + (uint64_t)hubs->entries.count * ENTRY_BYTES;
    if (status != WW_OK || used + graph->links.count > build->max_bytes)
        return status;
    return ww_hubs_add_skips(build, graph, hubs, error);
}
