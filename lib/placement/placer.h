/* One cluster as its schedulers see it: what explain.h, make_room.h and fit.h work on.
 *
 * It keeps books of its own, so no filter hides a pod from it. It points into the snapshot, which
 * must not change while it is open, and all answers live until it is closed. */
#ifndef PLACEMENT_PLACER_H
#define PLACEMENT_PLACER_H

#include "placement/resources.h"

/* A node's GPUs in one scheme's books, without the pods that its scheduler has let go. */
struct offer {
    const struct scheme_handle *handle; /* NULL if no scheme offers them */
    struct gpu_node node;
};

/* One resource of one node. */
struct supply {
    struct str name;
    struct amount allocatable;
    struct amount free; /* at most: a request that cannot be read counts as none */
    int64_t *held;      /* by each of the node's pods */
    bool is_doubtful;   /* there is such a request */
};

/* A GPU node. */
struct host {
    const struct gpu_node *node;
    pod_list nominees;             /* waiting pods for which others are being preempted here */
    const struct offer *own_offer; /* that of the scheme which the node goes to */
    VEC(struct offer *) offers;
    VEC(struct supply *) supplies;
};

struct placer {
    const struct snapshot *snapshot;
    struct ledger ledger;
    struct arena *arena;  /* the ledger's */
    struct arena scratch; /* for one trial */
    const struct cluster *cluster;
    VEC(struct host) hosts; /* by name */
    object_list quotas;
    struct map diagnoses;   /* by the shape of a pod */
    bool has_anti_affinity; /* some bound pod has */
};

/* Adds what placement needs beyond the schemes. It suits inquiry.widen. */
void placer_widen(struct arena *arena, struct read_set *read_set);

NEVER_NULL struct placer *placer_open(const struct snapshot *snapshot,
                                      const struct scheme_options *options);
void placer_close(struct placer *placer);

/* NULL if that is no GPU node. */
struct host *placer_host(const struct placer *placer, struct str name);

/* Both are worked out on first use. For a supply, the host's node has to be in sight. */
const struct offer *host_offer(struct placer *placer, struct host *host,
                               const struct scheme_handle *handle);
const struct supply *host_supply(struct placer *placer, struct host *host, struct str resource);

#endif
