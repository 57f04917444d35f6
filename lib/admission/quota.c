#include "admission/quota.h"

#include "codec/json.h"
#include "model/gaps.h"
#include "placement/resources.h"

/* What the pod adds to an entry of spec.hard, whose resource it leaves in *name. Kubernetes counts
 * limits only of its own resources. */
static struct amount charge_for(const struct pod *pod, struct str *name)
{
    if (str_strip_prefix(name, STR("limits.")))
        return str_has_any_of(*name, "/") ? amount_of(0) : pod_limit(pod, *name);
    if (str_is(*name, "count/pods"))
        *name = STR("pods");
    bool is_request = str_strip_prefix(name, STR("requests.")) || !str_has_any_of(*name, "/");
    return is_request ? pod_takes(pod, *name) : amount_of(0);
}

static struct amount charge_for_all(admission_list admissions, struct str name)
{
    struct amount sum = amount_of(0);
    FOR_EACH (const struct admission, admission, admissions) {
        struct str resource = name;
        struct amount each = charge_for(admission->pod, &resource);
        sum = amount_add(sum, amount_mul(amount_of(each.value), amount_of(admission->count)));
    }
    return sum;
}

static struct amount amount_in(struct str resource, struct str text)
{
    return resource_amount((pair_list){&(struct pair){resource, text}, 1}, resource);
}

struct allowance allowance_tighter(struct allowance a, struct allowance b)
{
    return !a.pods.known || amount_exceeds(a.pods, b.pods) ? b : a;
}

static struct allowance allowance_of(struct arena *arena, const struct meta *quota,
                                     const struct doc *body, const struct pod *pod,
                                     admission_list before)
{
    struct allowance tightest = {0};
    DOC_FOR_EACH (hard, doc_get(body, "spec.hard")) {
        struct str resource = hard->key;
        struct amount charge = charge_for(pod, &resource);
        if (charge.value <= 0)
            continue;
        struct str used =
            str_or(doc_text(doc_member(doc_get(body, "status.used"), hard->key)), STR("0"));
        struct amount left =
            amount_sub(amount_in(resource, doc_text(hard)), amount_in(resource, used));
        left = amount_sub(left, charge_for_all(before, hard->key));
        tightest = allowance_tighter(
            tightest, (struct allowance){
                          amount_div(amount_max(left, amount_of(0)), charge),
                          str_format(arena, "%.*s/%.*s (%.*s: %.*s of %.*s used)",
                                     STR_ARG(quota->namespace), STR_ARG(quota->name),
                                     STR_ARG(hard->key), STR_ARG(used), STR_ARG(doc_text(hard))),
                      });
    }
    return tightest;
}

static const char *why_not_evaluated(const struct doc *body)
{
    if (doc_first(doc_get(body, "spec.scopes")) || doc_get(body, "spec.scopeSelector"))
        return "has scopes";
    return doc_get(body, "status.used") ? NULL : "does not tell its use";
}

struct allowance quota_allowance(struct whatif *whatif, const struct pod *pod,
                                 admission_list before, str_list *not_checked)
{
    struct arena *arena = whatif->arena;
    struct allowance tightest = {0};
    if (snapshot_list(whatif->snapshot, QUOTA_LIST).state != LIST_READ)
        gaps_format(arena, not_checked, "resource quotas");
    for (size_t i = 0; i < whatif->quotas.len; i++) {
        const struct unstructured *quota = (const struct unstructured *)whatif->quotas.items[i];
        if (!str_equal(quota->meta.namespace, pod->meta.namespace))
            continue;
        const struct doc *body = json_try_parse(arena, quota->body);
        const char *flaw = why_not_evaluated(body);
        if (flaw)
            gaps_format(arena, not_checked, "quota %.*s, which %s", STR_ARG(quota->meta.name),
                        flaw);
        else
            tightest =
                allowance_tighter(tightest, allowance_of(arena, &quota->meta, body, pod, before));
    }
    return tightest;
}

struct allowance scheme_allowance(const struct demand *demand, admission_list before)
{
    struct allowance allowance = {demand->quota_pods, demand->quota};
    FOR_EACH (const struct admission, admission, before)
        if (str_equal(admission->scheme_quota, demand->quota))
            allowance.pods =
                amount_max(amount_sub(allowance.pods, amount_of(admission->count)), amount_of(0));
    return allowance;
}

bool allowance_is_spent(struct allowance allowance)
{
    return allowance.pods.known && allowance.pods.value <= 0;
}
