#include "base/element.h"

#include <string.h>

#define READ_AS(type)                                                                              \
    for (size_t i = 0; i < count; i++) {                                                           \
        type item;                                                                                 \
        memcpy(&item, (const char *)first + (ptrdiff_t)i * stride, sizeof item);                   \
        values[i] = (double)item;                                                                  \
    }                                                                                              \
    return

void ww_read_elements(const void *first, ww_element element, ptrdiff_t stride, size_t count,
                      double *values) {
    switch (element) {
    case WW_UINT8: READ_AS(uint8_t);
    case WW_INT8: READ_AS(int8_t);
    case WW_UINT16: READ_AS(uint16_t);
    case WW_INT16: READ_AS(int16_t);
    case WW_UINT32: READ_AS(uint32_t);
    case WW_INT32: READ_AS(int32_t);
    case WW_UINT64: READ_AS(uint64_t);
    case WW_INT64: READ_AS(int64_t);
    case WW_FLOAT32: READ_AS(float);
    case WW_FLOAT64: READ_AS(double);
    }
}
