/* wendway prepare. */
#include <inttypes.h>

#include "common/commands.h"
#include "common/grid_options.h"
#include "common/output.h"
#include "common/terminal.h"

#define MIB (UINT64_C(1) << 20)

typedef struct preparation {
    ww_index_summary index;
    double prepare_ms;
} preparation;

static ww_status write_index(void *user, ww_sink sink, ww_error *error) {
    return ww_grid_save_index(user, &sink, error);
}

static ww_status prepare_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const preparation *done = user;
    put_string(json, "kind", ww_index_kind_name(done->index.kind));
    put_integer(json, "corners", (int64_t)done->index.corners);
    put_integer(json, "bytes", (int64_t)done->index.bytes);
    put_rounded(json, "prepare_ms", done->prepare_ms, 3);
    return WW_OK;
}

static void print_summary(ww_printer *out, const ww_index_summary *index) {
    if (index->kind == WW_INDEX_LANDMARKS)
        ww_print(out, "Prepared landmarks");
    else if (index->kind == WW_INDEX_HIERARCHY)
        ww_print(out, "Prepared a contraction hierarchy");
    else
        ww_printf(out, "Prepared %s for %" PRIu64 " corner%s",
                  index->kind == WW_INDEX_LABELS ? "hub labels" : "a contraction hierarchy",
                  index->corners, plural(index->corners));
    if (index->bytes < MIB)
        ww_printf(out, ", in %" PRIu64 " KiB.\n", (index->bytes + 1023) / 1024);
    else
        ww_printf(out, ", in %.1f MiB.\n", (double)index->bytes / MIB);
}

ww_status prepare_2d(cli_call *call, ww_error *error) {
    ww_grid *grid = call->map->grid;
    ww_prepare_options options = ww_prepare_defaults();
    options.movement = grid_movement(call);
    apply_options(call, ww_prepare_options_table(), &options);
    options.max_bytes = (uint64_t)option_integer(call, OPT_MAX_MEMORY, 0) * MIB;
    options.progress = progress_bar("Preparing");

    double began = now_ms(call);
    TRY(ww_grid_prepare(call->map->grid, &options, error));
    preparation done = {ww_grid_index_summary(grid), now_ms(call) - began};
    end_progress();
    if (done.index.kind == WW_INDEX_NONE)
        return about_map(
            call, BAD_USAGE(error, "no index fits in the memory allowed; raise --max-memory"),
            error);
    if (has_option(call, OPT_OUTPUT)) {
        TRY(write_output(call, write_index, grid, error));
        if (!has_output_file(call)) /* the index itself went to standard output */
            return WW_OK;
    }
    if (has_option(call, OPT_JSON))
        return print_json(&(cli_answer){.user = &done, .json = prepare_json}, &call->out, error);
    print_summary(&call->out, &done.index);
    return WW_OK;
}
