/* Keeps a snapshot up to date with what a plan calls for, now or later, as client-go's informers do
 * a cache: each list has a reflector, and a queue in which its changes wait until they are applied.
 * While the first lists give no answer, the snapshot has the plan's failure and they are retried.
 */
#ifndef KUBE_INFORMER_H
#define KUBE_INFORMER_H

#include "kube/feed.h"
#include "kube/plan.h"

/* The plan must outlive the feed. */
struct feed informers_start(struct plan *plan);

#endif
