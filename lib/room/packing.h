/* The state of a search for nodes for several batches. Only together.c and ceiling.c use it. */
#ifndef ROOM_PACKING_H
#define ROOM_PACKING_H

#include "room/batch.h"

/* Nodes that would take one batch's pod, as the cluster was before the search. */
struct batch_state {
    struct batch *batch;
    VEC(struct node_info *) nodes;
    int64_t alone; /* how many of its pods fit with no other batch */
    int64_t placed;
    bool is_coupled;  /* where its pods fit depends on pods of other nodes, or on the order */
    unsigned schemes; /* a bit for each of its pod's that serves one of the nodes */
    unsigned doubts;  /* why some node could not be judged for it */
};

struct packing {
    struct whatif *whatif;
    unsigned waived;
    struct arena arena;
    VEC(struct batch_state) states;
    int64_t placed, best, most;
    int64_t effort;
};

struct batch_state packing_open_batch(struct packing *packing, struct batch *batch);

/* The obstacles of a node that do not rule it out for good. */
unsigned packing_passing(const struct packing *packing, const struct batch_state *state);

/* These add pods to the what-if cluster: one if it fits, and as many as fit, node by node. */
bool packing_add(struct packing *packing, struct batch_state *state, struct node_info *node);
int64_t packing_fill(struct packing *packing, struct batch_state *state);

#endif
