#include "advice/fill.h"

#include "advice/certain.h"

#include <inttypes.h>

/* What a node that is filled up has run out of. */
static struct str limit_of(struct whatif *whatif, const struct attempt *last)
{
    if (last->obstacles & (OBSTACLE_FULL | OBSTACLES_HOPELESS))
        return STR("GPUs");
    FOR_EACH (const struct resource_request, request, last->pod->resources)
        if (!request->is_gpu &&
            amount_exceeds(amount_of(request->amount),
                           node_info_free(last->node, last->pod, request->name)))
            return request->name;
    return str_or(str_from(schedule_objection(whatif, &whatif->scratch, last).cause), STR("pods"));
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

/* Why the node takes no replica, though it would take the first. */
static void say_crowded_out(struct whatif *whatif, struct seat *seat, const struct attempt *last)
{
    struct str reason = schedule_objection(whatif, &whatif->scratch, last).reason;
    seat->obstacles = OBSTACLE_CLASH;
    if (reason.len)
        str_list_add(whatif->arena, &seat->reasons, "once other replicas are placed, %.*s",
                     STR_ARG(reason));
    else
        VEC_PUSH(whatif->arena, &seat->reasons, STR("that depends on where other replicas go"));
}

/* With the replicas in place. The cause is that of the coupling, or NULL. */
static void describe(struct whatif *whatif, struct seat *seat, const char *cause)
{
    int64_t count = seat->count.value;
    struct attempt last = schedule_try(whatif, seat->node, seat->pod, NULL);
    seat->has_more_room = count == MOST_PODS_ON_A_NODE && !last.obstacles;
    if (seat->has_more_room) {
        seat->limit = STR("counting");
        return;
    }
    bool is_coupled =
        cause && !seat->first.obstacles && !(last.obstacles & ~(unsigned)OBSTACLE_UNCHECKED);
    if (count) {
        seat->obstacles = 0;
        seat->reasons.len = 0;
        seat->limit = is_coupled ? str_from(cause) : limit_of(whatif, &last);
    }
    if (attempt_outcome(&last) == OUTCOME_UNKNOWN && !is_coupled) {
        seat->count = AMOUNT_UNKNOWN;
        seat->limit = (struct str){0};
        seat->obstacles = count ? OBSTACLE_UNREAD : last.obstacles;
        seat->reasons = count ? seat->reasons : schedule_reasons(whatif, whatif->arena, &last);
        if (count)
            str_list_add(whatif->arena, &seat->reasons,
                         "at least %" PRId64 " fit, and how many more is not known", count);
    } else if (count == 0 && seat->obstacles == 0) {
        say_crowded_out(whatif, seat, &last);
    }
    if (seat->first.request && !(seat->obstacles & ~(unsigned)OBSTACLES_OF_ROOM))
        seat->stranded_mib = find_stranded(&whatif->scratch, &seat->first);
}

static enum fill_outcome fill_together(struct whatif *whatif, seat_list seats,
                                       const struct coupling *coupling)
{
    struct arena arena = {0};
    attempt_refs attempts = {0};
    FOR_EACH (struct seat, seat, seats)
        VEC_PUSH(&arena, &attempts, &seat->first);
    struct certain certain = find_certain(whatif, &arena, attempts, coupling);

    size_t mark = whatif_mark(whatif);
    FOR_EACH (struct attempt *const, attempt, certain.order) {
        struct seat *seat = (struct seat *)*attempt;
        seat->count.value += !schedule_add(whatif, seat->node, seat->pod, NULL).obstacles;
    }
    FOR_EACH (struct seat, seat, seats)
        describe(whatif, seat, coupling->cause);
    whatif_undo(whatif, mark);
    arena_free(&arena);
    return certain.is_least ? FILL_LEAST : FILL_EXACT;
}

enum fill_outcome fill(struct whatif *whatif, seat_list seats, str_list *not_checked)
{
    FOR_EACH (struct seat, seat, seats) {
        seat->first = schedule_try(whatif, seat->node, seat->pod, not_checked);
        seat->count = amount_of(0);
        seat->obstacles = seat->first.obstacles;
        seat->reasons = schedule_reasons(whatif, whatif->arena, &seat->first);
    }
    /* Only a manifest has rules that couple, and its pod is that of every seat. */
    struct coupling coupling =
        seats.len ? schedule_coupling(whatif, seats.items[0].pod) : (struct coupling){0};
    if (coupling.cause)
        return fill_together(whatif, seats, &coupling);
    FOR_EACH (struct seat, seat, seats)
        fill_together(whatif, (seat_list){seat, 1}, &coupling);
    return FILL_EXACT;
}
