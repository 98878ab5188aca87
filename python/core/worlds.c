/* Making, reading and editing worlds. */
#include <string.h>

#include "conversions.h"
#include "options.h"

ww_status place_cells(const ww_world *world, packed given, ww_cell *cells, ww_error *error) {
    ww_status status = WW_OK;
    for (size_t i = 0; i < given.size / sizeof *cells && status == WW_OK; i++) {
        cells[i] = ((const ww_cell *)given.items)[i];
        if (cells[i].y == ON_SURFACE)
            status = ww_world_surface(world, cells[i].x, cells[i].z, &cells[i], error);
    }
    return status;
}

/* With no volume, a world of nothing but air. */
static ww_status make_world(const ww_volume *solid, map_handle *made, ww_error *error) {
    ww_world *world = NULL;
    ww_status status = solid ? ww_world_from_array(&native_host, solid, &world, error)
                             : ww_world_create(&native_host, WW_SURROUND_AIR, &world, error);
    if (status != WW_OK)
        return status;
    ww_world_on_warning(world, note_warning, made);
    return ww_map_from_world(&native_host, world, &made->map, error);
}

FUNCTION(empty_world) {
    (void)arguments;
    map_handle *made = new_handle();
    locked_call work = {0};
    return handle_or_null(made,
                          made && RUN(&work, NULL, READS, make_world(NULL, made, &work.error)));
}

FUNCTION(world_from_array) {
    PyObject *array;
    Py_buffer view;
    if (!PyArg_ParseTuple(arguments, "O", &array) ||
        PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO) != 0)
        return NULL;
    ww_volume solid = {.data = view.buf};
    map_handle *made = NULL;
    if (view.ndim != 3)
        PyErr_Format(PyExc_ValueError, "a world needs a 3D array, not %dD", view.ndim);
    else if (element_of(&view, &solid.element))
        made = new_handle();
    for (int axis = 0; made && axis < 3; axis++) {
        solid.size[axis] = view.shape[axis];
        solid.strides[axis] = view.strides[axis];
    }
    locked_call work = {0};
    bool succeeded = made && RUN(&work, NULL, READS, make_world(&solid, made, &work.error));
    PyBuffer_Release(&view);
    return handle_or_null(made, succeeded);
}

FUNCTION(block) {
    map_handle *on;
    ww_cell cell;
    ww_block block;
    char text[WW_BLOCK_TEXT_SIZE];
    locked_call work = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&", as_world, &on, as_cell, &cell) ||
        !RUN(&work, on, READS, ww_world_read_block(on->map->world, cell, &block, &work.error)))
        return NULL;
    ww_world_block_text(on->map->world, block, text);
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

static ww_status put_block(ww_world *world, ww_cell cell, const char *text, ww_error *error) {
    ww_block parsed = WW_BLOCK_AIR;
    ww_status status = ww_check_block_properties(text, error);
    if (status == WW_OK)
        status = ww_world_parse_block(world, text, &parsed, error);
    return status == WW_OK ? ww_world_set_block(world, cell, parsed, error) : status;
}

FUNCTION(set_block) {
    map_handle *on;
    ww_cell cell;
    const char *text;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&s", as_world, &on, as_cell, &cell, &text) &&
        RUN(&work, on, WRITES, put_block(on->map->world, cell, text, &work.error)));
}

FUNCTION(pack_block) {
    const char *name;
    ww_block parsed;
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    ww_error error;
    if (ww_check_block_properties(name, &error) != WW_OK)
        return PyErr_Format(PyExc_ValueError, "%s", error.message);
    return ww_block_parse(name, &parsed)
               ? bytes_of(&parsed, 1, sizeof parsed)
               : PyErr_Format(PyExc_ValueError, "there is no block called '%s'", name);
}

FUNCTION(pack_tool) {
    const char *name;
    ww_tool parsed = {0};
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    return ww_tool_parse(name, &parsed)
               ? bytes_of(&parsed, 1, sizeof parsed)
               : PyErr_Format(PyExc_ValueError, "there is no tool called '%s'", name);
}

FUNCTION(surface) {
    map_handle *on;
    ww_cell cell;
    locked_call work = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&", as_world, &on, as_cell, &cell) ||
        !RUN(&work, on, READS,
             ww_world_surface(on->map->world, cell.x, cell.z, &cell, &work.error)))
        return NULL;
    return cell_tuple(cell);
}

FUNCTION(summarize_world) {
    map_handle *on;
    PyObject *given;
    locked_call work = {0};
    ww_progress progress = progress_of(&work);
    ww_world_summary summary;
    if (!PyArg_ParseTuple(arguments, "O&O", as_world, &on, &given) ||
        !read_options(given, &work, (option_group[]){{0}}) ||
        !RUN(&work, on, READS,
             ww_world_summarize(on->map->world, &progress, &summary, &work.error)))
        return NULL;
    const ww_world_facts *facts = ww_world_facts_of(on->map->world);
    return Py_BuildValue(
        "{ss sL s(NN) si sN sz sN}", "format", on->map->format, "chunks", (long long)summary.chunks,
        "extent", cell_tuple(summary.extent.min), cell_tuple(summary.extent.max), "data_version",
        facts->data_version, "version",
        PyUnicode_DecodeUTF8(facts->version, (Py_ssize_t)strlen(facts->version), "replace"),
        "dimension", facts->dimension, "spawn",
        facts->has_spawn ? cell_tuple(facts->spawn) : Py_NewRef(Py_None));
}

FUNCTION(preload) {
    map_handle *on;
    packed area;
    PyObject *given;
    locked_call work = {0};
    unsigned threads = 0;
    ww_progress progress = progress_of(&work);
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&O", as_world, &on, as_packed, &area, &given) &&
        READ_OPTIONS(given, &work, {THREADS_OPTION, &threads}) &&
        RUN(&work, on, READS,
            ww_world_preload(on->map->world, box_or_null(area), threads, &progress, &work.error)));
}

FUNCTION(write_edits) {
    map_handle *on;
    locked_call work = {0};
    ww_buffer bytes = {0};
    ww_sink sink = ww_buffer_sink(&bytes);
    return take_bytes(
        &bytes, PyArg_ParseTuple(arguments, "O&", as_world, &on) &&
                    RUN(&work, on, READS, ww_world_write_edits(on->map->world, sink, &work.error)));
}

FUNCTION(apply_edits) {
    map_handle *on;
    packed bytes;
    locked_call work = {0};
    return none_or_null(
        PyArg_ParseTuple(arguments, "O&O&", as_world, &on, as_packed, &bytes) &&
        RUN(&work, on, WRITES,
            ww_world_apply_edits(on->map->world, bytes.items, bytes.size, &work.error)));
}

PyMethodDef world_functions[] = {METHOD(empty_world), METHOD(world_from_array), METHOD(block),
                                 METHOD(set_block),   METHOD(pack_block),       METHOD(pack_tool),
                                 METHOD(surface),     METHOD(summarize_world),  METHOD(preload),
                                 METHOD(write_edits), METHOD(apply_edits),      {0}};
