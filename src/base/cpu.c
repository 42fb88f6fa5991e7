#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

kn_cpu kn_detect_cpu(void) {
    const char *cap = getenv("KNIGHT_CPU");
    if (cap && strcmp(cap, "portable") == 0) return KN_CPU_PORTABLE;
#if KN_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        return KN_CPU_AVX2;
#endif
    return KN_CPU_PORTABLE;
}
