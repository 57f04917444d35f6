#include "report/views.h"
#include "usage/join.h"

AMOUNT_GETTER(get_allocated, idle_pod->held.mib)
AMOUNT_GETTER(get_measured, idle_pod->conduct.used.mib)
AMOUNT_GETTER(get_busy, idle_pod->conduct.used.busy_percent)
AMOUNT_GETTER(get_last_kernel, idle_pod->conduct.used.idle_seconds)
AMOUNT_GETTER(get_covered, idle_pod->conduct.covered_seconds)
AMOUNT_GETTER(get_reclaimable_memory, idle_pod->reclaimable.mib)
TEXT_GETTER(get_cards_model, idle_pod->model)

static struct cell get_unused(const struct row *row)
{
    struct amount mib = row->idle_pod->conduct.used.unused_mib;
    return (struct cell){.value = mib, .style = mib.value < 0 ? STYLE_BAD : STYLE_PLAIN};
}

static struct cell get_source(const struct row *row)
{
    return cell_text(usage_source(row->idle_pod->conduct.used), STYLE_PLAIN);
}

static struct cell get_gpus(const struct row *row)
{
    return cell_gpus(row->idle_pod->held.portion);
}

static struct cell get_mean(const struct row *row)
{
    return cell_amount(idle_pod_mean_percent(row->idle_pod));
}

static struct cell get_idle_time(const struct row *row)
{
    return (struct cell){.value = row->idle_pod->conduct.idle_seconds,
                         .is_lower_bound = idle_pod_may_have_idled_longer(row->idle_pod)};
}

static struct cell get_reclaimable(const struct row *row)
{
    return cell_gpus(row->idle_pod->reclaimable.portion);
}

#define IN_ROOM (IN_ROOMY | IN_DATA)

static const struct column columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_pod_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL | IS_PREFERRED, get_pod_name, "the pod's name"},
    {"NODE", CELL_TEXT, IN_ROOM, get_node_name, "the node's name"},
    {"ALLOCATED", CELL_MEMORY, IN_ROOM, get_allocated,
     "memory that it was given, on all its cards"},
    {"USED", CELL_MEMORY, IN_ROOM, get_measured, "memory really in use, at its peak"},
    {"UNUSED", CELL_MEMORY, IN_DATA, get_unused, "the difference; negative on an overrun"},
    {"UTIL", CELL_PERCENT, IN_CSV, get_busy, "how busy its cards were at their peak"},
    {"IDLE", CELL_AGE, IN_CSV, get_last_kernel, "time since it last ran a kernel"},
    {"SOURCE", CELL_TEXT, IN_DATA, get_source, "the exporter, or card for its card's figures"},
    {"MODEL", CELL_TEXT, IN_ROOM, get_cards_model, "the model of its cards"},
    {"GPUS", CELL_GPUS, IN_ALL, get_gpus, "what it holds, in cards"},
    {"MEAN-UTIL", CELL_PERCENT, IN_ALL, get_mean, "how busy its cards were on average"},
    {"COVERED", CELL_AGE, IN_ROOM | IF_FILLED, get_covered, "the time for which there is data"},
    {"IDLE-FOR", CELL_AGE, IN_ALL | IF_FILLED, get_idle_time, "time since it was last busy"},
    {"RECLAIM", CELL_GPUS, IN_ALL, get_reclaimable, "what could be reclaimed, in cards"},
    {"RECLAIM-MEM", CELL_MEMORY, IN_ALL | YIELDS_TO_NAMES, get_reclaimable_memory,
     "the same in memory"},
};

const column_list idle_columns = {columns, COUNT_OF(columns)};

/* A slot has no size, and comes after all memory that could be reclaimed. */
static int compare_rows(const void *a, const void *b)
{
    const struct idle_pod *first = *(const struct idle_pod *const *)a,
                          *second = *(const struct idle_pod *const *)b;
    int order = COMPARE(second->reclaimable.mib.value, first->reclaimable.mib.value);
    order = order ? order
                  : COMPARE(second->reclaimable.portion.value, first->reclaimable.portion.value);
    order = order ? order
                  : COMPARE(second->conduct.idle_seconds.value, first->conduct.idle_seconds.value);
    return order ? order : COMPARE(first, second);
}

struct table idle_table(struct arena *arena, const struct ledger *ledger,
                        const struct idleness *idleness)
{
    VEC(const struct idle_pod *) ranked = {0};
    FOR_EACH (const struct idle_pod, entry, idleness->pods)
        VEC_PUSH(arena, &ranked, entry);
    VEC_SORT(&ranked, compare_rows);

    struct table table = {idle_columns, .names_contexts = ledger->names_contexts};
    VEC_RESERVE(arena, &table.rows, ranked.len);
    FOR_EACH (const struct idle_pod *const, entry, ranked)
        table_put_row(arena, &table,
                      (struct row){
                          .context = (*entry)->node->context,
                          .node = (*entry)->node,
                          .pod = (*entry)->pod,
                          .idle_pod = *entry,
                      });
    return table;
}
