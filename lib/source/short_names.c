#include "source/short_names.h"

#include "source/cluster.h"
#include "view/node_name.h"

/* Without the right to list nodes, nothing could be found by asking for more. */
static bool may_be_short(const struct fleet *fleet, struct str name)
{
    bool sees_nodes = false;
    FOR_EACH (struct snapshot *const, snapshot, *fleet->snapshots) {
        if (snapshot_node(*snapshot, name))
            return false;
        sees_nodes |= snapshot_list(*snapshot, NODE_LIST).state == LIST_READ;
    }
    return sees_nodes && !str_has_any_of(name, ".");
}

bool short_names_open(struct fleet *fleet, struct err *err)
{
    str_list typed = fleet->options.node_names, names = {0};
    bool has_any = false;
    FOR_EACH (const struct str, name, typed)
        has_any = has_any || may_be_short(fleet, *name);
    if (!has_any)
        return true;

    clusters_read_all_nodes(fleet);
    FOR_EACH (const struct str, name, typed) {
        struct str full = *name;
        if (may_be_short(fleet, *name) &&
            !node_name_complete(fleet->arena,
                                (const struct snapshot *const *)fleet->snapshots->items,
                                fleet->snapshots->len, &full, err))
            return false;
        str_list_add_once(fleet->arena, &names, full);
    }
    fleet->options.node_names = names;
    return true;
}
