/* Shows that a lane finishes in any order and with any choice of nodes, without playing the race
 * out: for each of its pods, there is more room than the others can take. */
#ifndef FIT_AMPLE_H
#define FIT_AMPLE_H

#include "fit/race.h"

/* Sets a flag for each lane, and returns whether all are set. False says nothing: the lane may
 * finish all the same. It leaves the cluster as it was. */
bool room_is_ample(const struct race *race, bool *is_sure);

#endif
