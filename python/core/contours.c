/* Cavewalk, in a world or on a 2D map. */
#include "conversions.h"
#include "options.h"

#define DIRECTIONS "north|south|east|west|up|down"

typedef struct kept_contour {
    kept_result base;
    ww_contour contour;
} kept_contour;

static ww_status draw_contour(const kept_result *self, const ww_map *map, ww_view view,
                              ww_picture **picture, ww_error *error) {
    (void)view;
    return ww_map_draw_contour(map, &((const kept_contour *)self)->contour, picture, error);
}

static ww_status write_contour(const kept_result *self, const ww_world *world, ww_sink sink,
                               ww_error *error) {
    return ww_world_write_contour_function(world, &((const kept_contour *)self)->contour, sink,
                                           error);
}

static void release_contour(kept_result *self) {
    ww_contour_release(&((kept_contour *)self)->contour);
}

_Static_assert(sizeof(ww_contour_state) == 16 && offsetof(ww_contour_state, facing) == 12,
               "contours.py reads these as STATE");

static PyObject *outline_at(const void *outlines, size_t i) {
    const ww_outline *outline = (const ww_outline *)outlines + i;
    return Py_BuildValue("sNN", ww_contour_stop_name(outline->stop),
                         PyBool_FromLong(outline->island),
                         bytes_of(outline->states, outline->count, sizeof *outline->states));
}

static PyObject *direction_at(const void *unused, size_t i) {
    (void)unused;
    return PyUnicode_FromString(ww_direction_name((ww_direction)i));
}

static ww_status trace(const ww_map *map, ww_contour_state start, const ww_contour_options *options,
                       ww_contour *traced, ww_error *error) {
    return map->world ? ww_world_contour(map->world, start, options, traced, error)
                      : ww_grid_contour(&native_host, map->grid, start, options, traced, error);
}

FUNCTION(contour) {
    static const result_kind kind = {draw_contour, release_contour, write_contour};
    map_handle *on;
    ww_cell cell;
    PyObject *facing, *surface, *goal, *given;
    int ahead, under;
    locked_call work = {0};
    ww_contour_options options = ww_contour_defaults();
    options.progress = progress_of(&work);
    if (!PyArg_ParseTuple(arguments, "O&O&OOOO", as_handle, &on, as_cell, &cell, &facing, &surface,
                          &goal, &given) ||
        !read_choice(facing, "facing", DIRECTIONS, &ahead) ||
        !read_choice(surface, "surface", DIRECTIONS, &under) ||
        (goal != Py_None && !as_cell(goal, &options.goal)) ||
        !READ_OPTIONS(given, &work, {ww_contour_options_table(), &options}))
        return NULL;
    options.has_goal = goal != Py_None;
    kept_contour *kept;
    PyObject *capsule = new_result(&kind, sizeof *kept, &kept), *answer = NULL;
    if (!capsule)
        return NULL;
    ww_contour *traced = &kept->contour;
    if (RUN(&work, on, READS,
            trace(on->map, (ww_contour_state){cell, ahead, under}, &options, traced, &work.error)))
        answer = Py_BuildValue("NNNO", outline_at(&traced->walk, 0),
                               list_of(traced->outlines, traced->outline_count, outline_at),
                               list_of(NULL, WW_DOWN + 1, direction_at), capsule);
    Py_DECREF(capsule);
    return answer;
}

PyMethodDef contour_functions[] = {METHOD(contour), {0}};
