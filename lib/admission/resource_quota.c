/* What a quota demands of each pod. How many pods it lets in is for quota.h. */
#include "admission/plugin.h"
#include "admission/quota_usage.h"
#include "scheme/rule.h"

static void survey(struct arena *arena, const struct snapshot *snapshot,
                   struct admission_facts *facts)
{
    facts->quotas = snapshot_objects(arena, snapshot, QUOTA_LIST);
}

static void validate(struct review *review)
{
    struct arena *arena = review->arena;
    quota_list quotas = quotas_in(arena, review->facts->quotas, review->pod->meta.namespace);
    struct str omission = quota_omission(arena, quotas, review->pod);
    if (omission.len)
        review_miss(review, str_format(arena, "quota %s", omission.ptr));
}

const struct admission_plugin admission_resource_quota = {.validate = validate, .survey = survey};
