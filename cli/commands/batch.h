/* What batches on 2D maps and in worlds share. */
#ifndef CLI_COMMANDS_BATCH_H
#define CLI_COMMANDS_BATCH_H

#include "common/output.h"

typedef struct batch_times {
    double load_ms, prepare_ms, query_ms;
} batch_times;

/* Reads the QUERIES operand, and sets `load_ms` to the time taken by it and the map. */
ww_status read_queries(const cli_call *call, ww_query_list *list, batch_times *times,
                       ww_error *error);

void put_batch_times(json_writer *json, const batch_times *times);

/* Opens one result's object with the members that every result has. The caller ends it. */
void put_batch_result(json_writer *json, ww_outcome outcome, double cost, size_t points);

/* The last line of the summary. */
void print_batch_total(ww_printer *out, size_t found, size_t count, const batch_times *times);

#endif
