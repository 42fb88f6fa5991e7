#include "text/charset.h"

#include "base/loading.h"

#include <assert.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

// clang-format off
#define ICU_CALLS(X)                                                                               \
    X(ucnv_detectUnicodeSignature) X(ucnv_open) X(ucnv_convertEx) X(ucnv_toUCountPending)          \
    X(ucnv_close) X(ucsdet_open) X(ucsdet_setText) X(ucsdet_detectAll) X(ucsdet_getName)           \
    X(ucsdet_getConfidence) X(ucsdet_close) X(u_strFromUTF8)
// clang-format on

typedef struct icu_calls {
#define DECLARE(name) __typeof__(name) *(name);
    ICU_CALLS(DECLARE)
#undef DECLARE
} icu_calls;

/* ICU's headers put its version into each name, and so does its file. */
#define QUOTED(name) #name
#ifdef __APPLE__
#define ICU_FILE "libicui18n." U_ICU_VERSION_SHORT ".dylib"
#else
#define ICU_FILE "libicui18n.so." U_ICU_VERSION_SHORT
#endif

/* The library stays loaded, with its caches. */
static knight_status load_icu(knight_job *job, icu_calls *icu) {
    void *library = dlopen(ICU_FILE, RTLD_LAZY | RTLD_LOCAL);
    bool found = library != NULL;
#define FIND(name) found = found && kn_find_call(library, QUOTED(name), &icu->name);
    ICU_CALLS(FIND)
#undef FIND
    if (found) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR,
                   "text that is not ASCII needs ICU (" ICU_FILE "), which could not be loaded");
}

static knight_status outcome(knight_job *job, UErrorCode error) {
    if (U_SUCCESS(error)) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR, "the text could not be decoded: ICU's error %d",
                   (int)error);
}

/* Any text that is not UTF-16 or UTF-32. Files are pasted together from both of these. */
static const char NARROW[] = "UTF-8 or windows-1252";

/* The byte order of a family such as "UTF-16" that ICU sees in the bytes, or NULL. Its names are
 * constants. */
static const char *recognise(const icu_calls *icu, const char *family, const char *bytes,
                             size_t size) {
    enum { LEAST_CONFIDENCE = 25 };
    UErrorCode error = U_ZERO_ERROR;
    int32_t count = 0;
    UCharsetDetector *detector = icu->ucsdet_open(&error);
    icu->ucsdet_setText(detector, bytes, (int32_t)size, &error);
    const UCharsetMatch **best_first = icu->ucsdet_detectAll(detector, &count, &error);
    const char *found = NULL;
    for (int32_t i = 0; i < count && !found && U_SUCCESS(error); i++) {
        if (icu->ucsdet_getConfidence(best_first[i], &error) < LEAST_CONFIDENCE) break;
        const char *name = icu->ucsdet_getName(best_first[i], &error);
        if (strncmp(name, family, strlen(family)) == 0) found = name;
    }
    icu->ucsdet_close(detector);
    return found;
}

/* ICU judges UTF-16 by its first 15 characters, and expects Latin ones. So it is not shown those of
 * a title in another script, nor a frame's level line, which is '%' in the other byte order. */
static const char *recognise_utf16(const icu_calls *icu, const char *bytes, size_t size) {
    enum { JUDGED_BYTES = 30, RAREST_LATIN = 16 };
    char latin[JUDGED_BYTES];
    size_t kept = 0;
    for (size_t at = 0; at + 1 < size && kept < sizeof latin; at += 2) {
        char both = (char)(bytes[at] | bytes[at + 1]);
        if ((bytes[at] && bytes[at + 1]) || both == '%' || both == '\t') continue;
        latin[kept++] = bytes[at];
        latin[kept++] = bytes[at + 1];
    }
    bool are_strays = kept < sizeof latin && kept * RAREST_LATIN < size;
    return are_strays ? NULL : recognise(icu, "UTF-16", latin, kept);
}

knight_status kn_detect_charset(knight_job *job, const char *bytes, size_t size,
                                const char **charset, size_t *mark_size) {
    assert(size > 0 && size <= INT32_MAX);
    icu_calls icu;
    KN_TRY(load_icu(job, &icu));
    UErrorCode error = U_ZERO_ERROR;
    int32_t mark = 0;
    *charset = icu.ucnv_detectUnicodeSignature(bytes, (int32_t)size, &mark, &error);
    *mark_size = (size_t)mark;
    if (!*charset && memchr(bytes, 0, size)) {
        /* Cells and tabs in UTF-16 make valid UTF-32, but not the other way round. */
        *charset = recognise_utf16(&icu, bytes, size);
        if (!*charset) *charset = recognise(&icu, "UTF-32", bytes, size);
    }
    if (!*charset || strcmp(*charset, KN_UTF8) == 0) *charset = NARROW;
    return outcome(job, error);
}

/* Up to `end`, which is in the piece. */
static void convert(const icu_calls *icu, const char *charset, kn_conversion *piece,
                    const char *end, UErrorCode *error) {
    UConverter *from = icu->ucnv_open(charset, error);
    UConverter *to = icu->ucnv_open(KN_UTF8, error);
    UChar pivot[1024];
    UChar *pivot_from = pivot;
    UChar *pivot_to = pivot;
    icu->ucnv_convertEx(to, from, &piece->to, piece->to_end, &piece->from, end, pivot, &pivot_from,
                        &pivot_to, pivot + KN_LENGTH(pivot), true, (UBool)piece->is_last, error);
    if (U_SUCCESS(*error)) piece->from -= icu->ucnv_toUCountPending(from, error);
    icu->ucnv_close(from);
    icu->ucnv_close(to);
}

/* Copies the bytes up to `end`, if they are UTF-8. */
static bool copy_utf8(const icu_calls *icu, kn_conversion *piece, const char *end) {
    size_t size = (size_t)(end - piece->from);
    UErrorCode error = U_ZERO_ERROR;
    icu->u_strFromUTF8(NULL, 0, NULL, piece->from, (int32_t)size, &error);
    if (error == U_INVALID_CHAR_FOUND) return false;
    memcpy(piece->to, piece->from, size);
    piece->to += size;
    piece->from = end;
    return true;
}

/* Leaves a last run of bytes beyond ASCII for the next piece; of a long run, its last character. */
static const char *end_of_whole_runs(const kn_conversion *piece) {
    const char *end = piece->from_end;
    if (piece->is_last) return end;
    while (end > piece->from && !U8_IS_SINGLE(end[-1])) end--;
    if (end > piece->from) return end;
    int32_t size = (int32_t)(piece->from_end - piece->from);
    const uint8_t *bytes = (const uint8_t *)piece->from;
    U8_TRUNCATE_IF_INCOMPLETE(bytes, 0, size);
    return piece->from + size;
}

/* Each run of bytes beyond ASCII has one encoding. Byte by byte would not do: the last two cells of
 * "·×·" in Windows-1252 are a character of UTF-8. */
static void convert_narrow(const icu_calls *icu, kn_conversion *piece, UErrorCode *error) {
    const char *end = end_of_whole_runs(piece);
    if (copy_utf8(icu, piece, end)) return;
    while (piece->from < end && U_SUCCESS(*error)) {
        const char *run_end = piece->from;
        while (run_end < end && U8_IS_SINGLE(*run_end)) run_end++;
        while (run_end < end && !U8_IS_SINGLE(*run_end)) run_end++;
        if (!copy_utf8(icu, piece, run_end)) convert(icu, "windows-1252", piece, run_end, error);
    }
}

knight_status kn_convert_charset(knight_job *job, const char *charset, kn_conversion *piece) {
    icu_calls icu;
    KN_TRY(load_icu(job, &icu));
    UErrorCode error = U_ZERO_ERROR;
    if (charset == NARROW)
        convert_narrow(&icu, piece, &error);
    else
        convert(&icu, charset, piece, piece->from_end, &error);
    return outcome(job, error);
}
