#include "kube/plan.h"

#include "kube/agents.h"

#define NOT_SUCCEEDED "status.phase!=Succeeded"
#define ACTIVE NOT_SUCCEEDED ",status.phase!=Failed"

/* Names of nodes that have gone may pile up to this many, or as many as the cluster has. */
#define LEAST_NAMES_TO_FORGET ((size_t)64)

static struct planned_list *add_list(struct plan *plan, struct item_type type,
                                     const struct needs *needs)
{
    struct planned_list *list = ARENA_NEW(&plan->arena, struct planned_list);
    *list = (struct planned_list){.plan = plan, .type = type, .needs = needs};
    return *VEC_PUSH(&plan->arena, &plan->lists, list);
}

/* NULL if it is not planned, or only parts of it are. */
static struct planned_list *find_whole(const struct plan *plan, const struct api_resource *resource)
{
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->type.api_resource == resource && !(*list)->is_part)
            return *list;
    return NULL;
}

struct planned_list *plan_add(struct plan *plan, const struct api_resource *resource,
                              const struct needs *needs)
{
    struct planned_list *list = find_whole(plan, resource);
    return list ? list : add_list(plan, (struct item_type){KIND_UNSTRUCTURED, resource}, needs);
}

static void add_resources(struct plan *plan, const struct needs *needs)
{
    FOR_EACH (const struct api_resource, resource, needs->api_resources)
        if (!resource->is_for_rules || plan->read_set->is_thorough)
            plan_add(plan, resource, needs);
}

static void add_resources_that_mark_nodes(struct plan *plan)
{
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        FOR_EACH (const struct api_resource, resource, needs->api_resources)
            if (resource->node_path)
                plan_add(plan, resource, needs);
}

static bool covers_node(const struct plan *plan, struct str name)
{
    return plan->node_names.len == 0 || str_list_has(plan->node_names, name);
}

/* It stays one while it exists, so a node that loses its GPUs for a while costs no further list. */
static void add_gpu_node(struct plan *plan, struct str name)
{
    name = str_set_add(&plan->gpu_nodes, name);
    if (name.len)
        VEC_PUSH(&plan->gpu_nodes.arena, &plan->new_gpu_nodes, name);
}

static void invoke(struct plan *plan, const struct needs *needs)
{
    add_resources(plan, needs);
    plan->wants_other_pods |= needs->wants_all_pods;
}

static bool is_invoked_in_advance(const struct needs *needs, const struct judged_pods *judged)
{
    FOR_EACH (const struct pod *const, pod, judged->of_manifest)
        if (needs->is_invoked_by(*pod))
            return true;
    return judged->are_any;
}

void plan_add_nodes_and_pods(struct plan *plan)
{
    plan->nodes = add_list(plan, (struct item_type){KIND_NODE, NULL}, NULL);
    plan->pods = add_list(plan, (struct item_type){KIND_POD, NULL}, NULL);
    plan->wants_unbound_pods = plan->node_names.len == 0;
    if (plan->node_names.len == 0)
        add_resources_that_mark_nodes(plan);
    FOR_EACH (const struct str, name, plan->node_names)
        add_gpu_node(plan, *name);

    const struct judged_pods *judged = &plan->read_set->judged;
    plan->is_pending = arena_array(&plan->arena, plan->read_set->needs.len, sizeof(bool));
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs->always_lists || (needs->is_invoked_by && is_invoked_in_advance(needs, judged)))
            invoke(plan, needs);
}

/* "field=value", with the value escaped. */
static struct str selector_equal(struct arena *arena, const char *field, struct str value)
{
    struct buf selector = {0};
    buf_format(&selector, "%s=", field);
    for (size_t i = 0; i < value.len; i++) {
        if (ascii_is_one_of(value.ptr[i], "\\,="))
            buf_add_char(&selector, '\\');
        buf_add_char(&selector, value.ptr[i]);
    }
    return buf_finish(&selector, arena);
}

/* With a single node name, just that node's object, where a list has one for each. */
static struct str object_name(struct arena *arena, const struct api_resource *list,
                              str_list node_names)
{
    struct str name = str_from(list->object_name), before, after;
    if (!str_cut(name, '*', &before, &after))
        return name;
    if (node_names.len != 1)
        return (struct str){0};
    return str_format(arena, "%.*s%.*s%.*s", STR_ARG(before), STR_ARG(node_names.items[0]),
                      STR_ARG(after));
}

bool plan_needs_current(const struct planned_list *list)
{
    return !list->type.api_resource || list->type.api_resource->is_essential;
}

/* Only for pods, and for all nodes, is the cache worth the check that it then needs. Servers that
 * have DRA answer from it anyway, once they have seen that it is current. */
bool plan_is_consistent(const struct planned_list *list, const struct str *node_name)
{
    const struct plan *plan = list->plan;
    bool is_large = list == plan->pods || (list == plan->nodes && !node_name);
    return plan->is_consistent || (plan_needs_current(list) && !is_large);
}

struct listing_query plan_query(struct arena *arena, const struct planned_list *list,
                                size_t version, const struct str *node_name)
{
    const struct plan *plan = list->plan;
    const struct api_resource *resource = list->type.api_resource;
    struct listing_query query = {list->type, .is_consistent = plan_is_consistent(list, node_name)};
    struct str name = {0};
    if (list == plan->pods) {
        const char *phases = plan->read_set->wants_rejected_pods ? NOT_SUCCEEDED : ACTIVE;
        query.path = resource_path(arena, "v1", list->namespace, "pods");
        query.field_selector =
            node_name ? str_format(arena, "%s,%s",
                                   selector_equal(arena, "spec.nodeName", *node_name).ptr, phases)
                      : str_from(phases);
    } else if (list == plan->nodes) {
        query.path = STR("/api/v1/nodes");
        name = node_name ? *node_name : name;
    } else {
        struct str api_version = str_from(resource->api_versions[version]);
        query.path = resource_path(arena, api_version.ptr,
                                   str_or(list->namespace, str_from(resource->namespace)),
                                   resource->resource);
        query.field_selector = str_from(resource->field_selector);
        query.label_selector = str_from(resource->label_selector);
        if (str_ends_with(api_version, STR("/")))
            query.version_at = STR("/apis/").len + api_version.len;
        name = str_or(list->name, object_name(arena, resource, plan->node_names));
    }
    if (name.len)
        query.field_selector =
            str_format(arena, "%s%s%.*s", selector_equal(arena, "metadata.name", name).ptr,
                       query.field_selector.len ? "," : "", STR_ARG(query.field_selector));
    return query;
}

static bool observe_node(struct plan *plan, const struct node *node)
{
    if (!covers_node(plan, node->meta.name))
        return false;
    plan->needs_agents |= node_needs_agents(node);
    bool has_scheme = false;
    FOR_EACH (const struct needs, needs, plan->read_set->needs) {
        bool is_marked = marks_node(&needs->node, node);
        has_scheme |= is_marked;
        if (is_marked || marks_node(&needs->node_traces, node)) {
            add_resources(plan, needs);
            add_gpu_node(plan, node->meta.name);
            plan->wants_unbound_pods |= needs->charges_unbound_pods;
        } else if (marks_node_ever(&needs->node, node)) {
            add_gpu_node(plan, node->meta.name); /* its pods may have outlived its plugin */
        }
    }
    if (!has_scheme && plan->node_names.len)
        add_resources_that_mark_nodes(plan);
    return true;
}

static bool waits_for_a_gpu(const struct read_set *read_set, const struct pod *pod)
{
    return pod->node_name.len == 0 && read_set_marks_pod(read_set, pod);
}

/* Which pods are one job's is known only later. Most have its name in front, and those that the
 * name gives away spare a second list of pods. */
static bool seems_judged(const struct judged_pods *judged, const struct pod *pod)
{
    struct job_name job = judged->of_job;
    struct str rest = pod->meta.name;
    return !job.name.len ||
           (str_strip_prefix(&rest, job.name) && (!rest.len || rest.ptr[0] == '-') &&
            (!job.namespace.len || str_equal(job.namespace, pod->meta.namespace)));
}

/* A pod that runs is judged only as one that might make room, so what it invokes is put off until
 * a pod waits. */
static void invoke_rules(struct plan *plan, const struct pod *pod, bool is_waiting)
{
    const struct read_set *read_set = plan->read_set;
    bool is_judged = is_waiting || pod->node_name.len;
    plan->has_waiting_pod |= is_waiting;
    for (size_t i = 0; is_judged && i < read_set->needs.len; i++) {
        const struct needs *needs = &read_set->needs.items[i];
        plan->is_pending[i] = plan->is_pending[i] || needs_are_invoked_by(needs, pod);
        if (plan->is_pending[i] && plan->has_waiting_pod) {
            invoke(plan, needs);
            plan->is_pending[i] = false;
        }
    }
}

/* As a pod that waits, but that no room is made for. */
static void invoke_for_template(struct plan *plan, struct pod pod)
{
    pod.phase = STR("Pending");
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs_are_invoked_by(needs, &pod))
            invoke(plan, needs);
}

static void invoke_for_templates(struct plan *plan, pod_list templates)
{
    bool wants_gpus = false;
    FOR_EACH (const struct pod *const, template, templates)
        wants_gpus = wants_gpus || waits_for_a_gpu(plan->read_set, *template);
    for (size_t i = 0; wants_gpus && i < templates.len; i++)
        invoke_for_template(plan, *templates.items[i]);
}

static bool observe_pod(struct plan *plan, const struct pod *pod)
{
    if (pod->node_name.len && !covers_node(plan, pod->node_name))
        return false;
    if (plan->read_set->judged.are_waiting)
        invoke_rules(plan, pod,
                     seems_judged(&plan->read_set->judged, pod) &&
                         waits_for_a_gpu(plan->read_set, pod));
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs->is_invoked_by_other_pod && needs->is_invoked_by_other_pod(pod))
            invoke(plan, needs);
    if (pod->is_non_gpu)
        return plan->wants_other_pods || str_set_has(&plan->gpu_nodes, pod->node_name);
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs->api_resources.len && marks_pod(&needs->pod, pod))
            add_resources(plan, needs);
    return true;
}

bool plan_observe(const struct planned_list *list, const struct meta *object)
{
    struct plan *plan = list->plan;
    if (list == plan->nodes)
        return observe_node(plan, (const struct node *)object);
    if (list == plan->pods)
        return observe_pod(plan, (const struct pod *)object);

    const struct api_resource *resource = list->type.api_resource;
    const struct unstructured *other = (const struct unstructured *)object;
    struct str node_name = other->node;
    plan->wants_other_pods |= resource->calls_for_all_pods && resource->calls_for_all_pods(other);
    if (resource->node_path)
        add_resources(plan, list->needs);
    if (resource->templates && plan->read_set->judged.are_jobs) {
        arena_reset(&plan->scratch);
        invoke_for_templates(plan, resource->templates(&plan->scratch, other));
    }
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs->is_invoked_by_object && needs->is_invoked_by_object(other))
            invoke(plan, needs);
    if (node_name.len && covers_node(plan, node_name))
        add_gpu_node(plan, node_name);
    if (plan->observe)
        plan->observe(plan->context, list, object);
    return true;
}

bool plan_misses_agents(const struct plan *plan)
{
    return plan->needs_agents && !plan->has_agent && plan->gpu_nodes.map.len &&
           !plan->pods->is_confined;
}

static void add_part(struct plan *plan, struct list_part part)
{
    if (find_whole(plan, part.list))
        return;
    struct planned_list *list =
        add_list(plan, (struct item_type){KIND_UNSTRUCTURED, part.list}, NULL);
    list->namespace = part.namespace;
    list->name = part.name;
    list->is_part = part.namespace.len || part.name.len;
}

bool plan_follow_job(struct plan *plan)
{
    const struct judged_pods *judged = &plan->read_set->judged;
    if (!judged->of_job.name.len || !plan->pods)
        return false;
    struct wishes *wishes = &plan->wishes;
    size_t part_count = wishes->parts.len, list_count = plan->lists.len;
    bool had_waiting_pod = plan->has_waiting_pod, wanted_other_pods = plan->wants_other_pods;

    arena_reset(&plan->scratch);
    *wishes = (struct wishes){&plan->arena, .parts = wishes->parts};
    judged->follow_job(&plan->scratch, plan->snapshot, judged->of_job, wishes);
    FOR_EACH (const struct pod *const, pod, wishes->pods)
        invoke_rules(plan, *pod, (*pod)->node_name.len == 0);
    invoke_for_templates(plan, wishes->templates);
    for (size_t i = part_count; i < wishes->parts.len; i++)
        add_part(plan, wishes->parts.items[i]);
    return wishes->parts.len > part_count || plan->lists.len > list_count ||
           plan->has_waiting_pod != had_waiting_pod || plan->wants_other_pods != wanted_other_pods;
}

static void carry_over(const struct plan *plan, struct str name, struct str_set *kept)
{
    if (str_set_has(&plan->gpu_nodes, name))
        str_set_add(kept, name);
}

void plan_forget_gone_nodes(struct plan *plan)
{
    const struct map *nodes = &plan->snapshot->objects[KIND_NODE];
    const struct map *others = &plan->snapshot->objects[KIND_UNSTRUCTURED];
    size_t most = nodes->len + others->len;
    if (plan->new_gpu_nodes.len ||
        plan->gpu_nodes.map.len < most + MAX(most, LEAST_NAMES_TO_FORGET))
        return;

    struct str_set kept = {0};
    MAP_FOR_EACH (const struct meta, node, nodes)
        carry_over(plan, node->name, &kept);
    MAP_FOR_EACH (const struct unstructured, other, others)
        carry_over(plan, other->node, &kept);
    str_set_free(&plan->gpu_nodes);
    plan->gpu_nodes = kept;
    plan->new_gpu_nodes = (str_list){0};
}

void plan_free(struct plan *plan)
{
    discovery_free(plan->discovery);
    str_set_free(&plan->gpu_nodes);
    arena_free(&plan->scratch);
    arena_free(&plan->arena);
}
