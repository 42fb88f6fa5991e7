#include "board/wraps.h"

#include <string.h>

#include "base/phrase.h"

const kn_wrap_facts kn_wrap_table[] = {
    [KNIGHT_WRAP_NONE] = {"none", KN_UNJOINED, KN_UNJOINED, NULL, "flat"},
    [KNIGHT_WRAP_COLS] = {"cols", KN_JOINED, KN_UNJOINED, "cylinder", "columns"},
    [KNIGHT_WRAP_ROWS] = {"rows", KN_UNJOINED, KN_JOINED, NULL, NULL},
    [KNIGHT_WRAP_TORUS] = {"torus", KN_JOINED, KN_JOINED, "circular", NULL},
    [KNIGHT_WRAP_MOBIUS] = {"mobius", KN_FLIPPED, KN_UNJOINED, NULL, "moebius"},
    [KNIGHT_WRAP_KLEIN] = {"klein", KN_FLIPPED, KN_JOINED, NULL, NULL},
};

const char *knight_wrap_name(knight_wrap wrap) {
    return (size_t)wrap < KN_LENGTH(kn_wrap_table) ? kn_wrap_table[wrap].name : NULL;
}

static bool is_called(const kn_wrap_facts *wrap, const char *name) {
    return strcmp(name, wrap->name) == 0 ||
           (wrap->other_name && strcmp(name, wrap->other_name) == 0) ||
           (wrap->other_spelling && strcmp(name, wrap->other_spelling) == 0);
}

knight_status kn_find_wrap(knight_job *job, const char *name, const char *given,
                           knight_wrap *wrap) {
    const size_t count = KN_LENGTH(kn_wrap_table);
    for (size_t i = 0; i < count; i++) {
        if (!is_called(&kn_wrap_table[i], name)) continue;
        *wrap = (knight_wrap)i;
        return KNIGHT_OK;
    }
    kn_phrase choices = {0};
    for (size_t i = 0; i < count; i++) {
        if (i > 0) kn_say(&choices, "%s", i + 1 < count ? ", " : " or ");
        kn_say(&choices, "%s", kn_wrap_table[i].name);
        if (kn_wrap_table[i].other_name) kn_say(&choices, " (or %s)", kn_wrap_table[i].other_name);
    }
    return KN_FAIL(job, KNIGHT_BAD_INPUT, "'%.60s' is no wrap: choose %s", given, choices.text);
}
