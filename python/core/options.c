#include "options.h"

#include <stdio.h>
#include <string.h>

#include "values.h"

NAMES(corner_names, ww_corners_name)
NAMES(prepare_names, ww_prepare_mode_name)

const option prepare_option[] = {{"prepare", 0, OPTION_CHOICE, prepare_names, 0}, {0}};

const option movement_options[] = {OPTION(ww_movement, neighbors),
                                   OPTION(ww_movement, agent_size),
                                   CHOICE(ww_movement, corners, corner_names),
                                   {0}};

const option ability_options[] = {OPTION(ww_abilities, creative),
                                  OPTION(ww_abilities, sprint),
                                  OPTION(ww_abilities, gap_jumps),
                                  OPTION(ww_abilities, doors),
                                  OPTION(ww_abilities, speed),
                                  OPTION(ww_abilities, max_drop),
                                  OPTION(ww_abilities, dig),
                                  OPTION(ww_abilities, place),
                                  ITEMS(ww_abilities, avoid, ww_block),
                                  ITEMS(ww_abilities, avoid_boxes, ww_box),
                                  ITEMS(ww_abilities, tools, ww_tool),
                                  {0}};

bool read_choice(PyObject *value, const char *what, const char *(*names)(int), int *index) {
    for (*index = 0; PyUnicode_Check(value) && names(*index); ++*index)
        if (PyUnicode_CompareWithASCIIString(value, names(*index)) == 0)
            return true;
    char listed[256] = "";
    for (int i = 0, used = 0; names(i) && used < (int)sizeof listed; i++)
        used += snprintf(listed + used, sizeof listed - used, "%s'%s'", i ? ", " : "", names(i));
    PyErr_Format(PyExc_ValueError, "%s must be one of %s, not %R", what, listed, value);
    return false;
}

static bool read_integer(const option *row, PyObject *value, void *field) {
    PyObject *number = PyNumber_Index(value);
    if (!number)
        return false;
    bool is_signed = row->kind == OPTION_INT32 || row->kind == OPTION_INT64;
    uint64_t bits =
        is_signed ? (uint64_t)PyLong_AsLongLong(number) : PyLong_AsUnsignedLongLong(number);
    Py_DECREF(number);
    bool is_wide = row->kind == OPTION_INT64 || row->kind == OPTION_UINT64;
    if (PyErr_Occurred() || !(is_wide || bits + (is_signed ? 0x80000000U : 0) <= UINT32_MAX)) {
        PyErr_Format(PyExc_ValueError, "%s is out of range: %R", row->name, value);
        return false;
    }
    if (is_wide)
        *(uint64_t *)field = bits;
    else
        *(uint32_t *)field = (uint32_t)bits;
    return true;
}

static bool read_items(const option *row, PyObject *value, void *field) {
    struct {
        char *first;
        size_t count;
    } items = {PyBytes_AsString(value), 0};
    if (!items.first)
        return false;
    items.count = (size_t)PyBytes_Size(value) / row->item_size;
    memcpy(field, &items, sizeof items);
    return true;
}

static bool store(const option *row, PyObject *value, void *field) {
    switch (row->kind) {
    case OPTION_BOOL: *(bool *)field = PyObject_IsTrue(value) > 0; return !PyErr_Occurred();
    case OPTION_DOUBLE: return as_double(value, field);
    case OPTION_CHOICE: return read_choice(value, row->name, row->choice, field);
    case OPTION_ITEMS: return read_items(row, value, field);
    default: return read_integer(row, value, field);
    }
}

static bool read_option(const char *name, PyObject *value, py_work *work,
                        const option_group *groups) {
    for (; groups->table; groups++)
        for (const option *row = groups->table; row->name; row++)
            if (strcmp(row->name, name) == 0)
                return value == Py_None || store(row, value, (char *)groups->target + row->offset);
    if (strcmp(name, "progress") != 0)
        PyErr_Format(PyExc_TypeError, "'%s' is not an option here", name);
    else if (value != Py_None && !PyCallable_Check(value))
        PyErr_SetString(PyExc_TypeError, "progress must be a function");
    else
        work->on_progress = value == Py_None ? NULL : value;
    return !PyErr_Occurred();
}

bool read_options(PyObject *given, py_work *work, const option_group *groups) {
    PyObject *key, *value;
    for (Py_ssize_t place = 0; PyDict_Next(given, &place, &key, &value);) {
        const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
        if (!name || !read_option(name, value, work, groups))
            return false;
    }
    return true;
}
