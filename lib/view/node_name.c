#include "view/node_name.h"

#include "text/units.h"

bool node_name_complete(struct arena *arena, const struct snapshot *const *snapshots, size_t count,
                        struct str *name, struct err *err)
{
    str_list names = {0};
    for (size_t i = 0; i < count; i++) {
        MAP_FOR_EACH (const struct node, node, &snapshots[i]->objects[KIND_NODE]) {
            struct str host;
            str_cut(node->meta.name, '.', &host, NULL);
            if (str_equal(host, *name) && !str_list_has(names, node->meta.name))
                VEC_PUSH(arena, &names, str_copy(arena, node->meta.name));
        }
    }
    VEC_SORT(&names, str_compare_items);
    if (names.len > 1)
        return err_set(err, ERR_USAGE, "\"%.*s\" is short for several nodes: %s", STR_ARG(*name),
                       format_some(arena, names).ptr);
    *name = names.len ? names.items[0] : *name;
    return true;
}
