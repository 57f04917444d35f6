#include "nodegroup/capi.h"

#define USUAL_GROUP "cluster.x-k8s.io"

/* A '*' stands for the '/' of a key, which would end it here. */
static const char *const scaling_paths[] = {
    "metadata/labels",
    "metadata/annotations/*cluster-api-autoscaler-node-group-min-size",
    "metadata/annotations/*cluster-api-autoscaler-node-group-max-size",
    "metadata/annotations/capacity.cluster-autoscaler.kubernetes.io*",
    "metadata/annotations/cluster.x-k8s.io*paused",
    "spec/clusterName",
    "spec/replicas",
    "spec/providerIDList",
    "spec/template/spec/infrastructureRef/api*",
    "spec/template/spec/infrastructureRef/kind",
    "spec/template/spec/infrastructureRef/name",
    "spec/template/spec/metadata/labels",
    "spec/template/spec/taints",
    NULL,
};

static const char *const machine_paths[] = {
    "metadata/labels/*-name",
    "spec/clusterName",
    "spec/providerID",
    "status/phase",
    "status/nodeRef/name",
    "status/failureMessage",
    "status/deprecated/v1beta1/failureMessage",
    NULL,
};

const struct api_resource capi_lists[CAPI_KIND_COUNT] = {
    [CAPI_DEPLOYMENT] = {"capi-machine-deployments", "MachineDeployment", "machinedeployments",
                         .kept_paths = scaling_paths},
    [CAPI_SET] = {"capi-machine-sets", "MachineSet", "machinesets", .kept_paths = scaling_paths},
    [CAPI_POOL] = {"capi-machine-pools", "MachinePool", "machinepools",
                   .kept_paths = scaling_paths},
    [CAPI_MACHINE] = {"capi-machines", "Machine", "machines", .kept_paths = machine_paths,
                      .keeps_owners = true},
};

static const char *const provider_groups[] = {"infrastructure.*", NULL};
static const char *const template_paths[] = {"kind", "status/capacity",
                                             "status/nodeInfo/architecture",
                                             "status/nodeInfo/operatingSystem", NULL};

/* The filter keeps out a plain MachinePool that was saved without its apiVersion. */
#define TEMPLATE_LIST(list_name, kind_pattern)                                                     \
    {                                                                                              \
        .name = (list_name), .kind = (kind_pattern), .resource = "infrastructure templates",       \
        .api_versions = provider_groups, .kept_paths = template_paths,                             \
        .filter_path = "apiVersion", .filter_values = provider_groups,                             \
    }

static const struct api_resource template_lists[] = {
    TEMPLATE_LIST("capi-machine-templates", "*MachineTemplate"),
    TEMPLATE_LIST("capi-pool-templates", "*MachinePool"),
};

const struct needs capi_template_needs = {
    .api_resources = {template_lists, COUNT_OF(template_lists)}};

static bool add_term(struct arena *arena, struct str text, struct discovery_spec *spec)
{
    struct pair term;
    if (!str_cut(text, '=', &term.key, &term.value) || str_has_any_of(term.value, "="))
        return false;
    if (str_is(term.key, "namespace"))
        spec->namespace = term.value;
    else if (str_is(term.key, "clusterName"))
        spec->cluster = term.value;
    else
        VEC_PUSH(arena, &spec->labels, term);
    return true;
}

bool capi_add_discovery(struct arena *arena, struct str text, struct capi_settings *settings,
                        struct err *err)
{
    struct discovery_spec *spec = VEC_PUSH(arena, &settings->discovery, (struct discovery_spec){0});
    struct str rest = text;
    bool ok = str_strip_prefix(&rest, STR("clusterapi:")) && !str_has_any_of(rest, ":");
    str_list terms = str_split(arena, rest, ',');
    FOR_EACH (const struct str, term, terms)
        ok = ok && (term->len == 0 || add_term(arena, *term, spec));
    return ok || err_set(err, ERR_USAGE,
                         "--node-group-auto-discovery takes clusterapi:KEY=VALUE,..., not \"%.*s\"",
                         STR_ARG(text));
}

struct str capi_key(struct arena *arena, const struct capi_settings *settings, const char *name)
{
    return str_format(arena, "%.*s/%s", STR_ARG(str_or(settings->group, STR(USUAL_GROUP))), name);
}

static const char *const *keys_of(struct arena *arena, const struct capi_settings *settings,
                                  const char *const *names)
{
    VEC(const char *) keys = {0};
    for (; *names; names++)
        VEC_PUSH(arena, &keys, capi_key(arena, settings, *names).ptr);
    VEC_PUSH(arena, &keys, NULL);
    return keys.items;
}

/* If all specs name one namespace, the right to list that one is enough. */
static const char *only_namespace(struct arena *arena, const struct capi_settings *settings)
{
    struct str namespace = {0};
    FOR_EACH (const struct discovery_spec, spec, settings->discovery) {
        if (!spec->namespace.len || (namespace.len && !str_equal(namespace, spec->namespace)))
            return NULL;
        namespace = spec->namespace;
    }
    return namespace.len ? str_copy(arena, namespace).ptr : NULL;
}

struct needs capi_needs(struct arena *arena, const struct capi_settings *settings)
{
    const char *const *versions =
        keys_of(arena, settings,
                settings->version.len ? PATTERNS(str_copy(arena, settings->version).ptr)
                                      : PATTERNS("v1beta2", "v1beta1"));
    struct api_resource *lists = arena_array(arena, CAPI_KIND_COUNT, sizeof *lists);
    for (enum capi_kind kind = 0; kind < CAPI_KIND_COUNT; kind++) {
        lists[kind] = capi_lists[kind];
        lists[kind].api_versions = versions;
        lists[kind].is_owner = kind != CAPI_MACHINE;
        lists[kind].namespace = only_namespace(arena, settings);
    }
    return (struct needs){
        .annotations = keys_of(
            arena, settings,
            PATTERNS("cluster-name", "cluster-namespace", "machine", "owner-kind", "owner-name")),
        .api_resources = {lists, CAPI_KIND_COUNT},
    };
}

struct str capi_label(const struct capi_object *object, struct str key)
{
    return doc_text(doc_member(doc_get(object->body, "metadata.labels"), key));
}

const struct doc *capi_annotation(const struct capi_object *object, struct str key)
{
    return doc_member(doc_get(object->body, "metadata.annotations"), key);
}

struct capi_object capi_object_of(struct arena *arena, const struct capi_settings *settings,
                                  enum capi_kind kind, const struct meta *stored)
{
    struct capi_object object = {kind, stored, .body = unstructured_body(arena, stored)};
    object.cluster = str_or(doc_text_at(object.body, "spec.clusterName"),
                            capi_label(&object, capi_key(arena, settings, "cluster-name")));
    return object;
}

capi_object_list capi_objects(struct arena *arena, const struct capi_settings *settings,
                              const struct snapshot *snapshot, enum capi_kind kind)
{
    capi_object_list objects = {0};
    object_list stored = snapshot_objects(arena, snapshot, capi_lists[kind].name);
    for (size_t i = 0; i < stored.len; i++)
        VEC_PUSH(arena, &objects, capi_object_of(arena, settings, kind, stored.items[i]));
    return objects;
}

static bool spec_selects(const struct discovery_spec *spec, const struct capi_object *object)
{
    const struct doc *labels = doc_get(object->body, "metadata.labels");
    FOR_EACH (const struct pair, wanted, spec->labels) {
        const struct doc *label = doc_member(labels, wanted->key);
        if (!label || !str_equal(doc_text(label), wanted->value))
            return false;
    }
    return (!spec->namespace.len || str_equal(spec->namespace, object->meta->namespace)) &&
           (!spec->cluster.len || str_equal(spec->cluster, object->cluster));
}

bool capi_is_discovered(const struct capi_settings *settings, const struct capi_object *object)
{
    FOR_EACH (const struct discovery_spec, spec, settings->discovery)
        if (spec_selects(spec, object))
            return true;
    return settings->discovery.len == 0;
}

struct str capi_id(struct arena *arena, enum capi_kind kind, struct str namespace, struct str name)
{
    return str_format(arena, "%s/%.*s/%.*s", capi_lists[kind].kind, STR_ARG(namespace),
                      STR_ARG(name));
}

struct str capi_short_provider_id(struct str id)
{
    struct str last;
    /* The last part of a scale set's ID is only a number within the set. */
    if (str_starts_with(id, STR("azure://")) && str_contains(id, STR("virtualMachineScaleSets")))
        return id;
    return str_cut_last(id, '/', NULL, &last) ? last : id;
}

struct str capi_anonymous_provider_id(struct aliases *aliases, struct str id)
{
    struct str place, last;
    if (!str_cut_last(id, '/', &place, &last))
        return str_copy(aliases->arena, id);
    bool is_in_scale_set = capi_short_provider_id(id).len == id.len;
    return str_format(aliases->arena, "%s" REDACTED "/%zu/%.*s",
                      is_in_scale_set ? "azure://virtualMachineScaleSets/" : "",
                      alias_of(aliases, place), STR_ARG(last));
}

struct template_ref capi_template_ref(const struct capi_object *object)
{
    const struct doc *given = doc_get(object->body, "spec.template.spec.infrastructureRef");
    struct template_ref ref = {
        .kind = doc_text_at(given, "kind"),
        .name = doc_text_at(given, "name"),
    };
    str_cut(str_or(doc_text_at(given, "apiVersion"), doc_text_at(given, "apiGroup")), '/',
            &ref.group, &ref.version);
    FOR_EACH (const struct api_resource, list, capi_template_needs.api_resources)
        if (str_matches(ref.kind, list->kind) && str_matches_any(ref.group, provider_groups))
            ref.list = list;
    return ref;
}
