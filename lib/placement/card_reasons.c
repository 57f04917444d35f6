#include "placement/card_reasons.h"

#include "base/buf.h"

#include <inttypes.h>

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

str_list card_reasons(struct trial *trial)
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
