#include "advice/cause.h"
#include "judge/story.h"
#include "report/placement.h"
#include "table/getters.h"

static struct cell get_namespace(const struct row *row)
{
    return row->pod ? get_pod_namespace(row)
                    : cell_text(row->judgement->job->namespace, STYLE_PLAIN);
}

static struct cell get_name(const struct row *row)
{
    return row->pod ? get_pod_name(row)
                    : cell_text(job_short_key(row->arena, row->judgement->job), STYLE_PLAIN);
}

static struct cell get_verdict(const struct row *row)
{
    if (!row->pod)
        return cell_text(judgement_verdict_name(row->judgement),
                         verdict_style(row->judgement->verdict));
    enum verdict verdict = row->explanation->diagnosis->verdict;
    return cell_text(str_from(verdict_name(verdict)), verdict_style(verdict));
}

static struct cell get_cause(const struct row *row)
{
    return cell_text(
        str_from(row->pod ? row->explanation->diagnosis->cause : row->judgement->cause),
        STYLE_PLAIN);
}

static struct cell get_summary(const struct row *row)
{
    return cell_text(row->pod ? row->explanation->diagnosis->summary
                              : judgement_story(row->arena, row->judgement).summary,
                     STYLE_PLAIN);
}

static struct cell get_remedy(const struct row *row)
{
    return cell_text(row->pod ? diagnosis_remedy(row->arena, row->explanation->diagnosis)
                              : judgement_story(row->arena, row->judgement).remedy,
                     STYLE_PLAIN);
}

static struct cell get_moves(const struct row *row)
{
    move_list moves = row->pod ? explanation_moves(row->explanation) : (move_list){0};
    str_list names = {0};
    FOR_EACH (const struct move, move, moves)
        VEC_PUSH(row->arena, &names, move->pod->meta.key);
    return cell_text(str_join(row->arena, names, " "), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL, get_name,
     "the pod's name, or KIND/NAME of a job with none waiting"},
    {"VERDICT", CELL_TEXT, IN_ALL, get_verdict, "whether and when it can be placed"},
    {"CAUSE", CELL_TEXT, IN_ALL, get_cause, "what the verdict comes from"},
    {"SUMMARY", CELL_TEXT, IN_ALL | IS_PROSE, get_summary, "the same in a sentence"},
    {"LEAVE", CELL_TEXT, IN_DATA, get_moves, "pods whose leaving would make room"},
    {"REMEDY", CELL_TEXT, IN_CSV | IS_PROSE, get_remedy, "what to do about the cause"},
};

const column_list explanation_columns = {columns, COUNT_OF(columns)};

struct table explanations_table(struct arena *arena, const struct ledger *ledger,
                                const struct reasons *reasons)
{
    struct table table = {explanation_columns, .names_contexts = ledger->names_contexts};
    for (size_t i = 0; i < reasons->pods.len; i++) {
        const struct explanation *each = reasons->pods.items[i];
        table_add_row(
            arena, &table,
            (struct row){.context = each->context, .pod = each->pod, .explanation = each});
    }
    FOR_EACH (struct judgement *const, each, reasons->jobs) {
        const struct job *job = (*each)->job;
        if (job->placed == (int64_t)job->pods.len && reasons->scope != OF_A_POD)
            table_add_row(arena, &table,
                          (struct row){.context = job->snapshot->context, .judgement = *each});
    }
    return table;
}
