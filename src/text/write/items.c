#include "text/write/items.h"

#include "text/write/digits.h"

void kn_put_items(kn_output *out, const kn_items *items) {
    for (uint64_t done = 0; done < items->count && out->status == KNIGHT_OK;) {
        char *at = kn_output_room(out, KN_OUTPUT_ROOM / 4);
        size_t fitting = ((size_t)(out->end - at) - KN_SCRIBBLE) / items->max_bytes;
        size_t count = (size_t)KN_MIN(fitting, items->count - done);
        out->at = items->spell(items->user, items->first + done, count, at);
        done += count;
    }
}
