#include "source/excerpt.h"

#include "admission/quota_usage.h"
#include "codec/json_write.h"
#include "nodegroup/autoscaler_status.h"
#include "nodegroup/capi.h"
#include "scheme/rule.h"
#include "workload/relevance.h"

struct excerpt excerpt_open(struct arena *arena, const struct read_set *read_set,
                            const struct snapshot *snapshot)
{
    struct excerpt excerpt = {arena, .aliases = {.arena = arena}};
    workloads_find_irrelevant(read_set, snapshot, &excerpt.irrelevant);
    for (enum capi_kind kind = CAPI_POOL; kind <= CAPI_MACHINE; kind++)
        excerpt.has_machines |= snapshot_has_objects(snapshot, capi_lists[kind].name);
    return excerpt;
}

void excerpt_close(struct excerpt *excerpt)
{
    aliases_free(&excerpt->aliases);
    map_free(&excerpt->irrelevant);
    arena_free(&excerpt->scratch);
}

/* A provider ID serves only to find a node's machine. */
object_list excerpt_nodes(struct excerpt *excerpt, const struct snapshot *snapshot)
{
    object_list nodes = snapshot_sorted(excerpt->arena, snapshot, KIND_NODE);
    FOR_EACH (const struct meta *, node, nodes) {
        struct node *copy = ARENA_NEW(excerpt->arena, struct node);
        *copy = *(const struct node *)*node;
        copy->provider_id = excerpt->has_machines
                                ? capi_anonymous_provider_id(&excerpt->aliases, copy->provider_id)
                                : STR("");
        *node = &copy->meta;
    }
    return nodes;
}

/* A body that was just parsed is ours to change. Anything but a text is emptied. */
static void set_text(const struct doc *value, struct str text)
{
    struct doc *own = (struct doc *)value;
    if (own)
        *own = (struct doc){DOC_STRING, .key = own->key, .next = own->next, .text = text};
}

static const struct doc *abridge_machines(struct excerpt *excerpt, const struct doc *body)
{
    const struct doc *own = doc_get(body, "spec.providerID");
    set_text(own, capi_anonymous_provider_id(&excerpt->aliases, doc_text(own)));
    DOC_FOR_EACH (id, doc_get(body, "spec.providerIDList"))
        set_text(id, capi_anonymous_provider_id(&excerpt->aliases, doc_text(id)));
    return body;
}

/* A handle tells only whether two volumes are one disk. */
static const struct doc *abridge_volume(struct excerpt *excerpt, const struct doc *body)
{
    const struct doc *handle = doc_get(body, "spec.csi.volumeHandle");
    if (doc_text(handle).len)
        set_text(handle, str_format(&excerpt->scratch, REDACTED "/%zu",
                                    alias_of(&excerpt->aliases, doc_text(handle))));
    return body;
}

static const struct doc *abridge_status(struct excerpt *excerpt, const struct doc *body)
{
    const struct doc *status = doc_get(body, "data.status");
    set_text(status, autoscaler_status_abridge(&excerpt->scratch, doc_text(status)));
    return body;
}

/* A limit on CPU or pods can refuse a GPU pod, in any namespace. One on Secrets cannot. */
static const struct doc *abridge_quota(struct excerpt *excerpt, const struct doc *body)
{
    bool limits_pods = false;
    for (const char *const *path = PATTERNS("spec.hard", "status.hard", "status.used"); *path;
         path++) {
        struct doc *entries = (struct doc *)doc_get(body, *path);
        if (doc_type(entries) != DOC_OBJECT) {
            limits_pods |= entries != NULL; /* it is malformed, and warned of */
            continue;
        }
        struct doc all = *entries;
        entries->first = entries->last = NULL;
        DOC_FOR_EACH (entry, &all)
            if (quota_may_limit_pods(entry->key))
                doc_put_member(entries, entry->key, doc_new_alias(&excerpt->scratch, entry));
        limits_pods |= entries->first != NULL;
    }
    return limits_pods ? body : NULL;
}

static const struct {
    const char *list; /* a pattern */
    const struct doc *(*abridge)(struct excerpt *excerpt, const struct doc *body);
} abridgers[] = {
    {"capi-machine*", abridge_machines},
    {"volumes", abridge_volume},
    {"autoscaler-status", abridge_status},
    {QUOTA_LIST, abridge_quota},
};

const struct unstructured *excerpt_object(struct excerpt *excerpt,
                                          const struct unstructured *object)
{
    if (map_get(&excerpt->irrelevant, object->meta.key))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(abridgers); i++) {
        if (!str_matches(object->list, abridgers[i].list))
            continue;
        arena_reset(&excerpt->scratch);
        const struct doc *body =
            abridgers[i].abridge(excerpt, unstructured_body(&excerpt->scratch, &object->meta));
        if (!body)
            return NULL;
        struct buf text = {0};
        json_write(&text, body, JSON_ONE_LINE);
        struct unstructured *copy = ARENA_NEW(excerpt->arena, struct unstructured);
        *copy = *object;
        copy->body = buf_finish(&text, excerpt->arena);
        return copy;
    }
    return object;
}

void excerpt_messages(struct arena *arena, struct doc *item)
{
    DOC_FOR_EACH (child, item) {
        if (child->type == DOC_STRING &&
            (str_is(child->key, "message") || str_is(child->key, "failureMessage")))
            set_text(child, redact_message(arena, child->text));
        else if (!str_is(child->key, "metadata"))
            excerpt_messages(arena, (struct doc *)child);
    }
}
