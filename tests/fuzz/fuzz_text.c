/* Text mazes, and the telling of one format from another. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    const char *detected = ww_format_detect(bytes, size);
    try_map("text", bytes, size);
    if (detected && strcmp(detected, "text") != 0)
        try_map(NULL, bytes, size);
}
