#include "question/plan.h"

#include "history/period.h"
#include "plan/compact.h"
#include "plan/conclude.h"
#include "plan/drain.h"
#include "view/node_name.h"

void move_plan_needs(struct arena *arena, struct read_set *read_set)
{
    whatif_needs(arena, read_set);
    guards_needs(arena, read_set);
    read_set->judged.are_any = read_set->judged.are_jobs = true;
    read_set->wants_all_pods = true;
    queues_needs(arena, read_set);
}

const struct cluster *plan_cluster(struct answer *answer)
{
    if (answer->clusters.len == 1)
        return answer->clusters.items[0];
    err_record(&answer->failure, ERR_USAGE, "a plan is for one cluster, and there are %zu",
               answer->clusters.len);
    err_advise(&answer->failure, "choose one with --context, or save a snapshot of that one alone");
    return NULL;
}

struct board *plan_board(struct answer *answer, struct whatif *whatif, pod_list served)
{
    const struct cluster *cluster = answer->clusters.items[0];
    return board_open(
        whatif, queues_exist(whatif->snapshot) ? answer_queues(answer, cluster) : NULL, served);
}

struct move_plan plan_finish(struct answer *answer, struct move_plan plan, struct board *board,
                             str_list kubectl_flags)
{
    str_list flags = {0};
    const struct snapshot *snapshot = board->whatif->snapshot;
    VEC_PUSH_ALL(answer->arena, &flags, kubectl_flags);
    /* The current one may be another by the time that the steps are run. */
    if (snapshot->context.len)
        str_list_add(answer->arena, &flags, "--context=%.*s", STR_ARG(snapshot->context));
    plan_conclude(&plan, board, flags);
    if (snapshot->format_version && plan.steps.len)
        answer_note(answer, "the commands are for the cluster as it was at %s UTC",
                    format_minute(answer->arena, snapshot->now).ptr);
    board_close(board);
    answer->is_negative = !plan.is_feasible;
    return plan;
}

static bool find_node(struct answer *answer, const struct snapshot *snapshot, struct str *name)
{
    struct err *err = &answer->failure;
    if (!snapshot_node(snapshot, *name) &&
        !node_name_complete(answer->arena, &snapshot, 1, name, err))
        return false;
    if (snapshot_node(snapshot, *name))
        return true;
    if (snapshot_list(snapshot, NODE_LIST).state != LIST_READ)
        return err_set(err, ERR_ABSENT, "node \"%.*s\" not found, and not all nodes could be read",
                       STR_ARG(*name));
    err_record(err, ERR_ABSENT, "node \"%.*s\" not found", STR_ARG(*name));
    return err_hint(err, "the command 'nodes' lists the GPU nodes");
}

static bool find_nodes(struct answer *answer, const struct cluster *cluster, str_list *names)
{
    str_list found = {0};
    FOR_EACH (const struct str, typed, *names) {
        struct str name = *typed;
        if (!str_strip_prefix(&name, STR("node/")))
            str_strip_prefix(&name, STR("nodes/"));
        if (!find_node(answer, cluster->common.snapshot, &name))
            return false;
        str_list_add_once(answer->arena, &found, name);
    }
    *names = found;
    return true;
}

struct move_plan ask_plan_drain(struct answer *answer, str_list nodes, str_list next,
                                str_list kubectl_flags)
{
    const struct cluster *cluster = plan_cluster(answer);
    if (!cluster || !find_nodes(answer, cluster, &nodes) || !find_nodes(answer, cluster, &next))
        return (struct move_plan){0};
    struct board *board = plan_board(answer, answer_whatif(answer, cluster), (pod_list){0});
    return plan_finish(answer, plan_drain(board, nodes, next), board, kubectl_flags);
}

struct move_plan ask_plan_compact(struct answer *answer, int64_t most_moves, str_list kubectl_flags)
{
    const struct cluster *cluster = plan_cluster(answer);
    if (!cluster)
        return (struct move_plan){0};
    const struct filter *asked = &answer->options->filter;
    struct filter of_nodes = {
        .node_labels = asked->node_labels, .scheme = asked->scheme, .model = asked->model};
    struct ledger shown = filter_view(answer->arena, &of_nodes, answer->clusters);
    struct board *board = plan_board(answer, answer_whatif(answer, cluster), (pod_list){0});
    return plan_finish(answer, plan_compact(board, &shown, most_moves), board, kubectl_flags);
}
