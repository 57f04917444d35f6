#include "report/plan.h"

#include "account/portion.h"
#include "report/builder.h"
#include "report/document.h"
#include "table/getters.h"
#include "text/units.h"

const char *plan_goal_name(enum plan_goal goal)
{
    static const char *const names[] = {
        [GOAL_DRAIN] = "drain", [GOAL_ROOM] = "room", [GOAL_COMPACT] = "compact"};
    return names[goal];
}

TEXT_GETTER(get_from, plan_entry->from)
TEXT_GETTER(get_to, plan_entry->to)
TEXT_GETTER(get_detail, plan_entry->detail)
AMOUNT_GETTER(get_running, plan_entry->running_seconds)

static struct cell get_gpus(const struct row *row)
{
    return cell_gpus(row->plan_entry->portion);
}

static struct cell get_cards(const struct row *row)
{
    return cell_text(format_indices(row->arena, row->plan_entry->to_gpus), STYLE_PLAIN);
}

static struct cell get_blocked(const struct row *row)
{
    return cell_text(str_from(guard_name(row->plan_entry->guard)), STYLE_BAD);
}

static const struct column columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_pod_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL, get_pod_name, "its name"},
    {"GPUS", CELL_GPUS, IN_ALL, get_gpus, "the cards that it holds, a share as a part"},
    {"FROM", CELL_TEXT, IN_ALL, get_from, "its node"},
    {"TO", CELL_TEXT, IN_ALL, get_to, "the node of its replacement"},
    {"CARDS", CELL_TEXT, IN_ALL | IF_FILLED, get_cards, "the cards that this would get there"},
    {"RUNNING", CELL_AGE, IN_ALL, get_running, "the work that a restart may lose"},
    {"BLOCKED", CELL_TEXT, IN_ALL | IF_FILLED, get_blocked, "why it cannot move"},
    {"DETAIL", CELL_TEXT, IN_CSV, get_detail, "the same in words"},
};

const column_list plan_columns = {columns, COUNT_OF(columns)};

static void add_rows(struct arena *arena, struct table *table, struct str context,
                     plan_entry_list entries)
{
    FOR_EACH (const struct plan_entry, entry, entries)
        table_put_row(arena, table,
                      (struct row){.context = context, .pod = entry->pod, .plan_entry = entry});
}

struct table plan_table(struct arena *arena, const struct ledger *ledger,
                        const struct move_plan *plan)
{
    struct table table = {plan_columns, .names_contexts = ledger->names_contexts};
    VEC_RESERVE(arena, &table.rows, plan->moves.len + plan->blocked.len);
    add_rows(arena, &table, plan->context, plan->moves);
    add_rows(arena, &table, plan->context, plan->blocked);
    return table;
}

static struct cell cell_of_shift(struct arena *arena, struct sum before, struct sum after)
{
    struct str was = format_cards(arena, portion_thousandths(sum_amount(before)));
    struct str is = format_cards(arena, portion_thousandths(sum_amount(after)));
    return cell_text(str_equal(was, is) ? is : str_format(arena, "%s -> %s", was.ptr, is.ptr),
                     after.known > before.known ? STYLE_GOOD : STYLE_PLAIN);
}

#define SHIFT_GETTER(name, member)                                                                 \
    static struct cell name(const struct row *row)                                                 \
    {                                                                                              \
        return cell_of_shift(row->arena, row->model_shift->before->member,                         \
                             row->model_shift->after->member);                                     \
    }

TEXT_GETTER(get_model_name, model_shift->before->name)
SHIFT_GETTER(get_all, gpus)
SHIFT_GETTER(get_free, free)
SHIFT_GETTER(get_on_empty, on_empty_nodes)
SHIFT_GETTER(get_most_free, most_free_on_node)

static const struct column model_columns[] = {
    {"MODEL", CELL_TEXT, IN_ALL, get_model_name, "the model of the cards"},
    {"GPUS", CELL_TEXT, IN_ALL, get_all, "physical cards"},
    {"FREE", CELL_TEXT, IN_ALL, get_free, "cards that a new pod could take"},
    {"ON-EMPTY-NODES", CELL_TEXT, IN_ALL, get_on_empty, "those of them on nodes with no GPU pod"},
    {"MAX/NODE", CELL_TEXT, IN_ALL, get_most_free, "the most free cards on one untainted node"},
};

struct table plan_models_table(struct arena *arena, const struct move_plan *plan)
{
    struct table table = {.columns = {model_columns, COUNT_OF(model_columns)}};
    FOR_EACH (const struct model_shift, shift, plan->models) {
        const struct model *before = shift->before, *after = shift->after;
        if (before->free.known != after->free.known ||
            before->on_empty_nodes.known != after->on_empty_nodes.known ||
            before->most_free_on_node.known != after->most_free_on_node.known)
            table_add_row(arena, &table, (struct row){.model_shift = shift});
    }
    return table;
}

static struct cell get_before(const struct row *row)
{
    return (struct cell){.node = row->node_shift->before};
}

static struct cell get_after(const struct row *row)
{
    return (struct cell){.node = row->node_shift->after};
}

static const struct column node_columns[] = {
    {"NODE", CELL_TEXT, IN_ALL, get_node_name, "the node's name"},
    {"BEFORE", CELL_CARDS, IN_ALL, get_before, "how full each card is, or slots taken"},
    {"AFTER", CELL_CARDS, IN_ALL, get_after, "the same after the moves"},
};

struct table plan_nodes_table(struct arena *arena, const struct move_plan *plan)
{
    struct table table = {.columns = {node_columns, COUNT_OF(node_columns)}};
    FOR_EACH (const struct node_shift, shift, plan->nodes)
        table_add_row(arena, &table, (struct row){.node = shift->before, .node_shift = shift});
    return table;
}

static struct builder add_entry(struct builder plan, struct doc *array, struct str context,
                                const struct plan_entry *entry)
{
    struct builder to = add_object(plan.arena, array);
    put_optional(to, "context", context);
    put_text(to, "namespace", entry->pod->meta.namespace);
    put_text(to, "name", entry->pod->meta.name);
    put_text(to, "from", entry->from);
    put_gpus(to, "allocatedGpus", entry->portion);
    put_amount(to, "runningSeconds", entry->running_seconds);
    return to;
}

static void put_moves(struct builder document, const struct move_plan *plan)
{
    struct doc *moves = put_array(document, "moves");
    FOR_EACH (const struct plan_entry, move, plan->moves) {
        struct builder to = add_entry(document, moves, plan->context, move);
        put_text(to, "to", move->to);
        put_indices(to, "toGpus", move->to_gpus);
    }
    struct doc *blocked = put_array(document, "blocked");
    FOR_EACH (const struct plan_entry, entry, plan->blocked) {
        struct builder to = add_entry(document, blocked, plan->context, entry);
        put_text(to, "reason", str_from(guard_name(entry->guard)));
        put_text(to, "detail", entry->detail);
    }
}

static void put_model(struct builder row, const char *key, const struct model *model)
{
    struct builder to = put_object(row, key);
    put_gpus(to, "freeGpus", sum_amount(model->free));
    put_gpus(to, "freeGpusOnEmptyNodes", sum_amount(model->on_empty_nodes));
    put_gpus(to, "mostFreeOnNode", sum_amount(model->most_free_on_node));
    put_amount(to, "emptyNodeCount", amount_of(model->empty_node_count));
}

struct doc *document_plan(struct arena *arena, const struct ledger *ledger,
                          const struct move_plan *plan)
{
    struct builder to = {arena, document_begin(arena, "Plan", ledger)};
    put_text(to, "goal", str_from(plan_goal_name(plan->goal)));
    put_truth(to, "feasible", true, plan->is_feasible);
    put_optional(to, "reason", plan->reason);
    put_truth(to, "cutShort", true, plan->is_cut_short);
    put_moves(to, plan);
    put_texts(to, "emptiedNodes", plan->emptied_nodes);
    put_texts(to, "roomNodes", plan->room_nodes);
    put_texts(to, "order", plan->order);
    put_gpus(to, "freedGpus", plan->freed_gpus);
    struct doc *models = put_array(to, "models");
    FOR_EACH (const struct model_shift, shift, plan->models) {
        struct builder row = add_object(arena, models);
        put_optional(row, "context", plan->context);
        put_optional(row, "name", shift->before->name);
        put_model(row, "before", shift->before);
        put_model(row, "after", shift->after);
    }
    put_texts(to, "steps", plan->steps);
    put_texts(to, "remarks", plan->remarks);
    put_texts(to, "notChecked", plan->not_checked);
    return to.object;
}
