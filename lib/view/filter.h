/* What the user chose to see of some clusters. A view keeps the ledgers' figures: a pod that is not
 * shown still counts against its card, and a card that is not shown still counts in its node. */
#ifndef VIEW_FILTER_H
#define VIEW_FILTER_H

#include "account/account.h"
#include "model/selector.h"

/* What is empty lets all through. */
struct filter {
    str_list node_names; /* the ledgers have only these */
    selector node_labels;
    struct str scheme;
    struct str model; /* a part of its name, as model_name spells it */
    struct str uuid;
    struct amount gpu_index;

    selector pod_labels;
    struct str namespace;

    bool ignores_metrics; /* the view is of the ledgers as booked */
};

bool filter_narrows_pods(const struct filter *filter);
bool filter_narrows_cards(const struct filter *filter); /* by UUID or index */
bool filter_narrows_nodes(const struct filter *filter); /* in any way, by their cards too */

/* Whether it goes by what only a GPU node has: a scheme, a model or a card. */
bool filter_selects_cards(const struct filter *filter);

bool filter_shows_model(const struct filter *filter, struct str name);
bool filter_shows_any_model(const struct filter *filter, str_list names); /* true without --model */
bool filter_shows_waiting(const struct filter *filter, const struct waiting_pod *waiting);

/* By its scheme, its labels and its models. */
bool filter_shows_node(const struct filter *filter, const struct gpu_node *node);

bool filter_shows_gpu(const struct filter *filter, const struct gpu_node *node,
                      const struct gpu *gpu);

/* By namespace and labels. */
bool filter_shows_pod(const struct filter *filter, const struct pod *pod);

/* The clusters' ledgers as one, with only what the filter shows. It is in the arena, but shares
 * with them what is not narrowed: replace its list of nodes, and never change one in place. */
struct ledger filter_view(struct arena *arena, const struct filter *filter, cluster_list clusters);

#endif
