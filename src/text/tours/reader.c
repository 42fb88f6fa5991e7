/* Reads a text line by line. A format that says what it is goes to its own reader (formats/). All
 * other lines gather in a passage, which is judged by a contest of readings (reading.h). A long
 * file is judged a stretch at a time, so that its memory does not grow with the number of its
 * tours. */
#include <string.h>

#include "base/random.h"
#include "base/scoped.h"
#include "text/tours/formats/formats.h"
#include "text/tours/formats/off_grid.h"
#include "text/tours/reading.h"

/* The last tour of a stretch is read again with the next, so this should hold many. */
enum { STRETCH_BYTES = 1 << 15 };

typedef struct reader {
    const kn_inquiry *inquiry;
    kn_feed feed;
    kn_findings *found;
    bool delivers; /* findings go to the checker as they come */

    kn_passage passage;
    kn_setting setting;
    size_t enough; /* bytes of the passage */
} reader;

static knight_status read_passage(const reader *text, size_t *lines_done) {
    const kn_inquiry *inquiry = text->inquiry;
    const kn_passage *passage = &text->passage;
    kn_setting setting = text->setting;
    bool is_box = false;
    *lines_done = setting.goes_on ? 0 : passage->line_count;
    const knight_board *board = inquiry->options->board;
    bool may_be_tsplib = board && !kn_is_infinite(board) && !inquiry->board && !inquiry->layout;
    if (kn_is_off_grid(inquiry) || (may_be_tsplib && kn_has_tour_section(passage)))
        return setting.goes_on ? KNIGHT_OK
                               : kn_read_off_grid(inquiry, passage, setting, text->found);
    if (!setting.goes_on && !setting.has_company)
        KN_TRY(kn_try_box(inquiry, passage, setting, text->found, &is_box));
    return is_box ? KNIGHT_OK
                  : kn_judge_passage(inquiry, passage, setting, text->found, lines_done);
}

static knight_status judge_passage(reader *text, bool goes_on) {
    const kn_inquiry *inquiry = text->inquiry;
    kn_passage *passage = &text->passage;
    size_t done, count = text->found->count;
    text->setting.goes_on = goes_on;
    KN_TRY(read_passage(text, &done));
    if (inquiry->options->strict && text->setting.has_company && passage->item_count &&
        text->found->count == count) {
        kn_explain_at(&inquiry->text->lines, text->setting.first_number, 1, KN_ONE_TOUR_ONLY);
        KN_TRY(kn_find_unreadable(inquiry, text->setting.first_number, text->found));
    }
    text->setting.has_company |= text->found->count > count;
    text->setting.first_number = kn_line_number(text->setting, done);
    kn_keep_lines(passage, done, passage->line_count);
    text->enough = KN_MAX(STRETCH_BYTES, 4 * passage->size);
    return KNIGHT_OK;
}

/* Judges what stands before a tour in a format of its own, whose head is the passage's last line.
 */
static knight_status judge_up_to_head(reader *text, kn_line plain) {
    kn_keep_lines(&text->passage, 0, text->passage.line_count - 1);
    text->setting.has_company = true;
    KN_TRY(judge_passage(text, false));
    return kn_lex_line(text->inquiry->job, text->inquiry->holes, plain, &text->passage);
}

static knight_status read_moves(reader *text) {
    const kn_inquiry *inquiry = text->inquiry;
    if (text->feed.file && (text->delivers || text->found->count == 0)) {
        KN_TRY(kn_deliver(inquiry, text->found));
        return kn_judge_moves(inquiry, &text->passage, &text->feed);
    }
    kn_explain_at(&inquiry->text->lines, text->feed.number, 1, "%s",
                  text->feed.file ? KN_ONE_TOUR_ONLY
                                  : "the moves after this head need a line of their own");
    return kn_find_unreadable(inquiry, text->feed.number, text->found);
}

static uint64_t hash_of_numbers(const kn_passage *passage, const kn_item_line *line) {
    uint64_t hash = 0;
    for (size_t i = line->first; i < line->end; i++)
        if (kn_is_value(&passage->items[i])) hash += kn_mix((uint64_t)passage->items[i].value);
    return hash;
}

/* Whether a tour may have ended just now. It would be a waste to judge a part of a long one. */
static bool may_be_between_tours(const kn_passage *passage) {
    enum { WHOLE_LINE = 12 };
    const kn_item_line *line = &passage->lines[passage->line_count - 1];
    if (kn_is_blank(line) || line->names > 2) return passage->line_count > 1;
    return passage->line_count > 1 && line->numbers >= WHOLE_LINE &&
           passage->items[line->first].kind <= KN_ITEM_WORD && line->numbers == line[-1].numbers &&
           line->numbers < STRETCH_BYTES / 64 &&
           hash_of_numbers(passage, line) == hash_of_numbers(passage, line - 1);
}

static knight_status add_line(reader *text, kn_line plain, uint64_t number) {
    if (text->passage.line_count == 0) text->setting.first_number = number;
    return kn_lex_line(text->inquiry->job, text->inquiry->holes, plain, &text->passage);
}

static knight_status read_json(reader *text, kn_line raw) {
    const kn_inquiry *inquiry = text->inquiry;
    uint64_t number = text->feed.number;
    KN_SCOPED(kn_json_lines_free) kn_json_lines object = {0};
    KN_SCOPED(kn_findings_free) kn_findings in_object = {0};
    KN_TRY(kn_read_json(inquiry, &text->feed, raw, &object, &in_object));
    if (!object.is_text) {
        text->setting.has_company = true;
        KN_TRY(judge_passage(text, false));
        return kn_move_findings(inquiry->job, &in_object, text->found);
    }
    for (kn_line rest = {object.raw, object.size, false}; rest.text;) {
        KN_TRY(kn_make_plain(inquiry->text, kn_split_line(&rest, text->feed.has_escapes)));
        KN_TRY(add_line(text, inquiry->text->line, number));
    }
    return KNIGHT_OK;
}

static knight_status read_line(reader *text, kn_line raw) {
    const kn_inquiry *inquiry = text->inquiry;
    kn_passage *passage = &text->passage;
    KN_TRY(kn_make_plain(inquiry->text, raw));
    kn_line plain = inquiry->text->line;
    bool is_thought = text->feed.is_thought;
    if (kn_is_json_head(plain) && !inquiry->is_json_text && !is_thought)
        return read_json(text, raw);
    KN_TRY(add_line(text, plain, text->feed.number));
    passage->lines[passage->line_count - 1].is_thought = is_thought;
    if (is_thought) return KNIGHT_OK;
    bool is_moves = kn_is_moves_head(passage);
    if (is_moves || kn_is_judge_answer(inquiry, passage)) {
        KN_TRY(judge_up_to_head(text, plain));
        KN_TRY(is_moves ? read_moves(text)
                        : kn_read_judge_answer(inquiry, passage, &text->feed, text->found));
        kn_keep_lines(passage, 0, 0);
    } else if (text->delivers && passage->size > text->enough && may_be_between_tours(passage)) {
        KN_TRY(judge_passage(text, true));
    }
    return KNIGHT_OK;
}

static knight_status read_text(reader *text) {
    text->feed.job = text->inquiry->job;
    text->feed.hole_marks = text->inquiry->options->hole_marks;
    text->enough = STRETCH_BYTES;
    for (;;) {
        kn_line raw;
        KN_TRY(kn_next_line(&text->feed, &raw));
        if (!raw.text) return judge_passage(text, false);
        KN_TRY(read_line(text, raw));
        if (text->delivers && text->found->count) KN_TRY(kn_deliver(text->inquiry, text->found));
    }
}

static void reader_free(reader *text) {
    kn_free(text->feed.clean);
    kn_passage_free(&text->passage);
}

knight_status kn_read_within_line(const kn_inquiry *inquiry, kn_line line, uint64_t number,
                                  bool has_escapes, bool has_company, kn_findings *found) {
    KN_SCOPED(reader_free)
    reader text = {inquiry,
                   {.has_escapes = has_escapes, .number = number},
                   found,
                   .setting = {number, .is_one_line = true, .has_company = has_company}};
    /* The breaks within a JSON string would spoil the object, so that is read whole first. */
    *(has_escapes && kn_is_json_head(line) ? &text.feed.held : &text.feed.rest) = line;
    return read_text(&text);
}

knight_status kn_require_tours(const kn_inquiry *inquiry, uint64_t line, kn_findings *found) {
    const kn_lines *lines = &inquiry->text->lines;
    if (found->count == 0 && inquiry->layout) {
        kn_explain_at(lines, line, 1, "this cannot be read as %s%s",
                      kn_layout_name(inquiry->layout),
                      inquiry->layout == KNIGHT_LAYOUT_NUMBERS && !inquiry->options->board
                          ? " of squares without a board"
                          : "");
    } else if (found->count == 0) {
        kn_explain_at(lines, line, 1,
                      "there is no tour here: expected a grid of numbers, chess names, "
                      "pairs of coordinates, moves or JSON");
    } else if (found->count > 1 && inquiry->options->strict) {
        line = found->all[1].tour.line;
        kn_explain_at(lines, found->all->refusal ? found->all->tour.line : line, 1,
                      KN_ONE_TOUR_ONLY);
        kn_clear_findings(found);
    } else {
        return KNIGHT_OK;
    }
    return kn_find_unreadable(inquiry, line, found);
}

static knight_status read_file(const kn_inquiry *inquiry) {
    kn_lines *lines = &inquiry->text->lines;
    const kn_checker *checker = inquiry->checker;
    KN_SCOPED(kn_findings_free) kn_findings found = {0};
    KN_SCOPED(reader_free)
    reader text = {inquiry, {.file = lines}, &found, .delivers = !inquiry->options->strict};
    do {
        KN_TRY(kn_read_line(lines, &text.feed.held));
    } while (text.feed.held.text && text.feed.held.size == 0);
    bool is_taken = false;
    if (text.feed.held.text)
        KN_TRY(checker->offer_input(checker->user, lines, text.feed.held, &is_taken));
    if (is_taken) return KNIGHT_OK;
    KN_TRY(read_text(&text));
    if (found.count || !text.setting.has_company) KN_TRY(kn_require_tours(inquiry, 1, &found));
    return kn_deliver(inquiry, &found);
}

knight_status kn_read_tours(knight_job *job, knight_source source, const kn_checker *checker) {
    const knight_check_options *options = checker->options;
    const char *marks = options->hole_marks ? options->hole_marks : "";
    KN_SCOPED(kn_tokenizer_close) kn_tokenizer text = {0};
    kn_hole_marks holes;
    kn_inquiry inquiry = {job, checker, options, &holes, &text, .layout = options->layout};
    kn_tokenizer_open(&text, job, source);
    KN_TRY(kn_make_plain(&text, (kn_line){marks, strlen(marks), false}));
    kn_parse_hole_marks(text.line, &holes);
    return options->each_line ? kn_read_each_line(&inquiry) : read_file(&inquiry);
}
