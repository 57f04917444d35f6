#include "diff/supply.h"

#include "base/str_set.h"
#include "scheme/notices.h"
#include "view/models.h"

/* One side's models. */
struct count {
    const struct side *side;
    model_list own, level;
    struct str_set unnamed; /* models that only the other side can name on some node */
};

static model_list models_in(struct arena *arena, const struct ledger *ledger,
                            const struct filter *filter)
{
    struct ledger shown = {0};
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (filter_shows_node(filter, node))
            VEC_PUSH(arena, &shown.nodes, *node);
    return models_count(arena, &shown);
}

static struct count count_side(struct arena *arena, const struct side *side,
                               const struct filter *filter, bool with_usage)
{
    model_list own =
        models_in(arena, with_usage ? side->cluster->common.ledger : side->own, filter);
    return (struct count){
        side, own, .level = side->level == side->own ? own : models_in(arena, side->level, filter)};
}

static void find_unnamed(struct count *count, const struct side *other)
{
    FOR_EACH (const struct gpu_node, named, other->own->nodes) {
        const struct gpu_node *node = ledger_find_node(count->side->own, named->name);
        bool has_no_name = node && !node->gpus_are_down && !gpu_node_model(node).len;
        if ((has_no_name && gpu_node_model(named).len) || side_may_overlook(count->side, named))
            str_set_add(&count->unnamed, gpu_node_model(named));
    }
}

static const struct model *model_in(const struct count *count, model_list models, struct str name)
{
    return models_find(models, count->side->snapshot->context, name);
}

/* A side that lacks the model has none free, unless it could not have seen those cards. */
static struct sum free_on(const struct count *count, const struct count *other, struct str name)
{
    const struct cluster *cluster = count->side->cluster;
    const struct model *model = model_in(count, count->own, name);
    struct sum free = model ? model->free : (struct sum){0};
    free.has_gaps |= !cluster->sees_all_nodes || str_set_has(&count->unnamed, name);
    if (!model)
        free.has_gaps |=
            missing_discovery(&cluster->common) || !model_in(other, other->level, name);
    return free;
}

/* Whether the figure is whole, and owes nothing to a list that the other side lacks. */
static bool is_comparable(const struct count *count, struct str name, struct sum free)
{
    const struct model *level = model_in(count, count->level, name);
    bool has_named_ones = !name.len && count->unnamed.map.len;
    return !free.has_gaps && !has_named_ones && free.known == (level ? level->free.known : 0) &&
           !(level && level->free.has_gaps);
}

static struct supply supply_of(const struct count *old, const struct count *new, struct str name)
{
    struct supply supply = {.model = name, free_on(old, new, name), free_on(new, old, name)};
    if (is_comparable(old, name, supply.before) && is_comparable(new, name, supply.after))
        supply.gain = amount_sub(amount_of(supply.after.known), amount_of(supply.before.known));
    return supply;
}

static bool has_all_usage(const struct side *side)
{
    const struct usage_record *usage = &side->snapshot->usage;
    return usage->is_read && !usage->is_partial && usage->gaps.len == 0;
}

supply_list diff_supply(struct sides *sides, const struct filter *filter)
{
    /* An exporter tells which cards the pods are on, and so may show more to be free. */
    bool with_usage = has_all_usage(&sides->old) && has_all_usage(&sides->new);
    struct count old = count_side(&sides->scratch, &sides->old, filter, with_usage);
    struct count new = count_side(&sides->scratch, &sides->new, filter, with_usage);
    find_unnamed(&old, new.side);
    find_unnamed(&new, old.side);
    supply_list supplies = {0};
    FOR_EACH (const struct model, model, new.own)
        VEC_PUSH(sides->arena, &supplies, supply_of(&old, &new, model->name));
    FOR_EACH (const struct model, model, old.own)
        if (!model_in(&new, new.own, model->name))
            VEC_PUSH(sides->arena, &supplies, supply_of(&old, &new, model->name));
    VEC_KEEP(struct supply, supply, &supplies, filter_shows_model(filter, supply->model));
    str_set_free(&old.unnamed);
    str_set_free(&new.unnamed);
    return supplies;
}
