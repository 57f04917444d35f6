/* What differs between HAMi's releases, and which of them a cluster may run. A release is named by
 * its minor number: 9 for v2.9. Each behaves as its last patch does. */
#ifndef SCHEME_VGPU_RELEASE_H
#define SCHEME_VGPU_RELEASE_H

#include "scheme/vgpu/config.h"
#include "scheme/vgpu/kind.h"

#define HAMI_NONE 0 /* Volcano's scheduler, which has none of the traits */
#define HAMI_OLDEST 4
#define HAMI_NEWEST 10

enum hami_trait {
    /* The webhook. */
    HAMI_GIVES_ALL_CORES, /* to a container that takes all memory */
    HAMI_ADMITS_ALL,      /* it sees init containers too, and refuses what it cannot serve */
    HAMI_SPARES_OTHERS,   /* it passes over a pod that names another scheduler */
    HAMI_SPARES_ITS_OWN,  /* and even one that names HAMi's */

    /* Reading a pod. */
    HAMI_SERVES_INIT,       /* init containers get cards */
    HAMI_FREES_INIT,        /* and hold them only while they run */
    HAMI_IGNORES_NO_MEMORY, /* a percentage of 0 is as none */
    HAMI_TIDIES_LISTS,      /* of types and UUIDs: blanks are dropped, and both lists apply */
    HAMI_HEEDS_MODE,
    HAMI_HEEDS_TOPOLOGY,
    HAMI_CHAINS_POLICIES, /* it also knows mutex, numa and weights, and puts scores before NUMA */

    /* Choosing cards. */
    HAMI_HEEDS_HEALTH,
    HAMI_HEEDS_CORDON,
    HAMI_SCORES_REQUEST,   /* a card's score includes what the container would add */
    HAMI_CONFUSES_CARDS,   /* within a pod, what a container gets is charged to every card */
    HAMI_NEEDS_LINK_SCORE, /* by topology, it chooses no cards at all unless some are linked */

    /* MIG. */
    HAMI_REPEATS_CARD,      /* a container may get several instances of one card */
    HAMI_EXCEEDS_CARDS,     /* and more than the node has cards */
    HAMI_NEEDS_LARGER,      /* an instance of just the size that is asked for will not do */
    HAMI_CUTS_BY_FIRST,     /* a geometry is judged by its first instance */
    HAMI_CHARGES_MIG_CORES, /* the instance's compute, and not the request's */

    /* ResourceQuotas. */
    HAMI_HEEDS_QUOTA,
    HAMI_QUOTA_BY_CONTAINER, /* each is held against the quota alone */
    HAMI_HEEDS_ZERO_QUOTA,
};

bool hami_does(int release, enum hami_trait trait);

struct hami_releases {
    int oldest, newest;
};

/* The one that the device config's label names, or else all. */
struct hami_releases hami_releases_stated(const struct vgpu_config *config);

/* Without that label: those that can read the nodes' registers. */
struct hami_releases hami_releases_possible(const struct snapshot *snapshot,
                                            const struct vgpu_config *config,
                                            const struct vgpu_kind *nvidia);

#endif
