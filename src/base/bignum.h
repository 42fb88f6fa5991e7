/* Natural numbers of any length, as 64-bit limbs with the least significant first. */
#ifndef KN_BASE_BIGNUM_H
#define KN_BASE_BIGNUM_H

#include "base/memory.h"

/* The number in decimal, for knight_string_free. Leading zero limbs are allowed, and so is none. */
knight_status kn_decimal(knight_job *job, const uint64_t *limbs, size_t count, char **text);

/* For a forecast: about how many nanoseconds that takes. */
static inline double kn_decimal_work(double limbs) { return 5 * limbs * limbs; }

/* Adds a number to one that is no shorter, and returns the carry out of it. */
static inline bool kn_add_limbs(uint64_t *sum, size_t limbs, const uint64_t *term, size_t count) {
    bool carry = false;
    for (size_t i = 0; i < count; i++) {
        uint64_t part = term[i] + carry;
        sum[i] += part;
        carry = part < term[i] || sum[i] < part;
    }
    for (size_t i = count; i < limbs && carry; i++) carry = ++sum[i] == 0;
    return carry;
}

/* Likewise takes one off, and returns the borrow. */
static inline bool kn_subtract_limbs(uint64_t *from, size_t limbs, const uint64_t *term,
                                     size_t count) {
    bool borrow = false;
    for (size_t i = 0; i < count; i++) {
        uint64_t part = term[i] + borrow;
        borrow = part < term[i] || from[i] < part;
        from[i] -= part;
    }
    for (size_t i = count; i < limbs && borrow; i++) borrow = from[i]-- == 0;
    return borrow;
}

__extension__ typedef unsigned __int128 kn_double_limb;

/* A number that grows as needed. Start it as {0}. */
typedef struct kn_natural {
    uint64_t *limbs;
    size_t count, capacity;
} kn_natural;

static inline void kn_natural_free(kn_natural *number) { kn_free(number->limbs); }

/* Adds term * factor * 2^(32 * shift). */
knight_status kn_add_product(knight_job *job, kn_natural *sum, const uint64_t *term, size_t count,
                             uint64_t factor, size_t shift);

static inline knight_status kn_add_natural(knight_job *job, kn_natural *sum, const kn_natural *term,
                                           uint64_t factor) {
    return kn_add_product(job, sum, term->limbs, term->count, factor, 0);
}

static inline knight_status kn_add_double_limb(knight_job *job, kn_natural *sum,
                                               kn_double_limb term, uint64_t factor, size_t shift) {
    uint64_t limbs[] = {(uint64_t)term, (uint64_t)(term >> 64)};
    return kn_add_product(job, sum, limbs, KN_LENGTH(limbs), factor, shift);
}

/* Multiplies by the factor, and divides by an odd number that must leave no remainder. */
knight_status kn_scale_natural(knight_job *job, kn_natural *number, uint64_t factor,
                               uint64_t odd_divisor);

/* The term must not be the larger. */
void kn_subtract_natural(kn_natural *from, const kn_natural *term);

/* Returns the remainder. */
uint32_t kn_divide_natural(kn_natural *number, uint32_t divisor);

#endif
