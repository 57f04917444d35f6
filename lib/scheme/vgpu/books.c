#include "scheme/vgpu/books.h"

#include <string.h>

#define SCORE_SCALE 10

static bool is_there(const struct trial *trial, const struct pod *pod)
{
    FOR_EACH (const struct pod *const, gone, trial->gone)
        if (*gone == pod)
            return false;
    return !trial->is_empty;
}

static struct vgpu_load load_of(const struct trial *trial, const struct vgpu_demand *demand,
                                struct gpu *gpu)
{
    const struct vgpu_card *card = gpu->own;
    struct vgpu_load load = {gpu, gpu->allocated, card->uncut};
    FOR_EACH (const struct vgpu_cut, cut, card->cuts)
        if (is_there(trial, cut->pod))
            mig_merge(&load.layout, &cut->layout);
    FOR_EACH (const struct vgpu_correction, correction, card->corrections)
        if (demand->release != HAMI_NONE && is_there(trial, correction->pod) &&
            correction->frees_init == hami_does(demand->release, HAMI_FREES_INIT))
            load.used = measures_add(load.used, correction->more);
    return load;
}

/* An added pod's grant holds the geometry that it chose, and the bits that it took. */
static void add_instances(struct vgpu_load *load, const struct card_grant *grant,
                          const struct pod *left_out)
{
    for (; grant && load->gpu->is_partitioned; grant = grant->next)
        if (grant->index == load->gpu->index && grant->pod != left_out)
            mig_merge(&load->layout,
                      &(struct mig_layout){.in_use = grant->own, .taken = grant->part});
}

static struct vgpu_books open_books(struct trial *trial, const struct vgpu_demand *demand,
                                    const struct pod *left_out)
{
    struct vgpu_books books = {trial, demand, .len = trial->node->gpus.len};
    books.loads = arena_array(trial->arena, books.len, sizeof *books.loads);
    for (size_t i = 0; i < books.len; i++) {
        books.loads[i] = load_of(trial, demand, &trial->node->gpus.items[i]);
        add_instances(&books.loads[i], trial->earlier_grants, left_out);
    }
    return books;
}

struct vgpu_books vgpu_books_open(struct trial *trial, const struct vgpu_demand *demand)
{
    return open_books(trial, demand, NULL);
}

size_t vgpu_books_open_before(struct vgpu_books *books, struct trial *trial,
                              const struct vgpu_demand *demand)
{
    size_t replicas = 0;
    *books = open_books(trial, demand, demand->pod);
    for (const struct card_grant *grant = trial->earlier_grants; grant; grant = grant->next) {
        if (grant->pod != demand->pod)
            continue;
        struct vgpu_load *load =
            &books->loads[ledger_find_gpu(trial->node, grant->index) - trial->node->gpus.items];
        load->used = measures_combine(load->used, grant->held, amount_sub);
        replicas += grant->is_first;
    }
    return replicas;
}

struct vgpu_books vgpu_books_copy(const struct vgpu_books *books)
{
    struct vgpu_books copy = *books;
    copy.loads = arena_array(books->trial->arena, books->len, sizeof *copy.loads);
    memcpy(copy.loads, books->loads, books->len * sizeof *copy.loads);
    return copy;
}

void vgpu_books_grant(const struct vgpu_books *books, const struct vgpu_books *before)
{
    for (size_t i = 0; i < books->len; i++) {
        const struct vgpu_load *load = &books->loads[i], *was = &before->loads[i];
        if (load->used.slots.value == was->used.slots.value)
            continue;
        struct card_grant *grant = trial_grant(books->trial, load->gpu,
                                               measures_combine(load->used, was->used, amount_sub));
        grant->pod = books->demand->pod;
        grant->is_first = books->trial->grants.len == 1;
        grant->own = load->layout.in_use;
        grant->part = load->layout.taken & ~was->layout.taken;
    }
}

/* Which scores are tied depends on the rounding, so this is done in floats and in HAMi's order.
 * Each product has a statement of its own, which keeps a compiler from fusing it with a sum. */
static float score(const struct vgpu_order *weights, struct measures used, struct measures total)
{
    if (total.slots.value == 0 || total.cores.value == 0 || total.mib.value == 0)
        return 0;
    float slots =
        (float)weights->slot_weight * ((float)used.slots.value / (float)total.slots.value);
    float cores =
        (float)weights->core_weight * ((float)used.cores.value / (float)total.cores.value);
    float memory = (float)weights->memory_weight * ((float)used.mib.value / (float)total.mib.value);
    return SCORE_SCALE * (slots + cores + memory);
}

/* A percentage below 100 counts as no memory, since HAMi divides it as a whole number. */
static float score_card(const struct vgpu_demand *demand, const struct vgpu_ask *ask,
                        const struct vgpu_load *load)
{
    struct measures used = load->used, total = load->gpu->total;
    if (hami_does(demand->release, HAMI_SCORES_REQUEST)) {
        used.slots.value += ask->count;
        used.cores.value += ask->cores;
        used.mib.value +=
            ask->percentage ? total.mib.value * (ask->percentage / VGPU_ALL) : ask->memory;
    }
    return score(&demand->order, used, total);
}

float vgpu_books_score(const struct vgpu_books *books)
{
    struct measures used = measures_none(), total = measures_none();
    for (size_t i = 0; i < books->len; i++) {
        used = measures_add(used, books->loads[i].used);
        total = measures_add(total, books->loads[i].gpu->total);
    }
    struct vgpu_order even = {.slot_weight = 1, .core_weight = 1, .memory_weight = 1};
    return score(&even, used, total);
}

/* The lower, the sooner the card is tried. */
static double rank_by(enum vgpu_preference preference, const struct vgpu_load *load, float fullness)
{
    const struct vgpu_card *card = load->gpu->own;
    switch (preference) {
    case VGPU_EMPTIEST:
        return fullness;
    case VGPU_FULLEST:
        return -fullness;
    case VGPU_FEWEST_SLOTS_USED:
        return (double)load->used.slots.value;
    case VGPU_HIGHEST_NUMA_NODE:
        return -(double)card->numa;
    case VGPU_LOWEST_NUMA_NODE:
        return (double)card->numa;
    case VGPU_HIGHEST_INDEX:
        return -(double)load->gpu->index;
    default:
        return 0;
    }
}

static bool goes_before(const struct vgpu_books *books, const float *scores, size_t a, size_t b)
{
    const enum vgpu_preference *preferences = books->demand->order.preferences;
    for (size_t i = 0; i < VGPU_MOST_PREFERENCES && preferences[i]; i++) {
        int order = COMPARE(rank_by(preferences[i], &books->loads[a], scores[a]),
                            rank_by(preferences[i], &books->loads[b], scores[b]));
        if (order)
            return order < 0;
    }
    return false;
}

/* By insertion, as Go does with up to 12 items. It has to be stable. */
void vgpu_books_sort(const struct vgpu_books *books, const struct vgpu_ask *ask, size_t *order)
{
    float *scores = arena_array(books->trial->arena, books->len, sizeof *scores);
    for (size_t i = 0; i < books->len; i++)
        scores[i] = score_card(books->demand, ask, &books->loads[i]);
    for (size_t i = 1; i < books->len; i++) {
        size_t card = order[i], place = i;
        for (; place && goes_before(books, scores, card, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = card;
    }
}
