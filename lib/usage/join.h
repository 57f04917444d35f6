/* Joins what the exporters measured to who holds what. docs/metrics.md sums that up. */
#ifndef USAGE_JOIN_H
#define USAGE_JOIN_H

#include "model/ledger.h"
#include "model/snapshot.h"

/* Fills in what the snapshot's nodes, cards and shares use, adds what the exporters know of the
 * cards and their holders, and notices what is missing. Call it right after the snapshot is
 * accounted. It does nothing if the snapshot has no usage. */
void usage_join(struct ledger *ledger, const struct snapshot *snapshot);

/* Only what was measured of the pod itself. */
struct use usage_of_share(const struct share *share);

/* The exporter's name, or "card". */
struct str usage_source(struct use used);

/* Whether more memory is known to be in use than was given. */
bool share_is_overused(const struct share *share);
bool gpu_is_overused(const struct gpu *gpu);

#endif
