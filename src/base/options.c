#include "base/options.h"

ww_status ww_refuse_number(const char *name, double value, double least, double most,
                           ww_error *error) {
    if (most == INFINITY)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`%s` must be %.15g or more, not %.15g", name, least,
                       value);
    return WW_FAIL(error, WW_BAD_ARGUMENT, "`%s` must be from %.15g to %.15g, not %.15g", name,
                   least, most, value);
}

ww_status ww_refuse_layout(const char *type, ww_error *error) {
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "this %s did not start from its defaults function, or the program was compiled "
                   "for another version than Wendway " WW_VERSION,
                   type);
}

ww_status ww_check_choice(const char *name, const char *words, unsigned value, ww_error *error) {
    unsigned last = 0;
    for (const char *at = words; *at && last < value; at++)
        last += *at == '|';
    return value == last ? WW_OK
                         : WW_FAIL(error, WW_BAD_ARGUMENT, "`%s` must be one of %s", name, words);
}
