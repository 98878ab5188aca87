/* Images. Each chunk's checksum is put right first, so that changes get past it. */
#include <libdeflate.h>

#include "formats/minecraft/bytes.h"
#include "fuzz/harness.h"

enum { SIGNATURE = 8, CHUNK_FRAME = 12 /* a length, a type and a checksum */ };

FUZZ(bytes, size) {
    uint8_t *file = exact_copy(bytes, size);
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= size;) {
        size_t length = ww_big32(file + at);
        if (length > size - at - CHUNK_FRAME)
            break;
        uint32_t sum = libdeflate_crc32(0, file + at + 4, length + 4);
        at += CHUNK_FRAME + length;
        for (size_t byte = 0; byte < 4; byte++)
            file[at - 1 - byte] = (uint8_t)(sum >> 8 * byte);
    }
    try_map("png", file, size);
    free(file);
}
