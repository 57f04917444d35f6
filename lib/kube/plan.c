#include "kube/plan.h"

#define ACTIVE "status.phase!=Succeeded,status.phase!=Failed"

/* Names of nodes that have gone may pile up to this many, or as many as the cluster has. */
#define LEAST_NAMES_TO_FORGET ((size_t)64)

static struct planned_list *add_list(struct plan *plan, struct item_type type,
                                     const struct needs *needs)
{
    struct planned_list *list = ARENA_NEW(&plan->arena, struct planned_list);
    *list = (struct planned_list){.plan = plan, .type = type, .needs = needs};
    return *VEC_PUSH(&plan->arena, &plan->lists, list);
}

struct planned_list *plan_add(struct plan *plan, const struct api_resource *resource,
                              const struct needs *needs)
{
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->type.api_resource == resource)
            return *list;
    return add_list(plan, (struct item_type){KIND_UNSTRUCTURED, resource}, needs);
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

struct listing_query plan_query(struct arena *arena, const struct planned_list *list,
                                size_t version, const struct str *node_name)
{
    const struct plan *plan = list->plan;
    const struct api_resource *resource = list->type.api_resource;
    struct listing_query query = {list->type, .is_consistent = plan->is_consistent};
    struct str name = {0};
    if (list == plan->pods) {
        query.path = resource_path(arena, "v1", plan->pod_namespace, "pods");
        query.field_selector =
            node_name ? str_format(arena, "%s," ACTIVE,
                                   selector_equal(arena, "spec.nodeName", *node_name).ptr)
                      : STR(ACTIVE);
    } else if (list == plan->nodes) {
        query.path = STR("/api/v1/nodes");
        name = node_name ? *node_name : name;
    } else {
        struct str api_version = str_from(resource->api_versions[version]);
        query.path = resource_path(arena, api_version.ptr, str_from(resource->namespace),
                                   resource->resource);
        if (str_ends_with(api_version, STR("/")))
            query.version_at = STR("/apis/").len + api_version.len;
        name = object_name(arena, resource, plan->node_names);
    }
    if (name.len)
        query.field_selector = selector_equal(arena, "metadata.name", name);
    return query;
}

static bool observe_node(struct plan *plan, const struct node *node)
{
    if (!covers_node(plan, node->meta.name))
        return false;
    bool has_scheme = false;
    FOR_EACH (const struct needs, needs, plan->read_set->needs) {
        bool is_marked = marks_node(&needs->node, node);
        has_scheme |= is_marked;
        if (is_marked || marks_node(&needs->node_traces, node)) {
            add_resources(plan, needs);
            add_gpu_node(plan, node->meta.name);
            plan->wants_unbound_pods |= needs->charges_unbound_pods;
        }
    }
    if (!has_scheme && plan->node_names.len)
        add_resources_that_mark_nodes(plan);
    return true;
}

static bool waits_for_a_gpu(const struct read_set *read_set, const struct pod *pod)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        if (pod->node_name.len == 0 && marks_pod(&needs->pod, pod))
            return true;
    return false;
}

/* A pod that runs is judged only as one that might make room, so what it invokes is put off until
 * a pod waits. */
static void invoke_rules(struct plan *plan, const struct pod *pod)
{
    const struct read_set *read_set = plan->read_set;
    bool is_waiting = waits_for_a_gpu(read_set, pod);
    bool is_judged = is_waiting || pod->node_name.len;
    plan->has_waiting_pod |= is_waiting;
    for (size_t i = 0; is_judged && i < read_set->needs.len; i++) {
        const struct needs *needs = &read_set->needs.items[i];
        plan->is_pending[i] =
            plan->is_pending[i] || (needs->is_invoked_by && needs->is_invoked_by(pod));
        if (plan->is_pending[i] && plan->has_waiting_pod) {
            invoke(plan, needs);
            plan->is_pending[i] = false;
        }
    }
}

static bool observe_pod(struct plan *plan, const struct pod *pod)
{
    if (pod->node_name.len && !covers_node(plan, pod->node_name))
        return false;
    if (plan->read_set->judged.are_waiting)
        invoke_rules(plan, pod);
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
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs->is_invoked_by_object && needs->is_invoked_by_object(other))
            invoke(plan, needs);
    if (node_name.len && covers_node(plan, node_name))
        add_gpu_node(plan, node_name);
    if (plan->observe)
        plan->observe(plan->context, list, object);
    return true;
}

void plan_set_state(struct planned_list *list, enum list_state state)
{
    list->plan->has_new_states |= list->state != state;
    list->state = state;
}

static bool is_of_one_namespace(const struct planned_list *list)
{
    return list == list->plan->pods && list->plan->pod_namespace.len;
}

void plan_succeed(struct planned_list *list)
{
    plan_set_state(list, is_of_one_namespace(list) ? LIST_PARTIAL : LIST_READ);
}

/* A server's refusal names the user, which the reason of a failure in a snapshot must not. */
static void fail_with_subject(struct planned_list *list, enum list_state state)
{
    if (state == LIST_FORBIDDEN)
        err_record(&list->failure, ERR_FORBIDDEN, "you lack the right");
    if (state == LIST_FAILED)
        err_prefix(&list->failure, "%s", client_server(list->plan->client).ptr);
    err_prefix(&list->failure, "%s", list->subject);
    plan_set_state(list, state == LIST_ABSENT && list->may_be_absent ? state : LIST_FAILED);
}

bool plan_fail(struct planned_list *list, const struct err *failure)
{
    struct plan *plan = list->plan;
    const struct api_resource *resource = list->type.api_resource;
    enum list_state state = failure->kind == ERR_FORBIDDEN            ? LIST_FORBIDDEN
                            : failure->kind == ERR_ABSENT && resource ? LIST_ABSENT
                                                                      : LIST_FAILED;
    /* The first refusal names the right that would give the whole answer. */
    if (state != LIST_FORBIDDEN || !is_of_one_namespace(list))
        list->failure = *failure;

    if (state == LIST_ABSENT && resource->api_versions[list->version + 1]) {
        list->version++;
        return true;
    }
    if (state == LIST_FORBIDDEN && list == plan->pods && !is_of_one_namespace(list)) {
        plan->pod_namespace = plan->namespace;
        return true;
    }
    if (list->subject)
        fail_with_subject(list, state);
    else
        plan_set_state(list, state);
    return false;
}

const struct planned_list *plan_first_unread(const struct plan *plan)
{
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->state == LIST_UNREAD)
            return *list;
    return NULL;
}

static void explain_no_rights(struct plan *plan)
{
    /* Of the API server's usual words, only those that name the user add anything. */
    const struct err *refusal = &plan->nodes->failure;
    struct str reason = str_from(refusal->text);
    struct str quote = str_after(reason, reason.len - refusal->quoted_len);
    if (str_strip_prefix(&quote, STR("nodes is forbidden: "))) {
        str_strip_suffix(&quote, STR(" in API group \"\" at the cluster scope"));
        reason = quote;
    }
    err_record(&plan->failure, ERR_FORBIDDEN,
               "you may list neither nodes nor pods at %s, not even in namespace \"%.*s\": %.*s",
               client_server(plan->client).ptr, STR_ARG(plan->namespace), STR_ARG(reason));
    err_advise(&plan->failure,
               "ask for the right to list nodes and pods, or try another namespace with -n");
}

bool plan_check(struct plan *plan)
{
    if (!plan->nodes)
        return true;
    const struct planned_list *list = plan->nodes->state == LIST_FAILED ? plan->nodes : plan->pods;
    /* A refused list is forbidden, and only a refused watch has failed. */
    if (list->state == LIST_FAILED)
        plan_blame(list, list->failure.kind == ERR_FORBIDDEN ? "watching" : "listing",
                   &list->failure, &plan->failure);
    else if (plan->nodes->state == LIST_FORBIDDEN && plan->pods->state == LIST_FORBIDDEN)
        explain_no_rights(plan);
    else
        return true;
    return false;
}

void plan_blame(const struct planned_list *list, const char *doing, const struct err *cause,
                struct err *err)
{
    *err = *cause;
    err_prefix(err, "%s %s at %s", doing, item_type_resource(list->type),
               client_server(list->plan->client).ptr);
}

static void record(const struct planned_list *list, struct str reason)
{
    const struct api_resource *resource = list->type.api_resource;
    snapshot_set_list(list->plan->snapshot,
                      resource ? resource->name : item_type_resource(list->type), list->state,
                      reason);
}

void plan_record(struct plan *plan)
{
    if (!plan->has_new_states)
        return;
    plan->has_new_states = false;
    if (plan->pods) {
        plan->snapshot->pod_namespace =
            plan->pods->state == LIST_PARTIAL ? plan->pod_namespace : (struct str){0};
        if (plan->has_other_pods && plan->pods->state == LIST_READ)
            snapshot_set_list(plan->snapshot, OTHER_POD_LIST, LIST_READ, STR(""));
    }

    /* Several kinds may share a name in the snapshot, and then a failure has the last word. */
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->state == LIST_READ)
            record(*list, STR(""));
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->state != LIST_READ)
            record(*list, str_from((*list)->failure.text));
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
    str_set_free(&plan->gpu_nodes);
    arena_free(&plan->arena);
}
