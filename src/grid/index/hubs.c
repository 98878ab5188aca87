/* Building hub labels: choose some hubs, add them to the labels of their trees, and repeat. */
#include "base/error.h"
#include "grid/index/trees.h"

/* Each election multiplies the number of hubs by this. */
#define GROWTH 4
#define FIRST_HUBS 8

/* Hubs are added in groups that grow their trees at once, and so cannot prune each other. A group
 * is this small a share of the hubs before it, whatever the number of threads. */
#define GROUP_SHARE 12

#define ENTRY_BYTES (sizeof(ww_hub_entry) + sizeof(uint32_t) + sizeof(ww_waypoint))

typedef struct labelling {
    ww_forest forest;
    uint32_t *order; /* the hubs, then the other corners */
    size_t hub_count;
    ww_word_list members; /* for each waypoint, its corner */
    size_t max_entries;
    ww_hubs *hubs;
} labelling;

static bool add_hub(labelling *work, const ww_tree_node *nodes) {
    const ww_allocator *allocator = &work->forest.build->host->allocator;
    size_t count = work->members.count + nodes[0].size;
    if (!WW_RESERVE(allocator, &work->members, count) ||
        !WW_RESERVE(allocator, &work->hubs->waypoints, count))
        return false;
    for (const ww_tree_node *node = nodes; node < nodes + nodes[0].size; node++) {
        ww_hub_entry entry = {(uint32_t)work->hub_count, node->length};
        if (!WW_APPEND(allocator, &work->forest.labels[node->corner], entry))
            return false;
        work->members.items[work->members.count++] = node->corner;
        work->hubs->waypoints.items[work->hubs->waypoints.count++] =
            (ww_waypoint){work->forest.graph->spots.items[node->corner], node->back};
    }
    work->forest.is_hub[nodes[0].corner] = true;
    work->hub_count++;
    return true;
}

/* Makes hubs of the corners in `order` up to `end`. */
static ww_status add_hubs(labelling *work, size_t end, ww_error *error) {
    while (work->hub_count < end) {
        /* Each doubling of the hubs takes about as long. */
        work->forest.done = ww_highest_bit(work->hub_count + 1) /
                            (ww_highest_bit(work->forest.graph->spots.count) + 1.0);
        size_t group = WW_MIN(1 + work->hub_count / GROUP_SHARE, end - work->hub_count);
        WW_TRY(ww_grow_trees(&work->forest, work->order + work->hub_count, group, error));
        for (size_t tree = 0; tree < group; tree++) {
            const ww_tree_node *nodes = ww_tree_root(&work->forest, tree);
            if (work->members.count + nodes[0].size > work->max_entries)
                return WW_TOO_LARGE;
            if (!add_hub(work, nodes))
                return ww_fail_memory(error);
        }
    }
    return WW_OK;
}

/* Whether to give up early, which saves most of the time that a failure takes. On maps of every
 * kind, the later rounds add on average at least 3/5 as many entries as one of the first two. */
static bool is_bound_to_overflow(const labelling *work, size_t added) {
    if (work->hub_count > FIRST_HUBS * GROWTH)
        return false;
    uint64_t entries = work->members.count;
    for (size_t hubs = work->hub_count * GROWTH; hubs < work->forest.graph->spots.count;
         hubs *= GROWTH)
        entries += added * 3 / 5;
    return entries > work->max_entries;
}

static ww_status label_corners(labelling *work, ww_error *error) {
    size_t corners = work->forest.graph->spots.count;
    for (uint32_t i = 0; i < corners; i++)
        work->order[i] = i;
    for (size_t end = FIRST_HUBS; work->hub_count < corners; end *= GROWTH) {
        size_t begin = work->hub_count, entries = work->members.count;
        end = WW_MIN(end, corners);
        WW_TRY(ww_choose_hubs(&work->forest, work->order + begin, corners - begin, end - begin,
                              error));
        WW_TRY(add_hubs(work, end, error));
        if (is_bound_to_overflow(work, work->members.count - entries))
            return WW_TOO_LARGE;
    }
    return WW_OK;
}

/* Makes room for each corner's label in one array. */
static bool place_labels(const labelling *work, const ww_allocator *allocator) {
    const ww_corner_graph *graph = work->forest.graph;
    if (!WW_FILL_ZEROED(allocator, &work->hubs->corners, graph->spots.count + 1))
        return false;
    ww_labelled_corner *corners = work->hubs->corners.items;
    for (size_t i = 0; i < graph->spots.count; i++) {
        corners[i].spot = graph->spots.items[i];
        corners[i + 1].first_entry =
            corners[i].first_entry + (uint32_t)work->forest.labels[i].count;
    }
    return true;
}

/* Writes the labels again from the trees, so that the two copies never take memory at once. `order`
 * is reused for each corner's next entry, and `members` for each waypoint's distance from its hub.
 */
static bool write_labels(labelling *work, const ww_allocator *allocator) {
    ww_hubs *hubs = work->hubs;
    if (!WW_FILL_ZEROED(allocator, &hubs->entries, work->members.count) ||
        !WW_FILL_ZEROED(allocator, &hubs->entry_waypoints, work->members.count))
        return false;
    uint32_t *cursors = work->order, *lengths = work->members.items;
    for (size_t corner = 0; corner < work->hub_count; corner++)
        cursors[corner] = hubs->corners.items[corner].first_entry;
    for (uint32_t at = 0, trees = 0; at < work->members.count; at++) {
        const ww_waypoint *waypoint = &hubs->waypoints.items[at], *next = waypoint - waypoint->back;
        uint32_t entry = cursors[work->members.items[at]]++;
        lengths[at] = waypoint->back ? lengths[at - waypoint->back] +
                                           ww_leg_length(hubs->metric, waypoint->spot, next->spot)
                                     : 0;
        trees += !waypoint->back;
        hubs->entries.items[entry] = (ww_hub_entry){trees - 1, lengths[at]};
        hubs->entry_waypoints.items[entry] = at;
    }
    return true;
}

static void take_links(ww_hubs *hubs, ww_corner_graph *graph) {
    hubs->steps = graph->steps;
    hubs->first_link = graph->first_link;
    hubs->links = graph->links;
    graph->steps = (ww_byte_list){0};
    graph->first_link = graph->links = (ww_word_list){0};
}

/* Whether each cell has a sound range of links, and few enough. */
static bool links_are_sound(const ww_word_list *first_link, const ww_word_list *links) {
    const uint32_t *first = first_link->items;
    uint32_t faults = first[first_link->count - 1] > links->count;
    for (size_t i = 1; i < first_link->count; i++)
        faults |= (first[i] < first[i - 1]) | (first[i] - first[i - 1]) >> WW_LINK_BITS;
    return !faults;
}

ww_status ww_hubs_build(const ww_build *build, ww_corner_graph *graph, ww_hubs *hubs,
                        ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    uint64_t fixed_bytes = graph->steps.count +
                           ((uint64_t)graph->first_link.count + graph->links.count) * 4 +
                           ((uint64_t)graph->spots.count + 1) * sizeof(ww_labelled_corner);
    if (fixed_bytes > build->max_bytes || !links_are_sound(&graph->first_link, &graph->links))
        return WW_TOO_LARGE;
    hubs->width = build->ground->width;
    hubs->metric = graph->metric;
    labelling work = {.order = ww_allocate(allocator, graph->spots.count, sizeof *work.order),
                      .max_entries =
                          (size_t)WW_MIN((build->max_bytes - fixed_bytes) / ENTRY_BYTES, INT32_MAX),
                      .hubs = hubs};
    ww_status status = ww_forest_init(&work.forest, build, graph) && work.order
                           ? label_corners(&work, error)
                           : ww_fail_memory(error);
    if (status == WW_OK && !place_labels(&work, allocator))
        status = ww_fail_memory(error);
    ww_forest_release(&work.forest);
    if (status == WW_OK && !write_labels(&work, allocator))
        status = ww_fail_memory(error);
    ww_release(allocator, work.order);
    ww_release(allocator, work.members.items);
    if (status == WW_OK)
        take_links(hubs, graph);
    return status;
}

/* ---- Labels from a file ---- */

static bool labels_are_sound(const ww_hubs *hubs, const ww_grid *grid) {
    const ww_labelled_corner *corners = hubs->corners.items;
    size_t count = hubs->corners.count - 1;
    unsigned faults = corners[count].first_entry > hubs->entries.count;
    for (size_t i = 0; i < hubs->links.count; i++)
        faults |= hubs->links.items[i] >= count;
    for (size_t i = 0; i < count; i++)
        faults |= (corners[i].first_entry > corners[i + 1].first_entry) |
                  !ww_is_inside(grid, ww_spot_point(corners[i].spot));
    for (size_t i = 0; i < hubs->entries.count; i++)
        faults |= (hubs->entries.items[i].hub >= count) |
                  (hubs->entries.items[i].length >= WW_MAX_LENGTH) |
                  (hubs->entry_waypoints.items[i] >= hubs->waypoints.count);
    for (size_t i = 0; i < hubs->waypoints.count; i++)
        faults |= (hubs->waypoints.items[i].back > i) |
                  !ww_is_inside(grid, ww_spot_point(hubs->waypoints.items[i].spot));
    return !faults;
}

bool ww_hubs_are_sound(const ww_hubs *hubs, const ww_grid *grid) {
    uint64_t cells = (uint64_t)grid->width * grid->height, straight = hubs->metric.straight;
    return WW_MAX(grid->width, grid->height) <= WW_SPOT_MAX_SIDE &&
           straight * (grid->width + grid->height) < WW_MAX_LENGTH &&
           hubs->metric.diagonal > straight && hubs->metric.diagonal <= 2 * straight &&
           hubs->steps.count == cells && hubs->first_link.count == cells + 1 &&
           hubs->corners.count > 0 && hubs->entry_waypoints.count == hubs->entries.count &&
           links_are_sound(&hubs->first_link, &hubs->links) && labels_are_sound(hubs, grid);
}
