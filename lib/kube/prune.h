/* Cuts an object down to the paths of its list. model/needs.h says how those are written. */
#ifndef KUBE_PRUNE_H
#define KUBE_PRUNE_H

#include "model/needs.h"

/* The result lives in the arena, and borrows from the tree. */
NEVER_NULL struct doc *prune(struct arena *arena, const struct read_set *read_set,
                             const struct doc *doc, str_list paths);

#endif
