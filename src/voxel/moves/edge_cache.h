/* What is kept beside each chunk: the masks of its sections, and the edges of the cells that
 * searches have entered. Any thread may add to it, and nothing in it depends on an option. */
#ifndef WW_VOXEL_MOVES_EDGE_CACHE_H
#define WW_VOXEL_MOVES_EDGE_CACHE_H

#include "voxel/moves/masks.h"
#include "voxel/moves/world_overlay.h"

/* A patch is a cube of 8 cells a side, in the order y * 64 + z * 8 + x. */
enum { WW_PATCH_SIDE = 8, WW_PATCH_CELLS = 512 };

WW_INLINE unsigned ww_patch_cell(ww_cell cell) {
    return (unsigned)(cell.y & 7) << 6 | (unsigned)(cell.z & 7) << 3 | (unsigned)(cell.x & 7);
}

WW_INLINE ww_cell ww_patch_corner(ww_cell cell) {
    return (ww_cell){cell.x & ~7, cell.y & ~7, cell.z & ~7};
}

/* A count, and then that many edges. */
enum { WW_MAX_LIST = 128 };
typedef ww_edge_id ww_edge_list[1 + WW_MAX_LIST];

/* In place of a count: the cell is near something that swings, or the edge table is full, so its
 * moves must come from ww_list_moves. Those of any other cell are the same whatever has swung. */
enum { WW_NOT_CACHED = 0xFFFF };

/* One thread's way into one patch and the 8 cells round it. Start from ww_patch_at, and again after
 * an edit. Its pointers are looked up when first needed. */
typedef struct ww_patch {
    ww_cell corner;
    const uint16_t *places; /* of each cell's list in `store`, or 0; never NULL */
    uint16_t *store;
    struct ww_edge_cache *cache;
    const ww_masks *masks[2][2][2]; /* by chunk along z and x, then the lower section first */
} ww_patch;

ww_patch ww_patch_at(ww_cell cell);

typedef struct ww_recent_masks {
    ww_cell section;
    const ww_masks *masks;
} ww_recent_masks;

/* Reads the ground of one world. Start from ww_graph_reader_of, and again after an edit. */
typedef struct ww_graph_reader {
    const ww_world *world;
    ww_edge_table *edge_table;
    bool out_of_memory; /* and so some answer was wrong */
    ww_edge_list list;
    ww_recent_masks recent[32];
} ww_graph_reader;

static inline ww_graph_reader ww_graph_reader_of(const ww_world *world) {
    ww_edge_table *edge_table = ww_edge_table_of(world);
    return (ww_graph_reader){
        .world = world, .edge_table = edge_table, .out_of_memory = !edge_table};
}

/* Takes chunk and section coordinates. Never NULL. */
const ww_masks *ww_read_masks(ww_graph_reader *reader, int32_t x, int32_t y, int32_t z);

/* Bit `y & 15` is set for each cell of a section's column that may be a spot, whatever has swung.
 * Takes the world coordinates of any cell in it. */
uint32_t ww_read_likely_spots(ww_graph_reader *reader, ww_cell cell);

const ww_edge_id *ww_read_new_edges(ww_graph_reader *reader, ww_patch *patch, ww_cell cell);

/* The edges of a cell of `patch`, valid until the reader's next list. */
WW_INLINE const ww_edge_id *ww_read_edges(ww_graph_reader *reader, ww_patch *patch, ww_cell cell) {
    uint16_t place = __atomic_load_n(&patch->places[ww_patch_cell(cell)], __ATOMIC_ACQUIRE);
    return WW_LIKELY(place) ? &patch->store[place] : ww_read_new_edges(reader, patch, cell);
}

#endif
