/* Minecraft's binary tree format. One pass checks every bound and lists the tags in file order;
 * after that nothing can run off the end. */
#ifndef WW_FORMATS_MINECRAFT_NBT_H
#define WW_FORMATS_MINECRAFT_NBT_H

#include "base/memory.h"
#include "voxel/blocks/names.h"

enum { WW_NBT_MAX_DEPTH = 512, WW_NBT_MAX_TAGS = 1 << 24 };

typedef enum ww_tag_type {
    WW_TAG_END,
    WW_TAG_BYTE,
    WW_TAG_SHORT,
    WW_TAG_INT,
    WW_TAG_LONG,
    WW_TAG_FLOAT,
    WW_TAG_DOUBLE,
    WW_TAG_BYTE_ARRAY,
    WW_TAG_STRING,
    WW_TAG_LIST,
    WW_TAG_COMPOUND,
    WW_TAG_INT_ARRAY,
    WW_TAG_LONG_ARRAY
} ww_tag_type;

/* A tag's children follow it. A list of numbers has none: like an array, it has only `data`. */
typedef struct ww_tag {
    const uint8_t *name, *data;
    uint32_t length; /* items of an array or list; bytes of a string */
    uint32_t span;   /* this tag and all under it */
    uint16_t name_size;
    uint8_t type, item_type;
} ww_tag;

typedef WW_LIST(ww_tag) ww_tag_list;

/* Replaces the contents of `tags`, which then point into `bytes`. The first is the root compound.
 */
ww_status ww_nbt_parse(const ww_allocator *allocator, const uint8_t *bytes, size_t size,
                       ww_tag_list *tags, ww_error *error);

/* Below, a tag may be NULL, which is what a missing one is given as. */

#define WW_EACH_TAG(child, parent)                                                                 \
    for (const ww_tag *(child) = (parent) ? (parent) + 1 : NULL;                                   \
         (child) && (child) < (parent) + (parent)->span; (child) += (child)->span)

WW_INLINE bool ww_tag_is(const ww_tag *tag, const char *name) {
    return tag->name_size == strlen(name) && memcmp(tag->name, name, strlen(name)) == 0;
}

/* A compound's child of any type. */
WW_INLINE const ww_tag *ww_tag_child(const ww_tag *parent, const char *name) {
    WW_EACH_TAG(child, parent) {
        if (ww_tag_is(child, name))
            return child;
    }
    return NULL;
}

WW_INLINE const ww_tag *ww_tag_get(const ww_tag *parent, const char *name, ww_tag_type type) {
    const ww_tag *child = ww_tag_child(parent, name);
    return child && child->type == type ? child : NULL;
}

WW_INLINE ww_name ww_tag_name(const ww_tag *tag) {
    return (ww_name){(const char *)tag->name, tag->name_size};
}

/* Empty unless the tag is a string. */
WW_INLINE ww_name ww_tag_text(const ww_tag *tag) {
    return tag && tag->type == WW_TAG_STRING ? (ww_name){(const char *)tag->data, tag->length}
                                             : (ww_name){"", 0};
}

/* The value of a byte, short or int; else `otherwise`. */
int32_t ww_tag_int(const ww_tag *tag, int32_t otherwise);

/* Reads three ints from an array, a list, or a compound's x, y and z. */
bool ww_tag_triple(const ww_tag *tag, int32_t values[3]);

#endif
