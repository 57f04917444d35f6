#include "placement/pod_info.h"

#include "placement/resources.h"

#include <inttypes.h>

/* What else a manifest may stand for. */
enum stand_in {
    FOR_ITSELF,
    FOR_ANY_POD,
    FOR_AN_EVICTED_POD,
};

static struct pod_info *read_resources(const struct cluster *cluster, const struct pod *pod,
                                       enum pod_origin origin)
{
    struct arena *arena = cluster->common.arena;
    struct pod_info *info = ARENA_NEW(arena, struct pod_info);
    *info = (struct pod_info){pod, origin, .preparation = ARENA_NEW(arena, struct preparation)};
    str_list names = pod_resource_names(arena, pod);
    info->may_lack_resources = names.len == MAX_POD_RESOURCES;
    FOR_EACH (const struct str, name, names) {
        int64_t amount = amount_or(pod_takes(pod, *name), amount_of(INT64_MAX)).value;
        if (amount)
            VEC_PUSH(arena, &info->resources,
                     (struct resource_request){*name, amount, resource_is_gpu(cluster, *name)});
    }
    return info;
}

static bool is_ruled(const struct demand *demand, struct str resource)
{
    return resource_role(demand->handle, resource) == RESOURCE_RULED &&
           !str_list_has(demand->counted, resource);
}

/* Mostly that is all of them, and the list can be shared. */
static resource_request_list unruled_resources(const struct demand *demand,
                                               resource_request_list all)
{
    size_t ruled = 0;
    FOR_EACH (const struct resource_request, resource, all)
        ruled += is_ruled(demand, resource->name);
    resource_request_list rest = {0};
    FOR_EACH (const struct resource_request, resource, all)
        if (ruled && !is_ruled(demand, resource->name))
            VEC_PUSH(demand->handle->arena, &rest, *resource);
    return ruled ? rest : all;
}

static struct scheme_request read_request(const struct pod_info *info,
                                          const struct scheme_handle *handle,
                                          const struct demand *known, enum stand_in stand_in)
{
    struct scheme_request request = {.rule = handle->scheme->rule};
    request.demand = known ? *known : (struct demand){.is_manifest = info->origin == FROM_MANIFEST};
    request.demand.handle = handle;
    request.demand.pod = info->pod;
    request.demand.is_draft = stand_in == FOR_ANY_POD;
    request.demand.is_replacement = stand_in == FOR_AN_EVICTED_POD;
    if (!known)
        request.rule->read_demand(handle, &request.demand);
    request.resources = unruled_resources(&request.demand, info->resources);
    return request;
}

static const struct scheme_request *read_claims(const struct pod_info *info,
                                                const struct scheme_handle *handle)
{
    FOR_EACH (const struct scheme_request, request, info->schemes)
        if (request->demand.handle == handle)
            return request;
    if (info->pod->claims.len == 0)
        return NULL;
    struct scheme_request *request = ARENA_NEW(handle->arena, struct scheme_request);
    request->rule = handle->scheme->rule;
    request->demand =
        (struct demand){handle, info->pod, .is_manifest = info->origin == FROM_MANIFEST};
    request->rule->read_demand(handle, &request->demand);
    return request;
}

static struct pod_info *read_pod(const struct cluster *cluster, const struct pod *pod,
                                 enum pod_origin origin, enum stand_in stand_in)
{
    struct pod_info *info = read_resources(cluster, pod, origin);

    /* Six schemes may serve a plain request, so a list that grew would waste much. */
    size_t count = 0;
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        count += handle->scheme->is_requested_by(handle, pod);
    info->schemes.items = arena_array(cluster->common.arena, count, sizeof *info->schemes.items);
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme->is_requested_by(handle, pod))
            info->schemes.items[info->schemes.len++] = read_request(info, handle, NULL, stand_in);
    info->needs_gpu = count;
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme->rule->allocates_claims)
            info->claims = read_claims(info, handle);
    return info;
}

struct pod_info *pod_info_read(const struct cluster *cluster, const struct pod *pod,
                               enum pod_origin origin)
{
    return read_pod(cluster, pod, origin, FOR_ITSELF);
}

struct pod_info *pod_info_of_replacement(const struct cluster *cluster, const struct pod *old)
{
    struct pod *next = ARENA_NEW(cluster->common.arena, struct pod);
    *next = *old;
    next->node_name = (struct str){0};
    return read_pod(cluster, next, FROM_MANIFEST, FOR_AN_EVICTED_POD);
}

struct pod_info *pod_info_of_draft(const struct cluster *cluster, const struct pod *pod,
                                   const struct scheme_handle *handle, const struct demand *demand)
{
    struct pod_info *info = read_resources(cluster, pod, FROM_MANIFEST);
    VEC_PUSH(handle->arena, &info->schemes, read_request(info, handle, demand, FOR_ANY_POD));
    info->needs_gpu = true;
    return info;
}

struct str pod_info_unread_claim(const struct pod_info *info)
{
    bool is_in_doubt =
        info->schemes.len == 0 && info->claims && info->claims->demand.not_checked.len;
    return is_in_doubt ? info->claims->demand.not_checked.items[0] : (struct str){0};
}

bool pod_info_needs_no_card(const struct pod_info *info)
{
    return info->claims && info->claims->demand.needs_no_card && info->schemes.len == 1 &&
           info->schemes.items[0].rule == info->claims->rule;
}

int64_t pod_info_gpu_weight(const struct pod_info *info)
{
    int64_t weight = info->needs_gpu;
    FOR_EACH (const struct resource_request, request, info->resources)
        weight += request->is_gpu ? MIN(request->amount, INT32_MAX) : 0;
    return weight;
}

struct str scheme_request_text(struct arena *arena, const struct scheme_request *request)
{
    str_list parts = {0};
    FOR_EACH (const struct resource_request, resource, request->resources)
        if (resource->is_gpu)
            VEC_PUSH(arena, &parts, resource_text(arena, resource->name, resource->amount));
    return str_or(request->demand.text, str_or(str_join(arena, parts, " and "), STR("a GPU")));
}

struct str scheme_request_brief(struct arena *arena, const struct scheme_request *request)
{
    str_list parts = {0};
    FOR_EACH (const struct resource_request, resource, request->resources) {
        struct str domain, name;
        if (resource->is_gpu && resource->amount < INT64_MAX &&
            str_cut(resource->name, '/', &domain, &name))
            str_list_add(arena, &parts, "%" PRId64 " %.*s", resource->amount, STR_ARG(name));
    }
    struct str brief =
        request->demand.text.len ? request->demand.brief : str_join(arena, parts, ", ");
    return brief.len ? brief : scheme_request_text(arena, request);
}
