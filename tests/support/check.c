#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void check_refusal(ww_status returned, const ww_error *error, ww_status expected, const char *words,
                   const char *file, int line) {
    _assert_int_equal(returned, expected, file, line);
    _assert_int_equal(error->status, expected, file, line);
    require(strstr(error->message, words), "%s:%d: \"%s\" lacks \"%s\"", file, line, error->message,
            words);
}

bool costs_agree(double cost, double expected) {
    return isinf(expected) ? cost == expected : fabs(cost - expected) <= 1e-6 * expected;
}

const char *data_path(const char *relative) {
    static char path[4096];
    const char *folder = getenv("WENDWAY_DATA");
    folder = folder ? folder : "../shared/data";
    if (access(folder, R_OK) != 0)
        skip();
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

uint64_t seed_count(uint64_t usual) {
    const char *text = getenv("WENDWAY_SEEDS");
    return text ? strtoull(text, NULL, 10) : usual;
}
