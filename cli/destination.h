/* Where a result goes. A file is written under another name and then renamed, so it appears whole
 * or not at all. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "session.h"

enum { PATH_SIZE = 4200, SMALL_WRITES = 1 << 15 };

typedef struct destination {
    session *run;
    const char *name; /* for messages */
    int descriptor;
    bool is_terminal, failed;
    char path[PATH_SIZE], temporary[PATH_SIZE + 16]; /* the latter is empty if written directly */
    size_t buffered;
    char buffer[SMALL_WRITES];
} destination;

/* A NULL name, or "-", is stdout. After a failure there is nothing to close. */
knight_status open_destination(session *run, const char *name, destination *out);

/* From now on the file has its real name, and keeps whatever is flushed. */
knight_status publish_early(destination *out);

/* Refuses output that is known not to fit on the disk. */
knight_status require_space(destination *out, double bytes);

knight_sink destination_sink(destination *out);
knight_status put_line(destination *out, const char *text);
knight_status put_number(destination *out, uint64_t number);
knight_status flush_destination(destination *out);

/* Keeps the file only if `is_whole`. Returns `status`, unless the writing itself has failed. */
knight_status close_destination(destination *out, knight_status status, bool is_whole);

#endif
