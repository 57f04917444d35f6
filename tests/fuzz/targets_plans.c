/* From objects to plans, and to what differs between a cluster and itself. */
#include "question/diff.h"
#include "question/plan_room.h"
#include "question/report.h"
#include "render/plan.h"
#include "tests/fuzz/fuzz.h"

static void require_sound_plan(struct answer *answer, struct move_plan plan)
{
    REQUIRE(plan.is_feasible || plan.steps.len == 0);
    FOR_EACH (const struct plan_entry, move, plan.moves) {
        REQUIRE(!plan.is_feasible || !str_list_has(plan.emptied_nodes, move->to));
        FOR_EACH (const struct plan_entry, blocked, plan.blocked)
            REQUIRE(blocked->pod != move->pod);
    }
    struct buf out = {0};
    render_plan(&out, &plan, plan_table(answer->arena, &answer->view, &plan),
                &(struct look){.width = 60});
    require_harmless(buf_finish(&out, answer->arena), "\n");
}

static void require_sound_answers(struct arena *arena, cluster_list clusters)
{
    const str_list none = {0};
    struct question_options options = {0};
    struct answer answer = ask_report(arena, clusters, &options);
    struct fit_question question = {.wanted = {.gpus = 1}, .replicas = amount_of(3)};
    require_sound_plan(&answer, ask_plan_room(&answer, &question, none));
    require_sound_plan(&answer, ask_plan_compact(&answer, INT64_MAX, none));
    if (answer.view.nodes.len)
        require_sound_plan(
            &answer,
            ask_plan_drain(&answer, (str_list){&answer.view.nodes.items->name, 1}, none, none));
    REQUIRE(
        ask_diff(&answer, &(struct diff_question){clusters, .is_same_cluster = true}).changes.len ==
        0);
    answer_free(&answer);
}

void fuzz_plans(struct arena *arena, struct str input)
{
    fuzz_clusters(arena, input, require_sound_answers);
}
