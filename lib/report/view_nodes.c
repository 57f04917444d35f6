#include "model/ledger.h"
#include "report/load.h"
#include "report/views.h"
#include "text/units.h"

AMOUNT_GETTER(get_gpu_count, node->gpu_count)
AMOUNT_GETTER(get_total, node->total.mib)

static struct cell get_cards(const struct row *row)
{
    const struct gpu_node *node = row->node;
    return (struct cell){.node = node, .value = load_percent(node->allocated, node->total)};
}

static struct cell get_allocated(const struct row *row)
{
    return cell_load(load_if_sure(row->node, row->node->allocated.mib), row->node->total.mib);
}

static struct cell get_free(const struct row *row)
{
    return cell_free(row->node->free_mib);
}

static struct cell get_largest(const struct row *row)
{
    return cell_free(row->node->largest_free_mib);
}

static struct cell get_slots(const struct row *row)
{
    return cell_load(load_if_sure(row->node, row->node->allocated.slots), row->node->total.slots);
}

static struct cell get_pod_count(const struct row *row)
{
    size_t count = node_holders(row->arena, row->node).len;
    return cell_amount(load_if_sure(row->node, amount_of((int64_t)count)));
}

static struct cell get_unhealthy(const struct row *row)
{
    return cell_faults(row->node->unhealthy_count);
}

static struct cell get_address(const struct row *row)
{
    return cell_text(row->node->node ? node_address(row->node->node) : STR(""), STYLE_PLAIN);
}

static struct cell get_free_profiles(const struct row *row)
{
    str_list parts = {0};
    FOR_EACH (const struct slot_pool, pool, row->node->pools)
        if (pool->profile.len)
            str_list_add(row->arena, &parts, "%.*s=%s", STR_ARG(pool->profile),
                         format_amount(row->arena, pool->free).ptr);
    return cell_text(str_join(row->arena, parts, ","), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"NODE", CELL_TEXT, IN_ALL, get_node_name, "the node's name"},
    {"STATUS", CELL_TEXT, IN_ALL, get_node_status,
     "Ready, NotReady, GPUsDown, Cordoned or Degraded"},
    {"SCHEME", CELL_TEXT, IN_ALL, get_scheme, "how its GPUs are shared"},
    {"GPUS", CELL_COUNT, IN_ROOMY | IN_DATA, get_gpu_count, "physical cards"},
    {"CARDS", CELL_CARDS, IN_NARROW | IN_WIDE, get_cards, "how full each card is, or slots taken"},
    {"ALLOCATED", CELL_MEMORY, IN_ROOMY | IN_DATA, get_allocated, "memory that pods were given"},
    {"FREE", CELL_MEMORY, IN_ALL, get_free, "memory that no pod was given"},
    {"TOTAL", CELL_MEMORY, IN_ALL, get_total, "memory of all its cards"},
    {"LARGEST", CELL_MEMORY, IN_ALL | YIELDS_TO_USAGE, get_largest,
     "the largest request that one card can take"},
    {"USED", CELL_MEMORY, IN_ALL | IF_MEASURED, get_used, "memory really in use"},
    {"UTIL", CELL_PERCENT, IN_ALL | IF_MEASURED, get_utilisation,
     "how busy its cards are, on average"},
    {"SLOTS", CELL_COUNT_RATIO, IN_DATA | IF_FILLED, get_slots, "slots taken, of all"},
    {"PODS", CELL_COUNT, IN_ROOMY | IN_DATA, get_pod_count, "pods that hold a share"},
    {"UNHEALTHY", CELL_COUNT, IN_DATA, get_unhealthy, "cards that have failed"},
    {"MODEL", CELL_TEXT, IN_ROOMY | IN_DATA | IF_FILLED, get_model, "of its first card"},
    {"ADDRESS", CELL_TEXT, IN_DATA, get_address, "its internal IP address"},
    {"FREE-MIG", CELL_TEXT, IN_DATA | IF_FILLED, get_free_profiles, "free instances by profile"},
};

const column_list node_columns = {columns, COUNT_OF(columns)};

struct table nodes_table(struct arena *arena, const struct ledger *ledger)
{
    struct table table = {node_columns, .names_contexts = ledger->names_contexts,
                          .has_usage = ledger->has_usage};
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        table_add_row(arena, &table, (struct row){.context = node->context, .node = node});
    return table;
}
