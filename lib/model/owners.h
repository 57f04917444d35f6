/* Who owns an object. A chain is followed only through the objects of an api_resource that has
 * is_owner, so an answer does not depend on what else happened to be fetched. */
#ifndef MODEL_OWNERS_H
#define MODEL_OWNERS_H

#include "model/snapshot.h"

/* The object's own first reference to an owner of that kind, or NULL. */
const struct owner *owner_of_kind(const struct meta *object, const char *kind);

/* Walks up the controllers, or with none any owner, for as long as the snapshot holds them. Returns
 * the last, which may be the object itself. In a circle, that is the last before one would repeat.
 */
const struct meta *top_owner(const struct snapshot *snapshot, const struct meta *object);

/* What a pod belongs to: its top owner, or whatever that names as its own. With no owner in sight,
 * the pod alone tells: its controller, the Deployment behind a ReplicaSet, or the pod itself. The
 * snapshot may be NULL. */
struct owner workload_of(const struct snapshot *snapshot, const struct pod *pod);

#endif
