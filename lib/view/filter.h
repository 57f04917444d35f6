/* Narrows what a settled ledger shows. Its figures stay: a pod that is not shown still counts
 * against its card, and a card that is not shown still counts in its node. */
#ifndef VIEW_FILTER_H
#define VIEW_FILTER_H

#include "model/ledger.h"
#include "model/selector.h"

/* What is empty lets all through. */
struct filter {
    selector node_labels;
    struct str scheme;
    struct str uuid;
    struct amount gpu_index;

    selector pod_labels;
    struct str namespace;
};

bool filter_narrows_pods(const struct filter *filter);
bool filter_narrows_cards(const struct filter *filter); /* by UUID or index */
void filter_apply(const struct filter *filter, struct ledger *ledger);

/* Whether it selects a card of the node, and not all pods on that can be told. Ask before
 * filter_apply. */
bool filter_may_miss_pods(const struct filter *filter, const struct gpu_node *node);

#endif
