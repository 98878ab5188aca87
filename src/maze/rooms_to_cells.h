/* Turns rows of rooms into rows of cells, in memory for one row, and braids them on the way. A row
 * of cells is in the form that ww_grid_from_bits takes. */
#ifndef WW_MAZE_ROOMS_TO_CELLS_H
#define WW_MAZE_ROOMS_TO_CELLS_H

#include "base/random.h"
#include "maze/floorplan.h"

/* Takes each row of cells in turn. */
typedef ww_status ww_cell_row_taker(void *context, const uint64_t *floors, ww_error *error);

typedef struct ww_cells {
    /* The caller sets these and leaves the rest zero. */
    ww_allocator allocator;
    int32_t width; /* in rooms */
    bool openings; /* above the first room and below the last */
    double braid;
    ww_random random; /* for braiding */
    ww_cell_row_taker *take;
    void *context;

    /* The newest row of rooms waits here, since the next may name doors in the wall below it. */
    uint64_t *above, *beside, *below;
    size_t words;
    int64_t rows;
} ww_cells;

/* `doors` holds a byte for each room. Marks, and doors that lead off the map, are ignored. */
ww_status ww_cells_add_row(ww_cells *cells, const uint8_t *doors, ww_error *error);
ww_status ww_cells_add_plan(ww_cells *cells, const ww_floorplan *plan, ww_error *error);

/* Unless `status`, that of the work so far, is a failure, sends the last rows. Either way it frees
 * the memory and returns the first failure. */
ww_status ww_cells_finish(ww_cells *cells, ww_status status, ww_error *error);

/* Sends rooms to `cells` from the first row to the last. */
typedef ww_status ww_room_source(const void *source, ww_cells *cells, ww_error *error);

/* The grid of `height` rows of rooms. Sets `take` and `context` itself, and finishes `cells`. */
ww_status ww_cells_to_grid(const ww_host *host, ww_cells *cells, int32_t height,
                           ww_room_source *send, const void *source, ww_grid **grid,
                           ww_error *error);

#endif
