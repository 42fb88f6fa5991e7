#include "text/map/plain.h"

#include "base/words.h"

#if KN_X86
#include <immintrin.h>
#endif

/* For 64 characters: stores a bit for each hole, and returns one for each that is no mark. */
typedef uint64_t classify_fn(kn_plain_marks marks, const char *text, uint64_t *holes);

static inline __attribute__((always_inline)) uint64_t read_marks(classify_fn *classify,
                                                                 kn_plain_marks marks,
                                                                 const char *text, size_t size,
                                                                 uint64_t *holes) {
    uint64_t strangers = 0;
    size_t whole = size / 64;
    for (size_t i = 0; i < whole; i++) strangers |= classify(marks, text + 64 * i, &holes[i]);
    if (size % 64) {
        uint64_t in_row = (UINT64_C(1) << size % 64) - 1;
        strangers |= classify(marks, text + 64 * whole, &holes[whole]) & in_row;
        holes[whole] &= in_row;
    }
    return strangers;
}

static inline uint64_t classify_portable(kn_plain_marks marks, const char *text, uint64_t *holes) {
    uint64_t blocked = 0;
    uint64_t open = 0;
    for (unsigned i = 0; i < 64; i += 8) {
        uint64_t word = kn_load_word(text + i);
        blocked |= kn_match_bytes(word, (uint8_t)marks.hole) << i;
        open |= kn_match_bytes(word, (uint8_t)marks.free[0]) << i;
        open |= kn_match_bytes(word, (uint8_t)marks.free[1]) << i;
    }
    *holes = blocked;
    return ~(blocked | open);
}

#if KN_X86
KN_AVX2 static inline uint64_t classify_avx2(kn_plain_marks marks, const char *text,
                                             uint64_t *holes) {
    uint64_t blocked = 0;
    uint64_t known = 0;
    for (unsigned i = 0; i < 64; i += 32) {
        __m256i half = _mm256_loadu_si256((const void *)(text + i));
        __m256i is_hole = _mm256_cmpeq_epi8(half, _mm256_set1_epi8(marks.hole));
        __m256i is_free = _mm256_cmpeq_epi8(half, _mm256_set1_epi8(marks.free[0])) |
                          _mm256_cmpeq_epi8(half, _mm256_set1_epi8(marks.free[1]));
        blocked |= (uint64_t)(uint32_t)_mm256_movemask_epi8(is_hole) << i;
        known |= (uint64_t)(uint32_t)_mm256_movemask_epi8(is_hole | is_free) << i;
    }
    *holes = blocked;
    return ~known;
}

KN_AVX2 static uint64_t read_marks_avx2(kn_plain_marks marks, const char *text, size_t size,
                                        uint64_t *holes) {
    return read_marks(classify_avx2, marks, text, size, holes);
}
#endif

uint64_t kn_read_plain_marks(kn_cpu cpu, kn_plain_marks marks, const char *text, size_t size,
                             uint64_t *holes) {
#if KN_X86
    if (cpu >= KN_CPU_AVX2) return read_marks_avx2(marks, text, size, holes);
#endif
    (void)cpu;
    return read_marks(classify_portable, marks, text, size, holes);
}
