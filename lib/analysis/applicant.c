#include "analysis/applicant.h"

#include "base/buf.h"

#include <inttypes.h>

/* Far more than any pod has. They bound the search for repeats. */
#define MOST_RESOURCES 64
#define MOST_LISTED 64

void add_unlisted(struct arena *arena, str_list *list, str_list texts)
{
    FOR_EACH (const struct str, text, texts)
        if (list->len < MOST_LISTED && !str_list_has(*list, *text))
            VEC_PUSH(arena, list, str_copy(arena, *text));
}

static void add_names(struct arena *arena, str_list *names, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources)
        if (names->len < MOST_RESOURCES && !str_list_has(*names, resource->key))
            VEC_PUSH(arena, names, resource->key);
}

static void add_container_names(struct arena *arena, str_list *names, container_list containers)
{
    FOR_EACH (const struct container, container, containers) {
        add_names(arena, names, container->limits);
        add_names(arena, names, container->requests);
    }
}

static int compare_names(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

static str_list resource_names(struct arena *arena, const struct pod *pod)
{
    str_list names = {0};
    VEC_PUSH(arena, &names, STR("pods"));
    add_container_names(arena, &names, pod->containers);
    add_container_names(arena, &names, pod->init_containers);
    add_names(arena, &names, pod_constraints(pod)->limits);
    add_names(arena, &names, pod_constraints(pod)->requests);
    add_names(arena, &names, pod->overhead);
    VEC_SORT(&names, compare_names);
    return names;
}

static enum resource_role role_for(const struct keeper *keeper, struct str resource)
{
    const struct rule *rule = keeper->scheme->rule;
    return rule && rule->role_of ? rule->role_of(&keeper->books, resource) : RESOURCE_OTHER;
}

bool is_gpu_resource(const struct placer *placer, struct str resource)
{
    FOR_EACH (const struct keeper, keeper, placer->office->keepers)
        if (role_for(keeper, resource) != RESOURCE_OTHER)
            return true;
    return false;
}

static need_list read_needs(struct placer *placer, const struct pod *pod)
{
    need_list needs = {0};
    str_list names = resource_names(placer->arena, pod);
    FOR_EACH (const struct str, name, names) {
        int64_t amount = amount_or(pod_takes(pod, *name), amount_of(INT64_MAX)).value;
        if (amount)
            VEC_PUSH(placer->arena, &needs,
                     (struct need){*name, amount, is_gpu_resource(placer, *name)});
    }
    return needs;
}

static struct ask *add_ask(struct placer *placer, struct applicant *applicant,
                           const struct keeper *keeper, need_list needs)
{
    struct ask ask = {keeper, keeper->scheme->rule, .demand.pod = applicant->pod};
    FOR_EACH (const struct need, need, needs)
        if (role_for(keeper, need->resource) != RESOURCE_RULED)
            VEC_PUSH(placer->arena, &ask.needs, *need);
    return VEC_PUSH(placer->arena, &applicant->asks, ask);
}

static void read_demand(struct ask *ask, enum pod_origin origin)
{
    ask->demand.is_manifest = origin == FROM_MANIFEST;
    if (ask->rule)
        ask->rule->read_demand(&ask->keeper->books, &ask->demand);
}

struct applicant *applicant_read(struct placer *placer, const struct pod *pod,
                                 enum pod_origin origin)
{
    struct applicant *applicant = ARENA_NEW(placer->arena, struct applicant);
    need_list needs = read_needs(placer, pod);
    applicant->pod = pod;
    FOR_EACH (const struct keeper, keeper, placer->office->keepers)
        if (keeper->scheme->is_requested_by(&keeper->books, pod))
            read_demand(add_ask(placer, applicant, keeper, needs), origin);
    return applicant;
}

struct applicant *applicant_of_draft(struct placer *placer, const struct pod *pod,
                                     const struct keeper *keeper, const struct demand *demand)
{
    struct applicant *applicant = ARENA_NEW(placer->arena, struct applicant);
    applicant->pod = pod;
    struct ask *ask = add_ask(placer, applicant, keeper, read_needs(placer, pod));
    if (demand)
        ask->demand = *demand;
    else
        read_demand(ask, FROM_MANIFEST);
    ask->demand.pod = pod;
    return applicant;
}

struct str applicant_shape(struct placer *placer, const struct applicant *applicant)
{
    const struct pod *pod = applicant->pod;
    struct pod shape = {
        .meta = {.namespace = pod->meta.namespace,
                 .defect = pod->meta.defect,
                 .annotations = pod->meta.annotations},
        .node_name = pod->node_name,
        .scheduler_name = pod->scheduler_name,
        .containers = pod->containers,
        .init_containers = pod->init_containers,
        .overhead = pod->overhead,
        .claims = {pod->claims.items, pod->claims.len},
        .constraints = pod->constraints,
    };
    /* What is set aside for one pod counts against the others. */
    if (pod_progress(pod)->nominated_node.len || pod_charged_node(pod).len)
        shape.meta.name = pod->meta.name;

    struct buf text = {0};
    schema_fingerprint(&pod_schema, &shape, &text);
    FOR_EACH (const struct ask, ask, applicant->asks)
        buf_format(&text, "%s %zu %.*s", ask->keeper->scheme->name, ask->demand.likeness.len,
                   STR_ARG(ask->demand.likeness));
    return buf_finish(&text, placer->arena);
}

static struct str cpu_text(struct arena *arena, int64_t thousandths)
{
    struct str number =
        str_format(arena, "%" PRId64 ".%03" PRId64, thousandths / 1000, thousandths % 1000);
    while (str_strip_suffix(&number, STR("0")))
        continue;
    str_strip_suffix(&number, STR("."));
    return str_format(arena, "%.*s CPU%s", STR_ARG(number), thousandths == 1000 ? "" : "s");
}

struct str resource_text(struct arena *arena, struct str resource, int64_t amount)
{
    bool is_bytes =
        str_matches_any(resource, PATTERNS("memory", "ephemeral-storage", "hugepages-*"));
    if (amount == INT64_MAX)
        return str_format(arena, "an impossible amount of %.*s", STR_ARG(resource));
    if (str_is(resource, "cpu"))
        return cpu_text(arena, amount);
    struct str number = is_bytes ? format_size(arena, amount_of(amount / (int64_t)MIB))
                                 : format_amount(arena, amount_of(amount));
    return str_format(arena, "%s of %.*s", number.ptr, STR_ARG(resource));
}

struct str ask_text(struct arena *arena, const struct ask *ask)
{
    str_list parts = {0};
    FOR_EACH (const struct need, need, ask->needs)
        if (need->is_gpu)
            VEC_PUSH(arena, &parts, resource_text(arena, need->resource, need->amount));
    return str_or(ask->demand.text, str_or(str_join(arena, parts, " and "), STR("a GPU")));
}

static bool has_host_port(container_list containers)
{
    FOR_EACH (const struct container, container, containers)
        FOR_EACH (const struct port, port, container->ports)
            if (port->host_port)
                return true;
    return false;
}

static bool has_binding_spread(const struct pod_constraints *constraints)
{
    FOR_EACH (const struct topology_rule, spread, constraints->spreads)
        if (!str_is(spread->if_unsatisfiable, "ScheduleAnyway"))
            return true;
    return false;
}

static bool has_persistent_volume(const struct pod_constraints *constraints)
{
    FOR_EACH (const struct volume, volume, constraints->volumes)
        if (volume->is_claimed || volume->is_ephemeral)
            return true;
    return false;
}

str_list applicant_not_checked(struct placer *placer, const struct applicant *applicant)
{
    const struct pod *pod = applicant->pod;
    const struct pod_constraints *constraints = pod_constraints(pod);
    bool is_manifest = applicant->asks.len && applicant->asks.items[0].demand.is_manifest;
    const struct {
        bool applies;
        const char *text;
    } gaps[] = {
        {constraints->affinities.len, "pod affinity"},
        {constraints->anti_affinities.len, "pod anti-affinity"},
        {placer->has_anti_affinity, "the anti-affinity of running pods"},
        {has_binding_spread(constraints), "topology spread constraints"},
        {has_host_port(pod->containers) || has_host_port(pod->init_containers) ||
             (is_manifest && constraints->uses_host_network),
         "host ports"},
        {has_persistent_volume(constraints), "persistent volumes"},
        {is_manifest && constraints->runtime_class.len, "what its runtime class adds"},
        {resource_names(placer->arena, pod).len == MOST_RESOURCES,
         "some of its very many resources"},
    };
    str_list texts = {0};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].applies)
            VEC_PUSH(placer->arena, &texts, str_from(gaps[i].text));
    return texts;
}
