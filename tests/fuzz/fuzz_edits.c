/* A world's log of edits. What it makes must be written again as a log that is accepted. */
#include "fuzz/harness.h"
#include "wendway/internal/world_tools.h"
#include "wendway/wendway.h"

/* NULL if the edits are refused. */
static ww_world *edited_world(const ww_host *host, const void *bytes, size_t size) {
    ww_world *world = NULL;
    ww_error error;
    if (succeeded(ww_world_create(host, WW_SURROUND_AIR, &world, &error), &error) &&
        succeeded(ww_world_apply_edits(world, bytes, size, &error), &error))
        return world;
    ww_world_destroy(world);
    return NULL;
}

FUZZ(bytes, size) {
    ww_world *world = edited_world(fuzz_host(), bytes, size);
    if (!world)
        return;
    ww_buffer log = {0};
    ww_sink sink = ww_buffer_sink(&log);
    promise(ww_world_write_edits(world, sink, NULL) == WW_OK);
    ww_world *again = edited_world(NULL, log.bytes, log.size);
    promise(again);
    ww_world_destroy(again);
    ww_buffer_release(&log);
    use_world(world);
}
