#include "advice/cause.h"
#include "advice/opinion.h"
#include "report/builder.h"
#include "report/document.h"
#include "report/placement.h"

/* A thousand pods on a thousand nodes would make a document of hundreds of megabytes. */
#define MOST_NODE_ENTRIES 10000
#define LEAST_NODES_OF_A_POD 5

static int compare_by_node(const void *a, const void *b)
{
    return COMPARE(((const struct attempt *)a)->node, ((const struct attempt *)b)->node);
}

static struct doc *nodes_of(struct arena *arena, const struct diagnosis *diagnosis, size_t most)
{
    attempt_list nearest = {0};
    for (size_t i = 0; i < MIN(most, diagnosis->attempts.len); i++)
        VEC_PUSH(arena, &nearest, diagnosis->attempts.items[i]);
    VEC_SORT(&nearest, compare_by_node);

    struct doc *nodes = doc_new(arena, DOC_ARRAY);
    FOR_EACH (const struct attempt, attempt, nearest) {
        struct builder to = add_object(arena, nodes);
        put_text(to, "name", attempt->node->name);
        put_truth(to, "fits", attempt_outcome(attempt) != OUTCOME_UNKNOWN, attempt->obstacles == 0);
        put_texts(to, "reasons", schedule_reasons(diagnosis->whatif, arena, attempt));
    }
    return nodes;
}

static void put_room(struct builder owner, const struct room *room)
{
    struct doc *moves = put_array(owner, "makeRoom");
    for (size_t i = 0; room && i < room->moves.len; i++) {
        const struct move *move = &room->moves.items[i];
        bool can_move = move->outcome == MOVE_FITS;
        struct builder to = add_object(owner.arena, moves);
        put_text(to, "namespace", move->pod->meta.namespace);
        put_text(to, "name", move->pod->meta.name);
        put_text(to, "node", room->node);
        put_text(to, "state", pod_state(move->pod));
        put_amount(to, "allocatedMiB", move->held_mib);
        put_truth(to, "fitsElsewhere", can_move || move->outcome == MOVE_NOWHERE, can_move);
        put_optional(to, "newNode", move->new_node);
    }
    put_truth(owner, "makeRoomIsFewest", room, room && room->is_fewest);
}

static void put_explanation(struct builder to, const struct explanation *explanation,
                            const struct doc *nodes, size_t most)
{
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
    doc_put(to.object, "nodes", doc_new_alias(to.arena, nodes));
    put_count(to, "nodesLeftOut", diagnosis->attempts.len - MIN(most, diagnosis->attempts.len));
    put_room(to, diagnosis->room);
    put_optional(to, "schedulerSaid", opinion_message(explanation));
    put_truth(to, "schedulerAgrees", explanation->agreement != AGREEMENT_NONE,
              explanation->agreement == AGREEMENT_YES);
    put_texts(to, "notChecked", diagnosis->not_checked);
}

struct doc *document_explanations(struct arena *arena, const struct ledger *ledger,
                                  explanation_list explanations)
{
    struct builder top = {arena, document_begin(arena, "Explanation", ledger)};
    struct doc *pods = put_array(top, "pods");
    size_t most = MAX(MOST_NODE_ENTRIES / MAX(explanations.len, 1), LEAST_NODES_OF_A_POD);
    struct map nodes_by_diagnosis = {0};
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *explanation = explanations.items[i];
        struct doc *nodes = map_get(&nodes_by_diagnosis, diagnosis_key(explanation));
        if (!nodes) {
            nodes = nodes_of(arena, explanation->diagnosis, most);
            map_put(&nodes_by_diagnosis, diagnosis_key(explanation), nodes);
        }
        put_explanation(add_object(arena, pods), explanation, nodes, most);
    }
    map_free(&nodes_by_diagnosis);
    return top.object;
}
