/* What the annotations of a MachineDeployment, MachineSet or MachinePool tell the autoscaler. */
#include "model/quantity.h"
#include "nodegroup/builder.h"
#include "scheme/gpu_labels.h"
#include "scheme/gpu_resources.h"

#include <inttypes.h>

#define CAPACITY "capacity.cluster-autoscaler.kubernetes.io/"
#define DEFAULT_MAX_PODS "110"
#define MAX_ENTRIES ((size_t)1000) /* of labels, and of taints */

/* A unit of these is a card too, though they belong to no one vendor. */
#define OTHER_CARD_RESOURCES PATTERNS("microsoft.com/directx", "aliyun.com/gpu-count")

static struct str annotation(const struct capi_object *object, const char *key)
{
    return doc_text(capi_annotation(object, str_from(key)));
}

/* Those that Cluster API passes on from a machine to its node. */
static bool is_managed_label(struct str key)
{
    str_cut(key, '/', &key, NULL);
    return str_matches_any(key,
                           PATTERNS("node-role.kubernetes.io", "node-restriction.kubernetes.io",
                                    "*.node-restriction.kubernetes.io", "node.cluster.x-k8s.io",
                                    "*.node.cluster.x-k8s.io"));
}

/* Each source overrules the one before. */
static void read_labels(struct arena *arena, const struct capi_object *object,
                        const struct doc *template, struct node *node)
{
    struct str arch = doc_text_at(template, "status.nodeInfo.architecture");
    struct str os = doc_text_at(template, "status.nodeInfo.operatingSystem");
    pairs_set(arena, &node->meta.labels,
              (struct pair){STR("kubernetes.io/arch"), str_or(arch, STR("amd64"))});
    pairs_set(arena, &node->meta.labels,
              (struct pair){STR("kubernetes.io/os"), str_or(os, STR("linux"))});
    DOC_FOR_EACH (label, doc_get(object->body, "spec.template.spec.metadata.labels"))
        if (is_managed_label(label->key) && node->meta.labels.len < MAX_ENTRIES)
            pairs_set(arena, &node->meta.labels, (struct pair){label->key, doc_text(label)});
    str_list items = str_split(arena, annotation(object, CAPACITY "labels"), ',');
    FOR_EACH (const struct str, item, items) {
        struct pair label;
        if (str_cut(*item, '=', &label.key, &label.value) && node->meta.labels.len < MAX_ENTRIES)
            pairs_set(arena, &node->meta.labels, label);
    }
}

/* One in the annotation replaces the machine's with the same key and effect. */
static void read_taints(struct arena *arena, const struct capi_object *object, struct node *node)
{
    DOC_FOR_EACH (taint, doc_get(object->body, "spec.template.spec.taints"))
        VEC_PUSH(arena, &node->taints,
                 (struct taint){doc_text_at(taint, "key"), doc_text_at(taint, "value"),
                                doc_text_at(taint, "effect")});
    str_list items = str_split(arena, annotation(object, CAPACITY "taints"), ',');
    items.len = MIN(items.len, MAX_ENTRIES);
    FOR_EACH (const struct str, item, items) {
        struct taint taint;
        if (!str_cut(*item, ':', &taint.key, &taint.effect))
            continue;
        str_cut(taint.key, '=', &taint.key, &taint.value);
        VEC_KEEP(struct taint, other, &node->taints,
                 !str_equal(other->key, taint.key) || !str_equal(other->effect, taint.effect));
        VEC_PUSH(arena, &node->taints, taint);
    }
}

/* NULL if it is out of sight, or the object names none. */
static const struct doc *find_template(const struct group_builder *builder,
                                       const struct capi_object *object)
{
    struct template_ref ref = capi_template_ref(object);
    const struct unstructured *template =
        ref.list
            ? snapshot_object(builder->snapshot, ref.list->name, object->meta->namespace, ref.name)
            : NULL;
    const struct doc *body = template ? unstructured_body(builder->arena, &template->meta) : NULL;
    return str_equal(doc_text_at(body, "kind"), ref.kind) ? body : NULL;
}

/* Annotations overrule the template, unless they are zero. Returns false if one is malformed. */
static bool read_capacity(struct arena *arena, const struct capi_object *object,
                          pair_list *capacity)
{
    const struct {
        const char *key;
        struct str resource;
        struct amount (*parse)(struct str text);
    } annotations[] = {
        {CAPACITY "cpu", STR("cpu"), quantity_parse},
        {CAPACITY "memory", STR("memory"), quantity_parse},
        {CAPACITY "ephemeral-disk", STR("ephemeral-storage"), quantity_parse},
        {CAPACITY "maxPods", STR("pods"), amount_parse},
        {CAPACITY "gpu-count", annotation(object, CAPACITY "gpu-type"), amount_parse},
    };
    bool is_valid = true;
    for (size_t i = 0; i < COUNT_OF(annotations); i++) {
        struct str text = annotation(object, annotations[i].key);
        struct amount amount = annotations[i].parse(text);
        is_valid &= amount.known || text.len == 0;
        if (amount.value && annotations[i].resource.len)
            VEC_PUSH(arena, capacity, (struct pair){annotations[i].resource, text});
    }
    if (!pairs_find(*capacity, STR("pods")))
        VEC_PUSH(arena, capacity, (struct pair){STR("pods"), STR(DEFAULT_MAX_PODS)});
    return is_valid;
}

static void count_gpus(const struct vendors *vendors, const struct capi_object *object,
                       struct template_node *template_node)
{
    struct amount annotated = amount_parse(annotation(object, CAPACITY "gpu-count"));
    template_node->dra_driver = annotation(object, CAPACITY "dra-driver");
    template_node->has_gpus = annotated.value || annotation(object, CAPACITY "gpu-type").len ||
                              gpu_label_of(vendors, &template_node->node);
    if (template_node->dra_driver.len && annotated.value)
        template_node->gpu_count = annotated;

    /* The last entry wins, as an annotation does over the template. */
    FOR_EACH (const struct pair, resource, template_node->node.capacity) {
        struct amount amount = quantity_parse(resource->value);
        bool counts_cards = str_matches_any(resource->key, vendors->card_resources) ||
                            str_matches_any(resource->key, OTHER_CARD_RESOURCES);
        if (amount.value && (counts_cards || is_slot_resource(vendors, resource->key)))
            template_node->has_gpus = true;
        if (amount.value && counts_cards && !template_node->dra_driver.len)
            template_node->gpu_count = amount;
    }
    if (template_node->gpu_count.value < 0 || template_node->gpu_count.value > LEDGER_MAX_GPUS)
        template_node->gpu_count = AMOUNT_UNKNOWN;
}

static struct template_node read_template_node(const struct group_builder *builder,
                                               const struct capi_object *object)
{
    struct template_node template_node = {0};
    struct node *node = &template_node.node;
    const struct doc *template = find_template(builder, object);
    read_labels(builder->arena, object, template, node);
    read_taints(builder->arena, object, node);
    node->capacity = doc_pairs(builder->arena, doc_get(template, "status.capacity"));
    bool is_valid = read_capacity(builder->arena, object, &node->capacity);
    node->allocatable = node->capacity;
    /* No template makes up for a malformed annotation. */
    template_node.is_unread = is_valid && !template && capi_template_ref(object).kind.len;
    template_node.is_sized = is_valid && resource_amount(node->capacity, STR("cpu")).value > 0 &&
                             resource_amount(node->capacity, STR("memory")).value > 0;
    count_gpus(builder->vendors, object, &template_node);
    return template_node;
}

/* A missing bound counts as 0. Returns what is wrong with it, if anything. */
static struct str read_bound(const struct group_builder *builder, const struct capi_object *object,
                             const char *end, struct amount *bound)
{
    struct arena *arena = builder->arena;
    struct str name = str_format(arena, "cluster-api-autoscaler-node-group-%s-size", end);
    const struct doc *given = capi_annotation(object, capi_key(arena, builder->settings, name.ptr));
    *bound = given ? ledger_bounded(amount_parse(doc_text(given))) : amount_of(0);
    if (bound->known)
        return (struct str){0};
    return str_format(arena, "its %s-size \"%.*s\" is not a number of nodes", end,
                      STR_ARG(doc_text(given)));
}

static struct str read_bounds(const struct group_builder *builder, const struct capi_object *object,
                              struct node_group *group)
{
    struct str fault = str_or(read_bound(builder, object, "min", &group->min),
                              read_bound(builder, object, "max", &group->max));
    if (fault.len || !amount_exceeds(group->min, group->max))
        return fault;
    return str_format(builder->arena,
                      "its min-size %" PRId64 " is above its max-size %" PRId64 "%s",
                      group->min.value, group->max.value,
                      group->max.value ? "" : ", which a missing one counts as");
}

static void stop_scaling(struct node_group *group, enum scaling scaling, struct str obstacle)
{
    group->scaling = scaling;
    group->obstacle = obstacle;
}

void capi_describe_group(const struct group_builder *builder, const struct capi_object *object,
                         struct node_group *group)
{
    group->target = ledger_bounded(doc_int(doc_get(object->body, "spec.replicas")));
    group->template_node = read_template_node(builder, object);
    struct str fault = read_bounds(builder, object, group);
    bool is_stuck =
        group->target.known && group->target.value == 0 && !group->template_node.is_sized;

    if (fault.len)
        stop_scaling(group, SCALING_INVALID, fault);
    else if (group->max.value == 0)
        stop_scaling(group, SCALING_OFF, STR("it is not autoscaled"));
    else if (capi_annotation(object, STR("cluster.x-k8s.io/paused")))
        stop_scaling(group, SCALING_PAUSED, STR("it is paused"));
    else if (is_stuck && !group->template_node.is_unread)
        stop_scaling(group, SCALING_NO_CAPACITY,
                     STR("it is at zero, and its capacity is malformed or lacks cpu or memory"));
    else
        group->scaling = is_stuck ? SCALING_UNKNOWN : SCALING_ON;

    if (group->scaling == SCALING_INVALID || group->scaling == SCALING_OFF)
        group->min = group->max = AMOUNT_UNKNOWN;
}
