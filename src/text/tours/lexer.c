/* Cuts a line into items (passage.h). A NUL stands before and after the line, so a look at the
 * character beside any other needs no bounds; strchr finds that NUL in every set. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/random.h"
#include "text/tours/passage.h"

enum { ALPHABET = 26, LONGEST_FILE = 6, USUAL_ITEMS = 256 };

typedef struct lexer {
    knight_job *job;
    const kn_hole_marks *holes;
    kn_passage *passage;
    kn_item_line *line;
    const char *first, *at, *end;
    knight_status status; /* sticks after a failure of memory */

    kn_lex_item next;          /* the punctuation since the last item */
    bool may_be_empty;         /* a separator here would close an empty cell */
    bool tabs_part;            /* they are the line's only separators */
    unsigned brackets, angles; /* that are open on this line */
    int64_t ordinal;           /* the last on this line */
    size_t longest_file;       /* in letters; 0 until that matters */
} lexer;

static bool is_foreign(char c) { return c & KN_FIRST_STAND_IN; }

static const char *past(const char *at, bool belongs(char)) {
    while (belongs(*at)) at++;
    return at;
}

static const char *past_prefix(const char *at, const char *prefix) {
    return *at == *prefix && strncmp(at, prefix, strlen(prefix)) == 0 ? at + strlen(prefix) : NULL;
}

static kn_lex_item *last_on_line(const lexer *lex) {
    kn_passage *passage = lex->passage;
    return passage->item_count > lex->line->first ? &passage->items[passage->item_count - 1] : NULL;
}

/* Adds the characters up to `end` as an item. */
static inline void take(lexer *lex, kn_item_kind kind, int64_t value, const char *end) {
    kn_passage *passage = lex->passage;
    if (passage->item_count == passage->item_capacity && lex->status == KNIGHT_OK)
        lex->status = kn_reserve(lex->job, &passage->items, &passage->item_capacity,
                                 passage->item_count + 1, sizeof(kn_lex_item));
    if (lex->status == KNIGHT_OK) {
        kn_lex_item *item = &passage->items[passage->item_count++];
        *item = lex->next;
        item->value = value;
        item->column = (uint32_t)(lex->at - lex->first);
        item->width = (uint8_t)KN_MIN(end - lex->at, UINT8_MAX);
        item->kind = (uint8_t)kind;
    }
    lex->line->numbers += kind == KN_ITEM_NUMBER;
    lex->line->names += kind == KN_ITEM_NAME;
    lex->line->has_marks |= kind == KN_ITEM_MARK;
    lex->next = (kn_lex_item){0};
    lex->may_be_empty = false;
    lex->at = end;
}

/* ---- Words ---- */

/* A line's wording is a Bloom filter, and so the same however often each word comes. */
static void take_word(lexer *lex, int64_t hash, const char *end) {
    uint64_t bits = kn_mix((uint64_t)hash + 1);
    lex->line->wording |= 1U << bits % 32 | 1U << bits / 32 % 32 | 1U << bits / 1024 % 32;
    lex->line->words++;
    take(lex, KN_ITEM_WORD, hash, end);
}

static kn_sense sense_of(const char *text, size_t size) {
    enum { LONGEST = 9 };
    static const char *const words[] = {
        [KN_SENSE_COLUMN] = " col column file ",
        [KN_SENSE_FROM] = " from start starts starting started begin begins beginning ",
        [KN_SENSE_TO] = " to then back finally again ",
        [KN_SENSE_NOT] = " not no cannot ",
        [KN_SENSE_STEP] = " move step square position next last final end ",
        [KN_SENSE_TITLE] = " tour route path ",
        [KN_SENSE_COUNT] = " solution case board size code status "};
    char word[LONGEST + 3] = " ";
    for (size_t i = 0; i < size && size <= LONGEST; i++) word[i + 1] = (char)(text[i] | ' ');
    word[KN_MIN(size, LONGEST) + 1] = ' ';
    for (kn_sense sense = KN_SENSE_COLUMN; size <= LONGEST && sense < KN_LENGTH(words); sense++)
        if (strstr(words[sense], word)) return sense;
    /* The keys "x" and "c" of JSON, and the end of "can't". */
    if (size == 1 && text[-1] == '"' && strchr("xc", *text)) return KN_SENSE_COLUMN;
    return size == 1 && text[-1] == '\'' && *text == 't' ? KN_SENSE_NOT : KN_SENSE_NONE;
}

static void take_text(lexer *lex, const char *end) {
    const char *text = lex->at;
    size_t size = (size_t)(end - text);
    int64_t mark = kn_cell_of_mark(lex->holes, text, size);
    if (size == 3 && strncasecmp(text, "end", size) == 0 && end[strspn(end, " ")] == '|')
        mark = KN_LAST_STEP;
    bool is_key = *end == '=' || *end == ':' || ((*end == '"' || *end == '\'') && end[1] == ':');
    if (mark && !is_key) {
        take(lex, KN_ITEM_MARK, mark, end);
        return;
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) hash = hash * 31 + (uint8_t)(text[i] | ' ');
    lex->next.sense = (uint8_t)sense_of(text, size);
    /* A message should quote all of "-oops". */
    if (text[-1] == '-' && text[-2] == ' ') lex->at--;
    if (size == 1 && !is_foreign(*text))
        take(lex, KN_ITEM_LETTER, *text | ' ', end);
    else
        take_word(lex, (int64_t)(hash >> 1), end);
}

/* ---- Numbers ---- */

/* The end of a log's date or time of day, or NULL. In a pattern, 9 is any digit. */
static const char *past_stamp(const char *at) {
    static const char *const patterns[] = {"9999-99-99T99:99:99", "9999-99-99", "9999/99/99",
                                           "99:99:99"};
    for (size_t i = 0; i < KN_LENGTH(patterns) && at[-1] != ':'; i++) {
        const char *end = at, *wanted = patterns[i];
        while (*wanted == '9' ? kn_is_digit(*end) : *wanted && *end == *wanted) wanted++, end++;
        if (*wanted || (*end == ':' && kn_is_digit(end[1]))) continue;
        bool has_fraction = (*end == '.' || *end == ',') && past(end + 1, kn_is_digit) > end + 3;
        return has_fraction ? past(end + 1, kn_is_digit) : end;
    }
    return NULL;
}

/* "3:", "#3", "3)" and "3.", but not the last number of a sentence, nor NumPy's "3. 7." */
static bool is_ordinal(const lexer *lex, int64_t value, const char *end) {
    if (lex->at[-1] == '#') return true;
    /* Nor the square in "from 2,3:" or "to 12." */
    const kn_lex_item *before = last_on_line(lex);
    const kn_lex_item *word =
        before && lex->at[-1] == ',' && lex->line->words && kn_is_value(before) ? before - 1
                                                                                : before;
    if (word && !word->is_label && !word->ends_clause && *end != ')' &&
        (word->sense == KN_SENSE_FROM || word->sense == KN_SENSE_TO))
        return false;
    if (*end == ':') return !kn_is_digit(end[1]);
    if (*end == ')') return !lex->brackets;
    if (*end != '.') return false;
    const char *rest = end + strspn(end, ". ");
    if (!kn_is_alphanumeric(*rest) && !is_foreign(*rest) && (!*rest || !strchr("([{<\"'`", *rest)))
        return false;
    if (kn_is_digit(*rest) && *past(rest, kn_is_digit) == '.') return false;
    if (!before || lex->line->numbers == 0 || value - 1 == lex->ordinal) return true;
    if (before->is_label && value <= 1) return true;
    if (kn_is_word(before) || strchr(",-:;", lex->at[-1])) return false;
    return !kn_is_letter(*rest) || before->kind != KN_ITEM_NUMBER;
}

/* Past a fraction and an exponent, if they follow. */
static const char *past_fraction(const char *end) {
    while (*end == '.' && kn_is_digit(end[1])) end = past(end + 1, kn_is_digit);
    bool has_exponent = (*end | ' ') == 'e' && end[1] == '+' && kn_is_digit(end[2]);
    return has_exponent ? past(end + 2, kn_is_digit) : end;
}

static bool is_ordinal_suffix(const char *at, const char *end) {
    return end - at == 2 && (!memcmp(at, "st", 2) || !memcmp(at, "nd", 2) || !memcmp(at, "rd", 2) ||
                             !memcmp(at, "th", 2));
}

/* Whether the word after a number makes it a count: "36 squares", "35 moves" or "(12 ms)". Not in
 * "2,3 moves to 4,4", nor in "column 4 moves: 12". */
static bool is_count(const char *first, const char *end) {
    if (*end != ' ' || !kn_is_letter(end[1])) return false;
    const char *word = end + 1, *after = past(word, kn_is_letter);
    if (past_prefix(word, "squares")) return true;
    if (first[-1] == '(' && *after == ')') return after > word + 1;
    if (!past_prefix(word, "moves") && !past_prefix(word, "steps")) return false;
    return *after == ',' || !strpbrk(after, "0123456789");
}

static void take_whole(lexer *lex, int64_t value, const char *end) {
    take(lex, KN_ITEM_NUMBER,
         KN_MAX(KN_MIN(value, KN_FARTHEST_NUMBER + 1), -KN_FARTHEST_NUMBER - 1), end);
}

/* Whatever begins with a digit and is no number or name counts as one and the same word, so that
 * lines which differ only in a time or a size have the same wording. */
static void take_number(lexer *lex) {
    int64_t value;
    const char *digits_end = kn_read_decimal(lex->at, lex->end, &value);
    if (is_count(lex->at, digits_end)) {
        take_word(lex, 0, digits_end);
        return;
    }
    char next = *digits_end;
    if (next == ' ' || next == ',' || !next || next == ']' || (next == ')' && lex->brackets)) {
        lex->next.is_ordinal = lex->at[-1] == '#';
        take_whole(lex, value, digits_end);
        return;
    }
    const char *stamp = strchr("-/:", *digits_end) ? past_stamp(lex->at) : NULL;
    const char *end = past_fraction(past(lex->at + 1, kn_is_digit));
    /* A range, as MiniZinc writes the indices of a list. */
    if (end[0] == '.' && end[1] == '.' && kn_is_digit(end[2])) stamp = past(end + 2, kn_is_digit);
    const char *word_end = past(end, kn_is_alphanumeric);
    if (word_end == digits_end + 1 && digits_end - lex->at <= 2 && *end >= 'a' && *end <= 'h') {
        take(lex, KN_ITEM_NAME, KN_RANKS * (*end - 'a') + value, word_end);
    } else if (stamp || !kn_parse_whole(lex->at, end, &value) ||
               (word_end > end && !is_ordinal_suffix(end, word_end))) {
        take_word(lex, 0, stamp ? stamp : word_end);
    } else {
        lex->next.is_ordinal = word_end > end || is_ordinal(lex, value, end);
        if (lex->next.is_ordinal) lex->ordinal = value;
        take_whole(lex, value, word_end);
    }
}

/* Not the dash in "0-11", "--1" or "-1-". */
static bool is_minus_sign(const char *at) {
    return *at == '-' && kn_is_digit(at[1]) && !kn_is_alphanumeric(at[-1]) && at[-1] != '-' &&
           at[-1] != ')' && *past(at + 1, kn_is_digit) != '-';
}

/* ---- Chess names ---- */

/* Reads a name such as c2, and returns its end; or NULL. Letters of both cases make a word. */
static inline const char *read_name(const char *at, const char *end, size_t longest_file,
                                    int64_t *value) {
    const char *first = at;
    int64_t file = 0, rank;
    for (; kn_is_letter(*at); at++) {
        if ((*at ^ *first) & ' ' || (size_t)(at - first) == longest_file) return NULL;
        file = file * ALPHABET + (*at | ' ') - 'a' + 1;
    }
    const char *after = kn_read_decimal(at, end, &rank);
    if (at == first || after == at || rank >= KN_RANKS) return NULL;
    *value = KN_RANKS * (file - 1) + rank;
    return after;
}

/* Whether the letters and digits from here on are nothing but names, as "A1C2" is. */
static bool are_names(const lexer *lex, const char *at, size_t longest_file) {
    int64_t value;
    while (at && kn_is_alphanumeric(*at)) at = read_name(at, lex->end, longest_file, &value);
    return at != NULL;
}

/* "run3" and "step12" are words with numbers, except on a line that is nothing but names. Files of
 * four letters need a board so wide that its line is long too. */
static size_t longest_file_on_line(const lexer *lex) {
    enum { USUAL = 2, LONG_LINE = 1000 };
    size_t longest = lex->end - lex->first < LONG_LINE ? USUAL + 1 : LONGEST_FILE;
    for (const char *at = lex->first; at < lex->end; at = past(at, kn_is_alphanumeric) + 1)
        if (!are_names(lex, at, longest)) return USUAL;
    return longest;
}

/* "r1c2", as spreadsheets and sudoku solvers name a square, is two numbers. */
static bool take_row_and_column(lexer *lex) {
    int64_t row, col;
    const char *middle = kn_read_decimal(lex->at + 1, lex->end, &row);
    if ((*lex->at | ' ') != 'r' || middle == lex->at + 1 || (*middle | ' ') != 'c') return false;
    const char *end = kn_read_decimal(middle + 1, lex->end, &col);
    if (end == middle + 1 || kn_is_letter(*end)) return false;
    take_whole(lex, row, middle);
    take_whole(lex, col, end);
    return true;
}

static void take_letters(lexer *lex) {
    const char *at = lex->at, *end = past(at, kn_is_letter);
    size_t letters = (size_t)(end - at);
    if (!kn_is_digit(*end)) {
        take_text(lex, *end == '/' && kn_is_letter(end[1]) ? past(end + 1, kn_is_letter) : end);
        return;
    }
    if ((*at | ' ') == 'r' && take_row_and_column(lex)) return;
    /* The piece has a capital of its own in each language, and may capture. */
    if (letters >= 2 && letters <= 3 && *at < 'a' && end[-1] >= 'a' &&
        (letters == 2 || at[1] == 'x' || at[1] == 't'))
        at = end - 1;
    if (end - at > 2 && !lex->longest_file) lex->longest_file = longest_file_on_line(lex);
    size_t longest = KN_MAX(lex->longest_file, 2);
    int64_t value;
    const char *after = read_name(at, lex->end, longest, &value);
    if (!after || !are_names(lex, after, longest)) {
        /* The digits of "int64" are no number, but those of "step12" are. */
        bool is_type = letters >= 3 && letters <= 4 && memcmp(end - 3, "int", 3) == 0;
        take_text(lex, is_type ? past(end, kn_is_digit) : end);
        return;
    }
    do take(lex, KN_ITEM_NAME, value, after);
    while (kn_is_letter(*after) && (after = read_name(after, lex->end, longest, &value)));
}

/* ---- Punctuation ---- */

/* For one that has just been passed. */
static inline void note_separator(lexer *lex, char c) {
    /* A bar at the start of a line, or doubled, is a frame. */
    if (lex->may_be_empty && (c != '|' || (lex->next.follows_comma && lex->at[-2] != '|')))
        take(lex, KN_ITEM_EMPTY, KN_CELL_EMPTY, lex->at);
    const kn_lex_item *before = last_on_line(lex);
    lex->may_be_empty = !before || !before->closes;
    lex->line->ends_open = c != '|';
    lex->next.follows_comma = true;
    lex->next.follows_semicolon |= c == ';';
}

/* A bracket may close on a later line. */
static void note_closing(const lexer *lex) {
    kn_passage *passage = lex->passage;
    if (!passage->items || passage->item_count == 0) return;
    kn_lex_item *item = &passage->items[passage->item_count - 1];
    item->ends_list |= item->closes;
    item->closes = true;
}

static void note_punctuation(lexer *lex) {
    char c = *lex->at++;
    kn_lex_item *before = last_on_line(lex);
    bool closes_angle = c == '>' && lex->angles && lex->at[-2] != '-' && lex->at[-2] != '=';
    if (c == ',' || c == ';' || c == '|' || c == '&' || (c == '\t' && lex->tabs_part)) {
        note_separator(lex, c);
    } else if (c != '\t' && c != '"' && c != '\'') {
        lex->may_be_empty = false;
        lex->line->is_rule |= c == '[' || c == ']' || c == '{' || c == '}';
    }
    if (c == '(' || c == '[' || c == '{' || c == '<') {
        lex->next.opens = lex->line->has_opening = true;
        ++*(c == '<' ? &lex->angles : &lex->brackets);
    } else if (c == ')' || c == ']' || c == '}' || closes_angle) {
        unsigned *open = closes_angle ? &lex->angles : &lex->brackets;
        if (c != ')' || *open || !before || !before->is_ordinal) note_closing(lex);
        *open -= *open > 0;
        lex->next.opens = false;
    } else if (before && (c == ':' || (c == '=' && *lex->at != '>'))) {
        before->is_label = before->kind != KN_ITEM_NUMBER || !kn_is_digit(*lex->at);
    } else if (before && (c == '.' || c == '!' || c == '?')) {
        before->ends_clause |= *lex->at == ' ' && !before->is_ordinal;
    }
}

/* A character that stands alone between blanks or separators, perhaps repeated; its end, or NULL.
 */
static const char *past_lone_mark(const lexer *lex) {
    static const char *const edges = " \t,;|&[]()\"'{}";
    const char *at = lex->at, *end = at;
    bool is_known = *at == '.' || *at == '-' || *at == '_' || *at == '?' || *at == '*' ||
                    *at == '#' || is_foreign(*at) || lex->holes->characters[(unsigned char)*at];
    if (!is_known || !strchr(edges, at[-1]) || at[-1] == *at) return NULL;
    bool is_full_stop = *at == '.' && at[-1] && strchr(")]}", at[-1]);
    while (*end == *at) end++;
    return !is_full_stop && strchr(edges, *end) ? end : NULL;
}

static void take_other(lexer *lex) {
    const char *at = lex->at, *end = past_lone_mark(lex);
    if (end) {
        int64_t mark = kn_cell_of_mark(lex->holes, at, (size_t)(end - at));
        take(lex, KN_ITEM_MARK, mark ? mark : KN_CELL_OTHER, end);
    } else if (is_minus_sign(at)) {
        take_number(lex);
    } else if (is_foreign(*at)) {
        take_text(lex, past(at, is_foreign));
    } else if ((end = past_prefix(at, "#DIV/0!"))) {
        take_word(lex, 0, end); /* a spreadsheet's error, with a digit in it */
    } else {
        note_punctuation(lex);
    }
}

/* ---- Lines ---- */

/* The tag of PGN that sets up a position: its size, and the square of its one knight. */
static void take_position(lexer *lex, const char *at) {
    int64_t ranks = 1, files = 0, file = 0, knights = 0, row = 0, col = 0;
    while (*at && !strchr(" \"", *at) && file < KNIGHT_MAX_SIDE) {
        int64_t empty = 1;
        if ((*at | ' ') == 'n') knights++, row = ranks, col = file;
        ranks += *at == '/';
        bool ends_rank = *at == '/';
        at = kn_is_digit(*at) ? kn_read_decimal(at, lex->end, &empty) : at + 1;
        file = ends_rank ? 0 : file + KN_MIN(empty, KNIGHT_MAX_SIDE);
        files = KN_MAX(files, file);
    }
    if (knights != 1 || files > KNIGHT_MAX_SIDE / 2) return;
    lex->next.sense = KN_SENSE_POSITION;
    take_word(lex, KN_RANKS * (files - 1) + ranks, lex->at + strlen("[FEN"));
    take(lex, KN_ITEM_NAME, KN_RANKS * col + ranks - row + 1, lex->end);
}

/* The headers of other programs hold numbers that must not pass for squares. */
static void take_header(lexer *lex) {
    const char *position = past_prefix(lex->at, "[FEN \"");
    const char *dimension = past_prefix(lex->at, "DIMENSION");
    if (position) take_position(lex, position);
    if (!dimension) return;
    int64_t count;
    const char *end = kn_read_decimal(dimension + strspn(dimension, " :"), lex->end, &count);
    lex->next.sense = KN_SENSE_DIMENSION;
    take_word(lex, count, end);
}

/* A frame may have a comment mark before it. Short dashes between bars are a row of gaps, except
 * where Markdown wants a rule: under the first row of a table. */
static bool is_frame(const lexer *lex) {
    if (kn_is_alphanumeric(lex->end[-1])) return false;
    const char *at = lex->first + strspn(lex->first, "#/%>*; ");
    kn_rule rule = kn_rule_of((kn_line){at, (size_t)(lex->end - at), false});
    const kn_item_line *line = lex->line;
    size_t above = lex->passage->line_count - 1;
    bool is_second = above >= 1 && line[-1].end > line[-1].first &&
                     (above == 1 || !strchr(lex->passage->text + line[-2].text, '|'));
    return rule == KN_RULE || (rule == KN_RULE_OR_GAPS && is_second);
}

/* A comment mark alone, an underline or a spreadsheet's row of separators is an empty line. A lone
 * X or dot is a row, in a grid of one column. */
static bool holds_nothing(const lexer *lex) {
    const kn_lex_item *items = lex->passage->items;
    size_t marks = 0;
    for (size_t i = lex->line->first; i < lex->passage->item_count; i++) {
        if (items[i].kind == KN_ITEM_EMPTY) continue;
        bool is_cell = items[i].width == 1 && strchr("X.", lex->first[items[i].column]);
        if (items[i].kind != KN_ITEM_MARK || is_cell || marks++) return false;
    }
    return true;
}

static void take_all(lexer *lex) {
    lex->tabs_part =
        memchr(lex->first, '\t', (size_t)(lex->end - lex->first)) && !strpbrk(lex->first, ",;|([{");
    take_header(lex);
    while (lex->at < lex->end) {
        char c = *lex->at;
        if (c == ' ')
            lex->at++;
        else if (kn_is_digit(c))
            take_number(lex);
        else if (kn_is_letter(c))
            take_letters(lex);
        else if (c == ',')
            note_separator(lex, *lex->at++);
        else
            take_other(lex);
    }
}

knight_status kn_lex_line(knight_job *job, const kn_hole_marks *holes, kn_line plain,
                          kn_passage *passage) {
    size_t start = KN_MAX(passage->size, 1);
    if ((uint64_t)start + plain.size >= UINT32_MAX)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a tour of more than 4 GiB must be written as moves");
    KN_TRY(kn_reserve(job, &passage->text, &passage->text_capacity, start + plain.size + 1, 1));
    KN_TRY(kn_reserve(job, &passage->lines, &passage->line_capacity, passage->line_count + 1,
                      sizeof *passage->lines));
    KN_TRY(kn_reserve(job, &passage->items, &passage->item_capacity,
                      KN_MIN(plain.size / 2, USUAL_ITEMS) + 1, sizeof *passage->items));
    char *text = memcpy(passage->text + start, plain.text, plain.size);
    text[-1] = text[plain.size] = '\0';
    passage->size = start + plain.size + 1;

    kn_item_line *line = &passage->lines[passage->line_count++];
    *line = (kn_item_line){.text = (uint32_t)start, .first = (uint32_t)passage->item_count};
    lexer lex = {job,
                 holes,
                 passage,
                 line,
                 text,
                 text,
                 text + plain.size,
                 .may_be_empty = true,
                 .ordinal = INT64_MAX};
    lex.next.opens = line->has_opening = passage->is_open;
    line->is_rule = is_frame(&lex);
    if (!line->is_rule) take_all(&lex);
    if (holds_nothing(&lex)) passage->item_count = line->first;
    line->end = (uint32_t)passage->item_count;
    line->ends_open &= lex.may_be_empty;
    line->is_rule &= line->first == line->end;
    passage->is_open = lex.next.opens;
    if (line->end > line->first) passage->items[line->end - 1].ends_clause = true;
    return lex.status;
}
