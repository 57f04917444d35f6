#include "cel/function.h"

#define BYTES_PER_STEP 16

bool cel_spend(struct cel_budget *budget, size_t steps)
{
    budget->steps_left -= MIN(steps, budget->steps_left);
    return budget->steps_left > 0;
}

static bool is_ascii(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] & 0x80)
            return false;
    return true;
}

/* The argument itself, if the function can take it. */
static struct cel_value admit(const struct cel_call *call, size_t position)
{
    struct cel_value value = call->args[position];
    if (cel_is_failure(value))
        return value;
    /* Kubernetes has further overloads for lists than we have. */
    if (!(value.type & call->function->parameters[position]))
        return value.type == CEL_LIST ? cel_unknown(STR("a function of lists is not evaluated"))
                                      : CEL_NO_OVERLOAD;
    if (value.type == CEL_LIST && !cel_spend(call->budget, value.list.len))
        return CEL_TOO_COSTLY;
    if (value.type != CEL_STRING)
        return value;
    if (value.text.len > CEL_MAX_TEXT_BYTES ||
        !cel_spend(call->budget, value.text.len / BYTES_PER_STEP))
        return CEL_TOO_COSTLY;
    if (call->function->needs_ascii && !is_ascii(value.text))
        return cel_unknown(STR("a text is not ASCII"));
    return value;
}

struct cel_value cel_apply(const struct cel_call *call)
{
    struct cel_value doubt = cel_bool(false);
    for (size_t i = 0; i < (call->function->is_lazy ? 1 : call->count); i++) {
        struct cel_value value = admit(call, i);
        if (value.type == CEL_ERROR)
            return value;
        if (value.type == CEL_UNKNOWN && doubt.type != CEL_UNKNOWN)
            doubt = value;
    }
    return doubt.type == CEL_UNKNOWN ? doubt : call->function->call(call);
}
