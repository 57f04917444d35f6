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

/* How much more of a card HAMi's scheduler has in its books for a pod than the ledger has. */
struct vgpu_correction {
    const struct pod *pod;
    bool frees_init; /* the releases that it is for do */
    struct measures more;
};

/* What gpu->own points to. A card that only a pod's annotation names has just a position. */
struct vgpu_card {
    const struct vgpu_kind *kind;
    struct str type, mode;
    size_t position; /* among the node's cards, in the order of its registers */
    int64_t numa;
    struct amount memory, cores; /* in the register's units */
    struct amount mib_per_unit;
    struct mig_layout uncut;
    VEC(struct vgpu_cut) cuts;
    VEC(struct vgpu_correction) corrections;
};

/* What node->own points to. */
struct vgpu_node {
    VEC(const struct vgpu_kind *) kinds;
    struct amount most_slots; /* if it offers fewer than its cards have */
};

void vgpu_account(const struct scheme_handle *handle, struct gpu_node *node,
                  const struct vgpu_settings *settings);

#endif
