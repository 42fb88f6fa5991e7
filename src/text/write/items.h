/* Long output as a series of items (cells, squares or letters) that are spelt in batches. */
#ifndef KN_TEXT_WRITE_ITEMS_H
#define KN_TEXT_WRITE_ITEMS_H

#include "base/output.h"

typedef struct kn_items {
    uint64_t first, count;
    size_t max_bytes; /* of one item */
    /* Spells some items and returns their end. It may scribble on KN_SCRIBBLE bytes more. */
    char *(*spell)(const void *user, uint64_t first, size_t count, char *at);
    const void *user;
    bool come_in_any_order; /* and on any thread */
} kn_items;

void kn_put_items(kn_output *out, const kn_items *items);

#endif
