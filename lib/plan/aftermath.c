#include "plan/aftermath.h"

#include "placement/trial.h"

/* A scheme that works beside the node's own has books of its own for it. */
static const struct gpu_node *books_of(const struct node_info *node)
{
    for (const struct pod_binding *binding = node->pods; binding; binding = binding->next)
        if (binding->cards)
            return binding->cards->node;
    return node->gpus;
}

static struct gpu_node *without_removed(struct arena *arena, const struct node_info *node)
{
    pod_list gone = {0};
    for (const struct pod_binding *binding = node->pods; binding; binding = binding->next)
        if (binding->is_removed)
            VEC_PUSH(arena, &gone, binding->pod);
    struct gpu_node *after = trial_without(arena, books_of(node), gone).node;
    gpu_node_copy_lists(arena, after);
    FOR_EACH (struct slot_pool, pool, after->pools)
        FOR_EACH (const struct pod *const, pod, gone)
            pool->allocated = amount_sub(pool->allocated, pod_request(*pod, pool->resource));
    return after;
}

static void charge(struct arena *arena, struct gpu_node *node, const struct pod_binding *added)
{
    FOR_EACH (const struct card_grant, grant, added->grants->cards)
        ledger_charge(arena, node, ledger_find_gpu(node, grant->index),
                      (struct share){added->pod, .held = grant->held});
    FOR_EACH (struct slot_pool, pool, node->pools) {
        struct amount slots = pod_request(added->pod, pool->resource);
        pool->allocated = amount_add(pool->allocated, slots);
        if (slots.value && !pool->is_measure)
            ledger_charge(arena, node, NULL,
                          (struct share){added->pod, .held = {amount_mul(slots, pool->slot_mib),
                                                              .slots = slots}});
    }
}

static const struct gpu_node *node_after(struct whatif *whatif, const struct node_info *node,
                                         bool is_cordoned)
{
    struct gpu_node *after = without_removed(whatif->arena, node);
    for (const struct pod_binding *binding = node->pods; binding; binding = binding->next)
        if (binding->info)
            charge(whatif->arena, after, binding);
    ledger_settle(after);
    if (is_cordoned) {
        struct node *copy = ARENA_NEW(whatif->arena, struct node);
        *copy = *node->node;
        copy->unschedulable = true;
        after->node = copy;
    }
    return after;
}

void plan_add_aftermath(struct move_plan *plan, struct board *board)
{
    struct whatif *whatif = board->whatif;
    struct arena scratch = {0};
    struct ledger after = {0};
    VEC_RESERVE(&scratch, &after.nodes, whatif->gpu_nodes.len);
    for (size_t i = 0; i < whatif->gpu_nodes.len; i++) {
        const struct host *host = &board->hosts.items[i];
        bool is_drained = plan->goal == GOAL_DRAIN && host->is_closed;
        struct node_shift shift = {host->node->gpus, host->node->gpus};
        if (host->arrivals || host->departures || is_drained) {
            shift.after = node_after(whatif, host->node, is_drained);
            VEC_PUSH(board->arena, &plan->nodes, shift);
        }
        VEC_PUT(&after.nodes, *shift.after);
    }
    model_list before = models_count(board->arena, &whatif->ledger);
    model_list now = models_count(board->arena, &after);
    arena_free(&scratch);
    struct sum freed = {0};
    FOR_EACH (const struct model, model, before) {
        const struct model *later = models_find(now, model->context, model->name);
        if (!later)
            continue;
        VEC_PUSH(board->arena, &plan->models, (struct model_shift){model, later});
        sum_add(&freed, amount_of(later->on_empty_nodes.known - model->on_empty_nodes.known));
        freed.has_gaps |= later->on_empty_nodes.has_gaps;
    }
    plan->freed_gpus = plan->goal == GOAL_COMPACT ? sum_amount(freed) : AMOUNT_UNKNOWN;
}
