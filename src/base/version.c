#include "base/compiler.h"
#include "wendway/base.h"

const char *ww_version(void) {
    return WW_VERSION;
}

const char *ww_outcome_name(ww_outcome outcome) {
    static const char *const names[] = {"found", "unreachable", "budget", "unloaded", "searching"};
    return (size_t)outcome < WW_COUNT(names) ? names[outcome] : NULL;
}
