#include "placement/filter_resources.h"

#include "placement/resources.h"
#include "text/units.h"

struct resource_supply supply_of(struct node_info *node, const struct pod_info *pod,
                                 struct str resource)
{
    struct amount free = node_info_free(node, pod, resource);
    if (free.value == INT64_MAX || !free.known)
        return (struct resource_supply){INT64_MAX, INT64_MAX, .is_doubtful = !free.known};
    const struct node_resource *own = node_info_resource(node, resource);
    return (struct resource_supply){free.value, own->allocatable.value, own->unreadable};
}

static struct str shortage_text(struct arena *arena, const struct resource_request *request,
                                struct resource_supply supply)
{
    if (str_is(request->name, "pods"))
        return STR("it has as many pods as it allows");
    bool is_small = supply_obstacle(supply, request) == OBSTACLE_LACK;
    int64_t most = MAX(is_small ? supply.if_empty : supply.most, 0);
    return str_format(arena, "it has %s %s, and the pod needs %s",
                      resource_text(arena, request->name, most).ptr, is_small ? "in all" : "free",
                      request->is_gpu && request->amount < INT64_MAX
                          ? format_amount(arena, amount_of(request->amount)).ptr
                          : resource_text(arena, request->name, request->amount).ptr);
}

void cycle_check_resource(struct cycle *cycle, const struct resource_request *request)
{
    struct node_info *node = cycle->attempt.node;
    struct resource_supply supply = supply_of(node, cycle->attempt.pod, request->name);
    unsigned obstacle = supply_obstacle(supply, request);
    if (obstacle == OBSTACLE_UNREAD)
        CYCLE_REJECT(
            cycle, obstacle,
            str_format(cycle->arena, "how much %.*s is free is not known", STR_ARG(request->name)));
    else if (obstacle)
        CYCLE_REJECT(cycle, obstacle, shortage_text(cycle->arena, request, supply));
    else if (supply.most == INT64_MAX)
        CYCLE_CAVEAT(cycle, str_format(cycle->arena, "\"%.*s\" on nodes that do not report it",
                                       STR_ARG(request->name)));
}

static void check_resources(struct cycle *cycle)
{
    const struct pod_info *pod = cycle->attempt.pod;
    FOR_EACH (const struct resource_request, request, pod->resources)
        if (!request->is_gpu || !pod->needs_gpu)
            cycle_check_resource(cycle, request);
    if (!pod->needs_gpu && !cycle->attempt.node->has_all_pods)
        CYCLE_REJECT(cycle, OBSTACLE_UNREAD, STR("not all of its pods were read"));
    if (pod->may_lack_resources)
        CYCLE_DOUBT(cycle, STR("some of the pod's very many resources were not checked"));
}

const struct filter_plugin filter_node_resources = {check_resources, .cause = "resource",
                                                    .depends_on_pods = true};
