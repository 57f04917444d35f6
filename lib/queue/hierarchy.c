#include "queue/hierarchy.h"

#include "model/gaps.h"

/* Far deeper than any organisation. What lies below counts as a circle, which bounds every walk. */
#define MAX_DEPTH 32

/* Each costs a pass over the nodes and the pods. */
#define MAX_SUPPLIES 256

static struct str key_of(struct queues *queues, const void *scope, struct str a, struct str b)
{
    struct buf *key = &queues->key;
    buf_set(key, (struct str){(const char *)&scope, sizeof scope});
    buf_add(key, (struct str){(const char *)&a.len, sizeof a.len});
    buf_add(key, a);
    buf_add(key, b);
    return buf_view(key);
}

void *index_get(const struct hierarchy *hierarchy, const void *scope, struct str a, struct str b)
{
    return map_get(&hierarchy->queues->index, key_of(hierarchy->queues, scope, a, b));
}

void *index_put(const struct hierarchy *hierarchy, const void *scope, struct str a, struct str b,
                void *value)
{
    struct str key = str_copy(hierarchy->arena, key_of(hierarchy->queues, scope, a, b));
    map_put(&hierarchy->queues->index, key, value);
    return value;
}

object_list hierarchy_aside(struct hierarchy *hierarchy, const struct api_resource *list)
{
    struct arena *arena = hierarchy->arena;
    struct list_status status = snapshot_list(hierarchy->snapshot, list->name);
    if (status.namespace.len) {
        gaps_format(arena, &hierarchy->queues->gaps,
                    "you lack the right to list queues and quotas outside \"%.*s\", so those of "
                    "other namespaces are missing",
                    STR_ARG(status.namespace));
    } else if (list_is_cut_short(status)) {
        struct str group, resource = str_from(list->resource);
        if (str_cut(str_from(list->api_versions[0]), '/', &group, NULL))
            resource = str_format(arena, "%s.%.*s", list->resource, STR_ARG(group));
        struct str gap = gap_of_list(arena, status, resource.ptr, list->without);
        gaps_add(arena, &hierarchy->queues->gaps, (str_list){&gap, 1});
    }
    return snapshot_objects(arena, hierarchy->snapshot, list->name);
}

object_list hierarchy_list(struct hierarchy *hierarchy, const struct api_resource *list)
{
    hierarchy->queues->is_partial |=
        list_is_cut_short(snapshot_list(hierarchy->snapshot, list->name));
    return hierarchy_aside(hierarchy, list);
}

const struct doc *hierarchy_body(const struct hierarchy *hierarchy, const struct meta *object)
{
    arena_reset(hierarchy->scratch);
    return unstructured_body(hierarchy->scratch, object);
}

struct queue *hierarchy_add(struct hierarchy *hierarchy, struct str namespace, struct str name)
{
    struct queue *queue = ARENA_NEW(hierarchy->arena, struct queue);
    bool is_cohort = str_equal(namespace, COHORTS);
    *queue = (struct queue){
        .context = hierarchy->snapshot->context,
        .namespace = is_cohort ? (struct str){0} : namespace,
        .name = str_copy(hierarchy->arena, name),
        .is_cohort = is_cohort,
        .waiting_jobs = amount_of(0),
        .hierarchy = hierarchy,
    };
    queue->title =
        str_format(hierarchy->arena, "%s %.*s%s%.*s", is_cohort ? "cohort" : hierarchy->noun,
                   STR_ARG(queue->namespace), queue->namespace.len ? "/" : "", STR_ARG(name));
    VEC_PUSH(hierarchy->arena, &hierarchy->members, queue);
    index_put(hierarchy, hierarchy, namespace, name, queue);
    return queue;
}

struct queue *hierarchy_find(const struct hierarchy *hierarchy, struct str namespace,
                             struct str name)
{
    return index_get(hierarchy, hierarchy, namespace, name);
}

static void link_allotment(struct allotment *allotment)
{
    struct queue *parent = allotment->queue->parent;
    if (parent)
        allotment->parent = allotment_of(parent, allotment->resource, allotment->flavor);
}

void hierarchy_link(struct hierarchy *hierarchy)
{
    str_list adrift = {0};
    FOR_EACH (struct queue *const, member, hierarchy->members)
        for (const struct queue *above = (*member)->parent; above && (*member)->depth < MAX_DEPTH;
             above = above->parent)
            (*member)->depth++;
    FOR_EACH (struct queue *const, member, hierarchy->members) {
        struct queue *queue = *member;
        if (queue->parent && queue->depth == MAX_DEPTH) {
            VEC_PUSH(hierarchy->arena, &adrift, queue->name);
            queue->parent->is_doubtful = true;
            queue->parent = NULL;
            queue->depth = 0;
            queue->is_doubtful = true;
        }
        if (queue->parent)
            queue->parent->has_children = true;
    }
    if (adrift.len)
        gaps_format(hierarchy->arena, &hierarchy->queues->gaps,
                    "the parents of %s lead in a circle or too far, so their limits are unknown",
                    format_some(hierarchy->arena, adrift).ptr);

    hierarchy->is_linked = true;
    for (size_t i = 0, count = hierarchy->allotments.len; i < count; i++)
        link_allotment(hierarchy->allotments.items[i]);
}

static int compare_allotments(const void *a, const void *b)
{
    const struct allotment *first = *(struct allotment *const *)a;
    const struct allotment *second = *(struct allotment *const *)b;
    int order = COMPARE(second->queue->depth, first->queue->depth);
    order = order ? order : str_compare(first->resource, second->resource);
    order = order ? order : str_compare(first->flavor, second->flavor);
    order = order ? order : str_compare(first->queue->namespace, second->queue->namespace);
    order = order ? order : str_compare(first->queue->name, second->queue->name);
    return order ? order : COMPARE(first->queue->is_cohort, second->queue->is_cohort);
}

static int compare_holders(const void *a, const void *b)
{
    const struct holder *first = a, *second = b;
    int order = COMPARE(second->amount.value, first->amount.value);
    return order ? order : str_compare(first->name, second->name);
}

static void note_borrower(struct arena *arena, const struct allotment *leaf)
{
    struct amount borrowed = quota_excess(leaf->used, leaf->guaranteed);
    struct allotment *top = leaf->parent;
    while (top && top->parent)
        top = top->parent;
    if (top && borrowed.value)
        VEC_PUSH(arena, &top->borrowers, (struct holder){leaf->queue->name, borrowed});
}

/* A status lags behind the jobs. A cohort has none, and its own quota is on top of its members'. */
static void settle(struct arena *arena, struct allotment *allotment)
{
    struct allotment *parent = allotment->parent;
    struct amount own = is_unbounded(allotment->guaranteed) ? amount_of(0) : allotment->guaranteed;
    allotment->used = amount_max(allotment->used, allotment->seen);
    allotment->promised = allotment->queue->is_cohort ? quota_add(own, allotment->promised)
                                                      : amount_max(own, allotment->promised);
    VEC_SORT(&allotment->holders, compare_holders);
    VEC_SORT(&allotment->borrowers, compare_holders);
    if (!parent)
        return;
    parent->promised = quota_add(parent->promised, allotment->promised);
    if (parent->queue->is_cohort) {
        parent->used = quota_add(parent->used, allotment->used);
        parent->is_stated |= allotment->is_stated;
    }
    if (!allotment->queue->has_children)
        note_borrower(arena, allotment);
}

void hierarchy_settle(struct hierarchy *hierarchy)
{
    VEC_SORT(&hierarchy->allotments, compare_allotments);
    FOR_EACH (struct allotment *const, allotment, hierarchy->allotments)
        settle(hierarchy->arena, *allotment);
}

void queue_warn(const struct queue *queue, struct str field)
{
    const struct hierarchy *hierarchy = queue->hierarchy;
    str_list gap = {0};
    str_list_add(hierarchy->scratch, &gap, "%s has a malformed %.*s, so some figures are unknown",
                 queue->title.ptr, STR_ARG(field));
    gaps_add(hierarchy->arena, &hierarchy->queues->gaps, gap);
}

const struct doc *queue_field(struct queue *queue, const struct doc *object, const char *path,
                              enum doc_type type)
{
    const struct doc *field = doc_get(object, path);
    if (doc_type(field) == type || (!field && (!object || object->type == DOC_OBJECT)))
        return field;
    queue_warn(queue, str_from(path));
    queue->is_doubtful = true;
    return NULL;
}

struct amount queue_quantity(const struct queue *queue, struct str resource,
                             const struct doc *value)
{
    struct amount amount = quota_parse(resource, doc_text(value));
    if (!amount.known)
        queue_warn(queue,
                   str_format(queue->hierarchy->scratch, "amount of %.*s", STR_ARG(resource)));
    return amount;
}

void queue_state(struct queue *queue, const struct doc *resources, size_t member)
{
    DOC_FOR_EACH (entry, resources) {
        struct allotment *allotment = allotment_of(queue, entry->key, STR(""));
        struct amount *amount = (struct amount *)((char *)allotment + member);
        *amount = queue_quantity(queue, entry->key, entry);
        allotment->is_stated |= amount != &allotment->used || amount->value;
    }
}

void queue_stop(struct queue *queue, struct str reason)
{
    queue->is_stopped = true;
    queue->stop = reason;
}

struct queue *queue_top(struct queue *queue)
{
    while (queue->parent)
        queue = queue->parent;
    return queue;
}

struct allotment *allotment_find(const struct queue *queue, struct str resource, struct str flavor)
{
    return index_get(queue->hierarchy, queue, resource, flavor);
}

struct allotment *allotment_of(struct queue *queue, struct str resource, struct str flavor)
{
    struct hierarchy *hierarchy = queue->hierarchy;
    struct allotment *allotment = allotment_find(queue, resource, flavor);
    if (allotment)
        return allotment;

    struct amount none = amount_of(0);
    allotment = ARENA_NEW(hierarchy->arena, struct allotment);
    *allotment = (struct allotment){
        .queue = queue,
        .resource = str_copy(hierarchy->arena, resource),
        .flavor = str_copy(hierarchy->arena, flavor),
        .is_gpu = counts_gpus(hierarchy, resource),
        .cap = UNBOUNDED,
        .share = UNBOUNDED,
        .firm_cap = UNBOUNDED,
        .lendable = UNBOUNDED,
    };
    allotment->guaranteed = allotment->used = allotment->firm = allotment->seen = none;
    allotment->promised = allotment->pooled = allotment->drawn = none;
    allotment->inqueue = allotment->elastic = allotment->pending = none;
    allotment->guaranteed_below = none;
    VEC_PUSH(hierarchy->arena, &hierarchy->allotments, allotment);
    index_put(hierarchy, queue, resource, flavor, allotment);
    if (hierarchy->is_linked)
        link_allotment(allotment);
    return allotment;
}

void allotment_hold(struct allotment *allotment, struct str holder, struct amount amount)
{
    struct arena *arena = allotment->queue->hierarchy->arena;
    for (; allotment && amount.value; allotment = allotment->parent) {
        holder_list *holders = &allotment->holders;
        if (!holders->len || !str_equal(holders->items[holders->len - 1].name, holder))
            VEC_PUSH(arena, holders, (struct holder){holder, amount_of(0)});
        struct holder *last = &holders->items[holders->len - 1];
        last->amount = quota_add(last->amount, amount);
        allotment->seen = quota_add(allotment->seen, amount);
    }
}

struct bound allotment_bound(const struct allotment *allotment)
{
    struct amount now = amount_min(allotment->cap, allotment->share);
    return (struct bound){allotment, allotment->cap, allotment->used,
                          .left = is_unbounded(now) ? now : quota_excess(now, allotment->used)};
}

/* Kueue's configuration can make up names, such as nvidia.com/total-gpumem. */
bool counts_gpus(const struct hierarchy *hierarchy, struct str resource)
{
    struct str domain, name;
    if (!str_cut(resource, '/', &domain, &name))
        name = domain;
    if (str_ends_with(domain, STR(".deviceclass.resource.k8s.io")))
        name = domain;
    return !str_is(domain, "count") &&
           (str_contains(name, STR("gpu")) ||
            resource_is_gpu(hierarchy->queues->jobs->cluster, resource));
}

static struct node_supply count_supply(const struct snapshot *snapshot, struct str resource)
{
    struct node_supply supply = {amount_of(0), amount_of(0), amount_of(0)};
    bool is_named = false;
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE]) {
        const struct str *offered = pairs_find(node->allocatable, resource);
        const struct str *all = pairs_find(node->capacity, resource);
        if (!offered && !all)
            continue;
        is_named = true;
        supply.capacity = quota_add(supply.capacity, quota_parse(resource, all ? *all : *offered));
        if (offered)
            supply.allocatable = quota_add(supply.allocatable, quota_parse(resource, *offered));
    }
    MAP_FOR_EACH (const struct pod, pod, &snapshot->objects[KIND_POD])
        if (pod->node_name.len)
            supply.taken = quota_add(supply.taken, quota_of_pod(pod, resource));
    return is_named ? supply : (struct node_supply){0};
}

struct node_supply nodes_supply(const struct hierarchy *hierarchy, struct str resource)
{
    struct queues *queues = hierarchy->queues;
    struct node_supply *supply = index_get(hierarchy, queues, resource, STR(""));
    if (supply)
        return *supply;
    if (!queues->jobs->cluster->sees_all_nodes || queues->supply_count++ >= MAX_SUPPLIES)
        return (struct node_supply){0};
    supply = index_put(hierarchy, queues, resource, STR(""),
                       ARENA_NEW(hierarchy->arena, struct node_supply));
    return *supply = count_supply(queues->snapshot, resource);
}
