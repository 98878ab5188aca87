/* Using a host's clock and threads, and a caller's progress callback, any of which may be absent.
 */
#ifndef WW_BASE_SERVICES_H
#define WW_BASE_SERVICES_H

#include "wendway/base.h"

/* The copy of a caller's host that an object keeps. */
static inline ww_host ww_host_copy(const ww_host *host) {
    return host ? *host : (ww_host){0};
}

/* The host's clock, or else the C library's. */
double ww_now_ms(const ww_host *host);

/* How often work that reads the clock reports its progress. */
#define WW_REPORT_EVERY_MS 5.0

/* False when the caller wants the work stopped. */
static inline bool ww_report(const ww_progress *progress, double done) {
    return !progress->report || progress->report(progress->user, done);
}

/* How many workers `count` jobs get when an option asks for `wanted`, or with 0 leaves it open. At
 * least 1. */
unsigned ww_worker_count(const ww_host *host, unsigned wanted, size_t count);

/* Runs every job, on as many workers as ww_worker_count gave. The caller is worker 0. */
void ww_parallel_for(const ww_host *host, unsigned workers, size_t count, ww_job *job,
                     void *context);

/* A job that can fail. */
typedef ww_status ww_task(void *context, size_t index, unsigned worker, ww_error *error);

/* Like ww_parallel_for, but reports progress between tasks and skips the rest once one has failed
 * or the caller has cancelled. */
ww_status ww_run_tasks(const ww_host *host, unsigned workers, size_t count, ww_task *task,
                       void *context, const ww_progress *progress, ww_error *error);

#endif
