/* Who owns an object. A chain is followed only through the objects of an api_resource that has
 * is_owner, so an answer does not depend on what else happened to be fetched. */
#ifndef MODEL_OWNERS_H
#define MODEL_OWNERS_H

#include "model/needs.h"
#include "model/snapshot.h"

/* The object's own first reference to an owner of that kind, or NULL. */
const struct owner *owner_of_kind(const struct meta *object, const char *kind);

/* A DaemonSet's, or a static pod: it comes and goes with its node. */
bool pod_is_daemon(const struct pod *pod);

/* Its controller, or else its first owner, or NULL. */
const struct owner *main_owner(const struct meta *object);

/* Whether the list has objects of the owner's kind and group. */
bool owner_is_of(const struct owner *owner, const struct api_resource *list);

/* NULL if it is not in sight. */
const struct meta *owner_object(const struct snapshot *snapshot, struct str namespace,
                                const struct owner *owner);

/* The reverse. */
struct owner owner_of_object(const struct meta *object);

/* Walks up the controllers, or with none any owner, for as long as the snapshot holds them. Returns
 * the last, which may be the object itself. In a circle, that is the last before one would repeat.
 */
const struct meta *top_owner(const struct snapshot *snapshot, const struct meta *object);

/* What an object belongs to: its top owner, or whatever that names as its own. With no owner in
 * sight, the object alone tells: its controller, the Deployment behind a ReplicaSet, or itself. The
 * snapshot may be NULL. */
struct owner owner_at_top(const struct snapshot *snapshot, const struct meta *object,
                          struct owner itself);

/* The same for a pod. */
struct owner workload_of(const struct snapshot *snapshot, const struct pod *pod);

#endif
