#include "account/portion.h"
#include "report/views.h"
#include "table/load.h"
#include "text/units.h"

AMOUNT_GETTER(get_gpu_count, node->gpu_count)

static struct cell get_cards(const struct row *row)
{
    const struct gpu_node *node = row->node;
    return (struct cell){.node = node, .value = load_percent(node->allocated, node->total)};
}

/* Nobody asks for the memory of a card that is only given whole. */
static struct cell in_cards(const struct gpu_node *node, struct cell memory, struct amount cards)
{
    if (gpu_node_is_unshared(node))
        memory.whole_cards = cards;
    return memory;
}

static struct amount untaken_cards(const struct gpu_node *node)
{
    struct amount cards = node->may_hold_more ? AMOUNT_UNKNOWN : amount_of(0);
    FOR_EACH (const struct slot_pool, pool, node->pools)
        cards = amount_add(cards, pool->free);
    FOR_EACH (const struct gpu, gpu, gpu_node_unfiltered(node)->gpus)
        if (!node->pools.len && !gpu->allocated.slots.value && gpu->health != HEALTH_BAD)
            cards = amount_add(cards, amount_of(1));
    return cards;
}

static struct cell get_allocated(const struct row *row)
{
    const struct gpu_node *node = row->node;
    return in_cards(node, cell_load(load_if_sure(node, node->allocated.mib), node->total.mib),
                    load_if_sure(node, node->allocated.slots));
}

static struct cell get_free(const struct row *row)
{
    const struct gpu_node *node = row->node;
    return cell_if_open(node, NULL, in_cards(node, cell_free(node->free_mib), untaken_cards(node)));
}

static struct cell get_total(const struct row *row)
{
    return in_cards(row->node, cell_amount(row->node->total.mib), row->node->gpu_count);
}

static struct cell get_largest(const struct row *row)
{
    const struct gpu_node *node = row->node;
    return cell_if_open(node, NULL,
                        in_cards(node, cell_free(node->largest_free_mib),
                                 amount_min(untaken_cards(node), amount_of(1))));
}

/* Of all the cards that the row's figures count. CSV has only the first. */
static struct cell get_models(const struct row *row)
{
    str_list models = {0};
    FOR_EACH (const struct gpu, gpu, gpu_node_unfiltered(row->node)->gpus)
        if (gpu->model.len)
            str_list_add_once(row->arena, &models, gpu->model);
    struct cell cell = get_model(row);
    if (models.len > 1)
        cell = (struct cell){str_join(row->arena, models, ","), .datum = cell.text};
    return cell;
}

static struct cell get_taint(const struct row *row)
{
    return cell_text(row->node->taint ? row->node->taint->key : STR(""), STYLE_PLAIN);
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
    {"STATUS", CELL_TEXT, IN_ALL, get_node_status, "Ready, Degraded, or what keeps new pods off"},
    {"SCHEME", CELL_TEXT, IN_ALL | YIELDS_TO_NAMES, get_scheme, "how its GPUs are shared"},
    {"GPUS", CELL_COUNT, IN_ROOMY | IN_DATA, get_gpu_count, "physical cards"},
    {"CARDS", CELL_CARDS, IN_NARROW | IN_WIDE, get_cards, "how full each card is, or slots taken"},
    {"ALLOCATED", CELL_MEMORY, IN_ROOMY | IN_DATA, get_allocated, "memory that pods were given"},
    {"FREE", CELL_MEMORY, IN_ALL, get_free, "memory, or whole cards, that no pod was given"},
    {"TOTAL", CELL_MEMORY, IN_ALL | YIELDS_TO_NAMES, get_total, "memory of all its cards"},
    {"LARGEST", CELL_MEMORY, IN_ALL | YIELDS_TO_USAGE, get_largest,
     "the largest request that one card can take"},
    {"USED", CELL_MEMORY, IN_ALL | IF_MEASURED, get_used, "memory really in use"},
    {"UTIL", CELL_PERCENT, IN_ALL | IF_MEASURED, get_utilisation,
     "how busy its cards are, on average"},
    {"SLOTS", CELL_COUNT_RATIO, IN_DATA | IF_FILLED, get_slots, "slots taken, of all"},
    {"PODS", CELL_COUNT, IN_ROOMY | IN_DATA, get_pod_count, "pods that hold a share"},
    {"UNHEALTHY", CELL_COUNT, IN_DATA, get_unhealthy, "cards that have failed"},
    {"MODEL", CELL_TEXT, IN_ROOMY | IS_PREFERRED | IN_DATA | IF_FILLED, get_models, "of its cards"},
    {"ADDRESS", CELL_TEXT, IN_DATA, get_address, "its internal IP address"},
    {"FREE-MIG", CELL_TEXT, IN_DATA | IF_FILLED, get_free_profiles, "free instances by profile"},
    {"TAINT", CELL_TEXT, IN_ROOMY | IS_PREFERRED | IN_DATA | IF_FILLED, get_taint,
     "what keeps GPU pods off it"},
};

const column_list node_columns = {columns, COUNT_OF(columns)};

struct table nodes_table(struct arena *arena, const struct ledger *ledger)
{
    struct table table = {node_columns, .names_contexts = ledger->names_contexts,
                          .has_usage = ledger->has_usage};
    VEC_RESERVE(arena, &table.rows, ledger->nodes.len);
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        table_put_row(arena, &table, (struct row){.context = node->context, .node = node});
    return table;
}
