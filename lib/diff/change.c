#include "diff/change.h"

static const struct {
    const char *name;
    enum style style;
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_NODE_APPEARED] = {"node-appeared", STYLE_GOOD},
    [CHANGE_NODE_GONE] = {"node-gone", STYLE_CAUTION},
    [CHANGE_NODE_RECREATED] = {"node-recreated", STYLE_PLAIN},
    [CHANGE_NODE_RECONFIGURED] = {"node-reconfigured", STYLE_PLAIN},
    [CHANGE_NODE_FAILED] = {"node-failed", STYLE_BAD},
    [CHANGE_NODE_RECOVERED] = {"node-recovered", STYLE_GOOD},
    [CHANGE_NODE_CORDONED] = {"node-cordoned", STYLE_CAUTION},
    [CHANGE_NODE_UNCORDONED] = {"node-uncordoned", STYLE_GOOD},
    [CHANGE_NODE_TAINTED] = {"node-tainted", STYLE_CAUTION},
    [CHANGE_NODE_UNTAINTED] = {"node-untainted", STYLE_GOOD},
    [CHANGE_GPU_APPEARED] = {"gpu-appeared", STYLE_GOOD},
    [CHANGE_GPU_GONE] = {"gpu-gone", STYLE_BAD},
    [CHANGE_GPU_FAILED] = {"gpu-failed", STYLE_BAD},
    [CHANGE_GPU_RECOVERED] = {"gpu-recovered", STYLE_GOOD},
    [CHANGE_GPU_CORDONED] = {"gpu-cordoned", STYLE_CAUTION},
    [CHANGE_GPU_UNCORDONED] = {"gpu-uncordoned", STYLE_GOOD},
    [CHANGE_POD_CAME] = {"pod-came", STYLE_GOOD},
    [CHANGE_POD_WENT] = {"pod-went", STYLE_FAINT},
    [CHANGE_POD_PLACED] = {"pod-placed", STYLE_GOOD},
    [CHANGE_POD_WAITS] = {"pod-waits", STYLE_CAUTION},
    [CHANGE_POD_MOVED] = {"pod-moved", STYLE_PLAIN},
    [CHANGE_POD_RESIZED] = {"pod-resized", STYLE_PLAIN},
    [CHANGE_POD_RECREATED] = {"pod-recreated", STYLE_PLAIN},
};

const char *change_name(enum change_kind kind)
{
    return kinds[kind].name;
}

enum style change_style(enum change_kind kind)
{
    return kinds[kind].style;
}

bool change_is_of_gpus(enum change_kind kind)
{
    return kind >= CHANGE_GPU_APPEARED && kind < CHANGE_POD_CAME;
}

const struct sighting *change_latest(const struct change *change)
{
    bool is_gone = change->kind == CHANGE_NODE_GONE || change->kind == CHANGE_GPU_GONE ||
                   change->kind == CHANGE_POD_WENT;
    return is_gone ? &change->before : &change->after;
}

struct change *change_list_add(struct arena *arena, change_list *changes, struct change change)
{
    struct change *copy = ARENA_NEW(arena, struct change);
    *copy = change;
    return *VEC_PUSH(arena, changes, copy);
}

bool is_namesake(const struct meta *one, const struct meta *other)
{
    return one->created_at && other->created_at && one->created_at != other->created_at;
}

static int64_t first_index(const struct sighting *sighting)
{
    return sighting->gpus.len ? sighting->gpus.items[0]->index : -1;
}

static int compare_changes(const void *a, const void *b)
{
    const struct change *first = *(struct change *const *)a, *second = *(struct change *const *)b;
    const struct sighting *one = change_latest(first), *other = change_latest(second);
    int order = str_compare(first->context, second->context);
    if (order == 0)
        order = COMPARE(one->pod != NULL, other->pod != NULL);
    if (order == 0)
        order = one->pod && other->pod ? meta_compare(&one->pod->meta, &other->pod->meta)
                                       : str_compare(one->node_name, other->node_name);
    if (order == 0)
        order = COMPARE(first->kind, second->kind);
    return order ? order : COMPARE(first_index(one), first_index(other));
}

void changes_sort(change_list changes)
{
    VEC_SORT(&changes, compare_changes);
}
