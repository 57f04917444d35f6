#include "scheme/dra/quota.h"

#include "scheme/dra/api.h"

#include <inttypes.h>

static void add_usage(struct arena *arena, pair_list *usage, struct str key, int64_t count)
{
    struct pair *entry = NULL;
    FOR_EACH (struct pair, known, *usage)
        if (str_equal(known->key, key))
            entry = known;
    if (!entry)
        entry = VEC_PUSH(arena, usage, (struct pair){key, STR("0")});
    entry->value = str_format(arena, "%" PRId64, amount_parse(entry->value).value + count);
}

/* The API server counts the worst case. */
static int64_t most_devices(const struct dra_option *option)
{
    return option->count ? option->count : DRA_MAX_RESULTS;
}

/* Of a request's alternatives, only the first of the largest counts for each class. */
static bool is_largest_of_class(dra_option_list options, const struct dra_option *option)
{
    FOR_EACH (const struct dra_option, other, options)
        if (other->class == option->class &&
            most_devices(other) + (other < option) > most_devices(option))
            return false;
    return true;
}

void dra_quota_add(struct arena *arena, pair_list *usage, const struct dra_spec *spec)
{
    add_usage(arena, usage, STR("count/resourceclaims.resource.k8s.io"), 1);
    FOR_EACH (const dra_option_list, options, spec->requests)
        FOR_EACH (const struct dra_option, option, *options)
            if (is_largest_of_class(*options, option))
                add_usage(arena, usage,
                          str_format(arena, "%.*s.deviceclass.resource.k8s.io/devices",
                                     STR_ARG(option->class->name)),
                          most_devices(option));
}
