/* The columns round a player, cut out of the masks. */
#ifndef WW_VOXEL_MOVES_COLUMNS_H
#define WW_VOXEL_MOVES_COLUMNS_H

#include "voxel/moves/edge_cache.h"
#include "voxel/moves/moves.h"

/* A column's cells by kind, with the player's feet at bit WW_FEET. At least 8 cells under the feet
 * are known; the bits under those read as air. */
typedef struct ww_column {
    uint32_t cube, water, other;
} ww_column;

enum { WW_FEET = 24 };

/* The bits of the cells so far above the feet. */
#define WW_AT(rise) (1U << (WW_FEET + (rise)))
#define WW_SPAN(lowest, highest) (2 * WW_AT(highest) - WW_AT(lowest))

/* A player in a cell of a patch. */
typedef struct ww_mask_view {
    ww_graph_reader *reader;
    ww_patch *patch;
    ww_cell cell;
    const ww_overlay *overlay; /* whose changes count; may be NULL */
} ww_mask_view;

WW_INLINE bool ww_skips_slanted_gaps(const ww_mask_view *view) {
    return view->overlay && view->overlay->skips_slanted_gaps;
}

/* The masks of a column's two sections, which is at most 8 cells away. */
WW_INLINE const ww_masks *const *ww_masks_near(const ww_mask_view *view, int32_t x, int32_t z) {
    const ww_masks **pair = view->patch->masks[z >> 4 & 1][x >> 4 & 1];
    if (WW_UNLIKELY(!pair[0])) {
        int32_t lower = (view->patch->corner.y - WW_PATCH_SIDE) >> 4;
        pair[0] = ww_read_masks(view->reader, x >> 4, lower, z >> 4);
        pair[1] = ww_read_masks(view->reader, x >> 4, lower + 1, z >> 4);
    }
    return pair;
}

ww_column ww_changed_column(const ww_mask_view *view, int32_t x, int32_t z, ww_column column);

/* `at` is the column's place in the masks, and `y` that of the feet. */
WW_INLINE ww_column ww_cut_column(const ww_masks *lower, const ww_masks *upper, unsigned at,
                                  int32_t y) {
    unsigned shift = WW_FEET - WW_PATCH_SIDE - ((y + WW_PATCH_SIDE) & 15);
    uint32_t low = ((lower->columns[at] & 0xFFFF) | upper->columns[at] << 16) << shift;
    uint32_t high = (lower->columns[at] >> 16 | (upper->columns[at] & 0xFFFF0000)) << shift;
    return (ww_column){low & ~high, high & ~low, low & high};
}

WW_INLINE ww_column ww_column_at(const ww_mask_view *view, int dx, int dz) {
    int32_t x = view->cell.x + dx, z = view->cell.z + dz;
    const ww_masks *const *pair = ww_masks_near(view, x, z);
    ww_column column = ww_cut_column(pair[0], pair[1], ww_section_cell(x, 0, z), view->cell.y);
    const ww_overlay *overlay = view->overlay;
    if (WW_UNLIKELY(overlay) &&
        (overlay->tried.count || (overlay->filter & ww_filter_of_column(x, z))))
        return ww_changed_column(view, x, z, column);
    return column;
}

/* The eight columns round the player, by heading. */
WW_INLINE void ww_columns_around(const ww_mask_view *view, ww_column around[WW_LEVEL_HEADINGS]) {
    ww_cell cell = view->cell;
    bool in_one_chunk = ((cell.x + 1) & 15) > 1 && ((cell.z + 1) & 15) > 1;
    if (!in_one_chunk || view->overlay) {
        for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
            around[heading] = ww_column_at(view, ww_heading_x[heading], ww_heading_z[heading]);
        return;
    }
    const ww_masks *const *pair = ww_masks_near(view, cell.x, cell.z);
    const ww_masks *lower = pair[0], *upper = pair[1];
    unsigned at = ww_section_cell(cell.x, 0, cell.z);
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        around[heading] = ww_cut_column(
            lower, upper, at + ww_heading_z[heading] * 16 + ww_heading_x[heading], cell.y);
}

/* Works out the cell's list in `reader->list`. */
void ww_find_edges(const ww_mask_view *view);

/* The same, but jumps whose ends the filter refuses may be left out. */
void ww_find_wanted_edges(const ww_mask_view *view, ww_end_filter filter);

/* The same, but any move that does not end in `end` may be left out. */
void ww_find_edges_to(const ww_mask_view *view, ww_cell end);

/* If false the cell has none. It is far quicker than listing them, and ignores the overlay. */
bool ww_may_have_last_resorts(const ww_mask_view *view);

/* Lists the cell's last resorts: at least those that end where the filter wants. The filter is
 * asked about every cell in which one ends. */
void ww_find_last_resorts(const ww_mask_view *view, ww_end_filter filter,
                          ww_successors *successors);

/* The traverse along a straight heading, for one who stands on dry land. False if the masks cannot
 * tell; else `edge` is its number, or 0 for none. */
bool ww_find_traverse(const ww_mask_view *view, int heading, ww_edge_id *edge);

#endif
