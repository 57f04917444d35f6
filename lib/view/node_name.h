/* A node may be named by the part of its name before the first dot. */
#ifndef VIEW_NODE_NAME_H
#define VIEW_NODE_NAME_H

#include "base/err.h"
#include "model/snapshot.h"

/* Replaces such a name with a copy of the whole one. It fails if it is short for several. */
MUST_CHECK bool node_name_complete(struct arena *arena, const struct snapshot *const *snapshots,
                                   size_t count, struct str *name, struct err *err);

#endif
