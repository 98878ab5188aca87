#include "formats/minecraft/nbt.h"

#include "base/error.h"
#include "formats/minecraft/bytes.h"

typedef enum fault { SOUND, CUT_SHORT, BAD_TYPE, TOO_DEEP, TOO_MANY, NO_MEMORY } fault;

typedef struct parser {
    const ww_allocator *allocator;
    const uint8_t *at, *end;
    ww_tag_list *tags;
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

static fault read_children(parser *in, unsigned depth);

WW_INLINE fault read_tag(parser *in, unsigned type, const uint8_t *name, uint16_t name_size,
                         unsigned depth) {
    ww_tag_list *tags = in->tags;
    if (tags->count == WW_NBT_MAX_TAGS)
        return TOO_MANY;
    if (!WW_RESERVE(in->allocator, tags, tags->count + 1))
        return NO_MEMORY;
    ww_tag *tag = &tags->items[tags->count++];
    *tag = (ww_tag){name, in->at, 1, 1, name_size, (uint8_t)type, WW_TAG_END};
    if (type == WW_TAG_STRING)
        return read_items(in, tag, 2, 1);
    if (type == WW_TAG_COMPOUND || type == WW_TAG_LIST)
        return read_children(in, depth + 1);
    if (type > WW_TAG_LONG_ARRAY)
        return BAD_TYPE;
    return type <= WW_TAG_DOUBLE ? read_items(in, tag, 0, item_sizes[type])
                                 : read_items(in, tag, 4, item_sizes[type]);
}

WW_INLINE fault read_fields(parser *in, unsigned depth) {
    fault found = SOUND;
    while (!found) {
        if (!has(in, 1))
            return CUT_SHORT;
        unsigned type = *in->at++;
        if (type == WW_TAG_END)
            break;
        ww_tag name;
        found = read_items(in, &name, 2, 1);
        if (!found)
            found = read_tag(in, type, name.data, (uint16_t)name.length, depth);
    }
    return found;
}

WW_INLINE fault read_list(parser *in, ww_tag *list, unsigned depth) {
    if (!has(in, 5))
        return CUT_SHORT;
    unsigned type = list->item_type = *in->at++;
    if (type > WW_TAG_LONG_ARRAY)
        return BAD_TYPE;
    if (type <= WW_TAG_DOUBLE) {
        fault found = read_items(in, list, 4, item_sizes[type]);
        list->length = type == WW_TAG_END ? 0 : list->length;
        return found;
    }
    uint32_t left = list->length = ww_big32(in->at);
    in->at += 4;
    fault found = has(in, left) ? SOUND : CUT_SHORT;
    for (; left && !found; left--)
        found = read_tag(in, type, in->at, 0, depth);
    return found;
}

/* Reads what lies under the last tag. */
static fault read_children(parser *in, unsigned depth) {
    if (depth > WW_NBT_MAX_DEPTH)
        return TOO_DEEP;
    size_t parent = in->tags->count - 1;
    ww_tag *tag = &in->tags->items[parent];
    fault found = tag->type == WW_TAG_LIST ? read_list(in, tag, depth) : read_fields(in, depth);
    in->tags->items[parent].span = (uint32_t)(in->tags->count - parent);
    return found;
}

ww_status ww_nbt_parse(const ww_allocator *allocator, const uint8_t *bytes, size_t size,
                       ww_tag_list *tags, ww_error *error) {
    if (!size || bytes[0] != WW_TAG_COMPOUND)
        return WW_FAIL(error, WW_BAD_DATA, "the data is not NBT");
    parser in = {allocator, bytes + 1, bytes + size, tags};
    tags->count = 0;
    ww_tag name;
    fault found = read_items(&in, &name, 2, 1);
    if (!found)
        found = read_tag(&in, WW_TAG_COMPOUND, name.data, (uint16_t)name.length, 0);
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
