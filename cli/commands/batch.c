#include "commands/batch.h"

#include <string.h>

ww_status read_queries(const cli_call *call, ww_query_list *list, batch_times *times,
                       ww_error *error) {
    const char *path = call->operands[0];
    bool is_piped = strcmp(path, "-") == 0;
    if (is_piped && call->map_path && strcmp(call->map_path, "-") == 0)
        return BAD_USAGE(error, "MAP and QUERIES cannot both be standard input");
    double began = now_ms(call);
    ww_buffer text = {0};
    TRY(ww_file_read(path, &text, error));
    ww_status status = ww_queries_read(call->map, text.bytes, text.size, list, error);
    ww_buffer_release(&text);
    times->load_ms = call->load_ms + now_ms(call) - began;
    hold_warning(is_piped ? "standard input" : path, list->skipped.message);
    return at_place(is_piped ? "standard input" : path, status, error);
}

void put_batch_times(json_writer *json, const batch_times *times) {
    put_rounded(json, "load_ms", times->load_ms, 6);
    put_rounded(json, "prepare_ms", times->prepare_ms, 6);
    put_rounded(json, "query_ms", times->query_ms, 6);
}

void put_batch_result(json_writer *json, ww_outcome outcome, double cost, size_t points) {
    put_object(json, NULL);
    put_string(json, "status", ww_outcome_name(outcome));
    put_number(json, "cost", cost);
    put_integer(json, "points", (int64_t)points);
}

void print_batch_total(ww_printer *out, size_t found, size_t count, const batch_times *times) {
    ww_printf(out, "Found %zu of %zu route%s in %.2f ms, after %.2f ms to load and prepare.\n",
              found, count, plural(count), times->query_ms, times->load_ms + times->prepare_ms);
}
