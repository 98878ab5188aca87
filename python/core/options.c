#include "options.h"

#include <stdio.h>
#include <string.h>

#include "conversions.h"

bool read_choice(PyObject *value, const char *what, const char *words, int *index) {
    const char *text = PyUnicode_Check(value) ? PyUnicode_AsUTF8AndSize(value, NULL) : NULL, *word;
    size_t length;
    for (*index = 0; text && (word = ww_choice_word(words, *index, &length)); ++*index)
        if (strncmp(text, word, length) == 0 && !text[length])
            return true;
    char listed[256] = "";
    for (int i = 0, used = 0; (word = ww_choice_word(words, i, &length)); i++)
        used += snprintf(listed + used, sizeof listed - used, "%s'%.*s'", i ? ", " : "",
                         (int)length, word);
    PyErr_Format(PyExc_ValueError, "%s must be one of %s, not %R", what, listed, value);
    return false;
}

static bool read_integer(const ww_option *row, PyObject *value, void *field) {
    PyObject *number = PyNumber_Index(value);
    if (!number)
        return false;
    bool is_signed = row->element == WW_INT32 || row->element == WW_INT64;
    uint64_t bits =
        is_signed ? (uint64_t)PyLong_AsLongLong(number) : PyLong_AsUnsignedLongLong(number);
    Py_DECREF(number);
    bool is_wide = row->element == WW_INT64 || row->element == WW_UINT64;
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

/* The package packs the items. The bytes take the list's place in `given`, which keeps them. */
static bool read_items(const ww_option *row, PyObject *given, PyObject *value, void *field) {
    PyObject *package = PyImport_ImportModule("wendway.options");
    PyObject *bytes =
        package ? PyObject_CallMethod(package, "pack_list", "sO", row->form, value) : NULL;
    bool is_kept = bytes && PyDict_SetItemString(given, row->name, bytes) == 0;
    if (is_kept) {
        packed items = {PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes) / row->item_size};
        memcpy(field, &items, sizeof items);
    }
    Py_XDECREF(bytes);
    Py_XDECREF(package);
    return is_kept;
}

static bool store(const ww_option *row, PyObject *given, PyObject *value, void *field) {
    switch (row->kind) {
    case WW_OPTION_FLAG: *(bool *)field = PyObject_IsTrue(value) > 0; return !PyErr_Occurred();
    case WW_OPTION_NUMBER:
        return row->element == WW_FLOAT64 ? as_double(value, field)
                                          : read_integer(row, value, field);
    case WW_OPTION_CHOICE: return read_choice(value, row->name, row->form, field);
    case WW_OPTION_TEXT: return PyArg_Parse(value, "s", field);
    default: return read_items(row, given, value, field);
    }
}

static bool read_progress(PyObject *value, locked_call *work) {
    if (value != Py_None && !PyCallable_Check(value))
        PyErr_SetString(PyExc_TypeError, "progress must be a function");
    else
        work->on_progress = value == Py_None ? NULL : value;
    return !PyErr_Occurred();
}

static bool read_option(const char *name, PyObject *given, PyObject *value,
                        const option_group *groups) {
    for (; groups->table; groups++) {
        size_t offset = 0;
        const ww_option *row = ww_find_option(groups->table, name, &offset);
        if (row)
            return value == Py_None || store(row, given, value, (char *)groups->target + offset);
    }
    PyErr_Format(PyExc_TypeError, "'%s' is not an option here", name);
    return false;
}

bool read_options(PyObject *given, locked_call *work, const option_group *groups) {
    PyObject *key, *value;
    for (Py_ssize_t place = 0; PyDict_Next(given, &place, &key, &value);) {
        const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
        if (!name || !(strcmp(name, "progress") == 0 ? read_progress(value, work)
                                                     : read_option(name, given, value, groups)))
            return false;
    }
    return true;
}
