#include "voxel/moves/fast_jumps.h"

#include "base/random.h"

static bool may_be_slippery(const ww_edge_finder *find, ww_cell cell) {
    const ww_masks *const *pair = ww_masks_near(&find->view, cell.x, cell.z);
    return pair[0]->slippery || pair[1]->slippery;
}

/* A hash of all that the simulation would look at, or 0 if that is not just air and cubes. */
static uint64_t pattern_of(const ww_edge_finder *find, ww_landing to) {
    ww_offset end = to.line.offset;
    int floor = ww_lane_floor(0, to.rise * WW_BLOCK, to.is_wet) / WW_BLOCK;
    if (may_be_slippery(find, find->view.cell) ||
        may_be_slippery(find, ww_finder_end(find, to.line, 0)))
        return 0;
    int shape = ((end.along * 16 + end.across) * 32 + to.rise) * 2 + to.is_wet;
    uint64_t hash = (uint64_t)shape;
    for (int along = 0; along <= end.along; along++)
        for (int across = WW_MIN(end.across, 0); across <= WW_MAX(end.across, 0); across++) {
            if (!ww_is_in_lane(end, along, across))
                continue;
            ww_column column = ww_finder_column(find, to.line.heading, (ww_offset){along, across});
            bool is_end = along == end.along && across == end.across;
            uint32_t span = WW_SPAN(is_end ? to.rise + to.is_wet : along || across ? floor : 0, 3);
            if ((column.water & span) || (column.other & (span | span >> 1)))
                return 0;
            hash = ww_mix(hash + 1) ^ (column.cube & span);
        }
    return ww_mix(hash) | 1ULL << 63;
}

static WW_NOINLINE ww_edge_id simulate(ww_edge_finder *find, ww_landing end) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_successors found;
    ww_spot from, to;
    found.count = 0;
    overlay.jump_ends = (ww_end_filter){0}; /* the answer is kept for every search */
    if (ww_spot_at(&overlay, find->view.cell, &from) &&
        ww_spot_at(&overlay, ww_finder_end(find, end.line, end.rise), &to))
        ww_add_jump(&overlay, &from, &to, end.line, &found);
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
    if (overlay.seen & WW_TRAIT_UNKNOWN) /* which the masks take for cubes */
        return 0;
    return found.count ? ww_edge_table_add(find->view.reader->edge_table, found.items[0].edge)
                       : WW_NO_EDGE;
}

bool ww_finder_add_jump(ww_edge_finder *find, ww_landing to) {
    enum { ID = 0xFFFF };
    ww_edge_table *table = find->view.reader->edge_table;
    uint64_t pattern = pattern_of(find, to);
    if (!pattern)
        return false;
    _Atomic uint64_t *slot = &table->jumps[pattern % WW_COUNT(table->jumps)];
    uint64_t known = atomic_load_explicit(slot, memory_order_acquire);
    if ((known ^ pattern) > ID) {
        known = (pattern & ~(uint64_t)ID) | simulate(find, to);
        if ((known & ID) && !find->view.reader->out_of_memory)
            atomic_store_explicit(slot, known, memory_order_release);
    }
    ww_edge_id id = known & ID;
    if (!id || id == WW_NO_EDGE)
        return id;
    /* It may have been learned along another heading. */
    ww_edge edge = table->edges[id];
    ww_cell end = ww_cell_at_offset((ww_cell){0}, to.line.heading, to.line.offset);
    edge.dx = end.x;
    edge.dz = end.z;
    ww_successors *rare = find->last_resorts;
    if (!rare)
        ww_finder_add(find, ww_edge_table_add(table, edge));
    else if (rare->count < WW_MAX_SUCCESSORS)
        rare->items[rare->count++] = (ww_successor){.edge = ww_as_last_resort(edge)};
    return true;
}
