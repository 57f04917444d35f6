#include "question/fit.h"

#include "advice/growth.h"
#include "fit/gate.h"
#include "fit/needs.h"

void fit_needs(struct arena *arena, struct read_set *read_set, const struct fit_question *question)
{
    placement_needs(arena, read_set);
    admission_needs(arena, read_set);
    read_set->judged.are_waiting = false;
    if (question->manifest)
        manifest_needs(arena, read_set, question->manifest);
}

static bool add_cluster(struct answer *answer, struct fit *fit, struct whatif *whatif,
                        struct queues *queues)
{
    if (!fit->question->manifest) {
        fit_add_cluster(fit, whatif, &answer->view, NULL);
        return true;
    }
    struct venue venue = {fit, whatif, &answer->view, answer_jobs(answer, &whatif->cluster),
                          queues};
    return gate_add_cluster(&venue, fit->question->manifest, &answer->failure);
}

static void conclude(struct fit *fit)
{
    if (fit->question->manifest) {
        gate_conclude(fit);
        return;
    }
    fit->is_counted = true;
    fit->requested = amount_or(fit->question->replicas, amount_of(1));
    fit->outcome = fit_outcome_by_count(fit);
}

struct fit fit_again(struct answer *answer, const struct fit_question *question,
                     struct whatif *whatif)
{
    struct fit fit = {.question = question};
    struct queues *queues = question->manifest ? answer_new_queues(answer, &whatif->cluster) : NULL;
    add_cluster(answer, &fit, whatif, queues);
    conclude(&fit);
    return fit;
}

/* A scheduler would give the pods any card of such a node. */
static void drop_mixed_nodes(struct answer *answer)
{
    size_t count = answer->view.nodes.len;
    VEC_KEEP(struct gpu_node, node, &answer->view.nodes,
             node->gpu_count.value <= (int64_t)node->gpus.len);
    if (answer->view.nodes.len < count)
        answer_note(answer, "left out: %s with cards of other models too",
                    format_count(answer->arena, count - answer->view.nodes.len, "node").ptr);
}

struct fit ask_fit(struct answer *answer, const struct fit_question *question)
{
    struct fit fit = {.question = question};
    if (answer->options->filter.model.len)
        drop_mixed_nodes(answer);
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        if (!add_cluster(answer, &fit, answer_whatif(answer, *cluster),
                         question->manifest ? answer_queues(answer, *cluster) : NULL))
            return fit;
    conclude(&fit);
    answer->is_negative = fit.outcome != OUTCOME_FITS;

    /* A filter may hide the very node that stands for its group. */
    if (!fit.is_counted || fit.count.value >= fit.requested.value ||
        filter_narrows_nodes(&answer->options->filter))
        return fit;
    FOR_EACH (struct whatif *const, whatif, answer->whatifs) {
        struct group_survey survey = answer_survey(answer, &(*whatif)->cluster);
        growth_fit(&survey, *whatif, answer->view.names_contexts, &fit);
    }
    return fit;
}
