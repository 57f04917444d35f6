/* What a pod asks of the cards, as one release of HAMi, or Volcano, reads it. */
#ifndef SCHEME_VGPU_DEMAND_H
#define SCHEME_VGPU_DEMAND_H

#include "scheme/vgpu/release.h"

#define VGPU_ALL 100 /* percent */

/* What one container asks of each of its cards, with the defaults filled in. */
struct vgpu_ask {
    int64_t count, cores;
    int64_t memory;     /* in the register's units; 0 if the percentage decides */
    int64_t percentage; /* of the card's memory; 0 if it names none */
    bool is_transient;  /* it has ended before the next one starts */
};

/* An empty list allows all, or avoids none. */
struct vgpu_selector {
    str_list allowed, avoided;
};

enum vgpu_preference {
    VGPU_NO_PREFERENCE,
    VGPU_EMPTIEST,
    VGPU_FULLEST,
    VGPU_FEWEST_SLOTS_USED,
    VGPU_HIGHEST_NUMA_NODE,
    VGPU_LOWEST_NUMA_NODE,
    VGPU_HIGHEST_INDEX,
};

#define VGPU_MOST_PREFERENCES 4

/* Which card is tried first. Each preference decides the ties of those before it, and what is
 * still tied keeps its order, which at first is the reverse of the register's. */
struct vgpu_order {
    enum vgpu_preference preferences[VGPU_MOST_PREFERENCES];
    int64_t slot_weight, core_weight, memory_weight; /* of a card's score */
};

struct vgpu_demand {
    const struct pod *pod;
    int release;
    struct str refusal;                 /* if set, the pod gets no card anywhere */
    const struct vgpu_kind *other_kind; /* if not NVIDIA's; then only the asks are set */
    VEC(struct vgpu_ask) asks;

    struct vgpu_selector types, uuids;
    const struct str *modes; /* any, if NULL */
    struct vgpu_order order;
    bool heeds_health;
    bool wants_idle_cards, wants_one_numa_node, wants_best_links;

    /* If set, it shares no card with a replica, nor with a pod for which this holds. */
    bool (*shuns)(const struct pod *pod, const struct pod *other);

    /* What its namespace may still be given; unknown where nothing limits that. */
    struct measures quota_left;
    struct str quota;
    bool is_quota_by_card; /* whether it is within the quota depends on the cards that it gets */

    /* How another scheduler reads the pod, if the cluster does not show which one runs. */
    const struct vgpu_demand *next;
    bool is_as_first; /* so that it can differ only on a card with MIG or with corrections */
};

#endif
