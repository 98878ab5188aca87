/* A benchmark has no use for a failure but to report it: check(ww_call(..., &error)). */
#ifndef BENCH_CHECK_H
#define BENCH_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "wendway/base.h"

static ww_error error;

static inline void check(ww_status status) {
    if (status == WW_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(2);
}

#endif
