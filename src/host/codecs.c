#include "host/codecs.h"

#include <libdeflate.h>
#include <lz4.h>
#include <xxhash.h>

static ww_status unpack_lz4(const uint8_t *in, size_t in_size, uint8_t *out, size_t *out_size) {
    if (in_size > LZ4_MAX_INPUT_SIZE || *out_size > LZ4_MAX_INPUT_SIZE)
        return WW_BAD_DATA;
    int size = LZ4_decompress_safe((const char *)in, (char *)out, (int)in_size, (int)*out_size);
    *out_size = size < 0 ? 0 : (size_t)size;
    return size < 0 ? WW_BAD_DATA : WW_OK;
}

static ww_status unpack(void *user, ww_codec codec, const uint8_t *in, size_t in_size, uint8_t *out,
                        size_t *out_size) {
    (void)user;
    if (codec == WW_CODEC_LZ4)
        return unpack_lz4(in, in_size, out, out_size);
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    if (!state)
        return WW_NO_MEMORY;
    enum libdeflate_result result =
        codec == WW_CODEC_GZIP
            ? libdeflate_gzip_decompress(state, in, in_size, out, *out_size, out_size)
            : libdeflate_zlib_decompress(state, in, in_size, out, *out_size, out_size);
    libdeflate_free_decompressor(state);
    if (result == LIBDEFLATE_SUCCESS)
        return WW_OK;
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ? WW_TOO_LARGE : WW_BAD_DATA;
}

static ww_status gzip(void *user, const uint8_t *in, size_t in_size, uint8_t *out,
                      size_t *out_size) {
    (void)user;
    struct libdeflate_compressor *state = libdeflate_alloc_compressor(4);
    if (!state)
        return WW_NO_MEMORY;
    *out_size = libdeflate_gzip_compress(state, in, in_size, out, *out_size);
    libdeflate_free_compressor(state);
    return *out_size ? WW_OK : WW_TOO_LARGE;
}

static uint32_t xxh32(void *user, const uint8_t *in, size_t in_size, uint32_t seed) {
    (void)user;
    return XXH32(in, in_size, seed);
}

const ww_codecs ww_native_codecs = {.unpack = unpack, .gzip = gzip, .xxh32 = xxh32};
