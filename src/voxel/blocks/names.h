/* From names and properties to states, a piece at a time, as the file formats need. */
#ifndef WW_VOXEL_BLOCKS_NAMES_H
#define WW_VOXEL_BLOCKS_NAMES_H

#include <string.h>

#include "voxel/blocks/generated/counts.h"
#include "wendway/blocks.h"

/* Text that need not end in a zero. */
typedef struct ww_name {
    const char *text;
    size_t size;
} ww_name;

static inline ww_name ww_name_of(const char *text) {
    return (ww_name){text, strlen(text)};
}

typedef char ww_word[28];

typedef struct ww_property {
    ww_word name;
    uint16_t first_value; /* in ww_property_values */
    uint8_t value_count;
} ww_property;

/* All states of one name. They follow `first`, the last property changing fastest. */
typedef struct ww_block_type {
    char name[40];
    uint32_t color;
    ww_block first, usual;
    uint8_t digging; /* in ww_diggings */
    uint8_t property_count;
    uint8_t properties[7]; /* in ww_properties */
} ww_block_type;

typedef struct ww_old_name {
    ww_word name;
    uint16_t type;
} ww_old_name;

extern const ww_block_type ww_block_types[WW_TYPE_COUNT];
extern const uint16_t ww_name_slots[WW_NAME_SLOTS]; /* a hash table of type numbers plus 1 */
extern const ww_old_name ww_old_names[WW_OLD_NAME_COUNT];
extern const ww_property ww_properties[];
extern const ww_word ww_property_values[];
extern const ww_block_digging ww_diggings[];

/* NULL outside the table. */
const ww_block_type *ww_block_type_of(ww_block block);

typedef struct ww_block_range {
    ww_block first, last;
} ww_block_range;

/* The states that share the block's name. */
ww_block_range ww_block_states(ww_block block);

/* A state that is being put together. */
typedef struct ww_named_block {
    const ww_block_type *type;
    ww_block block;
} ww_named_block;

/* Starts from the default state of `name` as the game of `data_version` meant it, or with 0 as
 * today's does. False if the name is unknown. */
bool ww_named_block_start(ww_named_block *named, ww_name name, int32_t data_version);

/* False, with the default kept, if the block lacks the property or the value. */
bool ww_named_block_set(ww_named_block *named, ww_name property, ww_name value);

/* Reads "name[property=value,...]". `name` is set to that part even if it is unknown. */
bool ww_block_from_text(ww_name text, int32_t data_version, ww_block *block, ww_name *name);

#endif
