/* Which volume a claim would get on a node: kube-scheduler's volume binder. */
#ifndef STORAGE_BINDER_H
#define STORAGE_BINDER_H

#include "storage/mounts.h"

/* What a pod settles for a claim that was waiting for one. */
struct volume_grant {
    struct volume_claim *claim;       /* NULL if no other pod can mount it */
    struct persistent_volume *volume; /* NULL if a new one is made */
};

typedef VEC(struct volume_grant) volume_grant_list;

/* By its node affinity, and its labels for zone and region. */
bool volume_is_reachable(const struct persistent_volume *volume, const struct node *node);

/* The smallest that will do and is not among the pod's grants so far, or NULL. */
struct persistent_volume *binder_find(struct storage *storage, const struct mount *mount,
                                      const struct node *node, volume_grant_list taken);

/* Why the class could make no volume there, to follow its name; NULL if it could. */
const char *binder_cannot_provision(const struct mount *mount, const struct node *node,
                                    bool knows_capacity);

/* Lets the grants hold for a pod on the node, or with NULL no longer. */
void binder_assume(volume_grant_list grants, const struct node *node);

#endif
