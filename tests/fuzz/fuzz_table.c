/* Tables of costs. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("table", bytes, size);
}
