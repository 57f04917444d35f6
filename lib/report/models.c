#include "report/models.h"

#include "report/builder.h"
#include "report/document.h"
#include "table/load.h"

#define SUM_GETTER(name, member)                                                                   \
    static struct cell name(const struct row *row)                                                 \
    {                                                                                              \
        return cell_sum(row->model->member);                                                       \
    }

TEXT_GETTER(get_name, model->name)
SUM_GETTER(get_gpus, gpus)
SUM_GETTER(get_allocated, allocated)
SUM_GETTER(get_most_free, most_free_on_node)

static struct cell styled_if_any(struct sum sum, enum style style)
{
    struct cell cell = cell_sum(sum);
    cell.style = sum.known ? style : STYLE_PLAIN;
    return cell;
}

static struct cell get_free(const struct row *row)
{
    const struct model *model = row->model;
    bool is_open = model->free.known > model->tainted_free.known;
    return styled_if_any(model->free, is_open ? STYLE_GOOD : STYLE_CAUTION);
}

static struct cell get_tainted(const struct row *row)
{
    return styled_if_any(row->model->tainted_free, STYLE_CAUTION);
}

static struct cell get_offline(const struct row *row)
{
    return styled_if_any(row->model->offline, STYLE_BAD);
}

static struct cell get_waiting(const struct row *row)
{
    return styled_if_any(row->model->waiting, STYLE_CAUTION);
}

static struct cell get_largest(const struct row *row)
{
    const struct model *model = row->model;
    struct cell cell = cell_amount(sum_amount(model->largest_free_mib));
    if (!model->has_shares)
        cell.whole_cards = amount_min(sum_amount(model->most_free_on_node), amount_of(1));
    return cell;
}

static struct cell get_meter(const struct row *row)
{
    struct amount permille = model_permille(row->model), all = amount_of(1000);
    return (struct cell){.value = permille, .total = all, .style = load_style(permille, all)};
}

static struct cell get_node_count(const struct row *row)
{
    return cell_amount(amount_of(row->model->node_count));
}

static struct cell get_empty_count(const struct row *row)
{
    return cell_amount(amount_of(row->model->empty_node_count));
}

static struct cell get_unknown_count(const struct row *row)
{
    return cell_amount(amount_of(row->model->unknown_node_count));
}

static struct cell get_free_profiles(const struct row *row)
{
    str_list parts = {0};
    FOR_EACH (const struct free_profile, profile, row->model->free_profiles)
        str_list_add(row->arena, &parts, "%.*s=%s", STR_ARG(profile->name),
                     format_amount(row->arena, sum_amount(profile->instances)).ptr);
    return cell_text(str_join(row->arena, parts, ","), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"MODEL", CELL_TEXT, IN_ALL, get_name, "the model of the cards"},
    {"GPUS", CELL_GPUS, IN_ALL, get_gpus, "physical cards; + means that there may be more"},
    {"ALLOCATED", CELL_GPUS, IN_ALL, get_allocated,
     "cards that pods were given, a share as a part"},
    {"FREE", CELL_GPUS, IN_ALL, get_free, "cards that nobody holds, and a new pod could take"},
    {"TAINTED", CELL_GPUS, IN_ALL | IF_NOT_ZERO, get_tainted, "those of them behind a taint"},
    {"OFFLINE", CELL_GPUS, IN_ALL | IF_NOT_ZERO, get_offline,
     "cards that nobody holds, and no new pod could take"},
    {"MAX/NODE", CELL_GPUS, IN_ALL, get_most_free, "the most free cards on one untainted node"},
    {"WAITING", CELL_GPUS, IN_ALL, get_waiting, "cards wanted by pods that no other model suits"},
    {"LARGEST", CELL_MEMORY, IN_ALL | IF_SHARED | YIELDS_TO_NAMES, get_largest,
     "the largest request that one card can take"},
    {"FULL", CELL_METER, IN_ROOMY | IN_WIDE, get_meter, "allocated, of all"},
    {"NODES", CELL_COUNT, IN_ROOMY | IN_DATA, get_node_count, "nodes that have such cards"},
    {"EMPTY", CELL_COUNT, IN_ROOMY | IN_DATA, get_empty_count, "free nodes with no GPU pod"},
    {"UNKNOWN", CELL_COUNT, IN_DATA, get_unknown_count, "nodes that a figure leaves out"},
    {"FREE-MIG", CELL_TEXT, IN_ROOMY | IS_PREFERRED | IN_PIPE | IN_DATA | IF_FILLED,
     get_free_profiles, "free instances by profile"},
};

const column_list model_columns = {columns, COUNT_OF(columns)};

struct table models_table(struct arena *arena, const struct ledger *ledger, model_list models)
{
    struct table table = {model_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct model, model, models) {
        table.has_shares |= model->has_shares;
        table_add_row(arena, &table, (struct row){.context = model->context, .model = model});
    }
    /* Unknown values come last in any table. */
    if (!ledger->names_contexts)
        table_sort(&table, (struct sort_order){.column = columns});
    return table;
}

static void put_model(struct builder to, const struct model *model)
{
    put_optional(to, "context", model->context);
    put_optional(to, "name", model->name);
    put_amount(to, "nodeCount", amount_of(model->node_count));
    put_gpus(to, "gpuCount", sum_amount(model->gpus));
    put_gpus(to, "allocatedGpus", sum_amount(model->allocated));
    put_gpus(to, "freeGpus", sum_amount(model->free));
    put_gpus(to, "taintedFreeGpus", sum_amount(model->tainted_free));
    put_gpus(to, "offlineGpus", sum_amount(model->offline));
    put_gpus(to, "mostFreeOnNode", sum_amount(model->most_free_on_node));
    put_amount(to, "emptyNodeCount", amount_of(model->empty_node_count));
    put_amount(to, "largestFreeMiB", sum_amount(model->largest_free_mib));
    struct doc *profiles = put_object(to, "freeMigProfiles").object;
    FOR_EACH (const struct free_profile, profile, model->free_profiles)
        doc_put_member(profiles, profile->name,
                       doc_new_amount(to.arena, sum_amount(profile->instances)));
    put_gpus(to, "waitingGpus", sum_amount(model->waiting));
    put_amount(to, "nodesWithUnknownGpus", amount_of(model->unknown_node_count));
}

struct doc *document_models(struct arena *arena, const struct ledger *ledger,
                            const struct models *models)
{
    struct builder to = {arena, document_begin(arena, "Models", ledger)};
    put_gpus(to, "waitingGpus", sum_amount(models->waiting));
    struct doc *rows = put_array(to, "models");
    FOR_EACH (const struct model, model, models->rows)
        put_model(add_object(arena, rows), model);
    return to.object;
}
