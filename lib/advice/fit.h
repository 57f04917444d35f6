/* How many pods of one kind would fit, and where. */
#ifndef ADVICE_FIT_H
#define ADVICE_FIT_H

#include "admission/admission.h"
#include "advice/manifest.h"
#include "advice/recipe.h"
#include "placement/schedule.h"

struct fit_question {
    struct manifest manifest; /* if it has no pod, the request counts */
    struct gpu_request wanted;
    struct str namespace; /* if empty, the context's */
    int64_t requested;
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
    struct str limit; /* what runs out: "GPUs", or a resource */
    struct amount
        stranded_mib; /* left in pieces too small; unknown unless each share has its card */

    /* Where not even one pod fits. */
    unsigned obstacles;
    str_list reasons;
    bool is_told; /* the reason is not the node's, and a remark has it */
};

struct fit {
    const struct fit_question *question;
    VEC(struct fit_node) nodes;
    VEC(struct fit_option *) options;
    struct amount count; /* those sure to fit, within quotas; unknown if none is, and some may */
    bool may_be_more;    /* on nodes that could not be read, or if the scheduler chooses well */
    size_t unknown_nodes;
    struct amount stranded_mib;
    str_list remarks; /* whole sentences */
    str_list not_checked;
};

/* That in which the pods would be created. */
struct str fit_namespace(const struct fit_question *question, const struct snapshot *snapshot);

/* Adds those nodes of a cluster that the ledger shows. Start with just the question set. The fit
 * points into the what-if clusters, which have to stay open. */
void fit_add_cluster(struct fit *fit, struct whatif *whatif, const struct ledger *shown);

/* The manifest's pod in that cluster. NULL if there is none, or the server may not let it in. */
const struct pod_info *fit_admitted_manifest(const struct fit *fit, const struct whatif *whatif);

/* Whether it has something to write, and a node where that would fit. */
bool fit_option_has_recipe(const struct fit_option *option);

#endif
