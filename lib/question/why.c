#include "question/why.h"

#include "advice/cause.h"
#include "advice/opinion.h"
#include "base/version.h"

static pod_list pods_named(struct arena *arena, const struct snapshot *snapshot, struct str name)
{
    pod_list named = {0};
    object_list pods = snapshot_sorted(arena, snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i++)
        if (str_equal(pods.items[i]->name, name))
            VEC_PUSH(arena, &named, (const struct pod *)pods.items[i]);
    return named;
}

static const struct pod *pod_in(pod_list pods, struct str namespace)
{
    for (size_t i = 0; i < pods.len; i++)
        if (str_equal(pods.items[i]->meta.namespace, namespace))
            return pods.items[i];
    return NULL;
}

static void refuse_ambiguous(struct answer *answer, pod_list named)
{
    str_list keys = {0};
    for (size_t i = 0; i < named.len; i++)
        VEC_PUSH(answer->arena, &keys, named.items[i]->meta.key);
    err_record(&answer->failure, ERR_USAGE, "%zu pods are called \"%.*s\"", named.len,
               STR_ARG(named.items[0]->meta.name));
    err_advise(&answer->failure, "name one of %s", format_some(answer->arena, keys).ptr);
}

/* NULL if this cluster has none, or with a failure if it has several. */
static const struct pod *look_up(struct answer *answer, const struct snapshot *snapshot,
                                 struct pod_name wanted)
{
    if (wanted.namespace.len)
        return map_get(&snapshot->objects[KIND_POD],
                       pod_key(answer->arena, wanted.namespace, wanted.name));

    pod_list named = pods_named(answer->arena, snapshot, wanted.name);
    const struct pod *pod = pod_in(named, answer->options->filter.namespace);
    if (!pod)
        pod = pod_in(named, str_or(snapshot->home_namespace, STR("default")));
    if (!pod && named.len > 1)
        refuse_ambiguous(answer, named);
    return !pod && named.len == 1 ? named.items[0] : pod;
}

/* A controller's pods have its name, and then an ending that nobody remembers. */
static void advise_on_missing(struct answer *answer, struct pod_name wanted)
{
    str_list similar = {0};
    FOR_EACH (const struct waiting_pod, waiting, answer->view.waiting)
        if (str_starts_with(waiting->pod->meta.name, wanted.name))
            VEC_PUSH(answer->arena, &similar, waiting->pod->meta.key);
    if (str_is(wanted.namespace, "pod") || str_is(wanted.namespace, "pods"))
        err_advise(&answer->failure, "what comes before a / is a namespace; try 'why %.*s'",
                   STR_ARG(wanted.name));
    else if (similar.len)
        err_advise(&answer->failure, "did you mean %s?", format_some(answer->arena, similar).ptr);
    else
        err_advise(&answer->failure, "'" INVOCATION " why' lists those that wait\n"
                                     "if it was never created, 'fit -f MANIFEST' checks its quota");
}

static void refuse_missing(struct answer *answer, struct pod_name wanted)
{
    bool sees_all = true;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        sees_all &= snapshot_list((*cluster)->common.snapshot, POD_LIST).state == LIST_READ;
    struct str typed =
        wanted.namespace.len ? pod_key(answer->arena, wanted.namespace, wanted.name) : wanted.name;
    err_record(&answer->failure, ERR_ABSENT,
               "pod \"%.*s\" not found among those that wait or run on a GPU node%s",
               STR_ARG(typed), sees_all ? "" : ", though not all could be read");
    advise_on_missing(answer, wanted);
}

static pod_list pods_wanted(struct answer *answer, const struct snapshot *snapshot,
                            struct pod_name wanted)
{
    pod_list pods = {0};
    const struct pod *named = wanted.name.len ? look_up(answer, snapshot, wanted) : NULL;
    if (named)
        VEC_PUSH(answer->arena, &pods, named);
    FOR_EACH (const struct waiting_pod, waiting, answer->view.waiting)
        if (!wanted.name.len && waiting->snapshot == snapshot)
            VEC_PUSH(answer->arena, &pods, waiting->pod);
    return pods;
}

/* What the cards' rules left out cannot change a cause that lies elsewhere. */
static void drop_idle_caveats(const struct group_survey *survey, struct diagnosis *diagnosis)
{
    if (cause_is_beside_cards(diagnosis->cause))
        VEC_KEEP(struct str, gap, &diagnosis->not_checked, str_list_has(survey->gaps, *gap));
}

explanation_list ask_why(struct answer *answer, struct pod_name wanted)
{
    explanation_list explanations = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        pod_list pods = pods_wanted(answer, (*cluster)->common.snapshot, wanted);
        if (pods.len == 0)
            continue;
        struct group_survey survey = answer_survey(answer, *cluster);
        size_t first = explanations.len;
        explain_pods(answer_whatif(answer, *cluster), &survey, pods, &explanations);
        for (size_t i = first; i < explanations.len; i++)
            drop_idle_caveats(&survey, explanations.items[i]->diagnosis);
    }
    opinions_weigh(answer->arena, explanations);
    make_room(answer->arena, explanations);
    if (explanations.len || answer->failure.kind)
        return explanations;
    if (wanted.name.len)
        refuse_missing(answer, wanted);
    else
        answer_note(answer, "no pod %sis waiting for a GPU",
                    filter_narrows_pods(&answer->options->filter) ? "that matches the filters "
                    : answer->view.more_may_wait                  ? "in sight "
                                                                  : "");
    return explanations;
}
