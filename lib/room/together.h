/* Places several kinds of pod at once, as a gang scheduler does, or as a whole chart would be. */
#ifndef ROOM_TOGETHER_H
#define ROOM_TOGETHER_H

#include "room/batch.h"

struct together {
    int64_t placed; /* so many are known to fit together, if their nodes are chosen well */
    int64_t most;   /* more do not, however they are chosen */
};

/* Answers for the cluster as its steps have left it, and leaves it so. The waived obstacles are
 * taken to pass. A pod that needs no GPU may go to any node. */
struct together place_together(struct whatif *whatif, batch_list batches, unsigned waived);

#endif
