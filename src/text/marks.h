/* What the characters of a map mean, unless the user names the free ones. */
#ifndef KN_TEXT_MARKS_H
#define KN_TEXT_MARKS_H

#include <stdint.h>

typedef enum kn_mark {
    KN_MARK_UNKNOWN,
    KN_MARK_FREE,
    KN_MARK_HOLE,
    KN_MARK_START,
    KN_MARK_END
} kn_mark;

static inline kn_mark kn_usual_mark(uint32_t code) {
    static const uint8_t marks[0x80] = {
        ['.'] = KN_MARK_FREE,  ['O'] = KN_MARK_FREE,  ['o'] = KN_MARK_FREE,  ['X'] = KN_MARK_HOLE,
        ['x'] = KN_MARK_HOLE,  ['#'] = KN_MARK_HOLE,  ['*'] = KN_MARK_HOLE,  ['K'] = KN_MARK_START,
        ['k'] = KN_MARK_START, ['S'] = KN_MARK_START, ['s'] = KN_MARK_START, ['F'] = KN_MARK_END,
        ['f'] = KN_MARK_END};
    return code < sizeof marks ? (kn_mark)marks[code] : KN_MARK_UNKNOWN;
}

#endif
