/* Cost fields on 2D maps. */
#include "conversions.h"
#include "options.h"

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
    PyObject *array, *given;
    if (!PyArg_ParseTuple(arguments, "O&O&OO", as_grid, &on, as_packed, &sources, &array, &given))
        return NULL;
    lent_raster mask = {0};
    locked_call work = {0};
    ww_field_options options = ww_field_defaults();
    options.movement = ww_map_movement(on->map);
    options.progress = progress_of(&work);
    options.source_mask = array == Py_None ? NULL : &mask.raster;
    kept_field *kept;
    PyObject *capsule = new_result(&field_kind, sizeof *kept, &kept);
    if (capsule &&
        !((array == Py_None || borrow_raster(array, &mask)) &&
          READ_OPTIONS(given, &work, {ww_field_options_table(), &options}) &&
          RUN(&work, on, READS,
              ww_grid_cost_field(on->map->grid, sources.items, sources.size / sizeof(ww_point),
                                 &options, &kept->field, &work.error))))
        Py_CLEAR(capsule);
    PyBuffer_Release(&mask.view);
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

enum { COSTS, STEPS, SOURCES };

static ww_status copy_part(const ww_map *map, const ww_field *found, int part, void *items,
                           ww_error *error) {
    if (part == SOURCES)
        return ww_field_sources(found, items, error);
    return part == STEPS ? copy_steps(map, found, items) : copy_costs(map, found, items);
}

FUNCTION(field_array) {
    map_handle *on;
    kept_result *kept;
    PyObject *name;
    int part;
    if (!PyArg_ParseTuple(arguments, "O&O&O", as_grid, &on, as_result, &kept, &name) ||
        !read_choice(name, "the part", "costs|next|sources", &part))
        return NULL;
    if (kept->kind != &field_kind)
        return PyErr_Format(PyExc_TypeError, "this needs a field");
    const ww_field *found = &((kept_field *)kept)->field;
    void *items;
    PyObject *array = new_array((size_t)on->map->width * on->map->height,
                                part == SOURCES ? sizeof(int32_t) : sizeof(double), &items);
    locked_call work = {0};
    if (array && !RUN(&work, NULL, READS, copy_part(on->map, found, part, items, &work.error)))
        Py_CLEAR(array);
    return array;
}

PyMethodDef field_functions[] = {METHOD(field), METHOD(field_array), {0}};
