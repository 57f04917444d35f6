#include "placement/unevaluated.h"

#include "placement/resources.h"

static bool has_host_port(const struct pod *pod)
{
    FOR_EACH_CONTAINER (container, pod)
        FOR_EACH (const struct port, port, container->ports)
            if (port->host_port)
                return true;
    return false;
}

static bool has_binding_spread(const struct pod_constraints *constraints)
{
    FOR_EACH (const struct spread, spread, constraints->spreads)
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

str_list unevaluated_rules(struct arena *arena, const struct pod_info *info, bool is_repelled)
{
    const struct pod *pod = info->pod;
    const struct pod_constraints *constraints = pod_constraints(pod);
    bool is_manifest = info->schemes.len && info->schemes.items[0].demand.is_manifest;
    const struct {
        bool applies;
        const char *text;
    } gaps[] = {
        {constraints->affinities.len, "pod affinity"},
        {constraints->anti_affinities.len, "pod anti-affinity"},
        {is_repelled, "the anti-affinity of running pods"},
        {has_binding_spread(constraints), "topology spread constraints"},
        {has_host_port(pod) || (is_manifest && constraints->uses_host_network), "host ports"},
        {has_persistent_volume(constraints), "persistent volumes"},
        {pod_resource_names(arena, pod).len == MAX_POD_RESOURCES,
         "some of its very many resources"},
    };
    str_list texts = {0};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].applies)
            VEC_PUSH(arena, &texts, str_from(gaps[i].text));
    return texts;
}
