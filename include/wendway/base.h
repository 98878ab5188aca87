/* What every part of Wendway shares: failures, outcomes, and the services it borrows from its host.
 *
 * Three rules hold for the whole library:
 *  - A function that can fail returns a ww_status and takes a ww_error last, which may be NULL.
 *    After a failure nothing is left to free.
 *  - A map, search or picture is a pointer, freed by ww_..._destroy. A result is a struct of the
 *    caller's, whose contents ww_..._release frees; a zeroed one is empty. Both accept NULL.
 *  - There is no global state. The library never prints and never exits. */
#ifndef WENDWAY_BASE_H
#define WENDWAY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WW_VERSION "0.2.0"

/* Marks what the shared library exports. */
#if defined(_WIN32) && defined(WW_BUILDING_SHARED)
#define WW_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WW_EXPORT __attribute__((visibility("default")))
#else
#define WW_EXPORT
#endif

#ifdef __cplusplus
#define WW_API extern "C" WW_EXPORT
#else
#define WW_API WW_EXPORT
#endif

/* Has the compiler check a format. To GCC on Windows, plain `printf` is a dialect without %zu. */
#if defined(__clang__)
#define WW_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#elif defined(__GNUC__)
#define WW_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define WW_PRINTF(format_at, first_at)
#endif

/* The version of the library that is linked, in the form of WW_VERSION. */
WW_API const char *ww_version(void);

/* ---- Failures ---- */

typedef enum ww_status {
    WW_OK,
    WW_BAD_ARGUMENT, /* an option or point is out of range, or options contradict each other */
    WW_BAD_DATA,     /* a file or array is malformed, cut short, or of an unknown kind */
    WW_TOO_LARGE,    /* past one of the documented limits */
    WW_NO_MEMORY,
    WW_IO_FAILED, /* the host could not read or write */
    WW_CANCELLED  /* a progress callback asked to stop */
} ww_status;

/* Filled in only on failure. */
typedef struct ww_error {
    ww_status status;
    char message[508]; /* one line of UTF-8 that names the place and the cause */
} ww_error;

/* ---- Outcomes: having no route is an answer, not a failure ---- */

typedef enum ww_outcome {
    WW_FOUND,       /* the cheapest route that meets the goal */
    WW_UNREACHABLE, /* proved: the known map holds no route */
    WW_BUDGET,      /* the node or time budget ran out */
    WW_UNLOADED,    /* the goal lies in a part of the world that is not generated */
    WW_SEARCHING    /* a sliced search has more to do */
} ww_outcome;

/* "found", "unreachable", "budget", "unloaded" or "searching". */
WW_API const char *ww_outcome_name(ww_outcome outcome);

/* ---- Long work ---- */

/* Long work calls `report` every few milliseconds, always on the thread that started it. `done`
 * runs from 0 to 1, or is negative when the total is unknown. Returning false stops the work with
 * WW_CANCELLED. A NULL `report` is never called. */
typedef struct ww_progress {
    bool (*report)(void *user, double done);
    void *user;
} ww_progress;

/* Where a writer sends its bytes, piece by piece. Returning false stops it with WW_IO_FAILED. */
typedef struct ww_sink {
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} ww_sink;

/* ---- The host ---- */

/* The contracts are those of calloc, realloc and free; a size is never 0. All three are set or none
 * is, which selects the C library's. They must be safe to call from every thread that is in use. */
typedef struct ww_allocator {
    void *(*allocate_zeroed)(void *user, size_t size);
    void *(*resize)(void *user, void *block, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} ww_allocator;

/* The most threads that any one call uses. */
#define WW_MAX_THREADS 256

/* One item of parallel work. No two jobs that run at once share a `worker` number. */
typedef void ww_job(void *context, size_t index, unsigned worker);

/* Compression for the file formats; see codecs.h. */
typedef struct ww_codecs ww_codecs;

/* What the library needs from the program around it. ww_host_native() in host.h fills in all of it.
 * Objects copy the struct when they are made. A NULL host, like a zeroed one, means the C library's
 * allocator and clock, one thread and no compression. */
typedef struct ww_host {
    ww_allocator allocator;

    /* Milliseconds on a steady clock. Without one, the C library's time of day serves. */
    double (*now_ms)(void *user);

    /* Runs job(context, i, worker) for every i below `count`, handing them out in rising order, and
     * returns when all are done. Workers are numbered below `threads`; the caller is worker 0. */
    void (*parallel_for)(void *user, unsigned threads, size_t count, ww_job *job, void *context);

    unsigned threads; /* how many to use where an option leaves it open; 0 means 1 */
    const ww_codecs *codecs;
    bool portable; /* use no vector instructions; results are the same either way */
    void *user;    /* passed to now_ms and parallel_for */
} ww_host;

/* ---- Bytes in memory ---- */

/* A growing block of bytes. Start from `ww_buffer buffer = {.allocator = ...}`, or from zeroes. */
typedef struct ww_buffer {
    uint8_t *bytes;
    size_t size, capacity;
    ww_allocator allocator;
} ww_buffer;

/* A sink that appends to `buffer`, and fails only when memory runs out. */
WW_API ww_sink ww_buffer_sink(ww_buffer *buffer);

/* Frees the bytes and leaves the buffer empty and ready for use. */
WW_API void ww_buffer_release(ww_buffer *buffer);

/* ---- A caller's own arrays ---- */

/* The type of an array's items, in the machine's byte order. Booleans are WW_UINT8. */
typedef enum ww_element {
    WW_UINT8,
    WW_INT8,
    WW_UINT16,
    WW_INT16,
    WW_UINT32,
    WW_INT32,
    WW_UINT64,
    WW_INT64,
    WW_FLOAT32,
    WW_FLOAT64
} ww_element;

#endif
