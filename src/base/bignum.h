/* Natural numbers of any length, as 64-bit limbs with the least significant first. */
#ifndef KN_BASE_BIGNUM_H
#define KN_BASE_BIGNUM_H

#include "base/job.h"

/* The number in decimal, for knight_string_free. Leading zero limbs are allowed, and so is none. */
knight_status kn_decimal(knight_job *job, const uint64_t *limbs, size_t count, char **text);

#endif
