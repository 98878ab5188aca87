/* The host for native programs: a clock, threads and compression. Not part of WebAssembly builds.
 */
#ifndef WENDWAY_HOST_H
#define WENDWAY_HOST_H

#include "wendway/base.h"

/* A host with the C library's allocator (which it asks for huge pages on Linux), a steady clock,
 * and one thread for each processor that this process may run on. Change `threads` in the result to
 * use another number. */
WW_API ww_host ww_host_native(void);

#endif
