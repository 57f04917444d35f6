#include "kube/outcome.h"

/* From this many lists of add-ons, most of which a cluster lacks, discovery comes first. */
#define LEAST_ADD_ONS_TO_DISCOVER 6

void plan_set_state(struct planned_list *list, enum list_state state)
{
    list->plan->has_new_states |= list->state != state;
    list->state = state;
}

/* Empty for nodes, pods and the rest of the core group. */
static struct str api_group(const struct planned_list *list)
{
    const struct api_resource *resource = list->type.api_resource;
    struct str group;
    return resource && str_cut(str_from(resource->api_versions[0]), '/', &group, NULL) ? group
                                                                                       : STR("");
}

/* Kubernetes' own groups have no domain, or k8s.io, but for that of its special interest groups. */
static bool is_of_an_add_on(const struct planned_list *list)
{
    struct str group = api_group(list);
    return str_has_any_of(group, ".") &&
           (!str_matches(group, "*.k8s.io") || str_matches(group, "*.sigs.k8s.io"));
}

static bool awaits_many_add_ons(const struct plan *plan)
{
    size_t count = 0;
    FOR_EACH (struct planned_list *const, list, plan->lists)
        count += (*list)->state == LIST_UNREAD && is_of_an_add_on(*list);
    return count >= LEAST_ADD_ONS_TO_DISCOVER;
}

/* Starts discovery if need be. Returns whether there is nothing more to wait for. */
static bool discover(struct plan *plan)
{
    if (!plan->discovery && !plan->is_secondary)
        plan->discovery = discovery_start(plan->client);
    return !plan->discovery || discovery_is_over(plan->discovery);
}

static bool is_not_served(const struct planned_list *list)
{
    const struct api_resource *resource = list->type.api_resource;
    return resource && discovery_lacks(list->plan->discovery, resource->api_versions[list->version],
                                       resource->resource);
}

bool plan_may_ask(struct planned_list *list)
{
    struct plan *plan = list->plan;
    if (is_of_an_add_on(list) && awaits_many_add_ons(plan) && !discover(plan))
        return false;
    while (is_not_served(list))
        if (!plan_fail(list, &(struct err){.kind = ERR_ABSENT, .text = "it is not installed"}))
            return false;
    return true;
}

/* An add-on may serve several, and convert each object through a webhook for all but one. */
bool plan_tries_all_versions(const struct planned_list *list)
{
    const struct plan *plan = list->plan;
    return !is_of_an_add_on(list) && !plan->is_secondary && !plan->discovery;
}

void plan_succeed(struct planned_list *list)
{
    if (list == list->plan->pods && plan_misses_agents(list->plan))
        plan_set_state(list, LIST_FILTERED);
    else
        plan_set_state(list, list->is_confined ? LIST_PARTIAL : LIST_READ);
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

bool plan_can_judge(const struct planned_list *list, const struct err *failure)
{
    return failure->kind != ERR_FORBIDDEN || api_group(list).len == 0 || discover(list->plan);
}

static enum list_state state_after(const struct planned_list *list, const struct err *failure)
{
    if (failure->kind == ERR_FORBIDDEN)
        return is_not_served(list) ? LIST_ABSENT : LIST_FORBIDDEN;
    return failure->kind == ERR_ABSENT && list->type.api_resource ? LIST_ABSENT : LIST_FAILED;
}

static bool may_be_confined(const struct planned_list *list)
{
    const struct api_resource *resource = list->type.api_resource;
    bool spans_namespaces =
        resource ? resource->is_namespaced && !resource->namespace : list == list->plan->pods;
    return spans_namespaces && list->plan->namespace.len &&
           !str_equal(list->namespace, list->plan->namespace);
}

bool plan_fail(struct planned_list *list, const struct err *failure)
{
    const struct api_resource *resource = list->type.api_resource;
    enum list_state state = state_after(list, failure);
    /* The first refusal names the right that would give the whole answer. */
    if (state != LIST_FORBIDDEN || !list->is_confined)
        list->failure = *failure;

    if (state == LIST_ABSENT && resource->api_versions[list->version + 1]) {
        list->version++;
        return true;
    }
    if (state == LIST_FORBIDDEN && may_be_confined(list)) {
        list->namespace = list->plan->namespace;
        list->is_confined = true;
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
    const char *name = resource ? resource->name : item_type_resource(list->type);
    if (list->state == LIST_PARTIAL)
        snapshot_confine_list(list->plan->snapshot, name, list->namespace);
    else
        snapshot_set_list(list->plan->snapshot, name, list->state, reason);
}

void plan_record(struct plan *plan)
{
    if (!plan->has_new_states)
        return;
    plan->has_new_states = false;
    if (plan->has_other_pods)
        snapshot_set_list(plan->snapshot, OTHER_POD_LIST,
                          plan->pods->state == LIST_READ ? LIST_READ : LIST_UNREAD, STR(""));

    /* Several kinds may share a name in the snapshot, and then a failure has the last word. */
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->state == LIST_READ)
            record(*list, STR(""));
    FOR_EACH (struct planned_list *const, list, plan->lists)
        if ((*list)->state != LIST_READ)
            record(*list, str_from((*list)->failure.text));
}

void plan_forget_discovery(struct plan *plan)
{
    if (!plan->discovery || !discovery_is_over(plan->discovery))
        return;
    discovery_free(plan->discovery);
    plan->discovery = NULL;
}
