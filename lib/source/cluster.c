#include "source/cluster.h"

#include "sys/clock.h"

static bool choose_contexts(const struct fleet *fleet, str_list *names, struct err *err)
{
    struct arena *arena = fleet->arena;
    const struct source_options *options = &fleet->options;
    if (options->all_contexts)
        FOR_EACH (const struct kubeconfig_entry, entry, fleet->config.sections[KUBECONFIG_CONTEXTS])
            str_list_add_once(arena, names, entry->name);

    str_list given = str_split_each(arena, options->contexts, ',');
    FOR_EACH (const struct str, name, given) {
        if (!kubeconfig_find(&fleet->config, KUBECONFIG_CONTEXTS, str_trim(*name)))
            return err_set(err, ERR_CONFIG, "the kubeconfig has no context \"%.*s\"",
                           STR_ARG(str_trim(*name)));
        str_list_add_once(arena, names, str_trim(*name));
    }
    if (names->len == 0)
        str_list_add_once(arena, names, options->connection.context);
    return true;
}

static bool log_in(struct fleet *fleet, struct str context, struct plan *plan)
{
    struct connection_flags *flags = ARENA_NEW(fleet->arena, struct connection_flags);
    struct kube_target *target = ARENA_NEW(fleet->arena, struct kube_target);
    *flags = fleet->options.connection;
    flags->context = context;
    plan->snapshot->context = str_or(context, fleet->config.current_context);
    if (!target_resolve(fleet->arena, &fleet->config, flags, target, &plan->failure))
        return false;
    const struct plugin_policy *policy = &flags->plugin_policy;
    if (policy->why_not_read.len && target->user.exec.is_set)
        snapshot_warn(plan->snapshot, "%.*s: this kuberc limits no credential plugin (%.*s)",
                      STR_ARG(policy->file), STR_ARG(policy->why_not_read));
    plan->namespace = target->namespace;
    plan->snapshot->home_namespace = str_or(target->context_namespace, target->namespace);
    plan->client = fleet_log_in(fleet, target, 0, &plan->failure);
    return plan->client;
}

bool clusters_open(struct fleet *fleet, struct err *err)
{
    const struct source_options *options = &fleet->options;
    str_list contexts = {0};
    if (options->demo || options->files.len)
        return true;
    struct connection_flags *flags = &fleet->options.connection;
    if (!kuberc_load(fleet->arena, flags->kuberc, &flags->plugin_policy, err) ||
        !kubeconfig_load(fleet->arena, flags->kubeconfig, &fleet->config, err) ||
        !choose_contexts(fleet, &contexts, err))
        return false;

    /* One login after another, since each may need the terminal. */
    FOR_EACH (const struct str, context, contexts) {
        struct plan plan = {
            .read_set = fleet->read_set,
            .snapshot = snapshots_add(fleet->arena, fleet->snapshots, clock_unix_seconds()),
            .node_names = options->node_names,
            .is_consistent = options->consistent,
            .marks_stale = !options->shows_staleness,
        };
        if (!log_in(fleet, *context, &plan))
            snapshot_fail(plan.snapshot, plan.failure.text);
        VEC_PUSH(fleet->arena, &fleet->clusters, plan);
    }
    FOR_EACH (struct plan, plan, fleet->clusters) {
        if (!plan->client)
            continue;
        plan_add_nodes_and_pods(plan);
        VEC_PUSH(fleet->arena, &fleet->feeds, fleet_follow(fleet, plan));
    }
    return true;
}

static struct feed *feed_of(const struct fleet *fleet, const struct plan *plan)
{
    struct feed *feed = fleet->feeds.items;
    while (feed->snapshot != plan->snapshot)
        feed++;
    return feed;
}

void clusters_read_all_nodes(struct fleet *fleet)
{
    FOR_EACH (struct plan, plan, fleet->clusters) {
        if (!plan->client || plan->snapshot->failure.len)
            continue;
        struct feed *feed = feed_of(fleet, plan);
        feed->free(feed->context);
        plan_free(plan);
        *plan = (struct plan){plan->client,
                              plan->read_set,
                              plan->snapshot,
                              .namespace = plan->namespace,
                              .is_consistent = plan->is_consistent,
                              .marks_stale = plan->marks_stale};
        plan_add_nodes_and_pods(plan);
        *feed = fleet_follow(fleet, plan);
    }
    fleet_sync(fleet);
}

bool clusters_check(const struct fleet *fleet, struct err *err)
{
    if (fleet->clusters.len == 0)
        return true;
    FOR_EACH (const struct plan, plan, fleet->clusters)
        if (plan->snapshot->failure.len == 0)
            return true;

    const struct plan *first = fleet->clusters.items;
    *err = first->failure;
    if (fleet->clusters.len > 1)
        err_prefix(err, "none of the %zu contexts could be read; %.*s", fleet->clusters.len,
                   STR_ARG(first->snapshot->context));
    return false;
}
