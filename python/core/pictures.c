/* Drawing a map, or a result on it. */
#include "conversions.h"
#include "options.h"

enum { MCFUNCTION = WW_PICTURE_PNG + 1 };

#define FORMATS "txt|ansi|svg|png|mcfunction" /* in the order of ww_picture_format */

typedef struct request {
    const ww_map *map;
    const kept_result *result; /* NULL for the map alone */
    int format, scale, view, hex;
    const ww_box *area; /* of a world; NULL for all of it */
    ww_progress progress;
} request;

static ww_status draw_map(const request *asked, ww_picture **picture, ww_error *error) {
    const ww_map *map = asked->map;
    if (!map->world)
        return map->quest ? ww_quest_draw(map->quest, NULL, picture, error)
                          : ww_map_draw(map, NULL, picture, error);
    ww_world_summary summary = {0};
    ww_status status =
        asked->area ? WW_OK : ww_world_summarize(map->world, &asked->progress, &summary, error);
    return status != WW_OK
               ? status
               : ww_world_draw_top(map->world, asked->area ? asked->area : &summary.extent,
                                   &asked->progress, picture, error);
}

static ww_status render(const request *asked, ww_sink sink, ww_error *error) {
    const kept_result *kept = asked->result;
    if (asked->format == MCFUNCTION)
        return kept->kind->write_function(kept, asked->map->world, sink, error);
    ww_picture_options options = ww_picture_defaults();
    options.format = asked->format;
    options.scale = asked->scale;
    options.hex = asked->hex;
    ww_picture *picture = NULL;
    ww_status status = kept ? kept->kind->draw(kept, asked->map, asked->view, &picture, error)
                            : draw_map(asked, &picture, error);
    if (status == WW_OK)
        status = ww_picture_write(picture, &options, sink, error);
    ww_picture_destroy(picture);
    return status;
}

FUNCTION(draw) {
    map_handle *on;
    PyObject *capsule, *format, *view, *hex;
    size_t offset = 0;
    kept_result *kept = NULL;
    packed area;
    locked_call work = {0};
    request asked = {.progress = progress_of(&work)};
    if (!PyArg_ParseTuple(arguments, "O&OOiOO&O", as_handle, &on, &capsule, &format, &asked.scale,
                          &view, as_packed, &area, &hex) ||
        !read_choice(format, "a picture's format", FORMATS, &asked.format) ||
        !read_choice(view, "view", "top|side", &asked.view) ||
        !read_choice(hex, "hex", ww_find_option(ww_movement_table(), "hex", &offset)->form,
                     &asked.hex) ||
        (capsule != Py_None && !as_result(capsule, &kept)))
        return NULL;
    if (asked.format == MCFUNCTION && !(on->map->world && kept && kept->kind->write_function))
        return PyErr_Format(PyExc_ValueError,
                            "only a route or contour in a world can be an .mcfunction");
    asked.map = on->map;
    asked.result = kept;
    asked.area = box_or_null(area);
    ww_buffer bytes = {0};
    return take_bytes(&bytes,
                      RUN(&work, on, READS, render(&asked, ww_buffer_sink(&bytes), &work.error)));
}

PyMethodDef picture_functions[] = {METHOD(draw), {0}};
