#include "view/breakdown.h"

#include "account/portion.h"
#include "codec/shell.h"
#include "model/owners.h"

#define LABEL_PREFIX "label:"

/* Something that is held: a share, or else what is reserved of the card. gpu may be NULL. */
struct entry {
    const struct gpu_node *node;
    const struct gpu *gpu;
    const struct share *share;
    struct str name;
};

typedef VEC(struct entry) entry_list;

static const char *const patterns[] = {
    [BY_NAMESPACE] = "namespace",
    [BY_WORKLOAD] = "workload",
    [BY_MODEL] = "model",
    [BY_SCHEME] = "scheme",
    [BY_QUEUE] = "queue",
    [BY_LABEL] = (LABEL_PREFIX "*"),
    [BY_NAMESPACE_LABEL] = ("namespace-" LABEL_PREFIX "*"),
};

static struct str name_of(struct arena *arena, const struct entry *entry, struct grouping grouping)
{
    const struct pod *pod = entry->share ? entry->share->pod : NULL;
    if (grouping.dimension == BY_MODEL)
        return holding_model(entry->node, entry->gpu, pod);
    if (grouping.dimension == BY_SCHEME)
        return str_from(entry->node->scheme);
    if (!pod)
        return (struct str){0};
    if (grouping.dimension == BY_NAMESPACE)
        return pod->meta.namespace;
    if (grouping.name_of)
        return grouping.name_of(&grouping, entry->node->snapshot, pod);
    if (grouping.dimension == BY_LABEL)
        return pairs_get(pod->meta.labels, grouping.label_key);
    struct owner workload = workload_of(NULL, pod);
    return str_format(arena, "%.*s/%.*s/%.*s", STR_ARG(pod->meta.namespace), STR_ARG(workload.kind),
                      STR_ARG(workload.name));
}

bool grouping_parse(struct arena *arena, const char *command, struct str text,
                    struct grouping *grouping, struct err *err)
{
    struct str key;
    bool lacks_key = str_cut(text, ':', NULL, &key) && key.len == 0;
    for (enum dimension i = 0; i < COUNT_OF(patterns) && !lacks_key; i++) {
        if (str_matches(text, patterns[i])) {
            *grouping = (struct grouping){i, .label_key = key};
            return true;
        }
    }
    err_record(err, ERR_USAGE,
               "%s takes namespace, workload, model, scheme, queue, label:KEY or "
               "namespace-label:KEY%s",
               command, text.len ? str_format(arena, ", not \"%.*s\"", STR_ARG(text)).ptr : "");
    if (text.len && !str_has_any_of(text, ":"))
        err_advise(err, "if that is a label of pods, write: %s " LABEL_PREFIX "%s", command,
                   shell_word(arena, text).ptr);
    return false;
}

str_list grouping_names(struct arena *arena)
{
    str_list names = {0};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        str_strip_suffix(VEC_PUSH(arena, &names, str_from(patterns[i])), STR("*"));
    return names;
}

static void collect(const struct gpu_node *node, entry_list *entries)
{
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        FOR_EACH (const struct share, share, gpu->shares)
            VEC_PUT(entries, (struct entry){node, gpu, .share = share});
        if (measures_are_any(gpu->reserved))
            VEC_PUT(entries, (struct entry){node, .gpu = gpu});
    }
    FOR_EACH (const struct share, share, node->unplaced)
        VEC_PUT(entries, (struct entry){node, .share = share});
}

static int compare_names(const struct entry *a, const struct entry *b)
{
    int order = str_compare(a->node->context, b->node->context);
    return order ? order : str_compare(a->name, b->name);
}

/* A pod's entries come together, those of unknown size first. Any further order changes no sum. */
static int compare_entries(const void *a, const void *b)
{
    const struct entry *first = a, *second = b;
    int order = compare_names(first, second);
    if (order || !first->share || !second->share)
        return order ? order : COMPARE(!first->share, !second->share);
    order = COMPARE((uintptr_t)first->share->pod, (uintptr_t)second->share->pod);
    return order ? order : COMPARE(first->share->held.mib.known, second->share->held.mib.known);
}

static void add_if(bool is_known, struct amount *sum, struct amount more)
{
    if (is_known)
        *sum = amount_add(amount_of(sum->value), more);
}

static void add_entry(struct subtotal *subtotal, const struct entry *entry)
{
    const struct share *share = entry->share;
    struct measures held = share ? share->held : entry->gpu->reserved;
    struct measures counted = share ? share->counted : held;
    sum_add(&subtotal->gpus, share ? share_counted_portion(entry->node, entry->gpu, share)
                                   : card_portion(entry->gpu, held));
    subtotal->has_shares |= !gpu_node_is_unshared(entry->node);
    add_if(held.mib.known, &subtotal->mib, counted.mib);
    add_if(held.slots.known, &subtotal->slots, counted.slots);
}

subtotal_list subtotals_of(struct arena *arena, const struct ledger *ledger,
                           struct grouping grouping)
{
    struct arena scratch = {0};
    entry_list entries;
    VEC_RESERVE(&scratch, &entries, ledger_share_count(ledger) + ledger_gpu_count(ledger));
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        collect(node, &entries);
    FOR_EACH (struct entry, entry, entries)
        entry->name = name_of(arena, entry, grouping);
    VEC_SORT(&entries, compare_entries);

    size_t name_count = 0;
    FOR_EACH (const struct entry, entry, entries)
        name_count += entry == entries.items || compare_names(entry - 1, entry);
    subtotal_list subtotals;
    VEC_RESERVE(arena, &subtotals, name_count);
    struct subtotal *subtotal = NULL;
    FOR_EACH (const struct entry, entry, entries) {
        bool is_first = !subtotal || compare_names(entry - 1, entry);
        if (is_first)
            subtotal =
                VEC_PUT(&subtotals, (struct subtotal){entry->node->context, .name = entry->name});
        if (entry->share && (is_first || entry[-1].share->pod != entry->share->pod)) {
            subtotal->pod_count++;
            subtotal->pods_with_unknown_memory += !entry->share->held.mib.known;
        }
        add_entry(subtotal, entry);
    }
    arena_free(&scratch);
    return subtotals;
}
