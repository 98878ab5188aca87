#include "handle.h"

#include <stdio.h>

static PyTypeObject *handle_type;

static void destroy_search(const map_handle *owner, void *search) {
    if (owner->map->world)
        ww_planner_destroy(search);
    else
        ww_search_destroy(search);
}

static void deallocate(PyObject *object) {
    map_handle *self = (map_handle *)object;
    while (self->idle_count)
        destroy_search(self, self->idle[--self->idle_count]);
    if (self->terrain)
        wait_out_edit(self->terrain); /* which visits each of its grids */
    ww_map_destroy(self->map);
    Py_XDECREF((PyObject *)self->terrain);
    Py_XDECREF(self->warnings);
    if (self->gate)
        PyThread_free_lock(self->gate);
    if (self->reading)
        PyThread_free_lock(self->reading);
    PyObject_Free(object);
    Py_DECREF(handle_type);
}

bool add_handle_type(PyObject *module) {
    static PyType_Slot slots[] = {{Py_tp_dealloc, deallocate}, {0}};
    static PyType_Spec spec = {"wendway._core.Handle", sizeof(map_handle), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    handle_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return handle_type && PyModule_AddType(module, handle_type) == 0;
}

map_handle *new_handle(void) {
    map_handle *made = (map_handle *)PyType_GenericAlloc(handle_type, 0);
    if (!made)
        return NULL;
    made->warnings = PyList_New(0);
    made->gate = PyThread_allocate_lock();
    made->reading = PyThread_allocate_lock();
    if (made->warnings && made->gate && made->reading)
        return made;
    Py_DECREF(made);
    return (map_handle *)PyErr_NoMemory();
}

PyObject *handle_or_null(map_handle *made, bool succeeded) {
    if (succeeded)
        return (PyObject *)made;
    Py_XDECREF((PyObject *)made);
    return NULL;
}

static int as_kind(PyObject *object, map_handle **result, bool grid_will_do, bool world_will_do) {
    *result = (map_handle *)object;
    if (Py_IS_TYPE(object, handle_type) && ((*result)->map->world ? world_will_do : grid_will_do))
        return 1;
    PyErr_SetString(PyExc_TypeError, grid_will_do ? "this needs a 2D map" : "this needs a world");
    return 0;
}

int as_handle(PyObject *object, map_handle **result) {
    return as_kind(object, result, true, true);
}

int as_grid(PyObject *object, map_handle **result) {
    return as_kind(object, result, true, false);
}

int as_world(PyObject *object, map_handle **result) {
    return as_kind(object, result, false, true);
}

/* It may come from any of the library's threads, so it only keeps the text for end_call. */
void note_warning(void *user, const char *message) {
    ww_error warning = {0};
    snprintf(warning.message, sizeof warning.message, "%s", message);
    ww_respell_message(&warning, WW_FACE_PYTHON);
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *text = PyUnicode_FromString(warning.message);
    if (!text || PyList_Append(((map_handle *)user)->warnings, text) != 0)
        PyErr_Clear();
    Py_XDECREF(text);
    PyGILState_Release(state);
}

void *borrow_search(map_handle *owner) {
    return owner->idle_count ? owner->idle[--owner->idle_count] : NULL;
}

void return_search(map_handle *owner, void *search) {
    if (search && owner->idle_count < MOST_IDLE_SEARCHES)
        owner->idle[owner->idle_count++] = search;
    else
        destroy_search(owner, search);
}
