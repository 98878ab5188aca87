/* cmocka, and the assertions that every test shares. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "wendway/options.h"

/* A test function, which has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Like assert_true, with a message; static analysis knows that it does not return on failure. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* An options struct with these members, and zeroes in place of the other defaults. */
#define OPTIONS(type, ...) ((type){.layout = WW_LAYOUT(type), __VA_ARGS__})

#define assert_ok(call) require((call) == WW_OK, "%s failed", #call)

/* `call` fills in `error`, returns `status`, and its message holds `words`. */
#define assert_refused(call, error, status, words)                                                 \
    check_refusal(call, error, status, words, __FILE__, __LINE__)

void check_refusal(ww_status returned, const ww_error *error, ww_status expected, const char *words,
                   const char *file, int line);

/* Equal to a millionth, or both infinite. */
bool costs_agree(double cost, double expected);

/* How many seeds to try: `usual`, unless WENDWAY_SEEDS says otherwise. */
uint64_t seed_count(uint64_t usual);

/* The path of a file in the public test data, valid until the next call. Skips the test when there
 * is no such data: it lies in $WENDWAY_DATA, or else in ../shared/data. */
const char *data_path(const char *relative);

#endif
