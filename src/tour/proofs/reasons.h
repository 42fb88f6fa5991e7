/* The wording that the proofs share. */
#ifndef KN_TOUR_REASONS_H
#define KN_TOUR_REASONS_H

#include "board/graph.h"

/* Sets the message "there is no closed tour from a1: REASON". Does nothing without a job. */
void kn_explain_none(knight_job *job, const knight_board *board, knight_closure closure,
                     const char *format, ...) KN_PRINTF(4);
#define KN_NO_TOUR(...) (kn_explain_none(__VA_ARGS__), KNIGHT_IMPOSSIBLE)

/* KNIGHT_IMPOSSIBLE, because every way has been tried. */
knight_status kn_search_found_none(knight_job *job, const knight_board *board,
                                   knight_closure closure);

/* "a; b and c", or "a; b; c; d and 9 more". Vertices that are no squares are left out. */
typedef struct kn_list_text {
    char text[320];
    uint32_t count;
} kn_list_text;
kn_list_text kn_list_vertices(const kn_graph *graph, const uint32_t *vertices, uint32_t count);

/* After the message: names the squares among these vertices as culprits. */
knight_status kn_blame_vertices(knight_job *job, const kn_graph *graph, const uint32_t *vertices,
                                uint32_t count);

#endif
