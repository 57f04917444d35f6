/* Who holds how much: the shares of a ledger, summed by something that they have in common. */
#ifndef VIEW_BREAKDOWN_H
#define VIEW_BREAKDOWN_H

#include "base/err.h"
#include "model/ledger.h"
#include "view/sum.h"

enum dimension {
    BY_NAMESPACE,
    BY_WORKLOAD,
    BY_MODEL,
    BY_SCHEME,
    BY_QUEUE,
    BY_LABEL,
    BY_NAMESPACE_LABEL,
};

struct grouping {
    enum dimension dimension;
    struct str label_key;

    /* The caller sets these for BY_QUEUE and BY_NAMESPACE_LABEL, which no ledger can tell. */
    struct str (*name_of)(const struct grouping *grouping, const struct snapshot *snapshot,
                          const struct pod *pod);
    void *context;
};

struct subtotal {
    struct str context;
    struct str name; /* empty for shares that have no such thing */
    int32_t pod_count, pods_with_unknown_memory;
    struct sum gpus;          /* in parts of WHOLE_CARD */
    struct amount mib, slots; /* the sum of what is known; unknown if nothing is */
    bool has_shares;          /* not all that it holds is whole cards */
};

typedef VEC(struct subtotal) subtotal_list;

struct breakdown {
    subtotal_list subtotals;
    struct sum all_gpus; /* what all pods hold, shown or not */
};

/* "namespace", "workload", "model", "scheme", "queue", "label:KEY" or "namespace-label:KEY". */
MUST_CHECK bool grouping_parse(struct arena *arena, const char *command, struct str text,
                               struct grouping *grouping, struct err *err);

/* Those words, the last two without KEY. */
str_list grouping_names(struct arena *arena);

/* Sorted by context and name. What several pods share counts once, with the first of them, and
 * what no pod holds counts by its card or else under no name. */
subtotal_list subtotals_of(struct arena *arena, const struct ledger *ledger,
                           struct grouping grouping);

#endif
