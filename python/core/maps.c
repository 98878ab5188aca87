/* Reading and writing any map. */
#include "conversions.h"
#include "options.h"
#include "wendway/internal/map_tools.h"

static ww_status read_map(map_handle *made, const char *path, packed bytes,
                          ww_read_options *options, ww_error *error) {
    options->warn = note_warning;
    options->warn_user = made;
    return path ? ww_map_open(&native_host, path, options, &made->map, error)
                : ww_map_read(&native_host, bytes.items, bytes.size, options, &made->map, error);
}

static PyObject *new_map(const char *path, packed bytes, PyObject *given) {
    locked_call work = {0};
    ww_read_options options = ww_read_defaults();
    if (!READ_OPTIONS(given, &work, {ww_read_options_table(), &options}))
        return NULL;
    map_handle *made = new_handle();
    return handle_or_null(
        made, made && RUN(&work, made, WRITES, read_map(made, path, bytes, &options, &work.error)));
}

FUNCTION(open_map) {
    const char *path;
    PyObject *given;
    return PyArg_ParseTuple(arguments, "yO", &path, &given) ? new_map(path, (packed){0}, given)
                                                            : NULL;
}

FUNCTION(parse_map) {
    packed bytes;
    PyObject *given;
    return PyArg_ParseTuple(arguments, "O&O", as_packed, &bytes, &given)
               ? new_map(NULL, bytes, given)
               : NULL;
}

/* Passes on the `status` of writing the map. */
static ww_status noting_loss(map_handle *on, const char *format, ww_status status) {
    const char *loss = status == WW_OK ? ww_map_write_loss(on->map, format) : NULL;
    if (loss)
        note_warning(on, loss);
    return status;
}

FUNCTION(write_map) {
    map_handle *on;
    const char *format;
    if (!PyArg_ParseTuple(arguments, "O&s", as_handle, &on, &format))
        return NULL;
    locked_call work = {0};
    ww_buffer bytes = {0};
    return take_bytes(&bytes, RUN(&work, on, READS,
                                  noting_loss(on, format,
                                              ww_map_write(on->map, format, ww_buffer_sink(&bytes),
                                                           &work.error))));
}

FUNCTION(save_map) {
    map_handle *on;
    const char *path, *format;
    if (!PyArg_ParseTuple(arguments, "O&yz", as_handle, &on, &path, &format))
        return NULL;
    locked_call work = {0};
    return none_or_null(RUN(&work, on, READS,
                            noting_loss(on, format ? format : ww_format_for_file(path),
                                        ww_map_save(on->map, path, format, &work.error))));
}

static ww_status send_packed(void *user, ww_sink sink, ww_error *error) {
    (void)error; /* the file's own failure is reported for us */
    const packed *bytes = user;
    return sink.write(sink.user, bytes->items, bytes->size) ? WW_OK : WW_IO_FAILED;
}

FUNCTION(write_file) {
    const char *path;
    packed bytes;
    if (!PyArg_ParseTuple(arguments, "yO&", &path, as_packed, &bytes))
        return NULL;
    locked_call work = {0};
    return none_or_null(
        RUN(&work, NULL, READS, ww_file_write(path, send_packed, &bytes, &work.error)));
}

static PyObject *goal_at(const void *goals, size_t i) {
    return point_tuple(((const ww_point *)goals)[i]);
}

/* The rows in each layer of a volume; 0 for a flat map. */
FUNCTION(layer_rows) {
    map_handle *on;
    if (!PyArg_ParseTuple(arguments, "O&", as_grid, &on))
        return NULL;
    int32_t depth = ww_grid_depth(on->map->grid);
    return PyLong_FromLong(depth ? on->map->height / depth : 0);
}

/* None of these changes once the package holds the map, so they need no lock. */
FUNCTION(describe) {
    map_handle *on;
    if (!PyArg_ParseTuple(arguments, "O&", as_handle, &on))
        return NULL;
    const ww_map *map = on->map;
    const char *kind = map->world ? "world" : map->level ? "level" : map->quest ? "quest" : "grid";
    return Py_BuildValue("{ss ss s(ii) sN si sN sN}", "kind", kind, "format", map->format, "shape",
                         map->height, map->width, "rooms", PyBool_FromLong(map->rooms), "neighbors",
                         map->neighbors, "start",
                         map->has_start ? point_tuple(map->start) : Py_NewRef(Py_None), "goals",
                         list_of(map->goals, map->goal_count, goal_at));
}

PyMethodDef map_functions[] = {
    METHOD(open_map),   METHOD(parse_map),  METHOD(write_map), METHOD(save_map),
    METHOD(write_file), METHOD(layer_rows), METHOD(describe),  {0}};
