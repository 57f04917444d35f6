#include "placement/sweep.h"

#include "base/alloc.h"
#include "placement/cycle.h"
#include "placement/schedule.h"

#include <string.h>

/* Past this, the columns are dropped. */
#define MOST_COLUMN_BYTES (32 * MIB)

struct sweeping {
    struct whatif *whatif;
    struct columns *columns;
    struct pod_info pod; /* without what is set aside for it, so that a column serves others too */
    size_t outranked;    /* how many of the nominees it need not reckon with */
    struct buf key;
};

static void start_key(struct sweeping *sweeping, enum filter_id id)
{
    buf_set(&sweeping->key, STR(""));
    buf_add_char(&sweeping->key, (char)id);
    if (filters[id]->depends_on_pods && sweeping->outranked)
        buf_format(&sweeping->key, "%zu", sweeping->outranked);
    buf_add_char(&sweeping->key, ':');
}

static void *add_column(struct sweeping *sweeping, size_t item_size)
{
    struct columns *columns = sweeping->columns;
    size_t bytes = size_mul(sweeping->whatif->gpu_nodes.len, item_size);
    void *column = arena_alloc(&columns->arena, bytes);
    map_put(&columns->by_key, str_copy(&columns->arena, buf_view(&sweeping->key)), column);
    columns->bytes += bytes + sweeping->key.len;
    return column;
}

static const obstacle_set *filter_column(struct sweeping *sweeping, enum filter_id id)
{
    struct whatif *whatif = sweeping->whatif;
    start_key(sweeping, id);
    if (filters[id]->sign)
        filters[id]->sign(whatif, &sweeping->pod, &sweeping->key);
    obstacle_set *column = map_get(&sweeping->columns->by_key, buf_view(&sweeping->key));
    if (column)
        return column;

    column = add_column(sweeping, sizeof *column);
    FOR_EACH (struct node_info, node, whatif->gpu_nodes) {
        arena_reset(&whatif->scratch);
        struct cycle cycle = {whatif, &whatif->scratch,
                              .attempt = attempt_on(node, &sweeping->pod)};
        column[node->index] = (obstacle_set)(node->node ? cycle_run(&cycle, id) : 0);
    }
    return column;
}

/* Hardly two pods ask for the same amounts, so here the column is what the nodes have. */
static const struct supply *supply_column(struct sweeping *sweeping, struct str resource)
{
    start_key(sweeping, FILTER_node_resources);
    buf_add(&sweeping->key, resource);
    struct supply *column = map_get(&sweeping->columns->by_key, buf_view(&sweeping->key));
    if (column)
        return column;

    column = add_column(sweeping, sizeof *column);
    FOR_EACH (struct node_info, node, sweeping->whatif->gpu_nodes)
        column[node->index] = node->node
                                  ? supply_of(node, &sweeping->pod, resource)
                                  : (struct supply){.most = INT64_MAX, .if_empty = INT64_MAX};
    return column;
}

/* No filter runs on a node that has proved not to offer what the pod asks for. */
static obstacle_set with(obstacle_set found, unsigned more)
{
    return (obstacle_set)(found | (found & OBSTACLE_KIND ? 0 : more));
}

static void add_filter(struct sweeping *sweeping, enum filter_id id, obstacle_set *found)
{
    size_t count = sweeping->whatif->gpu_nodes.len;
    if (filters[id]->prepare && !cycle_prepare(sweeping->whatif, &sweeping->pod, id))
        return;
    const obstacle_set *column = filter_column(sweeping, id);
    for (size_t i = 0; i < count; i++)
        found[i] = with(found[i], column[i]);
}

static void add_resources(struct sweeping *sweeping, obstacle_set *found)
{
    size_t count = sweeping->whatif->gpu_nodes.len;
    FOR_EACH (const struct resource_request, request, sweeping->pod.resources) {
        const struct supply *column =
            request->is_gpu ? NULL : supply_column(sweeping, request->name);
        for (size_t i = 0; column && i < count; i++)
            found[i] = with(found[i], supply_obstacle(column[i], request));
    }
}

static void try_alone(struct whatif *whatif, struct node_info *node, const struct pod_info *pod,
                      obstacle_set *found)
{
    found[node->index] = (obstacle_set)schedule_try(whatif, node, pod, NULL).obstacles;
}

static struct sweeping begin_sweep(struct whatif *whatif, const struct pod_info *pod)
{
    struct sweeping sweeping = {whatif, &whatif->columns, .pod = *pod};
    sweeping.pod.nomination = NULL;
    FOR_EACH (const struct pod *const, nominee, whatif->nominees)
        sweeping.outranked +=
            pod_constraints(*nominee)->priority < pod_constraints(pod->pod)->priority;
    return sweeping;
}

const struct supply *sweep_supply(struct whatif *whatif, const struct pod_info *pod,
                                  struct str resource)
{
    struct sweeping sweeping = begin_sweep(whatif, pod);
    sweeping.pod.binding = NULL;
    const struct supply *column = supply_column(&sweeping, resource);
    buf_free(&sweeping.key);
    return column;
}

static void add_columns(struct whatif *whatif, const struct pod_info *pod, obstacle_set *found)
{
    struct sweeping sweeping = begin_sweep(whatif, pod);
    memset(found, 0, whatif->gpu_nodes.len * sizeof *found);
    for (enum filter_id id = 0; id < FILTER_COUNT; id++) {
        if (id == FILTER_node_resources)
            add_resources(&sweeping, found);
        else
            add_filter(&sweeping, id, found);
    }
    buf_free(&sweeping.key);

    if (pod->nomination && pod->nomination->node->gpus)
        try_alone(whatif, pod->nomination->node, pod, found);
    FOR_EACH (struct node_info *const, node, whatif->unread_nodes)
        try_alone(whatif, *node, pod, found);
}

node_info_list sweep_nodes(const struct whatif *whatif, const struct pod_info *pod)
{
    return pod_info_needs_no_card(pod) ? whatif->nodes : whatif->gpu_nodes;
}

const obstacle_set *sweep(struct whatif *whatif, const struct pod_info *pod)
{
    struct columns *columns = &whatif->columns;
    bool is_as_read = whatif_mark(whatif) == 0;
    if (is_as_read && columns->last_pod == pod)
        return columns->last;
    if (!columns->last)
        columns->last = arena_array(whatif->arena, whatif->nodes.len, sizeof(obstacle_set));
    if (columns->bytes > MOST_COLUMN_BYTES) {
        map_free(&columns->by_key);
        arena_reset(&columns->arena);
        columns->bytes = 0;
    }

    node_info_list nodes = sweep_nodes(whatif, pod);
    if (is_as_read && nodes.len == whatif->gpu_nodes.len && !pod->binding &&
        !pod->may_lack_resources)
        add_columns(whatif, pod, columns->last);
    else
        FOR_EACH (struct node_info, node, nodes)
            try_alone(whatif, node, pod, columns->last);
    columns->last_pod = is_as_read ? pod : NULL;
    return columns->last;
}
