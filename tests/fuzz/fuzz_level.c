/* Level codes, short and long. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("code", bytes, size);
}
