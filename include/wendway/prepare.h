/* Preparing a grid: building an index that makes later queries faster.
 *
 * A grid holds at most one index, made for one way of moving. Routes, batches and cost matrices
 * with that movement use it by themselves, unless they name an algorithm or ask for a trace, and
 * give the same costs with it as without. After an edit, queries ignore it
 * until the grid is prepared again.
 *
 * Like an edit, each function that takes a grid without `const` needs the grid to itself. */
#ifndef WENDWAY_PREPARE_H
#define WENDWAY_PREPARE_H

#include "wendway/batch.h"
#include "wendway/options.h"

typedef enum ww_index_kind {
    WW_INDEX_NONE,
    WW_INDEX_LANDMARKS, /* costs from a few cells, which guide a search; the lightest and slowest */
    WW_INDEX_CORNERS,   /* a contraction hierarchy over the corners of walls; without weights */
    WW_INDEX_LABELS,    /* hub labels over those corners, the fastest; without weights */
    WW_INDEX_HIERARCHY  /* a contraction hierarchy over the cells; with weights */
} ww_index_kind;

/* "none", "landmarks", "corners", "labels" or "hierarchy"; NULL past the last. */
WW_API const char *ww_index_kind_name(ww_index_kind kind);

// clang-format off
#define WW_PREPARE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_prepare_options) \
    OPTION(GROUP)(ww_movement, movement, ww_movement_defaults) \
    WW_THREAD_OPTIONS(OPTION) \
    OPTION(NUMBER)(uint64_t, max_bytes, 0, 0, INFINITY, \
        "the most memory that the index may keep; 0 chooses by the size of the map") \
    OPTION(PROGRESS)(progress)
// clang-format on

/* The movement is the one that queries will use. Building takes up to about twice `max_bytes`. A
 * lighter kind is built when the fastest does not fit, and none when no kind does. */
typedef struct ww_prepare_options {
    WW_PREPARE_OPTIONS(WW_MEMBER)
} ww_prepare_options;

WW_DEFAULTS(ww_prepare_options, ww_prepare_defaults, WW_PREPARE_OPTIONS);

/* Builds the index, in place of any other. It is the same with any number of threads. On failure
 * the grid keeps the index that it had. NULL options mean the defaults. */
WW_API ww_status ww_grid_prepare(ww_grid *grid, const ww_prepare_options *options, ww_error *error);

/* Frees the index, if there is one. */
WW_API void ww_grid_unprepare(ww_grid *grid);

typedef struct ww_index_summary {
    ww_index_kind kind;   /* WW_INDEX_NONE when there is no index, or an edit has outdated it */
    ww_movement movement; /* the one that it serves */
    uint64_t corners;     /* the cells where routes may have to bend; 0 for the other kinds */
    uint64_t bytes;       /* the memory that it takes */
} ww_index_summary;

WW_API ww_index_summary ww_grid_index_summary(const ww_grid *grid);

/* Whether the grid has a current index that serves this movement. */
WW_API bool ww_grid_is_prepared(const ww_grid *grid, const ww_movement *movement);

/* ---- Preparing for one batch ---- */

typedef enum ww_prepare_mode {
    WW_PREPARE_AUTO, /* only if the batch will repay it */
    WW_PREPARE_NEVER,
    WW_PREPARE_ALWAYS
} ww_prepare_mode;

/* Call this before ww_grid_route_batch with the same arguments. It prepares the grid for the
 * batch's movement as `mode` says, on the batch's threads and with its progress callback, unless
 * the grid has such an index already. WW_PREPARE_AUTO searches a small sample of the queries and
 * weighs their work against that of building; ww_grid_index_summary tells what it chose. */
WW_API ww_status ww_grid_prepare_for_batch(ww_grid *grid, const ww_query *queries, size_t count,
                                           const ww_batch_options *options, ww_prepare_mode mode,
                                           ww_error *error);

/* ---- Index files: a version, the grid's fingerprint, the tables and a checksum ---- */

/* Writes the index. It is the one function that takes its sink by address. A grid without a current
 * one is WW_BAD_ARGUMENT. */
WW_API ww_status ww_grid_save_index(const ww_grid *grid, const ww_sink *sink, ww_error *error);

/* Takes a saved index in place of any other, and keeps no pointer to `bytes`. A file that is cut
 * short, altered, of a later version or for a grid with other cells or steps is WW_BAD_DATA, and
 * the grid keeps the index that it had. */
WW_API ww_status ww_grid_load_index(ww_grid *grid, const void *bytes, size_t size, ww_error *error);

#endif
