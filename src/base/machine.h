/* What the machine, or the container on it, allows this process. */
#ifndef KN_BASE_MACHINE_H
#define KN_BASE_MACHINE_H

#include <stdint.h>

unsigned kn_machine_cores(void);
uint64_t kn_machine_memory(void);

/* Seconds on a clock that never goes back. */
double kn_now(void);

#endif
