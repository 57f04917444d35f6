/* Volcano's older gpu-share. A node advertises its cards and the memory of them all, and the
 * scheduler writes a pod's cards into an annotation, by index. */
#include "model/quantity.h"
#include "scheme/cards.h"
#include "scheme/figures.h"
#include "scheme/volcano.h"

#define UNHEALTHY_ANNOTATION "volcano.sh/gpu-unhealthy-ids"

/* No card has less, so a smaller figure counts larger blocks. */
#define LEAST_CARD_MIB 1024

/* One node's terms. */
struct terms {
    const struct books *books;
    struct gpu_node *node;
    struct amount mib_per_unit;
};

typedef VEC(int64_t) index_list;

struct amount volcano_peak_limit(const struct pod *pod, struct str resource)
{
    struct amount peak = pod_limit(pod, resource);
    FOR_EACH (const struct container, container, pod->init_containers)
        peak = amount_max(peak, quantity_of(container->limits, resource));
    return peak;
}

static bool is_requested_by(const struct books *books, const struct pod *pod)
{
    (void)books;
    return marks_pod(&scheme_volcano_legacy.needs.pod, pod);
}

/* The count stays on a node whose plugin has stopped, so it decides only where it stands alone. */
static bool is_offered(const struct node *node)
{
    struct str resource = pairs_find(node->capacity, STR(VOLCANO_GPU_MEMORY))
                              ? STR(VOLCANO_GPU_MEMORY)
                              : STR(VOLCANO_GPU_NUMBER);
    return quantity_of(node->allocatable, resource).value > 0;
}

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(books, node, is_requested_by) ? CLAIM_ACTIVE : CLAIM_NONE;
    if (!marks_node(&scheme_volcano_legacy.needs.node, node->node))
        return CLAIM_NONE;
    return is_offered(node->node) ? CLAIM_ACTIVE : CLAIM_LEFTOVER;
}

static struct amount find_mib_per_unit(const struct terms *terms, struct amount card_size)
{
    struct str flag = volcano_factor_flag(terms->node);
    struct amount factor = flag.len ? parse_positive(flag) : amount_of(1);
    if (factor.known && !amount_exceeds(amount_of(LEAST_CARD_MIB), amount_mul(card_size, factor)))
        return factor;
    ledger_notice(terms->books->ledger, NOTICE_UNKNOWN_LAYOUT, terms->node, NULL,
                  "its " VOLCANO_GPU_MEMORY
                  " does not count MiB, and nothing tells what it counts");
    return AMOUNT_UNKNOWN;
}

static struct amount count_cards(const struct terms *terms)
{
    struct amount count = quantity_of(terms->node->node->capacity, STR(VOLCANO_GPU_NUMBER));
    if (count.value > 0 && count.value <= LEDGER_MAX_GPUS)
        return count;
    ledger_notice(terms->books->ledger, NOTICE_UNKNOWN_LAYOUT, terms->node, NULL,
                  VOLCANO_GPU_NUMBER
                  " is missing, or not from 1 to %d, so only cards that hold a pod are shown",
                  LEDGER_MAX_GPUS);
    return AMOUNT_UNKNOWN;
}

/* The scheduler passes over an item that is no index. */
static void mark_unhealthy(struct gpu_node *node)
{
    struct str rest = node_annotation(node, UNHEALTHY_ANNOTATION);
    while (rest.len) {
        struct str item;
        int64_t index;
        str_cut(rest, ',', &item, &rest);
        if (str_to_int(item, &index) && index >= 0 && index < (int64_t)node->gpus.len)
            node->gpus.items[index].health = HEALTH_BAD;
    }
}

static void list_cards(struct terms *terms)
{
    struct gpu_node *node = terms->node;
    struct ledger *ledger = terms->books->ledger;
    struct amount memory =
        only_positive(quantity_of(node->node->capacity, STR(VOLCANO_GPU_MEMORY)));
    struct amount count = count_cards(terms), card_size = amount_div(memory, count);
    terms->mib_per_unit = find_mib_per_unit(terms, card_size);

    struct gpu gpu = {.health = HEALTH_GOOD,
                      .total.mib = mib_of_units(card_size, terms->mib_per_unit)};
    for (; gpu.index < count.value; gpu.index++)
        ledger_add_gpu(ledger, node, gpu);
    mark_unhealthy(node);
    if (count.known)
        ledger_sum_gpus(node);
    else
        node->total.mib = mib_of_units(memory, terms->mib_per_unit);

    node->gpus_are_down = !is_offered(node->node);
    if (node->gpus_are_down)
        ledger_notice(ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has cards for volcano, and its device plugin offers none of them");
}

/* None if one item is malformed, as for the scheduler. */
static index_list read_indexes(const struct terms *terms, const struct pod *pod)
{
    index_list indexes = {0};
    struct str text = pairs_get(pod->meta.annotations, STR(VOLCANO_INDEX));
    for (bool has_more = text.len; has_more;) {
        struct str item;
        int64_t index;
        has_more = str_cut(text, ',', &item, &text);
        if (!str_to_int(item, &index) || indexes.len == LEDGER_MAX_GPUS) {
            notice_ignored_annotation(terms->books, terms->node, pod, VOLCANO_INDEX);
            return (index_list){0};
        }
        VEC_PUSH(terms->books->arena, &indexes, index);
    }
    return indexes;
}

static bool is_last_charged(const struct gpu *gpu, const struct pod *pod)
{
    return gpu && gpu->shares.len && gpu->shares.items[gpu->shares.len - 1].pod == pod;
}

/* Each listed card is charged all of the memory, which is none for a pod that asks by number. */
static void charge_pod(const struct terms *terms, const struct pod *pod)
{
    const struct books *books = terms->books;
    struct share share = {.pod = pod,
                          .held.mib = mib_of_units(volcano_peak_limit(pod, STR(VOLCANO_GPU_MEMORY)),
                                                   terms->mib_per_unit)};
    if (!share.held.mib.known && terms->mib_per_unit.known)
        ledger_notice(books->ledger, NOTICE_SUSPICIOUS_REQUEST, terms->node, pod,
                      "its " VOLCANO_GPU_MEMORY
                      " limit is malformed or out of range, and was not counted");
    FOR_EACH (const struct container, container, pod->containers)
        if (quantity_of(container->limits, STR(VOLCANO_GPU_MEMORY)).value ||
            quantity_of(container->limits, STR(VOLCANO_GPU_NUMBER)).value)
            VEC_PUSH(books->arena, &share.containers, container->name);

    index_list indexes = read_indexes(terms, pod);
    if (indexes.len == 0)
        ledger_charge(books->ledger, terms->node, NULL, share);
    FOR_EACH (const int64_t, index, indexes) {
        struct gpu *gpu = card_named_by(books, terms->node, pod, (struct gpu){.index = *index});
        if (!is_last_charged(gpu, pod))
            ledger_charge(books->ledger, terms->node, gpu, share);
    }
}

static void account(const struct books *books, struct gpu_node *node)
{
    struct terms terms = {.books = books, .node = node};
    if (node->node)
        list_cards(&terms);
    else
        terms.mib_per_unit = find_mib_per_unit(&terms, AMOUNT_UNKNOWN);
    struct amount *mib_per_unit = ARENA_NEW(books->arena, struct amount);
    *mib_per_unit = terms.mib_per_unit;
    node->own = mib_per_unit;
    node->booked = (struct bookkeeping){.memory = terms.mib_per_unit.known, .per_card = true};
    for (size_t i = 0; i < node->pods.len; i++)
        if (is_requested_by(books, node->pods.items[i]))
            charge_pod(&terms, node->pods.items[i]);
}

/* Its plugin's pods have the same label as vGPU's, and are kept by that scheme's needs. */
const struct scheme scheme_volcano_legacy = {
    .name = "volcano",
    .needs.node.resources = PATTERNS(VOLCANO_GPU_MEMORY, VOLCANO_GPU_NUMBER),
    .needs.pod.resources = PATTERNS(VOLCANO_GPU_MEMORY, VOLCANO_GPU_NUMBER),
    .needs.annotations = PATTERNS(VOLCANO_INDEX, UNHEALTHY_ANNOTATION),
    .is_requested_by = is_requested_by,
    .claim = claim,
    .account = account,
    .rule = &volcano_legacy_rule,
};
