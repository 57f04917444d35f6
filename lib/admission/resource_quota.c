/* What a quota demands of each pod. How many pods it lets in is for quota.h. */
#include "admission/plugin.h"
#include "admission/quota_usage.h"
#include "scheme/rule.h"

static void validate(struct review *review)
{
    struct arena *arena = review->arena;
    object_list all = snapshot_objects(arena, review->snapshot, QUOTA_LIST);
    struct str omission =
        quota_omission(arena, quotas_in(arena, all, review->pod->meta.namespace), review->pod);
    if (omission.len)
        review_miss(review, str_format(arena, "quota %s", omission.ptr));
}

const struct admission_plugin admission_resource_quota = {.validate = validate};
