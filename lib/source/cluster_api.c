#include "source/cluster_api.h"

#include "kube/outcome.h"
#include "nodegroup/node_groups.h"
#include "sys/process.h"

/* A management cluster has a kind or two for each of its few providers. */
#define MAX_TEMPLATE_KINDS 32

#define MANAGEMENT "the management cluster"

/* What is read for one workload cluster. It has a plan of its own, so that a management cluster
 * that is slow or down holds back no change of nodes and pods. */
struct cluster_api {
    struct fleet *fleet;
    struct client *client;
    struct snapshot *snapshot;
    struct needs needs;
    struct plan plan;
    struct feed feed; /* of that plan; it has no context while it is stopped */
};

static bool names_management(const struct source_options *options)
{
    return options->groups.management_kubeconfig.len || options->groups.management_context.len;
}

/* Fit to be one part of a path. */
static bool is_api_name(struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!ascii_is_letter(c) && !ascii_is_digit(c) && (i == 0 || (c != '.' && c != '-')))
            return false;
    }
    return true;
}

bool cluster_api_prepare(struct fleet *fleet, struct err *err)
{
    const struct source_options *options = &fleet->options;
    struct read_set *read_set = fleet->read_set;
    if (!read_set->wants_node_groups)
        return true;
    if (names_management(options) && (options->demo || options->files.len))
        return err_set(err, ERR_USAGE, "a management cluster cannot go with --from or --demo");

    fleet->capi = (struct capi_settings){.group = process_env("CAPI_GROUP"),
                                         .version = process_env("CAPI_VERSION")};
    if (!is_api_name(fleet->capi.group) || !is_api_name(fleet->capi.version))
        return err_set(
            err, ERR_USAGE,
            "$CAPI_GROUP and $CAPI_VERSION take names like cluster.x-k8s.io and v1beta2");
    FOR_EACH (const struct str, spec, options->groups.auto_discovery)
        if (!capi_add_discovery(fleet->arena, *spec, &fleet->capi, err))
            return false;
    node_groups_needs(fleet->arena, read_set, &fleet->capi);
    return true;
}

static void add_templates(struct cluster_api *api, struct template_ref ref, struct str name)
{
    struct arena *arena = &api->plan.arena;

    /* Without a version, that stands for the one that the server prefers. */
    const char **versions = arena_array(arena, 2, sizeof *versions);
    versions[0] = str_format(arena, "%.*s/%.*s", STR_ARG(ref.group), STR_ARG(ref.version)).ptr;
    struct api_resource *resource = ARENA_NEW(arena, struct api_resource);
    *resource = *ref.list;
    resource->kind = str_copy(arena, ref.kind).ptr;
    resource->resource = str_format(arena, "%ss", str_lower(arena, ref.kind).ptr).ptr;
    resource->namespace = api->needs.api_resources.items->namespace;
    resource->api_versions = versions;

    struct planned_list *list = plan_add(&api->plan, resource, NULL);
    list->subject = str_copy(arena, name).ptr;
    if (!is_api_name(ref.group) || !is_api_name(ref.kind) || !is_api_name(ref.version)) {
        err_record(&list->failure, ERR_DECODE, "%s: that is no valid kind and version",
                   list->subject);
        plan_set_state(list, LIST_FAILED);
    }
}

static bool is_planned(const struct plan *plan, struct str subject)
{
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->subject && str_is(subject, (*list)->subject))
            return true;
    return false;
}

/* The kinds of templates are known only from the groups that name them. */
static void observe(void *context, const struct planned_list *list, const struct meta *meta)
{
    struct cluster_api *api = context;
    if (!list->needs || api->plan.lists.len == CAPI_KIND_COUNT + MAX_TEMPLATE_KINDS)
        return;
    enum capi_kind kind =
        (enum capi_kind)(list->type.api_resource - list->needs->api_resources.items);
    if (kind == CAPI_MACHINE)
        return;

    struct arena arena = {0};
    struct capi_object group = capi_object_of(&arena, &api->fleet->capi, kind, meta);
    struct template_ref ref = capi_template_ref(&group);
    struct str name = str_format(&arena, "%.*s.%.*s", STR_ARG(ref.kind), STR_ARG(ref.group));
    if (ref.list && capi_is_discovered(&api->fleet->capi, &group) && !is_planned(&api->plan, name))
        add_templates(api, ref, name);
    arena_free(&arena);
}

static void start(struct cluster_api *api)
{
    const struct fleet *fleet = api->fleet;
    api->plan = (struct plan){
        .client = api->client,
        .read_set = fleet->read_set,
        .snapshot = api->snapshot,
        .is_consistent = fleet->options.consistent,
        .is_secondary = true,
        .observe = observe,
        .context = api,
    };
    for (enum capi_kind kind = 0; kind < CAPI_KIND_COUNT; kind++) {
        struct planned_list *list =
            plan_add(&api->plan, &api->needs.api_resources.items[kind], &api->needs);
        /* A cluster that was named for them has to have machines, and to show them. */
        list->subject = names_management(&fleet->options) ? MANAGEMENT : NULL;
        list->may_be_absent = kind != CAPI_MACHINE;
    }
    api->feed = fleet_follow(fleet, &api->plan);
}

static void stop(void *context)
{
    struct cluster_api *api = context;
    if (!api->feed.context)
        return;
    api->feed.free(api->feed.context);
    api->feed = (struct feed){0};
    plan_free(&api->plan);
}

/* It runs only while there is a workload cluster to add to. */
static void step(void *context, struct feed_status *status)
{
    struct cluster_api *api = context;
    if (api->snapshot->failure.len) {
        stop(api);
        return;
    }
    if (!api->feed.context)
        start(api);
    api->feed.step(api->feed.context, status);
    status->stale_since_ms = 0; /* nodes and pods are not; the list's own state tells of it */
}

static void apply(void *context)
{
    const struct cluster_api *api = context;
    if (api->feed.apply)
        api->feed.apply(api->feed.context);
}

/* None of the workload cluster's flags, such as --token, may reach another server. */
static bool resolve_management(struct fleet *fleet, struct kube_target *target, struct err *err)
{
    const struct group_flags *given = &fleet->options.groups;
    struct connection_flags *flags = ARENA_NEW(fleet->arena, struct connection_flags);
    flags->kubeconfig = str_or(given->management_kubeconfig, fleet->options.connection.kubeconfig);
    flags->context = given->management_context;
    flags->plugin_policy = fleet->options.connection.plugin_policy;
    if (given->management_kubeconfig.len == 0)
        return target_resolve(fleet->arena, &fleet->config, flags, target, err);
    struct kubeconfig *config = ARENA_NEW(fleet->arena, struct kubeconfig);
    return kubeconfig_load(fleet->arena, flags->kubeconfig, config, err) &&
           target_resolve(fleet->arena, config, flags, target, err);
}

static void note_failed_login(const struct fleet *fleet, const struct err *failure)
{
    struct str reason = str_format(fleet->arena, MANAGEMENT ": %s", failure->text);
    FOR_EACH (struct snapshot *const, snapshot, *fleet->snapshots)
        for (enum capi_kind kind = 0; kind < CAPI_KIND_COUNT && !(*snapshot)->failure.len; kind++)
            snapshot_set_list(*snapshot, capi_lists[kind].name, LIST_FAILED, reason);
}

bool cluster_api_open(struct fleet *fleet, struct err *err)
{
    struct client *management = NULL;
    if (!fleet->read_set->wants_node_groups || fleet->clients.len == 0)
        return true;
    if (names_management(&fleet->options)) {
        struct kube_target *target = ARENA_NEW(fleet->arena, struct kube_target);
        if (!resolve_management(fleet, target, err))
            return err_wrap(err, MANAGEMENT);
        management = fleet_log_in(fleet, target, 0, err);
        if (!management) {
            note_failed_login(fleet, err);
            return true;
        }
    }
    FOR_EACH (const struct plan, workload, fleet->clusters) {
        struct cluster_api *api = ARENA_NEW(fleet->arena, struct cluster_api);
        *api = (struct cluster_api){fleet, management ? management : workload->client,
                                    workload->snapshot,
                                    .needs = capi_needs(fleet->arena, &fleet->capi)};
        VEC_PUSH(fleet->arena, &fleet->feeds, (struct feed){step, apply, stop, api, api->snapshot});
    }
    return true;
}
