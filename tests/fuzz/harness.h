/* What the fuzzers share. A broken promise aborts, which libFuzzer reports like a crash. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway/map.h"

/* libFuzzer's entry point, with the input in `bytes` and `size`. */
#define FUZZ(bytes, size)                                                                          \
    static void fuzz(const uint8_t *, size_t);                                                     \
    int LLVMFuzzerTestOneInput(const uint8_t *, size_t);                                           \
    int LLVMFuzzerTestOneInput(const uint8_t *input, size_t input_size) {                          \
        run_input(fuzz, input, input_size);                                                        \
        return 0;                                                                                  \
    }                                                                                              \
    static void fuzz(const uint8_t *(bytes), size_t(size))

/* Runs `fuzz` on an input. Some inputs run again, with one of their allocations failing. */
void run_input(void (*fuzz)(const uint8_t *bytes, size_t size), const uint8_t *bytes, size_t size);

#define promise(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* The native host on one thread. It has no large blocks of memory, so that every run is short. */
const ww_host *fuzz_host(void);

/* Whether `status` is WW_OK. A failure must come with one line of UTF-8. */
bool succeeded(ww_status status, const ww_error *error);

/* A copy with no spare room, so that the sanitizer sees any read past its end. Free it. */
uint8_t *exact_copy(const void *bytes, size_t size);

/* Takes bytes and keeps none. */
ww_sink nowhere(void);

/* Whether this run has been refused memory. */
bool ran_out_of_memory(void);

/* NULL if the bytes are refused. With a NULL format the content tells. */
ww_map *read_map(const char *format, const void *bytes, size_t size);

/* Reads a 2D map. If it is small, also routes on it, draws it, and writes it in each format that
 * can hold it, from which it must come back the same. */
void try_map(const char *format, const void *bytes, size_t size);

/* Reads the blocks near a corner of each of a few chunks, and if the world is small, routes, draws
 * and writes it. Destroys the world. */
void use_world(ww_world *world);

#endif
