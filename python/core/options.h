/* Filling the library's option structs from keyword arguments. Defaults stay the library's. */
#ifndef PYTHON_CORE_OPTIONS_H
#define PYTHON_CORE_OPTIONS_H

#include "handle.h"
#include "wendway/internal/option_tables.h"

/* A struct, and the table that describes it. */
typedef struct option_group {
    const ww_option *table;
    void *target;
} option_group;

/* Stores each item of the dict `given`; None keeps a default, and "progress" goes to `work`. What
 * is stored lasts as long as the dict. False with an exception set. */
bool read_options(PyObject *given, locked_call *work, const option_group *groups);

#define READ_OPTIONS(given, work, ...) read_options(given, work, (option_group[]){__VA_ARGS__, {0}})

/* A table for one keyword that is a function's argument in C, and no member of a struct. */
#define LONE_OPTION(keyword, ...) ((const ww_option[]){{.name = (keyword), __VA_ARGS__}, {0}})
#define PREPARE_OPTION LONE_OPTION("prepare", .kind = WW_OPTION_CHOICE, .form = "auto|never|always")
#define THREADS_OPTION LONE_OPTION("threads", .kind = WW_OPTION_NUMBER, .element = WW_UINT32)

/* Sets `index` to the place of `value` in "one|two|three". `what` is for the message. */
bool read_choice(PyObject *value, const char *what, const char *words, int *index);

#endif
