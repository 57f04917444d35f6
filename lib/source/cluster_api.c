#include "source/cluster_api.h"

#include "source/visit.h"
#include "sys/process.h"

/* A management cluster has a kind or two for each of its few providers. */
#define MAX_TEMPLATE_KINDS 32

struct management {
    struct visit visit;
    const struct read_set *read_set;
    struct capi_settings settings;
    struct needs needs;
    struct err outage; /* once the server is out of reach, no more is asked of it */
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

static bool read_settings(struct arena *arena, const struct source_options *options,
                          struct capi_settings *settings, struct err *err)
{
    *settings = (struct capi_settings){.group = process_env("CAPI_GROUP"),
                                       .version = process_env("CAPI_VERSION")};
    if (!is_api_name(settings->group) || !is_api_name(settings->version))
        return err_set(
            err, ERR_USAGE,
            "$CAPI_GROUP and $CAPI_VERSION take names like cluster.x-k8s.io and v1beta2");
    FOR_EACH (const struct str, spec, options->groups.auto_discovery)
        if (!capi_add_discovery(arena, *spec, settings, err))
            return false;
    return true;
}

/* groups_widen has seen to it that they are valid. */
static struct capi_settings settings_of(struct arena *arena, const struct source_options *options)
{
    struct capi_settings settings;
    read_settings(arena, options, &settings, &(struct err){0});
    return settings;
}

bool groups_widen(struct arena *arena, const struct source_options *options,
                  struct read_set *read_set, struct capi_settings *settings, struct err *err)
{
    if (!read_set->wants_node_groups)
        return true;
    if (names_management(options) && (options->demo || options->files.len || options->watch))
        return err_set(err, ERR_USAGE,
                       "a management cluster cannot go with --from, --demo or --watch");
    if (!read_settings(arena, options, settings, err))
        return false;

    struct needs capi = capi_needs(arena, settings);
    capi.always_lists = !names_management(options);
    VEC_PUSH(arena, &read_set->needs, capi);
    VEC_PUSH(arena, &read_set->needs, capi_template_needs);
    VEC_PUSH(arena, &read_set->needs, autoscaler_status_needs);
    read_set->wants_details = true;
    return true;
}

/* Logs in on first use, so that a cluster without templates costs no second login, nor a second
 * reading of a kubeconfig that may be a pipe. */
static bool is_reachable(struct management *management, struct err *err)
{
    struct visit *visit = &management->visit;
    if (!management->outage.kind && !visit->client &&
        (visit->target.server.len || visit_resolve(visit, &management->outage)) &&
        visit_log_in(visit, 0, &management->outage))
        management->outage.kind = ERR_NONE;
    *err = management->outage;
    return !err->kind;
}

static void note_failure(struct management *management, struct err *err)
{
    if (management->outage.kind || err->kind == ERR_ABSENT || err->kind == ERR_FORBIDDEN)
        return;
    err_prefix(err, "%s", management->visit.target.server.ptr);
    if (err->kind != ERR_SERVER && err->kind != ERR_DECODE)
        management->outage = *err;
}

/* The first version that the server has decides. */
static bool list_side(struct management *management, const struct api_resource *list,
                      struct snapshot *snapshot, struct err *err)
{
    struct visit *visit = &management->visit;
    if (!is_reachable(management, err))
        return false;
    for (const char *const *version = list->api_versions; *version; version++) {
        struct listing_query query = {
            .type = {KIND_UNSTRUCTURED, list},
            .path =
                resource_path(visit->arena, *version, str_from(list->namespace), list->resource),
            .is_consistent = visit->options->consistent,
        };
        if (visit_list(visit, management->read_set, &query, snapshot, err))
            return true;
        if (err->kind != ERR_ABSENT)
            break;
    }
    note_failure(management, err);
    return false;
}

/* A server's refusal names the user, which a snapshot must not. */
static struct str reason_for(const struct management *management, const char *subject,
                             const struct err *err)
{
    return str_format(management->visit.arena, "%s: %s", subject,
                      err->kind == ERR_FORBIDDEN ? "you lack the right" : err->text);
}

static void read_lists(struct management *management, struct snapshot *snapshot)
{
    FOR_EACH (const struct api_resource, list, management->needs.api_resources) {
        struct err err;
        bool ok = list_side(management, list, snapshot, &err);
        /* Of a cluster that was named for them, even a refusal is a failure to tell of. */
        bool is_optional = list != &management->needs.api_resources.items[CAPI_MACHINE];
        enum list_state state = ok                                      ? LIST_READ
                                : err.kind == ERR_ABSENT && is_optional ? LIST_ABSENT
                                                                        : LIST_FAILED;
        snapshot_set_list(snapshot, list->name, state,
                          ok ? STR("") : reason_for(management, "the management cluster", &err));
    }
}

static bool discover_version(struct management *management, struct template_ref *ref,
                             struct err *err)
{
    struct visit *visit = &management->visit;
    const struct doc *group;
    if (!is_reachable(management, err))
        return false;
    if (!visit_get(visit, str_format(visit->arena, "/apis/%.*s", STR_ARG(ref->group)), &group,
                   err)) {
        note_failure(management, err);
        return false;
    }
    ref->version = doc_text(doc_get(group, "preferredVersion.version"));
    return true;
}

static bool list_templates(struct management *management, struct template_ref ref,
                           struct snapshot *snapshot, struct err *err)
{
    struct arena *arena = management->visit.arena;
    if (!is_api_name(ref.group) || !is_api_name(ref.kind))
        return err_set(err, ERR_DECODE, "that is no name of a kind");
    if (!ref.version.len && !discover_version(management, &ref, err))
        return false;
    if (!ref.version.len || !is_api_name(ref.version))
        return err_set(err, ERR_DECODE, "it has no valid version");

    struct buf resource = {0};
    for (size_t i = 0; i < ref.kind.len; i++)
        buf_add_char(&resource, ascii_lower(ref.kind.ptr[i]));
    buf_add_char(&resource, 's');

    struct api_resource list = *ref.list;
    list.kind = str_copy(arena, ref.kind).ptr;
    list.resource = buf_finish(&resource, arena).ptr;
    list.namespace = management->needs.api_resources.items->namespace;
    list.api_versions =
        PATTERNS(str_format(arena, "%.*s/%.*s", STR_ARG(ref.group), STR_ARG(ref.version)).ptr);
    return list_side(management, &list, snapshot, err);
}

/* Their kinds are known only from the objects that name them. */
static void read_templates(struct management *management, struct snapshot *snapshot)
{
    struct arena *arena = management->visit.arena;
    str_list kinds = {0};
    for (enum capi_kind kind = 0; kind < CAPI_MACHINE; kind++) {
        capi_object_list objects = capi_objects(arena, &management->settings, snapshot, kind);
        FOR_EACH (const struct capi_object, object, objects) {
            struct template_ref ref = capi_template_ref(object);
            struct str name = str_format(arena, "%.*s.%.*s", STR_ARG(ref.kind), STR_ARG(ref.group));
            if (!ref.list || !capi_is_discovered(&management->settings, object) ||
                kinds.len == MAX_TEMPLATE_KINDS || str_list_has(kinds, name))
                continue;
            VEC_PUSH(arena, &kinds, name);
            struct err err;
            if (!list_templates(management, ref, snapshot, &err))
                snapshot_set_list(snapshot, ref.list->name, LIST_FAILED,
                                  reason_for(management, name.ptr, &err));
        }
    }
}

bool read_cluster_api(struct arena *arena, const struct source_options *options,
                      const struct read_set *read_set, snapshot_set snapshots, struct err *err)
{
    if (!read_set->wants_node_groups || options->demo || options->files.len)
        return true;
    /* None of the workload cluster's flags, such as --token, may reach another server. */
    struct connection_flags named = {
        .kubeconfig = str_or(options->groups.management_kubeconfig, options->connection.kubeconfig),
        .context = options->groups.management_context,
    };
    bool is_named = names_management(options);
    FOR_EACH (struct snapshot *const, snapshot, snapshots) {
        if ((*snapshot)->failure.len)
            continue;
        struct management management = {
            .visit = {arena, options, .flags = is_named ? named : options->connection},
            .read_set = read_set,
            .settings = settings_of(arena, options),
        };
        management.needs = capi_needs(arena, &management.settings);
        if (!is_named)
            management.visit.flags.context = (*snapshot)->context;
        else if (!visit_resolve(&management.visit, err))
            return err_wrap(err, "the management cluster");
        if (is_named)
            read_lists(&management, *snapshot);
        read_templates(&management, *snapshot);
        visit_end(&management.visit);
    }
    return true;
}
