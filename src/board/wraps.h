/* All that the library knows of a wrap is its row in one table. Code that serves only some wraps
 * asks for the joins (board.h). Only the checker of proofs has its own list. */
#ifndef KN_BOARD_WRAPS_H
#define KN_BOARD_WRAPS_H

#include "base/job.h"

/* Of two opposite edges. A move that crosses a flipped join comes back mirrored along the edge. */
typedef enum kn_joining { KN_UNJOINED, KN_JOINED, KN_FLIPPED } kn_joining;

typedef struct kn_wrap_facts {
    const char *name;           /* in all that is written */
    kn_joining cols, rows;      /* the left and right edges; the top and bottom */
    const char *other_name;     /* NULL, or one that is read too, and that a message offers */
    const char *other_spelling; /* NULL, or one that is only read */
} kn_wrap_facts;

/* By knight_wrap. */
extern const kn_wrap_facts kn_wrap_table[];

/* For a name in lower case. `given` is the text as it was typed, for the message. */
knight_status kn_find_wrap(knight_job *job, const char *name, const char *given, knight_wrap *wrap);

#endif
