#include "history/names.h"

#include "model/owners.h"
#include "model/pod_group.h"
#include "placement/pod_term.h"

/* A CronJob names its Job after the minute since 1970 at which that was due. It has done so since
 * 2021, and a date such as 20261130 is less. */
#define LEAST_CRON_MINUTE 26000000
#define CRON_MINUTE_DIGITS 8

/* How a pod or its Job names a queue of Kueue, KAI or Volcano. */
static const char *const queue_labels[] = {
    KUEUE_QUEUE_LABEL, "kueue.x-k8s.io/local-queue-name", KAI_QUEUE_LABEL,
    "runai/queue",     "volcano.sh/queue-name",
};

bool grouping_reads(const struct grouping *grouping, const struct past_metric *metric)
{
    enum dimension dimension = grouping->dimension;
    if (metric->fact == FACT_OWNER)
        return dimension == BY_WORKLOAD || (dimension == BY_QUEUE && metric->subject == OF_POD);
    if (metric->subject == OF_NAMESPACE)
        return dimension == BY_NAMESPACE_LABEL;
    return dimension == BY_QUEUE || (dimension == BY_LABEL && metric->subject == OF_POD);
}

str_list grouping_label_keys(struct arena *arena, const struct grouping *grouping)
{
    str_list keys = {0};
    for (size_t i = 0; i < COUNT_OF(queue_labels) && grouping->dimension == BY_QUEUE; i++)
        VEC_PUSH(arena, &keys, str_from(queue_labels[i]));
    if (grouping->label_key.len)
        VEC_PUSH(arena, &keys, grouping->label_key);
    return keys;
}

static const struct pod *present_pod(const struct naming *naming, const struct past_subject *pod)
{
    return (const struct pod *)snapshot_get(naming->snapshot, KIND_POD,
                                            pod_key(naming->arena, pod->namespace, pod->name));
}

static bool names_owner(const struct trace *trace)
{
    return trace && trace->item.len && !str_is(trace->item, "<none>");
}

/* Kubernetes writes the hash of a pod's template without vowels, so that it spells no word. */
static bool is_template_hash(struct str text)
{
    size_t len = text.len;
    while (str_take_one_of(&text, "bcdfghjklmnpqrstvwxz0123456789"))
        continue;
    return text.len == 0 && len >= 5 && len <= 10;
}

static struct owner owner_by_name(struct owner owner)
{
    struct str stem, ending;
    str_cut_last(owner.name, '-', &stem, &ending);
    if (str_is(owner.kind, "ReplicaSet") && is_template_hash(ending))
        return (struct owner){.kind = STR("Deployment"), .name = stem};
    if (str_is(owner.kind, "Job") && ending.len == CRON_MINUTE_DIGITS &&
        amount_parse(ending).value >= LEAST_CRON_MINUTE)
        return (struct owner){.kind = STR("CronJob"), .name = stem};
    return owner;
}

static struct owner owner_above(const struct naming *naming, struct str namespace,
                                struct owner owner, size_t step)
{
    if (!str_matches_any(owner.kind, PATTERNS("ReplicaSet", "Job")))
        return owner;
    enum subject_kind kind = str_is(owner.kind, "Job") ? OF_JOB : OF_REPLICA_SET;
    const struct trace *above = subject_says(
        window_find(naming->window, kind, namespace, owner.name), FACT_OWNER, STR(""), step);
    if (!above)
        return owner_by_name(owner);
    return names_owner(above) ? (struct owner){.kind = above->part, .name = above->item} : owner;
}

static struct row_name workload_name(const struct naming *naming, const struct past_subject *pod,
                                     size_t step)
{
    const struct trace *told = subject_says(pod, FACT_OWNER, STR(""), step);
    const struct pod *present = present_pod(naming, pod);
    const struct owner *own = present ? main_owner(&present->meta) : NULL;
    struct owner owner = {.kind = STR("Pod"), .name = pod->name};
    if (present && (!told || (own && str_equal(own->name, told->item))))
        owner = workload_of(NULL, present);
    else if (names_owner(told))
        owner = (struct owner){.kind = told->part, .name = told->item};
    owner = owner_above(naming, pod->namespace, owner, step);
    return (struct row_name){
        str_format(naming->arena, "%.*s/%.*s/%.*s", STR_ARG(pod->namespace), STR_ARG(owner.kind),
                   STR_ARG(owner.name)),
        .is_unproven = !told && !present,
    };
}

/* Another pod may have had the name and the label earlier in the day, so only the step counts. */
static struct str label_in_series(const struct naming *naming, const struct past_subject *subject,
                                  size_t step)
{
    str_list keys = grouping_label_keys(naming->arena, naming->grouping);
    const struct trace *listed = subject_says(subject, FACT_LABEL, STR(""), step);
    bool is_there = listed && has_step(listed->steps, step);
    FOR_EACH (const struct str, key, keys) {
        const struct trace *label = subject_says(subject, FACT_LABEL, *key, step);
        if (label && (has_step(label->steps, step) || !is_there))
            return label->item;
    }
    return STR("");
}

/* Where the series have the label for some, its lack means something. */
static bool is_listed(const struct naming *naming, const struct past_subject *subject)
{
    return naming->window->has_row_labels && subject_says(subject, FACT_LABEL, STR(""), 0);
}

static struct row_name queue_name(const struct naming *naming, const struct past_subject *pod,
                                  size_t step)
{
    const struct trace *owner = subject_says(pod, FACT_OWNER, STR("Job"), step);
    const struct past_subject *job =
        owner ? window_find(naming->window, OF_JOB, pod->namespace, owner->item) : NULL;
    struct str name =
        str_or(label_in_series(naming, pod, step), label_in_series(naming, job, step));
    const struct pod *present = present_pod(naming, pod);
    if (name.len == 0 && present)
        name = naming->grouping->name_of(naming->grouping, naming->snapshot, present);
    return (struct row_name){name, .is_unproven = !name.len && !present && !is_listed(naming, pod)};
}

static struct row_name label_name(const struct naming *naming, const struct past_subject *subject,
                                  size_t step, struct row_name today)
{
    struct str value = label_in_series(naming, subject, step);
    if (value.len || is_listed(naming, subject))
        return (struct row_name){.text = value};
    return today;
}

static struct row_name pod_label_name(const struct naming *naming, const struct past_subject *pod,
                                      size_t step)
{
    const struct pod *present = present_pod(naming, pod);
    struct row_name today = {.is_unproven = !present};
    if (present)
        today.text = pairs_get(present->meta.labels, naming->grouping->label_key);
    return label_name(naming, pod, step, today);
}

static struct row_name namespace_label_name(const struct naming *naming, struct str namespace,
                                            size_t step)
{
    const struct unstructured *present =
        snapshot_object(naming->snapshot, namespace_list.name, STR(""), namespace);
    const struct doc *body = present ? unstructured_body(naming->arena, &present->meta) : NULL;
    const struct doc *label =
        doc_member(doc_get(body, "metadata.labels"), naming->grouping->label_key);
    return label_name(naming, window_find(naming->window, OF_NAMESPACE, STR(""), namespace), step,
                      (struct row_name){doc_text(label), .is_unproven = !present});
}

struct row_name row_name_of(const struct naming *naming, const struct past_subject *pod,
                            size_t step, const struct stake *stake)
{
    switch (naming->grouping->dimension) {
    case BY_NAMESPACE:
        return (struct row_name){.text = pod->namespace};
    case BY_MODEL:
        return (struct row_name){.text = stake->model};
    case BY_SCHEME:
        return (struct row_name){.text = str_from(stake->scheme)};
    case BY_WORKLOAD:
        return workload_name(naming, pod, step);
    case BY_QUEUE:
        return queue_name(naming, pod, step);
    case BY_LABEL:
        return pod_label_name(naming, pod, step);
    case BY_NAMESPACE_LABEL:
        break;
    }
    return namespace_label_name(naming, pod->namespace, step);
}
