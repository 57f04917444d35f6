#include "room/replacement.h"

#include "admission/quota.h"
#include "model/eligibility.h"
#include "storage/mounts.h"

static bool has_volume_claim(const struct pod *pod)
{
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
        if (volume->is_claimed)
            return true;
    return false;
}

static bool has_named_claim(const struct pod *pod)
{
    FOR_EACH (const struct pod_claim, claim, pod->claims)
        if (claim->claim_name.len)
            return true;
    return false;
}

static bool shares_a_disk(struct whatif *whatif, const struct pod *pod)
{
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes) {
        const struct volume_claim *claim =
            storage_claim(&whatif->storage, pod->meta.namespace, volume->claim_name);
        if (claim && claim_is_for_one_node(claim) &&
            census_mounting(&whatif->census, claim->key).len > 1)
            return true;
    }
    return false;
}

static void check_quota(struct whatif *whatif, const struct pod *pod, struct replacement *next)
{
    const pod_list none = {0}, itself = {&pod, 1};
    if (quota_admits_replacement(whatif, pod, none, none, NULL) == OUTCOME_FITS)
        return;
    enum outcome outcome = quota_admits_replacement(whatif, pod, itself, none, NULL);
    next->loses_quota = outcome == OUTCOME_REFUSED;
    next->needs_old_quota = outcome == OUTCOME_FITS;
    if (outcome == OUTCOME_UNKNOWN)
        VEC_PUSH(whatif->arena, &next->doubts, STR("resource quotas"));
}

/* A quota that was lowered leaves the pods that run alone, and stops their replacements. */
static bool is_over_scheme_quota(const struct whatif *whatif, const struct pod *pod)
{
    const struct scheme_handle *handle = cluster_scheme_for(&whatif->cluster, pod);
    return whatif->quotas.len && handle && handle->scheme->rule->count_within_quota &&
           scheme_quota_is_spent(pod_info_of_replacement(&whatif->cluster, pod));
}

struct replacement replacement_read(struct backlog *backlog, const struct pod *pod)
{
    struct whatif *whatif = backlog->whatif;
    struct replacement next = {0};
    next.has_named_claim = has_named_claim(pod);
    if (next.has_named_claim)
        VEC_PUSH(whatif->arena, &next.doubts, STR("where its claim would be allocated next"));
    next.shares_a_disk = shares_a_disk(whatif, pod);
    check_quota(whatif, pod, &next);
    next.loses_quota |= is_over_scheme_quota(whatif, pod) || backlog_wants_quota_of(backlog, pod);
    return next;
}

struct amount pod_running_seconds(const struct pod *pod, int64_t now)
{
    int64_t start = pod->started_at ? pod->started_at : pod->meta.created_at;
    if (str_is(pod->phase, "Pending"))
        return amount_of(0);
    return start ? amount_of(MAX(now - start, 0)) : AMOUNT_UNKNOWN;
}

void leeway_note(struct leeway *leeway, const struct attempt *attempt)
{
    const struct pod *pod = attempt->pod->pod;
    const unsigned ties = OBSTACLE_VOLUME | (has_volume_claim(pod) ? OBSTACLE_UNCHECKED : 0);
    if (leeway->is_let_in || attempt->obstacles & OBSTACLES_HOPELESS || !attempt->node->node)
        return;
    if (attempt->obstacles & ties || !pod_selects_node(pod, attempt->node->node))
        leeway->is_kept_out = true;
    else
        leeway->is_let_in = true;
}

bool leeway_is_none(struct leeway leeway, const struct pod *pod)
{
    return !leeway.is_let_in && (leeway.is_kept_out || has_volume_claim(pod));
}
