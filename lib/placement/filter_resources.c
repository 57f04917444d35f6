#include "placement/filter_resources.h"

#include "model/gaps.h"
#include "placement/resources.h"
#include "text/units.h"

static struct str shortage_text(struct arena *arena, const struct resource_request *request,
                                struct amount free)
{
    if (str_is(request->name, "pods"))
        return STR("it has as many pods as it allows");
    return str_format(arena, "it has %s free, and the pod needs %s",
                      resource_text(arena, request->name, MAX(free.value, 0)).ptr,
                      request->is_gpu && request->amount < INT64_MAX
                          ? format_amount(arena, amount_of(request->amount)).ptr
                          : resource_text(arena, request->name, request->amount).ptr);
}

void cycle_check_resource(struct cycle *cycle, const struct resource_request *request)
{
    struct node_info *node = cycle->attempt.node;
    const struct node_resource *resource = node_info_resource(node, request->name);
    struct amount free = node_info_free(node, cycle->attempt.pod, request->name);
    if (!resource->is_listed && resource_is_unreported(node->node, request->name)) {
        if (cycle->not_checked)
            gaps_format(cycle->whatif->arena, cycle->not_checked,
                        "\"%.*s\" on nodes that do not report it", STR_ARG(request->name));
    } else if (amount_exceeds(amount_of(request->amount), free)) {
        CYCLE_REJECT(cycle, request->is_gpu ? OBSTACLE_FULL : OBSTACLE_RESOURCE,
                     shortage_text(cycle->arena, request, free));
    } else if (!free.known || resource->unreadable) {
        CYCLE_REJECT(
            cycle, OBSTACLE_UNREAD,
            str_format(cycle->arena, "how much %.*s is free is not known", STR_ARG(request->name)));
    }
}

static void check_resources(struct cycle *cycle)
{
    const struct attempt *attempt = &cycle->attempt;
    if (attempt->request) {
        FOR_EACH (const struct resource_request, request, attempt->request->resources)
            if (!request->is_gpu)
                cycle_check_resource(cycle, request);
    } else if (!attempt->pod->needs_gpu) {
        FOR_EACH (const struct resource_request, request, attempt->pod->resources)
            cycle_check_resource(cycle, request);
        if (!attempt->node->has_all_pods)
            CYCLE_REJECT(cycle, OBSTACLE_UNREAD, STR("not all of its pods were read"));
    }
}

const struct filter_plugin filter_node_resources = {check_resources, .cause = "resource",
                                                    .depends_on_pods = true};
