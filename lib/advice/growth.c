#include "advice/growth.h"

#include "model/eligibility.h"
#include "model/gaps.h"
#include "placement/resources.h"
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

/* The first node that is healthy, or else any whose GPUs are up. NULL if there is none. */
static struct node_info *model_of(const struct whatif *whatif, const struct node_group *group)
{
    struct node_info *model = NULL;
    FOR_EACH (const struct group_node, member, group->nodes) {
        struct node_info *node = whatif_node(whatif, member->node->meta.name);
        if (!node || !node->scheme || node->gpus->gpus_are_down)
            continue;
        if (gpu_node_is_ready(node->gpus) && !node->gpus->unhealthy_count.value)
            return node;
        model = model ? model : node;
    }
    return model;
}

/* A node like that one, as it would be on joining. */
static struct node new_node_like(struct arena *arena, const struct node *like)
{
    struct node node = {.allocatable = like->allocatable};
    VEC_PUSH(arena, &node.conditions, (struct condition){STR("Ready"), .status = STR("True")});
    VEC_PUSH(arena, &node.meta.labels, (struct pair){STR("kubernetes.io/os"), STR("linux")});
    FOR_EACH (const struct pair, label, like->meta.labels)
        if (!str_is(label->key, "kubernetes.io/hostname"))
            VEC_PUSH(arena, &node.meta.labels, *label);
    FOR_EACH (const struct taint, taint, like->taints)
        if (!taint_is_among(taint, passing_taints))
            VEC_PUSH(arena, &node.taints, *taint);
    return node;
}

static enum outcome try_new_node(struct whatif *whatif, struct arena *arena, struct node node,
                                 struct node_info *model, const struct pod_info *pod)
{
    struct node_info info = whatif_new_node(whatif, arena, &node, model);
    struct attempt attempt = schedule_try(whatif, &info, pod, NULL);
    return attempt_outcome(&attempt);
}

/* A template has no cards, so all that the pod requests is held against its capacity. */
static enum outcome try_template(struct whatif *whatif, struct arena *arena,
                                 const struct template_node *template, const struct pod_info *info)
{
    bool has_claims = info->pod->claims.len, names_a_gpu = false;
    if (!template->has_gpus || (has_claims && !template->dra_driver.len))
        return OUTCOME_REFUSED;

    struct node node = new_node_like(arena, &template->node);
    node.allocatable = (pair_list){0};
    FOR_EACH (const struct resource_request, request, info->resources) {
        bool is_extended = str_has_any_of(request->name, "/");
        struct str offered = pairs_get(template->node.capacity, request->name);
        if (!resource_amount(template->node.capacity, request->name).value)
            offered = template->is_unread || (!template->is_sized && !is_extended) ? STR("unknown")
                                                                                   : STR("0");
        VEC_PUSH(arena, &node.allocatable, (struct pair){request->name, offered});
        names_a_gpu |= is_extended;
    }
    struct pod_info plain = *info;
    plain.schemes.len = 0;
    plain.needs_gpu = false;
    enum outcome outcome = try_new_node(whatif, arena, node, NULL, &plain);
    bool is_whole = !has_claims && pod_resource_names(arena, info->pod).len < MAX_POD_RESOURCES;
    return outcome == OUTCOME_FITS && !(is_whole && names_a_gpu) ? OUTCOME_UNKNOWN : outcome;
}

static enum outcome try_group(struct whatif *whatif, const struct node_group *group,
                              const struct pod_info *pod)
{
    struct node_info *model = model_of(whatif, group);
    struct arena arena = {0};
    enum outcome outcome =
        model ? try_new_node(whatif, &arena, new_node_like(&arena, model->node), model, pod)
              : try_template(whatif, &arena, &group->template_node, pod);
    arena_free(&arena);
    return outcome;
}

/* A template does not tell how much memory its cards have, nor how they will be shared. */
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
        str_list_add(arena, remarks, "%sA new node of group %.*s %s hold such a pod, %s.", lead.ptr,
                     STR_ARG(opening->group->short_name), opening->is_certain ? "would" : "might",
                     outlook(arena, opening->group).ptr);
    }
    if (openings.len > GROUPS_TOLD)
        str_list_add(arena, remarks, "%sSo might a node of %s.", lead.ptr,
                     format_count(arena, openings.len - GROUPS_TOLD, "more group").ptr);
    if (openings.len == 0 && knows_any_bounds(survey))
        str_list_add(arena, remarks,
                     "%sNo known node group would add a node that holds such a pod.", lead.ptr);
}

void growth_explain(const struct group_survey *survey, struct diagnosis *diagnosis)
{
    struct whatif *whatif = diagnosis->whatif;
    const struct pod_info *info = diagnosis->info;
    if (!info->schemes.len || info->pod->node_name.len || info->pod->meta.defect.len ||
        diagnosis->verdict == VERDICT_WRONG_SCHEDULER || attempts_find(diagnosis->attempts, 0, ~0U))
        return;
    opening_list openings = {0};
    FOR_EACH (struct node_group *const, group, survey->groups)
        add_opening(whatif->arena, &openings, *group, try_group(whatif, *group, info));
    add_remarks(whatif->arena, survey, STR(""), openings, &diagnosis->remarks);
    gaps_add(whatif->arena, &diagnosis->not_checked, survey->gaps);
}

/* A request in flags is spelt in another way for each scheme, so each node has had its own pod. */
static const struct pod_info *pod_tried_on(const struct fit *fit, const struct node_info *node)
{
    FOR_EACH (struct fit_option *const, option, fit->options)
        FOR_EACH (const struct attempt, attempt, (*option)->attempts)
            if (attempt->node == node)
                return attempt->pod;
    return NULL;
}

void growth_fit(const struct group_survey *survey, struct whatif *whatif, bool names_contexts,
                struct fit *fit)
{
    struct arena *arena = whatif->arena;
    const struct pod_info *of_manifest = fit_admitted_manifest(fit, whatif);
    if (fit->question->manifest.pod && !of_manifest)
        return;
    opening_list openings = {0};
    FOR_EACH (struct node_group *const, group, survey->groups) {
        const struct node_info *model = model_of(whatif, *group);
        const struct pod_info *info = model ? pod_tried_on(fit, model) : of_manifest;
        if (info)
            add_opening(arena, &openings, *group, try_group(whatif, *group, info));
        else if (!model)
            add_opening(arena, &openings, *group,
                        try_request(&(*group)->template_node, &fit->question->wanted));
    }
    struct str lead =
        names_contexts ? str_format(arena, "[%.*s] ", STR_ARG(survey->context)) : STR("");
    add_remarks(arena, survey, lead, openings, &fit->remarks);
    gaps_add(arena, &fit->not_checked, survey->gaps);
}
