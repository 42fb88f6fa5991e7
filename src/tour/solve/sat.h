/* CaDiCaL, behind calls that return false where it would throw for want of memory. */
#ifndef KN_TOUR_SAT_H
#define KN_TOUR_SAT_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kn_sat kn_sat;

typedef enum kn_sat_answer {
    KN_SAT_MODEL,
    KN_SAT_NO_MODEL,
    KN_SAT_STOPPED,
    KN_SAT_NO_MEMORY
} kn_sat_answer;

/* The solver asks `must_stop` often. NULL if out of memory. */
kn_sat *kn_sat_new(bool (*must_stop)(void *user), void *user);
void kn_sat_free(kn_sat *sat);

/* Literals are numbered from 1, and negative if negated; a 0 ends the clause. Running out of memory
 * shows in the next answer. */
void kn_sat_add(kn_sat *sat, int literal);

/* It tries each variable as true first. */
kn_sat_answer kn_sat_solve(kn_sat *sat);
bool kn_sat_holds(kn_sat *sat, int literal);

#ifdef __cplusplus
}
#endif

#endif
