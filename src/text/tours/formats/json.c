/* JSON objects: our own format, and others with a list of squares or a grid. Lists without objects
 * are left to the readers of text, which also take them as Python and C write them.
 *
 * Text knows nothing of keys such as "size" and "closed". So an object goes back to the text reader
 * only if jansson has read it, and it has no such key or no tour. Any other is judged here, or is
 * unreadable. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/scoped.h"
#include "text/tours/formats/formats.h"
#include "text/tours/formats/json_board.h"
#include "text/tours/formats/off_grid.h"
#include "text/tours/keys.h"

typedef struct document {
    const kn_inquiry *inquiry;
    kn_findings *found;
    uint64_t line;
    bool is_beyond_doubt; /* it must not be read again as text */
} document;

/* The keys that say what the tour is a tour of, and those that it may stand under. */
static const char *const CLAIM_KEYS[] = {"version",    "rows", "cols",   "size",  "n",
                                         "board_size", "wrap", "leaper", "holes", "closed"};
static const char *const LIST_KEYS[] = {"squares", "tour",     "path", "route",
                                        "moves",   "solution", "grid", "board"};

#define BAD_FIELD(doc, ...) KN_BAD_TEXT(&(doc)->inquiry->text->lines, (doc)->line, 1, __VA_ARGS__)

/* A key that changes the board, where there is none to change and no option stands in for it. */
static const char *key_without_size(const json_t *root, const knight_check_options *options) {
    knight_square legs;
    if (options->board) return NULL;
    if (json_array_size(json_object_get(root, "holes"))) return "holes";
    if (!options->leaper && !options->piece &&
        kn_json_pair(json_object_get(root, "leaper"), &legs) &&
        (KN_MIN(legs.row, legs.col) != 1 || KN_MAX(legs.row, legs.col) != 2))
        return "leaper";
    const char *wrap = kn_json_text(json_object_get(root, "wrap"));
    return !options->wrap && *wrap && strcmp(wrap, "none") != 0 ? "wrap" : NULL;
}

static knight_status read_pairs(const document *doc, const json_t *list, const kn_inquiry *claims) {
    int64_t first_step, step;
    bool has_steps = kn_json_whole(json_object_get(json_array_get(list, 0), "step"), &first_step);
    for (size_t i = 1; has_steps && i < json_array_size(list); i++)
        if (kn_json_whole(json_object_get(json_array_get(list, i), "step"), &step) &&
            step != first_step + (int64_t)i)
            return BAD_FIELD(doc, "the \"step\" of square %zu does not agree with its place",
                             i + 1);
    kn_written tour = {KN_AS_PAIRS, .line = doc->line, .count = json_array_size(list)};
    tour.cells = kn_alloc_raw(claims->job, 2 * tour.count, sizeof *tour.cells);
    if (!tour.cells) return kn_no_memory();
    for (size_t i = 0; i < tour.count; i++) {
        knight_square square;
        if (!kn_json_pair(json_array_get(list, i), &square)) {
            kn_free(tour.cells);
            return BAD_FIELD(doc, "square %zu is not a pair of whole numbers", i + 1);
        }
        tour.cells[2 * i] = square.row;
        tour.cells[2 * i + 1] = square.col;
    }
    return kn_find_tour(claims, tour, (kn_fit){0}, doc->found);
}

/* A string as it is, and any other value as JSON. `found` must be freed. */
static knight_status read_as_text(const document *doc, const json_t *value, kn_inquiry claims,
                                  bool has_company, kn_findings *found) {
    char *dump = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    const char *text = dump ? dump : json_string_value(value);
    if (!text) return KN_FAIL(claims.job, KNIGHT_SYSTEM_ERROR, "out of memory");
    claims.is_json_text = dump != NULL;
    kn_line line = {text, dump ? strlen(dump) : json_string_length(value), false};
    knight_status status = kn_read_within_line(&claims, line, doc->line, false, has_company, found);
    free(dump);
    return status;
}

static bool is_claim(const char *key) {
    for (size_t i = 0; i < KN_LENGTH(CLAIM_KEYS); i++)
        if (strcmp(key, CLAIM_KEYS[i]) == 0) return true;
    return false;
}

/* Our own format counts from 0, and so do listed holes. Other objects count as the user says. */
static bool counts_from_one(const json_t *root, const knight_check_options *options) {
    if (json_object_get(root, "version") || json_object_get(root, "holes")) return false;
    return options->origin ? *options->origin == 1 : options->board && options->board->origin;
}

static knight_status read_claims(const document *doc, const json_t *root, kn_inquiry *claims) {
    const json_t *closed = json_object_get(root, "closed");
    if (json_number_value(json_object_get(root, "version")) > KN_LATEST_JSON)
        return BAD_FIELD(doc, "this is a later version of the format than this release knows");
    knight_status status = kn_json_board(doc->inquiry->job, root, &claims->board);
    if (status == KNIGHT_BAD_INPUT)
        return BAD_FIELD(doc, "%s", knight_job_message(doc->inquiry->job));
    KN_TRY(status);
    const char *stray = claims->board ? NULL : key_without_size(root, doc->inquiry->options);
    if (stray) return BAD_FIELD(doc, "\"%s\" needs the board's size beside it", stray);
    if (claims->board && kn_is_grid(claims->board))
        claims->board->origin = counts_from_one(root, doc->inquiry->options);
    if (!closed || json_is_null(closed)) return KNIGHT_OK;
    int64_t truth = json_is_true(closed);
    if (!json_is_boolean(closed) && (!kn_json_whole(closed, &truth) || truth < 0 || truth > 1))
        return BAD_FIELD(doc, "\"closed\" must be true or false");
    claims->closure = truth ? KNIGHT_CLOSED : KNIGHT_OPEN;
    return KNIGHT_OK;
}

/* NULL if no usual key has a list, or if it holds pairs as strings, or records of steps. */
static const json_t *list_of(const json_t *root) {
    knight_square square;
    for (size_t i = 0; i < KN_LENGTH(LIST_KEYS); i++) {
        const json_t *list = json_object_get(root, LIST_KEYS[i]), *first = json_array_get(list, 0);
        if (strchr(kn_json_text(first), ',')) return NULL;
        if (first) return !json_is_object(first) || kn_json_pair(first, &square) ? list : NULL;
    }
    return NULL;
}

/* Whether it, or an object within, makes a claim about a tour that it may hold. */
static bool has_claim(json_t *value) {
    const char *key;
    size_t index;
    json_t *member;
    if (!json_is_object(value) && !json_is_array(value)) return false;
    json_object_foreach(value, key, member) {
        bool is_telling = kn_is_telling_key((kn_line){key, strlen(key), false});
        if (is_claim(key) || is_telling || has_claim(member)) return true;
    }
    json_array_foreach(value, index, member) {
        if (has_claim(member)) return true;
    }
    return false;
}

/* Only a flat list leaves its layout open, so only there does the user's count. */
static knight_status read_list(document *doc, const json_t *root, const json_t *list,
                               kn_inquiry claims) {
    const json_t *first = json_array_get(list, 0);
    if (kn_is_off_grid(&claims) && json_is_object(first))
        return BAD_FIELD(doc, "a square of a box is a list of numbers, and a vertex is a number");
    bool has_squares = list == json_object_get(root, "squares");
    if (kn_is_off_grid(&claims) && has_squares)
        claims.layout = KNIGHT_LAYOUT_PAIRS;
    else if (json_is_object(first) || (has_squares && json_is_array(first)))
        return read_pairs(doc, list, &claims);
    else if (!json_is_number(first) && claims.layout <= KNIGHT_LAYOUT_NUMBERS)
        claims.layout = KNIGHT_LAYOUT_ANY;
    KN_SCOPED(kn_findings_free) kn_findings found = {0};
    KN_TRY(read_as_text(doc, list, claims, false, &found));
    if (found.count == 0) return BAD_FIELD(doc, "this object's list holds no squares");
    if (found.all->refusal) return KN_FAIL(claims.job, KNIGHT_BAD_INPUT, "%s", found.all->refusal);
    return kn_move_findings(claims.job, &found, doc->found);
}

/* A tour may be in a string, in records of its steps, or under a key of any name. A square or a
 * move alone is a record of one step, whose "n" is no size. */
static knight_status read_under_claims(document *doc, const json_t *value,
                                       const kn_inquiry *claims) {
    KN_SCOPED(kn_findings_free) kn_findings found = {0};
    KN_TRY(read_as_text(doc, value, *claims, true, &found));
    bool has_moves = false, has_refusal = false;
    for (size_t i = 0; i < found.count; i++) {
        has_moves |=
            found.all[i].fit.legal > 1 || (!found.all[i].refusal && !found.all[i].fit.steps);
        has_refusal |= found.all[i].refusal != NULL;
    }
    if (!has_moves) return KNIGHT_OK;
    doc->is_beyond_doubt = true;
    if (has_refusal) return BAD_FIELD(doc, "this object's tour has no certain reading");
    return kn_move_findings(claims->job, &found, doc->found);
}

static knight_status read_object(document *doc, json_t *root, const kn_inquiry *outer);

static knight_status read_member(document *doc, json_t *value, const kn_inquiry *claims) {
    if (!json_is_string(value) && !json_is_array(value) && !json_is_object(value)) return KNIGHT_OK;
    size_t tours = doc->found->count;
    if (has_claim(value)) {
        if (json_is_object(value)) KN_TRY(read_object(doc, value, claims));
        for (size_t i = 0; i < json_array_size(value); i++)
            KN_TRY(read_member(doc, json_array_get(value, i), claims));
    }
    return doc->found->count > tours ? KNIGHT_OK : read_under_claims(doc, value, claims);
}

/* A pair, or a name of the usual files, as a list holds it; "v2" and "o3" are other things.
 * KN_AS_LETTERS if it is neither. */
static kn_notation read_any_square(const json_t *value, knight_square *square) {
    const char *name = kn_json_text(value), *end = name + strlen(name);
    if (kn_json_pair(value, square)) return KN_AS_PAIRS;
    if ((*name | ' ') < 'a' || (*name | ' ') > 'h' || !name[1] ||
        kn_read_decimal(name + 1, end, &square->row) != end)
        return KN_AS_LETTERS;
    *square = (knight_square){-square->row, (*name | ' ') - 'a'};
    return KN_AS_CHESS;
}

/* A further list must be no faulty tour. Any other squares are skipped, with a note. */
static knight_status text_agrees(const document *doc, const json_t *value, const kn_inquiry *claims,
                                 bool *agrees) {
    KN_SCOPED(kn_findings_free) kn_findings found = {0};
    KN_TRY(read_as_text(doc, value, *claims, true, &found));
    bool has_squares = found.skipped_count > 0;
    for (size_t i = 0; i < found.count; i++) {
        kn_fit fit = found.all[i].fit;
        has_squares |= !fit.is_valid;
        *agrees &= fit.is_valid || !kn_fits_well(fit) || json_is_string(value);
    }
    return has_squares ? kn_note_skipped(claims->job, doc->line, doc->found) : KNIGHT_OK;
}

static knight_status member_agrees(const document *doc, kn_line key, const json_t *value,
                                   const kn_inquiry *claims, bool *agrees) {
    const kn_written *tour = &doc->found->all[doc->found->count - 1].tour;
    int64_t number = 1;
    if (strcmp(kn_json_text(value), "closed") == 0)
        return kn_key_agrees(claims, tour, (kn_line){"closed", strlen("closed"), false}, 1, agrees);
    if (json_is_true(value) || kn_json_whole(value, &number))
        return kn_key_agrees(claims, tour, key, number, agrees);
    /* A square can be compared only with steps that are spelt as it is. */
    knight_square square;
    bool is_single = json_array_size(value) == 1;
    kn_notation notation = read_any_square(is_single ? json_array_get(value, 0) : value, &square);
    bool is_alike = notation == (tour->notation == KN_AS_CHESS ? KN_AS_CHESS : KN_AS_PAIRS);
    if (is_alike) {
        /* Pairs may have either coordinate first, where a grid or an object names them. */
        bool may_turn = json_is_object(value) || tour->notation == KN_AS_GRID;
        *agrees = kn_square_agrees(claims, tour, key, square) ||
                  (may_turn &&
                   kn_square_agrees(claims, tour, key, (knight_square){square.col, square.row}));
        return KNIGHT_OK;
    }
    if (notation != KN_AS_LETTERS) return kn_note_skipped(claims->job, doc->line, doc->found);
    return strpbrk(kn_json_text(value), "0123456789") || json_is_array(value) ||
                   json_is_object(value)
               ? text_agrees(doc, value, claims, agrees)
               : KNIGHT_OK;
}

/* The last finding is this object's tour. If that is valid, every other key must agree with it.
 * Without a `list`, all its strings and lists have been read as text already. */
static knight_status check_other_keys(document *doc, json_t *root, const json_t *list,
                                      const kn_inquiry *claims) {
    const kn_finding *last = &doc->found->all[doc->found->count - 1];
    if (last->refusal || last->tour.notation > KN_AS_CHESS || kn_is_off_grid(claims))
        return KNIGHT_OK;
    kn_fit fit = last->fit;
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) {
        bool is_read =
            list ? value == list
                 : json_is_object(value) || json_array_size(value) > 2 || json_is_string(value);
        if (is_claim(key) || kn_is_later_board_key(root, key) || is_read) continue;
        if (!fit.is_valid) KN_TRY(kn_weigh(claims, last->tour, &fit));
        if (!fit.is_valid) break;
        bool agrees = true;
        KN_TRY(member_agrees(doc, (kn_line){key, strlen(key), false}, value, claims, &agrees));
        if (agrees) continue;
        doc->is_beyond_doubt = true;
        kn_keep_findings(doc->found, doc->found->count - 1);
        return BAD_FIELD(doc, "the key %s does not agree with this object's tour",
                         kn_quote(claims->text, key, strlen(key)).text);
    }
    return KNIGHT_OK;
}

static knight_status read_tours(document *doc, json_t *root, const kn_inquiry *claims) {
    const json_t *list = list_of(root);
    bool is_claimed = has_claim(root);
    doc->is_beyond_doubt |= list && (is_claimed || list == json_object_get(root, "squares"));
    size_t tours = doc->found->count;
    if (list) KN_TRY(read_list(doc, root, list, *claims));
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) {
        if (!list && is_claimed && !is_claim(key)) KN_TRY(read_member(doc, value, claims));
    }
    return doc->found->count > tours ? check_other_keys(doc, root, list, claims) : KNIGHT_OK;
}

/* What it does not claim itself, it takes from the object round it. */
static knight_status read_object(document *doc, json_t *root, const kn_inquiry *outer) {
    kn_inquiry claims = *outer;
    claims.board = NULL;
    knight_status status = read_claims(doc, root, &claims);
    doc->is_beyond_doubt |=
        status != KNIGHT_OK || json_object_get(root, "version") || json_object_get(root, "rows");
    knight_board *own = claims.board;
    if (!own) claims.board = outer->board;
    if (status == KNIGHT_OK) status = read_tours(doc, root, &claims);
    knight_board_free(own);
    return status;
}

/* Under `strict`, an object has its claims and one list, and no other key. */
static bool has_only_tour(json_t *object) {
    const char *key;
    json_t *value;
    size_t others = 0;
    json_object_foreach(object, key, value) others +=
        !is_claim(key) && !kn_is_later_board_key(object, key) && value != list_of(object);
    return others == 0;
}

static knight_status read_item(document *doc, json_t *item) {
    if (!json_is_object(item)) return BAD_FIELD(doc, "this list mixes objects with other things");
    if (doc->inquiry->options->strict && !has_only_tour(item)) {
        doc->is_beyond_doubt = true;
        return BAD_FIELD(
            doc,
            "a strict reading takes one tour and nothing more, but this object has other keys");
    }
    size_t tours = doc->found->count;
    if (!kn_is_json_square(item)) KN_TRY(read_object(doc, item, doc->inquiry));
    return doc->found->count > tours ? KNIGHT_OK
                                     : BAD_FIELD(doc, "this object has no list of \"squares\"");
}

static knight_status read_items(document *doc, const json_t *root) {
    if (json_array_size(root) == 1 && json_is_array(json_array_get(root, 0)))
        root = json_array_get(root, 0);
    for (size_t i = 0; i < json_array_size(root); i++)
        KN_TRY(read_item(doc, json_array_get(root, i)));
    return KNIGHT_OK;
}

knight_status kn_read_json(const kn_inquiry *inquiry, kn_feed *feed, kn_line first,
                           kn_json_lines *object, kn_findings *found) {
    assert(found->count == 0 && object->size == 0);
    document doc = {inquiry, found, .line = feed->number};
    json_t *root = NULL;
    knight_status status = kn_parse_json(inquiry, feed, first, object, &root);
    if (root) status = read_items(&doc, root);
    if (root && status == KNIGHT_BAD_INPUT) object->is_text = !doc.is_beyond_doubt && !found->count;
    json_decref(root);
    if (status != KNIGHT_BAD_INPUT) return status;
    return object->is_text ? KNIGHT_OK : kn_find_unreadable(inquiry, doc.line, found);
}

knight_status kn_read_json_board(knight_job *job, kn_line head, knight_board **board) {
    char *text = kn_alloc_raw(job, head.size + 1, 1);
    if (!text) return kn_no_memory();
    memcpy(text, head.text, head.size);
    text[head.size] = '}';
    json_t *root = json_loadb(text, head.size + 1, JSON_REJECT_DUPLICATES, NULL);
    kn_free(text);
    bool is_board = root && !json_object_get(root, "closed");
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) is_board &= is_claim(key);
    knight_status status = is_board ? kn_json_board(job, root, board) : KNIGHT_OK;
    json_decref(root);
    if (status == KNIGHT_OK) return KNIGHT_OK;
    knight_board_free(*board);
    *board = NULL;
    return status == KNIGHT_BAD_INPUT ? KNIGHT_OK : status;
}
