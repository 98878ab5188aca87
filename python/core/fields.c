/* Cost fields on 2D maps. */
#include "options.h"
#include "values.h"

typedef struct kept_field {
    kept_result base;
    ww_field field;
} kept_field;

static ww_status draw_field(const kept_result *self, const ww_map *map, ww_view view,
                            ww_picture **picture, ww_error *error) {
    (void)view;
    return ww_map_draw(
        map, &(ww_map_layers){.ends = &(ww_ends){0}, .field = &((const kept_field *)self)->field},
        picture, error);
}

static void release_field(kept_result *self) {
    ww_field_release(&((kept_field *)self)->field);
}

static const result_kind field_kind = {.draw = draw_field, .release = release_field};

FUNCTION(field) {
    map_handle *on;
    packed sources;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_grid, &on, as_packed, &sources, &given))
        return NULL;
    py_work work = {0};
    ww_field_options options = ww_field_defaults();
    options.movement = ww_map_movement(on->map);
    options.progress = progress_of(&work);
    kept_field *kept;
    PyObject *capsule = new_result(&field_kind, sizeof *kept, &kept);
    if (capsule &&
        !(READ_OPTIONS(given, &work, {ww_field_options_table(), &options}) &&
          RUN(&work, on, READS,
              ww_grid_cost_field(on->map->grid, sources.items, sources.size / sizeof(ww_point),
                                 &options, &kept->field, &work.error))))
        Py_CLEAR(capsule);
    return capsule;
}

static ww_status copy_costs(const ww_map *map, const ww_field *found, double *costs) {
    for (int32_t y = 0; y < map->height; y++)
        ww_field_row_costs(found, y, costs + (size_t)y * map->width);
    return WW_OK;
}

/* A cell with no next step is its own. */
static ww_status copy_steps(const ww_map *map, const ww_field *found, int32_t *steps) {
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++) {
            ww_point next, here = {x, y};
            next = ww_field_next(found, here, &next) ? next : here;
            *steps++ = next.y;
            *steps++ = next.x;
        }
    return WW_OK;
}

/* Eight bytes a cell either way. */
FUNCTION(field_array) {
    map_handle *on;
    kept_result *kept;
    int wants_steps;
    if (!PyArg_ParseTuple(arguments, "O&O&p", as_grid, &on, as_result, &kept, &wants_steps))
        return NULL;
    if (kept->kind != &field_kind)
        return PyErr_Format(PyExc_TypeError, "this needs a field");
    const ww_field *found = &((kept_field *)kept)->field;
    void *items;
    PyObject *array = new_array((size_t)on->map->width * on->map->height, sizeof(double), &items);
    py_work work = {0};
    if (array &&
        !RUN(&work, NULL, READS,
             wants_steps ? copy_steps(on->map, found, items) : copy_costs(on->map, found, items)))
        Py_CLEAR(array);
    return array;
}

PyMethodDef field_functions[] = {METHOD(field), METHOD(field_array), {0}};
