/* Euclid's algorithm. */
#ifndef KN_BASE_DIVISOR_H
#define KN_BASE_DIVISOR_H

#include <stdint.h>

/* The greatest, of two numbers that are not negative. */
static inline int64_t kn_common_divisor(int64_t a, int64_t b) {
    return a ? kn_common_divisor(b % a, a) : b;
}

#endif
