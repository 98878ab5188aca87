/* PGM images. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("pgm", bytes, size);
}
