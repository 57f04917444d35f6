/* The memory of stored objects, and the limits on them. The limits guard the memory of the
 * process, so they are on all snapshots and unfinished lists together. For the main thread only. */
#ifndef MODEL_KEPT_H
#define MODEL_KEPT_H

#include "base/err.h"
#include "model/object.h"

/* Copies an object whose key ends in its name. Texts and lists that are the same in several
 * objects, as most of a workload's pods are, are kept once. */
struct meta *kept_clone(enum object_kind kind, const void *object);

/* Has nothing but a copy of the key, and counts toward no limit. */
struct meta *kept_stand_in(struct str key);

/* Takes NULL. */
void kept_free(struct meta *object);

/* Fails if more of that kind are kept than may be. The resource is named as the one too many. */
MUST_CHECK bool kept_check(enum object_kind kind, const char *resource, struct err *err);

#endif
