/* The four schematic formats, compressed or not. */
#include "fuzz/harness.h"
#include "wendway/wendway.h"

FUZZ(bytes, size) {
    ww_world *world = NULL;
    ww_error error;
    if (succeeded(ww_world_read(fuzz_host(), bytes, size, &world, &error), &error))
        use_world(world);
}
