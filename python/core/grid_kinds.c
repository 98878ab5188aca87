/* Legends, links, step costs and lines of sight on 2D maps and volumes. */
#include <stdlib.h>

#include "conversions.h"
#include "options.h"

static ww_status make_with_legend(ww_map *terrain, const double *legend, ww_map **map,
                                  ww_error *error) {
    ww_grid *grid = NULL;
    ww_status status = ww_grid_with_legend(terrain->grid, legend, &grid, error);
    return status == WW_OK ? ww_map_from_grid(&native_host, grid, map, error) : status;
}

FUNCTION(with_legend) {
    map_handle *on;
    packed legend;
    if (!PyArg_ParseTuple(arguments, "O&O&", as_grid, &on, as_packed, &legend))
        return NULL;
    if (legend.size != 256 * sizeof(double))
        return PyErr_Format(PyExc_TypeError, "a legend has 256 costs");
    map_handle *made = new_handle();
    if (made)
        made->terrain = (map_handle *)Py_NewRef((PyObject *)on);
    locked_call work = {0};
    return handle_or_null(
        made, made && RUN(&work, on, WRITES,
                          make_with_legend(on->map, legend.items, &made->map, &work.error)));
}

FUNCTION(link_cells) {
    map_handle *on;
    ww_point from, to;
    double cost;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&O&O&", as_grid, &on, as_point, &from, as_point, &to,
                         as_double, &cost) &&
        RUN(&work, on, WRITES, ww_grid_link(on->map->grid, from, to, cost, &work.error)));
}

FUNCTION(unlink_cells) {
    map_handle *on;
    ww_point from, to;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&O&", as_grid, &on, as_point, &from, as_point, &to) &&
        RUN(&work, on, WRITES, (ww_grid_unlink(on->map->grid, from, to), WW_OK)));
}

static PyObject *link_at(const void *links, size_t i) {
    const ww_link *link = (const ww_link *)links + i;
    return Py_BuildValue("NNd", point_tuple(link->from), point_tuple(link->to), link->cost);
}

static ww_status copy_links(const ww_grid *grid, ww_link **links, size_t *count, ww_error *error) {
    *count = ww_grid_links(grid, NULL, 0);
    if (!(*links = calloc(*count + 1, sizeof **links))) {
        *error = (ww_error){WW_NO_MEMORY, "out of memory"};
        return WW_NO_MEMORY;
    }
    ww_grid_links(grid, *links, *count);
    return WW_OK;
}

FUNCTION(links) {
    map_handle *on;
    ww_link *all = NULL;
    size_t count = 0;
    locked_call work = {0};
    bool succeeded = PyArg_ParseTuple(arguments, "O&", as_grid, &on) &&
                     RUN(&work, on, READS, copy_links(on->map->grid, &all, &count, &work.error));
    PyObject *answer = succeeded ? list_of(all, count, link_at) : NULL;
    free(all);
    return answer;
}

/* The array has a layer for each direction; None removes the factors. */
FUNCTION(set_step_costs) {
    map_handle *on;
    PyObject *array;
    lent_raster factors = {0};
    locked_call work = {0};
    bool succeeded =
        PyArg_ParseTuple(arguments, "O&O", as_grid, &on, &array) &&
        (array == Py_None || borrow_raster(array, &factors)) &&
        RUN(&work, on, WRITES,
            ww_grid_set_step_costs(on->map->grid, array == Py_None ? NULL : &factors.raster,
                                   &work.error));
    PyBuffer_Release(&factors.view);
    return none_or_null(succeeded);
}

FUNCTION(line_of_sight) {
    map_handle *on;
    ww_point from, to;
    PyObject *given;
    locked_call work = {0};
    ww_movement movement = ww_movement_defaults();
    bool is_visible = false;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O", as_grid, &on, as_point, &from, as_point, &to,
                          &given) ||
        !READ_OPTIONS(given, &work, {ww_movement_table(), &movement}) ||
        !RUN(&work, on, READS,
             ww_grid_line_of_sight(on->map->grid, from, to, &movement, &is_visible, &work.error)))
        return NULL;
    return PyBool_FromLong(is_visible);
}

PyMethodDef grid_kind_functions[] = {METHOD(with_legend),
                                     METHOD(link_cells),
                                     METHOD(unlink_cells),
                                     METHOD(links),
                                     METHOD(set_step_costs),
                                     METHOD(line_of_sight),
                                     {0}};
