/* A pod's allocation, as HAMi and Volcano write it: a segment for each container, ended by ';',
 * of entries "id,type,memory,cores", each ended by ':'. */
#ifndef SCHEME_VGPU_ALLOCATION_H
#define SCHEME_VGPU_ALLOCATION_H

#include "scheme/vgpu_request.h"

/* One container's share of one card, in the annotation's own units. */
struct vgpu_entry {
    struct str card_id;
    struct str mig_instance; /* what follows the id in brackets, if anything */
    int64_t memory, cores;
    size_t segment;                    /* among those that have entries */
    const struct container *container; /* NULL if it cannot be told */
    bool is_init;
};

typedef VEC(struct vgpu_entry) vgpu_entry_list;

/* False if one entry is malformed, which voids them all. */
MUST_CHECK bool vgpu_allocation_parse(struct arena *arena, struct str text,
                                      vgpu_entry_list *entries);

/* Sets each entry's container. */
void vgpu_allocation_pair(struct arena *arena, vgpu_entry_list entries, const struct pod *pod,
                          const struct vgpu_resources *resources);

#endif
