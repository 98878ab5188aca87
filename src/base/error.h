/* Reporting failures. */
#ifndef WW_BASE_ERROR_H
#define WW_BASE_ERROR_H

#include "base/compiler.h"
#include "wendway/base.h"

/* Fills in `error`, which may be NULL. Control characters and bytes that are not UTF-8 become '?',
 * so a message that quotes its input stays one harmless line. */
void ww_error_set(ww_error *error, ww_status status, const char *format, ...) WW_PRINTF(3, 4);

/* Puts a place before the message, followed by ": ". */
void ww_error_prefix(ww_error *error, const char *format, ...) WW_PRINTF(2, 3);

/* `return WW_FAIL(error, WW_BAD_DATA, "line %d: ...", line);` A macro, so that static analysis sees
 * which status comes back. */
#define WW_FAIL(error, status, ...) (ww_error_set(error, status, __VA_ARGS__), (status))

static inline ww_status ww_fail_memory(ww_error *error) {
    return WW_FAIL(error, WW_NO_MEMORY, "out of memory");
}

static inline ww_status ww_fail_cancelled(ww_error *error) {
    return WW_FAIL(error, WW_CANCELLED, "cancelled");
}

/* Returns from the calling function if `call` fails. Use it where there is nothing to clean up. */
#define WW_TRY(call)                                                                               \
    do {                                                                                           \
        ww_status tried = (call);                                                                  \
        if (tried != WW_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

#endif
