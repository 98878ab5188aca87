/* How options are declared. Each options struct has one list beside it, with a line for each
 * option. The struct's members, its defaults, the checks of its ranges, and the options of the
 * command, Python and JavaScript are all made from that list.
 *
 *   OPTION(FLAG)(name, default, help)                       bool name;
 *   OPTION(NUMBER)(type, name, default, least, most, help)  type name;
 *   OPTION(CHOICE)(type, name, "one|two", help)             an enum; the first is the default
 *   OPTION(TEXT)(name, form, help)                          const char *name; default NULL
 *   OPTION(LIST)(type, name, count, help)                   const type *name; size_t count;
 *   OPTION(BLOCKS)(name, help)                              ww_block_set name;
 *   OPTION(GROUP)(type, name, defaults)                     another options struct
 *   OPTION(PROGRESS)(name)                                  ww_progress name;
 *   OPTION(LAYOUT)(type)                                    uint32_t layout;
 *
 * A number's default is always allowed, even outside its range. A flag's help starts with a verb.
 *
 * Start every struct from its ww_..._defaults() function. That is compiled into the caller and sets
 * `layout`, so a library whose struct has since changed refuses it and does not misread it. */
#ifndef WENDWAY_OPTIONS_H
#define WENDWAY_OPTIONS_H

#include <math.h>
#include <string.h>

#include "wendway/base.h"

/* It counts the options too, because a new flag may fit into padding and leave the size alone. */
#define WW_LAYOUT(type) ((uint32_t)(sizeof(type) << 16 | type##_option_count))

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define WW_MEMBER(kind) WW_MEMBER_##kind
#define WW_MEMBER_FLAG(name, initial, help) bool name;
#define WW_MEMBER_NUMBER(type, name, initial, least, most, help) type name;
#define WW_MEMBER_CHOICE(type, name, words, help) type name;
#define WW_MEMBER_TEXT(name, form, help) const char *name;
#define WW_MEMBER_LIST(type, name, count, help) const type *name; size_t count;
#define WW_MEMBER_BLOCKS(name, help) ww_block_set name;
#define WW_MEMBER_GROUP(type, name, defaults) type name;
#define WW_MEMBER_PROGRESS(name) ww_progress name;
#define WW_MEMBER_LAYOUT(type) uint32_t layout;

#define WW_DEFAULT(kind) WW_DEFAULT_##kind
#define WW_DEFAULT_FLAG(name, initial, help) options.name = initial;
#define WW_DEFAULT_NUMBER(type, name, initial, least, most, help) options.name = initial;
#define WW_DEFAULT_CHOICE(...)
#define WW_DEFAULT_TEXT(...)
#define WW_DEFAULT_LIST(...)
#define WW_DEFAULT_BLOCKS(...)
#define WW_DEFAULT_GROUP(type, name, defaults) options.name = defaults();
#define WW_DEFAULT_PROGRESS(...)
#define WW_DEFAULT_LAYOUT(type) options.layout = WW_LAYOUT(type);

#define WW_TALLY(kind) WW_TALLY_##kind
#define WW_TALLY_FLAG(...) + 1
#define WW_TALLY_NUMBER(...) + 1
#define WW_TALLY_CHOICE(...) + 1
#define WW_TALLY_TEXT(...) + 1
#define WW_TALLY_LIST(...) + 1
#define WW_TALLY_BLOCKS(...) + 1
#define WW_TALLY_GROUP(type, name, defaults) + type##_option_count
#define WW_TALLY_PROGRESS(...)
#define WW_TALLY_LAYOUT(...)

/* Defines `static inline type function(void)`, which returns the defaults. */
#define WW_DEFAULTS(type, function, LIST)       \
    enum { type##_option_count = 0 LIST(WW_TALLY) }; \
    static inline type function(void) {         \
        type options;                           \
        memset(&options, 0, sizeof options);    \
        LIST(WW_DEFAULT)                        \
        return options;                         \
    }                                           \
    struct type
// NOLINTEND(bugprone-macro-parentheses)

/* ---- Options that several structs share ---- */

#define WW_THREAD_OPTIONS(OPTION) \
    OPTION(NUMBER)(unsigned, threads, 0, 0, INFINITY, \
        "how many threads to use; 0 is as many as the host offers")

#define WW_QUERY_OPTIONS(OPTION) \
    OPTION(FLAG)(nearest, false, \
        "go as close as possible, in a straight line, when no goal can be reached") \
    OPTION(NUMBER)(uint64_t, max_nodes, 0, 0, INFINITY, \
        "stop a search after expanding this many nodes; 0 is no limit") \
    OPTION(NUMBER)(double, max_ms, 0, 0, INFINITY, \
        "stop a search after this many milliseconds; 0 is no limit")

#define WW_TOLERANCE_OPTIONS(OPTION) \
    OPTION(NUMBER)(int32_t, tolerance, 0, 0, INFINITY, \
        "end within this Manhattan distance of a goal, which may then be blocked")

#define WW_MAX_COST_OPTIONS(OPTION) \
    OPTION(NUMBER)(double, max_cost, INFINITY, 0, INFINITY, "leave out cells that cost more")

#define WW_SEED_OPTIONS(OPTION) \
    OPTION(NUMBER)(uint64_t, seed, 0, 0, INFINITY, \
        "the same seed gives the same result on every platform")
// clang-format on

#endif
