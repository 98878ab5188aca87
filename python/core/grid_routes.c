/* Routes, batches, fields and cost matrices on 2D maps. */
#include <string.h>

#include "conversions.h"
#include "options.h"

static ww_route_options default_route_options(const map_handle *on, locked_call *work) {
    ww_route_options options = ww_route_defaults();
    options.movement = ww_map_movement(on->map);
    options.progress = progress_of(work);
    return options;
}

/* What Route's constructor takes. */
static PyObject *route_at(const void *routes, size_t i) {
    const ww_route *route = (const ww_route *)routes + i;
    return Py_BuildValue("sNdKNNNN", ww_outcome_name(route->outcome),
                         PyBool_FromLong(route->optimal), route->cost,
                         (unsigned long long)route->expanded,
                         bytes_of(route->points, route->count, sizeof *route->points),
                         PyBool_FromLong(route->smoothed), PyBool_FromLong(route->every_cell),
                         bytes_of(route->trace, route->trace_count, sizeof *route->trace));
}

/* A start of None, or goals of None, are left to the map. */
static bool read_ends(PyObject *start, PyObject *goal, ww_ends *ends) {
    ends->has_start = start != Py_None;
    if (ends->has_start && !as_point(start, &ends->start))
        return false;
    if (PyBytes_Check(goal)) {
        ends->goals = (const ww_point *)PyBytes_AsString(goal);
        ends->goal_count = (size_t)PyBytes_Size(goal) / sizeof(ww_point);
    } else if (goal != Py_None) {
        ends->goals = &ends->opening;
        ends->goal_count = 1;
        return as_point(goal, &ends->opening);
    }
    return true;
}

static ww_status find_route(const ww_map *map, ww_search **search, ww_ends *ends,
                            const ww_route_options *options, ww_route *route, ww_error *error) {
    ww_status status = ww_map_ends(map, ends, error);
    if (status == WW_OK && !*search)
        status = ww_search_create(map->grid, search, error);
    if (status == WW_OK)
        status = ww_grid_route_any(*search, ends->start, ends->goals, ends->goal_count, options,
                                   route, error);
    return status;
}

FUNCTION(route) {
    map_handle *on;
    PyObject *start, *goal, *given;
    ww_ends ends = {0};
    if (!PyArg_ParseTuple(arguments, "O&OOO", as_grid, &on, &start, &goal, &given) ||
        !read_ends(start, goal, &ends))
        return NULL;
    locked_call work = {0};
    ww_route_options options = default_route_options(on, &work);
    if (!READ_OPTIONS(given, &work, {ww_route_options_table(), &options}))
        return NULL;
    ww_search *search = borrow_search(on);
    ww_route found = {0};
    PyObject *answer =
        RUN(&work, on, READS, find_route(on->map, &search, &ends, &options, &found, &work.error))
            ? route_at(&found, 0)
            : NULL;
    return_search(on, search);
    return answer;
}

/* Every cell as a row and a column of 64 bits. */
FUNCTION(route_cells) {
    packed points;
    if (!PyArg_ParseTuple(arguments, "O&", as_packed, &points))
        return NULL;
    ww_route turns = {.points = points.items, .count = points.size / sizeof(ww_point)};
    size_t count = ww_route_cells(&turns, NULL, 0);
    char *items;
    PyObject *array = new_array(count, 2 * sizeof(int64_t), &items);
    if (!array)
        return NULL;
    ww_route_cells(&turns, (ww_point *)items, count);
    while (count--) { /* widened in place, from the end */
        ww_point cell;
        memcpy(&cell, items + count * sizeof cell, sizeof cell);
        memcpy(items + count * 2 * sizeof(int64_t), (int64_t[]){cell.y, cell.x},
               2 * sizeof(int64_t));
    }
    return array;
}

typedef struct kept_route {
    kept_result base;
    ww_route route;
    ww_point points[]; /* and then the trace */
} kept_route;

static ww_status draw_route(const kept_result *self, const ww_map *map, ww_view view,
                            ww_picture **picture, ww_error *error) {
    (void)view;
    const ww_route *found = &((const kept_route *)self)->route;
    bool arrives = found->count > 0;
    ww_ends ends = {.has_start = arrives, .goal_count = arrives};
    if (arrives) {
        ends.start = found->points[0];
        ends.goals = &found->points[found->count - 1];
    }
    return ww_map_draw(map, &(ww_map_layers){.ends = arrives ? &ends : NULL, .route = found},
                       picture, error);
}

FUNCTION(keep_route) {
    static const result_kind kind = {.draw = draw_route};
    packed points, trace;
    int smoothed, every_cell;
    if (!PyArg_ParseTuple(arguments, "O&ppO&", as_packed, &points, &smoothed, &every_cell,
                          as_packed, &trace))
        return NULL;
    kept_route *kept;
    PyObject *capsule = new_result(&kind, sizeof *kept + points.size + trace.size, &kept);
    if (!capsule)
        return NULL;
    size_t count = points.size / sizeof(ww_point);
    kept->route = (ww_route){.points = memcpy(kept->points, points.items, points.size),
                             .count = count,
                             .smoothed = smoothed,
                             .every_cell = every_cell,
                             .trace = memcpy(kept->points + count, trace.items, trace.size),
                             .trace_count = trace.size / sizeof(ww_discovery)};
    return capsule;
}

FUNCTION(routes) {
    map_handle *on;
    packed queries;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_grid, &on, as_packed, &queries, &given))
        return NULL;
    locked_call work = {0};
    ww_batch_options options = ww_batch_defaults();
    options.route = default_route_options(on, &work);
    options.keep_points = true;
    ww_prepare_mode prepare = WW_PREPARE_AUTO;
    size_t count = queries.size / sizeof(ww_query);
    ww_batch found = {0};
    bool succeeded = READ_OPTIONS(given, &work, {ww_batch_options_table(), &options},
                                  {PREPARE_OPTION, &prepare}) &&
                     (prepare == WW_PREPARE_NEVER ||
                      RUN(&work, on, WRITES,
                          ww_grid_prepare_for_batch(on->map->grid, queries.items, count, &options,
                                                    prepare, &work.error))) &&
                     RUN(&work, on, READS,
                         ww_grid_route_batch(on->map->grid, queries.items, count, &options, &found,
                                             &work.error));
    PyObject *answer = succeeded ? list_of(found.routes, count, route_at) : NULL;
    ww_batch_release(&found);
    return answer;
}

FUNCTION(grid_matrix) {
    map_handle *on;
    packed from, to;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O", as_grid, &on, as_packed, &from, as_packed, &to,
                          &given))
        return NULL;
    locked_call work = {0};
    ww_matrix_options options = ww_matrix_defaults();
    options.movement = ww_map_movement(on->map);
    options.progress = progress_of(&work);
    size_t rows = from.size / sizeof(ww_point), columns = to.size / sizeof(ww_point);
    double *costs;
    PyObject *array = new_array(rows * columns, sizeof *costs, &costs);
    if (array && !(READ_OPTIONS(given, &work, {ww_matrix_options_table(), &options}) &&
                   RUN(&work, on, READS,
                       ww_grid_cost_matrix(on->map->grid, from.items, rows, to.items, columns,
                                           &options, costs, &work.error))))
        Py_CLEAR(array);
    return array;
}

PyMethodDef route_functions[] = {METHOD(route),  METHOD(route_cells), METHOD(keep_route),
                                 METHOD(routes), METHOD(grid_matrix), {0}};
