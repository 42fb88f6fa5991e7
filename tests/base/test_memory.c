/* What kn_alloc promises, on both sides of the size from which blocks come from the system. */
#include <string.h>

#include "base/memory.h"
#include "support.h"

static void blocks_are_aligned_and_zeroed(void **state) {
    (void)state;
    for (size_t size = 1; size < 8 << 20; size += 1 + size / 3) {
        uint8_t *block = kn_alloc(job, size, 1);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % 64, 0);
        uint8_t bits = 0;
        for (size_t i = 0; i < size; i++) bits |= block[i];
        assert_int_equal(bits, 0);
        memset(block, 0xff, size); /* the next block may lie here */
        kn_free(block);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(blocks_are_aligned_and_zeroed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
