/* One section of a chunk's NBT, in any layout. */
#ifndef WW_FORMATS_MINECRAFT_SECTIONS_H
#define WW_FORMATS_MINECRAFT_SECTIONS_H

#include "formats/minecraft/nbt.h"
#include "voxel/world/section.h"

/* From `palette`, a list, and `longs`, which is NULL or a long array. */
ww_status ww_section_read_packed(const ww_world *world, const ww_tag *palette, const ww_tag *longs,
                                 int32_t data_version, const ww_section **section, ww_error *error);

/* From the byte arrays Blocks, Data and Add of `tag`. */
ww_status ww_section_read_numeric(const ww_world *world, const ww_tag *tag,
                                  const ww_section **section, ww_error *error);

#endif
