#include "admission/quota_usage.h"

#include "admission/requirements.h"
#include "model/selector.h"

#define CROSS_NAMESPACE "CrossNamespacePodAffinity"
#define OF_STORAGE_CLASS ".storageclass.storage.k8s.io"

static expression_list read_scopes(struct arena *arena, const struct doc *spec)
{
    expression_list scopes = {0};
    DOC_FOR_EACH (name, doc_get(spec, "scopes"))
        VEC_PUSH(arena, &scopes, (struct expression){doc_text(name), .test = STR("Exists")});
    DOC_FOR_EACH (entry, doc_get(spec, "scopeSelector.matchExpressions")) {
        struct expression scope = {doc_text_at(entry, "scopeName"),
                                   .test = doc_text_at(entry, "operator")};
        DOC_FOR_EACH (value, doc_get(entry, "values"))
            VEC_PUSH(arena, &scope.values, doc_text(value));
        VEC_PUSH(arena, &scopes, scope);
    }
    return scopes;
}

quota_list quotas_in(struct arena *arena, object_list objects, struct str namespace)
{
    quota_list quotas = {0};
    FOR_EACH (const struct meta *const, object, objects) {
        if (!str_equal((*object)->namespace, namespace))
            continue;
        const struct doc *body = unstructured_body(arena, *object);
        /* The server enforces the status, which the controller copies from the spec. */
        const struct doc *hard = doc_get(body, "status.hard");
        VEC_PUSH(arena, &quotas,
                 (struct quota){*object, hard ? hard : doc_get(body, "spec.hard"),
                                doc_get(body, "status.used"),
                                read_scopes(arena, doc_get(body, "spec"))});
    }
    return quotas;
}

static bool is_best_effort(const struct pod *pod)
{
    struct requirements cpu = pod_requirements(pod, STR("cpu"));
    struct requirements memory = pod_requirements(pod, STR("memory"));
    return !cpu.request.value && !cpu.limit.value && !memory.request.value && !memory.limit.value;
}

static bool crosses_namespaces(pod_term_list terms)
{
    FOR_EACH (const struct pod_term, term, terms)
        if (term->namespaces.len || term->namespace_selector.is_set)
            return true;
    return false;
}

static bool is_in_scope(struct expression scope, const struct pod *pod)
{
    const struct pod_constraints *spec = pod_constraints(pod);
    if (str_matches_any(scope.key, PATTERNS("Terminating", "NotTerminating")))
        return (spec->deadline_seconds > 0) == str_is(scope.key, "Terminating");
    if (str_matches_any(scope.key, PATTERNS("BestEffort", "NotBestEffort")))
        return is_best_effort(pod) == str_is(scope.key, "BestEffort");
    if (str_is(scope.key, CROSS_NAMESPACE))
        return crosses_namespaces(spec->affinities) || crosses_namespaces(spec->anti_affinities);
    pair_list class = {&(struct pair){scope.key, spec->priority_class},
                       spec->priority_class.len > 0};
    return str_is(scope.key, "PriorityClass") &&
           label_selector_matches(&(struct label_selector){true, .expressions = {&scope, 1}},
                                  class);
}

bool quota_covers(const struct quota *quota, const struct pod *pod)
{
    FOR_EACH (const struct expression, scope, quota->scopes)
        if (!is_in_scope(*scope, pod))
            return false;
    return str_equal(quota->meta->namespace, pod->meta.namespace);
}

bool quota_may_cover_unseen(const struct quota *quota, const struct pod *pod)
{
    FOR_EACH (const struct expression, scope, quota->scopes)
        if (!is_in_scope(*scope, pod) && !str_is(scope->key, CROSS_NAMESPACE))
            return false;
    return !quota_covers(quota, pod);
}

struct str quota_resource(struct str entry)
{
    if (!str_strip_prefix(&entry, STR("limits.")))
        str_strip_prefix(&entry, STR("requests."));
    return entry;
}

bool quota_may_limit_pods(struct str entry)
{
    if (str_strip_prefix(&entry, STR("count/")))
        return str_matches_any(
            entry, PATTERNS("pods", "persistentvolumeclaims", "resourceclaims.resource.k8s.io"));
    return str_matches_any(entry,
                           PATTERNS("requests.*", "limits.*", "hugepages-*", "cpu", "memory",
                                    "ephemeral-storage", "pods", "persistentvolumeclaims")) ||
           str_has_any_of(entry, "/");
}

struct amount quota_pod_usage(struct str entry, const struct pod *pod)
{
    if (str_matches_any(entry, PATTERNS("pods", "count/pods")))
        return amount_of(1);
    struct str resource = quota_resource(entry);
    struct requirements has = pod_requirements(pod, resource);
    int64_t amount = has.request.value;
    if (str_matches(entry, "limits.*")) {
        amount = has.limit.value;
        if (!amount || !str_matches_any(resource, PATTERNS("cpu", "memory", "ephemeral-storage")))
            return amount_of(0);
    } else if (resource_is_extended(resource) && !str_matches(entry, "requests.*")) {
        return amount_of(0);
    }
    return amount_or(amount_add(amount_of(amount), resource_amount(pod->overhead, resource)),
                     amount_of(INT64_MAX));
}

static struct amount claim_usage(struct str entry, const struct claim_spec *claim)
{
    struct str class, rest;
    if (str_cut(entry, '/', &class, &rest) && str_strip_suffix(&class, STR(OF_STORAGE_CLASS))) {
        if (!claim->class_name.ptr)
            return AMOUNT_UNKNOWN;
        entry = str_equal(class, claim->class_name) ? rest : STR("");
    }
    if (str_is(entry, "requests.storage"))
        return resource_amount(claim->requests, STR("storage"));
    return amount_of(
        str_matches_any(entry, PATTERNS("persistentvolumeclaims", "count/persistentvolumeclaims")));
}

struct amount quota_volume_usage(struct str entry, const struct pod *pod)
{
    struct amount sum = amount_of(0);
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
        if (volume->is_ephemeral)
            sum = amount_add(sum, claim_usage(entry, &volume->template));
    return sum;
}

static bool omits(const struct container *container, struct str entry)
{
    struct str resource = quota_resource(entry);
    struct requirements has = container_requirements(container, resource);
    return str_matches_any(resource, PATTERNS("cpu", "memory")) &&
           !(str_matches(entry, "limits.*") ? has.limit : has.request).known;
}

struct str quota_omission(struct arena *arena, quota_list quotas, const struct pod *pod)
{
    FOR_EACH (const struct quota, quota, quotas) {
        if (pod_has_own_requirements(pod) || !quota_covers(quota, pod))
            continue;
        FOR_EACH_CONTAINER (container, pod) {
            str_list omitted = {0};
            DOC_FOR_EACH (hard, quota->hard)
                if (omits(container, hard->key))
                    VEC_PUSH(arena, &omitted, hard->key);
            if (omitted.len)
                return str_format(arena, "%.*s/%.*s demands that %s state %s",
                                  STR_ARG(quota->meta->namespace), STR_ARG(quota->meta->name),
                                  container_title(arena, container).ptr,
                                  str_join(arena, omitted, " and ").ptr);
        }
    }
    return (struct str){0};
}
