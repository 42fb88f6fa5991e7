/* A cycle that no swap can merge is shaken: one of its vertices is linked to a neighbour outside,
 * and an alternating walk repairs the cover. That may split other cycles, which mostly merge again.
 * Each round relabels the whole graph, so a large one is first shrunk to windows round the trouble.
 */
#include "tour/solve/mend.h"

#include "tour/solve/window.h"

enum { SHAKE_BUDGET = 2048, FIRST_WINDOW = 192, WINDOW_PATIENCE = 40, WINDOW_SHARE = 4 };
enum { FIRST_SHARE = 16, WIDEST_FIRST_WINDOW = 1 << 13 };

static knight_status mend_windows(kn_cover *cover, uint32_t size) {
    kn_window window;
    knight_status status = kn_window_open(&window, cover, size);
    if (status == KNIGHT_OK) status = kn_mend_cover(&window.cover, WINDOW_PATIENCE);
    if (status == KNIGHT_OK && window.cover.cycle_count <= cover->cycle_count)
        kn_window_apply(&window, cover);
    if (status == KNIGHT_OK && window.cover.cycle_count == 1 &&
        window.spanned == cover->graph->count)
        cover->cycle_count = 1;
    kn_window_close(&window);
    return status;
}

knight_status kn_mend_cover(kn_cover *cover, unsigned patience) {
    uint32_t fewest = UINT32_MAX;
    for (unsigned idle = 0;; idle++) {
        KN_TRY(kn_merge_cycles(cover));

        if (cover->cycle_count < fewest) idle = 0;
        fewest = KN_MIN(fewest, cover->cycle_count);
        if (cover->cycle_count == 1 || idle > patience) return KNIGHT_OK;

        /* The longer it takes, the further afield the cure may lie. */
        unsigned doublings = KN_MIN(idle, 20);
        /* Each window costs a walk round the whole graph, so on a large one they may as well be
         * wide. */
        uint64_t size =
            KN_MAX(FIRST_WINDOW, cover->graph->count / cover->cycle_count / FIRST_SHARE);
        size = KN_MIN(size, WIDEST_FIRST_WINDOW) << doublings;
        if (size * cover->cycle_count * WINDOW_SHARE < cover->graph->count) {
            KN_TRY(mend_windows(cover, (uint32_t)size));
            if (cover->cycle_count == 1) return KNIGHT_OK;
            continue;
        }
        for (uint32_t cycle = 0; cycle < cover->labelled; cycle++) {
            if (!kn_is_stubborn(cover, cycle)) continue;
            kn_force_link(cover, cover->cycles[cycle].contact, cover->cycles[cycle].across,
                          (uint64_t)SHAKE_BUDGET << doublings / 2);
            KN_TRY(kn_cover_poll(cover, 1, "merging cycles"));
        }
    }
}
