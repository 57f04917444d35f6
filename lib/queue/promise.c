/* Finds guarantees that the nodes could not all keep at once. */
#include "queue/system.h"

/* Of one resource, over all its flavors. */
struct promise {
    const struct queue *queue; /* NULL for all of a system's */
    struct str resource;
    struct amount amount;
    bool is_told; /* one of its queues exceeds the nodes alone */
};

typedef VEC(struct promise *) promise_list;

static struct promise *promise_of(struct arena *arena, struct map *known, promise_list *promises,
                                  const struct queue *queue, struct str resource)
{
    struct str key = str_format(arena, "%p %.*s", (const void *)queue, STR_ARG(resource));
    struct promise *promise = map_get(known, key);
    if (promise)
        return promise;
    promise = *VEC_PUSH(arena, promises, ARENA_NEW(arena, struct promise));
    *promise = (struct promise){queue, resource, .amount = amount_of(0)};
    map_put(known, key, promise);
    return promise;
}

static bool add_if_too_much(struct arena *arena, const struct hierarchy *hierarchy,
                            const struct promise *promise, str_list *found)
{
    struct amount all = nodes_supply(hierarchy, promise->resource).capacity;
    if (promise->is_told || !amount_exceeds(promise->amount, all))
        return false;
    const struct queue *queue = promise->queue;
    struct str who = queue ? str_format(arena, "%s%s", queue->title.ptr,
                                        queue->has_children ? " and those below it are" : " is")
                           : STR("the queues together are");
    str_list_add(arena, found, "%s: %s guaranteed %s, and all nodes have %s",
                 hierarchy->system->name, who.ptr,
                 quota_text(arena, promise->resource, promise->amount).ptr,
                 format_thousandths(arena, all).ptr);
    return true;
}

static void search(struct arena *arena, const struct hierarchy *hierarchy, str_list *found)
{
    struct map known = {0};
    promise_list tops = {0}, sums = {0};
    FOR_EACH (struct allotment *const, each, hierarchy->allotments) {
        const struct allotment *top = *each;
        if (top->parent || !top->is_gpu || !top->promised.value)
            continue;
        struct promise *own = promise_of(arena, &known, &tops, top->queue, top->resource);
        struct promise *sum = promise_of(arena, &known, &sums, NULL, top->resource);
        own->amount = quota_add(own->amount, top->promised);
        sum->amount = quota_add(sum->amount, top->promised);
    }
    FOR_EACH (struct promise *const, top, tops)
        if (add_if_too_much(arena, hierarchy, *top, found))
            promise_of(arena, &known, &sums, NULL, (*top)->resource)->is_told = true;
    FOR_EACH (struct promise *const, sum, sums)
        add_if_too_much(arena, hierarchy, *sum, found);
    map_free(&known);
}

str_list queues_overpromises(struct arena *arena, struct queues *queues)
{
    str_list found = {0};
    FOR_EACH (struct hierarchy *const, hierarchy, queues->hierarchies)
        search(arena, *hierarchy, &found);
    return found;
}
