#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

#if KN_X86
static kn_cpu supported_level(void) {
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")))
        return KN_CPU_PORTABLE;
    if (!(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
          __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
          __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2")))
        return KN_CPU_AVX2;
    return KN_CPU_AVX512;
}
#else
static kn_cpu supported_level(void) { return KN_CPU_PORTABLE; }
#endif

kn_cpu kn_detect_cpu(void) {
    kn_cpu level = supported_level();
    const char *cap = getenv("KNIGHT_CPU");
    if (cap && strcmp(cap, "portable") == 0) return KN_CPU_PORTABLE;
    if (cap && strcmp(cap, "avx2") == 0 && level > KN_CPU_AVX2) return KN_CPU_AVX2;
    return level;
}
