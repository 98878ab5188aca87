/* Points, arrays and results on their way between Python and the library. */
#ifndef PYTHON_CORE_CONVERSIONS_H
#define PYTHON_CORE_CONVERSIONS_H

#include "handle.h"

/* Defines a function of the module. _core.pyi gives its signature. */
#define FUNCTION(name)                                                                             \
    static PyObject *name(PyObject *module __attribute__((unused)), PyObject *arguments)
#define METHOD(name)                                                                               \
    { #name, name, METH_VARARGS, NULL }

extern PyMethodDef map_functions[], step_functions[], field_functions[], grid_functions[],
    grid_kind_functions[], route_functions[], world_functions[], plan_functions[], tour_functions[],
    contour_functions[], generator_functions[], picture_functions[];

/* Converters for "O&": a number, (row, column), and (x, y, z). */
int as_double(PyObject *object, double *value);
int as_point(PyObject *object, ww_point *point);
int as_cell(PyObject *object, ww_cell *cell);

/* The same for bytes that the package has packed, which last as long as the arguments. */
typedef struct packed {
    const void *items;
    size_t size;
} packed;

int as_packed(PyObject *object, packed *result);

/* The type of a buffer's items. False with an exception set. */
bool element_of(const Py_buffer *view, ww_element *element);

/* A 2D or 3D array, whose last axis is x. Start from zeroes, and release `view` in any case. */
typedef struct lent_raster {
    Py_buffer view;
    ww_raster raster;
} lent_raster;

/* False with an exception set. */
bool borrow_raster(PyObject *array, lent_raster *lent);

PyObject *point_tuple(ww_point point);
PyObject *cell_tuple(ww_cell cell);
PyObject *bytes_of(const void *items, size_t count, size_t size);

/* A bytearray with room for `count` items, for NumPy to take over. Sets `items`. */
PyObject *new_array(size_t count, size_t size, void *items);

/* The buffer's bytes if `succeeded`, else NULL. Releases the buffer. */
PyObject *take_bytes(ww_buffer *buffer, bool succeeded);

/* A list of `make(items, i)` for each i below `count`. */
PyObject *list_of(const void *items, size_t count, PyObject *(*make)(const void *items, size_t i));

PyObject *none_or_null(bool succeeded);

/* ---- A result that stays in the library's form, to be drawn later ---- */

typedef struct kept_result kept_result;

typedef struct result_kind {
    ww_status (*draw)(const kept_result *self, const ww_map *map, ww_view view,
                      ww_picture **picture, ww_error *error);
    void (*release)(kept_result *self); /* may be NULL */

    /* As an .mcfunction. May be NULL. */
    ww_status (*write_function)(const kept_result *self, const ww_world *world, ww_sink sink,
                                ww_error *error);
} result_kind;

/* The first member of each kind's own struct. */
struct kept_result {
    const result_kind *kind;
};

/* A capsule that owns `size` zeroed bytes, which start with a result. Sets `made` to them. */
PyObject *new_result(const result_kind *kind, size_t size, void *made);

int as_result(PyObject *object, kept_result **found);

/* ---- Worlds ---- */

/* Copies packed cells to `cells`. One whose y is ON_SURFACE moves to the surface of its column. */
#define ON_SURFACE INT32_MIN
ww_status place_cells(const ww_world *world, packed given, ww_cell *cells, ww_error *error);

static inline const ww_box *box_or_null(packed area) {
    return area.size == sizeof(ww_box) ? area.items : NULL;
}

/* A capsule for a route in a world, with a copy of its steps.  */
PyObject *new_plan_result(const ww_plan *plan);

#endif
