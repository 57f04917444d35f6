#include "check/check.h"

#include "check/audit.h"

void findings_widen(struct arena *arena, struct read_set *read_set)
{
    read_set->wants_details = true;
    plugins_widen(arena, read_set);
}

static void audit_cluster(struct audit *audit, const struct ledger *shown,
                          const struct scheme_options *options)
{
    audit->scratch = &audit->ledger.arena;
    audit->cluster = account(&audit->ledger, audit->snapshot, (str_list){0}, options);
    audit->plugin_pods = plugin_pods(audit->scratch, audit->snapshot);
    audit->names_contexts = shown->names_contexts;
    FOR_EACH (struct gpu_node, node, audit->ledger.nodes)
        map_put(&audit->nodes_by_name, node->name, node);
    FOR_EACH (struct gpu_node, node, shown->nodes)
        if (str_equal(node->context, audit->snapshot->context))
            map_put(&audit->shown_names, node->name, node);

    audit_ledger(audit);
    audit_readiness(audit);
    audit_plugin_presence(audit);
    audit_plugin_health(audit);
    audit_plugin_setups(audit);
    audit_requests(audit);
    audit_usage(audit);

    map_free(&audit->shown_names);
    map_free(&audit->nodes_by_name);
    ledger_free(&audit->ledger);
}

struct findings findings_of(struct arena *arena, const struct ledger *shown, snapshot_set snapshots,
                            const struct scheme_options *options)
{
    struct findings findings = {.node_count = shown->nodes.len};
    for (size_t i = 0; i < snapshots.len; i++) {
        struct audit audit = {arena, .findings = &findings, .snapshot = snapshots.items[i]};
        audit_cluster(&audit, shown, options);
    }
    VEC_SORT(&findings.list, finding_compare);
    return findings;
}

struct scope {
    struct arena scratch;
    str_list node_names;
    const struct filter *filter;
    struct map shown; /* nodes and waiting pods */
};

static struct str key_in(struct scope *scope, struct str context, struct str name)
{
    return pod_key(&scope->scratch, context, name);
}

static bool is_shown(struct scope *scope, struct str context, struct str name)
{
    return map_get(&scope->shown, key_in(scope, context, name));
}

/* A node that the ledger lacks has no scheme and no cards to select it by. */
static bool concerns_scope(struct scope *scope, const struct finding *finding)
{
    const struct filter *filter = scope->filter;
    const struct pod *pod = finding->pod;
    bool selects_cards = filter->scheme.len || filter_narrows_cards(filter);
    /* A failing plugin is its node's trouble, whichever namespace it runs in. */
    if (pod && finding->code != FINDING_PLUGIN_UNHEALTHY && filter->namespace.len &&
        !str_equal(pod->meta.namespace, filter->namespace))
        return false;
    if (finding->node.len == 0)
        return !pod || (!scope->node_names.len && !filter->node_labels.len &&
                        (!selects_cards || is_shown(scope, finding->context, pod->meta.key)));
    if (scope->node_names.len && !str_list_has(scope->node_names, finding->node))
        return false;
    return is_shown(scope, finding->context, finding->node) ||
           (!selects_cards && selector_matches(filter->node_labels, finding->node_labels));
}

void findings_narrow(struct findings *findings, str_list node_names, const struct filter *filter,
                     const struct ledger *shown)
{
    struct scope scope = {.node_names = node_names, .filter = filter};
    FOR_EACH (const struct gpu_node, node, shown->nodes)
        map_put(&scope.shown, key_in(&scope, node->context, node->name), &scope);
    FOR_EACH (const struct waiting_pod, waiting, shown->waiting)
        map_put(&scope.shown, key_in(&scope, waiting->context, waiting->pod->meta.key), &scope);

    VEC_KEEP(struct finding, finding, &findings->list, concerns_scope(&scope, finding));
    map_free(&scope.shown);
    arena_free(&scope.scratch);
}

size_t findings_count(const struct findings *findings, enum severity severity)
{
    size_t count = 0;
    FOR_EACH (const struct finding, finding, findings->list)
        count += finding->severity == severity;
    return count;
}
