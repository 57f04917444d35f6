#include "view/models.h"

#include "account/access.h"
#include "account/portion.h"
#include "base/map.h"
#include "view/stock.h"

static struct amount as_portion(struct amount cards)
{
    return amount_mul(cards, amount_of(WHOLE_CARD));
}

static struct sum *profile_of(struct arena *arena, struct model *model, struct str name)
{
    FOR_EACH (struct free_profile, profile, model->free_profiles)
        if (str_equal(profile->name, name))
            return &profile->instances;
    return &VEC_PUSH(arena, &model->free_profiles, (struct free_profile){.name = name})->instances;
}

/* Nothing is to be had of a node that is less open than that, whatever it has. */
static struct amount if_within(enum access access, enum access worst, struct amount amount)
{
    if (access == ACCESS_UNKNOWN)
        return AMOUNT_UNKNOWN;
    return access <= worst ? amount : amount_of(0);
}

static void add_stock(struct arena *arena, struct model *model, const struct gpu_node *node,
                      const struct stock *stock)
{
    enum access access = gpu_node_access(node);
    struct amount free = if_within(access, ACCESS_TAINTED, as_portion(stock->usable));
    struct amount open = if_within(access, ACCESS_OPEN, free);
    model->node_count++;
    model->has_shares |= node->scheme && !gpu_node_is_unshared(node);
    if (access <= ACCESS_TAINTED && (free.value || !free.known) && gpu_node_is_empty(node)) {
        model->empty_node_count++;
        sum_add(&model->on_empty_nodes, free);
    }
    model->unknown_node_count += !stock->cards.known || stock->allocated.has_gaps || !free.known;

    model->has_uncounted_holders |= !stock->cards.known && stock->allocated.known;
    sum_add(&model->gpus, as_portion(stock->cards));
    sum_merge(&model->allocated, stock->allocated);
    sum_add(&model->free, free);
    if (access <= ACCESS_TAINTED)
        model->partitioned_free += stock->partitioned * WHOLE_CARD;
    if (access != ACCESS_OPEN)
        sum_add(&model->tainted_free, free);
    if (access > ACCESS_TAINTED || stock->unheld.known)
        sum_add(&model->offline, amount_sub(as_portion(stock->unheld), free));
    sum_raise(&model->most_free_on_node, open);
    sum_raise(&model->largest_free_mib, if_within(access, ACCESS_OPEN, stock->largest_free_mib));
    FOR_EACH (const struct slot_pool *const, pool, stock->pools)
        if ((*pool)->profile.len)
            sum_add(profile_of(arena, model, (*pool)->profile),
                    if_within(access, ACCESS_OPEN, (*pool)->free));
}

static int compare_models(const void *a, const void *b)
{
    const struct model *first = a, *second = b;
    int order = str_compare(first->context, second->context);
    return order ? order : str_compare(first->name, second->name);
}

static struct model *model_of(struct arena *arena, struct map *by_key, struct str key)
{
    struct model *model = map_get(by_key, key);
    if (!model)
        map_put(by_key, str_copy(arena, key), model = ARENA_NEW(arena, struct model));
    return model;
}

model_list models_count(struct arena *arena, const struct ledger *ledger)
{
    struct arena scratch = {0};
    struct map by_key = {0};
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        arena_reset(&scratch);
        stock_list stocks = node_stocks(&scratch, node);
        FOR_EACH (const struct stock, stock, stocks) {
            struct model *model =
                model_of(arena, &by_key,
                         str_format(&scratch, "%zu %.*s%.*s", node->context.len,
                                    STR_ARG(node->context), STR_ARG(stock->model)));
            model->context = node->context;
            model->name = stock->model;
            add_stock(arena, model, node, stock);
        }
    }
    model_list models = {0};
    MAP_FOR_EACH (struct model, model, &by_key) {
        VEC_SORT(&model->free_profiles, str_compare_items);
        VEC_PUSH(arena, &models, *model);
    }
    VEC_SORT(&models, compare_models);
    map_free(&by_key);
    arena_free(&scratch);
    return models;
}

struct model *models_find(model_list models, struct str context, struct str name)
{
    struct model key = {context, .name = name};
    return VEC_FIND(models, &key, compare_models);
}

/* Rounded first, or three thirds would be 99.9 %. */
struct amount model_permille(const struct model *model)
{
    if (model->has_uncounted_holders || model->allocated.has_gaps)
        return AMOUNT_UNKNOWN;
    return amount_div(
        amount_mul(portion_thousandths(sum_amount(model->allocated)), amount_of(1000)),
        portion_thousandths(sum_amount(model->gpus)));
}

struct model models_total(model_list models)
{
    struct model total = {0};
    FOR_EACH (const struct model, model, models) {
        total.has_uncounted_holders |= model->has_uncounted_holders;
        sum_merge(&total.gpus, model->gpus);
        sum_merge(&total.allocated, model->allocated);
        sum_merge(&total.free, model->free);
        sum_merge(&total.tainted_free, model->tainted_free);
        total.partitioned_free += model->partitioned_free;
        sum_merge(&total.offline, model->offline);
        sum_merge(&total.waiting, model->waiting);
    }
    return total;
}
