/* Whether a node has come up, and how long a new one is given to do so. */
#ifndef MODEL_STARTUP_H
#define MODEL_STARTUP_H

#include "model/object.h"

/* Of something that began at that time. Both are false if it is 0, and so not known. */
bool startup_is_under_way(int64_t began_at, int64_t now);
bool startup_is_overdue(int64_t began_at, int64_t now);

/* Ready by the cluster autoscaler's test, which is stricter. The node needs its details. */
bool node_has_started(const struct node *node);

/* The keys are patterns, and end in NULL. */
bool node_has_taint(const struct node *node, const char *const *keys);

#endif
