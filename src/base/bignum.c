#include "base/bignum.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"

/* Decimal digits come off in groups of nine, the most that fit in 32 bits. */
enum { GROUP = 1000000000, GROUP_DIGITS = 9, MOST_DIGITS_PER_LIMB = 20 };

/* Divides in place, and returns the remainder. It goes by half limbs, so that no step needs more
 * than 64 bits, and is inlined, so that a constant divisor becomes a multiplication. */
static inline uint32_t divide(uint64_t *limbs, size_t count, uint32_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = count; i-- > 0;) {
        uint64_t high = remainder << 32 | limbs[i] >> 32;
        uint64_t low = high % divisor << 32 | (limbs[i] & UINT32_MAX);
        limbs[i] = high / divisor << 32 | low / divisor;
        remainder = low % divisor;
    }
    return (uint32_t)remainder;
}

/* Writes the digits backwards, ending at `*first`, which it moves to the first. Destroys the
 * number.
 */
static knight_status write_digits(knight_job *job, uint64_t *limbs, size_t count, char **first) {
    const char *end = *first;
    kn_meter meter = kn_meter_for(job, "writing digits");
    do {
        KN_TRY(kn_spend(&meter, count));
        uint32_t group = divide(limbs, count, GROUP);
        for (int i = 0; i < GROUP_DIGITS; i++) {
            *--*first = (char)('0' + group % 10);
            group /= 10;
        }
        while (count && limbs[count - 1] == 0) count--;
    } while (count);
    while (*first + 1 < end && **first == '0') ++*first;
    return KNIGHT_OK;
}

knight_status kn_decimal(knight_job *job, const uint64_t *limbs, size_t count, char **text) {
    *text = NULL;
    KN_SCOPED_BLOCK uint64_t *copy = kn_alloc(job, count, sizeof *copy);
    if (!copy) return kn_no_memory();
    if (count) memcpy(copy, limbs, count * sizeof *copy);

    size_t room = count * MOST_DIGITS_PER_LIMB + GROUP_DIGITS;
    char *digits = calloc(room + 1, 1);
    if (!digits) return KN_FAIL(job, KNIGHT_SYSTEM_ERROR, "out of memory");
    char *first = digits + room;
    knight_status status = write_digits(job, copy, count, &first);
    if (status == KNIGHT_OK)
        *text = memmove(digits, first, strlen(first) + 1);
    else
        free(digits);
    return status;
}

static knight_status widen(knight_job *job, kn_natural *number, size_t count) {
    KN_TRY(kn_reserve(job, &number->limbs, &number->capacity, count, sizeof *number->limbs));
    while (number->count < count) number->limbs[number->count++] = 0;
    return KNIGHT_OK;
}

static void trim(kn_natural *number) {
    while (number->count && number->limbs[number->count - 1] == 0) number->count--;
}

knight_status kn_add_product(knight_job *job, kn_natural *sum, const uint64_t *term, size_t count,
                             uint64_t factor, size_t shift) {
    size_t first = shift / 2;
    size_t end = first + count + 2; /* the factor and an odd shift may each add a limb */
    KN_TRY(widen(job, sum, KN_MAX(sum->count, end) + 1));
    uint64_t carry = 0;
    uint64_t previous = 0;
    for (size_t i = first; i < end || carry; i++) {
        uint64_t limb = i - first < count ? term[i - first] : 0;
        uint64_t shifted = shift % 2 ? limb << 32 | previous >> 32 : limb;
        kn_double_limb total = (kn_double_limb)shifted * factor + sum->limbs[i] + carry;
        sum->limbs[i] = (uint64_t)total;
        carry = (uint64_t)(total >> 64);
        previous = limb;
    }
    trim(sum);
    return KNIGHT_OK;
}

/* An exact division runs from the low end, as the product does: each limb of the quotient is what
 * makes the lowest limb vanish, and so comes from the divisor's inverse modulo 2^64 (Hensel). */
knight_status kn_scale_natural(knight_job *job, kn_natural *number, uint64_t factor,
                               uint64_t odd_divisor) {
    assert(odd_divisor % 2);
    uint64_t inverse = odd_divisor;
    while (inverse * odd_divisor != 1) inverse *= 2 - inverse * odd_divisor; /* by Newton */
    KN_TRY(widen(job, number, number->count + 1));
    uint64_t carry = 0;
    uint64_t borrow = 0;
    for (uint64_t *limb = number->limbs, *end = limb + number->count; limb < end; limb++) {
        kn_double_limb product = (kn_double_limb)*limb * factor + carry;
        uint64_t low = (uint64_t)product;
        carry = (uint64_t)(product >> 64);
        *limb = (low - borrow) * inverse;
        borrow = (uint64_t)((kn_double_limb)*limb * odd_divisor >> 64) + (low < borrow);
    }
    assert(carry == 0 && borrow == 0);
    trim(number);
    return KNIGHT_OK;
}

void kn_subtract_natural(kn_natural *from, const kn_natural *term) {
    bool borrow =
        kn_subtract_limbs(from->limbs, from->count, term->limbs, KN_MIN(term->count, from->count));
    assert(!borrow);
    (void)borrow;
    trim(from);
}

uint32_t kn_divide_natural(kn_natural *number, uint32_t divisor) {
    uint32_t remainder = divide(number->limbs, number->count, divisor);
    trim(number);
    return remainder;
}
