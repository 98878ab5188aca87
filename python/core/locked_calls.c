/* Locking a map, letting go of the GIL, and turning statuses into exceptions. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "handle.h"

/* Taking the GIL back can mean a wait for other threads, so it is not done often. */
#define REPORT_EVERY_MS 40

static _Thread_local locked_call *innermost_call;

static void acquire(PyThread_type_lock lock) {
    if (PyThread_acquire_lock(lock, NOWAIT_LOCK))
        return;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(lock, WAIT_LOCK);
    PyEval_RestoreThread(thread);
}

static void wait_for(PyThread_type_lock lock) {
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(lock, WAIT_LOCK);
    PyThread_release_lock(lock);
    PyEval_RestoreThread(thread);
}

static void let_others_run(void) {
    PyThreadState *thread = PyEval_SaveThread();
    sched_yield();
    PyEval_RestoreThread(thread);
}

/* A read inside a read must not wait for a writer, which is waiting for the outer one. */
static void lock(map_handle *on, access_kind access, bool is_nested) {
    if (access == WRITES) {
        /* Readers that the last edit held up go first, or a loop of edits would starve them. */
        while (on->waiting_readers && !on->has_writer)
            let_others_run();
        acquire(on->gate);
        on->has_writer = true;
        while (on->readers)
            wait_for(on->reading);
        return;
    }
    on->waiting_readers++;
    while (on->has_writer && !is_nested)
        wait_for(on->gate);
    on->waiting_readers--;
    if (on->readers++ == 0)
        PyThread_acquire_lock(on->reading, WAIT_LOCK); /* at most, wait_for has it for a moment */
}

static void unlock(map_handle *on, access_kind access) {
    if (access == WRITES) {
        on->has_writer = false;
        PyThread_release_lock(on->gate);
    } else if (--on->readers == 0) {
        PyThread_release_lock(on->reading);
    }
}

/* This thread's work on `on`, from whose progress callback the caller runs; or NULL. */
static const locked_call *interrupted_call(const map_handle *on) {
    const locked_call *holder = innermost_call;
    while (holder && holder->handle != on)
        holder = holder->outer;
    return holder;
}

void wait_out_edit(map_handle *on) {
    while (on->has_writer && !interrupted_call(on))
        wait_for(on->gate);
}

bool begin_call(locked_call *work, map_handle *on, access_kind access) {
    on = on && on->terrain ? on->terrain : on;
    const locked_call *holder = interrupted_call(on);
    if (on && holder && (access == WRITES || holder->access == WRITES)) {
        PyErr_SetString(PyExc_ValueError, "the map is in use by the call that this one interrupts");
        return false;
    }
    if (on)
        lock(on, access, holder != NULL);
    work->handle = on;
    work->access = access;
    work->outer = innermost_call;
    innermost_call = work;
    work->thread = PyEval_SaveThread();
    return true;
}

/* The first place that a message gives as the library counts it: "3,5" or "x=3, y=5". */
static bool find_point(const char *message, long *x, long *y) {
    for (const char *word = message; (word = strchr(word, ' '));) {
        bool is_labelled = strncmp(++word, "x=", 2) == 0;
        const char *first = word + (is_labelled ? 2 : 0), *comma = is_labelled ? ", y=" : ",";
        char *end;
        *x = strtol(first, &end, 10);
        if (end == first || strncmp(end, comma, strlen(comma)) != 0)
            continue;
        const char *second = end + strlen(comma);
        *y = strtol(second, &end, 10);
        if (end > second && *second != ' ')
            return true;
    }
    return false;
}

static void raise_failure(locked_call *work, ww_status status) {
    ww_respell_message(&work->error, WW_FACE_PYTHON);
    PyObject *kind = status == WW_NO_MEMORY   ? PyExc_MemoryError
                     : status == WW_IO_FAILED ? PyExc_OSError
                                              : PyExc_ValueError;
    bool is_world = work->handle && work->handle->map && work->handle->map->world;
    const char *message = work->error.message;
    long x, y;
    if (kind == PyExc_ValueError && !is_world && find_point(message, &x, &y))
        PyErr_Format(kind, "%s (x,y %ld,%ld is row %ld, column %ld)", message, x, y, y, x);
    else
        PyErr_Format(kind, "%s", message);
}

static bool issue_warnings(map_handle *on) {
    bool quiet = true;
    while (quiet && PyList_Size(on->warnings) > 0) {
        PyObject *text = Py_NewRef(PyList_GetItem(on->warnings, 0));
        quiet = PySequence_DelItem(on->warnings, 0) == 0 &&
                PyErr_WarnFormat(PyExc_UserWarning, 2, "%U", text) == 0;
        Py_DECREF(text);
    }
    return quiet;
}

bool end_call(locked_call *work, ww_status status) {
    PyEval_RestoreThread(work->thread);
    innermost_call = work->outer;
    if (work->handle)
        unlock(work->handle, work->access);
    if (PyErr_Occurred()) /* in the progress callback */
        return false;
    if (status != WW_OK)
        raise_failure(work, status);
    return status == WW_OK && (!work->handle || issue_warnings(work->handle));
}

static bool call_back(const locked_call *work, double done) {
    if (PyErr_Occurred() || PyErr_CheckSignals() != 0)
        return false;
    if (!work->on_progress)
        return true;
    PyObject *result = done < 0 ? PyObject_CallFunctionObjArgs(work->on_progress, Py_None, NULL)
                                : PyObject_CallFunction(work->on_progress, "d", done);
    Py_XDECREF(result);
    return result != NULL;
}

static bool report(void *user, double done) {
    locked_call *work = user;
    double now = native_host.now_ms(native_host.user);
    if (work->next_report_ms == 0 && !work->on_progress)
        work->next_report_ms = now + REPORT_EVERY_MS;
    if (now < work->next_report_ms)
        return true;
    PyEval_RestoreThread(work->thread);
    bool goes_on = call_back(work, done);
    work->thread = PyEval_SaveThread();
    work->next_report_ms = goes_on ? now + REPORT_EVERY_MS : now;
    return goes_on;
}

ww_progress progress_of(locked_call *work) {
    return (ww_progress){report, work};
}
