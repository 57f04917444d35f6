#include "question/by.h"

#include "question/queues.h"

void by_needs(struct arena *arena, struct read_set *read_set, enum dimension dimension)
{
    if (dimension == BY_QUEUE)
        all_queues_needs(arena, read_set);
    if (dimension == BY_NAMESPACE_LABEL)
        VEC_PUSH(arena, &read_set->needs,
                 (struct needs){.api_resources = {&namespace_list, 1}, .always_lists = true});
}

struct str queue_of_pod(const struct grouping *grouping, const struct snapshot *snapshot,
                        const struct pod *pod)
{
    struct answer *answer = grouping->context;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        if ((*cluster)->common.snapshot != snapshot)
            continue;
        const struct job *job = jobs_of_pod(answer_jobs(answer, *cluster), pod);
        answer->view.is_partial |= answer_jobs(answer, *cluster)->may_be_more;
        if (job)
            return queues_ticket(answer_queues(answer, *cluster), job)->queue_name;
    }
    return (struct str){0};
}

/* Pods come cluster by cluster, so one set of labels at a time will do. */
struct labelling {
    struct answer *answer;
    struct namespaces namespaces;
    bool has_warned;
};

static void warn_of_namespaces(struct answer *answer, const struct snapshot *snapshot)
{
    struct list_status list = snapshot_list(snapshot, namespace_list.name);
    answer->view.is_partial = true;
    VEC_PUSH(answer->arena, &answer->view.notices,
             (struct notice){
                 NOTICE_PARTIAL, snapshot->context,
                 .message = str_format(answer->arena, "the labels of namespaces are unknown: %.*s",
                                       STR_ARG(str_or(list.reason, STR("the input lacks them"))))});
}

static struct str namespace_label_of(const struct grouping *grouping,
                                     const struct snapshot *snapshot, const struct pod *pod)
{
    struct labelling *labelling = grouping->context;
    struct answer *answer = labelling->answer;
    if (labelling->namespaces.snapshot != snapshot) {
        map_free(&labelling->namespaces.labels);
        *labelling = (struct labelling){answer, .namespaces = {snapshot, .arena = answer->arena}};
    }
    const pair_list *labels = namespace_labels(&labelling->namespaces, pod->meta.namespace);
    if (!labels && !labelling->has_warned)
        warn_of_namespaces(answer, snapshot);
    labelling->has_warned |= !labels;
    return labels ? pairs_get(*labels, grouping->label_key) : STR("");
}

static struct sum all_allocated(const struct answer *answer, subtotal_list shown)
{
    struct filter filter = answer->options->filter;
    subtotal_list subtotals = shown;
    if (filter_narrows_pods(&filter)) {
        filter.pod_labels = (selector){0};
        filter.namespace = (struct str){0};
        struct ledger view = filter_view(answer->arena, &filter, answer->clusters);
        subtotals = subtotals_of(answer->arena, &view, (struct grouping){.dimension = BY_SCHEME});
    }
    struct sum all = {0};
    FOR_EACH (const struct subtotal, subtotal, subtotals)
        sum_merge(&all, subtotal->gpus);
    return all;
}

struct breakdown ask_by(struct answer *answer, struct grouping grouping)
{
    struct labelling labelling = {.answer = answer};
    if (grouping.dimension == BY_QUEUE) {
        grouping.name_of = queue_of_pod;
        grouping.context = answer;
    } else if (grouping.dimension == BY_NAMESPACE_LABEL) {
        grouping.name_of = namespace_label_of;
        grouping.context = &labelling;
    }
    subtotal_list subtotals = subtotals_of(answer->arena, &answer->view, grouping);
    map_free(&labelling.namespaces.labels);
    return (struct breakdown){subtotals, all_allocated(answer, subtotals)};
}
