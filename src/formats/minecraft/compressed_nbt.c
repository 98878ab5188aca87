#include "formats/minecraft/compressed_nbt.h"

#include "base/error.h"
#include "formats/minecraft/bytes.h"
#include "wendway/codecs.h"

enum { FIRST_ROOM = 120 << 10, MOST_DEFLATE_RATIO = 1032 };

static ww_status fail_limit(size_t limit, ww_error *error) {
    return WW_FAIL(error, WW_TOO_LARGE, "it unpacks to more than the limit of %zu MiB",
                   limit >> 20);
}

static ww_status inflate(ww_document *document, ww_codec codec, const uint8_t *packed, size_t size,
                         size_t limit, ww_error *error) {
    const ww_codecs *codecs = document->host->codecs;
    uint64_t room = WW_MAX(document->bytes.capacity, FIRST_ROOM);
    if (codec == WW_CODEC_GZIP && size >= 4) { /* it ends with its size, which is only a hint */
        uint64_t hint = WW_MIN(ww_little32(packed + size - 4), (uint64_t)size * MOST_DEFLATE_RATIO);
        room = WW_MAX(room, hint);
    }
    for (;; room = room < limit / 16 ? room * 8 : limit) {
        document->bytes.count = (size_t)WW_MIN(room, limit);
        if (!WW_RESERVE(&document->host->allocator, &document->bytes, document->bytes.count))
            return ww_fail_memory(error);
        ww_status status = codecs->unpack(codecs->user, codec, packed, size, document->bytes.items,
                                          &document->bytes.count);
        if (status == WW_OK)
            return WW_OK;
        if (status == WW_NO_MEMORY)
            return ww_fail_memory(error);
        if (status != WW_TOO_LARGE)
            return WW_FAIL(error, WW_BAD_DATA, "the %s data is damaged or cut short",
                           codec == WW_CODEC_GZIP ? "gzip" : "zlib");
        if (room >= limit)
            return fail_limit(limit, error);
    }
}

/* lz4-java's stream is a row of blocks: "LZ4Block", a method, two sizes, a checksum, the data. */
enum { LZ4_HEADER = 21, LZ4_STORED = 0x10, LZ4_PACKED = 0x20 };

static bool unpack_lz4_block(const ww_codecs *codecs, const uint8_t *block, uint8_t *out) {
    size_t packed_size = ww_little32(block + 9), size = ww_little32(block + 13), written = size;
    if ((block[8] & 0xf0) == LZ4_STORED && packed_size == size)
        memcpy(out, block + LZ4_HEADER, size);
    else if ((block[8] & 0xf0) != LZ4_PACKED ||
             codecs->unpack(codecs->user, WW_CODEC_LZ4, block + LZ4_HEADER, packed_size, out,
                            &written) != WW_OK)
        return false;
    return written == size &&
           (!codecs->xxh32 ||
            ((codecs->xxh32(codecs->user, out, size, 0x9747b28c) ^ ww_little32(block + 17)) &
             0x0fffffff) == 0);
}

static ww_status unpack_lz4_stream(ww_document *document, const uint8_t *packed, size_t size,
                                   size_t limit, ww_error *error) {
    size_t done = 0;
    for (size_t at = 0; at < size; at += LZ4_HEADER + ww_little32(packed + at + 9)) {
        const uint8_t *block = packed + at;
        if (size - at < LZ4_HEADER || memcmp(block, "LZ4Block", 8) != 0 ||
            ww_little32(block + 9) > size - at - LZ4_HEADER)
            return WW_FAIL(error, WW_BAD_DATA, "the LZ4 data is damaged or cut short");
        size_t block_size = ww_little32(block + 13);
        if (!block_size)
            break;
        if (block_size > limit - done)
            return fail_limit(limit, error);
        if (!WW_RESERVE(&document->host->allocator, &document->bytes, done + block_size))
            return ww_fail_memory(error);
        if (!unpack_lz4_block(document->host->codecs, block, document->bytes.items + done))
            return WW_FAIL(error, WW_BAD_DATA, "an LZ4 block is damaged");
        done += block_size;
    }
    document->bytes.count = done;
    return WW_OK;
}

ww_packing ww_packing_of(const uint8_t *bytes, size_t size) {
    if (size >= 2 && bytes[0] == 0x1f && bytes[1] == 0x8b)
        return WW_GZIP;
    return size >= 2 && bytes[0] == 0x78 && ww_big16(bytes) % 31 == 0 ? WW_ZLIB : WW_UNPACKED;
}

ww_status ww_document_read(ww_document *document, ww_packing packing, const uint8_t *packed,
                           size_t size, size_t limit, const ww_tag **root, ww_error *error) {
    if (packing != WW_UNPACKED) {
        if (!document->host->codecs)
            return WW_FAIL(error, WW_BAD_ARGUMENT, "it is compressed, and the host has no codecs");
        if (packing == WW_LZ4_STREAM)
            WW_TRY(unpack_lz4_stream(document, packed, size, limit, error));
        else
            WW_TRY(inflate(document, packing == WW_GZIP ? WW_CODEC_GZIP : WW_CODEC_ZLIB, packed,
                           size, limit, error));
        packed = document->bytes.items;
        size = document->bytes.count;
    }
    WW_TRY(ww_nbt_parse(&document->host->allocator, packed, size, &document->tags, error));
    *root = document->tags.items;
    return WW_OK;
}

void ww_document_release(ww_document *document) {
    ww_release(&document->host->allocator, document->bytes.items);
    ww_release(&document->host->allocator, document->tags.items);
    *document = (ww_document){.host = document->host};
}
