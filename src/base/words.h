/* Eight bytes as one word, the first of them lowest, on a machine of either byte order. */
#ifndef KN_BASE_WORDS_H
#define KN_BASE_WORDS_H

#include <stdint.h>
#include <string.h>

#define KN_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

static inline uint64_t kn_little_endian(uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static inline uint64_t kn_load_word(const void *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return kn_little_endian(word);
}

static inline void kn_store_word(void *at, uint64_t word) {
    word = kn_little_endian(word);
    memcpy(at, &word, sizeof word);
}

/* A bit for each byte of the word that equals `byte`. */
static inline uint64_t kn_match_bytes(uint64_t word, uint8_t byte) {
    uint64_t difference = word ^ KN_EACH_BYTE(byte), low = KN_EACH_BYTE(0x7f);
    uint64_t equal = ~(((difference & low) + low) | difference | low) >> 7;
    return equal * UINT64_C(0x0102040810204080) >> 56;
}

#endif
