/* JPEG images. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    try_map("jpeg", bytes, size);
}
