#include <string.h>

#include "base/error.h"
#include "base/heap.h"
#include "base/random.h"
#include "base/services.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/host.h"

TEST(a_message_stays_one_printable_line) {
    ww_error error;
    ww_error_set(&error, WW_BAD_DATA, "bad \"%s\"", "a\nb\x1b[0m\xff→\xe2\x86");
    ww_error_prefix(&error, "line %d", 3);
    assert_string_equal(error.message, "line 3: bad \"a?b?[0m?→??\"");
    assert_int_equal(error.status, WW_BAD_DATA);
}

TEST(sizes_that_overflow_are_refused) {
    assert_null(ww_allocate(&(ww_allocator){0}, SIZE_MAX / 2, 4));
}

TEST(random_numbers_match_the_published_splitmix64) {
    ww_random random = {1234567};
    assert_true(ww_random_bits(&random) == 6457827717110365317U);
    assert_true(ww_random_bits(&random) == 3203168211198807973U);
}

static ww_status sort_by_heap(const ww_host *host, void *context __attribute__((unused))) {
    ww_heap heap = {0};
    ww_random random = {1};
    bool fits = true;
    for (int i = 0; i < 500 && fits; i++)
        fits = ww_heap_push(&host->allocator, &heap, ww_random_below(&random, 100), 0);
    for (uint64_t last = 0; heap.count;) {
        uint64_t key = ww_heap_pop(&heap).key;
        assert_true(key >= last);
        last = key;
    }
    ww_release(&host->allocator, heap.items);
    return fits ? WW_OK : WW_NO_MEMORY;
}

TEST(the_heap_sorts_and_survives_running_out_of_memory) {
    fail_each_allocation(sort_by_heap, NULL);
}

static ww_status count_until_700(void *context, size_t index, unsigned worker, ww_error *error) {
    ((int *)context)[index] += worker < 3;
    return index == 700 ? WW_FAIL(error, WW_BAD_DATA, "task %zu", index) : WW_OK;
}

static bool cancel(void *user __attribute__((unused)), double done) {
    return done > 0;
}

TEST(tasks_run_once_each_and_stop_on_failure_or_request) {
    ww_host host = ww_host_native();
    int runs[1000] = {0};
    ww_error error;
    assert_ok(ww_run_tasks(&host, 3, 700, count_until_700, runs, &(ww_progress){0}, &error));
    for (int i = 0; i < 1000; i++)
        assert_int_equal(runs[i], i < 700);
    assert_refused(ww_run_tasks(&host, 3, 1000, count_until_700, runs, &(ww_progress){0}, &error),
                   &error, WW_BAD_DATA, "task 700");
    ww_progress progress = {.report = cancel};
    assert_refused(ww_run_tasks(&host, 1, 10, count_until_700, runs, &progress, &error), &error,
                   WW_CANCELLED, "cancelled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_stays_one_printable_line),
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(random_numbers_match_the_published_splitmix64),
        cmocka_unit_test(the_heap_sorts_and_survives_running_out_of_memory),
        cmocka_unit_test(tasks_run_once_each_and_stop_on_failure_or_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
