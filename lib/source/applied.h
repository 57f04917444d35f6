/* Adds to a snapshot what `kubectl apply` of a manifest would create beside its pods: the claims,
 * classes and limits that their placement depends on. */
#ifndef SOURCE_APPLIED_H
#define SOURCE_APPLIED_H

#include "model/needs.h"
#include "model/snapshot.h"

/* The namespace is for an object that names none. One that the cluster has already keeps its
 * status, and its spec too if that cannot be changed. The state of its list stays as it is. Kinds
 * that the read set lacks are passed over. */
void applied_add(struct snapshot *snapshot, const struct read_set *read_set, struct str namespace,
                 const struct doc *object);

#endif
