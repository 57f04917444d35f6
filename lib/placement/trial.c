#include "placement/trial.h"

#include <inttypes.h>
#include <string.h>

static bool is_among(pod_list pods, const struct pod *pod)
{
    for (size_t i = 0; i < pods.len; i++)
        if (pods.items[i] == pod)
            return true;
    return false;
}

/* Returns whether any was dropped. The list's items are left as they are. */
static bool drop_shares(struct arena *arena, share_list *shares, pod_list gone)
{
    size_t first = 0, len = shares->len;
    while (first < len && !is_among(gone, shares->items[first].pod))
        first++;
    if (first == len)
        return false;
    struct share *kept = arena_array(arena, len - 1, sizeof *kept), *all = shares->items;
    *shares = (share_list){kept, 0};
    for (size_t i = 0; i < len; i++)
        if (i < first || (i > first && !is_among(gone, all[i].pod)))
            kept[shares->len++] = all[i];
    return true;
}

struct trial trial_without(struct arena *arena, const struct gpu_node *node, pod_list gone)
{
    struct gpu_node *copy = ARENA_NEW(arena, struct gpu_node);
    *copy = *node;
    if (node->gpus.len)
        copy->gpus.items = memcpy(arena_array(arena, node->gpus.len, sizeof(struct gpu)),
                                  node->gpus.items, node->gpus.len * sizeof(struct gpu));
    drop_shares(arena, &copy->unplaced, gone);
    FOR_EACH (struct gpu, gpu, copy->gpus)
        if (gone.len && drop_shares(arena, &gpu->shares, gone))
            gpu->allocated =
                measures_add_readable(shares_sum(gpu->shares, node->tracked), gpu->reserved);
    return (struct trial){arena, copy, .gone = gone};
}

struct trial trial_on_empty(struct arena *arena, const struct gpu_node *node)
{
    struct trial trial = trial_without(arena, node, (pod_list){0});
    struct measures nothing = shares_sum((share_list){0}, node->tracked);
    trial.is_empty = true;
    trial.node->unplaced.len = 0;
    FOR_EACH (struct gpu, gpu, trial.node->gpus) {
        gpu->shares.len = 0;
        gpu->reserved = (struct measures){0};
        gpu->allocated = nothing;
        if (node->gpus_are_down)
            gpu->health = HEALTH_UNKNOWN;
    }
    return trial;
}

/* "GPU 0", "GPUs 0-3, 6": the cards that have the same reason as the first. */
static struct str take_cards(struct trial *trial, struct card_reason *first)
{
    struct str text = first->text;
    VEC(int64_t) cards = {0};
    for (struct card_reason *reason = first; reason < trial->reasons.items + trial->reasons.len;
         reason++) {
        if (!reason->gpu || !str_equal(reason->text, text))
            continue;
        if (cards.len == 0 || cards.items[cards.len - 1] != reason->gpu->index)
            VEC_PUSH(trial->arena, &cards, reason->gpu->index);
        reason->text = (struct str){0};
    }
    struct buf out = {0};
    buf_add_text(&out, cards.len > 1 ? "GPUs " : "GPU ");
    for (size_t start = 0, end; start < cards.len; start = end) {
        for (end = start + 1; end < cards.len && cards.items[end] == cards.items[end - 1] + 1;)
            end++;
        buf_format(&out, "%s%" PRId64, start ? ", " : "", cards.items[start]);
        if (end - start > 1)
            buf_format(&out, "-%" PRId64, cards.items[end - 1]);
    }
    buf_format(&out, ": %.*s", STR_ARG(text));
    return buf_finish(&out, trial->arena);
}

static int compare_reasons(const void *a, const void *b)
{
    const struct card_reason *first = a, *second = b;
    int order = COMPARE(first->gpu ? first->gpu->index : -1, second->gpu ? second->gpu->index : -1);
    return order ? order : str_compare(first->text, second->text);
}

str_list trial_reasons(struct trial *trial)
{
    str_list texts = {0};
    VEC_SORT(&trial->reasons, compare_reasons);
    FOR_EACH (struct card_reason, reason, trial->reasons) {
        if (reason->text.len == 0)
            continue;
        bool depends_on_load = reason->refusal <= CARD_LAYOUT;
        struct str text = reason->gpu ? take_cards(trial, reason) : reason->text;
        if (trial->is_empty && depends_on_load)
            text = str_format(trial->arena, "%.*s even when empty", STR_ARG(text));
        VEC_PUSH(trial->arena, &texts, text);
    }
    return texts;
}
