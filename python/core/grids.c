/* Making, reading, editing and preparing 2D maps. */
#include "conversions.h"
#include "options.h"

/* What a grid that is being unpickled had besides its costs. */
typedef struct grid_marks {
    int rooms, neighbors;
    packed start, goals;
} grid_marks;

static ww_status make_map(const ww_raster *costs, const grid_marks *marks, ww_map **map,
                          ww_error *error) {
    ww_grid *grid = NULL;
    ww_status status = ww_grid_from_raster(&native_host, costs, &grid, error);
    if (status == WW_OK && marks->rooms && (status = ww_grid_use_rooms(grid, error)) != WW_OK)
        ww_grid_destroy(grid);
    if (status == WW_OK)
        status = ww_map_from_grid(&native_host, grid, map, error);
    if (status == WW_OK && marks->neighbors)
        (*map)->neighbors = marks->neighbors;
    if (status == WW_OK && marks->start.size == sizeof(ww_point))
        status = ww_map_set_start(*map, *(const ww_point *)marks->start.items, error);
    for (size_t i = 0; status == WW_OK && i < marks->goals.size / sizeof(ww_point); i++)
        status = ww_map_add_goal(*map, ((const ww_point *)marks->goals.items)[i], error);
    return status;
}

FUNCTION(grid_from_array) {
    PyObject *array;
    grid_marks marks = {0};
    int zero_is_free = false;
    lent_raster costs = {0};
    map_handle *made = NULL;
    if (PyArg_ParseTuple(arguments, "O|ppiO&O&", &array, &zero_is_free, &marks.rooms,
                         &marks.neighbors, as_packed, &marks.start, as_packed, &marks.goals) &&
        borrow_raster(array, &costs))
        made = new_handle();
    costs.raster.zero_is_free = zero_is_free;
    locked_call work = {0};
    bool succeeded =
        made && RUN(&work, NULL, READS, make_map(&costs.raster, &marks, &made->map, &work.error));
    PyBuffer_Release(&costs.view);
    return handle_or_null(made, succeeded);
}

static ww_status copy_costs(const ww_grid *grid, double *costs) {
    for (int32_t y = 0; y < ww_grid_height(grid); y++)
        ww_grid_row_costs(grid, y, costs + (size_t)y * ww_grid_width(grid));
    return WW_OK;
}

static ww_status copy_characters(const ww_map *map, uint32_t *characters) {
    for (int32_t y = 0; y < ww_grid_height(map->grid); y++)
        ww_map_row_characters(map, y, characters + (size_t)y * ww_grid_width(map->grid));
    return WW_OK;
}

FUNCTION(cells) {
    map_handle *on;
    int as_characters;
    if (!PyArg_ParseTuple(arguments, "O&p", as_grid, &on, &as_characters))
        return NULL;
    int32_t width = ww_grid_width(on->map->grid), height = ww_grid_height(on->map->grid);
    void *items;
    PyObject *array = new_array((size_t)width * height,
                                as_characters ? sizeof(uint32_t) : sizeof(double), &items);
    locked_call work = {0};
    if (array &&
        !RUN(&work, on, READS,
             as_characters ? copy_characters(on->map, items) : copy_costs(on->map->grid, items)))
        Py_CLEAR(array);
    return Py_BuildValue("N(ii)", array, height, width);
}

static ww_status read_cost(const ww_map *map, ww_point point, double *cost, ww_error *error) {
    ww_status status = ww_map_check_point(map, point, "the cell", error);
    if (status == WW_OK)
        *cost = ww_grid_cost(map->grid, ww_map_cell(map, point));
    return status;
}

FUNCTION(cost) {
    map_handle *on;
    ww_point point;
    if (!PyArg_ParseTuple(arguments, "O&O&", as_grid, &on, as_point, &point))
        return NULL;
    locked_call work = {0};
    double value = 0;
    return RUN(&work, on, READS, read_cost(on->map, point, &value, &work.error))
               ? PyFloat_FromDouble(value)
               : NULL;
}

static ww_status read_costs(const ww_grid *grid, const ww_point *cells, size_t count,
                            double *costs) {
    for (size_t i = 0; i < count; i++)
        costs[i] = ww_grid_cost(grid, cells[i]);
    return WW_OK;
}

FUNCTION(costs_at) {
    map_handle *on;
    packed points;
    if (!PyArg_ParseTuple(arguments, "O&O&", as_grid, &on, as_packed, &points))
        return NULL;
    size_t count = points.size / sizeof(ww_point);
    double *costs;
    PyObject *array = new_array(count, sizeof *costs, &costs);
    locked_call work = {0};
    if (array && !RUN(&work, on, READS, read_costs(on->map->grid, points.items, count, costs)))
        Py_CLEAR(array);
    return array;
}

/* A bad cost is refused before any cell changes. */
static ww_status write_costs(ww_map *map, const ww_point *points, const double *costs, size_t count,
                             ww_error *error) {
    ww_status status = WW_OK;
    for (size_t i = 0; i < count && status == WW_OK; i++)
        status = ww_grid_check_cost(costs[i], points[i], error);
    for (size_t i = 0; i < count && status == WW_OK; i++)
        status = ww_grid_set_cost(map->grid, points[i], costs[i], error);
    return status;
}

static bool is_editable(const map_handle *on) {
    if (on->map->rooms || on->map->quest)
        PyErr_SetString(PyExc_TypeError, on->map->rooms
                                             ? "rooms have no costs to set; use set_passage"
                                             : "a quest's costs are those of its letters");
    return !PyErr_Occurred();
}

FUNCTION(set_cost) {
    map_handle *on;
    ww_point point;
    double value;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&O&", as_grid, &on, as_point, &point, as_double, &value) &&
        is_editable(on) &&
        RUN(&work, on, WRITES, write_costs(on->map, &point, &value, 1, &work.error)));
}

FUNCTION(set_costs) {
    map_handle *on;
    packed points, costs;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_grid, &on, as_packed, &points, as_packed, &costs))
        return NULL;
    size_t count = Py_MIN(points.size / sizeof(ww_point), costs.size / sizeof(double));
    locked_call work = {0};
    return none_or_null(is_editable(on) &&
                        RUN(&work, on, WRITES,
                            write_costs(on->map, points.items, costs.items, count, &work.error)));
}

FUNCTION(set_passage) {
    map_handle *on;
    ww_point room;
    PyObject *side;
    int is_open, index;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&Op", as_grid, &on, as_point, &room, &side, &is_open) &&
        read_choice(side, "side", "north|south|east|west", &index) &&
        RUN(&work, on, WRITES,
            ww_map_set_passage(on->map, room, 1 << index, is_open, &work.error)));
}

FUNCTION(summarize_grid) {
    map_handle *on;
    ww_grid_summary grid;
    ww_index_summary index;
    uint64_t revision;
    locked_call work = {0};
    if (!PyArg_ParseTuple(arguments, "O&", as_grid, &on) ||
        !RUN(&work, on, READS,
             (grid = ww_map_summarize(on->map), index = ww_grid_index_summary(on->map->grid),
              revision = ww_grid_revision(on->map->grid), WW_OK)))
        return NULL;
    return Py_BuildValue("{sL sd sd ss sK sK}", "floors", (long long)grid.floors, "cheapest",
                         grid.cheapest, "dearest", grid.dearest, "index",
                         ww_index_kind_name(index.kind), "index_bytes",
                         (unsigned long long)index.bytes, "revision", (unsigned long long)revision);
}

FUNCTION(prepare_grid) {
    map_handle *on;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O&O", as_grid, &on, &given))
        return NULL;
    locked_call work = {0};
    ww_prepare_options options = ww_prepare_defaults();
    options.movement = ww_map_movement(on->map);
    options.progress = progress_of(&work);
    return none_or_null(
        READ_OPTIONS(given, &work, {ww_prepare_options_table(), &options}) &&
        RUN(&work, on, WRITES, ww_grid_prepare(on->map->grid, &options, &work.error)));
}

FUNCTION(write_index) {
    map_handle *on;
    locked_call work = {0};
    ww_buffer bytes = {0};
    ww_sink sink = ww_buffer_sink(&bytes);
    return take_bytes(
        &bytes, PyArg_ParseTuple(arguments, "O&", as_grid, &on) &&
                    RUN(&work, on, READS, ww_grid_save_index(on->map->grid, &sink, &work.error)));
}

FUNCTION(read_index) {
    map_handle *on;
    packed bytes;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&", as_grid, &on, as_packed, &bytes) &&
        RUN(&work, on, WRITES,
            ww_grid_load_index(on->map->grid, bytes.items, bytes.size, &work.error)));
}

PyMethodDef grid_functions[] = {
    METHOD(grid_from_array), METHOD(cells),       METHOD(cost),        METHOD(costs_at),
    METHOD(set_cost),        METHOD(set_costs),   METHOD(set_passage), METHOD(summarize_grid),
    METHOD(prepare_grid),    METHOD(write_index), METHOD(read_index),  {0}};
