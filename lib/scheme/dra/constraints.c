#include "scheme/dra/constraints.h"

#include "scheme/dra/attributes.h"

enum dra_truth dra_constraint_test(const struct dra_constraint *constraint,
                                   const struct dra_device *device,
                                   const struct dra_device *earlier)
{
    const struct cel_value *value = dra_attribute(device, constraint->attribute);
    const struct cel_value *other = earlier ? dra_attribute(earlier, constraint->attribute) : value;
    if (!value || !other || (constraint->is_distinct && device == earlier))
        return DRA_FALSE;
    if (value->type == CEL_UNKNOWN || other->type == CEL_UNKNOWN)
        return DRA_UNKNOWN;
    if (!earlier || dra_attributes_equal(value, other) != constraint->is_distinct)
        return DRA_TRUE;
    /* kube-scheduler 1.34 takes the values of two devices for distinct even if they are equal. */
    return constraint->is_distinct ? DRA_UNKNOWN : DRA_FALSE;
}

bool dra_constraint_covers(const struct dra_constraint *constraint, const struct dra_option *option)
{
    FOR_EACH (const struct dra_constraint *const, own, option->constraints)
        if (*own == constraint)
            return true;
    return false;
}

bool dra_constraint_sees_alike(const struct dra_constraint *constraint, const struct dra_device *a,
                               const struct dra_device *b)
{
    struct dra_constraint same = {constraint->attribute, .is_distinct = false};
    return dra_constraint_test(&same, a, b) == DRA_TRUE;
}
