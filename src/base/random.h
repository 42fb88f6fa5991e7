/* SplitMix64: a generator of our own, so that a seed means the same on every machine. */
#ifndef KN_BASE_RANDOM_H
#define KN_BASE_RANDOM_H

#include <stdint.h>

typedef struct kn_random {
    uint64_t state;
} kn_random;

/* A bijection in which each input bit changes half the output bits; it also serves as a hash. */
static inline uint64_t kn_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

/* One seed has many independent streams, so that work can be shared out in any order. */
static inline kn_random kn_random_new(uint64_t seed, uint64_t stream) {
    return (kn_random){kn_mix(kn_mix(seed + 1) + stream)};
}

static inline uint64_t kn_random_next(kn_random *random) {
    return kn_mix(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

/* From 0 to bound - 1. */
static inline uint32_t kn_random_below(kn_random *random, uint32_t bound) {
    return (uint32_t)((kn_random_next(random) >> 32) * bound >> 32);
}

/* The same, with no number likelier than another by however little. */
static inline uint64_t kn_exactly_below(kn_random *random, uint64_t bound) {
    int spare_bits = __builtin_clzll(bound);
    for (;;) {
        uint64_t number = kn_random_next(random) >> spare_bits;
        if (number < bound) return number;
    }
}

#endif
