#include "plan/conclude.h"

#include "model/gaps.h"
#include "plan/aftermath.h"
#include "plan/steps.h"
#include "text/units.h"

struct plan_entry entry_of(const struct tenant *tenant)
{
    return (struct plan_entry){tenant->pod, tenant->home->node->name, tenant->portion,
                               .running_seconds = tenant->running_seconds};
}

static int compare_indices(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* For one that has just moved. */
static struct plan_entry move_of(struct arena *arena, const struct tenant *tenant)
{
    struct plan_entry move = entry_of(tenant);
    const struct pod_binding *binding = tenant->binding;
    move.to = tenant->host->node->name;
    if (!binding->cards || !gpu_node_has_indices(binding->cards->node))
        return move;
    FOR_EACH (const struct card_grant, grant, binding->grants->cards)
        VEC_PUSH(arena, &move.to_gpus, grant->index);
    VEC_SORT(&move.to_gpus, compare_indices);
    VEC_KEEP(int64_t, index, &move.to_gpus, index == move.to_gpus.items || *index != index[-1]);
    return move;
}

void plan_remark_on(struct move_plan *plan, struct arena *arena, str_list names, const char *fact)
{
    if (names.len)
        str_list_add(arena, &plan->remarks, "%s: %s.", fact, format_some(arena, names).ptr);
}

static void remark_on_hops(struct move_plan *plan, struct arena *arena, hop_list hops)
{
    str_list shrinking = {0}, changing = {0}, stuck = {0}, awaited = {0};
    FOR_EACH (const struct hop, hop, hops) {
        const struct tenant *tenant = hop->tenant;
        struct str key = tenant->pod->meta.key;
        if (!node_is_ready(tenant->home->node->node))
            VEC_PUSH(arena, &stuck, key);
        else if (!hop->to)
            VEC_PUSH(arena, &awaited, key);
        if (!hop->to || !tenant->needs_gpu)
            continue;
        if (tenant_gets_less(tenant, hop->to, tenant->binding))
            VEC_PUSH(arena, &shrinking, key);
        else if (hop->to->model != tenant->home->model)
            VEC_PUSH(arena, &changing, key);
    }
    plan_remark_on(plan, arena, shrinking, "Would get less GPU memory, and may not run in it");
    plan_remark_on(plan, arena, changing, "Would get another model of card");
    plan_remark_on(plan, arena, awaited, "Terminating already");
    plan_remark_on(plan, arena, stuck, "Stays Terminating while its node is not ready");
}

static void note_gaps(struct move_plan *plan, struct board *board, hop_list hops)
{
    if (plan->moves.len)
        gaps_add(board->arena, &plan->not_checked,
                 guards_not_checked(board->arena, &board->permits.guards));
    FOR_EACH (const struct hop, hop, hops) {
        if (!hop->to)
            continue;
        if (hop->tenant->needs_old_quota)
            gaps_format(board->arena, &plan->not_checked,
                        "whether a workload without GPUs waits for the quota of %.*s",
                        STR_ARG(hop->tenant->pod->meta.namespace));
        if (job_is_out_of_sight(board->whatif->snapshot, hop->tenant->pod))
            gaps_format(board->arena, &plan->not_checked, "the retries of Jobs that were not read");
        if (queue_is_out_of_sight(board->whatif->snapshot, hop->tenant->pod))
            gaps_format(board->arena, &plan->not_checked, "queues that were not read");
    }
}

static int compare_entries(const void *a, const void *b)
{
    const struct plan_entry *first = a, *second = b;
    return meta_compare(&first->pod->meta, &second->pod->meta);
}

void plan_conclude(struct move_plan *plan, struct board *board, str_list kubectl_flags)
{
    struct arena *arena = board->arena;
    hop_list hops = board_hops(board, arena, 0);
    board_undo(board, 0);
    board->not_checked = &plan->not_checked;
    struct script script =
        plan->is_feasible ? script_open(plan, board, hops, kubectl_flags) : (struct script){0};
    FOR_EACH (const struct hop, hop, hops) {
        if (plan->is_feasible)
            script_add(&script, *hop);
        board_hop(board, *hop);
        if (hop->to)
            VEC_PUSH(arena, &plan->moves, move_of(arena, hop->tenant));
    }
    board->not_checked = NULL;
    if (plan->is_feasible) {
        script_close(&script);
        plan_add_aftermath(plan, board);
    }
    plan->context = board->whatif->snapshot->context;
    VEC_SORT(&plan->blocked, compare_entries);
    bool are_all_doubts = plan->blocked.len && !plan->is_feasible;
    FOR_EACH (const struct plan_entry, entry, plan->blocked)
        are_all_doubts &= entry->guard == GUARD_UNCHECKED;
    plan->is_in_doubt |= are_all_doubts;
    remark_on_hops(plan, arena, hops);
    note_gaps(plan, board, hops);
}
