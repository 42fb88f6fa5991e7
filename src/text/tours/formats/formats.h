/* The formats that say what they are, and so need no contest of readings. */
#ifndef KN_TEXT_TOURS_FORMATS_FORMATS_H
#define KN_TEXT_TOURS_FORMATS_FORMATS_H

#include "base/memory.h"
#include "text/tours/inquiry.h"

/* ---- json_text.c and json.c ---- */

bool kn_is_json_head(kn_line plain);

/* An object that has been taken from the feed. Start it as {0}. */
typedef struct kn_json_lines {
    char *raw; /* with a line feed between each two */
    size_t size, capacity;
    bool is_text; /* it has neither a tour nor a claim about one, and is to be read as any text */
} kn_json_lines;

static inline void kn_json_lines_free(kn_json_lines *object) { kn_free(object->raw); }

/* Parses the object that begins with this line, which is the feed's last, as the item of a list. */
struct json_t;
knight_status kn_parse_json(const kn_inquiry *inquiry, kn_feed *feed, kn_line first,
                            kn_json_lines *object, struct json_t **root);

/* Parses it, and adds its tours. */
knight_status kn_read_json(const kn_inquiry *inquiry, kn_feed *feed, kn_line first,
                           kn_json_lines *object, kn_findings *found);

/* The board of our own JSON, from the text of an object without its closing brace; or NULL. */
knight_status kn_read_json_board(knight_job *job, kn_line head, knight_board **board);

/* ---- moves.c and answer.c: the head of each is the last line of a passage ---- */

bool kn_is_moves_head(const kn_passage *passage);

/* Gives its verdict at once, since its letters can be read only once. */
knight_status kn_judge_moves(const kn_inquiry *inquiry, const kn_passage *head, kn_feed *feed);

bool kn_is_judge_answer(const kn_inquiry *inquiry, const kn_passage *passage);
knight_status kn_read_judge_answer(const kn_inquiry *inquiry, kn_passage *head, kn_feed *feed,
                                   kn_findings *found);

#endif
