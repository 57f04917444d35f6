/* A pod's allocation, as HAMi and Volcano write it: a segment for each container, ended by ';',
 * of entries "id,type,memory,cores", each ended by ':'. */
#ifndef SCHEME_VGPU_ALLOCATION_H
#define SCHEME_VGPU_ALLOCATION_H

#include "model/measures.h"
#include "scheme/vgpu/request.h"

/* One container's share of one card. */
struct vgpu_entry {
    struct str card_id;
    struct str mig_instance; /* what follows the id in brackets, if anything */
    struct measures held;    /* in the annotation's own units, until the caller converts them */
    size_t segment;          /* among those that have entries */
    size_t position;         /* of its segment among all */
    const struct container *container; /* NULL if it cannot be told */
    bool is_transient;                 /* it ends before the next container starts */
};

typedef VEC(struct vgpu_entry) vgpu_entry_list;

/* The most that a pod holds of one card at any one time. */
struct vgpu_holding {
    struct str card_id;
    str_list containers;
    struct measures held;
};

typedef VEC(struct vgpu_holding) vgpu_holding_list;

/* False for separators alone. The entries may be malformed. */
bool vgpu_has_entries(struct str text);

/* False if one entry is malformed, which voids them all. */
MUST_CHECK bool vgpu_allocation_parse(struct arena *arena, struct str text,
                                      vgpu_entry_list *entries);

/* Gives each entry its container. Unless init containers are summed with the others, theirs are
 * transient, and are dropped once all of them have succeeded. */
void vgpu_allocation_attribute(struct arena *arena, vgpu_entry_list *entries, const struct pod *pod,
                               const struct vgpu_resources *resources, bool sums_init_containers);

/* On each card, the greater of the largest transient entry and the sum of the others. */
vgpu_holding_list vgpu_allocation_holdings(struct arena *arena, vgpu_entry_list entries);

/* What HAMi's scheduler has in its books for entries as they were parsed. Where it frees init
 * containers, it takes the first segments for theirs, although it writes none for an init container
 * that has no card. */
vgpu_holding_list vgpu_allocation_booked(struct arena *arena, vgpu_entry_list entries,
                                         const struct pod *pod, bool frees_init);

#endif
