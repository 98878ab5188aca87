#include "conversions.h"

#include <string.h>

static bool read_coordinate(PyObject *sequence, Py_ssize_t index, int32_t *coordinate) {
    PyObject *item = PySequence_GetItem(sequence, index);
    if (!item)
        return false;
    if (!PyIndex_Check(item)) {
        Py_DECREF(item);
        PyErr_Format(PyExc_TypeError, "a point takes whole numbers, not %R", sequence);
        return false;
    }
    int overflow = 0;
    long long value = PyLong_AsLongLongAndOverflow(item, &overflow);
    Py_DECREF(item);
    if (overflow || value < INT32_MIN || value > INT32_MAX)
        PyErr_Format(PyExc_ValueError, "the point %R is far outside the map", sequence);
    *coordinate = (int32_t)value;
    return !PyErr_Occurred();
}

static bool has_length(PyObject *object, Py_ssize_t length, const char *form) {
    if (PySequence_Check(object) && PySequence_Size(object) == length)
        return true;
    PyErr_Format(PyExc_TypeError, "a point is %s, not %R", form, object);
    return false;
}

int as_point(PyObject *object, ww_point *point) {
    return has_length(object, 2, "(row, column)") && read_coordinate(object, 0, &point->y) &&
           read_coordinate(object, 1, &point->x);
}

int as_cell(PyObject *object, ww_cell *cell) {
    return has_length(object, 3, "(x, y, z)") && read_coordinate(object, 0, &cell->x) &&
           read_coordinate(object, 1, &cell->y) && read_coordinate(object, 2, &cell->z);
}

int as_double(PyObject *object, double *value) {
    *value = PyFloat_AsDouble(object);
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_OverflowError))
        PyErr_SetString(PyExc_ValueError, "a number is too large for a float");
    return !PyErr_Occurred();
}

int as_packed(PyObject *object, packed *result) {
    result->items = PyBytes_AsString(object);
    result->size = result->items ? (size_t)PyBytes_Size(object) : 0;
    return result->items != NULL;
}

/* The package hands over only arrays in the machine's byte order. */
bool element_of(const Py_buffer *view, ww_element *element) {
    static const ww_element by_size[][2] = {[1] = {WW_UINT8, WW_INT8},
                                            [2] = {WW_UINT16, WW_INT16},
                                            [4] = {WW_UINT32, WW_INT32},
                                            [8] = {WW_UINT64, WW_INT64}};
    char code = view->format[strspn(view->format, "@=<")];
    if (code == 'f' || code == 'd')
        *element = code == 'f' ? WW_FLOAT32 : WW_FLOAT64;
    else if (code && strchr("?BHILQbhilq", code) && view->itemsize <= 8)
        *element = by_size[view->itemsize][code >= 'a'];
    else
        PyErr_Format(PyExc_TypeError, "the array's items ('%s') are not numbers", view->format);
    return !PyErr_Occurred();
}

bool borrow_raster(PyObject *array, lent_raster *lent) {
    Py_buffer *view = &lent->view;
    ww_element element = WW_UINT8;
    if (PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) != 0 || !element_of(view, &element))
        return false;
    if (view->ndim != 2 && view->ndim != 3) {
        PyErr_Format(PyExc_ValueError, "a grid needs a 2D array, or 3D for a volume, not %dD",
                     view->ndim);
        return false;
    }
    if (view->ndim == 3 && view->shape[0] == 0) {
        PyErr_SetString(PyExc_ValueError, "a volume needs at least one layer");
        return false;
    }
    int x = view->ndim - 1, y = x - 1;
    lent->raster = (ww_raster){
        {view->buf, element, view->shape[x], view->shape[y], view->strides[x], view->strides[y]},
        .depth = y ? view->shape[0] : 0,
        .z_stride = view->strides[0]};
    return true;
}

PyObject *point_tuple(ww_point point) {
    return Py_BuildValue("ii", point.y, point.x);
}

PyObject *cell_tuple(ww_cell cell) {
    return Py_BuildValue("iii", cell.x, cell.y, cell.z);
}

PyObject *bytes_of(const void *items, size_t count, size_t size) {
    return PyBytes_FromStringAndSize(items, items ? (Py_ssize_t)(count * size) : 0);
}

PyObject *new_array(size_t count, size_t size, void *items) {
    PyObject *array = count <= PY_SSIZE_T_MAX / size
                          ? PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * size))
                          : PyErr_NoMemory();
    char *first = array ? PyByteArray_AsString(array) : NULL;
    memcpy(items, &first, sizeof first);
    return array;
}

PyObject *take_bytes(ww_buffer *buffer, bool succeeded) {
    PyObject *bytes = succeeded ? bytes_of(buffer->bytes, buffer->size, 1) : NULL;
    ww_buffer_release(buffer);
    return bytes;
}

PyObject *list_of(const void *items, size_t count, PyObject *(*make)(const void *items, size_t i)) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = make(items, i);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) != 0)
            Py_CLEAR(list);
    }
    return list;
}

PyObject *none_or_null(bool succeeded) {
    return succeeded ? Py_NewRef(Py_None) : NULL;
}

#define RESULT_NAME "wendway._core.Result"

static void destroy_result(PyObject *capsule) {
    kept_result *self = PyCapsule_GetPointer(capsule, RESULT_NAME);
    if (self->kind->release)
        self->kind->release(self);
    PyMem_Free(self);
}

PyObject *new_result(const result_kind *kind, size_t size, void *made) {
    kept_result *self = PyMem_Calloc(1, size);
    PyObject *capsule = self ? PyCapsule_New(self, RESULT_NAME, destroy_result) : PyErr_NoMemory();
    if (!self || !capsule) {
        PyMem_Free(self);
        return NULL;
    }
    self->kind = kind;
    memcpy(made, &self, sizeof(void *));
    return capsule;
}

int as_result(PyObject *object, kept_result **found) {
    *found = PyCapsule_GetPointer(object, RESULT_NAME);
    return *found != NULL;
}
