#include "question/fit.h"

#include "advice/growth.h"

void fit_needs(struct arena *arena, struct read_set *read_set)
{
    placement_needs(arena, read_set);
    admission_needs(arena, read_set);
    read_set->judged.are_waiting = false;
}

struct fit ask_fit(struct answer *answer, const struct fit_question *question)
{
    struct fit fit = {.question = question};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        fit_add_cluster(&fit, answer_whatif(answer, *cluster), &answer->view);
    answer->is_negative = fit.count.value < question->requested;

    /* A filter may hide the very node that stands for its group. */
    if (!answer->is_negative || filter_narrows_nodes(&answer->options->filter))
        return fit;
    FOR_EACH (struct whatif *const, whatif, answer->whatifs) {
        struct group_survey survey = answer_survey(answer, &(*whatif)->cluster);
        growth_fit(&survey, *whatif, answer->view.names_contexts, &fit);
    }
    return fit;
}
