#include "report/builder.h"
#include "report/document.h"
#include "report/placement.h"

static void put_recipes(struct builder owner, const struct fit *fit)
{
    struct doc *specs = put_array(owner, "specs");
    for (size_t i = 0; i < fit->options.len; i++) {
        const struct fit_option *option = fit->options.items[i];
        if (!fit_option_has_recipe(option))
            continue;
        struct builder to = add_object(owner.arena, specs);
        put_optional(to, "context", option->attempts.items[0].node->gpus->context);
        put_text(to, "scheme", str_from(option->recipe->handle->scheme->name));
        put_texts(to, "nodeNames", attempts_fitting(to.arena, option->attempts));
        put_text(to, "text", option->recipe->text);
        put_optional(to, "remark", option->recipe->remark);
    }
}

static void put_outcome(struct builder to, enum outcome outcome)
{
    put_truth(to, "fits", outcome != OUTCOME_UNKNOWN, outcome == OUTCOME_FITS);
}

static void put_workloads(struct builder owner, const struct fit *fit)
{
    struct doc *workloads = put_array(owner, "workloads");
    FOR_EACH (const struct fit_workload, workload, fit->workloads) {
        struct builder to = add_object(owner.arena, workloads);
        put_optional(to, "context", workload->context);
        put_text(to, "namespace", workload->namespace);
        put_text(to, "kind", workload->kind);
        put_optional(to, "name", workload->name);
        put_amount(to, "requested", workload->requested);
        put_amount(to, "placed", workload->placed);
        put_outcome(to, workload->outcome);
        put_optional(to, "reason", workload->reason);
        put_optional(to, "rollout", workload->rollout);
        put_optional(to, "queue", workload->queue);
    }
    put_texts(owner, "passedOver", fit->passed_over);
}

struct doc *document_fit(struct arena *arena, const struct ledger *ledger, const struct fit *fit)
{
    struct builder top = {arena, document_begin(arena, "Fit", ledger)};
    put_outcome(top, fit->outcome);
    put_amount(top, "requested", fit->requested);
    put_amount(top, "count", fit->count);
    put_truth(top, "mayBeMore", true, fit->may_be_more);
    put_count(top, "nodesWithUnknownCount", fit->unknown_nodes);
    put_amount(top, "strandedMiB", fit->stranded_mib);
    put_workloads(top, fit);
    struct doc *nodes = put_array(top, "nodes");
    FOR_EACH (const struct fit_node, node, fit->nodes) {
        struct builder to = add_object(arena, nodes);
        put_optional(to, "context", node->context);
        put_text(to, "name", node->name);
        put_amount(to, "count", node->count);
        put_optional(to, "limit", node->limit);
        put_amount(to, "strandedMiB", node->stranded_mib);
        put_texts(to, "reasons", node->reasons);
    }
    put_recipes(top, fit);
    put_texts(top, "remarks", fit->remarks);
    put_texts(top, "notChecked", fit->not_checked);
    return top.object;
}
