/* A vendor's device plugin with no sharing set up: a pod takes whole cards. */
#include "scheme/gpu_resources.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/slots.h"
#include "scheme/slots/unlisted.h"

/* These needs serve the other slot schemes too. */
static void add_vendors(struct arena *arena, const struct vendors *vendors, struct needs *needs)
{
    (void)arena;
    needs->node.resources = needs->pod.resources = vendors->resources;
    needs->node.vendors = needs->pod.vendors = vendors;
    needs->node.is_gpu = is_named_as_gpu;
    needs->pod.is_gpu = may_be_gpu;
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (unlisted_slots_per_card(handle->vendors, node).value == 1)
        return slots_offered(handle, node);
    return slots_presence(handle, node, handle->vendors->resources);
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    slots_account(handle, node, nvidia_describe_whole);
}

const struct scheme scheme_whole = {
    .name = "whole",
    .add_vendors = add_vendors,
    .is_requested_by = slots_are_requested_by,
    .detect = detect,
    .account = account,
    .rule = &slots_rule,
};
