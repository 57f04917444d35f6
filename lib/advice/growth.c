#include "advice/growth.h"

#include "model/eligibility.h"
#include "model/gaps.h"
#include "placement/sweep.h"
#include "text/units.h"

#define GROUPS_TOLD ((size_t)3)
#define MAX_ZONES 8

#define NEW_NAME "(new)" /* which no node or label can have */

/* A node gets these in the course of its life, so a new one has none. */
static const char *const passing_taints[] = {
    "node.kubernetes.io/*",
    "*ClusterAutoscaler",
    "*-taint.cluster-autoscaler.kubernetes.io",
    "karpenter.sh/disrupt*",
    NULL,
};

static const char *const zone_labels[] = {"topology.kubernetes.io/zone",
                                          "failure-domain.beta.kubernetes.io/zone", NULL};

/* A group with GPUs, and a new node for each zone in which it has a node to copy. */
struct prospect {
    const struct node_group *group;
    VEC(struct node_info *) nodes;
    size_t first; /* of those, in the lineup */
};

/* A group whose next node would hold the pod, or might. */
struct opening {
    const struct node_group *group;
    bool is_certain;
    struct str zone; /* if not all of its zones would do: the first that does */
};

typedef VEC(struct opening) opening_list;

static struct str zone_of(const struct node *node)
{
    struct str zone = {0};
    for (const char *const *key = zone_labels; *key && zone.len == 0; key++)
        zone = pairs_get(node->meta.labels, str_from(*key));
    return zone;
}

/* Storage drivers name the node in labels of their own, to which local volumes are tied. */
static bool names_node(const struct pair *label, const struct node *node)
{
    return str_matches_any(label->key,
                           PATTERNS("*/node", "*/nodename", "*/nodeid", "*/hostname")) &&
           (str_equal(label->value, node->meta.name) ||
            str_equal(label->value, pairs_get(node->meta.labels, STR(HOSTNAME_LABEL))));
}

/* A node like that one, as it would be on joining. The last label of a name is what counts. */
static struct node *new_node_like(struct arena *arena, const struct node *like)
{
    struct node *node = ARENA_NEW(arena, struct node);
    *node = (struct node){.meta.name = STR(NEW_NAME), .allocatable = like->allocatable};
    VEC_PUSH(arena, &node->conditions, (struct condition){STR("Ready"), .status = STR("True")});
    VEC_PUSH(arena, &node->meta.labels, (struct pair){STR("kubernetes.io/os"), STR("linux")});
    VEC_PUSH(arena, &node->meta.labels, (struct pair){STR(HOSTNAME_LABEL), STR(NEW_NAME)});
    FOR_EACH (const struct pair, label, like->meta.labels)
        VEC_PUSH(arena, &node->meta.labels,
                 (struct pair){label->key, names_node(label, like) ? STR(NEW_NAME) : label->value});
    FOR_EACH (const struct taint, taint, like->taints)
        if (!taint_is_among(taint, passing_taints))
            VEC_PUSH(arena, &node->taints, *taint);
    return node;
}

static void add_zone(const struct whatif *whatif, struct prospect *prospect,
                     struct node_info *model)
{
    struct str zone = zone_of(model->node);
    FOR_EACH (struct node_info *const, node, prospect->nodes)
        if (str_equal(zone_of((*node)->node), zone))
            return;
    struct arena *arena = whatif->arena;
    if (prospect->nodes.len < MAX_ZONES)
        VEC_PUSH(arena, &prospect->nodes,
                 whatif_new_node(whatif, arena, new_node_like(arena, model->node), model));
}

/* Copies the first node of each zone that is healthy, or else any whose GPUs are up. */
static struct prospect prospect_of(const struct whatif *whatif, const struct node_group *group)
{
    struct prospect prospect = {.group = group};
    for (int wants_health = 1; wants_health >= 0; wants_health--) {
        FOR_EACH (const struct group_node, member, group->nodes) {
            struct node_info *node = whatif_node(whatif, member->node->meta.name);
            if (node && node->scheme && !node->gpus->gpus_are_down &&
                wants_health ==
                    (gpu_node_is_ready(node->gpus) && !node->gpus->unhealthy_count.value))
                add_zone(whatif, &prospect, node);
        }
    }
    return prospect;
}

static void prepare(struct growth *growth)
{
    const struct whatif *whatif = growth->whatif;
    FOR_EACH (struct node_group *const, group, growth->survey->groups)
        if ((*group)->has_gpus)
            VEC_PUSH(whatif->arena, &growth->prospects, prospect_of(whatif, *group));
    FOR_EACH (struct prospect, prospect, growth->prospects) {
        prospect->first = growth->lineup.nodes.len;
        VEC_PUSH_ALL(whatif->arena, &growth->lineup.nodes, prospect->nodes);
    }
    str_list seen = {0};
    FOR_EACH (const struct node_info, node, whatif->nodes) {
        struct str zone = node->node ? zone_of(node->node) : STR("");
        if (zone.len && seen.len < MAX_ZONES && !str_list_has(seen, zone)) {
            VEC_PUSH(whatif->arena, &seen, zone);
            VEC_PUSH(whatif->arena, &growth->zones, node->node);
        }
    }
    growth->is_prepared = true;
}

static enum outcome try_node(struct whatif *whatif, struct node_info *node,
                             const struct pod_info *pod)
{
    struct attempt attempt = schedule_try(whatif, node, pod, NULL);
    return attempt_outcome(&attempt);
}

/* A template that names no zone makes a node that has one all the same. */
static bool fits_in_every_zone(const struct growth *growth, struct arena *arena,
                               const struct node *node, const struct pod_info *pod)
{
    FOR_EACH (const struct node *const, sample, growth->zones) {
        struct node *placed = new_node_like(arena, node);
        FOR_EACH (const struct pair, label, (*sample)->meta.labels)
            if (str_matches_any(label->key, zone_labels))
                VEC_PUSH(arena, &placed->meta.labels, *label);
        if (try_node(growth->whatif, whatif_new_node(growth->whatif, arena, placed, NULL), pod) !=
            OUTCOME_FITS)
            return false;
    }
    return true;
}

/* A template has no cards, so all that the pod requests is held against its capacity. */
static enum outcome try_template(const struct growth *growth, struct arena *arena,
                                 const struct template_node *template, const struct pod_info *info)
{
    bool has_claims = info->pod->claims.len, names_a_gpu = false;
    if (!template->has_gpus || (has_claims && !template->dra_driver.len))
        return OUTCOME_REFUSED;

    struct node *node = new_node_like(arena, &template->node);
    node->allocatable = (pair_list){0};
    FOR_EACH (const struct resource_request, request, info->resources) {
        bool is_extended = str_has_any_of(request->name, "/");
        struct str offered = pairs_get(template->node.capacity, request->name);
        if (!resource_amount(template->node.capacity, request->name).value)
            offered = template->is_unread || (!template->is_sized && !is_extended) ? STR("unknown")
                                                                                   : STR("0");
        VEC_PUSH(arena, &node->allocatable, (struct pair){request->name, offered});
        names_a_gpu |= is_extended;
    }
    struct pod_info plain = *info;
    plain.schemes.len = 0;
    plain.needs_gpu = false;
    plain.claims = NULL;
    enum outcome outcome =
        try_node(growth->whatif, whatif_new_node(growth->whatif, arena, node, NULL), &plain);
    if (outcome != OUTCOME_FITS)
        return outcome;
    bool is_whole = names_a_gpu && !has_claims && !info->may_lack_resources;
    return is_whole && (zone_of(node).len || fits_in_every_zone(growth, arena, node, &plain))
               ? OUTCOME_FITS
               : OUTCOME_UNKNOWN;
}

static void add_opening(struct arena *arena, opening_list *openings, const struct node_group *group,
                        enum outcome outcome, struct str zone)
{
    if (outcome != OUTCOME_REFUSED)
        VEC_PUSH(arena, openings, (struct opening){group, outcome == OUTCOME_FITS, zone});
}

/* The obstacles, in step with the lineup. */
static const obstacle_set *try_new_nodes(struct growth *growth, struct arena *arena,
                                         const struct pod_info *pod)
{
    obstacle_set *found = arena_array(arena, growth->lineup.nodes.len, sizeof *found);
    sweep_lineup(growth->whatif, &growth->lineup, pod, found);
    return found;
}

static void try_group(const struct growth *growth, struct arena *arena,
                      const struct prospect *prospect, const struct pod_info *pod,
                      const obstacle_set *found, opening_list *openings)
{
    enum outcome best = OUTCOME_REFUSED, worst = OUTCOME_FITS;
    const struct node_info *best_node = NULL;
    for (size_t i = 0; i < prospect->nodes.len; i++) {
        enum outcome outcome = obstacles_outcome(found[prospect->first + i]);
        best_node = outcome < best ? prospect->nodes.items[i] : best_node;
        best = MIN(best, outcome);
        worst = MAX(worst, outcome);
    }
    if (prospect->nodes.len == 0)
        best = try_template(growth, arena, &prospect->group->template_node, pod);
    add_opening(arena, openings, prospect->group, best,
                best_node && best < worst ? zone_of(best_node->node) : STR(""));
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
    if (order == 0)
        order = COMPARE(first->zone.len > 0, second->zone.len > 0);
    return order ? order : node_group_compare(&first->group, &second->group);
}

static void add_remarks(struct arena *arena, const struct group_survey *survey, struct str lead,
                        opening_list openings, str_list *remarks)
{
    VEC_SORT(&openings, compare_openings);
    for (size_t i = 0; i < MIN(openings.len, GROUPS_TOLD); i++) {
        const struct opening *opening = &openings.items[i];
        struct str condition = opening->zone.len ? str_format(arena, " if it came up in zone %.*s",
                                                              STR_ARG(opening->zone))
                                                 : STR("");
        str_list_add(arena, remarks, "%sA new node of group %.*s %s hold such a pod%s, %s.",
                     lead.ptr, STR_ARG(opening->group->short_name),
                     opening->is_certain ? "would" : "might", condition.ptr,
                     outlook(arena, opening->group).ptr);
    }
    if (openings.len > GROUPS_TOLD)
        str_list_add(arena, remarks, "%sSo might a node of %s.", lead.ptr,
                     format_count(arena, openings.len - GROUPS_TOLD, "more group").ptr);
    if (openings.len == 0 && knows_any_bounds(survey))
        str_list_add(arena, remarks,
                     "%sNo known node group would add a node that holds such a pod.", lead.ptr);
}

void growth_explain(struct growth *growth, struct diagnosis *diagnosis)
{
    struct whatif *whatif = diagnosis->whatif;
    const struct pod_info *info = diagnosis->info;
    if (!info->schemes.len || info->pod->node_name.len || info->pod->meta.defect.len ||
        diagnosis->verdict == VERDICT_WRONG_SCHEDULER || attempts_find(diagnosis->attempts, 0, ~0U))
        return;
    if (!growth->is_prepared)
        prepare(growth);
    struct arena scratch = {0};
    opening_list openings = {0};
    const obstacle_set *found = try_new_nodes(growth, &scratch, info);
    FOR_EACH (const struct prospect, prospect, growth->prospects)
        try_group(growth, &scratch, prospect, info, found, &openings);
    FOR_EACH (const struct opening, opening, openings)
        diagnosis->may_grow |=
            !opening->group->addable_nodes.known || opening->group->addable_nodes.value;
    add_remarks(whatif->arena, growth->survey, STR(""), openings, &diagnosis->remarks);
    gaps_add(whatif->arena, &diagnosis->not_checked, growth->survey->gaps);
    arena_free(&scratch);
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
    if (fit->question->manifest && !of_manifest)
        return;
    struct growth growth = {whatif, .survey = survey};
    prepare(&growth);
    opening_list openings = {0};
    const struct pod_info *swept = NULL;
    const obstacle_set *found = NULL;
    FOR_EACH (const struct prospect, prospect, growth.prospects) {
        const struct pod_info *info =
            prospect->nodes.len ? pod_tried_on(fit, prospect->nodes.items[0]->model) : of_manifest;
        if (info && info != swept) {
            found = try_new_nodes(&growth, arena, info);
            swept = info;
        }
        if (info)
            try_group(&growth, arena, prospect, info, found, &openings);
        else if (prospect->nodes.len == 0)
            add_opening(arena, &openings, prospect->group,
                        try_request(&prospect->group->template_node, &fit->question->wanted),
                        STR(""));
    }
    struct str lead =
        names_contexts ? str_format(arena, "[%.*s] ", STR_ARG(survey->context)) : STR("");
    add_remarks(arena, survey, lead, openings, &fit->remarks);
    gaps_add(arena, &fit->not_checked, survey->gaps);
    growth_free(&growth);
}

void growth_free(struct growth *growth)
{
    lineup_free(&growth->lineup);
}
