/* Writing a Sponge schematic of version 2, which every tool reads. */
#ifndef WW_FORMATS_MINECRAFT_SCHEM_WRITER_H
#define WW_FORMATS_MINECRAFT_SCHEM_WRITER_H

#include "wendway/world.h"

typedef struct ww_schem_source {
    const ww_host *host;
    const ww_world *names; /* knows the foreign blocks; may be NULL if there are none */
    int64_t width, height, length;

    /* Writes the `width` blocks of one row. False if memory ran out. */
    bool (*row)(const void *user, int32_t y, int32_t z, ww_block *blocks);
    const void *user;
} ww_schem_source;

ww_status ww_schem_write(const ww_schem_source *source, ww_sink sink, ww_error *error);

#endif
