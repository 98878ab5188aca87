#include "frame/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frame/terminal.h"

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

static void warn(void *user, const char *message) {
    (void)user;
    ww_error warning;
    set_failure(&warning, WW_OK, "%s", message);
    ww_respell_message(&warning, WW_FACE_COMMAND);
    print_warning(warning.message);
}

ww_status open_map(const cli_call *call, const char *path, ww_map **map, ww_error *error) {
    ww_read_options options = ww_read_defaults();
    apply_options(call, ww_read_options_table(), &options);
    options.warn = warn;
    return ww_map_open(&call->session->host, path, &options, map, error);
}
