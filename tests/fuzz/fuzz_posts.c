/* Mazes drawn with posts and walls, or with underscores and bars. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("posts", bytes, size);
    try_map("underscores", bytes, size);
}
