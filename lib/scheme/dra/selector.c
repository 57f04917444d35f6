#include "scheme/dra/selector.h"

#include "cel/cel.h"

struct dra_selector {
    struct cel_program program;
};

const struct dra_selector *dra_selector_parse(struct arena *arena, struct str expression)
{
    struct dra_selector *selector = ARENA_NEW(arena, struct dra_selector);
    selector->program = cel_compile(arena, expression, "device");
    return selector;
}

/* A boolean or a failure. */
static struct cel_value evaluate(struct arena *scratch, const struct dra_selector *selector,
                                 const struct dra_device *device)
{
    struct cel_entry fields[] = {
        {STR("driver"), cel_string(device->driver)},
        {STR("attributes"), cel_map(device->attributes)},
        {STR("capacity"), cel_map(device->capacity)},
        {STR("allowMultipleAllocations"), cel_bool(device->is_shareable)},
    };
    /* A later Kubernetes may have further fields. */
    struct cel_map variable = {{fields, COUNT_OF(fields)}, .is_partial = true};
    struct cel_value result = cel_evaluate(scratch, &selector->program, cel_map(&variable));
    return result.type == CEL_BOOL || cel_is_failure(result)
               ? result
               : cel_error(STR("its result is not a boolean"));
}

enum dra_truth dra_selector_test(const struct dra_selector *selector,
                                 const struct dra_device *device)
{
    struct arena scratch = {0};
    struct cel_value result = evaluate(&scratch, selector, device);
    arena_free(&scratch);
    if (cel_is_failure(result))
        return result.type == CEL_ERROR ? DRA_ERROR : DRA_UNKNOWN;
    return result.boolean ? DRA_TRUE : DRA_FALSE;
}

struct str dra_selector_reason(struct arena *arena, const struct dra_selector *selector,
                               const struct dra_device *device)
{
    struct cel_value result = evaluate(arena, selector, device);
    return cel_is_failure(result) ? result.text : (struct str){0};
}
