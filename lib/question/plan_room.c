#include "question/plan_room.h"

#include "fit/queueing.h"
#include "fit/rollout.h"
#include "model/gaps.h"
#include "plan/room.h"
#include "question/fit.h"
#include "text/units.h"

/* Whoever describes a pod that waits already means that one. */
static void serve_the_alike(struct need *need, struct whatif *whatif, const struct ledger *ledger,
                            const struct fit *fit)
{
    const struct pod *first = NULL;
    FOR_EACH (const struct waiting_pod, waiting, ledger->waiting) {
        const struct pod_info *info = whatif_pod(whatif, waiting->pod);
        bool is_alike = false;
        FOR_EACH (struct fit_option *const, option, fit->options)
            is_alike = is_alike || asks_alike(whatif->arena, (*option)->info, info);
        if (!is_alike)
            continue;
        VEC_PUSH(whatif->arena, &need->served, waiting->pod);
        first = first && pod_compare_turns(first, waiting->pod) <= 0 ? first : waiting->pod;
    }
    if (first)
        str_list_add(whatif->arena, &need->remarks,
                     "%.*s waits for the same, and would get the room before a new pod.",
                     STR_ARG(first->meta.key));
}

static struct need need_of_request(const struct answer *answer, struct whatif *whatif,
                                   const struct fit *fit)
{
    struct arena *arena = whatif->arena;
    struct party party = {.count = fit->requested.value};
    party.guest.by_node = arena_array(arena, whatif->nodes.len, sizeof(struct pod_info *));
    FOR_EACH (struct fit_option *const, option, fit->options)
        FOR_EACH (const struct attempt, attempt, (*option)->attempts)
            party.guest.pod = party.guest.by_node[attempt->node->index] = (*option)->info;

    struct need need = {.subject = str_format(arena, "%s with %s",
                                              format_count(arena, (size_t)party.count, "pod").ptr,
                                              gpu_request_text(arena, &fit->question->wanted).ptr)};
    if (party.guest.pod)
        VEC_PUSH(arena, &need.parties, party);
    serve_the_alike(&need, whatif, answer->clusters.items[0]->common.ledger, fit);
    return need;
}

/* In a rollout, new pods take the room of old ones, so that one place may be all that it lacks. */
static void add_submission(struct need *need, const struct ledger *shown,
                           const struct submission *submission, bool reuses_room)
{
    struct whatif *whatif = submission->whatif;
    int64_t placed = 0;
    FOR_EACH (const struct pod *const, pod, submission->old) {
        VEC_PUSH(whatif->arena, (*pod)->node_name.len ? &need->running : &need->served, *pod);
        placed += reuses_room && (*pod)->node_name.len;
    }
    FOR_EACH (const struct role, role, submission->roles) {
        int64_t count =
            placed ? MAX(role->count - placed, 0) + submission->needs_surge : role->count;
        if (role->count)
            VEC_PUSH(whatif->arena, &need->parties,
                     (struct party){guest_within(whatif, shown, role->info), MAX(count, 1)});
    }
}

static struct need need_of_manifest(struct answer *answer, struct whatif *whatif,
                                    const struct fit *fit, bool reuses_room)
{
    const struct fit_question *question = fit->question;
    struct queues *queues = answer_new_queues(answer, &whatif->cluster);
    struct need need = {.subject = fit->workloads.len == 1 ? fit->workloads.items[0].title
                                                           : STR("the manifest")};
    FOR_EACH (const struct manifest_workload, source, question->manifest->workloads) {
        struct submission *submission = submission_open(
            whatif, source,
            str_or(source->meta.namespace, fit_namespace(question, whatif->snapshot)));
        if (source->stage == STAGE_OTHER || !submission_needs_gpu(submission))
            continue;
        FOR_EACH (struct role, role, submission->roles)
            if (question->replicas.known && role->info->needs_gpu)
                role->count = question->replicas.value, submission->has_own_count = true;
        rollout_prepare(submission);
        queueing_submit(submission, queues->jobs, queues);
        if (!submission->is_barred)
            add_submission(&need, &answer->view, submission, reuses_room);
    }
    return need;
}

/* Why `fit` does not say yes, as far as that is more than a lack of room. */
static void heed_fit(struct move_plan *plan, struct arena *arena, const struct fit *fit)
{
    FOR_EACH (const struct fit_workload, workload, fit->workloads)
        if (workload->outcome == fit->outcome && workload->reason.len && plan->reason.len == 0)
            plan->reason = fit->workloads.len == 1
                               ? workload->reason
                               : str_format(arena, "of %.*s, %.*s", STR_ARG(workload->title),
                                            STR_ARG(workload->reason));
    plan->reason = str_or(plan->reason, STR("more than room stands in its way"));
    gaps_add(arena, &plan->remarks, fit->remarks);
}

/* Leaves the moves on the board only if the plan is feasible. */
static struct move_plan seek_room(struct answer *answer, struct board *board, struct need need,
                                  const struct fit *before,
                                  struct move_plan (*search)(struct board *, const struct need *))
{
    struct move_plan plan = {GOAL_ROOM, .subject = need.subject, .is_feasible = true};
    if (need.parties.len && before->outcome != OUTCOME_FITS)
        plan = search(board, &need);
    struct fit fit =
        board_mark(board) ? fit_again(answer, before->question, board->whatif) : *before;
    gaps_add(board->arena, &plan.not_checked, fit.not_checked);
    if (plan.is_feasible && fit.outcome != OUTCOME_FITS) {
        plan =
            (struct move_plan){GOAL_ROOM, .subject = need.subject, .not_checked = plan.not_checked};
        heed_fit(&plan, board->arena, &fit);
        board_undo(board, 0);
    }
    return plan;
}

/* Which old pods have left by when is up to the strategy, and only `fit` knows that. So this tries
 * from the least room that a rollout could need to the most. */
static struct move_plan seek_room_to_roll(struct answer *answer, struct board *board,
                                          struct need lean, const struct fit *fit)
{
    struct need full = need_of_manifest(answer, board->whatif, fit, false);
    struct move_plan plan = seek_room(answer, board, full, fit, plan_room_in_place);
    plan = plan.is_feasible ? plan : seek_room(answer, board, lean, fit, plan_room);
    if (plan.is_feasible || plan.blocked.len)
        return plan;
    struct move_plan ample = seek_room(answer, board, full, fit, plan_room);
    return ample.is_feasible ? ample : plan;
}

struct move_plan ask_plan_room(struct answer *answer, const struct fit_question *question,
                               str_list kubectl_flags)
{
    struct fit fit = plan_cluster(answer) ? ask_fit(answer, question) : (struct fit){0};
    if (!fit.question || answer->failure.kind)
        return (struct move_plan){0};
    struct whatif *whatif = answer->whatifs.items[answer->whatifs.len - 1];
    struct need need = question->manifest ? need_of_manifest(answer, whatif, &fit, true)
                                          : need_of_request(answer, whatif, &fit);
    struct board *board = plan_board(answer, whatif, need.served);
    struct move_plan plan = need.running.len ? seek_room_to_roll(answer, board, need, &fit)
                                             : seek_room(answer, board, need, &fit, plan_room);
    if (need.parties.len == 0 && !question->manifest && fit.remarks.len == 0)
        plan.reason = STR("no node is known to offer such GPUs");
    return plan_finish(answer, plan, board, kubectl_flags);
}
