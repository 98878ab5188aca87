/* The clock and threads of a POSIX system. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "base/compiler.h"
#include "host/codecs.h"
#include "host/huge_pages.h"
#include "wendway/host.h"

static double now_ms(void *user) {
    (void)user;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

typedef struct shared_work {
    ww_job *job;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_uint next_worker;
} shared_work;

static void take_jobs(shared_work *work, unsigned worker) {
    for (size_t index; (index = atomic_fetch_add(&work->next_index, 1)) < work->count;)
        work->job(work->context, index, worker);
}

static void *help(void *argument) {
    shared_work *work = argument;
    take_jobs(work, atomic_fetch_add(&work->next_worker, 1));
    return NULL;
}

/* If a thread cannot start, the others take its share. */
static void parallel_for(void *user, unsigned threads, size_t count, ww_job *job, void *context) {
    (void)user;
    shared_work work = {.job = job, .context = context, .count = count, .next_worker = 1};
    pthread_t helpers[WW_MAX_THREADS];
    unsigned started = 0;
    while (started + 1 < WW_MIN(threads, WW_MAX_THREADS) &&
           pthread_create(&helpers[started], NULL, help, &work) == 0)
        started++;
    take_jobs(&work, 0);
    while (started)
        pthread_join(helpers[--started], NULL);
}

static unsigned processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

ww_host ww_host_native(void) {
    return (ww_host){.allocator = ww_native_allocator,
                     .now_ms = now_ms,
                     .parallel_for = parallel_for,
                     .threads = processor_count(),
                     .codecs = &ww_native_codecs};
}
