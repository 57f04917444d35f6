#include "tui/pages.h"

#include "question/by.h"
#include "question/check.h"
#include "question/pods.h"
#include "question/queues.h"
#include "question/why.h"
#include "report/jobs.h"
#include "report/models.h"
#include "report/queues.h"
#include "report/views.h"
#include "tui/remarks.h"

#define CHOICES(...) ((const struct column_choice[]){__VA_ARGS__, {0}})

/* An empty table proves nothing if something could not be read. */
static const char *if_sure(const struct sheet *sheet, const char *claim)
{
    bool is_partial = sheet->world->ledger->is_partial;
    return is_partial ? "Nothing is in sight, but not everything could be read." : claim;
}

static void fill_nodes(struct sheet *sheet)
{
    sheet_set_table(sheet, nodes_table(&sheet->arena, sheet->world->ledger),
                    CHOICES({"NODE", 0}, {"STATUS", 1}, {"SCHEME", 4}, {"MODEL", 3}, {"CARDS", 0},
                            {"FREE", 2}, {"TOTAL", 6}, {"USED", 2}, {"UTIL", 6}, {"LARGEST", 5},
                            {"PODS", 7}, {"TAINT", 8}));
    sheet_show_labels(sheet);
    sheet->if_empty = if_sure(sheet, "No GPU nodes.");
}

static void fill_cards(struct sheet *sheet)
{
    sheet_set_table(sheet, gpus_table(&sheet->arena, sheet->world->ledger),
                    CHOICES({"NODE", 0}, {"GPU", 0}, {"STATUS", 1}, {"SCHEME", 8}, {"MODEL", 4},
                            {"MEMORY", 0}, {"ALLOCATED", 2}, {"FREE", 3}, {"USED", 2}, {"UTIL", 3},
                            {"CORES", 6}, {"SLOTS", 7}, {"PODS", 5}));
    sheet_show_labels(sheet);
    sheet->if_empty = if_sure(sheet, "No cards.");
}

static void fill_pods(struct sheet *sheet)
{
    struct answer answer = sheet_ask(sheet, &sheet->arena);
    ask_pods(&answer);
    sheet_set_table(sheet, pods_table(&sheet->arena, &answer.view),
                    CHOICES({"NAMESPACE", 2}, {"NAME", 0}, {"CARD", 1}, {"SHARE", 0}, {"USED", 1},
                            {"UTIL", 4}, {"STATE", 1}, {"AGE", 5}, {"WORKLOAD", 7}, {"SCHEME", 8},
                            {"MODEL", 6}));
    sheet_show_labels(sheet);
    sheet->if_empty = if_sure(sheet, "No pod holds or waits for a GPU.");
}

static void fill_namespaces(struct sheet *sheet)
{
    struct answer answer = sheet_ask(sheet, &sheet->arena);
    struct breakdown breakdown = ask_by(&answer, (struct grouping){.dimension = BY_NAMESPACE});
    sheet_set_table(sheet, breakdown_table(&sheet->arena, &answer.view, breakdown),
                    CHOICES({"NAME", 0}, {"PODS", 1}, {"GPUS", 0}, {"ALLOCATED", 3}, {"SHARE", 2},
                            {"OF-ALL-ALLOCATED", 4}));
    sheet->if_empty = if_sure(sheet, "No pod holds a GPU.");
}

static void fill_waiting(struct sheet *sheet)
{
    sheet->question = ask_waiting_remarks;
    sheet_set_table(sheet, remarks_table(sheet->world->ledger->names_contexts),
                    CHOICES({"POD", 0}, {"AGE", 2}, {"VERDICT", 0}, {"WHY", 1}));
    sheet->row_extra = EXTRA_REMARK;
    sheet->if_empty = sheet->world->report->options->filter.node_names.len
                          ? "Waiting pods are left out when nodes are named."
                          : if_sure(sheet, "No pod is waiting for a GPU.");
}

static void fill_findings(struct sheet *sheet)
{
    sheet->question = ask_finding_remarks;
    sheet_set_table(sheet, remarks_table(sheet->world->ledger->names_contexts),
                    CHOICES({"SEVERITY", 0}, {"CODE", 0}, {"NODE", 0}, {"POD", 2}, {"MESSAGE", 1}));
    sheet->row_extra = EXTRA_REMARK;
    sheet->if_empty = if_sure(sheet, "Nothing was found to be wrong.");
}

static void fill_changes(struct sheet *sheet)
{
    sheet_set_table(
        sheet, change_remarks(sheet),
        CHOICES({"TIME", 0}, {"AGE", 3}, {"CHANGE", 0}, {"POD", 0}, {"WHERE", 1}, {"SHARE", 2}));
    sheet->if_empty = sheet->world->is_static ? "A file does not change." : "No changes so far.";
}

static void fill_jobs(struct sheet *sheet)
{
    const struct answer *report = sheet->world->report;
    bool names_nodes = report->options->filter.node_names.len;
    sheet->question = names_nodes ? NULL : ask_job_rows;
    struct table table = jobs_table(&sheet->arena, &report->view, (judgement_list){0});
    table.columns = sheet->world->job_columns;
    sheet_set_table(sheet, table,
                    CHOICES({"NAMESPACE", 2}, {"KIND", 5}, {"NAME", 0}, {"QUEUE", 3}, {"POS", 3},
                            {"LOCAL-POS", 3}, {"PODS", 0}, {"GPUS", 4}, {"MODEL", 6}, {"AGE", 5},
                            {"WHY", 1}));
    sheet_show_labels(sheet);
    sheet->row_extra = EXTRA_REMARK;
    sheet->if_empty = names_nodes ? "Jobs are left out when nodes are named."
                                  : if_sure(sheet, "No GPU job runs or waits.");
}

static void fill_queues(struct sheet *sheet)
{
    const struct answer *report = sheet->world->report;
    bool names_nodes = report->options->filter.node_names.len;
    sheet->question = names_nodes ? NULL : ask_queue_rows;
    sheet_set_table(
        sheet, queues_table(&sheet->arena, &report->view, (queue_list){0}, QUEUES_AS_TREE),
        CHOICES({"QUEUE", 0}, {"KIND", 1}, {"GUARANTEED", 4}, {"LIMIT", 1}, {"USED", 0},
                {"FULL", 2}, {"BORROWED", 5}, {"AVAILABLE", 1}, {"WAITING", 3}, {"SYSTEM", 6}));
    sheet->if_empty = names_nodes ? "Queues are left out when nodes are named."
                                  : "No queue or quota of GPUs is in sight.";
}

static void fill_models(struct sheet *sheet)
{
    sheet->question = ask_model_rows;
    sheet_set_table(sheet, models_table(&sheet->arena, sheet->world->ledger, (model_list){0}),
                    CHOICES({"MODEL", 0}, {"GPUS", 1}, {"ALLOCATED", 3}, {"FREE", 0},
                            {"TAINTED", 0}, {"OFFLINE", 4}, {"MAX/NODE", 2}, {"WAITING", 2},
                            {"LARGEST", 5}, {"FULL", 6}, {"NODES", 7}, {"EMPTY", 8},
                            {"FREE-MIG", 9}));
    sheet->if_empty = if_sure(sheet, "No GPU nodes.");
}

/* The ledger as if it had only that node. If that is gone, it is empty and the sheet says so. */
static struct ledger only_node(struct sheet *sheet, const struct subject *about)
{
    FOR_EACH (struct gpu_node, node, sheet->world->ledger->nodes)
        if (str_equal(node->name, about->node) && str_equal(node->context, about->context))
            return (struct ledger){.has_usage = sheet->world->ledger->has_usage,
                                   .nodes = {node, 1}};
    sheet_add_note(sheet, STR("This node is gone."), STYLE_CAUTION);
    return (struct ledger){0};
}

/* Those of the pod, or else of the node and its pods. */
static void add_notices(struct sheet *sheet, const struct subject *about)
{
    FOR_EACH (const struct notice, notice, sheet->world->ledger->notices) {
        struct notice bare = {.pod = about->pod.len ? NULL : notice->pod, notice->message};
        bool applies = about->pod.len
                           ? notice->pod && str_equal(notice->pod->meta.name, about->pod) &&
                                 str_equal(notice->pod->meta.namespace, about->namespace)
                           : str_equal(notice->node, about->node);
        if (applies && str_equal(notice->context, about->context))
            sheet_add_note(sheet, notice_text(&sheet->arena, sheet->world->ledger, &bare),
                           STYLE_CAUTION);
    }
}

static void list_holders(struct sheet *sheet, const struct ledger *ledger, const struct gpu *gpu)
{
    struct table table = pods_table(&sheet->arena, ledger);
    VEC_KEEP(struct row, row, &table.rows, row->gpu == gpu);
    sheet_set_table(sheet, table,
                    CHOICES({"NAMESPACE", 1}, {"NAME", 0}, {"SHARE", 0}, {"USED", 1}, {"UTIL", 3},
                            {"STATE", 2}, {"AGE", 3}, {"CONTAINER", 4}, {"KIND", 6},
                            {"WORKLOAD", 5}));
    sheet->row_extra = EXTRA_SWATCH;
    sheet->if_empty = filter_narrows_pods(&sheet->world->report->options->filter)
                          ? "No pod that the flags select holds a share."
                          : if_sure(sheet, "No pod holds a share.");
}

static void list_cards(struct sheet *sheet, const struct ledger *ledger)
{
    const struct gpu_node *node = ledger->nodes.items;
    struct table table = gpus_table(&sheet->arena, ledger);
    if (node->unplaced.len)
        table_add_row(&sheet->arena, &table, (struct row){.context = node->context, .node = node});
    sheet_set_table(sheet, table,
                    CHOICES({"GPU", 0}, {"STATUS", 1}, {"MEMORY", 0}, {"ALLOCATED", 2}, {"FREE", 3},
                            {"USED", 2}, {"UTIL", 3}, {"CORES", 4}, {"SLOTS", 5}, {"UUID", 6}));
    sheet->row_extra = EXTRA_HOLDERS;
}

static bool tells_cards_apart(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (node->tracked.per_card || gpu->shares.len || gpu->uuid.len)
            return true;
    return false;
}

static void fill_node(struct sheet *sheet, const struct subject *about)
{
    struct ledger ledger = only_node(sheet, about);
    const struct gpu_node *node = ledger.nodes.items;
    if (!node)
        return;
    sheet_add_facts(sheet, node_columns, (struct row){.node = node},
                    PATTERNS("Status", "Scheme", "Model", "GPUs", "Address", "Allocated", "Free",
                             "Used", "Util", "Total", "Largest", "Slots", "Free-MIG", "Taint"));
    add_notices(sheet, about);
    if (tells_cards_apart(node)) {
        list_cards(sheet, &ledger);
        return;
    }
    if (node->total.slots.known)
        VEC_PUSH(&sheet->arena, &sheet->meters, meter_of_node(&sheet->arena, node));
    list_holders(sheet, &ledger, NULL);
}

static void fill_card(struct sheet *sheet, const struct subject *about)
{
    struct ledger ledger = only_node(sheet, about);
    const struct gpu_node *node = ledger.nodes.items;
    if (!node)
        return;
    const struct gpu *gpu = about->gpu.known ? ledger_find_gpu(node, about->gpu.value) : NULL;
    if (about->gpu.known && !gpu) {
        sheet_add_note(sheet, STR("This card is gone."), STYLE_CAUTION);
        return;
    }
    if (gpu)
        sheet_add_facts(sheet, gpu_columns, (struct row){.node = node, .gpu = gpu},
                        PATTERNS("Status", "Scheme", "Model", "Allocated", "Free", "Used", "Util",
                                 "Cores", "Slots", "UUID"));
    if (gpu && (node->tracked.per_card || gpu->shares.len)) {
        if (!gpu_lists_its_pods(node, gpu))
            sheet_add_note(sheet, STR("The node's unplaced pods may be on this card too."),
                           STYLE_FAINT);
        VEC_PUSH(&sheet->arena, &sheet->meters, meter_of_gpu(node, gpu));
        list_holders(sheet, &ledger, gpu);
    } else {
        sheet_add_note(sheet, STR("These pods are on the node; on which card is not known."),
                       STYLE_FAINT);
        list_holders(sheet, &ledger, NULL);
    }
}

static bool is_in_namespace(const struct row *row, const struct subject *about)
{
    return str_equal(row->pod->meta.namespace, about->namespace) &&
           str_equal(row->context, about->context);
}

static void add_pod_facts(struct sheet *sheet, const struct row *row)
{
    struct arena *arena = &sheet->arena;
    str_list labels = {0};
    FOR_EACH (const struct pair, label, row->pod->meta.labels)
        str_list_add(arena, &labels, "%.*s=%.*s", STR_ARG(label->key), STR_ARG(label->value));
    sheet_add_facts(sheet, pod_columns, *row,
                    PATTERNS("State", "Age", "Kind", "Workload", "Node", "Scheme"));
    sheet_add_fact(sheet, "Scheduler", CELL_TEXT, (struct cell){.text = row->pod->scheduler_name});
    sheet_add_fact(sheet, "Labels", CELL_TEXT, (struct cell){.text = str_join(arena, labels, ",")});
}

static bool is_pod(const struct pod *pod, const struct subject *about)
{
    return str_equal(pod->meta.name, about->pod) &&
           str_equal(pod->meta.namespace, about->namespace);
}

/* The ledger as if it had only that waiting pod, or the node that the pod is on. A table of all
 * pods would take too long to make for one. */
static struct ledger around_pod(struct sheet *sheet, const struct subject *about)
{
    const struct ledger *all = sheet->world->ledger;
    struct ledger part = {.has_usage = all->has_usage};
    FOR_EACH (const struct waiting_pod, waiting, all->waiting)
        if (is_pod(waiting->pod, about) && str_equal(waiting->context, about->context))
            VEC_PUSH(&sheet->arena, &part.waiting, *waiting);
    for (size_t i = 0; i < all->nodes.len && !part.waiting.len && !part.nodes.len; i++) {
        struct gpu_node *node = &all->nodes.items[i];
        holding_list holdings = gpu_node_holdings_by_card(&sheet->arena, node);
        VEC_KEEP(struct holding, holding, &holdings, is_pod(holding->share->pod, about));
        if (holdings.len && str_equal(node->context, about->context))
            VEC_PUSH(&sheet->arena, &part.nodes, *node);
    }
    return part;
}

static void fill_pod(struct sheet *sheet, const struct subject *about)
{
    struct ledger ledger = around_pod(sheet, about);
    struct table table = pods_table(&sheet->arena, &ledger);
    VEC_KEEP(struct row, row, &table.rows, is_pod(row->pod, about));
    if (table.rows.len == 0) {
        sheet_add_note(sheet, STR("This pod is gone, or holds no GPU."), STYLE_CAUTION);
        return;
    }
    const struct row *first = table.rows.items;
    add_pod_facts(sheet, first);
    add_notices(sheet, about);
    if (first->share) {
        sheet_set_table(sheet, table,
                        CHOICES({"CARD", 0}, {"MEMORY", 0}, {"USED", 1}, {"UTIL", 2}, {"CORES", 1},
                                {"SLOTS", 2}, {"CONTAINER", 3}, {"MODEL", 4}, {"UUID", 5}));
        return;
    }
    sheet->question = ask_obstacle_remarks;
    sheet_set_table(sheet, remarks_table(false), CHOICES({"NODE", 0}, {"FITS", 0}, {"WHY", 0}));
    sheet->row_extra = EXTRA_REMARK;
}

static void fill_namespace(struct sheet *sheet, const struct subject *about)
{
    fill_pods(sheet);
    VEC_KEEP(struct row, row, &sheet->table.rows, is_in_namespace(row, about));
}

static void fill_job(struct sheet *sheet, const struct subject *about)
{
    (void)about;
    sheet->question = ask_job_story;
    sheet_set_table(sheet, remarks_table(false),
                    CHOICES({"POD", 0}, {"NODE", 0}, {"STATE", 1}, {"AGE", 2}));
    sheet->if_empty = "It has no pods.";
}

static bool has_model(const struct gpu_node *node, const struct subject *about)
{
    struct arena scratch = {0};
    struct gpu_node only = *node;
    model_list models = models_count(&scratch, &(struct ledger){.nodes = {&only, 1}});
    bool has = models_find(models, about->context, about->topic);
    arena_free(&scratch);
    return has;
}

static void fill_model(struct sheet *sheet, const struct subject *about)
{
    struct answer answer = sheet_ask(sheet, &sheet->arena);
    const struct model *model = models_find(ask_supply(&answer), about->context, about->topic);
    if (model)
        sheet_add_facts(
            sheet, model_columns, (struct row){.model = model},
            PATTERNS("GPUs", "Allocated", "Free", "Tainted", "Offline", "Largest", "Free-MIG"));
    fill_nodes(sheet);
    VEC_KEEP(struct row, row, &sheet->table.rows, has_model(row->node, about));
    sheet->if_empty = "No node has this model any more.";
}

static const struct {
    const char *name;
    void (*fill)(struct sheet *sheet);
    void (*needs)(struct arena *arena, struct read_set *read_set);        /* of its question */
    void (*fill_about)(struct sheet *sheet, const struct subject *about); /* if it is no tab */
} pages[PAGE_COUNT] = {
    [PAGE_NODES] = {"Nodes", .fill = fill_nodes},
    [PAGE_CARDS] = {"Cards", .fill = fill_cards},
    [PAGE_PODS] = {"Pods", .fill = fill_pods},
    [PAGE_NAMESPACES] = {"Namespaces", .fill = fill_namespaces},
    [PAGE_WAITING] = {"Waiting", fill_waiting, .needs = why_needs},
    [PAGE_FINDINGS] = {"Findings", fill_findings, .needs = check_needs},
    [PAGE_CHANGES] = {"Changes", .fill = fill_changes},
    [PAGE_JOBS] = {"Jobs", fill_jobs, .needs = jobs_needs},
    [PAGE_QUEUES] = {"Queues", fill_queues, .needs = all_queues_needs},
    [PAGE_MODELS] = {"Models", fill_models, .needs = models_needs},
    [PAGE_NODE] = {.fill_about = fill_node},
    [PAGE_CARD] = {.fill_about = fill_card},
    [PAGE_POD] = {.fill_about = fill_pod},
    [PAGE_NAMESPACE] = {.fill_about = fill_namespace},
    [PAGE_JOB] = {.fill_about = fill_job},
    [PAGE_MODEL] = {.fill_about = fill_model},
};

void pages_needs(struct arena *arena, struct read_set *read_set)
{
    for (enum page tab = 0; tab < TAB_COUNT; tab++)
        if (pages[tab].needs)
            pages[tab].needs(arena, read_set);
}

struct str page_title(struct arena *arena, enum page page, const struct subject *about)
{
    switch (page) {
    case PAGE_NODE:
        return about->node;
    case PAGE_CARD:
        return about->gpu.known ? subject_place(arena, about) : STR("no card");
    case PAGE_POD:
        return subject_pod(arena, about);
    case PAGE_NAMESPACE:
        return about->namespace;
    case PAGE_JOB:
        return pod_key(arena, about->namespace, about->topic);
    case PAGE_MODEL:
        return str_or(about->topic, STR("unknown model"));
    default:
        return str_from(pages[page].name);
    }
}

void page_fill(enum page page, const struct subject *about, struct sheet *sheet)
{
    if (page < TAB_COUNT)
        pages[page].fill(sheet);
    else
        pages[page].fill_about(sheet, about);
}

enum page page_behind(enum page page, const struct subject *row)
{
    if (page == PAGE_JOBS)
        return PAGE_JOB;
    if (page == PAGE_MODELS)
        return PAGE_MODEL;
    if (row->pod.len && page != PAGE_POD)
        return PAGE_POD;
    if (row->gpu.known || page == PAGE_NODE)
        return PAGE_CARD;
    if (row->node.len)
        return PAGE_NODE;
    return row->namespace.len ? PAGE_NAMESPACE : PAGE_COUNT;
}
