#include "report/views.h"
#include "usage/join.h"

AMOUNT_GETTER(get_allocated, share->held.mib)
AMOUNT_GETTER(get_measured, share->used.mib)
AMOUNT_GETTER(get_busy, share->used.busy_percent)
AMOUNT_GETTER(get_idle_time, share->used.idle_seconds)

static struct cell get_unused(const struct row *row)
{
    struct amount mib = row->share->used.unused_mib;
    return (struct cell){.value = mib, .style = mib.value < 0 ? STYLE_BAD : STYLE_PLAIN};
}

static struct cell get_source(const struct row *row)
{
    return cell_text(usage_source(row->share->used), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_pod_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL, get_pod_name, "the pod's name"},
    {"NODE", CELL_TEXT, IN_ROOMY | IN_DATA, get_node_name, "the node's name"},
    {"ALLOCATED", CELL_MEMORY, IN_ALL, get_allocated, "memory that it was given, on all its cards"},
    {"USED", CELL_MEMORY, IN_ALL, get_measured, "memory really in use"},
    {"UNUSED", CELL_MEMORY, IN_ALL, get_unused, "the difference; negative on an overrun"},
    {"UTIL", CELL_PERCENT, IN_ALL, get_busy, "how busy it keeps its cards"},
    {"IDLE", CELL_AGE, IN_ALL, get_idle_time, "time since it last ran a kernel"},
    {"SOURCE", CELL_TEXT, IN_ALL, get_source,
     "the exporter, or card for a card that it is alone on"},
};

const column_list idle_columns = {columns, COUNT_OF(columns)};

struct table idle_table(struct arena *arena, const struct ledger *ledger,
                        const struct idleness *idleness)
{
    struct table table = {idle_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct idle_pod, entry, idleness->pods)
        table_add_row(arena, &table,
                      (struct row){
                          .context = entry->node->context,
                          .node = entry->node,
                          .share = &entry->sum,
                          .pod = entry->sum.pod,
                      });
    return table;
}
