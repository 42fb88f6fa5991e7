/* For the search gap by gap: what follows from the covers that keep to its decisions. */
#ifndef KN_CLUES_COVERS_H
#define KN_CLUES_COVERS_H

#include "clues/chains.h"

/* For a settled state whose colours alternate. Drops the edges that lie in no cover, and takes
 * those that lie in all. False at a dead end. */
bool kn_heed_covers(kn_chains *chains);

#endif
