/* The plane that a contour lies in, and the walker's three choices there. */
#ifndef WW_VOXEL_CONTOUR_SLICE_H
#define WW_VOXEL_CONTOUR_SLICE_H

#include "base/memory.h"
#include "voxel/world/chunk.h"
#include "wendway/contour.h"

typedef enum ww_matter { WW_OPEN, WW_SOLID, WW_BEYOND } ww_matter;

/* A section that the walker is near, with the matter of each palette entry. */
typedef struct ww_near_section {
    ww_cell at;
    ww_section section; /* a copy; without words until it is first filled */
    uint8_t matters[WW_SECTION_CELLS];
} ww_near_section;

typedef struct ww_slice {
    const ww_world *world;
    bool out_of_memory; /* and so a chunk was taken as unknown */

    /* In place of a world. */
    bool (*is_wall)(const ww_grid *grid, ww_cell cell);
    const ww_grid *grid;

    /* A walker with heading `h` faces `ways[h]` and stands on `ways[(h + 1) % 4]`. */
    ww_cell ways[4];
    uint8_t directions[4];

    ww_near_section near[8]; /* by whether each coordinate is odd */

    ww_box bounds; /* a margin of air round all that can be solid */
    const ww_allocator *allocator;
    ww_progress progress;
    size_t work; /* cells looked at, to pace the progress reports */
} ww_slice;

typedef struct ww_walker {
    ww_cell cell;
    unsigned heading;
} ww_walker;

typedef WW_LIST(ww_contour_state) ww_state_list;

/* Each direction's step, in a world and on a 2D map. */
static const ww_cell ww_flat_steps[] = {{0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
static const ww_cell ww_direction_steps[] = {{0, 0, -1}, {0, 0, 1}, {1, 0, 0},
                                             {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

WW_INLINE ww_cell ww_slice_step(const ww_slice *slice, ww_cell cell, unsigned way) {
    ww_cell by = slice->ways[way % 4];
    return (ww_cell){cell.x + by.x, cell.y + by.y, cell.z + by.z};
}

WW_INLINE bool ww_same_cell(ww_cell a, ww_cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

void ww_slice_approach(ww_slice *slice, ww_cell at, ww_near_section *near);

/* Unknown ground is WW_BEYOND. */
WW_INLINE ww_matter ww_slice_matter(ww_slice *slice, ww_cell cell) {
    if (slice->grid)
        return slice->is_wall(slice->grid, cell) ? WW_SOLID : WW_OPEN;
    ww_cell at = {cell.x >> 4, cell.y >> 4, cell.z >> 4};
    ww_near_section *near = &slice->near[(at.x & 1) | (at.y & 1) << 1 | (at.z & 1) << 2];
    if (WW_UNLIKELY(!ww_same_cell(near->at, at) || !near->section.words))
        ww_slice_approach(slice, at, near);
    return near->matters[ww_section_index(&near->section, ww_section_cell(cell.x, cell.y, cell.z))];
}

/* The same, but empty space that leads only out of the world is WW_BEYOND too. */
ww_matter ww_slice_bounded_matter(ww_slice *slice, ww_cell cell);

/* Makes one choice, taking WW_BEYOND as solid, and returns it if that decided the choice. Adds 1
 * to `turns` for a step onto a wall and takes 1 for a wrap: a lap of a cave makes 4, of an island -4. */
WW_INLINE ww_matter ww_walker_choose(ww_slice *slice, ww_matter (*matter)(ww_slice *, ww_cell),
                                     ww_walker *walker, int64_t *turns) {
    ww_cell ahead = ww_slice_step(slice, walker->cell, walker->heading);
    ww_cell ahead_under = ww_slice_step(slice, ahead, walker->heading + 1);
    /* Both at once, so that the second look is not held up by a wrong guess at the first. */
    ww_matter in_front = matter(slice, ahead), below_that = matter(slice, ahead_under);
    if (in_front != WW_OPEN) {
        walker->heading = (walker->heading + 3) % 4;
        ++*turns;
        return in_front;
    }
    if (below_that != WW_OPEN) {
        walker->cell = ahead;
        return below_that;
    }
    *walker = (ww_walker){ahead_under, (walker->heading + 1) % 4};
    --*turns;
    return WW_OPEN;
}

WW_INLINE bool ww_same_walker(ww_walker a, ww_walker b) {
    return ww_same_cell(a.cell, b.cell) && a.heading == b.heading;
}

/* The slow half of ww_slice_pace and ww_slice_record. */
ww_status ww_slice_report(ww_slice *slice, ww_error *error);
ww_status ww_slice_grow(ww_slice *slice, ww_state_list *states, ww_error *error);

/* Counts a piece of work, and now and then lets the caller cancel. */
WW_INLINE ww_status ww_slice_pace(ww_slice *slice, ww_error *error) {
    return WW_LIKELY(++slice->work % (1 << 16)) ? WW_OK : ww_slice_report(slice, error);
}

WW_INLINE ww_status ww_slice_record(ww_slice *slice, ww_walker walker, ww_state_list *states,
                                    ww_error *error) {
    if (WW_UNLIKELY(states->count == states->capacity)) {
        ww_status status = ww_slice_grow(slice, states, error);
        if (status != WW_OK)
            return status;
    }
    states->items[states->count++] = (ww_contour_state){
        walker.cell, slice->directions[walker.heading], slice->directions[(walker.heading + 1) % 4]};
    return ww_slice_pace(slice, error);
}

/* Checks the start, and with `seek_surface` may move it. */
ww_status ww_slice_place(ww_slice *slice, ww_walker *walker, bool seek_surface, ww_error *error);

/* Appends every outline of the cave that holds `start` to `states`, and sets the contour's
 * `outlines`, all but their `states`: they lie one after another. */
ww_status ww_slice_outlines(ww_slice *slice, ww_walker start, ww_state_list *states,
                            ww_contour *contour, ww_error *error);

/* Does all the rest, given a slice with its world or grid, bounds, allocator and ways. */
ww_status ww_slice_contour(ww_slice *slice, ww_cell start, const ww_contour_options *options,
                           ww_contour *contour, ww_error *error);

/* Sets the slice's ways and directions. `steps` gives each direction's step. */
ww_status ww_slice_orient(ww_slice *slice, ww_contour_state start, const ww_cell steps[6],
                          ww_error *error);

#endif
