#include "report/views.h"

#include "table/load.h"

TEXT_GETTER(get_name, node_group->short_name)
TEXT_GETTER(get_id, node_group->name)
TEXT_GETTER(get_group_model, node_group->model)
AMOUNT_GETTER(get_starting, node_group->counts[NODE_STARTING])
AMOUNT_GETTER(get_pending, node_group->pending_machines)
AMOUNT_GETTER(get_gpu_count, node_group->gpu_count)
AMOUNT_GETTER(get_gpus_per_node, node_group->gpus_per_node)
AMOUNT_GETTER(get_min, node_group->min)
AMOUNT_GETTER(get_target, node_group->target)
AMOUNT_GETTER(get_max, node_group->max)
AMOUNT_GETTER(get_max_gpus, node_group->max_gpus)
AMOUNT_GETTER(get_addable, node_group->addable_gpus)

static struct cell get_source(const struct row *row)
{
    return cell_text(str_from(row->node_group->source), STYLE_PLAIN);
}

static struct cell get_scaling(const struct row *row)
{
    enum scaling scaling = row->node_group->scaling;
    bool is_hindered = row->node_group->obstacle.len && scaling != SCALING_OFF;
    return cell_text(scaling_name(scaling), is_hindered ? STYLE_BAD : STYLE_PLAIN);
}

static struct cell get_ready(const struct row *row)
{
    struct cell cell = {.value = row->node_group->counts[NODE_READY],
                        .total = row->node_group->node_count};
    cell.style = amount_exceeds(cell.total, cell.value) ? STYLE_CAUTION : STYLE_PLAIN;
    return cell;
}

static struct cell get_without_gpus(const struct row *row)
{
    return cell_faults(row->node_group->counts[NODE_WITHOUT_GPUS]);
}

static struct cell get_failed(const struct row *row)
{
    return cell_faults(row->node_group->failed_machines);
}

static struct cell get_fullness(const struct row *row)
{
    return cell_amount(load_percent(row->node_group->allocated, row->node_group->total));
}

static struct cell get_memory(const struct row *row)
{
    const struct node_group *group = row->node_group;
    struct cell cell = cell_load(group->allocated.mib, group->total.mib);
    cell.whole_cards = group->has_shares ? AMOUNT_UNKNOWN : group->allocated.slots;
    return cell;
}

static struct cell get_slots(const struct row *row)
{
    return cell_load(row->node_group->allocated.slots, row->node_group->total.slots);
}

static const struct column columns[] = {
    {"GROUP", CELL_TEXT, IN_ALL, get_name, "the group's name"},
    {"MODEL", CELL_TEXT, IN_ALL, get_group_model, "of its cards"},
    {"READY", CELL_COUNT_RATIO, IN_ALL, get_ready, "nodes that are ready, of all"},
    {"STARTING", CELL_COUNT, IN_ROOMY | IN_DATA, get_starting, "unready, and under 15 minutes old"},
    {"NO-GPU", CELL_COUNT, IN_ROOMY | IN_DATA, get_without_gpus, "older, and waiting for GPUs"},
    {"PENDING", CELL_COUNT, IN_DATA, get_pending, "machines that have no node yet"},
    {"FAILED", CELL_COUNT, IN_DATA, get_failed, "machines that have failed"},
    {"GPUS", CELL_COUNT, IN_ALL, get_gpu_count, "physical cards that are up"},
    {"FULL", CELL_PERCENT, IN_ALL, get_fullness, "memory allocated, or else slots"},
    {"ALLOCATED", CELL_MEMORY_RATIO, IN_ROOMY | IN_DATA, get_memory,
     "memory given, of all; or whole cards"},
    {"SLOTS", CELL_COUNT_RATIO, IN_DATA | IF_FILLED, get_slots, "slots taken, of all"},
    {"MIN", CELL_COUNT, IN_ALL, get_min, "the fewest nodes that it may have"},
    {"TARGET", CELL_COUNT, IN_ALL, get_target, "the nodes that it should have now"},
    {"MAX", CELL_COUNT, IN_ALL, get_max, "the most nodes that it may have"},
    {"PER-NODE", CELL_COUNT, IN_DATA, get_gpus_per_node, "cards on each node"},
    {"MAX-GPUS", CELL_COUNT, IN_DATA, get_max_gpus, "cards at its largest"},
    {"CAN-ADD", CELL_COUNT, IN_ALL, get_addable, "cards that the autoscaler could still add"},
    {"SCALING", CELL_TEXT, IN_ROOMY | IN_DATA, get_scaling, "on, or what keeps it from growing"},
    {"SOURCE", CELL_TEXT, IN_DATA, get_source, "Cluster API, or the platform of its label"},
    {"ID", CELL_TEXT, IN_DATA, get_id, "its name with kind and namespace, if it has them"},
};

const column_list node_group_columns = {columns, COUNT_OF(columns)};

struct table node_groups_table(struct arena *arena, const struct ledger *ledger,
                               survey_list surveys)
{
    struct table table = {node_group_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct group_survey, survey, surveys)
        FOR_EACH (struct node_group *const, group, survey->groups)
            table_add_row(arena, &table,
                          (struct row){.context = survey->context, .node_group = *group});
    return table;
}
