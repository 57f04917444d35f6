#include "advice/cause.h"
#include "report/getters.h"
#include "report/placement.h"

TEXT_GETTER(get_summary, explanation->diagnosis->summary)

static struct cell get_verdict(const struct row *row)
{
    enum verdict verdict = row->explanation->diagnosis->verdict;
    return cell_text(str_from(verdict_name(verdict)), verdict_style(verdict));
}

static struct cell get_cause(const struct row *row)
{
    return cell_text(str_from(row->explanation->diagnosis->cause), STYLE_PLAIN);
}

static struct cell get_remedy(const struct row *row)
{
    return cell_text(diagnosis_remedy(row->arena, row->explanation->diagnosis), STYLE_PLAIN);
}

static struct cell get_moves(const struct row *row)
{
    move_list moves = explanation_moves(row->explanation);
    str_list names = {0};
    FOR_EACH (const struct move, move, moves)
        VEC_PUSH(row->arena, &names, move->pod->meta.key);
    return cell_text(str_join(row->arena, names, " "), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_pod_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL, get_pod_name, "the pod's name"},
    {"VERDICT", CELL_TEXT, IN_ALL, get_verdict, "whether and when it can be placed"},
    {"CAUSE", CELL_TEXT, IN_ALL, get_cause, "what the verdict comes from"},
    {"SUMMARY", CELL_TEXT, IN_ALL | IS_PROSE, get_summary, "the same in a sentence"},
    {"LEAVE", CELL_TEXT, IN_DATA, get_moves, "pods whose leaving would make room"},
    {"REMEDY", CELL_TEXT, IN_CSV | IS_PROSE, get_remedy, "what to do about the cause"},
};

const column_list explanation_columns = {columns, COUNT_OF(columns)};

struct table explanations_table(struct arena *arena, const struct ledger *ledger,
                                explanation_list explanations)
{
    struct table table = {explanation_columns, .names_contexts = ledger->names_contexts};
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *each = explanations.items[i];
        table_add_row(
            arena, &table,
            (struct row){.context = each->context, .pod = each->pod, .explanation = each});
    }
    return table;
}
