#include "base/services.h"

#include <stdatomic.h>
#include <time.h>

#include "base/error.h"

double ww_now_ms(const ww_host *host) {
    if (host->now_ms)
        return host->now_ms(host->user);
#if defined(__wasm__)
    return 0; /* the module imports no system call, and its JavaScript always gives a clock */
#elif defined(_WIN32)
    return (double)clock() * 1e3 / CLOCKS_PER_SEC; /* there it measures real time */
#else
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
#endif
}

unsigned ww_worker_count(const ww_host *host, unsigned wanted, size_t count) {
    size_t workers = host->parallel_for ? (wanted ? wanted : host->threads) : 1;
    workers = WW_MIN(workers, WW_MIN(count, WW_MAX_THREADS));
    return workers ? (unsigned)workers : 1;
}

void ww_parallel_for(const ww_host *host, unsigned workers, size_t count, ww_job *job,
                     void *context) {
    if (workers > 1) {
        host->parallel_for(host->user, workers, count, job, context);
        return;
    }
    for (size_t i = 0; i < count; i++)
        job(context, i, 0);
}

typedef struct task_run {
    const ww_host *host;
    ww_task *task;
    void *context;
    size_t count;
    const ww_progress *progress;
    double next_report_ms; /* worker 0's alone */
    atomic_bool stopped;
    ww_error first_error; /* written by the one worker that sets `stopped` */
} task_run;

static bool caller_wants_more(task_run *run, size_t index) {
    if (!run->progress->report)
        return true;
    double now = ww_now_ms(run->host);
    if (run->host->now_ms && now < run->next_report_ms)
        return true;
    run->next_report_ms = now + WW_REPORT_EVERY_MS;
    return ww_report(run->progress, (double)index / (double)run->count);
}

static void run_task(void *context, size_t index, unsigned worker) {
    task_run *run = context;
    if (atomic_load_explicit(&run->stopped, memory_order_relaxed))
        return;
    ww_error error;
    ww_status status = worker == 0 && !caller_wants_more(run, index)
                           ? ww_fail_cancelled(&error)
                           : run->task(run->context, index, worker, &error);
    if (status != WW_OK && !atomic_exchange(&run->stopped, true))
        run->first_error = error;
}

ww_status ww_run_tasks(const ww_host *host, unsigned workers, size_t count, ww_task *task,
                       void *context, const ww_progress *progress, ww_error *error) {
    task_run run = {
        .host = host, .task = task, .context = context, .count = count, .progress = progress};
    ww_parallel_for(host, workers, count, run_task, &run);
    if (run.first_error.status != WW_OK && error)
        *error = run.first_error;
    return run.first_error.status;
}
