/* Checking an options struct against its declarations (wendway/options.h). */
#ifndef WW_BASE_OPTIONS_H
#define WW_BASE_OPTIONS_H

#include "base/error.h"
#include "wendway/internal/option_structs.h"

ww_status ww_refuse_number(const char *name, double value, double least, double most,
                           ww_error *error);
ww_status ww_refuse_layout(const char *type, ww_error *error);
ww_status ww_check_choice(const char *name, const char *words, unsigned value, ww_error *error);

static inline ww_status ww_check_number(const char *name, double value, double initial,
                                        double least, double most, ww_error *error) {
    return value == initial || (value >= least && value <= most)
               ? WW_OK
               : ww_refuse_number(name, value, least, most, error);
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define WW_CHECK(kind) WW_CHECK_##kind
#define WW_CHECK_THAT(check) status = status != WW_OK ? status : (check);
#define WW_CHECK_FLAG(...)
#define WW_CHECK_NUMBER(type, name, initial, least, most, help) WW_CHECK_THAT( \
    ww_check_number(#name, (double)options->name, (double)(initial), least, most, error))
#define WW_CHECK_CHOICE(type, name, words, help) \
    WW_CHECK_THAT(options->name ? ww_check_choice(#name, words, options->name, error) : WW_OK)
#define WW_CHECK_TEXT(...)
#define WW_CHECK_LIST(...)
#define WW_CHECK_BLOCKS(...)
#define WW_CHECK_GROUP(type, name, defaults) WW_CHECK_THAT(type##_check(&options->name, error))
#define WW_CHECK_PROGRESS(...)
#define WW_CHECK_LAYOUT(type) \
    WW_CHECK_THAT(options->layout == WW_LAYOUT(type) ? WW_OK : ww_refuse_layout(#type, error))

/* ww_route_options_check(options, error) and so on. NULL options pass. Call it before the struct is
 * copied: one of another layout may be shorter. It is inline because some queries take only a few
 * hundred nanoseconds. */
#define WW_DEFINE_CHECK(type, LIST)                                              \
    static inline ww_status type##_check(const type *options, ww_error *error) { \
        ww_status status = WW_OK;                                                \
        if (options) {                                                           \
            LIST(WW_CHECK)                                                       \
        }                                                                        \
        return status;                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

WW_OPTION_STRUCTS(WW_DEFINE_CHECK) // NOLINT(readability-function-cognitive-complexity)

#endif
