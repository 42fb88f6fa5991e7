/* There is a way to merge for each form of entry. Where numbers are short, a new entry is written
 * before it is known to be new, and then kept or not, as a branch on that cannot be predicted. */
#include "count/sweep/merge.h"

#include <assert.h>
#include <string.h>

#include "base/bignum.h"
#include "base/memory.h"

enum { BATCH = 256 }; /* entries; their scratch arrays stay in the fastest cache */

/* Some entries of a source, after rewiring. */
typedef struct batch {
    size_t count;
    uint64_t
        keys[(BATCH + 1) * KN_PAIRING_WORDS]; /* ranks or pairings, as the new group has them */
    const uint64_t *ways;
    size_t ways_stride, limbs;
    uint64_t unpacked_ways[BATCH];
} batch;

static knight_status rewire_keys(const kn_merger *merger, kn_rewiring how, kn_entry_form form,
                                 const uint64_t *entries, batch *next) {
    unsigned ends_after = kn_ends_after(how);
    if (!form.is_ranked) {
        kn_rewire(merger->job->cpu, how, entries, form.words, next->count, next->keys);
        assert(ends_after >= KN_RANKED_ENDS); /* a rewiring takes two ends at most */
        if (ends_after == KN_RANKED_ENDS) kn_rank_widest(next->keys, next->count);
    } else if (ends_after <= KN_RANKED_ENDS) {
        const kn_pairing_rank *table = kn_rank_table(merger->ranks, how);
        if (!table) return kn_no_memory();
        for (size_t i = 0; i < next->count; i++)
            next->keys[i] = table[kn_entry_rank(entries + i * form.words)];
    } else {
        const uint64_t *pairings = kn_ranked_pairings(merger->ranks, form.ends);
        if (!pairings) return kn_no_memory();
        uint64_t listed[BATCH];
        for (size_t i = 0; i < next->count; i++)
            listed[i] = pairings[kn_entry_rank(entries + i * form.words)];
        kn_rewire(merger->job->cpu, how, listed, 1, next->count, next->keys);
    }
    return KNIGHT_OK;
}

static knight_status take_batch(const kn_merger *merger, const kn_sweep_layer *before,
                                const kn_merge_source *source, size_t first, batch *next) {
    kn_entry_form form = kn_form_of(source->how.ends, before->limbs, before->is_packed);
    const uint64_t *entries = source->group.entries + first * form.words;
    next->count = KN_MIN(source->group.count - first, (size_t)BATCH);
    next->limbs = form.limbs;
    next->ways = entries + form.ways_offset;
    next->ways_stride = form.words;
    if (form.is_packed) {
        for (size_t i = 0; i < next->count; i++)
            next->unpacked_ways[i] = entries[i] >> KN_RANK_BITS;
        next->ways = next->unpacked_ways;
    }
    return rewire_keys(merger, source->how, form, entries, next);
}

/* For packed entries, `by_rank` holds the sums themselves, shifted as they are in an entry. A
 * sparse group lists its ranks as they come. Returns its new count. */
static inline size_t add_packed(uint64_t *sums, uint64_t *ranks, size_t count, uint64_t rank,
                                uint64_t shifted_ways) {
    uint64_t before = sums[rank];
    sums[rank] = before + shifted_ways;
    ranks[count] = rank;
    return count + (before == 0);
}

static void add_packed_batch(const kn_merger *merger, const batch *next, kn_group *made) {
    size_t count = made->count;
    for (size_t i = 0; i < next->count; i++)
        count = add_packed(merger->by_rank, made->entries, count, next->keys[i],
                           next->ways[i * next->ways_stride] << KN_RANK_BITS);
    made->count = count;
}

/* A group is too short for the processor to see it as a stream, so its entries are sent for early.
 * Past its end lies the next group, whose turn comes soon. */
static inline void add_to_dense(uint64_t *sums, const kn_pairing_rank *table, const uint64_t *entry,
                                const uint64_t *end) {
    enum { CACHE_LINE = 8, AHEAD = 64 }; /* entries */
    while (end - entry >= CACHE_LINE) {
        __builtin_prefetch(entry + AHEAD);
        for (int i = 0; i < CACHE_LINE; i++, entry++)
            sums[table[kn_entry_rank(entry)]] += kn_shifted_ways(*entry);
    }
    for (; entry < end; entry++) sums[table[kn_entry_rank(entry)]] += kn_shifted_ways(*entry);
}

/* The usual case, which needs no batch. */
static knight_status add_packed_source(const kn_merger *merger, const kn_merge_source *source,
                                       bool is_sparse, kn_group *made) {
    const kn_pairing_rank *table = kn_rank_table(merger->ranks, source->how);
    if (!table) return kn_no_memory();
    uint64_t *sums = merger->by_rank;
    const uint64_t *entry = source->group.entries;
    const uint64_t *end = entry + source->group.count;
    if (!is_sparse) {
        add_to_dense(sums, table, entry, end);
        return KNIGHT_OK;
    }
    uint64_t *ranks = made->entries;
    size_t count = made->count;
    for (; entry < end; entry++)
        count =
            add_packed(sums, ranks, count, table[kn_entry_rank(entry)], kn_shifted_ways(*entry));
    made->count = count;
    return KNIGHT_OK;
}

static uint64_t collect_listed(uint64_t *sums, kn_group made) {
    uint64_t bits = 0;
    for (uint64_t *entry = made.entries; entry < made.entries + made.count; entry++) {
        uint64_t rank = *entry;
        bits |= sums[rank];
        *entry |= sums[rank];
        sums[rank] = 0;
    }
    return bits;
}

/* One source alone has no equal pairings, unless two ends join. */
static knight_status copy_packed(const kn_merger *merger, const kn_merge_source *source,
                                 kn_group *made) {
    const uint64_t *from = source->group.entries;
    uint64_t *to = made->entries;
    size_t count = source->group.count;
    made->count = count;
    if (source->how.kind == KN_NO_REWIRING) {
        memcpy(to, from, count * sizeof *to);
        return KNIGHT_OK;
    }
    const kn_pairing_rank *table = kn_rank_table(merger->ranks, source->how);
    if (!table) return kn_no_memory();
    for (size_t i = 0; i < count; i++)
        to[i] = kn_shifted_ways(from[i]) | table[kn_entry_rank(&from[i])];
    return KNIGHT_OK;
}

/* For longer numbers, `by_rank` holds places in the group, plus 1. */
static void add_ranked_batch(kn_merger *merger, const batch *next, kn_entry_form form,
                             kn_group *made) {
    uint64_t *places = merger->by_rank;
    for (size_t i = 0; i < next->count; i++) {
        uint64_t rank = next->keys[i];
        if (rank == kn_rank_count(form.ends)) continue; /* a closed cycle */
        const uint64_t *ways = next->ways + i * next->ways_stride;
        if (places[rank] == 0) {
            uint64_t *entry = made->entries + made->count * form.words;
            entry[0] = rank;
            entry[form.limbs] = 0; /* the numbers may have grown by a limb */
            for (size_t limb = 0; limb < next->limbs; limb++) entry[1 + limb] = ways[limb];
            places[rank] = ++made->count;
        } else {
            uint64_t *entry = made->entries + (places[rank] - 1) * form.words;
            kn_add_limbs(entry + 1, form.limbs, ways, next->limbs);
        }
    }
}

static uint64_t hash_of(const uint64_t *pairing, size_t words) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++)
        hash = (hash ^ pairing[i] ^ pairing[i] >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

/* Open addressing, in a table of 2^bits slots. This is no kn_table, since the entries must be made
 * where they will stay, in the layer's arena, and the loop must not branch on what it finds. The
 * new entry is in place already, so an empty slot finds it as it would an old one. Inlined, so that
 * the usual sizes are compiled on their own. */
static inline __attribute__((always_inline)) void hash_batch(uint32_t *table, unsigned bits,
                                                             const batch *next, size_t key_words,
                                                             size_t limbs, kn_group *made) {
    const size_t words = key_words + limbs;
    const size_t mask = ((size_t)1 << bits) - 1;
    uint64_t *entries = made->entries;
    size_t count = made->count;
    for (size_t i = 0; i < next->count; i++) {
        const uint64_t *key = next->keys + i * key_words;
        if (key[0] == KN_CLOSED_CYCLE) continue;
        uint64_t *entry = entries + count * words;
        memcpy(entry, key, key_words * sizeof *key);
        memset(entry + key_words, 0, limbs * sizeof *entry);
        size_t first_slot = (size_t)(hash_of(key, key_words) >> (64 - bits));
        for (size_t slot = first_slot;; slot = (slot + 1) & mask) {
            uint32_t is_new = table[slot] == 0;
            uint32_t place = table[slot] | (-is_new & ((uint32_t)count + 1));
            entry = entries + (place - 1) * words;
            if (memcmp(entry, key, key_words * sizeof *key) != 0) continue;
            table[slot] = place;
            count += is_new;
            break;
        }
        kn_add_limbs(entry + key_words, limbs, next->ways + i * next->ways_stride,
                     KN_MIN(next->limbs, limbs));
    }
    made->count = count;
}

static void add_listed_batch(const kn_merger *merger, unsigned bits, const batch *next,
                             kn_entry_form form, kn_group *made) {
    if (form.ends <= KN_NARROW_ENDS && form.limbs == 1)
        hash_batch(merger->table, bits, next, 1, 1, made);
    else
        hash_batch(merger->table, bits, next, form.ways_offset, form.limbs, made);
}

/* The table has two to four slots for each entry of the sources, so that few collide. */
static knight_status clear_table(kn_merger *merger, size_t total, unsigned *bits) {
    *bits = 65 - (unsigned)__builtin_clzll(total);
    size_t slots = (size_t)1 << *bits;
    KN_TRY(kn_reserve(merger->job, &merger->table, &merger->table_capacity, slots,
                      sizeof *merger->table));
    memset(merger->table, 0, slots * sizeof *merger->table);
    return KNIGHT_OK;
}

static knight_status make_room_for_ranks(kn_merger *merger, unsigned ends) {
    size_t needed = kn_rank_count(ends) + KN_COLLECTED_AT_ONCE;
    if (needed <= merger->rank_capacity) return KNIGHT_OK;
    kn_free(merger->by_rank);
    merger->by_rank = kn_alloc(merger->job, needed, sizeof *merger->by_rank);
    merger->rank_capacity = merger->by_rank ? needed : 0;
    return merger->by_rank ? KNIGHT_OK : kn_no_memory();
}

static knight_status add_in_batches(kn_merger *merger, const kn_sweep_layer *before,
                                    const kn_merge_source *source, unsigned bits,
                                    kn_entry_form form, kn_group *made) {
    batch next;
    for (size_t first = 0; first < source->group.count; first += BATCH) {
        KN_TRY(take_batch(merger, before, source, first, &next));
        if (form.is_packed)
            add_packed_batch(merger, &next, made);
        else if (form.is_ranked)
            add_ranked_batch(merger, &next, form, made);
        else
            add_listed_batch(merger, bits, &next, form, made);
    }
    return KNIGHT_OK;
}

static knight_status merge_packed(kn_merger *merger, const kn_sweep_layer *before,
                                  const kn_merge_source *sources, size_t source_count, size_t total,
                                  kn_entry_form form, kn_group *made) {
    if (source_count == 1 && sources->how.kind != KN_ENDS_JOIN) {
        merger->top_bits |= before->top_bits;
        return copy_packed(merger, sources, made);
    }
    KN_TRY(make_room_for_ranks(merger, form.ends));
    size_t ranks = kn_rank_count(form.ends);
    bool is_sparse = total * merger->collector.ranks_per_entry < ranks;
    /* The sum of the closed cycles is never 0, so it never gets an entry. */
    uint64_t *closed = &merger->by_rank[ranks];
    for (const kn_merge_source *source = sources; source < sources + source_count; source++) {
        *closed = 1;
        if (source->how.ends <= KN_RANKED_ENDS)
            KN_TRY(add_packed_source(merger, source, is_sparse, made));
        else
            KN_TRY(add_in_batches(merger, before, source, 0, form, made));
    }
    *closed = 0;
    uint64_t bits = 0;
    if (is_sparse)
        bits = collect_listed(merger->by_rank, *made);
    else
        made->count = merger->collector.collect(merger->by_rank, ranks, made->entries, &bits);
    merger->top_bits |= bits >> KN_RANK_BITS;
    return KNIGHT_OK;
}

knight_status kn_merge(kn_merger *merger, const kn_sweep_layer *before,
                       const kn_merge_source *sources, size_t source_count, size_t total,
                       kn_entry_form form, kn_group *made) {
    made->count = 0;
    if (form.is_packed)
        return merge_packed(merger, before, sources, source_count, total, form, made);
    unsigned bits = 0;
    if (form.is_ranked)
        KN_TRY(make_room_for_ranks(merger, form.ends));
    else
        KN_TRY(clear_table(merger, total, &bits));
    for (size_t i = 0; i < source_count; i++)
        KN_TRY(add_in_batches(merger, before, &sources[i], bits, form, made));
    for (size_t i = 0; i < made->count; i++) {
        const uint64_t *entry = made->entries + i * form.words;
        assert(form.is_ranked || kn_is_pairing(entry, form.ends));
        if (form.is_ranked) merger->by_rank[kn_entry_rank(entry)] = 0;
        merger->top_bits |= entry[form.words - 1];
    }
    return KNIGHT_OK;
}

void kn_merger_free(kn_merger *merger) {
    kn_free(merger->by_rank);
    kn_free(merger->table);
}
