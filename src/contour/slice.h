/* The plane that a contour lies in, and the walker's three choices there. */
#ifndef WW_CONTOUR_SLICE_H
#define WW_CONTOUR_SLICE_H

#include "base/memory.h"
#include "grid/floor_bits.h"
#include "voxel/world/chunk.h"
#include "wendway/contour.h"

typedef enum ww_matter { WW_OPEN, WW_SOLID, WW_BEYOND } ww_matter;

/* A cell of the slice: its two coordinates, each plus 2^31, so that a step is one addition. */
typedef uint64_t ww_slice_point;

/* The bits of a spot that count within a tile of 16 by 16. */
#define WW_WITHIN_TILE ((ww_slice_point)15 << 32 | 15)

/* The section of a tile that the walker is near, with the matter of each palette entry. */
typedef struct ww_near_tile {
    ww_slice_point corner;
    ww_section section;
    uint8_t matters[WW_SECTION_CELLS];
} ww_near_tile;

typedef struct ww_slice {
    const ww_world *world;
    /* A pointer, so that a program for 2D maps does not link the block table. */
    void (*load_tile)(struct ww_slice *slice, ww_slice_point corner, ww_near_tile *near);
    bool out_of_memory; /* and so a chunk was taken as unknown */

    ww_floor_bits floors; /* a 2D map's, in place of a world */

    ww_cell origin, axes[2];                /* the axes are those of a spot's high and low half */
    unsigned origin_index, axis_strides[2]; /* the same, counted in a section's cells */

    /* A walker with heading `h` faces `ways[h]` and stands on `ways[(h + 1) % 4]`. */
    ww_slice_point ways[4];
    uint8_t directions[4];

    ww_box bounds; /* of a grid; or of all that can be solid, with a margin of air */
    const ww_allocator *allocator;
    ww_progress progress;
    size_t work;          /* cells looked at, to pace the progress reports */
    ww_near_tile near[4]; /* by whether each coordinate of the tile is odd */
} ww_slice;

typedef struct ww_walker {
    ww_slice_point spot;
    unsigned heading;
} ww_walker;

typedef WW_LIST(ww_contour_state) ww_state_list;

/* Each direction's step, in a world and on a 2D map. */
static const ww_cell ww_flat_steps[] = {{0, -1, 0}, {0, 1, 0},  {1, 0, 0},
                                        {-1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
static const ww_cell ww_direction_steps[] = {{0, 0, -1}, {0, 0, 1}, {1, 0, 0},
                                             {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

WW_INLINE ww_slice_point ww_slice_step(const ww_slice *slice, ww_slice_point spot, unsigned way) {
    return spot + slice->ways[way % 4];
}

WW_INLINE ww_cell ww_slice_cell(const ww_slice *slice, ww_slice_point spot) {
    int32_t u = (int32_t)((uint32_t)(spot >> 32) ^ 1u << 31),
            v = (int32_t)((uint32_t)spot ^ 1u << 31);
    return (ww_cell){slice->origin.x + u * slice->axes[0].x,
                     slice->origin.y + u * slice->axes[0].y + v * slice->axes[1].y,
                     slice->origin.z + v * slice->axes[1].z};
}

/* The spot in line with `cell`, which need not lie in the slice. */
ww_slice_point ww_slice_spot(const ww_slice *slice, ww_cell cell);

/* Unknown ground is WW_BEYOND. */
WW_INLINE ww_matter ww_slice_matter(ww_slice *slice, ww_slice_point spot) {
    if (slice->floors.words)
        return ww_floor_bit(&slice->floors, (uint32_t)(spot >> 32) ^ 1u << 31,
                            (uint32_t)spot ^ 1u << 31)
                   ? WW_OPEN
                   : WW_SOLID;
    ww_near_tile *near = &slice->near[(spot >> 35 & 2) | (spot >> 4 & 1)];
    if (WW_UNLIKELY(near->corner != (spot & ~WW_WITHIN_TILE)))
        slice->load_tile(slice, spot & ~WW_WITHIN_TILE, near);
    unsigned cell = slice->origin_index + (unsigned)(spot >> 32 & 15) * slice->axis_strides[0] +
                    (unsigned)(spot & 15) * slice->axis_strides[1];
    return near->matters[ww_section_index(&near->section, cell)];
}

/* The same, but empty space that leads only out of the world is WW_BEYOND too. */
ww_matter ww_slice_bounded_matter(ww_slice *slice, ww_slice_point spot);

/* Makes one choice, taking WW_BEYOND as solid, and returns it if that decided the choice. Adds 1
 * to `turns` for a step onto a wall and takes 1 for a wrap: a lap of a cave makes 4, of an island
 * -4. */
WW_INLINE ww_matter ww_walker_choose(ww_slice *slice,
                                     ww_matter (*matter)(ww_slice *, ww_slice_point),
                                     ww_walker *walker, int64_t *turns) {
    ww_slice_point ahead = ww_slice_step(slice, walker->spot, walker->heading);
    ww_slice_point ahead_under = ww_slice_step(slice, ahead, walker->heading + 1);
    /* Reads both first, so that a mispredicted branch on one does not delay the other. */
    ww_matter in_front = matter(slice, ahead), below_that = matter(slice, ahead_under);
    if (in_front != WW_OPEN) {
        walker->heading = (walker->heading + 3) % 4;
        ++*turns;
        return in_front;
    }
    if (below_that != WW_OPEN) {
        walker->spot = ahead;
        return below_that;
    }
    *walker = (ww_walker){ahead_under, (walker->heading + 1) % 4};
    --*turns;
    return WW_OPEN;
}

WW_INLINE bool ww_same_walker(ww_walker a, ww_walker b) {
    return a.spot == b.spot && a.heading == b.heading;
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
    states->items[states->count++] =
        (ww_contour_state){ww_slice_cell(slice, walker.spot), slice->directions[walker.heading],
                           slice->directions[(walker.heading + 1) % 4]};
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

/* Sets the slice's plane and ways, and refuses a start that is out of range. `steps` gives each
 * direction's step. */
ww_status ww_slice_orient(ww_slice *slice, ww_contour_state start, const ww_cell steps[6],
                          ww_error *error);

#endif
