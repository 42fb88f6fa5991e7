/* Numbers in decimal, eight digits at a time in one register. Each function returns the end of what
 * it wrote, and may scribble on the KN_SCRIBBLE bytes after that. */
#ifndef KN_TEXT_WRITE_DIGITS_H
#define KN_TEXT_WRITE_DIGITS_H

#include "base/words.h"

enum { KN_SCRIBBLE = 64, KN_MAX_DIGITS = 20 };

#define KN_EIGHT_DIGITS UINT64_C(100000000)

static inline unsigned kn_digit_count(uint64_t number) {
    unsigned count = 1;
    for (; number >= 10; number /= 10) count++;
    return count;
}

/* The digits of a number below 10^8, one in each byte, the leading one lowest. It is split into
 * fours, twos and ones; each multiplication by a reciprocal divides all the parts at once. */
static inline uint64_t kn_eight_digits(uint64_t number) {
    uint64_t high = (uint32_t)number / 10000;
    uint64_t fours = high | (number - high * 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

static inline char *kn_spell_short(char *at, uint64_t number) {
    uint64_t digits = kn_eight_digits(number);
    unsigned zeros = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    kn_store_word(at, (digits | KN_EACH_BYTE('0')) >> 8 * zeros);
    return at + 8 - zeros;
}

static inline char *kn_spell_eight(char *at, uint64_t number) {
    kn_store_word(at, kn_eight_digits(number) | KN_EACH_BYTE('0'));
    return at + 8;
}

static inline char *kn_spell_number(char *at, uint64_t number) {
    if (number < KN_EIGHT_DIGITS) return kn_spell_short(at, number);
    uint64_t high = number / KN_EIGHT_DIGITS;
    if (high < KN_EIGHT_DIGITS)
        at = kn_spell_short(at, high);
    else
        at = kn_spell_eight(kn_spell_short(at, high / KN_EIGHT_DIGITS), high % KN_EIGHT_DIGITS);
    return kn_spell_eight(at, number % KN_EIGHT_DIGITS);
}

/* Quickest for one digit, which is all that the usual boards need. */
static inline char *kn_spell_coordinate(char *at, int64_t value) {
    if ((uint64_t)value < 10) {
        *at = (char)('0' + value);
        return at + 1;
    }
    *at = '-';
    return kn_spell_number(at + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

#endif
