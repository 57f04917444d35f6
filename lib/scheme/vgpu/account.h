/* The accounting that HAMi and Volcano's vGPU have in common: lists a node's cards, and charges
 * its pods' allocations to them. */
#ifndef SCHEME_VGPU_ACCOUNT_H
#define SCHEME_VGPU_ACCOUNT_H

#include "scheme/scheme.h"
#include "scheme/vgpu/kind.h"
#include "scheme/vgpu/mig.h"

/* Where the two differ, for one node. */
struct vgpu_settings {
    vgpu_plugin_list plugins;
    struct amount mib_per_unit; /* of registers and allocations */
    mig_model_list mig_models;
    const char *mig_placements_key; /* the pod annotation, if the scheme has one */
    bool sums_init_containers;      /* they are charged like the others, and for good */
};

/* The MIG instances that one pod holds of a card. */
struct vgpu_cut {
    const struct pod *pod;
    struct mig_layout layout;
};

/* What gpu->own points to. It is all zero for a card that only a pod's annotation names. */
struct vgpu_card {
    const struct vgpu_kind *kind;
    struct str type, mode;
    int64_t numa;
    struct amount memory, cores; /* in the register's units */
    struct amount mib_per_unit;
    struct mig_layout uncut;
    VEC(struct vgpu_cut) cuts;
};

void vgpu_account(const struct scheme_handle *handle, struct gpu_node *node,
                  const struct vgpu_settings *settings);

#endif
