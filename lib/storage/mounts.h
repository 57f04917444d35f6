/* The claims that a pod mounts, and what can be told of them before any node is tried. */
#ifndef STORAGE_MOUNTS_H
#define STORAGE_MOUNTS_H

#include "storage/storage.h"

/* It has a volume, or else a class that waits for the pod. */
struct mount {
    struct volume_claim *claim;
    const struct persistent_volume *volume;
    const struct storage_class *storage_class;
};

struct mounts {
    VEC(struct mount) usable; /* the smallest first, as the scheduler binds them */
    struct str refusal;       /* of the first that is of no use: "claim data does not exist" */
    struct str doubt;         /* of the first of which that is not known */
};

/* A new pod has yet to get the claims of its templates. */
struct mounts mounts_of(struct arena *arena, struct storage *storage, const struct pod *pod,
                        bool is_new);

/* Of a pod that has a node: all that have a volume or a class, whatever state they are in. */
struct mounts mounts_in_use(struct arena *arena, struct storage *storage, const struct pod *pod,
                            bool is_new);

/* Empty if the volume counts against no limit. */
struct str mount_driver(const struct mount *mount);

bool claim_has_mode(const struct volume_claim *claim, const char *access_mode);
bool claim_is_for_one_node(const struct volume_claim *claim);

#endif
