#include "placement/sweep.h"

#include "base/alloc.h"
#include "placement/cycle.h"
#include "placement/filter_resources.h"
#include "placement/schedule.h"

#include <string.h>

/* Past this, a lineup's columns are dropped. */
#define MOST_COLUMN_BYTES (16 * MIB)

struct sweeping {
    struct whatif *whatif;
    struct lineup *lineup;
    struct pod_info pod; /* without what is set aside for it, so that a column serves others too */
    size_t outranked;    /* how many of the nominees it need not reckon with */
    struct buf key;
};

/* Most filters object to no node, and most requests are met everywhere. */
struct obstacle_column {
    bool has_any;
    obstacle_set of[];
};

struct supply_column {
    int64_t least; /* that every node is sure to have */
    struct resource_supply of[];
};

static struct sweeping begin_sweep(struct whatif *whatif, struct lineup *lineup,
                                   const struct pod_info *pod)
{
    if (lineup->bytes > MOST_COLUMN_BYTES)
        lineup_free(lineup);
    struct sweeping sweeping = {whatif, lineup, .pod = *pod};
    sweeping.pod.binding = sweeping.pod.nomination = NULL;
    FOR_EACH (const struct pod *const, nominee, whatif->nominees)
        sweeping.outranked +=
            pod_constraints(*nominee)->priority < pod_constraints(pod->pod)->priority;
    return sweeping;
}

static void start_key(struct sweeping *sweeping, enum filter_id id)
{
    buf_set(&sweeping->key, STR(""));
    buf_add_char(&sweeping->key, (char)id);
    if (filters[id]->depends_on_pods && sweeping->outranked)
        buf_format(&sweeping->key, "%zu", sweeping->outranked);
    buf_add_char(&sweeping->key, ':');
}

static void *find_column(const struct sweeping *sweeping)
{
    return map_get(&sweeping->lineup->columns, buf_view(&sweeping->key));
}

static void *add_column(struct sweeping *sweeping, size_t head_size, size_t item_size)
{
    struct lineup *lineup = sweeping->lineup;
    size_t bytes = size_add(head_size, size_mul(lineup->nodes.len, item_size));
    void *column = arena_alloc(&lineup->arena, bytes);
    map_put(&lineup->columns, str_copy(&lineup->arena, buf_view(&sweeping->key)), column);
    lineup->bytes += bytes + sweeping->key.len;
    return column;
}

static const struct obstacle_column *filter_column(struct sweeping *sweeping, enum filter_id id)
{
    struct whatif *whatif = sweeping->whatif;
    start_key(sweeping, id);
    if (filters[id]->sign)
        filters[id]->sign(whatif, &sweeping->pod, &sweeping->key);
    struct obstacle_column *column = find_column(sweeping);
    if (column)
        return column;

    column = add_column(sweeping, sizeof *column, sizeof *column->of);
    for (size_t i = 0; i < sweeping->lineup->nodes.len; i++) {
        struct node_info *node = sweeping->lineup->nodes.items[i];
        arena_reset(&whatif->scratch);
        struct cycle cycle = {whatif, &whatif->scratch,
                              .attempt = attempt_on(node, &sweeping->pod)};
        column->of[i] = (obstacle_set)(node->node ? cycle_run(&cycle, id) : 0);
        column->has_any |= column->of[i];
    }
    return column;
}

/* Hardly two pods ask for the same amounts, so here the column is what the nodes have. */
static const struct supply_column *supply_column(struct sweeping *sweeping, struct str resource)
{
    start_key(sweeping, FILTER_node_resources);
    buf_add(&sweeping->key, resource);
    struct supply_column *column = find_column(sweeping);
    if (column)
        return column;

    column = add_column(sweeping, sizeof *column, sizeof *column->of);
    column->least = INT64_MAX;
    for (size_t i = 0; i < sweeping->lineup->nodes.len; i++) {
        struct node_info *node = sweeping->lineup->nodes.items[i];
        struct resource_supply supply =
            node->node ? supply_of(node, &sweeping->pod, resource)
                       : (struct resource_supply){INT64_MAX, .if_empty = INT64_MAX};
        column->of[i] = supply;
        column->least = MIN(column->least, supply.is_doubtful ? 0 : supply.most);
    }
    return column;
}

/* No filter runs on a node that has proved not to offer what the pod asks for. */
static obstacle_set with(obstacle_set found, unsigned more)
{
    return (obstacle_set)(found | (found & OBSTACLE_KIND ? 0 : more));
}

static void add_filter(struct sweeping *sweeping, enum filter_id id, obstacle_set *found)
{
    if (filters[id]->prepare && !cycle_prepare(sweeping->whatif, &sweeping->pod, id))
        return;
    const struct obstacle_column *column = filter_column(sweeping, id);
    size_t count = column->has_any ? sweeping->lineup->nodes.len : 0;
    for (size_t i = 0; i < count; i++)
        found[i] = with(found[i], column->of[i]);
}

static void add_resources(struct sweeping *sweeping, obstacle_set *found)
{
    FOR_EACH (const struct resource_request, request, sweeping->pod.resources) {
        if (request->is_gpu)
            continue;
        const struct supply_column *column = supply_column(sweeping, request->name);
        size_t count = request->amount > column->least ? sweeping->lineup->nodes.len : 0;
        for (size_t i = 0; i < count; i++)
            found[i] = with(found[i], supply_obstacle(column->of[i], request));
    }
}

static obstacle_set try_alone(struct whatif *whatif, struct node_info *node,
                              const struct pod_info *pod)
{
    return (obstacle_set)schedule_try(whatif, node, pod, NULL).obstacles;
}

void sweep_lineup(struct whatif *whatif, struct lineup *lineup, const struct pod_info *pod,
                  obstacle_set *found)
{
    if (whatif_mark(whatif) || pod->binding || pod->may_lack_resources) {
        for (size_t i = 0; i < lineup->nodes.len; i++)
            found[i] = try_alone(whatif, lineup->nodes.items[i], pod);
        return;
    }
    struct sweeping sweeping = begin_sweep(whatif, lineup, pod);
    memset(found, 0, lineup->nodes.len * sizeof *found);
    for (enum filter_id id = 0; id < FILTER_COUNT; id++) {
        if (id == FILTER_node_resources)
            add_resources(&sweeping, found);
        else
            add_filter(&sweeping, id, found);
    }
    buf_free(&sweeping.key);
}

node_info_list sweep_nodes(const struct whatif *whatif, const struct pod_info *pod)
{
    return pod_info_needs_no_card(pod) ? whatif->nodes : whatif->gpu_nodes;
}

const obstacle_set *sweep(struct whatif *whatif, const struct pod_info *pod)
{
    bool is_as_read = whatif_mark(whatif) == 0;
    obstacle_set *found = whatif->swept;
    if (is_as_read && whatif->swept_pod == pod)
        return found;
    whatif->swept_pod = is_as_read ? pod : NULL;

    sweep_lineup(whatif, &whatif->gpu_lineup, pod, found);
    for (size_t i = whatif->gpu_nodes.len; i < sweep_nodes(whatif, pod).len; i++)
        found[i] = try_alone(whatif, &whatif->nodes.items[i], pod);
    if (pod->nomination)
        found[pod->nomination->node->index] = try_alone(whatif, pod->nomination->node, pod);
    FOR_EACH (struct node_info *const, node, whatif->unread_nodes)
        found[(*node)->index] = try_alone(whatif, *node, pod);
    return found;
}

static struct pieces free_on(struct node_info *node, const struct pod_info *pod,
                             struct str resource)
{
    const struct scheme_cards *cards = attempt_on(node, pod).cards;
    if (!cards || cards->node->may_hold_more)
        return (struct pieces){0};
    if (resource.len == 0)
        return cards->node->tracked.per_card ? cards->free_mib : (struct pieces){0};
    int64_t units = ledger_bounded(node_info_free(node, pod, resource)).value;
    return (struct pieces){units, units};
}

/* Of the pod, only the schemes that serve it matter. */
static const struct pieces *free_column(struct sweeping *sweeping, struct str resource)
{
    start_key(sweeping, FILTER_node_resources);
    FOR_EACH (const struct scheme_request, request, sweeping->pod.schemes)
        buf_format(&sweeping->key, " %s", request->demand.handle->scheme->name);
    buf_format(&sweeping->key, " frees %.*s", STR_ARG(resource));
    struct pieces *column = find_column(sweeping);
    if (column)
        return column;

    column = add_column(sweeping, 0, sizeof *column);
    for (size_t i = 0; i < sweeping->lineup->nodes.len; i++)
        column[i] = free_on(sweeping->lineup->nodes.items[i], &sweeping->pod, resource);
    return column;
}

struct pieces sweep_free(struct whatif *whatif, const struct pod_info *pod, struct str resource,
                         unsigned without)
{
    const obstacle_set *obstacles = sweep(whatif, pod);
    struct sweeping sweeping = begin_sweep(whatif, &whatif->gpu_lineup, pod);
    const struct pieces *column = free_column(&sweeping, resource);
    buf_free(&sweeping.key);

    struct pieces free = {0};
    for (size_t i = 0; i < whatif->gpu_nodes.len; i++)
        if (!(obstacles[i] & without))
            pieces_add(&free, column[i]);
    return free;
}
