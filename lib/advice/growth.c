#include "advice/growth.h"

#include "model/eligibility.h"
#include "model/gaps.h"
#include "text/units.h"

#define GROUPS_TOLD ((size_t)3)

/* A node gets these in the course of its life, so a new one has none. */
static const char *const passing_taints[] = {
    "node.kubernetes.io/*",
    "*ClusterAutoscaler",
    "*-taint.cluster-autoscaler.kubernetes.io",
    "karpenter.sh/disrupt*",
    NULL,
};

/* A group whose next node would hold the pod, or might. */
struct opening {
    const struct node_group *group;
    bool is_certain;
};

typedef VEC(struct opening) opening_list;

/* The first node that is sound, or else any whose GPUs are up. NULL if there is none. */
static struct host *sample_of(const struct placer *placer, const struct node_group *group)
{
    struct host *sample = NULL;
    FOR_EACH (const struct group_node, member, group->nodes) {
        struct host *host = placer_host(placer, member->node->meta.name);
        if (!host || host->node->gpus_are_down || !host->node->scheme)
            continue;
        if (gpu_node_is_ready(host->node) && !host->node->unhealthy_count.value)
            return host;
        sample = sample ? sample : host;
    }
    return sample;
}

/* By its labels and taints, as they would be on a new node like this one. */
static bool admits(struct arena *arena, const struct node *model, const struct pod *pod)
{
    struct node fresh = {.taints = {model->taints.items, model->taints.len}};
    VEC_PUSH(arena, &fresh.meta.labels, (struct pair){STR("kubernetes.io/os"), STR("linux")});
    FOR_EACH (const struct pair, label, model->meta.labels)
        if (!str_is(label->key, "kubernetes.io/hostname"))
            VEC_PUSH(arena, &fresh.meta.labels, *label);
    return eligibility_objections(arena, pod, &fresh, passing_taints).len == 0;
}

static enum outcome try_sample(struct placer *placer, struct host *host,
                               const struct applicant *applicant)
{
    struct attempt attempt = attempt_make(placer, host, applicant, NULL);
    if (!attempt.ask || attempt.obstacles & OBSTACLES_HOPELESS)
        return OUTCOME_REFUSED;
    FOR_EACH (const struct need, need, attempt.ask->needs)
        if (!need->is_gpu && !resource_is_unreported(host->node->node, need->resource) &&
            amount_exceeds(amount_of(need->amount),
                           host_supply(placer, host, need->resource)->allocatable))
            return OUTCOME_REFUSED;
    return attempt.obstacles & OBSTACLE_UNSIZED ? OUTCOME_UNKNOWN : OUTCOME_FITS;
}

static enum outcome try_template_node(struct arena *arena,
                                      const struct template_node *template_node,
                                      const struct pod *pod)
{
    if (pod->claims.len && !template_node->dra_driver.len)
        return OUTCOME_REFUSED;
    str_list names = pod_resource_names(arena, pod);
    bool is_certain = !pod->claims.len && names.len < MAX_POD_RESOURCES, names_a_gpu = false;
    FOR_EACH (const struct str, name, names) {
        struct amount wanted = pod_takes(pod, *name);
        struct amount offered = resource_amount(template_node->node.capacity, *name);
        bool is_extended = str_has_any_of(*name, "/");
        names_a_gpu |= is_extended && wanted.value;
        if (!offered.value &&
            (template_node->is_unread || (!template_node->is_sized && !is_extended)))
            is_certain = false;
        else if (!wanted.known || wanted.value > offered.value)
            return OUTCOME_REFUSED;
    }
    return is_certain && names_a_gpu ? OUTCOME_FITS : OUTCOME_UNKNOWN;
}

static enum outcome try_group(struct placer *placer, const struct node_group *group,
                              const struct applicant *applicant)
{
    struct host *sample = sample_of(placer, group);
    const struct node *model = sample ? sample->node->node : &group->template_node.node;
    struct arena scratch = {0};
    enum outcome outcome = OUTCOME_REFUSED;
    if ((sample || group->template_node.has_gpus) && admits(&scratch, model, applicant->pod))
        outcome = sample ? try_sample(placer, sample, applicant)
                         : try_template_node(&scratch, &group->template_node, applicant->pod);
    arena_free(&scratch);
    return outcome;
}

/* A blueprint does not tell how much memory its cards have, nor how they will be shared. */
static enum outcome try_request(const struct template_node *template_node,
                                const struct gpu_request *wanted)
{
    if (!template_node->has_gpus ||
        amount_exceeds(amount_of(wanted->gpus), template_node->gpu_count))
        return OUTCOME_REFUSED;
    return template_node->gpu_count.known && !wanted->mib.known ? OUTCOME_FITS : OUTCOME_UNKNOWN;
}

static void add_opening(struct arena *arena, opening_list *openings, const struct node_group *group,
                        enum outcome outcome)
{
    if (outcome != OUTCOME_REFUSED)
        VEC_PUSH(arena, openings, (struct opening){group, outcome == OUTCOME_FITS});
}

static struct str outlook(struct arena *arena, const struct node_group *group)
{
    if (group->obstacle.len)
        return str_format(arena, "but %s", group->obstacle.ptr);
    if (!group->addable_nodes.known)
        return STR("but whether the group can grow is not known");
    if (!group->addable_nodes.value)
        return str_format(arena, "but the group is at its maximum of %s",
                          format_count(arena, (size_t)group->max.value, "node").ptr);
    return str_format(arena, "and the group can grow by %s",
                      format_count(arena, (size_t)group->addable_nodes.value, "node").ptr);
}

static bool knows_any_bounds(const struct group_survey *survey)
{
    FOR_EACH (struct node_group *const, group, survey->groups)
        if ((*group)->has_gpus && (*group)->max.known)
            return true;
    return false;
}

/* Groups that can grow come first, and among equals those that are sure to hold the pod. */
static int compare_openings(const void *a, const void *b)
{
    const struct opening *first = a, *second = b;
    int order = COMPARE(!first->group->addable_nodes.value, !second->group->addable_nodes.value);
    if (order == 0)
        order = COMPARE(!first->is_certain, !second->is_certain);
    return order ? order : node_group_compare(&first->group, &second->group);
}

static void add_remarks(struct arena *arena, const struct group_survey *survey, struct str lead,
                        opening_list openings, str_list *remarks)
{
    VEC_SORT(&openings, compare_openings);
    for (size_t i = 0; i < MIN(openings.len, GROUPS_TOLD); i++) {
        const struct opening *opening = &openings.items[i];
        VEC_PUSH(arena, remarks,
                 str_format(arena, "%sA new node of group %.*s %s hold such a pod, %s.", lead.ptr,
                            STR_ARG(opening->group->short_name),
                            opening->is_certain ? "would" : "might",
                            outlook(arena, opening->group).ptr));
    }
    if (openings.len > GROUPS_TOLD)
        VEC_PUSH(arena, remarks,
                 str_format(arena, "%sSo might a node of %s.", lead.ptr,
                            format_count(arena, openings.len - GROUPS_TOLD, "more group").ptr));
    if (openings.len == 0 && knows_any_bounds(survey))
        VEC_PUSH(arena, remarks,
                 str_format(arena, "%sNo known node group would add a node that holds such a pod.",
                            lead.ptr));
}

void growth_explain(const struct group_survey *survey, struct diagnosis *diagnosis)
{
    struct placer *placer = diagnosis->placer;
    const struct applicant *applicant = diagnosis->applicant;
    if (!applicant->asks.len || applicant->pod->node_name.len || applicant->pod->meta.defect.len ||
        diagnosis->verdict == VERDICT_WRONG_SCHEDULER || attempts_first_fit(diagnosis->attempts))
        return;
    opening_list openings = {0};
    FOR_EACH (struct node_group *const, group, survey->groups)
        add_opening(placer->arena, &openings, *group, try_group(placer, *group, applicant));
    add_remarks(placer->arena, survey, STR(""), openings, &diagnosis->remarks);
    gaps_add(placer->arena, &diagnosis->not_checked, survey->gaps);
}

/* A wish is spelt in another way for each scheme, so each node has had its own applicant. */
static void index_attempts(const struct fit *fit, const struct placer *placer, struct map *by_node)
{
    FOR_EACH (struct fit_option *const, option, fit->options)
        FOR_EACH (struct attempt, attempt, (*option)->attempts)
            if (placer_host(placer, attempt->host->node->name) == attempt->host)
                map_put(by_node, attempt->host->node->name, attempt);
}

void growth_fit(const struct group_survey *survey, struct placer *placer, bool names_contexts,
                struct fit *fit)
{
    struct arena *arena = placer->arena;
    const struct pod *pod = fit->question->manifest.pod;
    const struct applicant *of_manifest = pod ? applicant_read(placer, pod, FROM_MANIFEST) : NULL;
    struct map attempts = {0};
    index_attempts(fit, placer, &attempts);

    opening_list openings = {0};
    FOR_EACH (struct node_group *const, group, survey->groups) {
        const struct host *sample = sample_of(placer, *group);
        const struct attempt *attempt = sample ? map_get(&attempts, sample->node->name) : NULL;
        const struct applicant *applicant = attempt ? attempt->applicant : of_manifest;
        if (applicant)
            add_opening(arena, &openings, *group, try_group(placer, *group, applicant));
        else if (!sample)
            add_opening(arena, &openings, *group,
                        try_request(&(*group)->template_node, &fit->question->wanted));
    }
    map_free(&attempts);
    struct str lead =
        names_contexts ? str_format(arena, "[%.*s] ", STR_ARG(survey->context)) : STR("");
    add_remarks(arena, survey, lead, openings, &fit->remarks);
    gaps_add(arena, &fit->not_checked, survey->gaps);
}
