#include "advice/cause.h"
#include "advice/opinion.h"
#include "report/builder.h"
#include "report/document.h"
#include "report/jobs.h"
#include "report/placement.h"

/* A thousand pods on a thousand nodes would make a document of hundreds of megabytes. Beyond this
 * many entries in all, each pod has only its nearest nodes. */
#define MOST_NODE_ENTRIES 10000

static int compare_by_node(const void *a, const void *b)
{
    return COMPARE(((const struct attempt *)a)->node, ((const struct attempt *)b)->node);
}

static void put_nodes(struct builder owner, const struct diagnosis *diagnosis, bool lists_all)
{
    struct arena *arena = owner.arena;
    attempt_list nearest = {0};
    attempt_list attempts = lists_all ? diagnosis_attempts(arena, diagnosis) : diagnosis->attempts;
    for (size_t i = 0; i < attempts.len && (lists_all || i < NEAREST_NODES); i++)
        VEC_PUSH(arena, &nearest, attempts.items[i]);
    VEC_SORT(&nearest, compare_by_node);

    struct doc *nodes = put_array(owner, "nodes");
    FOR_EACH (const struct attempt, attempt, nearest) {
        struct builder to = add_object(arena, nodes);
        put_text(to, "name", attempt->node->name);
        put_truth(to, "fits", attempt_outcome(attempt) != OUTCOME_UNKNOWN, attempt->obstacles == 0);
        put_texts(to, "reasons", schedule_reasons(diagnosis->whatif, arena, attempt));
    }
    put_count(owner, "nodesLeftOut", diagnosis->node_count - nearest.len);
}

static void put_move(struct builder to, const struct move *move)
{
    bool can_move = move->outcome == MOVE_FITS;
    put_text(to, "namespace", move->pod->meta.namespace);
    put_text(to, "name", move->pod->meta.name);
    put_text(to, "node", move->pod->node_name);
    put_text(to, "state", pod_state(move->pod));
    put_amount(to, "allocatedMiB", move->held_mib);
    put_truth(to, "fitsElsewhere", can_move || move->outcome == MOVE_WAITS, can_move);
    put_optional(to, "newNode", move->new_node);
}

static void put_passed_over(struct builder owner, const struct room *room)
{
    struct doc *list = put_array(owner, "passedOver");
    for (size_t i = 0; room && i < room->passed_over.len; i++)
        FOR_EACH (const struct pod *const, pod, room->passed_over.items[i].pods) {
            struct builder to = add_object(owner.arena, list);
            put_text(to, "namespace", (*pod)->meta.namespace);
            put_text(to, "name", (*pod)->meta.name);
            put_text(to, "reason", str_from(guard_name(room->passed_over.items[i].guard)));
        }
}

static void put_room(struct builder owner, const struct explanation *explanation)
{
    const struct room *room = explanation->diagnosis->room;
    move_list moves = explanation_moves(explanation);
    struct doc *list = put_array(owner, "makeRoom");
    FOR_EACH (const struct move, move, moves)
        put_move(add_object(owner.arena, list), move);
    put_truth(owner, "makeRoomIsFewest", moves.len, room && room->is_fewest);
    put_truth(owner, "makeRoomNeedsCordon", moves.len, room && room->needs_cordon);
    put_passed_over(owner, room);
    enum preemption preemption = room ? room->preemption : PREEMPTION_UNKNOWN;
    if (str_is(str_from(explanation->diagnosis->cause), "preempting"))
        preemption = PREEMPTION_YES;
    put_truth(owner, "willPreempt", preemption != PREEMPTION_UNKNOWN, preemption == PREEMPTION_YES);
}

struct entry {
    const struct explanation *explanation;
    bool lists_all_nodes;
};

static struct doc *make_entry(struct arena *arena, const void *source)
{
    const struct entry *entry = source;
    const struct explanation *explanation = entry->explanation;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    const struct diagnosis *diagnosis = explanation->diagnosis;
    const struct meta *meta = &explanation->pod->meta;
    put_optional(to, "context", explanation->context);
    put_text(to, "namespace", meta->namespace);
    put_text(to, "name", meta->name);
    put_text(to, "verdict", str_from(verdict_name(diagnosis->verdict)));
    put_text(to, "cause", str_from(diagnosis->cause));
    put_text(to, "summary", explanation_sentence(to.arena, explanation));
    put_text(to, "remedy", diagnosis_remedy(to.arena, diagnosis));
    put_texts(to, "remarks", diagnosis->remarks);
    put_nodes(to, diagnosis, entry->lists_all_nodes);
    put_room(to, explanation);
    put_optional(to, "schedulerSaid", opinion_message(explanation));
    put_truth(to, "schedulerAgrees", explanation->agreement != AGREEMENT_NONE,
              explanation->agreement == AGREEMENT_YES);
    put_texts(to, "notChecked", diagnosis->not_checked);
    return to.object;
}

static bool has_few_nodes(explanation_list explanations)
{
    size_t count = 0;
    for (size_t i = 0; i < explanations.len; i++)
        count += explanations.items[i]->diagnosis->whatif->gpu_nodes.len;
    return count <= MOST_NODE_ENTRIES;
}

struct doc *document_explanations(struct arena *arena, const struct ledger *ledger,
                                  const struct reasons *reasons, bool wants_all_nodes)
{
    explanation_list explanations = reasons->pods;
    struct builder top = {arena, document_begin(arena, "Explanation", ledger)};
    struct doc *pods = put_array(top, "pods");
    bool lists_all_nodes = wants_all_nodes || has_few_nodes(explanations);
    for (size_t i = 0; i < explanations.len; i++) {
        struct entry *entry = ARENA_NEW(arena, struct entry);
        *entry = (struct entry){explanations.items[i], lists_all_nodes};
        doc_append(pods, doc_new_deferred(arena, make_entry, entry));
    }
    put_explained_jobs(top, reasons->jobs);
    return top.object;
}
