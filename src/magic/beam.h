/* The likely way to one magic tour. It proves nothing when it fails. */
#ifndef KN_MAGIC_BEAM_H
#define KN_MAGIC_BEAM_H

#include "base/pipeline.h"
#include "magic/strokes.h"

/* How a motion of order 2 is to keep the tour. */
typedef enum kn_echo {
    KN_NO_ECHO,
    KN_ECHO_HALFWAY,  /* a stroke's image lies half way round the cycle */
    KN_ECHO_BACKWARD, /* it lies as far from the end as the stroke does from the start */
} kn_echo;

typedef struct kn_magic_beam {
    const kn_strokes *strokes;
    kn_echo echo;
    const uint32_t *images; /* of the vertices, for an echo */
    /* The two ends go from block to block together, so that each band gets its share by itself. */
    bool is_paired;
    bool tries_closed; /* though an open tour would do as well */
    uint32_t width;
    kn_random random;
    kn_item item; /* that it runs as */
} kn_magic_beam;

/* Offers the tours that it completes. The meter's limit does not hold it. */
knight_status kn_run_magic_beam(kn_magic_run *run, kn_magic_beam beam);

#endif
