/* Reading the items of a caller's array, whatever their type. */
#ifndef WW_BASE_ELEMENT_H
#define WW_BASE_ELEMENT_H

#include "wendway/base.h"

static inline bool ww_element_is_valid(ww_element element) {
    return (unsigned)element <= WW_FLOAT64;
}

/* Converts `count` items that lie `stride` bytes apart, aligned or not. */
void ww_read_elements(const void *first, ww_element element, ptrdiff_t stride, size_t count,
                      double *values);

#endif
