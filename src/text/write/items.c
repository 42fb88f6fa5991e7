#include "text/write/items.h"

#include "base/pipeline.h"
#include "base/scoped.h"
#include "text/write/digits.h"

/* Spelling takes about as long as the system's writing, so one more thread hides it. */
enum { SPELLERS = 2, CHUNKS = 2 * SPELLERS, CHUNK_BYTES = 256 << 10, FEWEST_CHUNKS = 16 };

typedef struct chunked {
    kn_output *out;
    const kn_items *items;
    size_t per_chunk;
    char *buffers, *ends[CHUNKS];
} chunked;

static knight_status prepare_chunk(void *shared, kn_item item, kn_supply *supply) {
    const chunked *all = shared;
    if (item.number * all->per_chunk >= all->items->count) *supply = KN_NO_ITEM;
    return KNIGHT_OK;
}

static knight_status spell_chunk(void *shared, kn_item item) {
    chunked *all = shared;
    const kn_items *items = all->items;
    uint64_t done = item.number * all->per_chunk;
    size_t count = (size_t)KN_MIN(items->count - done, all->per_chunk);
    char *buffer = all->buffers + item.slot * CHUNK_BYTES;
    all->ends[item.slot] = items->spell(items->user, items->first + done, count, buffer);
    return KNIGHT_OK;
}

static knight_status write_chunk(void *shared, kn_item item, kn_sequel *sequel) {
    const chunked *all = shared;
    kn_output chunk = *all->out;
    chunk.buffer = all->buffers + item.slot * CHUNK_BYTES;
    chunk.at = all->ends[item.slot];
    kn_output_flush(&chunk);
    all->out->flushed = chunk.flushed;
    *sequel = KN_NEXT_ITEM;
    return chunk.status;
}

static bool suits_threads(knight_job *job, const kn_items *items) {
    return items->come_in_any_order && job->threads >= SPELLERS &&
           items->count >= FEWEST_CHUNKS * (CHUNK_BYTES / items->max_bytes) &&
           kn_memory_left(job) / 4 > (uint64_t)CHUNKS * CHUNK_BYTES;
}

static knight_status put_on_threads(kn_output *out, const kn_items *items) {
    kn_output_flush(out);
    KN_TRY(out->status);
    KN_SCOPED_BLOCK char *buffers = kn_alloc_raw(out->job, CHUNKS, CHUNK_BYTES);
    if (!buffers) return kn_no_memory();
    chunked all = {out, items, (CHUNK_BYTES - KN_SCRIBBLE) / items->max_bytes, .buffers = buffers};
    return kn_run_pipeline(
        &(kn_pipeline){&all, SPELLERS, CHUNKS, prepare_chunk, spell_chunk, write_chunk});
}

void kn_put_items(kn_output *out, const kn_items *items) {
    if (suits_threads(out->job, items)) {
        out->status = put_on_threads(out, items);
        return;
    }
    for (uint64_t done = 0; done < items->count && out->status == KNIGHT_OK;) {
        char *at = kn_output_room(out, KN_OUTPUT_ROOM / 4);
        size_t room = (size_t)(out->end - at) - KN_SCRIBBLE;
        size_t count = (size_t)KN_MIN(items->count - done, room);
        if (count * items->max_bytes > room) count = room / items->max_bytes;
        out->at = items->spell(items->user, items->first + done, count, at);
        done += count;
    }
}
