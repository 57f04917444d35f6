#include "fit/unchanged.h"

#include "model/quantity.h"

#define LIST(name, kind, resource)                                                                 \
    {                                                                                              \
        name, kind, resource, PATTERNS("apps/v1"),                                                 \
            .kept_paths = PATTERNS("metadata/generation", "spec/template", "status"),              \
            .is_namespaced = true                                                                  \
    }

static const struct api_resource lists[] = {
    LIST("whole-deployments", "Deployment", "deployments"),
    LIST("whole-stateful-sets", "StatefulSet", "statefulsets"),
};

/* What the API server fills in or leaves out. One that is not here counts as a change. */
static const struct {
    const char *key, *value;
} defaults[] = {
    {"apiVersion", "v1"},
    {"defaultMode", "420"},
    {"divisor", "0"},
    {"dnsPolicy", "ClusterFirst"},
    {"failureThreshold", "3"},
    {"hostIPC", "false"},
    {"hostNetwork", "false"},
    {"hostPID", "false"},
    {"initialDelaySeconds", "0"},
    {"kubectl.kubernetes.io/restartedAt", "*"}, /* applying leaves it there */
    {"path", "/"},
    {"periodSeconds", "10"},
    {"protocol", "TCP"},
    {"readOnly", "false"},
    {"restartPolicy", "Always"},
    {"schedulerName", "default-scheduler"},
    {"scheme", "HTTP"},
    {"serviceAccount", "*"}, /* it repeats serviceAccountName */
    {"successThreshold", "1"},
    {"terminationGracePeriodSeconds", "30"},
    {"terminationMessagePath", "/dev/termination-log"},
    {"terminationMessagePolicy", "File"},
    {"timeoutSeconds", "1"},
};

static const struct api_resource *list_for(const struct manifest_workload *source)
{
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (str_is(source->kind_name, lists[i].kind) && source->meta.name.len &&
            !str_has_any_of(source->meta.name, "*"))
            return &lists[i];
    return NULL;
}

void unchanged_needs(struct arena *arena, struct read_set *read_set,
                     const struct manifest_workload *source)
{
    const struct api_resource *all = list_for(source);
    if (!all)
        return;
    struct api_resource *one = ARENA_NEW(arena, struct api_resource);
    *one = *all;
    one->object_name = str_copy(arena, source->meta.name).ptr;
    VEC_PUSH(arena, &read_set->needs,
             (struct needs){.api_resources = {one, 1}, .always_lists = true});
}

static const char *default_pull_policy(struct str image)
{
    struct str last = image;
    if (str_has_any_of(image, "/"))
        str_cut_last(image, '/', NULL, &last);
    return !str_has_any_of(last, ":") || str_matches_any(last, PATTERNS("*:latest"))
               ? "Always"
               : "IfNotPresent";
}

/* Whether the object would be the same without the member. */
static bool goes_without_saying(const struct doc *object, const struct doc *member)
{
    if (doc_is_container(member)) {
        DOC_FOR_EACH (child, member)
            if (member->type == DOC_ARRAY || !goes_without_saying(member, child))
                return false;
        return true;
    }
    if (str_is(member->key, "imagePullPolicy"))
        return str_is(doc_text(member), default_pull_policy(doc_text_at(object, "image")));
    /* That of a container makes it a sidecar. */
    if (str_is(member->key, "restartPolicy") && doc_get(object, "image"))
        return false;
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (str_is(member->key, defaults[i].key))
            return str_matches(doc_text(member), defaults[i].value);
    return member->type == DOC_NULL ||
           (doc_text(member).len == 0 &&
            !str_matches_any(object->key, PATTERNS("labels", "annotations", "nodeSelector")));
}

static bool are_same(const struct doc *a, const struct doc *b, bool is_quantity);

static bool have_same_members(const struct doc *a, const struct doc *b)
{
    bool has_quantities = str_matches_any(a->key, PATTERNS("limits", "requests"));
    DOC_FOR_EACH (member, a) {
        const struct doc *other = doc_member(b, member->key);
        if (other && member->type != DOC_NULL
                ? !are_same(member, other, has_quantities || str_is(member->key, "sizeLimit"))
                : !goes_without_saying(a, member))
            return false;
    }
    DOC_FOR_EACH (member, b)
        if (!doc_member(a, member->key) && !goes_without_saying(b, member))
            return false;
    return true;
}

static bool are_same(const struct doc *a, const struct doc *b, bool is_quantity)
{
    if (!doc_is_container(a) && !doc_is_container(b)) {
        struct amount first = quantity_parse_milli(doc_text(a));
        return str_equal(doc_text(a), doc_text(b)) ||
               (is_quantity && first.value &&
                first.value == quantity_parse_milli(doc_text(b)).value);
    }
    if (doc_type(a) != doc_type(b))
        return false;
    if (a->type == DOC_OBJECT)
        return have_same_members(a, b);
    for (a = doc_first(a), b = doc_first(b); a && b && are_same(a, b, false); a = a->next)
        b = b->next;
    return !a && !b;
}

static bool has_rolled_out(const struct doc *object)
{
    struct amount updated = doc_int(doc_get(object, "status.updatedReplicas"));
    return updated.known && updated.value == doc_int(doc_get(object, "status.replicas")).value &&
           doc_int(doc_get(object, "status.observedGeneration")).value ==
               doc_int(doc_get(object, "metadata.generation")).value;
}

bool template_is_unchanged(const struct submission *submission)
{
    const struct manifest_workload *source = submission->source;
    const struct api_resource *list = list_for(source);
    const struct unstructured *stored =
        list ? snapshot_object(submission->whatif->snapshot, list->name, submission->namespace,
                               source->meta.name)
             : NULL;
    if (!stored)
        return false;
    struct arena scratch = {0};
    const struct doc *object = unstructured_body(&scratch, &stored->meta);
    bool is_unchanged = has_rolled_out(object) && are_same(doc_get(source->object, "spec.template"),
                                                           doc_get(object, "spec.template"), false);
    arena_free(&scratch);
    return is_unchanged;
}

bool template_is_unread(const struct submission *submission)
{
    const struct snapshot *snapshot = submission->whatif->snapshot;
    const struct api_resource *list = list_for(submission->source);
    return list && submission->old.len &&
           (snapshot->format_version || list_is_cut_short(snapshot_list(snapshot, list->name)));
}
