/* The ordered pipeline gives the same series whatever the number of workers and slots. */
#include "base/pipeline.h"
#include "support.h"

enum { ITEMS = 300, NEVER = ITEMS + 1 };

typedef struct series {
    uint64_t unprepared, unprocessed, undelivered, last; /* the items at which something happens */
    uint64_t ahead;                                      /* items supplied past those delivered */
    struct {
        uint64_t number, value;
    } slots[KN_MAX_SLOTS];
    uint64_t items; /* delivered */
} series;

static uint64_t value_of(uint64_t number) {
    uint64_t value = number;
    for (uint64_t i = kn_mix(number) % 500; i > 0; i--) value = kn_mix(value);
    return value;
}

static knight_status prepare(void *shared, kn_item item, kn_supply *supply) {
    series *all = shared;
    if (item.number == all->unprepared) return KNIGHT_BAD_INPUT;
    if (item.number == ITEMS || item.number == all->items + all->ahead) *supply = KN_NO_ITEM;
    all->slots[item.slot].number = item.number;
    return KNIGHT_OK;
}

static knight_status process(void *shared, kn_item item) {
    series *all = shared;
    if (item.number == all->unprocessed) return KNIGHT_UNDECIDED;
    all->slots[item.slot].value = value_of(all->slots[item.slot].number);
    return KNIGHT_OK;
}

static knight_status deliver(void *shared, kn_item item, kn_sequel *sequel) {
    series *all = shared;
    if (item.number == all->undelivered) return KNIGHT_SYSTEM_ERROR;
    assert_false(kn_is_abandoned(item));
    assert_int_equal(item.number, all->items);
    assert_int_equal(all->slots[item.slot].value, value_of(all->items));
    all->items++;
    if (item.number == all->last) *sequel = KN_ENOUGH;
    return KNIGHT_OK;
}

static uint64_t now_and_then(kn_random *random) {
    return kn_random_below(random, 3) ? NEVER : kn_random_below(random, ITEMS);
}

static void the_first_event_in_the_series_ends_it(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    for (int round = 0; round < rounds(100); round++) {
        series all = {.ahead = 1 + kn_random_below(&random, 20)};
        all.unprepared = now_and_then(&random);
        all.unprocessed = now_and_then(&random);
        all.undelivered = now_and_then(&random);
        all.last = now_and_then(&random);
        kn_pipeline pipeline = {
            .shared = &all, .prepare = prepare, .process = process, .deliver = deliver};
        pipeline.workers = 1 + kn_random_below(&random, 4);
        pipeline.slots = 1 + kn_random_below(&random, 9);
        knight_status status = kn_run_pipeline(&pipeline);

        uint64_t failure = KN_MIN(all.unprepared, KN_MIN(all.unprocessed, all.undelivered));
        assert_int_equal(all.items, KN_MIN(KN_MIN(failure, all.last + 1), ITEMS));
        knight_status expected = KNIGHT_SYSTEM_ERROR;
        if (failure == all.unprocessed) expected = KNIGHT_UNDECIDED;
        if (failure == all.unprepared) expected = KNIGHT_BAD_INPUT;
        if (failure == NEVER || all.last < failure) expected = KNIGHT_OK;
        assert_int_equal(status, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_first_event_in_the_series_ends_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
