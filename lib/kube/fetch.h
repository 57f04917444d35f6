/* Reads once what a plan calls for, with as few bytes and round trips as will do. If that leaves no
 * answer, the snapshot gets the plan's failure. */
#ifndef KUBE_FETCH_H
#define KUBE_FETCH_H

#include "kube/feed.h"
#include "kube/plan.h"

/* The plan must outlive the feed. */
struct feed fetch_start(struct plan *plan);

#endif
