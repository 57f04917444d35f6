#include "account/schemes.h"

#include "account/vendors.h"

#define ADDRESS(name) &scheme_##name,

const struct scheme *const schemes[] = {SCHEMES(ADDRESS) NULL};

str_list scheme_names(struct arena *arena)
{
    str_list names = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        if (!str_list_has(names, str_from((*scheme)->name)))
            VEC_PUSH(arena, &names, str_from((*scheme)->name));
    return names;
}

struct read_set schemes_read_set(struct arena *arena, const struct scheme_options *options)
{
    struct read_set read_set = {.vendors = vendors_new(arena, options->vendors)};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++) {
        struct needs *needs = VEC_PUSH(arena, &read_set.needs, (*scheme)->needs);
        if ((*scheme)->add_vendors)
            (*scheme)->add_vendors(arena, read_set.vendors, needs);
    }
    VEC_PUSH(arena, &read_set.needs,
             (struct needs){.node_traces.labels = read_set.vendors->node_labels});
    return read_set;
}
