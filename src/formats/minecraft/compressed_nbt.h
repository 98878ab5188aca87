/* NBT as it is stored: compressed in one of several ways. */
#ifndef WW_FORMATS_MINECRAFT_COMPRESSED_NBT_H
#define WW_FORMATS_MINECRAFT_COMPRESSED_NBT_H

#include "formats/minecraft/nbt.h"

/* Numbered as in a region file. */
typedef enum ww_packing { WW_GZIP = 1, WW_ZLIB, WW_UNPACKED, WW_LZ4_STREAM } ww_packing;

/* Start from `{.host = host}`. Reading again reuses the memory. */
typedef struct ww_document {
    const ww_host *host;
    WW_LIST(uint8_t) bytes;
    ww_tag_list tags;
} ww_document;

/* Of a whole file, by its first bytes. */
ww_packing ww_packing_of(const uint8_t *bytes, size_t size);

/* Unpacks to at most `limit` bytes. The tags may point into `packed`. */
ww_status ww_document_read(ww_document *document, ww_packing packing, const uint8_t *packed,
                           size_t size, size_t limit, const ww_tag **root, ww_error *error);

void ww_document_release(ww_document *document);

#endif
