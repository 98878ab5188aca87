/* Esri ASCII grids. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("esri", bytes, size);
}
