/* The compression that the file formats borrow from their host. ww_host_native() supplies it; other
 * hosts fill in the struct. Every function is synchronous and may be called from any thread. */
#ifndef WENDWAY_CODECS_H
#define WENDWAY_CODECS_H

#include "wendway/base.h"

typedef enum ww_codec {
    WW_CODEC_GZIP,
    WW_CODEC_ZLIB,
    WW_CODEC_LZ4 /* one raw block, not a frame */
} ww_codec;

struct ww_codecs {
    /* Unpacks one stream into `out`, whose room is `*out_size`, and sets that to the bytes written.
     * Bytes after a gzip or zlib stream are ignored. Returns WW_OK, WW_TOO_LARGE if a gzip or zlib
     * stream needs more room, WW_BAD_DATA or WW_NO_MEMORY. */
    ww_status (*unpack)(void *user, ww_codec codec, const uint8_t *in, size_t in_size, uint8_t *out,
                        size_t *out_size);

    /* Packs `in` as gzip. `*out_size` is as above, and at least `in_size + in_size / 100 + 1024`.
     * May be NULL if nothing is written. */
    ww_status (*gzip)(void *user, const uint8_t *in, size_t in_size, uint8_t *out,
                      size_t *out_size);

    /* XXH32, the checksum of LZ4 chunks. If NULL, they are not checked. */
    uint32_t (*xxh32)(void *user, const uint8_t *in, size_t in_size, uint32_t seed);

    void *user;
};

#endif
