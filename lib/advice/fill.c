#include "advice/fill.h"

#include "model/gaps.h"
#include "placement/unevaluated.h"

#include <inttypes.h>

/* For a node that does not say how many pods it allows. */
#define MOST_PODS_ON_A_NODE 4096

/* What a node that is filled up has run out of. */
static struct str limit_of(struct whatif *whatif, const struct attempt *last)
{
    if (last->obstacles & (OBSTACLE_FULL | OBSTACLES_HOPELESS))
        return STR("GPUs");
    FOR_EACH (const struct resource_request, request, last->request->resources)
        if (amount_exceeds(amount_of(request->amount),
                           node_info_free(last->node, last->pod, request->name)))
            return request->name;
    return last->obstacles & ~(unsigned)OBSTACLES_DOUBTFUL ? str_from(schedule_cause(whatif, last))
                                                           : STR("pods");
}

static void add_pods(struct whatif *whatif, const struct attempt *first, struct seat *row)
{
    struct attempt last = *first;
    int64_t count = 0;
    while (count < MOST_PODS_ON_A_NODE &&
           (last = schedule_add(whatif, first->node, first->pod, NULL)).obstacles == 0)
        count++;
    if (attempt_outcome(&last) == OUTCOME_UNKNOWN) {
        row->obstacles = OBSTACLE_UNREAD;
        str_list_add(whatif->arena, &row->reasons,
                     "at least %" PRId64 " fit, and how many more is not known", count);
        return;
    }
    row->count = amount_of(count);
    row->limit = limit_of(whatif, &last);
}

/* Of the cards as the steps have left them. */
static struct amount find_stranded(struct arena *scratch, const struct attempt *attempt)
{
    struct footprint footprint = attempt_footprint(scratch, attempt);
    const struct gpu_node *cards =
        node_info_trial(scratch, attempt->node, attempt->cards, attempt->pod).node;
    if (!cards->tracked.per_card || !cards->tracked.memory || cards->has_unplaced ||
        cards->may_hold_more || footprint.pieces == 0)
        return AMOUNT_UNKNOWN;

    struct amount stranded = amount_of(0);
    FOR_EACH (const struct gpu, gpu, cards->gpus) {
        struct amount free = amount_sub(gpu->total.mib, gpu->allocated.mib);
        if (gpu->health != HEALTH_BAD && !gpu->is_cordoned && free.value > 0 &&
            free.value < footprint.least_mib)
            stranded = amount_add(stranded, free);
    }
    return stranded;
}

enum fill_outcome fill(struct whatif *whatif, seat_list seats, str_list *not_checked)
{
    FOR_EACH (struct seat, seat, seats) {
        gaps_add(whatif->arena, not_checked,
                 unevaluated_rules(whatif->arena, seat->pod, whatif->has_anti_affinity));
        seat->first = schedule_try(whatif, seat->node, seat->pod, not_checked);
        seat->obstacles = seat->first.obstacles;
        seat->reasons = schedule_reasons(whatif, whatif->arena, &seat->first);
        size_t mark = whatif_mark(whatif);
        if (seat->obstacles == 0)
            add_pods(whatif, &seat->first, seat);
        else if (attempt_outcome(&seat->first) == OUTCOME_REFUSED)
            seat->count = amount_of(0);
        if (!(seat->obstacles & ~(unsigned)OBSTACLES_OF_ROOM))
            seat->stranded_mib = find_stranded(&whatif->scratch, &seat->first);
        whatif_undo(whatif, mark);
    }
    return FILL_EXACT;
}
