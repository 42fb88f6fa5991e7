#include "tour/proofs/colours.h"

#include <inttypes.h>

#include "tour/proofs/reasons.h"

knight_status kn_argue_from_colours(knight_job *job, const knight_board *board,
                                    knight_closure closure, kn_colouring colours) {
    int rarer = colours.of_colour[1] < colours.of_colour[0];
    uint64_t fewer = colours.of_colour[rarer], more = colours.of_colour[!rarer];
    if (more - fewer > (closure != KNIGHT_CLOSED))
        return KN_NO_TOUR(
            job, board, closure,
            "every move changes the colour of the square, so %s; but there are %" PRIu64
            " of one colour and %" PRIu64 " of the other",
            closure == KNIGHT_CLOSED ? "a closed tour needs equally many of each"
                                     : "their numbers can differ by at most 1",
            more, fewer);
    bool bad_start = board->has_start && colours.start == rarer;
    if (more > fewer && (bad_start || (board->has_end && colours.end == rarer))) {
        kn_explain_none(job, board, closure,
                        "every move changes the colour of the square, so with %" PRIu64
                        " of one colour and %" PRIu64 " of the other a tour must start and end on "
                        "the commoner colour; but the %s is on the rarer colour",
                        more, fewer, bad_start ? "start" : "end");
        if (job) kn_blame(job, bad_start ? &board->start : &board->end, 1);
        return KNIGHT_IMPOSSIBLE;
    }
    if (more > fewer || !board->has_start || !board->has_end || colours.start != colours.end)
        return KNIGHT_OK;
    kn_explain_none(
        job, board, closure,
        "every move changes the colour of the square, so a tour of %" PRIu64
        " squares ends on the other colour than it starts; but these ends have the same "
        "colour",
        more + fewer);
    if (job) kn_blame(job, (knight_square[]){board->start, board->end}, 2);
    return KNIGHT_IMPOSSIBLE;
}
