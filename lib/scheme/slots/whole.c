/* A vendor's device plugin with no sharing set up: a pod takes whole cards. */
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"
#include "scheme/slots/slots.h"

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    (void)handle;
    return slots_presence(node, slot_resources);
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    slots_account(handle, node, nvidia_describe_whole);
}

const struct scheme scheme_whole = {
    .name = "whole",
    .needs.node.resources = slot_resources,
    .needs.pod.resources = slot_resources,
    .is_requested_by = slots_are_requested_by,
    .detect = detect,
    .account = account,
    .rule = &slots_rule,
};
