#include "common/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/terminal.h"

void set_failure(ww_error *error, ww_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* A message that quotes an argument must stay one line. */
    for (char *byte = error->message; *byte; byte++)
        if ((unsigned char)*byte < ' ')
            *byte = '?';
    error->status = status;
}

ww_status at_place(const char *place, ww_status status, ww_error *error) {
    if (status != WW_OK) {
        ww_error cause = *error;
        set_failure(error, status, "%.200s: %s", place, cause.message);
    }
    return status;
}

ww_status about_map(const cli_call *call, ww_status status, ww_error *error) {
    bool has_name = call->map_path && strcmp(call->map_path, "-") != 0;
    return has_name ? at_place(call->map_path, status, error) : status;
}

typedef struct scratch_block {
    struct scratch_block *older;
    max_align_t items[];
} scratch_block;

void *scratch(cli_call *call, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        return NULL;
    scratch_block *block = calloc(1, sizeof *block + count * size);
    if (!block)
        return NULL;
    block->older = call->scratch;
    call->scratch = block;
    return block->items;
}

void end_call(cli_call *call) {
    while (call->scratch) {
        scratch_block *older = call->scratch->older;
        free(call->scratch);
        call->scratch = older;
    }
}

double now_ms(const cli_call *call) {
    const ww_host *host = &call->session->host;
    return host->now_ms(host->user);
}

/* A failure is one line on standard error, so warnings about the input wait for the outcome. */
static struct {
    ww_error items[8];
    size_t count;
    bool is_opening; /* a world goes on warning afterwards, from any thread */
} held;

void hold_warning(const char *place, const char *message) {
    if (!*message)
        return;
    if (held.count == sizeof held.items / sizeof *held.items)
        release_warnings(true);
    ww_error *warning = &held.items[held.count++];
    set_failure(warning, WW_OK, "%.200s%s%s", place ? place : "", place ? ": " : "", message);
    ww_respell_message(warning, WW_FACE_COMMAND);
}

void release_warnings(bool prints) {
    for (size_t i = 0; prints && i < held.count; i++)
        print_warning(held.items[i].message);
    held.count = 0;
}

static void warn(void *user, const char *message) {
    (void)user;
    ww_error warning;
    set_failure(&warning, WW_OK, "%s", message);
    ww_respell_message(&warning, WW_FACE_COMMAND);
    if (held.is_opening)
        hold_warning(NULL, message);
    else
        print_warning(warning.message);
}

ww_status open_map(const cli_call *call, const char *path, ww_map **map, ww_error *error) {
    ww_read_options options = ww_read_defaults();
    apply_options(call, ww_read_options_table(), &options);
    options.warn = warn;
    held.is_opening = true;
    ww_status status = ww_map_open(&call->session->host, path, &options, map, error);
    held.is_opening = false;
    if (status == WW_OK && ((*map)->world || call->session->shell))
        release_warnings(true);
    return status;
}
