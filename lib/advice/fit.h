/* How many pods of one kind would fit, and where. */
#ifndef ADVICE_FIT_H
#define ADVICE_FIT_H

#include "admission/admission.h"
#include "advice/recipe.h"
#include "advice/returning.h"
#include "placement/schedule.h"

struct fit_question {
    const struct manifest *manifest; /* if NULL, the request counts */
    struct gpu_request wanted;
    struct str namespace;   /* if empty, the context's */
    struct amount replicas; /* unknown unless they were given */
};

/* One way to ask in one cluster, with the nodes that it is for. */
struct fit_option {
    const struct recipe *recipe; /* NULL for a manifest */
    struct review review;
    struct pod_info *info; /* as admitted */
    attempt_list attempts;
    int64_t count;
};

struct fit_node {
    struct str context, name;
    struct amount count;
    struct str limit;           /* what runs out: "GPUs", or a resource */
    struct amount stranded_mib; /* in pieces too small; unknown unless each share has its card */

    /* Where not even one pod fits. */
    unsigned obstacles;
    str_list reasons;
    bool is_told; /* the reason is not the node's, and a remark has it */
};

/* One of a manifest's, in one cluster. Only its pods that need a GPU are counted. */
struct fit_workload {
    struct str context, namespace, kind, name, title;
    struct amount requested, placed;
    enum outcome outcome;
    struct str reason;  /* why it does not fit, or may not: no capital and no full stop */
    struct str rollout; /* how its old pods leave, if it has any: "one by one" */
    struct str queue;
    bool is_plain; /* it is nothing but so many new pods of one kind */
};

typedef VEC(struct fit_workload) fit_workload_list;

/* All workloads in one cluster. */
struct fit_total {
    struct str context;
    fit_workload_list workloads;
    struct amount requested, placed;
    enum outcome outcome;
    bool is_counted;
};

struct fit {
    const struct fit_question *question;
    enum outcome outcome;
    struct amount requested;

    /* Of a manifest. */
    VEC(struct fit_total) totals;
    fit_workload_list workloads; /* of all those */
    str_list passed_over;        /* their titles */
    struct str subject;          /* follows "pods": "of Deployment web" */

    /* The pods have one shape, so each node was filled with them. Else there are no nodes, and the
     * count is how many of the requested find one together. */
    bool is_counted;
    VEC(struct fit_node) nodes;
    VEC(struct fit_option *) options;
    struct amount count; /* those sure to fit, within quotas; unknown if none is, and some may */
    bool may_be_more;    /* on nodes that could not be read, or if the scheduler chooses well */
    size_t unknown_nodes;
    struct amount stranded_mib;
    str_list remarks; /* whole sentences */
    str_list not_checked;
};

/* Follows "with": "8 GPUs", "8 GiB on one GPU". */
struct str gpu_request_text(struct arena *arena, const struct gpu_request *wanted);

/* That in which the pods would be created. */
struct str fit_namespace(const struct fit_question *question, const struct snapshot *snapshot);

/* Of the new pods in one cluster. */
struct fit_count {
    int64_t sure;
    bool may_be_more;
    struct str quota; /* if that holds the count down */
};

/* Adds those nodes of a cluster that the ledger shows. Start with just the question set. Without a
 * blueprint, its request counts. The fit points into the what-if clusters, which have to stay open.
 */
struct fit_count fit_add_cluster(struct fit *fit, struct whatif *whatif, const struct ledger *shown,
                                 const struct blueprint *blueprint);

/* By nothing but its count. */
enum outcome fit_outcome_by_count(const struct fit *fit);

/* The manifest's pod in that cluster. NULL if there is none, or the server may not let it in. */
const struct pod_info *fit_admitted_manifest(const struct fit *fit, const struct whatif *whatif);

/* Whether it has something to write, and a node where that would fit. */
bool fit_option_has_recipe(const struct fit_option *option);

#endif
