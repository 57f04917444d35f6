/* What is broken in a cluster, and what could not be checked. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/finding.h"
#include "check/plugins.h"
#include "scheme/scheme.h"
#include "view/filter.h"

struct findings {
    finding_list list; /* the worst first */
    str_list not_checked;
    plugin_setup_list setups;
    size_t node_count; /* of GPU nodes */
};

/* Adds the device plugins' pods and DaemonSets, and the details of nodes and pods. Pods on nodes
 * that are gone, or that show no sign of a GPU, are only seen with wants_all_pods as well. */
void findings_widen(struct arena *arena, struct read_set *read_set);

/* It keeps books of its own, since what a filter hides still bears on what it shows: shown only
 * chooses the nodes whose setups and gaps are told. The result lives in the arena, and points into
 * the snapshots. A caller may push findings of its own, and sort again with finding_compare. */
struct findings findings_of(struct arena *arena, const struct ledger *shown, snapshot_set snapshots,
                            const struct scheme_options *options);

/* Keeps the findings that concern the named nodes (all, if there are none) and pass the filter.
 * shown is the ledger after that filter. */
void findings_narrow(struct findings *findings, str_list node_names, const struct filter *filter,
                     const struct ledger *shown);

size_t findings_count(const struct findings *findings, enum severity severity);

#endif
