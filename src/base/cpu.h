/* Choosing vector code at run time. A function marked WW_TARGET_AVX2 sits inside `#if
 * WW_HAVE_AVX2`, has a portable twin, and is called only when ww_use_avx2 says so. */
#ifndef WW_BASE_CPU_H
#define WW_BASE_CPU_H

#include "wendway/base.h"

#if defined(__x86_64__)
#define WW_HAVE_AVX2 1
#define WW_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))

static inline bool ww_use_avx2(const ww_host *host) {
    /* Every processor with these also has BMI1, LZCNT and POPCNT. */
    return !host->portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#else
#define WW_HAVE_AVX2 0
#endif

#endif
