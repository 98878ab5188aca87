/* Expands each declared list of options into a table. */
#include "wendway/internal/option_tables.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define ELEMENT_OF(type) _Generic((type)0, int32_t: WW_INT32, uint32_t: WW_UINT32, \
    int64_t: WW_INT64, uint64_t: WW_UINT64, double: WW_FLOAT64)

/* `owner` is the struct whose table is being defined. */
#define ROW_OF(which, member, text, ...) \
    {.name = #member, .help = text, .kind = which, .offset = offsetof(owner, member), __VA_ARGS__},

#define ROW(kind) ROW_##kind
#define ROW_FLAG(name, value, help) ROW_OF(WW_OPTION_FLAG, name, help, .initial = value)
#define ROW_NUMBER(type, name, value, from, to, help) ROW_OF(WW_OPTION_NUMBER, name, help, \
    .initial = (double)(value), .least = from, .most = to, .element = ELEMENT_OF(type))
#define ROW_CHOICE(type, name, words, help) ROW_OF(WW_OPTION_CHOICE, name, help, .form = words)
#define ROW_TEXT(name, shape, help) ROW_OF(WW_OPTION_TEXT, name, help, .form = shape)
#define ROW_LIST(type, name, count, help) \
    ROW_OF(WW_OPTION_LIST, name, help, .form = #type, .item_size = sizeof(type))
#define ROW_BLOCKS(name, help) ROW_OF(WW_OPTION_BLOCKS, name, help, \
    .form = "ww_block", .item_size = sizeof(ww_block))
#define ROW_GROUP(type, name, defaults) ROW_OF(WW_OPTION_GROUP, name, "", .group = type##_table)
#define ROW_PROGRESS(name) ROW_OF(WW_OPTION_PROGRESS, name, "", .form = NULL)
#define ROW_LAYOUT(type)

#define DEFINE_TABLE(type, LIST)                         \
    const ww_option *type##_table(void) {                \
        typedef type owner;                              \
        static const ww_option rows[] = {LIST(ROW) {0}}; \
        return rows;                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

WW_OPTION_STRUCTS(DEFINE_TABLE)

// NOLINTNEXTLINE(misc-no-recursion): groups nest three deep at most
const ww_option *ww_find_option(const ww_option *table, const char *name, size_t *offset) {
    for (const ww_option *row = table; row->name; row++) {
        const ww_option *found = row->group ? ww_find_option(row->group(), name, offset)
                                 : strcmp(row->name, name) == 0 ? row
                                                                : NULL;
        if (found) {
            *offset += row->offset;
            return found;
        }
    }
    return NULL;
}

const char *ww_choice_word(const char *words, size_t index, size_t *length) {
    for (; index; index--, words++)
        if (!(words = strchr(words, '|')))
            return NULL;
    *length = strcspn(words, "|");
    return words;
}
