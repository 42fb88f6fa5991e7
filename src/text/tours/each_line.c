/* A file with an answer on each line. Each gets exactly one verdict, whatever it holds. */
#include <string.h>

#include "base/scoped.h"
#include "text/tours/plain.h"

static const char *find_last(kn_line line, const char *word) {
    size_t size = strlen(word);
    for (size_t end = line.size; end >= size; end--)
        if (line.text[end - size] == word[0] && memcmp(line.text + end - size, word, size) == 0)
            return line.text + end - size;
    return NULL;
}

/* Where a model marks its final answer, its drafts do not count. The two tags are equally long. */
static kn_line final_answer(kn_line line) {
    if (!memchr(line.text, '<', line.size)) return line;
    const char *first = find_last(line, "<answer>");
    if (!first) first = find_last(line, "</think>");
    if (!first) return line;
    first += strlen("<answer>");
    line = (kn_line){first, (size_t)(line.text + line.size - first), false};
    const char *end = find_last(line, "</answer>");
    if (end) line.size = (size_t)(end - first);
    return line;
}

/* Several tours have the verdict of the first if all are valid or none is. Keeps only one finding.
 */
static knight_status choose_one(const kn_inquiry *inquiry, kn_findings *found) {
    size_t valid = 0, count = found->count;
    const kn_finding *refusal = NULL;
    for (size_t i = count; count > 1 && i-- > 0;) {
        const kn_written *tour = &found->all[i].tour;
        kn_fit fit = {0};
        if (found->all[i].refusal)
            refusal = &found->all[i];
        else
            KN_TRY(inquiry->checker->weigh(inquiry->checker->user, tour, &fit));
        valid += fit.is_valid;
    }
    if (!refusal && (valid == 0 || valid == count)) {
        kn_keep_findings(found, 1);
        return KNIGHT_OK;
    }
    const kn_lines *lines = &inquiry->text->lines;
    if (refusal)
        kn_explain(inquiry->job, "%s", refusal->refusal);
    else
        kn_explain_at(lines, lines->number, 1,
                      "this line holds %zu answers, and not all of them are valid", count);
    kn_clear_findings(found);
    return kn_find_unreadable(inquiry, lines->number, found);
}

knight_status kn_read_each_line(const kn_inquiry *inquiry) {
    KN_SCOPED(kn_plain_reader_free) kn_plain_reader plain = {.inquiry = inquiry};
    KN_SCOPED(kn_findings_free) kn_findings found = {0};
    kn_lines *lines = &inquiry->text->lines;
    for (;;) {
        kn_line line;
        KN_TRY(kn_read_line(lines, &line));
        if (!line.text) return KNIGHT_OK;
        bool is_done;
        KN_TRY(kn_judge_plain_line(&plain, line, &is_done));
        if (is_done) continue;
        KN_TRY(
            kn_read_within_line(inquiry, final_answer(line), lines->number, true, false, &found));
        KN_TRY(kn_require_tours(inquiry, lines->number, &found));
        KN_TRY(choose_one(inquiry, &found));
        KN_TRY(kn_deliver(inquiry, &found));
    }
}
