#include "account/schemes.h"

#include "account/vendors.h"
#include "scheme/gpu_labels.h"

#define ADDRESS(name) &scheme_##name,

const struct scheme *const schemes[] = {SCHEMES(ADDRESS) NULL};

str_list scheme_names(struct arena *arena)
{
    str_list names = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        str_list_add_once(arena, &names, str_from((*scheme)->name));
    return names;
}

struct read_set schemes_read_set(struct arena *arena, const struct scheme_options *options)
{
    struct vendors *vendors = vendors_new(arena, options->resources);
    struct read_set read_set = {.vendors = vendors};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++) {
        struct needs *needs = VEC_PUSH(arena, &read_set.needs, (*scheme)->needs);
        if ((*scheme)->add_vendors)
            (*scheme)->add_vendors(arena, vendors, needs);
        const struct marks *marks[] = {&needs->node, &needs->node_traces, &needs->pod};
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            vendors->sharing_resources =
                patterns_add(arena, vendors->sharing_resources, marks[i]->resources);
    }
    VEC_PUSH(arena, &read_set.needs,
             (struct needs){.node_traces.labels = patterns_add(arena, vendors->node_labels,
                                                               PATTERNS(STAND_IN_NODE_LABEL))});
    return read_set;
}
