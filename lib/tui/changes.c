#include "tui/changes.h"

#include "account/portion.h"
#include "base/str_set.h"
#include "health/reason.h"
#include "render/paint.h"
#include "table/getters.h"

#include <inttypes.h>
#include <string.h>

/* A node, a card, a share or a waiting pod, as one ledger had it. */
struct item {
    struct subject subject;
    struct str state;
    enum style style;
    bool is_whole; /* its slots are cards */
    struct measures held;
};

typedef VEC(struct item) item_list;

struct comparison {
    struct arena *arena;
    remark_list found;
    int64_t now;
    enum memory_unit unit;
    struct arena scratch;       /* for one node */
    struct str_set just_placed; /* by qualified_pod */
};

static void list_shares(struct arena *arena, item_list *seen, struct subject place,
                        share_list shares, bool is_whole)
{
    FOR_EACH (const struct share, share, shares) {
        place.namespace = share->pod->meta.namespace;
        place.pod = share->pod->meta.name;
        enum style style = pod_is_terminating(share->pod) ? STYLE_CAUTION : STYLE_PLAIN;
        VEC_PUSH(arena, seen,
                 (struct item){place, pod_status(arena, share->pod), style, is_whole, share->held});
    }
}

static struct item card_item(struct subject place, const struct gpu *gpu)
{
    if (gpu->health == HEALTH_BAD)
        return (struct item){place, STR("Unhealthy"), .style = STYLE_BAD};
    if (amount_exceeds(gpu->allocated.mib, gpu->total.mib))
        return (struct item){place, STR("Overfull"), .style = STYLE_BAD};
    return (struct item){place, STR("Recovered"), .style = STYLE_GOOD};
}

/* Empty for NULL. */
static item_list list_node(struct arena *arena, const struct gpu_node *node)
{
    item_list seen = {0};
    if (!node)
        return seen;
    struct subject place = {node->context, .node = node->name};
    bool is_whole = gpu_node_is_unshared(node);
    struct cell status = get_node_status(&(struct row){.node = node});
    VEC_PUSH(arena, &seen, (struct item){place, status.text, .style = status.style});
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        struct subject card = place;
        card.gpu = amount_of(gpu->index);
        VEC_PUSH(arena, &seen, card_item(card, gpu));
        if (node->pools.len == 0)
            list_shares(arena, &seen, card, gpu->shares, is_whole);
    }
    /* A pod has not moved just because an exporter begins or ceases to name its card. */
    list_shares(arena, &seen, place, node->pools.len ? node_holders(arena, node) : node->unplaced,
                is_whole);
    return seen;
}

static item_list list_waiting(struct arena *arena, const struct ledger *ledger)
{
    item_list seen = {0};
    FOR_EACH (const struct waiting_pod, waiting, ledger->waiting) {
        struct row row = {.context = waiting->context, .pod = waiting->pod};
        VEC_PUSH(arena, &seen, (struct item){.subject = subject_of_row(&row)});
    }
    return seen;
}

static struct str held_text(struct comparison *comparison, const struct item *item)
{
    struct cell cell = {.share = &(struct share){.held = item->held},
                        .value = item->held.mib,
                        .whole_cards = item->is_whole ? item->held.slots : AMOUNT_UNKNOWN};
    return paint_cell(comparison->arena, CELL_SHARE, &cell, comparison->unit).items[0].text;
}

static void record(struct comparison *comparison, const struct item *item, struct str label,
                   enum style style)
{
    struct remark change = {item->subject, str_copy(comparison->arena, label), style,
                            .at = comparison->now};
    if (change.subject.pod.len && change.subject.node.len)
        change.text = held_text(comparison, item);
    VEC_PUSH(comparison->arena, &comparison->found, change);
}

static struct str qualified_pod(struct arena *arena, const struct subject *subject)
{
    return str_format(arena, "%.*s/%.*s/%.*s", STR_ARG(subject->context),
                      STR_ARG(subject->namespace), STR_ARG(subject->pod));
}

/* Cards come and go with their nodes, which is told once. */
static void record_arrival(struct comparison *comparison, const struct item *new)
{
    const struct subject *subject = &new->subject;
    if (subject->node.len == 0) {
        record(comparison, new, STR("Waiting"), STYLE_CAUTION);
    } else if (subject->pod.len) {
        record(comparison, new, STR("Placed"), STYLE_GOOD);
        str_set_add(&comparison->just_placed, qualified_pod(&comparison->scratch, subject));
    } else if (!subject->gpu.known) {
        record(comparison, new, STR("Added"), STYLE_GOOD);
    }
}

static void record_departure(struct comparison *comparison, const struct item *old)
{
    const struct subject *subject = &old->subject;
    if (subject->node.len == 0) {
        if (!str_set_has(&comparison->just_placed, qualified_pod(&comparison->scratch, subject)))
            record(comparison, old, STR("Withdrawn"), STYLE_FAINT);
    } else if (subject->pod.len) {
        record(comparison, old, STR("Released"), STYLE_FAINT);
    } else if (!subject->gpu.known) {
        record(comparison, old, STR("Removed"), STYLE_CAUTION);
    }
}

static void record_difference(struct comparison *comparison, const struct item *old,
                              const struct item *new)
{
    if (!str_equal(old->state, new->state))
        record(comparison, new, new->state, new->style);
    if (!measures_equal(old->held, new->held))
        record(comparison, new, STR("Resized"), STYLE_PLAIN);
}

/* Both lists are in the order of their subjects. */
static void compare_lists(struct comparison *comparison, item_list old, item_list new)
{
    for (size_t i = 0, j = 0; i < old.len || j < new.len;) {
        int order = i == old.len   ? 1
                    : j == new.len ? -1
                                   : subject_compare(&old.items[i].subject, &new.items[j].subject);
        if (order < 0)
            record_departure(comparison, &old.items[i++]);
        else if (order > 0)
            record_arrival(comparison, &new.items[j++]);
        else
            record_difference(comparison, &old.items[i++], &new.items[j++]);
    }
}

/* An amended ledger shares the cards of such a node with the one before. */
static bool is_carried_over(const struct gpu_node *old, const struct gpu_node *new)
{
    return old && new &&
           old->gpus.len &&gpu_node_unfiltered(old)->gpus.items ==
               gpu_node_unfiltered(new)->gpus.items;
}

static int compare_places(const struct gpu_node *a, const struct gpu_node *b)
{
    int order = str_compare(a->context, b->context);
    return order ? order : str_compare(a->name, b->name);
}

static void compare_nodes(struct comparison *comparison, const struct ledger *before,
                          const struct ledger *after)
{
    struct arena *scratch = &comparison->scratch;
    for (size_t i = 0, j = 0; i < before->nodes.len || j < after->nodes.len;) {
        int order = i == before->nodes.len ? 1
                    : j == after->nodes.len
                        ? -1
                        : compare_places(&before->nodes.items[i], &after->nodes.items[j]);
        const struct gpu_node *old = order <= 0 ? &before->nodes.items[i++] : NULL;
        const struct gpu_node *new = order >= 0 ? &after->nodes.items[j++] : NULL;
        if (!is_carried_over(old, new))
            compare_lists(comparison, list_node(scratch, old), list_node(scratch, new));
        arena_reset(scratch);
    }
}

remark_list changes_between(struct arena *arena, const struct ledger *before,
                            const struct ledger *after, int64_t now, enum memory_unit unit)
{
    struct comparison comparison = {arena, .now = now, .unit = unit};
    compare_nodes(&comparison, before, after);
    compare_lists(&comparison, list_waiting(&comparison.scratch, before),
                  list_waiting(&comparison.scratch, after));
    str_set_free(&comparison.just_placed);
    arena_free(&comparison.scratch);
    return comparison.found;
}

static void keep_change(struct changes *changes, struct remark change)
{
    struct arena *arena = &changes->log_arena;
    change.subject = subject_copy(arena, &change.subject);
    change.label = str_copy(arena, change.label);
    change.text = str_copy(arena, change.text);
    VEC_PUSH(arena, &changes->log, change);
}

/* An arena only grows, so the changes worth keeping move to a new one. */
static void forget_old_changes(struct changes *changes)
{
    struct arena old_arena = changes->log_arena;
    const struct remark *kept = changes->log.items + changes->log.len - CHANGES_KEPT;
    changes->log_arena = (struct arena){0};
    changes->log.items = NULL;
    changes->log.len = 0;
    for (size_t i = 0; i < CHANGES_KEPT; i++)
        keep_change(changes, kept[i]);
    arena_free(&old_arena);
}

void changes_add(struct changes *changes, remark_list news)
{
    for (size_t i = news.len - MIN(news.len, CHANGES_KEPT); i < news.len; i++) {
        if (changes->log.len == 2 * CHANGES_KEPT)
            forget_old_changes(changes);
        struct remark change = news.items[i];
        change.subject.topic = str_format(&changes->log_arena, "%" PRIu64, changes->logged_count++);
        keep_change(changes, change);
    }
}

static void push_sample(struct changes *changes, struct amount sample)
{
    struct amount *samples = changes->samples;
    if (changes->sample_count == TREND_SAMPLES)
        memmove(samples, samples + 1, --changes->sample_count * sizeof *samples);
    samples[changes->sample_count++] = sample;
}

void changes_sample(struct changes *changes, struct amount permille, int64_t now_ms)
{
    int64_t due = now_ms / TREND_SAMPLE_MS - changes->sampled_at_ms / TREND_SAMPLE_MS;
    if (changes->sample_count == 0)
        due = 1;
    for (due = MIN(due, (int64_t)TREND_SAMPLES); due > 0; due--)
        push_sample(changes, AMOUNT_UNKNOWN);
    changes->samples[changes->sample_count - 1] = permille;
    changes->sampled_at_ms = now_ms;
}

void changes_free(struct changes *changes)
{
    arena_free(&changes->log_arena);
    *changes = (struct changes){0};
}
