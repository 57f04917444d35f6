#include "source/fleet.h"

#include "base/version.h"
#include "sys/clock.h"

static void add_once(struct arena *arena, str_list *names, struct str name)
{
    if (!str_list_has(*names, name))
        VEC_PUSH(arena, names, name);
}

static bool choose_contexts(struct arena *arena, const struct source_options *options,
                            const struct fleet *fleet, str_list *names, struct err *err)
{
    if (options->all_contexts)
        FOR_EACH (const struct kubeconfig_entry, entry, fleet->config.sections[KUBECONFIG_CONTEXTS])
            add_once(arena, names, entry->name);

    FOR_EACH (const struct str, list, options->contexts) {
        str_list given = str_split(arena, *list, ',');
        FOR_EACH (const struct str, name, given) {
            if (!kubeconfig_find(&fleet->config, KUBECONFIG_CONTEXTS, str_trim(*name)))
                return err_set(err, ERR_CONFIG, "the kubeconfig has no context \"%.*s\"",
                               STR_ARG(str_trim(*name)));
            add_once(arena, names, str_trim(*name));
        }
    }
    if (names->len == 0)
        add_once(arena, names, options->connection.context);
    return true;
}

struct client_options client_options_of(const struct source_options *options)
{
    return (struct client_options){
        .user_agent = PROGRAM "/" VERSION,
        .request_timeout_ms = options->request_timeout_ms,
        .qps = options->qps,
        .burst = MAX(options->burst, 1),
        .log = options->log,
    };
}

static void log_in(struct arena *arena, const struct source_options *options,
                   const struct fleet *fleet, struct fleet_member *member)
{
    struct client_options client_options = client_options_of(options);
    client_options.is_lasting = options->watch;
    member->snapshot->context = str_or(member->flags.context, fleet->config.current_context);
    if (!target_resolve(arena, &fleet->config, &member->flags, &member->target, &member->failure))
        return;
    member->plan.namespace = member->target.namespace;
    member->snapshot->home_namespace =
        str_or(member->target.context_namespace, member->plan.namespace);
    member->client = client_new(fleet->http, &member->target, &client_options, &member->failure);
    if (member->client)
        member->failure.kind = ERR_NONE;
}

bool fleet_open(struct arena *arena, const struct source_options *options, struct fetch_plan plan,
                snapshot_set *snapshots, struct fleet *fleet, struct err *err)
{
    str_list contexts = {0};
    *fleet = (struct fleet){.options = options};
    if (!kubeconfig_load(arena, options->connection.kubeconfig, &fleet->config, err) ||
        !choose_contexts(arena, options, fleet, &contexts, err))
        return false;
    FOR_EACH (const struct str, context, contexts) {
        struct fleet_member *member =
            VEC_PUSH(arena, &fleet->clusters,
                     (struct fleet_member){.flags = options->connection, .plan = plan});
        member->flags.context = *context;
        member->snapshot = snapshots_add(arena, snapshots, clock_unix_seconds());
    }

    /* One login after another, since each may need the terminal. */
    fleet->http = http_new();
    FOR_EACH (struct fleet_member, member, fleet->clusters)
        log_in(arena, options, fleet, member);
    return true;
}

bool fleet_conclude(const struct fleet *fleet, struct err *err)
{
    bool has_answer = false;
    FOR_EACH (const struct fleet_member, member, fleet->clusters) {
        if (member->failure.kind)
            snapshot_fail(member->snapshot, member->failure.text);
        else
            has_answer = true;
    }
    if (has_answer)
        return true;

    const struct fleet_member *first = fleet->clusters.items;
    *err = first->failure;
    if (fleet->clusters.len > 1)
        err_prefix(err, "none of the %zu contexts could be read; %.*s", fleet->clusters.len,
                   STR_ARG(first->flags.context));
    return false;
}

void fleet_free(struct fleet *fleet)
{
    FOR_EACH (struct fleet_member, member, fleet->clusters) {
        fetch_free(member->fetch);
        mirror_free(member->mirror);
        client_free(member->client);
    }
    http_free(fleet->http);
    *fleet = (struct fleet){0};
}
