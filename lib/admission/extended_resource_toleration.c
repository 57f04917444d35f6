/* Lets a pod tolerate the taints that are named after its extended resources. The plugin is off by
 * default and the API does not tell, so it runs here only where the cluster shows that it does. */
#include "admission/plugin.h"
#include "admission/requirements.h"
#include "model/eligibility.h"
#include "model/gaps.h"
#include "placement/resources.h"

static str_list extended_resources(struct arena *arena, const struct pod *pod)
{
    str_list names = pod_resource_names(arena, pod);
    VEC_KEEP(struct str, name, &names,
             resource_is_extended(*name) && containers_requirements(pod, *name).request.known);
    return names;
}

/* The plugin runs after the one that adds the default tolerations, so a toleration that stands
 * before those is the author's own. */
static enum toleration_evidence evidence_for(const struct pod *pod, struct str resource)
{
    enum toleration_evidence evidence = EVIDENCE_OFF;
    FOR_EACH (const struct toleration, toleration, pod_constraints(pod)->tolerations) {
        if (str_equal(toleration->key, resource) && str_is(toleration->test, "Exists") &&
            str_is(toleration->effect, "NoSchedule"))
            evidence = EVIDENCE_ON;
        else if (evidence == EVIDENCE_ON && str_matches(toleration->key, "node.kubernetes.io/*"))
            evidence = EVIDENCE_NONE;
    }
    return evidence;
}

/* The newest pod that tells anything, since the server's flags may have changed. */
static enum toleration_evidence evidence_of_pods(const struct snapshot *snapshot)
{
    enum toleration_evidence newest = EVIDENCE_NONE;
    int64_t created_at = INT64_MIN;
    struct arena scratch = {0};
    MAP_FOR_EACH (const struct pod, pod, &snapshot->objects[KIND_POD]) {
        if (pod->is_non_gpu || pod->meta.created_at < created_at)
            continue;
        arena_reset(&scratch);
        enum toleration_evidence own = EVIDENCE_NONE;
        str_list resources = extended_resources(&scratch, pod);
        FOR_EACH (const struct str, resource, resources)
            own = MAX(own, evidence_for(pod, *resource));
        if (own != EVIDENCE_NONE) {
            newest = pod->meta.created_at > created_at ? own : MAX(own, newest);
            created_at = pod->meta.created_at;
        }
    }
    arena_free(&scratch);
    return newest;
}

static bool is_gke(const struct snapshot *snapshot)
{
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE])
        FOR_EACH (const struct pair, label, node->meta.labels)
            if (str_matches(label->key, "cloud.google.com/gke-*"))
                return true;
    return false;
}

static void add_taint(struct arena *arena, struct admission_facts *facts, const struct taint *taint)
{
    FOR_EACH (const struct taint *const, known, facts->resource_taints)
        if (str_equal((*known)->key, taint->key) && str_equal((*known)->value, taint->value))
            return;
    VEC_PUSH(arena, &facts->resource_taints, taint);
}

static void survey(struct arena *arena, const struct snapshot *snapshot,
                   struct admission_facts *facts)
{
    facts->adds_tolerations = is_gke(snapshot) ? EVIDENCE_ON : evidence_of_pods(snapshot);
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE])
        FOR_EACH (const struct taint, taint, node->taints)
            if (resource_is_extended(taint->key) && str_is(taint->effect, "NoSchedule"))
                add_taint(arena, facts, taint);
}

static bool is_kept_off_by(const struct review *review, struct str key)
{
    FOR_EACH (const struct taint *const, taint, review->facts->resource_taints)
        if (str_equal((*taint)->key, key) && !pod_tolerates(review->pod, *taint))
            return true;
    return false;
}

static void mutate(struct review *review)
{
    struct arena *arena = review->arena;
    enum toleration_evidence evidence = review->facts->adds_tolerations;
    str_list resources = extended_resources(arena, review->pod);
    FOR_EACH (const struct str, resource, resources) {
        if (evidence == EVIDENCE_ON)
            VEC_PUSH(arena, &review->pod->constraints->tolerations,
                     (struct toleration){*resource, STR("Exists"), .effect = STR("NoSchedule")});
        else if (evidence == EVIDENCE_NONE && is_kept_off_by(review, *resource))
            gaps_format(arena, &review->not_checked,
                        "whether the API server adds a toleration for %.*s", STR_ARG(*resource));
    }
}

const struct admission_plugin admission_extended_resource_toleration = {.mutate = mutate,
                                                                        .survey = survey};
