/* Loading an index from any source, straight into its tables. */
#ifndef WW_FORMATS_INDEX_FILE_H
#define WW_FORMATS_INDEX_FILE_H

#include "wendway/grid.h"

typedef struct ww_index_source {
    size_t size;
    bool (*read)(void *user, void *bytes,
                 size_t size); /* the next bytes; false if any are missing */
    void *user;
} ww_index_source;

/* As ww_grid_load_index. */
ww_status ww_grid_read_index(ww_grid *grid, const ww_index_source *source, ww_error *error);

#endif
