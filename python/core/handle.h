/* A map as a Python object, and running library calls on it without the GIL. */
#ifndef PYTHON_CORE_HANDLE_H
#define PYTHON_CORE_HANDLE_H

#include <Python.h>

#include "wendway/internal/faces.h"

#define MOST_IDLE_SEARCHES 16

/* Set when the module is loaded. */
extern ww_host native_host;

/* Every field but `map`'s contents is guarded by the GIL. */
typedef struct map_handle {
    PyObject ob_base;
    ww_map *map;
    PyObject *warnings; /* a list of those not yet issued */

    /* Of a grid with a legend, whose cells change with the terrain's: it uses that one's lock. */
    struct map_handle *terrain;

    /* A read-write lock in which readers and writers take turns. */
    PyThread_type_lock gate;    /* held by a writer, from when it starts to wait */
    PyThread_type_lock reading; /* held while there are readers */
    bool has_writer;
    size_t readers, waiting_readers;

    void *idle[MOST_IDLE_SEARCHES]; /* each a ww_search, or for a world a ww_planner */
    size_t idle_count;
} map_handle;

bool add_handle_type(PyObject *module);

/* A handle whose map is still to be set. */
map_handle *new_handle(void);

/* Converters for "O&". */
int as_handle(PyObject *object, map_handle **result);
int as_grid(PyObject *object, map_handle **result);
int as_world(PyObject *object, map_handle **result);

/* For ww_read_options and ww_world_on_warning, with the handle as `user`. */
void note_warning(void *user, const char *message);

/* An idle search or NULL, and giving one back, which may be NULL. */
void *borrow_search(map_handle *owner);
void return_search(map_handle *owner, void *search);

typedef enum access_kind { READS, WRITES } access_kind;

/* One stretch of library calls. Start from zeroes. */
typedef struct locked_call {
    map_handle *handle;
    access_kind access;
    PyObject *on_progress; /* the caller's function, or NULL */
    double next_report_ms;
    PyThreadState *thread;
    struct locked_call *outer; /* whose progress callback this was started from */
    ww_error error;
} locked_call;

/* Locks `on`, which may be NULL, and releases the GIL. False with an exception set. */
bool begin_call(locked_call *work, map_handle *on, access_kind access);

/* Undoes that. Returns false with an exception set unless `status` is WW_OK. */
bool end_call(locked_call *work, ww_status status);

/* Makes the library calls in `call` between the two, and is true if all went well. */
#define RUN(work, on, access, call) (begin_call(work, on, access) && end_call(work, call))

/* Returns once no other thread is editing `on`. None can start while the caller keeps the GIL. */
void wait_out_edit(map_handle *on);

/* Stops the work on Ctrl-C, and calls `on_progress`. */
ww_progress progress_of(locked_call *work);

/* Returns the handle if `succeeded`; else drops it and returns NULL. */
PyObject *handle_or_null(map_handle *made, bool succeeded);

#endif
