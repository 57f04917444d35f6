/* A vendor's device plugin with no sharing set up: a pod takes whole cards. */
#include "scheme/nvidia_labels.h"
#include "scheme/slot_resources.h"
#include "scheme/slots.h"

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    (void)books;
    return slots_claim(node, slot_resources);
}

static void account(const struct books *books, struct gpu_node *node)
{
    slots_account(books, node, nvidia_describe_whole);
}

const struct scheme scheme_whole = {
    .name = "whole",
    .needs.node.resources = slot_resources,
    .needs.pod.resources = slot_resources,
    .is_requested_by = slots_are_requested_by,
    .claim = claim,
    .account = account,
    .rule = &slots_rule,
};
