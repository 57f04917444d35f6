#include "account/portion.h"
#include "health/reason.h"
#include "model/owners.h"
#include "report/views.h"
#include "scheme/cards.h"

#include <inttypes.h>

static struct measures held_in(const struct row *row)
{
    return row->share ? row->share->held : (struct measures){0};
}

static struct cell get_containers(const struct row *row)
{
    return cell_text(row->share ? str_join(row->arena, row->share->containers, ",") : STR(""),
                     STYLE_PLAIN);
}

static struct cell get_card(const struct row *row)
{
    if (!get_gpu_index(row).value.known) {
        struct cell cell = get_node_name(row);
        cell.style =
            !row->gpu && row->node && row->node->tracked.per_card ? STYLE_CAUTION : STYLE_PLAIN;
        return cell;
    }
    return cell_text(
        str_format(row->arena, "%.*s:%" PRId64, STR_ARG(row->node->name), row->gpu->index),
        STYLE_PLAIN);
}

static struct cell get_request(const struct row *row)
{
    return cell_text(row->waiting ? row->waiting->request : STR(""), STYLE_PLAIN);
}

/* In the words of a pod that waits, since the units are the resources' own. */
static struct str measures_text(const struct row *row)
{
    str_list parts = {0};
    FOR_EACH (const struct slot_pool, pool, row->node->pools) {
        struct amount units = pod_request(row->share->pod, pool->resource);
        struct str name;
        if (units.value && str_cut(pool->resource, '/', NULL, &name))
            str_list_add(row->arena, &parts, "%" PRId64 " %.*s", units.value, STR_ARG(name));
    }
    return str_join(row->arena, parts, ", ");
}

/* Unknown for a share, even if it comes to as much. */
static struct amount whole_cards_in(const struct row *row)
{
    struct amount portion = share_portion(row->node, row->gpu, row->share);
    struct measures held = row->share->held;
    int64_t cards = row->node->pools.len ? held.slots.value : 1;
    bool has_all_cores = held.cores.value == 0 || held.cores.value >= cards * CORES_PER_CARD;
    return cards && portion.value == cards * WHOLE_CARD && has_all_cores ? amount_of(cards)
                                                                         : AMOUNT_UNKNOWN;
}

static struct cell get_share(const struct row *row)
{
    if (row->waiting)
        return cell_text(row->waiting->brief_request, STYLE_CAUTION);
    if (row->node->pools.len && !row->share->held.slots.known)
        return cell_text(measures_text(row), STYLE_PLAIN);
    return (struct cell){
        .share = row->share, .value = held_in(row).mib, .whole_cards = whole_cards_in(row)};
}

static struct cell get_memory(const struct row *row)
{
    return cell_amount(held_in(row).mib);
}

static struct cell get_cores(const struct row *row)
{
    return cell_amount(held_in(row).cores);
}

static struct cell get_slots(const struct row *row)
{
    return cell_amount(held_in(row).slots);
}

static struct cell get_reason(const struct row *row)
{
    return cell_text(pod_reason(row->arena, row->pod), STYLE_CAUTION);
}

static struct cell get_state(const struct row *row)
{
    struct str state = row->share ? pod_state(row->pod) : STR("Waiting");
    struct str shown = str_or(get_reason(row).text, state);
    return (struct cell){shown, .datum = state,
                         .style = str_is(shown, "Running") ? STYLE_PLAIN : STYLE_CAUTION};
}

static struct cell get_kind(const struct row *row)
{
    return cell_text(workload_of(NULL, row->pod).kind, STYLE_PLAIN);
}

static struct cell get_workload(const struct row *row)
{
    return cell_text(row->pod->meta.owners.len ? workload_of(NULL, row->pod).name : STR(""),
                     STYLE_PLAIN);
}

static struct cell get_age(const struct row *row)
{
    return cell_age(row->now, row->pod->meta.created_at);
}

static const struct column columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_pod_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL | IS_PREFERRED, get_pod_name, "the pod's name"},
    {"CONTAINER", CELL_TEXT, IN_ALL | YIELDS_TO_USAGE | YIELDS_TO_NAMES, get_containers,
     "the containers that use the share"},
    {"CARD", CELL_TEXT, IN_NARROW, get_card, "NODE:GPU, or the node alone if the card is unknown"},
    {"NODE", CELL_TEXT, IN_DATA, get_node_name, "the node's name"},
    {"GPU", CELL_COUNT, IN_DATA, get_gpu_index, "the card's index"},
    {"SHARE", CELL_SHARE, IN_NARROW, get_share,
     "cards, memory and compute, or slots; or what it waits for"},
    {"MEMORY", CELL_MEMORY, IN_DATA, get_memory, "memory that it was given"},
    {"CORES", CELL_PERCENT, IN_DATA | IF_FILLED, get_cores, "percent of the card's compute"},
    {"SLOTS", CELL_COUNT, IN_DATA | IF_FILLED, get_slots, "slots that it takes"},
    {"USED", CELL_MEMORY, IN_ALL | IF_MEASURED, get_used, "memory really in use"},
    {"UTIL", CELL_PERCENT, IN_ALL | IF_MEASURED, get_utilisation, "how busy it keeps the card"},
    {"STATE", CELL_TEXT, IN_ALL, get_state, "its status as in kubectl, or Waiting for a node"},
    {"KIND", CELL_TEXT, IN_ROOMY | IN_DATA, get_kind, "the kind of its workload"},
    {"WORKLOAD", CELL_TEXT, IN_ALL | YIELDS_TO_USAGE | YIELDS_TO_NAMES, get_workload,
     "the Deployment, Job or the like that owns it"},
    {"AGE", CELL_AGE, IN_ALL | YIELDS_TO_NAMES, get_age, "time since it was created"},
    {"SCHEME", CELL_TEXT, IN_DATA, get_scheme, "how the card is shared"},
    {"MODEL", CELL_TEXT, IN_ROOMY | IS_PREFERRED | IN_DATA, get_model, "the card's model"},
    {"UUID", CELL_TEXT, IN_DATA, get_uuid, "the card's UUID"},
    {"REQUEST", CELL_TEXT, IN_DATA | IF_FILLED, get_request, "what a waiting pod asks for"},
    {"REASON", CELL_TEXT, IN_CSV, get_reason, "its status in kubectl, if that is not its phase"},
};

const column_list pod_columns = {columns, COUNT_OF(columns)};

static int compare_rows(const void *a, const void *b)
{
    const struct row *first = a, *second = b;
    int order = str_compare(first->context, second->context);
    if (order == 0)
        order = meta_compare(&first->pod->meta, &second->pod->meta);
    return order ? order : COMPARE(first->position, second->position);
}

struct table pods_table(struct arena *arena, const struct ledger *ledger)
{
    struct table table = {pod_columns, .names_contexts = ledger->names_contexts,
                          .has_usage = ledger->has_usage};
    struct arena scratch = {0};
    VEC_RESERVE(arena, &table.rows, ledger_share_count(ledger) + ledger->waiting.len);
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        arena_reset(&scratch);
        holding_list holdings = gpu_node_holdings_by_card(&scratch, node);
        FOR_EACH (const struct holding, holding, holdings)
            table_put_row(arena, &table,
                          (struct row){
                              .context = node->context,
                              .now = node->now,
                              .node = node,
                              .gpu = holding->gpu,
                              .share = holding->share,
                              .pod = holding->share->pod,
                          });
    }
    arena_free(&scratch);
    FOR_EACH (const struct waiting_pod, waiting, ledger->waiting)
        table_put_row(arena, &table,
                      (struct row){.context = waiting->context,
                                   .now = waiting->now,
                                   .pod = waiting->pod,
                                   .waiting = waiting});

    VEC_SORT(&table.rows, compare_rows);
    for (size_t i = 0; i < table.rows.len; i++)
        table.rows.items[i].position = i;
    return table;
}
