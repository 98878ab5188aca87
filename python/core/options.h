/* Filling the library's option structs from keyword arguments. Defaults stay the library's. */
#ifndef PYTHON_CORE_OPTIONS_H
#define PYTHON_CORE_OPTIONS_H

#include "handle.h"

typedef enum option_kind {
    OPTION_BOOL,
    OPTION_INT32,
    OPTION_UINT32,
    OPTION_INT64,
    OPTION_UINT64,
    OPTION_DOUBLE,
    OPTION_CHOICE, /* a name, for an enum */
    OPTION_ITEMS   /* bytes, for a pointer with a count after it */
} option_kind;

/* A table ends with a row of zeroes. */
typedef struct option {
    const char *name;
    size_t offset;
    option_kind kind;
    const char *(*choice)(int index);
    size_t item_size;
} option;

/* The compiler works out each field's kind, so a table cannot disagree with its struct. */
#define NAMED_OPTION(name, type, field)                                                            \
    {                                                                                              \
        name, offsetof(type, field),                                                               \
            _Generic(((type *)0)->field, bool                                                      \
                     : OPTION_BOOL, int32_t                                                        \
                     : OPTION_INT32, uint32_t                                                      \
                     : OPTION_UINT32, int64_t                                                      \
                     : OPTION_INT64, uint64_t                                                      \
                     : OPTION_UINT64, double                                                       \
                     : OPTION_DOUBLE),                                                             \
            NULL, 0                                                                                \
    }
#define OPTION(type, field) NAMED_OPTION(#field, type, field)
#define CHOICE(type, field, names)                                                                 \
    { #field, offsetof(type, field), OPTION_CHOICE, names, 0 }
#define ITEMS(type, field, item)                                                                   \
    { #field, offsetof(type, field), OPTION_ITEMS, NULL, sizeof(item) }

/* Defines `name`, a function that lists an enum's names by index. */
#define NAMES(name, library_function)                                                              \
    static const char *name(int index) {                                                           \
        return library_function(index);                                                            \
    }

/* A table, and the struct that it describes. */
typedef struct option_group {
    const option *table;
    void *target;
} option_group;

/* Stores each item of the dict `given`; None keeps a default, and "progress" goes to `work`. What
 * is stored may point into the dict's values. False with an exception set. */
bool read_options(PyObject *given, py_work *work, const option_group *groups);

#define READ_OPTIONS(given, work, ...) read_options(given, work, (option_group[]){__VA_ARGS__, {0}})

/* Sets `index` to that of `value` among the names. `what` is for the message. */
bool read_choice(PyObject *value, const char *what, const char *(*names)(int), int *index);

extern const option movement_options[], ability_options[];
extern const option prepare_option[]; /* describes a ww_prepare_mode by itself */

#endif
