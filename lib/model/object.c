#include "model/object.h"

#include "codec/json.h"
#include "model/quantity.h"

#define DEFAULT_SCHEDULER "default-scheduler"

/* Fewer may be bad luck. */
#define CRASH_LOOP_RESTARTS 3

const struct condition *condition_find(condition_list conditions, const char *type)
{
    FOR_EACH (const struct condition, condition, conditions)
        if (str_is(condition->type, type))
            return condition;
    return NULL;
}

struct str pod_scheduler(const struct pod *pod)
{
    return str_or(pod->scheduler_name, STR(DEFAULT_SCHEDULER));
}

bool pod_has_default_scheduler(const struct pod *pod)
{
    return str_is(pod_scheduler(pod), DEFAULT_SCHEDULER);
}

bool pod_was_refused_for(const struct pod *pod, const char *words)
{
    const struct condition *condition =
        condition_find(pod_progress(pod)->conditions, "PodScheduled");
    return condition && str_contains(condition->message, str_from(words));
}

bool node_has_condition(const struct node *node, const char *type)
{
    const struct condition *condition = condition_find(node->conditions, type);
    return condition && str_is(condition->status, "True");
}

bool node_is_ready(const struct node *node)
{
    return node_has_condition(node, "Ready");
}

struct str node_address(const struct node *node)
{
    FOR_EACH (const struct address, address, node->addresses)
        if (str_is(address->type, "InternalIP"))
            return address->address;
    return (struct str){0};
}

const struct pod_constraints *pod_constraints(const struct pod *pod)
{
    static const struct pod_constraints none;
    return pod->constraints ? pod->constraints : &none;
}

struct pod *pod_variant(struct arena *arena, const struct pod *pod)
{
    struct pod *variant = ARENA_NEW(arena, struct pod);
    *variant = *pod;
    variant->constraints = ARENA_NEW(arena, struct pod_constraints);
    *variant->constraints = *pod_constraints(pod);
    VEC_COPY(arena, &variant->constraints->node_selector);
    VEC_COPY(arena, &variant->constraints->tolerations);
    return variant;
}

const struct pod_progress *pod_progress(const struct pod *pod)
{
    static const struct pod_progress none;
    return pod->progress ? pod->progress : &none;
}

bool pod_minds_others(const struct pod *pod)
{
    const struct pod_constraints *spec = pod_constraints(pod);
    return spec->affinities.len || spec->anti_affinities.len || spec->spreads.len;
}

bool pod_has_claims(const struct pod *pod)
{
    return pod->claims.len || pod->extended_claim_name.len;
}

bool pod_is_gated(const struct pod *pod)
{
    const struct condition *scheduled =
        condition_find(pod_progress(pod)->conditions, "PodScheduled");
    return scheduled && str_is(scheduled->reason, "SchedulingGated");
}

bool pod_is_finished(const struct pod *pod)
{
    return str_is(pod->phase, "Succeeded") || str_is(pod->phase, "Failed");
}

bool pod_was_rejected(const struct pod *pod)
{
    const struct pod_progress *status = pod_progress(pod);
    if (str_is(status->reason, "ProviderFailed")) /* a virtual kubelet's, which may try again */
        return pod->node_name.len && !str_is(pod->phase, "Succeeded");
    /* Only the reason tells before Kubernetes 1.25. */
    return str_is(pod->phase, "Failed") && pod->node_name.len &&
           (str_starts_with(status->message, STR("Pod was rejected")) ||
            str_matches_any(status->reason,
                            PATTERNS("UnexpectedAdmissionError", "OutOf*", "TopologyAffinityError",
                                     "SMTAlignmentError", "NodeAffinity", "NodePorts")));
}

bool pod_is_terminating(const struct pod *pod)
{
    return pod->meta.deleted_at != 0;
}

struct str pod_state(const struct pod *pod)
{
    return pod_is_terminating(pod) ? STR("Terminating") : str_or(pod->phase, STR("Unknown"));
}

bool container_has_succeeded(const struct container_status *status)
{
    return status->has_terminated && status->exit_code == 0;
}

/* A run that ended with its node has no known cause, and one that never began no known length. */
bool container_keeps_crashing(const struct container_status *status)
{
    struct amount run =
        amount_sub(amount_of(status->last_ended_at), amount_of(status->last_started_at));
    return status->restart_count >= CRASH_LOOP_RESTARTS && status->has_terminated_before &&
           !str_matches(status->last_reason, "*Unknown") &&
           (!status->last_started_at || run.value < CRASH_LOOP_RESET_SECONDS);
}

static struct amount unless_negative(struct amount amount)
{
    return amount.value < 0 ? AMOUNT_UNKNOWN : amount;
}

struct amount resource_amount(pair_list resources, struct str name)
{
    const struct str *text = pairs_find(resources, name);
    if (!text)
        return amount_of(0);
    return str_is(name, "cpu") ? quantity_parse_milli(*text) : quantity_parse(*text);
}

struct amount pod_limit(const struct pod *pod, struct str resource)
{
    struct amount sum = amount_of(0);
    FOR_EACH (const struct container, container, pod->containers)
        sum = amount_add(sum, unless_negative(resource_amount(container->limits, resource)));
    return sum;
}

/* The request, or else the limit, as the server would fill it in. */
static struct amount container_request(const struct container *container, struct str resource)
{
    bool is_requested = pairs_find(container->requests, resource);
    return unless_negative(
        resource_amount(is_requested ? container->requests : container->limits, resource));
}

static struct amount containers_request(const struct pod *pod, struct str resource)
{
    struct amount running = amount_of(0), peak = amount_of(0);
    FOR_EACH (const struct container, container, pod->init_containers) {
        struct amount with_it = amount_add(running, container_request(container, resource));
        peak = amount_max(peak, with_it);
        if (str_is(container->restart_policy, "Always")) /* a sidecar goes on running */
            running = with_it;
    }
    FOR_EACH (const struct container, container, pod->containers)
        running = amount_add(running, container_request(container, resource));
    return amount_max(running, peak);
}

struct amount pod_request(const struct pod *pod, struct str resource)
{
    const struct pod_constraints *whole = pod_constraints(pod);
    struct amount request = containers_request(pod, resource);
    if (pairs_find(whole->requests, resource))
        request = resource_amount(whole->requests, resource);
    else if (request.known && request.value == 0)
        request = resource_amount(whole->limits, resource); /* as the server would fill it in */
    return amount_add(unless_negative(request),
                      unless_negative(resource_amount(pod->overhead, resource)));
}

int64_t pod_host_port(const struct pod *pod, const struct port *port)
{
    bool is_defaulted = port->host_port == 0 && pod_constraints(pod)->uses_host_network;
    return is_defaulted ? port->container_port : port->host_port;
}

struct str pod_flag(const struct pod *pod, const char *name)
{
    struct str last = {0};
    FOR_EACH (const struct container, container, pod->containers) {
        FOR_EACH (const struct str, arg, container->args) {
            struct str flag, value;
            str_cut(*arg, '=', &flag, &value);
            if (str_strip_prefix(&flag, STR("--")) && str_is(flag, name))
                last = value;
        }
    }
    return last;
}

const struct schema *schema_of_kind(enum object_kind kind)
{
    static const struct schema *const schemas[KIND_COUNT] = {
        [KIND_NODE] = &node_schema,
        [KIND_POD] = &pod_schema,
        [KIND_UNSTRUCTURED] = &unstructured_schema,
    };
    return schemas[kind];
}

struct str pod_key(struct arena *arena, struct str namespace, struct str name)
{
    return str_join(arena, (str_list){(struct str[]){namespace, name}, 2}, "/");
}

struct str unstructured_key(struct arena *arena, struct str list, struct str namespace,
                            struct str name)
{
    return str_join(arena, (str_list){(struct str[]){list, namespace, name}, 3}, "/");
}

struct str meta_marking(const struct meta *object, const char *key)
{
    struct str name = str_from(key);
    return str_or(pairs_get(object->annotations, name), pairs_get(object->labels, name));
}

int meta_compare(const struct meta *a, const struct meta *b)
{
    int order = str_compare(a->namespace, b->namespace);
    return order ? order : str_compare(a->name, b->name);
}

static int compare_pods(const void *a, const void *b)
{
    return meta_compare(&(*(const struct pod *const *)a)->meta,
                        &(*(const struct pod *const *)b)->meta);
}

void pods_sort(pod_list pods)
{
    VEC_SORT(&pods, compare_pods);
}

const struct doc *unstructured_body(struct arena *arena, const struct meta *object)
{
    return object ? json_try_parse(arena, ((const struct unstructured *)object)->body) : NULL;
}
