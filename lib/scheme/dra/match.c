#include "scheme/dra/match.h"

#include "scheme/dra/api.h"

static enum dra_truth test_all(dra_selector_list selectors, const struct dra_device *device)
{
    enum dra_truth truth = DRA_TRUE;
    for (size_t i = 0; i < selectors.len && truth != DRA_FALSE; i++) {
        enum dra_truth one = dra_selector_test(selectors.items[i], device);
        truth = MIN(truth, one);
    }
    return truth;
}

/* Of a device that is not shareable, only the memory is kept. */
static enum dra_truth has_capacity(const struct dra_device *device, const struct dra_wanted *wanted)
{
    struct str name = dra_plain_name(wanted->name, device->driver);
    struct amount total = str_is(name, DRA_MEMORY) ? device->stated_bytes : AMOUNT_UNKNOWN;
    if (!device->is_shareable && !str_is(name, DRA_MEMORY))
        return DRA_UNKNOWN;
    FOR_EACH (const struct dra_budget, capacity, device->capacities)
        if (str_equal(capacity->name, name))
            total = capacity->total;
    return total.known && wanted->amount.known && wanted->amount.value <= total.value ? DRA_TRUE
                                                                                      : DRA_FALSE;
}

enum dra_truth dra_matches(const struct dra_option *option, const struct dra_device *device)
{
    enum dra_truth truth = test_all(option->class->selectors, device);
    enum dra_truth more = truth == DRA_FALSE ? truth : test_all(option->selectors, device);
    truth = MIN(truth, more);
    FOR_EACH (const struct dra_wanted, wanted, option->capacities) {
        more = has_capacity(device, wanted);
        truth = MIN(truth, more);
    }
    return truth;
}

static bool is_tolerated(const struct dra_option *option, const struct taint *taint)
{
    FOR_EACH (const struct toleration, toleration, option->tolerations)
        if ((toleration->effect.len == 0 || str_equal(toleration->effect, taint->effect)) &&
            (toleration->key.len == 0 || str_equal(toleration->key, taint->key)) &&
            (str_is(toleration->test, "Exists") || str_equal(toleration->value, taint->value)))
            return true;
    return false;
}

bool dra_tolerates(const struct dra_option *option, const struct dra_device *device)
{
    FOR_EACH (const struct taint, taint, device->taints)
        if (!is_tolerated(option, taint))
            return false;
    return true;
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
