/* The board that a JSON object describes. */
#ifndef KN_TEXT_TOURS_FORMATS_JSON_BOARD_H
#define KN_TEXT_TOURS_FORMATS_JSON_BOARD_H

#include <jansson.h>

#include "board/board.h"

enum { KN_LATEST_JSON = 2 };

/* Some writers put a point in every number. One that a double may have rounded is refused. */
bool kn_json_whole(const json_t *value, int64_t *number);

/* [1,2], {"row":1,"col":2} or {"x":2,"y":1}. */
bool kn_json_pair(const json_t *pair, knight_square *square);

/* It may have its step beside its row and its column. */
static inline bool kn_is_json_square(const json_t *object) {
    knight_square square;
    return kn_json_pair(object, &square) && json_object_size(object) <= 3;
}

/* Empty unless it is a string without a NUL. */
const char *kn_json_text(const json_t *value);

/* Whether it is a key that version 2 adds, in an object of that version. */
bool kn_is_later_board_key(const json_t *root, const char *key);

/* The keys may stand in the object, or in one under "board". Without a size there is no board.
 * Free it whatever the status. */
knight_status kn_json_board(knight_job *job, const json_t *root, knight_board **board);

#endif
