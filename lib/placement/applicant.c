#include "placement/applicant.h"

#include "base/buf.h"

static need_list read_needs(struct placer *placer, const struct pod *pod)
{
    need_list needs = {0};
    str_list names = pod_resource_names(placer->arena, pod);
    FOR_EACH (const struct str, name, names) {
        int64_t amount = amount_or(pod_takes(pod, *name), amount_of(INT64_MAX)).value;
        if (amount)
            VEC_PUSH(placer->arena, &needs,
                     (struct need){*name, amount, resource_is_gpu(placer->cluster, *name)});
    }
    return needs;
}

static struct ask *add_ask(struct placer *placer, struct applicant *applicant,
                           const struct scheme_handle *handle, need_list needs)
{
    struct ask ask = {handle, handle->scheme->rule, .demand.pod = applicant->pod};
    FOR_EACH (const struct need, need, needs)
        if (resource_role(handle, need->resource) != RESOURCE_RULED)
            VEC_PUSH(placer->arena, &ask.needs, *need);
    return VEC_PUSH(placer->arena, &applicant->asks, ask);
}

static void read_demand(struct ask *ask, enum pod_origin origin)
{
    ask->demand.is_manifest = origin == FROM_MANIFEST;
    if (ask->rule)
        ask->rule->read_demand(ask->handle, &ask->demand);
}

struct applicant *applicant_read(struct placer *placer, const struct pod *pod,
                                 enum pod_origin origin)
{
    struct applicant *applicant = ARENA_NEW(placer->arena, struct applicant);
    need_list needs = read_needs(placer, pod);
    applicant->pod = pod;
    FOR_EACH (const struct scheme_handle, handle, placer->cluster->handles)
        if (handle->scheme->is_requested_by(handle, pod))
            read_demand(add_ask(placer, applicant, handle, needs), origin);
    return applicant;
}

struct applicant *applicant_of_draft(struct placer *placer, const struct pod *pod,
                                     const struct scheme_handle *handle,
                                     const struct demand *demand)
{
    struct applicant *applicant = ARENA_NEW(placer->arena, struct applicant);
    applicant->pod = pod;
    struct ask *ask = add_ask(placer, applicant, handle, read_needs(placer, pod));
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
        buf_format(&text, "%s %zu %.*s", ask->handle->scheme->name, ask->demand.likeness.len,
                   STR_ARG(ask->demand.likeness));
    return buf_finish(&text, placer->arena);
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
        {pod_resource_names(placer->arena, pod).len == MAX_POD_RESOURCES,
         "some of its very many resources"},
    };
    str_list texts = {0};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].applies)
            VEC_PUSH(placer->arena, &texts, str_from(gaps[i].text));
    return texts;
}
