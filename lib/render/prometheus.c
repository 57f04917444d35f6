#include "render/prometheus.h"

#include "render/gauge.h"
#include "report/models.h"
#include "report/queues.h"
#include "report/views.h"
#include "text/units.h"

/* A metric takes its samples from a view's column: the value, or the total of a ratio. */
struct metric {
    const char *name, *column;
    bool is_total;
    enum scale scale;
    const char *help;
};

/* Both lists end in NULL. A label takes the column of its name, and "pod" that of NAME. */
struct family {
    const char *const *labels;
    const struct metric *metrics;
};

static const struct family node_family = {
    PATTERNS("context", "node", "scheme"),
    (const struct metric[]){
        {"node_gpus", "GPUS", false, AS_IS, "Physical cards of the node."},
        {"node_unhealthy_gpus", "UNHEALTHY", false, AS_IS, "Cards that have failed."},
        {"node_memory_capacity_bytes", "TOTAL", false, MIB_TO_BYTES, "Memory of all its cards."},
        {"node_memory_allocated_bytes", "ALLOCATED", false, MIB_TO_BYTES, "Memory given to pods."},
        {"node_memory_free_bytes", "FREE", false, MIB_TO_BYTES, "Memory given to no pod."},
        {"node_largest_free_bytes", "LARGEST", false, MIB_TO_BYTES, "Most that one card can take."},
        {"node_memory_used_bytes", "USED", false, MIB_TO_BYTES, "Memory really in use."},
        {"node_utilization_ratio", "UTIL", false, PERCENT_TO_RATIO, "How busy its cards are."},
        {"node_slots_capacity", "SLOTS", true, AS_IS, "Slots of the node."},
        {"node_slots_allocated", "SLOTS", false, AS_IS, "Slots that pods take."},
        {0},
    },
};

static const struct family gpu_family = {
    PATTERNS("context", "node", "gpu", "uuid", "model"),
    (const struct metric[]){
        {"gpu_memory_capacity_bytes", "ALLOCATED", true, MIB_TO_BYTES, "Memory of the card."},
        {"gpu_memory_allocated_bytes", "ALLOCATED", false, MIB_TO_BYTES, "Memory given to pods."},
        {"gpu_memory_free_bytes", "FREE", false, MIB_TO_BYTES, "Memory given to no pod."},
        {"gpu_memory_used_bytes", "USED", false, MIB_TO_BYTES, "Memory really in use."},
        {"gpu_utilization_ratio", "UTIL", false, PERCENT_TO_RATIO, "How busy the card is."},
        {"gpu_cores_capacity_ratio", "CORES", true, PERCENT_TO_RATIO, "Compute on offer."},
        {"gpu_cores_allocated_ratio", "CORES", false, PERCENT_TO_RATIO, "Compute given to pods."},
        {"gpu_slots_capacity", "SLOTS", true, AS_IS, "Slots of the card."},
        {"gpu_slots_allocated", "SLOTS", false, AS_IS, "Slots that pods take."},
        {0},
    },
};

static const struct family pod_family = {
    PATTERNS("context", "namespace", "pod", "node", "gpu"),
    (const struct metric[]){
        {"pod_memory_allocated_bytes", "MEMORY", false, MIB_TO_BYTES, "Memory given to the pod."},
        {"pod_memory_used_bytes", "USED", false, MIB_TO_BYTES, "Memory really in use."},
        {"pod_utilization_ratio", "UTIL", false, PERCENT_TO_RATIO, "How busy it keeps the card."},
        {"pod_cores_allocated_ratio", "CORES", false, PERCENT_TO_RATIO, "Compute given to it."},
        {"pod_slots_allocated", "SLOTS", false, AS_IS, "Slots that it takes."},
        {0},
    },
};

static const struct family model_family = {
    PATTERNS("context", "model"),
    (const struct metric[]){
        {"model_nodes", "NODES", false, AS_IS, "Nodes that have cards of the model."},
        {"model_empty_nodes", "EMPTY", false, AS_IS, "Free nodes with no GPU pod."},
        {"model_unknown_nodes", "UNKNOWN", false, AS_IS, "Nodes that a figure leaves out."},
        {"model_gpus", "GPUS", false, THOUSANDTHS_TO_UNITS, "Physical cards."},
        {"model_allocated_gpus", "ALLOCATED", false, THOUSANDTHS_TO_UNITS, "Cards given to pods."},
        {"model_free_gpus", "FREE", false, THOUSANDTHS_TO_UNITS, "Cards that a pod could take."},
        {"model_tainted_free_gpus", "TAINTED", false, THOUSANDTHS_TO_UNITS, "Free behind a taint."},
        {"model_offline_gpus", "OFFLINE", false, THOUSANDTHS_TO_UNITS, "Neither held nor free."},
        {"model_most_free_gpus", "MAX/NODE", false, THOUSANDTHS_TO_UNITS, "Most free on one node."},
        {"model_waiting_gpus", "WAITING", false, THOUSANDTHS_TO_UNITS, "Wanted of this model."},
        {"model_largest_free_bytes", "LARGEST", false, MIB_TO_BYTES, "Most that one card takes."},
        {0},
    },
};

static const struct family group_family = {
    PATTERNS("context", "name"),
    (const struct metric[]){
        {"group_pods", "PODS", false, AS_IS, "Pods of the group that hold a share."},
        {"group_memory_allocated_bytes", "ALLOCATED", false, MIB_TO_BYTES, "Memory given to them."},
        {"group_gpus_allocated", "GPUS", false, THOUSANDTHS_TO_UNITS, "Cards given to them."},
        {"group_slots_allocated", "SLOTS", false, AS_IS, "Slots that they take."},
        {0},
    },
};

static const struct family queue_family = {
    PATTERNS("context", "system", "namespace", "queue"),
    (const struct metric[]){
        {"queue_waiting_jobs", "WAITING", false, AS_IS, "Jobs of the queue that hold no quota."},
        {"queue_stopped", "STOPPED", false, AS_IS, "1 if it takes no jobs."},
        {0},
    },
};

static const struct family quota_family = {
    PATTERNS("context", "system", "namespace", "queue", "resource", "flavor"),
    (const struct metric[]){
        {"queue_guaranteed", "GUARANTEED", false, THOUSANDTHS_TO_UNITS, "What is promised to it."},
        {"queue_limit", "LIMIT", false, THOUSANDTHS_TO_UNITS, "The most that it could ever hold."},
        {"queue_used", "USED", false, THOUSANDTHS_TO_UNITS, "Held or reserved by its jobs."},
        {"queue_borrowed", "BORROWED", false, THOUSANDTHS_TO_UNITS, "Used beyond the guarantee."},
        {"queue_available", "AVAILABLE", false, THOUSANDTHS_TO_UNITS, "What it could take now."},
        {0},
    },
};

static struct cell cell_in(const struct table *table, const struct row *row, const char *column)
{
    return column_find(table->columns, str_from(column))->get(row);
}

static struct str labels_of(const struct family *family, const struct table *table,
                            const struct row *row, struct str by)
{
    struct buf labels = {0};
    gauge_label(&labels, "by", by);
    for (const char *const *label = family->labels; *label; label++) {
        struct cell cell = cell_in(table, row, str_is(STR("pod"), *label) ? "NAME" : *label);
        /* A card with no known index must still have a series of its own. */
        if (row->gpu && !cell.value.known && str_is(STR("gpu"), *label))
            cell.text = row->gpu->uuid;
        /* A series keeps its labels, whether or not an exporter answers. */
        if (row->gpu && row->gpu->has_exporters_uuid && str_is(STR("uuid"), *label))
            continue;
        gauge_label(&labels, *label,
                    cell.value.known ? format_amount(row->arena, cell.value) : cell.text);
    }
    return buf_finish(&labels, row->arena);
}

static void write_family(struct buf *out, struct arena *arena, const struct family *family,
                         struct table table, struct str by)
{
    str_list labels;
    VEC_RESERVE(arena, &labels, table.rows.len);
    FOR_EACH (const struct row, row, table.rows)
        VEC_PUT(&labels, labels_of(family, &table, row, by));

    for (const struct metric *metric = family->metrics; metric->name; metric++) {
        if (!column_places(&table, column_find(table.columns, str_from(metric->column))))
            continue;
        gauge_heading(out, metric->name, metric->help);
        for (size_t i = 0; i < labels.len; i++) {
            struct cell cell = cell_in(&table, &table.rows.items[i], metric->column);
            buf_checkpoint(out);
            gauge_sample(out, metric->name, labels.items[i],
                         metric->is_total ? cell.total : cell.value, metric->scale);
        }
    }
}

void prometheus_state(struct buf *out, const struct ledger *ledger, struct str command)
{
    gauge_heading(out, "report_complete", "0 if something could not be read.");
    gauge_count(out, "report_complete", PATTERNS("command"), &command, !ledger->is_partial);
    gauge_heading(out, "report_warnings", "Warnings that came with it.");
    gauge_count(out, "report_warnings", PATTERNS("command"), &command, ledger->notices.len);
}

static void write_readiness(struct buf *out, const struct table *nodes)
{
    gauge_heading(out, "node_ready", "1 if the node is ready and its GPUs are up.");
    FOR_EACH (const struct row, row, nodes->rows)
        if (row->node->node)
            gauge_sample(out, "node_ready", labels_of(&node_family, nodes, row, STR("")),
                         amount_of(gpu_node_is_ready(row->node)), AS_IS);
}

/* On a node with pools a pod has one series, whatever an exporter tells of its cards. */
static struct table pods_by_series(struct arena *arena, const struct ledger *ledger)
{
    struct ledger merged = *ledger;
    if (ledger->has_usage) {
        merged.nodes.len = 0;
        FOR_EACH (const struct gpu_node, node, ledger->nodes) {
            struct gpu_node *copy = VEC_PUSH(arena, &merged.nodes, *node);
            if (node->pools.len == 0)
                continue;
            copy->unplaced = node_holders(arena, node);
            copy->gpus.len = 0;
        }
    }
    return pods_table(arena, &merged);
}

void prometheus_report(struct buf *out, const struct ledger *ledger)
{
    struct arena arena = {0};
    struct table nodes = nodes_table(&arena, ledger);
    if (!ledger->more_may_wait)
        gauge_single(out, "waiting_pods", "GPU pods that have no node.", ledger->waiting.len);
    write_readiness(out, &nodes);
    write_family(out, &arena, &node_family, nodes, STR(""));
    arena_free(&arena);
    write_family(out, &arena, &gpu_family, gpus_table(&arena, ledger), STR(""));
    arena_free(&arena);
    write_family(out, &arena, &pod_family, pods_by_series(&arena, ledger), STR(""));
    arena_free(&arena);
}

void prometheus_models(struct buf *out, const struct ledger *ledger, const struct models *models)
{
    struct arena arena = {0};
    write_family(out, &arena, &model_family, models_table(&arena, ledger, models->rows), STR(""));
    gauge_heading(out, "waiting_gpus", "Cards wanted by pods that are tied to no one model.");
    gauge_sample(out, "waiting_gpus", STR(""), cell_sum(models->waiting).value,
                 THOUSANDTHS_TO_UNITS);
    arena_free(&arena);
}

void prometheus_breakdown(struct buf *out, const struct ledger *ledger, struct breakdown breakdown,
                          struct str by)
{
    struct arena arena = {0};
    write_family(out, &arena, &group_family, breakdown_table(&arena, ledger, breakdown), by);
    arena_free(&arena);
}

void prometheus_queues(struct buf *out, const struct ledger *ledger, queue_list queues)
{
    struct arena arena = {0};
    write_family(out, &arena, &queue_family, queues_table(&arena, ledger, queues, QUEUES_ONCE_EACH),
                 STR(""));
    write_family(out, &arena, &quota_family, queues_table(&arena, ledger, queues, QUEUES_FLAT),
                 STR(""));
    arena_free(&arena);
}
