/* Mazes drawn with posts and walls. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("posts", bytes, size);
}
