/* The C library's allocator, with huge pages for large blocks where the system has them. */
#ifndef WW_HOST_HUGE_PAGES_H
#define WW_HOST_HUGE_PAGES_H

#include "wendway/base.h"

extern const ww_allocator ww_native_allocator;

#endif
