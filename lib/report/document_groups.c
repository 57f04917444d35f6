#include "report/builder.h"
#include "report/document.h"

static void add_scaling_groups(struct arena *arena, struct doc *array, struct str context,
                               scaling_group_list groups)
{
    FOR_EACH (const struct scaling_group, group, groups) {
        struct builder to = add_object(arena, array);
        put_optional(to, "context", context);
        put_text(to, "name", group->name);
        put_optional(to, "health", group->health);
        put_optional(to, "scaleUp", group->scale_up);
        put_optional(to, "error", group->error);
        put_amount(to, "min", group->min);
        put_amount(to, "max", group->max);
        put_amount(to, "target", group->target);
        put_amount(to, "registered", group->registered);
        put_amount(to, "ready", group->ready);
        put_amount(to, "notStarted", group->not_started);
        put_amount(to, "resourceUnready", group->resource_unready);
        put_amount(to, "unregistered", group->unregistered);
    }
}

static void put_nodes(struct builder to, const struct node_group *group)
{
    static const char *const keys[NODE_STATE_COUNT] = {
        [NODE_READY] = "readyNodes",
        [NODE_STARTING] = "startingNodes",
        [NODE_WITHOUT_GPUS] = "nodesWaitingForGpus",
        [NODE_UNREADY] = "unreadyNodes",
        [NODE_DELETING] = "deletingNodes",
    };
    struct doc *names = put_array(to, "nodeNames");
    FOR_EACH (const struct group_node, member, group->nodes)
        doc_append(names, doc_new_string(to.arena, member->node->meta.name));
    for (enum node_state state = 0; state < NODE_STATE_COUNT; state++)
        put_amount(to, keys[state], group->counts[state]);
    put_amount(to, "pendingMachines", group->pending_machines);
    put_amount(to, "failedMachines", group->failed_machines);
}

static void put_group(struct builder to, const struct node_group *group)
{
    put_optional(to, "context", group->context);
    put_text(to, "name", group->name);
    put_text(to, "source", str_from(group->source));
    put_optional(to, "model", group->model);
    put_optional(to, "scaling", scaling_name(group->scaling));
    put_optional(to, "obstacle", group->obstacle);
    put_amount(to, "min", group->min);
    put_amount(to, "max", group->max);
    put_amount(to, "target", group->target);
    put_nodes(to, group);
    put_amount(to, "gpuCount", group->gpu_count);
    put_amount(to, "gpusPerNode", group->gpus_per_node);
    put_amount(to, "maxGpus", group->max_gpus);
    put_amount(to, "addableGpus", group->addable_gpus);
    put_amount(to, "totalMiB", group->total.mib);
    put_amount(to, "allocatedMiB", group->allocated.mib);
    put_amount(to, "totalSlots", group->total.slots);
    put_amount(to, "allocatedSlots", group->allocated.slots);
    add_scaling_groups(to.arena, put_array(to, "autoscalerGroups"), group->context,
                       group->scaling_groups);
}

struct doc *document_node_groups(struct arena *arena, const struct ledger *ledger,
                                 survey_list surveys)
{
    struct builder to = {arena, document_begin(arena, "NodeGroups", ledger)};
    struct doc *groups = put_array(to, "groups");
    struct doc *untied = put_array(to, "untiedAutoscalerGroups");
    FOR_EACH (const struct group_survey, survey, surveys) {
        FOR_EACH (struct node_group *const, group, survey->groups)
            put_group(add_object(arena, groups), *group);
        add_scaling_groups(arena, untied, survey->context, survey->untied);
    }
    return to.object;
}
