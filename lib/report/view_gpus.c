#include "account/portion.h"
#include "report/views.h"
#include "table/load.h"

/* Stands in on the row of a node that has no card to list. */
static const struct gpu unknown_gpu;

static const struct gpu *gpu_of(const struct row *row)
{
    return row->gpu ? row->gpu : &unknown_gpu;
}

static struct cell get_meter(const struct row *row)
{
    const struct gpu *gpu = gpu_of(row);
    struct load load = gpu_load(gpu);
    struct cell cell = cell_load(load_if_sure(row->node, load.allocated), load.total);
    cell.style = gpu_style(gpu);
    cell.used = gpu_used_load(gpu);
    return cell;
}

static struct cell load_cell(const struct row *row, enum measure measure)
{
    const struct gpu *gpu = gpu_of(row);
    return cell_load(load_if_sure(row->node, measured(gpu->allocated, measure)),
                     measured(gpu->total, measure));
}

/* 1 or 0, of a card that is only given whole. Pods need not be placed if none or all are taken. */
static struct amount taken_whole(const struct row *row)
{
    const struct gpu_node *node = row->node;
    if (!row->gpu || !gpu_node_is_unshared(node))
        return AMOUNT_UNKNOWN;
    struct amount all = node->allocated.slots;
    bool is_plain = all.value == 0 || all.value == node->gpu_count.value;
    struct amount own = amount_or(row->gpu->allocated.slots, is_plain ? all : AMOUNT_UNKNOWN);
    return load_if_sure(node, amount_min(own, amount_of(1)));
}

static struct cell get_allocated(const struct row *row)
{
    struct cell cell = load_cell(row, MEASURE_MEMORY);
    cell.whole_cards = taken_whole(row);
    return cell;
}

/* Where a failed card is not named, any may be the one. */
static struct cell get_free(const struct row *row)
{
    const struct gpu *gpu = gpu_of(row);
    struct cell cell = cell_free(gpu->free_mib);
    struct amount untaken = amount_sub(amount_of(1), taken_whole(row));
    if (gpu->health == HEALTH_BAD)
        cell.whole_cards = amount_min(untaken, amount_of(0));
    else if (gpu->free_mib.known || !untaken.value || !row->node->unhealthy_count.value)
        cell.whole_cards = untaken;
    return cell_if_open(row->node, row->gpu, cell);
}

static struct cell get_physical(const struct row *row)
{
    return cell_amount(gpu_use(gpu_of(row))->physical_mib);
}

static struct cell get_cores(const struct row *row)
{
    return load_cell(row, MEASURE_CORES);
}

static struct cell get_slots(const struct row *row)
{
    return load_cell(row, MEASURE_SLOTS);
}

static struct cell get_pod_count(const struct row *row)
{
    bool is_known = row->gpu && gpu_lists_its_pods(row->node, row->gpu);
    return cell_amount(is_known ? load_if_sure(row->node, amount_of((int64_t)row->gpu->shares.len))
                                : AMOUNT_UNKNOWN);
}

static struct cell get_status(const struct row *row)
{
    const struct gpu *gpu = gpu_of(row);
    if (gpu->health == HEALTH_BAD)
        return cell_text(STR("Unhealthy"), STYLE_BAD);
    if (amount_exceeds(gpu->allocated.mib, gpu->total.mib))
        return cell_text(STR("Overfull"), STYLE_BAD);
    if (node_style(row->node) != STYLE_PLAIN)
        return get_node_status(row);
    if (gpu->is_cordoned)
        return cell_text(STR("Cordoned"), STYLE_CAUTION);
    /* Where only Xids tell of failures, they name the card. */
    bool is_spared = gpu->uuid.len && row->node->xids.len && row->node->pools.len == 0;
    return gpu->health == HEALTH_GOOD || is_spared ? cell_text(STR("Ready"), STYLE_PLAIN)
                                                   : get_node_status(row);
}

static const struct column columns[] = {
    {"NODE", CELL_TEXT, IN_ALL, get_node_name, "the node's name"},
    {"GPU", CELL_COUNT, IN_ALL, get_gpu_index, "the card's index"},
    {"STATUS", CELL_TEXT, IN_ALL, get_status, "Unhealthy, Overfull, or its node's status"},
    {"SCHEME", CELL_TEXT, IN_ROOMY | IN_DATA, get_scheme, "how it is shared"},
    {"MEMORY", CELL_METER, IN_NARROW | IN_WIDE | YIELDS_TO_NAMES, get_meter, "how full it is"},
    {"ALLOCATED", CELL_MEMORY_RATIO, IN_ALL, get_allocated,
     "memory that pods were given, of all; or the whole card"},
    {"FREE", CELL_MEMORY, IN_ALL, get_free, "memory, or the whole card, that no pod was given"},
    {"USED", CELL_MEMORY, IN_ALL | IF_MEASURED, get_used, "memory really in use"},
    {"UTIL", CELL_PERCENT, IN_ALL | IF_MEASURED, get_utilisation, "how busy it is"},
    {"PHYSICAL", CELL_MEMORY, IN_DATA | IF_MEASURED | IF_FILLED, get_physical,
     "its size, as measured"},
    {"CORES", CELL_COUNT_RATIO, IN_ALL | IF_FILLED, get_cores, "percent of compute given, of all"},
    {"SLOTS", CELL_COUNT_RATIO, IN_ROOMY | IN_DATA | IF_FILLED, get_slots, "slots taken, of all"},
    {"PODS", CELL_COUNT, IN_ALL | YIELDS_TO_USAGE, get_pod_count, "pods that hold a share"},
    {"MODEL", CELL_TEXT, IN_ROOMY | IS_PREFERRED | IN_DATA, get_model, "the card's model"},
    {"UUID", CELL_TEXT, IN_DATA, get_uuid, "the card's UUID"},
};

const column_list gpu_columns = {columns, COUNT_OF(columns)};

struct table gpus_table(struct arena *arena, const struct ledger *ledger)
{
    struct table table = {gpu_columns, .names_contexts = ledger->names_contexts,
                          .has_usage = ledger->has_usage};
    VEC_RESERVE(arena, &table.rows, ledger_gpu_count(ledger) + ledger->nodes.len);
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        struct row row = {.context = node->context, .node = node};
        if (node->gpus.len == 0)
            table_put_row(arena, &table, row);
        FOR_EACH (const struct gpu, gpu, node->gpus)
            table_put_row(arena, &table, row)->gpu = gpu;
    }
    return table;
}
