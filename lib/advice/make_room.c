#include "advice/make_room.h"

#include "advice/summary.h"
#include "model/gaps.h"

/* For one pod, for several together, and the least that is worth giving to one of those. */
#define EFFORT_FOR_ONE(nodes) (200000 + 100 * (nodes))
#define EFFORT_FOR_ALL 120000
#define LEAST_EFFORT(nodes) (2000 + 12 * (nodes))

struct applicant {
    struct diagnosis *diagnosis;
    const struct pod *pod; /* the first of its pods to have its turn */
    bool has_fellows;
    size_t position;
};

typedef VEC(struct applicant) applicant_list;

static int compare_applicants(const void *a, const void *b)
{
    const struct applicant *first = a, *second = b;
    int order = pod_compare_turns(first->pod, second->pod);
    return order ? order : COMPARE(first->position, second->position);
}

static struct applicant applicant_of(const struct pod_class *class, size_t position)
{
    const struct pod *first = class->members.items[0]->pod;
    FOR_EACH (const struct explanation *const, member, class->members)
        if (pod_compare_turns((*member)->pod, first) < 0)
            first = (*member)->pod;
    return (struct applicant){class->diagnosis, first, class->members.len > 1, position};
}

static void serve(struct room_finder *finder, const struct applicant *applicant, int64_t effort)
{
    struct diagnosis *diagnosis = applicant->diagnosis;
    struct room *room = find_room(finder, whatif_pod(finder->whatif, applicant->pod), effort);
    room->has_fellows = applicant->has_fellows;
    diagnosis->room = room;
    gaps_add(finder->whatif->arena, &diagnosis->not_checked, room->not_checked);
}

static void serve_cluster(applicant_list applicants)
{
    struct whatif *whatif = applicants.items[0].diagnosis->whatif;
    int64_t nodes = (int64_t)whatif->gpu_nodes.len;
    int64_t total = applicants.len == 1 ? EFFORT_FOR_ONE(nodes) : EFFORT_FOR_ALL;
    struct room_finder *finder = room_finder_open(whatif);
    VEC_SORT(&applicants, compare_applicants);
    for (size_t i = 0; i < applicants.len && finder->effort.spent < total; i++) {
        int64_t share = (total - finder->effort.spent) / (int64_t)(applicants.len - i);
        serve(finder, &applicants.items[i], MAX(share, LEAST_EFFORT(nodes)));
    }
    room_finder_close(finder);
}

bool diagnosis_wants_room(const struct diagnosis *diagnosis)
{
    const struct attempt *nearest = attempts_find(diagnosis->attempts, 0, OBSTACLES_LASTING);
    return nearest && nearest->obstacles & OBSTACLES_OF_ROOM &&
           (diagnosis->verdict == VERDICT_NOT_NOW || diagnosis->verdict == VERDICT_NOT_GPU) &&
           !diagnosis->is_held_with_job && diagnosis_hold(diagnosis).text.len == 0 &&
           !diagnosis_is_preempting(diagnosis);
}

void make_room(struct arena *arena, explanation_list explanations)
{
    pod_class_list classes = explanations_by_diagnosis(arena, explanations);
    VEC_KEEP(struct pod_class, class, &classes, diagnosis_wants_room(class->diagnosis));
    applicant_list applicants = {0};
    for (size_t i = 0; i < classes.len; i++) {
        VEC_PUSH(arena, &applicants, applicant_of(&classes.items[i], i));
        if (i + 1 == classes.len ||
            classes.items[i + 1].diagnosis->whatif != classes.items[i].diagnosis->whatif) {
            serve_cluster(applicants);
            applicants = (applicant_list){0};
        }
    }
}

move_list explanation_moves(const struct explanation *explanation)
{
    const struct diagnosis *diagnosis = explanation->diagnosis;
    const struct room *room = diagnosis->room;
    if (!room || pod_compare_turns(room->pod, explanation->pod) < 0)
        return (move_list){0};
    FOR_EACH (const struct move, move, room->moves)
        if (move->outcome != MOVE_TERMINATING &&
            pods_share_a_job(diagnosis->whatif->snapshot, explanation->pod, move->pod))
            return (move_list){0};
    return room->moves;
}
