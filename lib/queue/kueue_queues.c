#include "queue/kueue_queues.h"

#include "model/decode_doc.h"
#include "workload/needs.h"

/* As many as Kueue's own definitions allow. */
#define MAX_FLAVORS 64

#define FLAVOR(path) ("spec/resourceGroups/flavors/" path)
#define QUOTA_PATHS                                                                                \
    "spec/resourceGroups/coveredResources", FLAVOR("name"), FLAVOR("resources/name"),              \
        FLAVOR("resources/nominalQuota"), FLAVOR("resources/borrowingLimit"),                      \
        FLAVOR("resources/lendingLimit")
#define QUEUE_PATHS                                                                                \
    "spec/stopPolicy", "status/conditions/type", "status/conditions/status",                       \
        "status/conditions/reason", "status/flavorsReservation/name",                              \
        "status/flavorsReservation/resources/name", "status/flavorsReservation/resources/total",   \
        "status/pendingWorkloads"

static const char *const cluster_queue_paths[] = {
    QUOTA_PATHS,
    QUEUE_PATHS,
    "spec/admissionChecks",
    ("spec/admissionChecksStrategy/admissionChecks/" PRESENCE),
    "spec/admissionScope/admissionMode",
    "spec/cohort",
    "spec/cohortName",
    "spec/flavorFungibility/whenCanBorrow",
    "spec/namespaceSelector",
    "spec/queueingStrategy",
    NULL,
};

const struct api_resource kueue_lists[KUEUE_LIST_COUNT] = {
    [CLUSTER_QUEUES] = {"kueue-cluster-queues", "ClusterQueue", "clusterqueues", KUEUE_VERSIONS,
                        .kept_paths = cluster_queue_paths, .without = "Kueue's limits are unknown"},
    [LOCAL_QUEUES] = {"kueue-local-queues", "LocalQueue", "localqueues", KUEUE_VERSIONS,
                      .kept_paths = PATTERNS("spec/clusterQueue", QUEUE_PATHS),
                      .is_namespaced = true,
                      .without = "not all of Kueue's waiting jobs have a known place"},
    [COHORT_LIST] = {"kueue-cohorts", "Cohort", "cohorts",
                     PATTERNS("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1",
                              "kueue.x-k8s.io/v1alpha1"),
                     .kept_paths = PATTERNS("spec/parent", "spec/parentName", QUOTA_PATHS),
                     .without = "what Kueue's queues can borrow is unknown"},
    [FLAVORS] = {"kueue-flavors", "ResourceFlavor", "resourceflavors", KUEUE_VERSIONS,
                 .kept_paths = PATTERNS("spec/nodeLabels", "spec/nodeTaints", "spec/tolerations"),
                 .without = "the nodes of Kueue's flavors are unknown"},
};

const struct doc *kueue_condition(const struct doc *body, const char *type, const char *status)
{
    const struct doc *found = NULL;
    DOC_FOR_EACH (condition, doc_get(body, "status.conditions"))
        if (str_is(doc_text_at(condition, "type"), type))
            found = condition;
    return str_is(doc_text_at(found, "status"), status) ? found : NULL;
}

static struct flavor *add_flavor(struct hierarchy *hierarchy, struct str name)
{
    struct flavor *flavor = ARENA_NEW(hierarchy->arena, struct flavor);
    flavor->name = str_copy(hierarchy->arena, name);
    return index_put(hierarchy, &kueue_lists[FLAVORS], name, STR(""), flavor);
}

const struct flavor *kueue_flavor(struct hierarchy *hierarchy, struct str name)
{
    const struct flavor *flavor = index_get(hierarchy, &kueue_lists[FLAVORS], name, STR(""));
    return flavor ? flavor : add_flavor(hierarchy, name);
}

static void read_flavor(struct hierarchy *hierarchy, const struct meta *object)
{
    struct arena *arena = hierarchy->arena;
    const struct doc *spec = doc_get(unstructured_body(arena, object), "spec");
    struct flavor *flavor = add_flavor(hierarchy, object->name);
    flavor->is_in_sight = true;
    flavor->node.meta.labels = doc_pairs(arena, doc_get(spec, "nodeLabels"));
    DOC_FOR_EACH (taint, doc_get(spec, "nodeTaints"))
        VEC_PUSH(arena, &flavor->node.taints,
                 (struct taint){doc_text_at(taint, "key"), doc_text_at(taint, "value"),
                                doc_text_at(taint, "effect")});
    DOC_FOR_EACH (each, doc_get(spec, "tolerations"))
        VEC_PUSH(arena, &flavor->tolerations,
                 (struct toleration){doc_text_at(each, "key"), doc_text_at(each, "operator"),
                                     doc_text_at(each, "value"), doc_text_at(each, "effect")});
}

static struct amount limit_at(const struct queue *queue, const struct doc *quota, const char *key)
{
    const struct doc *limit = doc_get(quota, key);
    return limit ? queue_quantity(queue, doc_text_at(quota, "name"), limit) : UNBOUNDED;
}

/* Until the hierarchy is settled, the cap is the borrowing limit. */
static void read_quotas(struct queue *queue, const struct doc *flavor)
{
    DOC_FOR_EACH (quota, queue_field(queue, flavor, "resources", DOC_ARRAY)) {
        struct str resource = doc_text(queue_field(queue, quota, "name", DOC_STRING));
        struct allotment *allotment = allotment_of(queue, resource, doc_text_at(flavor, "name"));
        allotment->is_stated = true;
        allotment->guaranteed = queue_quantity(queue, resource, doc_get(quota, "nominalQuota"));
        allotment->cap = limit_at(queue, quota, "borrowingLimit");
        allotment->lendable = limit_at(queue, quota, "lendingLimit");
    }
}

static void cover(struct cluster_queue *queue, struct str resource, struct resource_group *group)
{
    const struct hierarchy *hierarchy = queue->queue->hierarchy;
    index_put(hierarchy, queue, resource, STR(""), group);
    queue->has_derived_quota |= counts_gpus(hierarchy, resource) &&
                                !resource_is_gpu(hierarchy->queues->jobs->cluster, resource);
}

static void read_groups(struct queue *queue, const struct doc *spec)
{
    struct hierarchy *hierarchy = queue->hierarchy;
    DOC_FOR_EACH (entry, queue_field(queue, spec, "resourceGroups", DOC_ARRAY)) {
        struct resource_group *group = ARENA_NEW(hierarchy->arena, struct resource_group);
        DOC_FOR_EACH (flavor, queue_field(queue, entry, "flavors", DOC_ARRAY)) {
            read_quotas(queue, flavor);
            queue->is_doubtful |= group->flavors.len == MAX_FLAVORS;
            if (group->flavors.len < MAX_FLAVORS)
                VEC_PUSH(hierarchy->arena, &group->flavors,
                         kueue_flavor(hierarchy, doc_text_at(flavor, "name")));
        }
        DOC_FOR_EACH (resource, queue_field(queue, entry, "coveredResources", DOC_ARRAY))
            if (queue->own)
                cover(queue->own, doc_text(resource), group);
    }
}

static void read_reservations(struct queue *queue, const struct doc *body)
{
    const struct doc *status = doc_get(body, "status");
    DOC_FOR_EACH (flavor, queue_field(queue, status, "flavorsReservation", DOC_ARRAY)) {
        DOC_FOR_EACH (entry, queue_field(queue, flavor, "resources", DOC_ARRAY)) {
            struct str resource = doc_text_at(entry, "name");
            struct allotment *allotment =
                allotment_of(queue, resource, doc_text_at(flavor, "name"));
            const struct doc *total = doc_get(entry, "total");
            allotment->used = total ? queue_quantity(queue, resource, total) : amount_of(0);
            if (!queue->own) {
                allotment->is_stated = true;
                allotment->guaranteed = AMOUNT_UNKNOWN;
            }
        }
    }
}

/* The first key is v1beta2's. A cohort need not exist as an object. */
static void read_parent(struct queue *queue, const struct doc *spec, const char *key,
                        const char *old_key)
{
    struct hierarchy *hierarchy = queue->hierarchy;
    struct str name = str_or(doc_text(queue_field(queue, spec, key, DOC_STRING)),
                             doc_text(queue_field(queue, spec, old_key, DOC_STRING)));
    if (name.len == 0)
        return;
    queue->parent = hierarchy_find(hierarchy, COHORTS, name);
    if (!queue->parent)
        queue->parent = hierarchy_add(hierarchy, COHORTS, name);
    queue->parent_name = queue->parent->name;
}

static void read_cohort(struct hierarchy *hierarchy, const struct meta *object)
{
    struct queue *cohort = hierarchy_find(hierarchy, COHORTS, object->name);
    cohort = cohort ? cohort : hierarchy_add(hierarchy, COHORTS, object->name);
    const struct doc *spec =
        queue_field(cohort, hierarchy_body(hierarchy, object), "spec", DOC_OBJECT);
    read_parent(cohort, spec, "parentName", "parent");
    read_groups(cohort, spec);
}

static bool is_on_hold(const struct doc *body)
{
    return str_matches(doc_text_at(body, "spec.stopPolicy"), "Hold*");
}

static void read_activity(struct queue *queue, const struct doc *body)
{
    const struct doc *inactive = kueue_condition(body, "Active", "False");
    if (is_on_hold(body))
        queue_stop(queue, STR("it is on hold"));
    else if (inactive)
        queue_stop(queue, str_format(queue->hierarchy->arena, "it is inactive (%.*s)",
                                     STR_ARG(doc_text_at(inactive, "reason"))));
}

static struct cluster_queue *read_cluster_queue(struct hierarchy *hierarchy,
                                                const struct meta *object)
{
    struct arena *arena = hierarchy->arena;
    struct queue *queue = hierarchy_add(hierarchy, STR(""), object->name);
    const struct doc *body = hierarchy_body(hierarchy, object);
    const struct doc *spec = queue_field(queue, body, "spec", DOC_OBJECT);
    struct cluster_queue *own = queue->own = ARENA_NEW(arena, struct cluster_queue);
    *own = (struct cluster_queue){
        .queue = queue,
        .is_strict = str_is(doc_text_at(spec, "queueingStrategy"), "StrictFIFO"),
        .has_hidden_order = str_is(doc_text_at(spec, "admissionScope.admissionMode"),
                                   "UsageBasedAdmissionFairSharing"),
        .has_checks = doc_first(doc_get(spec, "admissionChecks")) ||
                      doc_first(doc_get(spec, "admissionChecksStrategy.admissionChecks")),
        .avoids_borrowing =
            str_is(doc_text_at(spec, "flavorFungibility.whenCanBorrow"), "TryNextFlavor"),
        .line.stated_length = doc_int(doc_get(body, "status.pendingWorkloads")),
    };
    const struct doc *wanted = doc_get(spec, "namespaceSelector");
    if (!decode_part(arena, &label_selector_schema, wanted ? doc_copy(arena, wanted) : NULL,
                     &own->namespaces)) {
        queue_warn(queue, STR("namespaceSelector"));
        queue->is_doubtful = true;
    }
    read_parent(queue, spec, "cohortName", "cohort");
    read_groups(queue, spec);
    read_reservations(queue, body);
    read_activity(queue, body);
    return own;
}

/* It stands in for a ClusterQueue that cannot be read. */
static struct queue *add_stand_in(struct hierarchy *hierarchy, const struct meta *object,
                                  const struct doc *body, struct str cluster_queue_name)
{
    struct queue *queue = hierarchy_add(hierarchy, object->namespace, object->name);
    queue->parent_name = cluster_queue_name;
    queue->is_doubtful = true;
    read_reservations(queue, body);
    read_activity(queue, body);
    return queue;
}

static struct local_queue *read_local_queue(struct hierarchy *hierarchy, const struct meta *object)
{
    const struct doc *body = hierarchy_body(hierarchy, object);
    struct str name = str_copy(hierarchy->arena, doc_text_at(body, "spec.clusterQueue"));
    struct queue *queue = hierarchy_find(hierarchy, STR(""), name);
    struct local_queue *local = ARENA_NEW(hierarchy->arena, struct local_queue);
    *local = (struct local_queue){
        .namespace = object->namespace,
        .cluster_queue_name = name,
        .cluster_queue = queue ? queue->own : NULL,
        .queue = queue,
        .is_stopped = is_on_hold(body),
        .line.stated_length = doc_int(doc_get(body, "status.pendingWorkloads")),
    };
    if (queue)
        VEC_PUSH(hierarchy->arena, &queue->users, object->namespace);
    else if (!list_covers(snapshot_list(hierarchy->snapshot, kueue_lists[CLUSTER_QUEUES].name),
                          STR("")))
        local->queue = add_stand_in(hierarchy, object, body, name);
    return index_put(hierarchy, &kueue_lists[LOCAL_QUEUES], object->namespace, object->name, local);
}

/* What one queue can borrow depends on all others in its tree. */
static void spread_doubts(struct hierarchy *hierarchy)
{
    const struct snapshot *snapshot = hierarchy->snapshot;
    bool lacks_some = list_is_cut_short(snapshot_list(snapshot, kueue_lists[COHORT_LIST].name)) ||
                      list_is_cut_short(snapshot_list(snapshot, kueue_lists[CLUSTER_QUEUES].name));
    FOR_EACH (struct queue *const, queue, hierarchy->members)
        queue_top(*queue)->is_doubtful |=
            (*queue)->is_doubtful || (lacks_some && (*queue)->is_cohort);
    FOR_EACH (struct queue *const, queue, hierarchy->members)
        (*queue)->is_doubtful = queue_top(*queue)->is_doubtful;
}

void kueue_read_queues(struct hierarchy *hierarchy, struct kueue *kueue)
{
    object_list objects[KUEUE_LIST_COUNT] = {0};
    objects[CLUSTER_QUEUES] = hierarchy_list(hierarchy, &kueue_lists[CLUSTER_QUEUES]);
    objects[LOCAL_QUEUES] = hierarchy_list(hierarchy, &kueue_lists[LOCAL_QUEUES]);
    /* These tell nothing without the queues, so their lack is then not worth a warning. */
    if (objects[CLUSTER_QUEUES].len) {
        objects[COHORT_LIST] = hierarchy_list(hierarchy, &kueue_lists[COHORT_LIST]);
        objects[FLAVORS] = hierarchy_aside(hierarchy, &kueue_lists[FLAVORS]);
    }
    FOR_EACH (const struct meta *const, object, objects[FLAVORS])
        read_flavor(hierarchy, *object);
    FOR_EACH (const struct meta *const, object, objects[COHORT_LIST])
        read_cohort(hierarchy, *object);
    hierarchy->noun = kueue_lists[CLUSTER_QUEUES].kind;
    FOR_EACH (const struct meta *const, object, objects[CLUSTER_QUEUES])
        VEC_PUSH(hierarchy->arena, &kueue->cluster_queues, read_cluster_queue(hierarchy, *object));
    hierarchy->noun = kueue_lists[LOCAL_QUEUES].kind;
    FOR_EACH (const struct meta *const, object, objects[LOCAL_QUEUES])
        VEC_PUSH(hierarchy->arena, &kueue->local_queues, read_local_queue(hierarchy, *object));
    hierarchy_link(hierarchy);
    spread_doubts(hierarchy);
}

struct local_queue *kueue_local_queue(const struct hierarchy *hierarchy, struct str namespace,
                                      struct str name)
{
    return index_get(hierarchy, &kueue_lists[LOCAL_QUEUES], namespace, name);
}

const struct resource_group *kueue_group_of(const struct cluster_queue *queue, struct str resource)
{
    return index_get(queue->queue->hierarchy, queue, resource, STR(""));
}

/* What it does not lend. The rest follows Kueue's resource_node.go. */
static struct amount kept(const struct allotment *allotment)
{
    return is_unbounded(allotment->lendable) ? amount_of(0)
                                             : quota_excess(allotment->pooled, allotment->lendable);
}

void kueue_draw(struct allotment *allotment, struct amount amount)
{
    for (; allotment; allotment = allotment->parent) {
        struct amount own = quota_excess(kept(allotment), allotment->drawn);
        allotment->drawn = quota_add(allotment->drawn, amount);
        amount = quota_excess(amount, own);
    }
}

void kueue_settle(struct hierarchy *hierarchy)
{
    hierarchy_settle(hierarchy);
    FOR_EACH (struct allotment *const, each, hierarchy->allotments) {
        struct allotment *allotment = *each, *parent = allotment->parent;
        allotment->pooled = quota_add(allotment->pooled, allotment->guaranteed);
        allotment->cap = quota_add(allotment->pooled, allotment->cap);
        if (parent)
            parent->pooled =
                quota_add(parent->pooled, quota_excess(allotment->pooled, kept(allotment)));
    }
    FOR_EACH (struct allotment *const, allotment, hierarchy->allotments)
        if (!(*allotment)->queue->is_cohort)
            kueue_draw(*allotment, (*allotment)->used);
}

static struct amount maximum(const struct allotment *allotment)
{
    if (!allotment->parent)
        return allotment->pooled;
    return amount_min(quota_add(kept(allotment), maximum(allotment->parent)), allotment->cap);
}

/* Negative, if more is drawn than a lowered quota allows. */
static struct amount available(const struct allotment *allotment)
{
    if (!allotment->parent)
        return amount_sub(allotment->pooled, allotment->drawn);
    struct amount own = quota_excess(kept(allotment), allotment->drawn);
    return amount_min(quota_add(own, available(allotment->parent)),
                      amount_sub(allotment->cap, allotment->drawn));
}

/* A cohort's limit includes what its members keep to themselves, as its use does. */
struct bound kueue_bound(const struct allotment *allotment)
{
    struct bound bound = {allotment, .used = allotment->used};
    if (allotment->queue->is_doubtful)
        return bound;
    bound.most =
        quota_add(maximum(allotment), quota_excess(allotment->promised, allotment->pooled));
    bound.left = amount_max(available(allotment), amount_of(0));
    return bound;
}
