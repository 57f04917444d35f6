#include "admission/quota.h"

#include "admission/quota_usage.h"
#include "admission/requirements.h"
#include "model/gaps.h"

/* One question to the quotas of a namespace. */
struct inquiry {
    struct whatif *whatif;
    struct admission wanted;
    admission_list before;
    str_list *not_checked;
    struct arena scratch;
};

static struct allowance tighter(struct allowance a, struct allowance b)
{
    return !a.pods.known || amount_exceeds(a.pods, b.pods) ? b : a;
}

static struct amount charge_for(const struct quota *quota, struct str entry,
                                struct admission admission)
{
    if (!quota_covers(quota, admission.pod))
        return amount_of(0);
    struct amount each = quota_pod_usage(entry, admission.pod);
    if (quota->scopes.len == 0) {
        each = amount_add(each, quota_volume_usage(entry, admission.pod));
        if (admission.demand)
            each = amount_add(each, resource_amount(admission.demand->quota_usage, entry));
    }
    return amount_mul(each, amount_of(admission.count));
}

/* Empty if the quota has no status. */
static struct str stated_use(const struct quota *quota, struct str entry)
{
    return quota->used ? str_or(doc_text(doc_member(quota->used, entry)), STR("0")) : STR("");
}

/* Until its controller has seen a quota, as when it comes with the manifest, the pods that were
 * read give the least that it will count. */
static struct amount used_by_pods(const struct inquiry *inquiry, const struct quota *quota,
                                  struct str entry)
{
    gaps_format(inquiry->whatif->arena, inquiry->not_checked,
                "quota %.*s, which does not tell its use", STR_ARG(quota->meta->name));
    struct amount sum = amount_of(0);
    MAP_FOR_EACH (const struct pod, pod, &inquiry->whatif->snapshot->objects[KIND_POD])
        sum = amount_add(
            sum, amount_of(charge_for(quota, entry, (struct admission){pod, NULL, 1}).value));
    return sum;
}

/* How many more pods one entry of spec.hard lets in. */
static struct amount room_in(const struct inquiry *inquiry, const struct quota *quota,
                             const struct doc *hard)
{
    struct str entry = hard->key, resource = quota_resource(entry), most = doc_text(hard);
    struct amount charge = charge_for(quota, entry, inquiry->wanted);
    if (!charge.known)
        gaps_format(inquiry->whatif->arena, inquiry->not_checked, "%.*s of quota %.*s",
                    STR_ARG(entry), STR_ARG(quota->meta->name));
    if (charge.value <= 0)
        return AMOUNT_UNKNOWN;

    struct str stated = stated_use(quota, entry);
    struct amount used =
        stated.len ? stated_amount(resource, &stated) : used_by_pods(inquiry, quota, entry);
    FOR_EACH (const struct admission, admission, inquiry->before)
        used = amount_add(used, amount_of(charge_for(quota, entry, *admission).value));
    used = amount_max(amount_or(used, amount_of(INT64_MAX)), amount_of(0));
    return amount_div(amount_max(amount_sub(stated_amount(resource, &most), used), amount_of(0)),
                      charge);
}

static struct str entry_text(struct arena *arena, const struct quota *quota, const struct doc *hard)
{
    struct str used = stated_use(quota, hard->key);
    return str_format(arena, "%.*s/%.*s (%.*s: %.*s%s%.*s%s)", STR_ARG(quota->meta->namespace),
                      STR_ARG(quota->meta->name), STR_ARG(hard->key), STR_ARG(used),
                      used.len ? " of " : "", STR_ARG(doc_text(hard)), used.len ? " used" : "");
}

static struct allowance inquire(struct inquiry inquiry)
{
    struct whatif *whatif = inquiry.whatif;
    const struct pod *pod = inquiry.wanted.pod;
    struct allowance tightest = {0};
    if (!list_covers(snapshot_list(whatif->snapshot, QUOTA_LIST), pod->meta.namespace))
        gaps_format(whatif->arena, inquiry.not_checked, "resource quotas");
    quota_list quotas = quotas_in(&inquiry.scratch, whatif->quotas, pod->meta.namespace);
    FOR_EACH (const struct quota, quota, quotas) {
        if (quota_may_cover_unseen(quota, pod))
            gaps_format(whatif->arena, inquiry.not_checked,
                        "quota %.*s, if a preferred affinity reaches into other namespaces",
                        STR_ARG(quota->meta->name));
        DOC_FOR_EACH (hard, quota->hard) {
            struct amount room = room_in(&inquiry, quota, hard);
            if (room.known && (!tightest.pods.known || room.value < tightest.pods.value))
                tightest = (struct allowance){room, entry_text(whatif->arena, quota, hard)};
        }
    }
    arena_free(&inquiry.scratch);
    return tightest;
}

struct allowance quota_allowance(struct whatif *whatif, const struct pod *pod,
                                 admission_list before, str_list *not_checked)
{
    return inquire((struct inquiry){whatif, {pod, NULL, 1}, before, .not_checked = not_checked});
}

struct allowance scheme_allowance(const struct demand *demand, admission_list before)
{
    struct allowance allowance = {demand->quota_pods, demand->quota};
    FOR_EACH (const struct admission, admission, before)
        if (admission->demand && str_equal(admission->demand->quota, demand->quota))
            allowance.pods =
                amount_max(amount_sub(allowance.pods, amount_of(admission->count)), amount_of(0));
    return allowance;
}

struct allowance demand_allowance(struct whatif *whatif, const struct demand *demand,
                                  admission_list before, str_list *not_checked)
{
    struct inquiry inquiry = {whatif, {demand->pod, demand, 1}, before, .not_checked = not_checked};
    return tighter(inquire(inquiry), scheme_allowance(demand, before));
}

bool allowance_is_spent(struct allowance allowance)
{
    return allowance.pods.known && allowance.pods.value <= 0;
}

bool scheme_quota_is_spent(const struct pod_info *pod)
{
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        if (allowance_is_spent(scheme_allowance(&request->demand, (admission_list){0})))
            return true;
    return false;
}

enum outcome quota_admits_replacement(struct whatif *whatif, const struct pod *pod, pod_list gone,
                                      pod_list created, struct str *why)
{
    struct arena scratch = {0};
    admission_list changes = {0};
    FOR_EACH (const struct pod *const, other, gone)
        VEC_PUSH(&scratch, &changes, (struct admission){*other, NULL, -1});
    FOR_EACH (const struct pod *const, other, created)
        VEC_PUSH(&scratch, &changes, (struct admission){*other, NULL, 1});
    str_list gaps = {0};
    struct allowance allowance = quota_allowance(whatif, pod, changes, &gaps);
    struct str refusal =
        allowance_is_spent(allowance)
            ? allowance.quota
            : quota_omission(whatif->arena,
                             quotas_in(&scratch, whatif->quotas, pod->meta.namespace), pod);
    arena_free(&scratch);
    if (why)
        *why = refusal;
    if (refusal.len)
        return OUTCOME_REFUSED;
    bool has_none = snapshot_list(whatif->snapshot, QUOTA_LIST).state == LIST_UNREAD;
    return gaps.len && !has_none ? OUTCOME_UNKNOWN : OUTCOME_FITS;
}
