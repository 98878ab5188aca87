#include "formats/minecraft/nbt.h"

#include "base/error.h"
#include "formats/minecraft/bytes.h"

typedef enum fault { SOUND, CUT_SHORT, BAD_TYPE, TOO_DEEP, TOO_MANY, NO_MEMORY } fault;

/* A compound or list whose children are being read. */
typedef struct open_tag {
    uint32_t index, items_left;
    uint8_t item_type; /* WW_TAG_END in a compound */
} open_tag;

/* Every function that takes one is inlined, so that it can live in registers. */
typedef struct parser {
    const uint8_t *at, *end;
    ww_tag *tags;
    uint32_t count, capacity;
    open_tag *parent, *deepest;
} parser;

/* The bytes of a number, or of one item of an array or string. */
static const uint8_t item_sizes[] = {0, 1, 2, 4, 8, 4, 8, 1, 1, 0, 0, 4, 8};

WW_INLINE bool has(const parser *in, uint64_t size) {
    return size <= (uint64_t)(in->end - in->at);
}

/* Reads a count of `count_size` bytes, and passes over the items. */
WW_INLINE fault read_items(parser *in, ww_tag *tag, unsigned count_size, unsigned item_size) {
    if (!has(in, count_size))
        return CUT_SHORT;
    if (count_size)
        tag->length = count_size == 2 ? ww_big16(in->at) : ww_big32(in->at);
    tag->data = in->at += count_size;
    if (!has(in, (uint64_t)tag->length * item_size))
        return CUT_SHORT;
    in->at += (size_t)tag->length * item_size;
    return SOUND;
}

WW_INLINE fault descend(parser *in, open_tag opened) {
    if (in->parent == in->deepest)
        return TOO_DEEP;
    *++in->parent = opened;
    return SOUND;
}

WW_INLINE fault read_list_head(parser *in, ww_tag *list) {
    if (!has(in, 5))
        return CUT_SHORT;
    uint8_t type = list->item_type = *in->at++;
    if (type > WW_TAG_LONG_ARRAY)
        return BAD_TYPE;
    fault found = read_items(in, list, 4, type <= WW_TAG_DOUBLE ? item_sizes[type] : 0);
    list->length = type == WW_TAG_END ? 0 : list->length;
    if (type <= WW_TAG_DOUBLE)
        return found;
    if (WW_UNLIKELY(list->length > WW_NBT_MAX_TAGS))
        return has(in, list->length) ? TOO_MANY : CUT_SHORT;
    return descend(in, (open_tag){in->count, list->length, type});
}

WW_INLINE fault read_payload(parser *in, ww_tag *tag) {
    switch (tag->type) {
    case WW_TAG_STRING: return read_items(in, tag, 2, 1);
    case WW_TAG_COMPOUND: return descend(in, (open_tag){.index = in->count});
    case WW_TAG_LIST: return read_list_head(in, tag);
    default:
        if (tag->type > WW_TAG_LONG_ARRAY)
            return BAD_TYPE;
        return read_items(in, tag, tag->type <= WW_TAG_DOUBLE ? 0 : 4, item_sizes[tag->type]);
    }
}

/* Reads the next child of the innermost open tag, or closes that. There is room for one more tag.
 */
WW_INLINE fault step(parser *in) {
    uint8_t type = in->parent->item_type;
    ww_tag name = {.data = in->at};
    if (type != WW_TAG_END) {
        type = in->parent->items_left-- ? type : WW_TAG_END;
    } else {
        if (!has(in, 1))
            return CUT_SHORT;
        type = *in->at++;
        if (type != WW_TAG_END && read_items(in, &name, 2, 1) != SOUND)
            return CUT_SHORT;
    }
    if (type == WW_TAG_END) {
        in->tags[in->parent->index].span = in->count - in->parent->index;
        in->parent--;
        return SOUND;
    }
    ww_tag *tag = &in->tags[in->count];
    *tag = (ww_tag){name.data, in->at, 1, 1, (uint16_t)name.length, type, WW_TAG_END};
    fault found = read_payload(in, tag);
    in->count++;
    return found;
}

WW_INLINE fault make_room(parser *in, const ww_allocator *allocator, ww_tag_list *tags) {
    if (WW_LIKELY(in->count < in->capacity))
        return SOUND;
    if (in->count == WW_NBT_MAX_TAGS)
        return TOO_MANY;
    if (!WW_RESERVE(allocator, tags, (size_t)in->count + 1))
        return NO_MEMORY;
    in->tags = tags->items;
    in->capacity = (uint32_t)WW_MIN(tags->capacity, WW_NBT_MAX_TAGS);
    return SOUND;
}

ww_status ww_nbt_parse(const ww_allocator *allocator, const uint8_t *bytes, size_t size,
                       ww_tag_list *tags, ww_error *error) {
    if (!size || bytes[0] != WW_TAG_COMPOUND)
        return WW_FAIL(error, WW_BAD_DATA, "the data is not NBT, as a schematic or chunk would be");
    open_tag open[WW_NBT_MAX_DEPTH + 1];
    open[0] = (open_tag){0}; /* the root is read as the one field of a compound */
    parser in = {
        .at = bytes, .end = bytes + size, .parent = open, .deepest = open + WW_NBT_MAX_DEPTH};
    fault found = SOUND;
    do {
        found = make_room(&in, allocator, tags);
        if (found == SOUND)
            found = step(&in);
    } while (found == SOUND && in.parent != open);
    tags->count = in.count;
    size_t place = (size_t)(in.at - bytes);
    switch (found) {
    case SOUND: return WW_OK;
    case CUT_SHORT: return WW_FAIL(error, WW_BAD_DATA, "the NBT is cut short at byte %zu", place);
    case BAD_TYPE:
        return WW_FAIL(error, WW_BAD_DATA, "unknown NBT tag type before byte %zu", place);
    case TOO_DEEP:
        return WW_FAIL(error, WW_TOO_LARGE, "the NBT is nested deeper than %d", WW_NBT_MAX_DEPTH);
    case TOO_MANY:
        return WW_FAIL(error, WW_TOO_LARGE, "the NBT has more than %d tags", WW_NBT_MAX_TAGS);
    default: return ww_fail_memory(error);
    }
}

int32_t ww_tag_int(const ww_tag *tag, int32_t otherwise) {
    switch (tag ? tag->type : WW_TAG_END) {
    case WW_TAG_BYTE: return (int8_t)tag->data[0];
    case WW_TAG_SHORT: return (int16_t)ww_big16(tag->data);
    case WW_TAG_INT: return (int32_t)ww_big32(tag->data);
    default: return otherwise;
    }
}

bool ww_tag_triple(const ww_tag *tag, int32_t values[3]) {
    if (tag && tag->length == 3 &&
        (tag->type == WW_TAG_INT_ARRAY || tag->item_type == WW_TAG_INT)) {
        for (int axis = 0; axis < 3; axis++)
            values[axis] = (int32_t)ww_big32(tag->data + 4 * axis);
        return true;
    }
    const ww_tag *parts[] = {ww_tag_child(tag, "x"), ww_tag_child(tag, "y"),
                             ww_tag_child(tag, "z")};
    for (int axis = 0; axis < 3; axis++)
        values[axis] = ww_tag_int(parts[axis], 0);
    return parts[0] && parts[1] && parts[2];
}
