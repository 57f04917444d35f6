#include "report/diff.h"

#include "account/portion.h"
#include "model/owners.h"
#include "report/builder.h"
#include "report/document.h"
#include "table/getters.h"
#include "text/timestamp.h"

#include <inttypes.h>

/* Under KAI the numbers are our own, and would mean nothing from one side to the other. */
static bool has_indices(const struct sighting *sighting)
{
    return sighting->gpus.len && !sighting->node->numbers_cards_itself;
}

static index_list indices_of(struct arena *arena, const struct sighting *sighting)
{
    index_list indices = {0};
    for (size_t i = 0; i < sighting->gpus.len && has_indices(sighting); i++)
        VEC_PUSH(arena, &indices, sighting->gpus.items[i]->index);
    return indices;
}

static struct str place_text(struct arena *arena, const struct sighting *sighting)
{
    return str_format(arena, "%.*s%s%s", STR_ARG(sighting->node_name),
                      has_indices(sighting) ? ":" : "",
                      format_indices(arena, indices_of(arena, sighting)).ptr);
}

/* Empty if it is unknown. */
static struct str portion_text(struct arena *arena, const struct sighting *sighting)
{
    return sighting->portion.known ? format_gpus(arena, portion_thousandths(sighting->portion))
                                   : STR("");
}

static struct str share_text(struct arena *arena, const struct sighting *sighting, bool has_cores)
{
    struct measures held = sighting->held;
    if (!sighting->node_name.len)
        return STR("waiting");
    struct str size =
        held.mib.known && (sighting->portion.value % WHOLE_CARD || !sighting->portion.known)
            ? format_short_size(arena, held.mib.value)
            : portion_text(arena, sighting);
    if (!size.len && held.slots.value > 0)
        size = format_count(arena, (size_t)held.slots.value, "slot");
    return has_cores ? str_format(arena, "%s %" PRId64 "%%", size.ptr, held.cores.value) : size;
}

static bool is_recreated(const struct change *change)
{
    return change->before.pod && change->after.pod &&
           is_namesake(&change->before.pod->meta, &change->after.pod->meta);
}

static bool has_left(const struct change *change)
{
    return change->kind == CHANGE_POD_MOVED || change->kind == CHANGE_POD_WAITS;
}

static void describe_pod(struct arena *arena, const struct change *change, str_list *parts)
{
    const struct sighting *before = &change->before, *after = &change->after;
    bool has_cores = amount_sub(before->held.cores, after->held.cores).value;
    struct str share = share_text(arena, change_latest(change), has_cores);
    struct str former = before->pod ? share_text(arena, before, has_cores) : STR("");
    if (has_left(change))
        str_list_add(arena, parts, "from %s", place_text(arena, before).ptr);
    if (before->node && after->node && former.len && share.len && !str_equal(former, share))
        str_list_add(arena, parts, "%s to %s", former.ptr, share.ptr);
    else if (!has_left(change))
        VEC_PUSH(arena, parts, share);
    if (is_recreated(change) && change->kind != CHANGE_POD_RECREATED)
        VEC_PUSH(arena, parts, STR("recreated"));
    if (change->counterpart)
        str_list_add(arena, parts, "%.*s %s", STR_ARG(change->counterpart->pod->meta.name),
                     change->kind == CHANGE_POD_CAME ? "went" : "came");
}

static void describe_gpus(struct arena *arena, const struct change *change, str_list *parts)
{
    const struct sighting *latest = change_latest(change);
    if (!latest->gpus.len)
        VEC_PUSH(arena, parts,
                 change->gpu_count.known
                     ? format_count(arena, (size_t)change->gpu_count.value, "GPU")
                     : STR("number unknown"));
    VEC_PUSH(arena, parts, latest->model);
    if (change->kind == CHANGE_GPU_APPEARED && latest->gpus.len &&
        latest->gpus.items[0]->health == HEALTH_BAD)
        VEC_PUSH(arena, parts, STR("unhealthy"));
}

static struct str status_of(const struct sighting *sighting)
{
    return get_node_status(&(struct row){.node = sighting->node}).text;
}

static struct str setup_text(struct arena *arena, const struct sighting *sighting)
{
    str_list slots = {0};
    FOR_EACH (const struct slot_pool, pool, sighting->node->pools)
        if (!pool->is_measure && pool->total.value)
            str_list_add(arena, &slots, "%" PRId64 " %.*s", pool->total.value,
                         STR_ARG(str_or(pool->profile, pool->resource)));
    return str_format(arena, "%.*s%s%s", STR_ARG(sighting->model),
                      sighting->model.len && slots.len ? " as " : "",
                      str_join(arena, slots, " + ").ptr);
}

static void describe_node(struct arena *arena, const struct change *change, str_list *parts)
{
    const struct sighting *latest = change_latest(change);
    struct str before = status_of(&change->before), after = status_of(&change->after);
    const struct gpu_node *tainted = change->kind == CHANGE_NODE_TAINTED     ? change->after.node
                                     : change->kind == CHANGE_NODE_UNTAINTED ? change->before.node
                                                                             : NULL;
    if (tainted) {
        VEC_PUSH(arena, parts, tainted->taint->key);
    } else if (change->kind == CHANGE_NODE_RECONFIGURED && change->before.node &&
               change->after.node) {
        str_list_add(arena, parts, "%s to %s", setup_text(arena, &change->before).ptr,
                     setup_text(arena, &change->after).ptr);
    } else if (change->kind <= CHANGE_NODE_RECREATED) {
        VEC_PUSH(arena, parts, portion_text(arena, latest));
        VEC_PUSH(arena, parts, latest->model);
        VEC_PUSH(arena, parts, str_is(after, "Ready") ? STR("") : after);
    } else if (before.len && after.len && !str_equal(before, after)) {
        str_list_add(arena, parts, "%s to %s", before.ptr, after.ptr);
    }
}

static struct str detail_of(struct arena *arena, const struct change *change)
{
    str_list parts = {0};
    if (change_latest(change)->pod)
        describe_pod(arena, change, &parts);
    else if (change_is_of_gpus(change->kind))
        describe_gpus(arena, change, &parts);
    else
        describe_node(arena, change, &parts);
    VEC_KEEP(struct str, part, &parts, part->len);
    return str_join(arena, parts, ", ");
}

static struct str uuid_of(const struct sighting *sighting)
{
    return sighting->gpus.len == 1 ? sighting->gpus.items[0]->uuid : STR("");
}

static struct str workload_text(struct arena *arena, const struct pod *pod)
{
    if (!pod || !pod->meta.owners.len)
        return STR("");
    struct owner workload = workload_of(NULL, pod);
    return str_format(arena, "%.*s/%.*s", STR_ARG(workload.kind), STR_ARG(workload.name));
}

/* Where a pod was, if it has left that place. */
static const struct sighting *origin_of(const struct change *change)
{
    static const struct sighting nowhere;
    return has_left(change) ? &change->before : &nowhere;
}

/* A side that lacks the pod or the node has none of its cards. */
static struct amount portion_of(const struct sighting *sighting)
{
    return sighting->pod || sighting->node_name.len ? sighting->portion : amount_of(0);
}

static struct str key_of(const struct sighting *sighting)
{
    return sighting && sighting->pod ? sighting->pod->meta.key : STR("");
}

/* Defines the getter of a text that a model's row lacks. */
#define CHANGE_GETTER(name, text)                                                                  \
    static struct cell name(const struct row *row)                                                 \
    {                                                                                              \
        return cell_text(row->change ? (text) : STR(""), STYLE_PLAIN);                             \
    }

CHANGE_GETTER(get_place, place_text(row->arena, change_latest(row->change)))
CHANGE_GETTER(get_node, change_latest(row->change)->node_name)
CHANGE_GETTER(get_indices,
              format_indices(row->arena, indices_of(row->arena, change_latest(row->change))))
CHANGE_GETTER(get_pod, key_of(change_latest(row->change)))
CHANGE_GETTER(get_former_node, origin_of(row->change)->node_name)
CHANGE_GETTER(get_former_indices,
              format_indices(row->arena, indices_of(row->arena, origin_of(row->change))))
CHANGE_GETTER(get_workload, workload_text(row->arena, change_latest(row->change)->pod))
CHANGE_GETTER(get_card_uuid, uuid_of(change_latest(row->change)))
CHANGE_GETTER(get_detail, detail_of(row->arena, row->change))

static struct cell get_kind(const struct row *row)
{
    if (row->supply)
        return cell_text(STR("model-free"), STYLE_PLAIN);
    enum change_kind kind = row->change->kind;
    return (struct cell){str_from(change_name(kind)), .rank = (int)kind,
                         .style = change_style(kind)};
}

static struct cell get_count(const struct row *row)
{
    return cell_amount(row->change ? row->change->gpu_count : AMOUNT_UNKNOWN);
}

static struct cell get_model_name(const struct row *row)
{
    return cell_text(row->supply ? row->supply->model : change_latest(row->change)->model,
                     STYLE_PLAIN);
}

static struct cell get_before(const struct row *row)
{
    return row->supply ? cell_sum(row->supply->before)
                       : cell_gpus(portion_of(&row->change->before));
}

static struct cell get_after(const struct row *row)
{
    return row->supply ? cell_sum(row->supply->after) : cell_gpus(portion_of(&row->change->after));
}

/* A free card is a whole one. */
static struct amount gain_of(const struct supply *supply)
{
    return amount_div(supply->gain, amount_of(WHOLE_CARD));
}

static struct cell get_gain(const struct row *row)
{
    struct amount gain = gain_of(row->supply);
    if (!gain.value)
        return cell_amount(gain);
    return (struct cell){str_format(row->arena, "%+" PRId64, gain.value),
                         .style = gain.value > 0 ? STYLE_GOOD : STYLE_CAUTION};
}

static const struct column columns[] = {
    {"CHANGE", CELL_TEXT, IN_ALL | IS_PREFERRED, get_kind, "what happened"},
    {"WHERE", CELL_TEXT, IN_NARROW, get_place, "NODE:GPU, or the node alone"},
    {"NODE", CELL_TEXT, IN_DATA, get_node, "the node; for what is gone, where it was"},
    {"GPU", CELL_TEXT, IN_DATA, get_indices, "the indices of the cards, if they are known"},
    {"POD", CELL_TEXT, IN_ALL | IS_PREFERRED | IF_FILLED, get_pod, "NAMESPACE/NAME"},
    {"FROM-NODE", CELL_TEXT, IN_DATA | IF_FILLED, get_former_node, "the node that a pod has left"},
    {"FROM-GPU", CELL_TEXT, IN_DATA | IF_FILLED, get_former_indices, "its cards there"},
    {"COUNT", CELL_COUNT, IN_DATA | IF_FILLED, get_count, "how many cards have changed so"},
    {"BEFORE", CELL_GPUS, IN_DATA, get_before, "cards that the pod held, or the node had"},
    {"AFTER", CELL_GPUS, IN_DATA, get_after, "the same in NEW"},
    {"MODEL", CELL_TEXT, IN_DATA, get_model_name, "the model of the cards"},
    {"WORKLOAD", CELL_TEXT, IN_DATA | IF_FILLED, get_workload, "KIND/NAME of the pod's owner"},
    {"UUID", CELL_TEXT, IN_CSV, get_card_uuid, "the UUID, if it is about one card"},
    {"DETAIL", CELL_TEXT, IN_ALL | IS_PROSE, get_detail, "the rest, in words"},
};

const column_list change_columns = {columns, COUNT_OF(columns)};

static const struct column supply_columns[] = {
    {"MODEL", CELL_TEXT, IN_ALL, get_model_name, "the model of the cards"},
    {"FREE-BEFORE", CELL_GPUS, IN_ALL, get_before, "free cards in OLD"},
    {"FREE-AFTER", CELL_GPUS, IN_ALL, get_after, "free cards in NEW"},
    {"DIFFERENCE", CELL_COUNT, IN_ALL, get_gain, "how many more are free"},
};

struct table changes_table(struct arena *arena, const struct ledger *ledger,
                           const struct diff *diff)
{
    struct table table = {change_columns, .names_contexts = ledger->names_contexts};
    VEC_RESERVE(arena, &table.rows, diff->changes.len);
    FOR_EACH (struct change *const, change, diff->changes)
        table_put_row(arena, &table,
                      (struct row){.context = (*change)->context, .change = *change});
    return table;
}

void changes_table_add_supplies(struct arena *arena, struct table *table, const struct diff *diff)
{
    FOR_EACH (const struct supply, supply, diff->supplies)
        table_add_row(arena, table, (struct row){.context = supply->context, .supply = supply});
}

struct table supplies_table(struct arena *arena, const struct ledger *ledger,
                            const struct diff *diff)
{
    struct table table = {{supply_columns, COUNT_OF(supply_columns)},
                          .names_contexts = ledger->names_contexts};
    changes_table_add_supplies(arena, &table, diff);
    /* Unknown values come last in any table. */
    if (!ledger->names_contexts)
        table_sort(&table, (struct sort_order){.column = supply_columns});
    return table;
}

static struct doc *make_change(struct arena *arena, const void *source)
{
    const struct change *change = source;
    const struct sighting *latest = change_latest(change);
    const struct pod *old = change->before.pod, *new = change->after.pod;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    put_optional(to, "context", change->context);
    put_text(to, "change", str_from(change_name(change->kind)));
    put_optional(to, "node", latest->node_name);
    put_optional(to, "pod", key_of(latest));
    put_indices(to, "gpus", indices_of(arena, latest));
    put_optional(to, "uuid", uuid_of(latest));
    put_optional(to, "model", latest->model);
    put_amount(to, "count", change->gpu_count);
    put_optional(to, "fromNode", origin_of(change)->node_name);
    put_indices(to, "fromGpus", indices_of(arena, origin_of(change)));
    put_gpus(to, "gpusBefore", portion_of(&change->before));
    put_gpus(to, "gpusAfter", portion_of(&change->after));
    put_optional(to, "workload", workload_text(arena, latest->pod));
    put_truth(to, "recreated", old && new && old->meta.created_at &&new->meta.created_at,
              is_recreated(change));
    put_optional(to, "counterpart", key_of(change->counterpart));
    put_optional(to, "detail", detail_of(arena, change));
    return to.object;
}

static void put_supply(struct builder to, const struct supply *supply)
{
    put_optional(to, "context", supply->context);
    put_optional(to, "name", supply->model);
    put_gpus(to, "before", sum_amount(supply->before));
    put_gpus(to, "after", sum_amount(supply->after));
    put_amount(to, "difference", gain_of(supply));
}

static void put_time(struct builder to, const char *key, struct amount time)
{
    put_optional(to, key, time.known ? timestamp_format(to.arena, time.value) : STR(""));
}

struct doc *document_diff(struct arena *arena, const struct ledger *ledger, const struct diff *diff)
{
    struct builder to = {arena, document_begin(arena, "Diff", ledger)};
    put_time(to, "from", diff->from);
    put_time(to, "to", diff->to);
    struct doc *changes = put_array(to, "changes");
    FOR_EACH (struct change *const, change, diff->changes)
        doc_append(changes, doc_new_deferred(arena, make_change, *change));
    struct doc *models = put_array(to, "models");
    FOR_EACH (const struct supply, supply, diff->supplies)
        put_supply(add_object(arena, models), supply);
    put_texts(to, "notChecked", diff->not_checked);
    return to.object;
}
