#include "scheme/dra/match.h"

#include "scheme/dra/api.h"
#include "scheme/dra/attributes.h"

/* As in the allocator, the first that is not true decides, and a later one cannot fail. */
static const struct dra_selector *
first_unmet(const struct dra_option *option, const struct dra_device *device, enum dra_truth *truth)
{
    const dra_selector_list lists[] = {option->class->selectors, option->selectors};
    *truth = DRA_TRUE;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i].len; j++)
            if ((*truth = dra_selector_test(lists[i].items[j], device)) != DRA_TRUE)
                return lists[i].items[j];
    return NULL;
}

static enum dra_truth has_capacity(const struct dra_device *device, const struct dra_wanted *wanted)
{
    const struct cel_value *total = dra_capacity(device, wanted->name);
    if (!total || !wanted->amount.known)
        return DRA_FALSE;
    if (total->type != CEL_QUANTITY)
        return DRA_UNKNOWN;
    /* Rounded up, as what is wanted is. */
    int64_t whole = total->quantity.milli / 1000 + (total->quantity.milli % 1000 > 0);
    return wanted->amount.value <= whole ? DRA_TRUE : DRA_FALSE;
}

enum dra_truth dra_matches(const struct dra_option *option, const struct dra_device *device)
{
    enum dra_truth truth;
    first_unmet(option, device, &truth);
    for (size_t i = 0; i < option->capacities.len && truth == DRA_TRUE; i++)
        truth = has_capacity(device, &option->capacities.items[i]);
    return truth;
}

struct str dra_mismatch_reason(struct arena *arena, const struct dra_option *option,
                               const struct dra_device *device)
{
    enum dra_truth truth;
    const struct dra_selector *selector = first_unmet(option, device, &truth);
    return selector ? dra_selector_reason(arena, selector, device)
                    : STR("a capacity of the device cannot be read");
}

static struct amount round_up(const struct dra_policy *policy, struct amount asked)
{
    struct amount size =
        policy->values.len ? AMOUNT_UNKNOWN : amount_max(asked, amount_of(policy->min.value));
    FOR_EACH (const struct amount, value, policy->values)
        if (value->value >= asked.value && (!size.known || value->value < size.value))
            size = *value;
    int64_t excess = policy->step.value ? (size.value - policy->min.value) % policy->step.value : 0;
    if (excess)
        size = amount_add(size, amount_of(policy->step.value - excess));
    return amount_exceeds(size, policy->max) ? AMOUNT_UNKNOWN : size;
}

struct amount dra_share_of(const struct dra_option *option, const struct dra_device *device,
                           const struct dra_budget *capacity)
{
    FOR_EACH (const struct dra_wanted, wanted, option->capacities)
        if (str_equal(dra_plain_name(wanted->name, device->driver), capacity->name))
            return round_up(capacity->policy, wanted->amount);
    return amount_or(capacity->policy->preset, capacity->total);
}
