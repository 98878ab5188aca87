/* Generating a maze with the chosen algorithm, as a grid or as a stream of text. */
#include "wendway/maze.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "maze/carve/carve.h"
#include "wendway/internal/map_tools.h"

static const struct algorithm {
    const char *name;
    ww_carver *carve; /* one of these two */
    ww_row_carver *carve_rows;
} algorithms[] = {
    [WW_MAZE_BACKTRACKER] = {"backtracker", ww_carve_backtracker, NULL},
    [WW_MAZE_KRUSKAL] = {"kruskal", ww_carve_kruskal, NULL},
    [WW_MAZE_PRIM] = {"prim", ww_carve_prim, NULL},
    [WW_MAZE_WILSON] = {"wilson", ww_carve_wilson, NULL},
    [WW_MAZE_ELLER] = {"eller", NULL, ww_carve_eller},
    [WW_MAZE_SIDEWINDER] = {"sidewinder", NULL, ww_carve_sidewinder},
    [WW_MAZE_DIVISION] = {"division", ww_carve_division, NULL},
};

const char *ww_maze_algorithm_name(ww_maze_algorithm algorithm) {
    return (size_t)algorithm < WW_COUNT(algorithms) ? algorithms[algorithm].name : NULL;
}

ww_point ww_maze_entrance(const ww_grid *maze) {
    (void)maze;
    return (ww_point){1, 0};
}

ww_point ww_maze_exit(const ww_grid *maze) {
    return (ww_point){ww_grid_width(maze) - 2, ww_grid_height(maze) - 1};
}

/* With `streaming`, a maze that is made a row at a time may have any height. */
static ww_status check_options(const ww_maze_options *options, bool streaming, ww_error *error) {
    enum { MAX_SIDE = (WW_GRID_MAX_SIDE - 1) / 2 };
    WW_TRY(ww_maze_options_check(options, error));
    int64_t width = options->width, height = options->height;
    if (width > MAX_SIDE)
        return WW_FAIL(error, WW_TOO_LARGE, "a maze is at most %d rooms wide, not %" PRId64,
                       MAX_SIDE, width);
    if (streaming && algorithms[options->algorithm].carve_rows)
        return WW_OK;
    if (height > MAX_SIDE || ww_grid_check_size(2 * width + 1, 2 * height + 1, NULL) != WW_OK)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "a maze of %" PRId64 "x%" PRId64
                       " rooms is past the limit of %d cells and %d"
                       " a side; eller and sidewinder can write any height as text",
                       width, height, WW_GRID_MAX_CELLS, WW_GRID_MAX_SIDE);
    return WW_OK;
}

static ww_cells cells_for(const ww_host *host, const ww_maze_options *options) {
    return (ww_cells){.allocator = ww_host_copy(host).allocator,
                      .width = (int32_t)options->width,
                      .openings = true,
                      .braid = options->braid,
                      .random = {ww_mix(~options->seed)}};
}

static ww_status carve(const void *source, ww_cells *cells, ww_error *error) {
    const ww_maze_options *options = source;
    const struct algorithm *algorithm = &algorithms[options->algorithm];
    ww_random random = {ww_mix(options->seed)};
    if (algorithm->carve_rows)
        return algorithm->carve_rows(cells, options->height, random, &options->progress, error);

    ww_floorplan plan;
    WW_TRY(
        ww_floorplan_init(&plan, &cells->allocator, cells->width, (int32_t)options->height, error));
    ww_status status = algorithm->carve(&plan, random, &options->progress, error);
    if (status == WW_OK)
        status = ww_cells_add_plan(cells, &plan, error);
    ww_floorplan_release(&plan);
    return status;
}

ww_status ww_maze_generate(const ww_host *host, const ww_maze_options *options, ww_grid **grid,
                           ww_error *error) {
    *grid = NULL;
    WW_TRY(check_options(options, false, error));
    ww_cells cells = cells_for(host, options);
    return ww_cells_to_grid(host, &cells, (int32_t)options->height, carve, options, grid, error);
}

/* ---- As text ---- */

typedef struct line_writer {
    ww_sink sink;
    size_t columns;
    char *line; /* with room for whole words of cells */
} line_writer;

static ww_status write_line(void *context, const uint64_t *floors, ww_error *error) {
    static const char fours[] = "####"
                                " ###"
                                "# ##"
                                "  ##"
                                "## #"
                                " # #"
                                "#  #"
                                "   #"
                                "### "
                                " ## "
                                "# # "
                                "  # "
                                "##  "
                                " #  "
                                "#   "
                                "    ";
    const line_writer *writer = context;
    char *line = writer->line;
    for (size_t x = 0, columns = writer->columns; x < columns; x += 64) {
        uint64_t bits = floors[x / 64];
        for (size_t i = 0; i < 64; i += 4)
            memcpy(line + x + i, fours + 4 * (bits >> i & 15), 4);
    }
    line[writer->columns] = '\n';
    if (!writer->sink.write(writer->sink.user, line, writer->columns + 1))
        return WW_FAIL(error, WW_IO_FAILED, "the maze could not be written");
    return WW_OK;
}

ww_status ww_maze_write_text(const ww_host *host, const ww_maze_options *options, ww_sink sink,
                             ww_error *error) {
    WW_TRY(check_options(options, true, error));
    ww_cells cells = cells_for(host, options);
    int64_t columns = 2 * options->width + 1;
    line_writer writer = {sink, (size_t)columns,
                          ww_allocate(&cells.allocator, ww_grid_row_words(columns), 64)};
    if (!writer.line)
        return ww_fail_memory(error);

    cells.take = write_line;
    cells.context = &writer;
    ww_status status = ww_cells_finish(&cells, carve(options, &cells, error), error);
    ww_release(&cells.allocator, writer.line);
    return status;
}
