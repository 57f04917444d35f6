#include "scheme/vgpu/links.h"

#include "codec/json.h"

/* Enough for any number of 16 cards, and for the instances of 8. */
#define MOST_CANDIDATES 64
#define MOST_SETS 20000

/* A square of the cards' scores with each other. */
static int64_t *read_scores(struct arena *arena, const struct doc *listed, str_list uuids)
{
    int64_t *scores = arena_array(arena, uuids.len * uuids.len, sizeof *scores);
    for (size_t i = 0; i < uuids.len; i++) {
        const struct doc *card = doc_first(listed);
        while (card && !str_equal(doc_text_at(card, "uuid"), uuids.items[i]))
            card = card->next;
        for (size_t other = 0; card && other < uuids.len; other++)
            scores[i * uuids.len + other] =
                ledger_bounded(doc_int(doc_member(doc_get(card, "score"), uuids.items[other])))
                    .value;
    }
    return scores;
}

static int64_t choose_worst(const int64_t *scores, size_t len, size_t *chosen)
{
    int64_t worst = INT64_MAX;
    for (size_t i = 0; i < len; i++) {
        int64_t sum = 0;
        for (size_t other = 0; other < len; other++)
            sum += scores[i * len + other];
        if (sum < worst) {
            worst = sum;
            *chosen = i;
        }
    }
    return worst;
}

/* In the order of a dictionary. False after the last. */
static bool next_set(size_t *set, size_t count, size_t len)
{
    size_t place = count;
    while (place && set[place - 1] == len - count + place - 1)
        place--;
    if (place == 0)
        return false;
    for (set[place - 1]++; place < count; place++)
        set[place] = set[place - 1] + 1;
    return true;
}

static struct amount choose_best(const int64_t *scores, size_t len, size_t count, size_t *chosen)
{
    size_t set[MOST_CANDIDATES] = {0}, tried = 0;
    int64_t best = 0;
    for (size_t i = 0; i < count; i++)
        set[i] = i;
    do {
        int64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            for (size_t other = i + 1; other < count; other++)
                sum += scores[set[i] * len + set[other]];
        for (size_t i = 0; i < count && sum > best; i++)
            chosen[i] = set[i];
        best = MAX(best, sum);
    } while (++tried < MOST_SETS && next_set(set, count, len));
    return tried < MOST_SETS ? amount_of(best) : AMOUNT_UNKNOWN;
}

struct amount links_choose(struct arena *arena, const struct gpu_node *node, str_list uuids,
                           size_t count, size_t *chosen)
{
    struct str text = node_annotation(node, HAMI_LINKS);
    for (size_t i = 0; i < count; i++)
        chosen[i] = i;
    if (text.len == 0)
        return amount_of(0);
    const struct doc *listed = json_try_parse(arena, text);
    if (!listed || uuids.len > MOST_CANDIDATES)
        return AMOUNT_UNKNOWN;
    const int64_t *scores = read_scores(arena, listed, uuids);
    return count == 1 ? amount_of(choose_worst(scores, uuids.len, chosen))
                      : choose_best(scores, uuids.len, count, chosen);
}
