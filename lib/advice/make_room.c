#include "advice/make_room.h"

#include "advice/eviction.h"
#include "model/gaps.h"
#include "model/ledger.h"

/* In the unit of find_eviction: for all diagnoses together, and the least for one. */
#define EFFORT 80000
#define LEAST_EFFORT 100

/* Adds the pod's replacement to the first node that takes it. */
static void place_again(struct diagnosis *diagnosis, struct move *move)
{
    struct whatif *whatif = diagnosis->whatif;
    struct pod *replacement = ARENA_NEW(whatif->arena, struct pod);
    *replacement = *move->pod;
    replacement->node_name = (struct str){0};
    const struct pod_info *info = pod_info_read(&whatif->cluster, replacement, FROM_MANIFEST);
    move->outcome = info->needs_gpu ? MOVE_NOWHERE : MOVE_NO_GPU;

    for (size_t i = 0; info->needs_gpu && i < whatif->gpu_nodes.len; i++) {
        struct node_info *node = &whatif->gpu_nodes.items[i];
        struct attempt attempt = schedule_try(whatif, node, info, NULL);
        if (attempt_outcome(&attempt) == OUTCOME_UNKNOWN)
            move->outcome = MOVE_UNKNOWN;
        if (attempt.obstacles)
            continue;

        schedule_add(whatif, node, info, &diagnosis->not_checked);
        move->outcome = MOVE_FITS;
        move->new_node = node->name;
        return;
    }
}

static struct amount held_by(share_list holders, const struct pod *pod)
{
    FOR_EACH (const struct share, holder, holders)
        if (holder->pod == pod)
            return holder->held.mib;
    return amount_of(0);
}

static const struct room *find_room(struct diagnosis *diagnosis, int64_t effort)
{
    struct whatif *whatif = diagnosis->whatif;
    struct eviction eviction =
        find_eviction(whatif, diagnosis_attempts(whatif->arena, diagnosis), effort);
    if (!eviction.attempt)
        return NULL;
    struct node_info *node = eviction.attempt->node;
    share_list holders = node_holders(whatif->arena, node->gpus);
    struct room *room = ARENA_NEW(whatif->arena, struct room);
    *room = (struct room){node->name, .is_fewest = eviction.is_fewest};

    size_t mark = whatif_mark(whatif);
    FOR_EACH (struct pod_binding *const, victim, eviction.victims) {
        whatif_remove(whatif, *victim);
        VEC_PUSH(whatif->arena, &room->moves,
                 (struct move){(*victim)->pod, held_by(holders, (*victim)->pod),
                               .outcome = MOVE_TERMINATING});
    }
    schedule_add(whatif, node, diagnosis->info, NULL);
    FOR_EACH (struct move, move, room->moves)
        if (!pod_is_terminating(move->pod))
            place_again(diagnosis, move);
    whatif_undo(whatif, mark);
    return room;
}

void make_room(struct arena *arena, explanation_list explanations)
{
    pod_class_list classes = explanations_by_diagnosis(arena, explanations);
    VEC_KEEP(struct pod_class, class, &classes, class->diagnosis->verdict == VERDICT_NOT_NOW);
    FOR_EACH (const struct pod_class, class, classes)
        class->diagnosis->room =
            find_room(class->diagnosis, MAX(EFFORT / (int64_t)classes.len, LEAST_EFFORT));
}
