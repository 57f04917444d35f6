#include "render/classic.h"

#include "render/tabbed.h"
#include "table/load.h"

#include <inttypes.h>
#include <string.h>

#define CLUSTER_TITLE "Allocated/Total GPU Memory In Cluster:"

/* Upstream's rules are this much longer than the first row, or the first node's rows. */
#define SUMMARY_RULE_EXTRA 20
#define DETAILS_RULE_EXTRA 10

/* What a narrow terminal gives up, each step on top of the one before. */
enum squeeze {
    SQUEEZE_NONE,
    SQUEEZE_HEADERS,
    SQUEEZE_ADDRESSES,
};

struct sheet {
    struct buf *out; /* NULL while it is only measured */
    size_t width;    /* of its widest line so far */

    /* The lines that have yet to be written. */
    struct tabbed tabbed;
    struct arena *arena;

    const struct look *look;
    enum memory_unit unit;
    enum squeeze squeeze;
    bool names_contexts;
    VEC(const struct gpu_node *) nodes;
    int64_t gpu_columns; /* of the summary */
    bool has_pending_column;
};

bool classic_has_row(const struct gpu_node *node)
{
    bool offers_nothing = node->gpus_are_down && !node->total.mib.known;
    return gpu_node_books_cards(node) && node->tracked.memory && !offers_nothing;
}

enum memory_unit classic_unit(const struct ledger *ledger, const struct look *look)
{
    if (look->unit != UNIT_AUTOMATIC)
        return look->unit;
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (classic_has_row(node) && !node->counts_in_gib)
            return UNIT_MIB;
    return UNIT_GIB;
}

size_t classic_cell_count(const struct ledger *ledger, bool lists_pods)
{
    size_t rows = 0, columns = 0, pod_cells = 0;
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        if (!classic_has_row(node))
            continue;
        size_t shares = node->unplaced.len;
        FOR_EACH (const struct gpu, gpu, node->gpus) {
            shares += gpu->shares.len;
            columns = MAX(columns, (size_t)gpu->index + 1);
        }
        rows++;
        pod_cells += MIN(shares, node->pods.len) * node->gpus.len;
    }
    return lists_pods ? pod_cells : rows * columns;
}

static const char *memory(const struct sheet *sheet, struct amount mib)
{
    return format_memory(sheet->arena, mib, sheet->unit).ptr;
}

static struct str ratio(const struct sheet *sheet, struct amount allocated, struct amount total)
{
    return str_format(sheet->arena, "%s/%s", memory(sheet, allocated), memory(sheet, total));
}

static struct str with_percent(const struct sheet *sheet, const char *text, struct amount allocated,
                               struct amount total)
{
    struct amount percent = total.known && !total.value ? total : amount_percent(allocated, total);
    return str_format(sheet->arena, "%s (%s%%)", text, format_amount(sheet->arena, percent).ptr);
}

static void add_cell(struct sheet *sheet, struct str text)
{
    tabbed_cell(&sheet->tabbed, text, STYLE_PLAIN);
}

static size_t end_line(struct sheet *sheet, const char *tail)
{
    return tabbed_end_line(&sheet->tabbed, str_from(tail), STYLE_PLAIN);
}

/* No column is aligned across a line without cells, so the lines up to one need not be kept. */
static void flush_lines(struct sheet *sheet)
{
    size_t width = tabbed_align(&sheet->tabbed);
    sheet->width = MAX(sheet->width, width);
    if (sheet->out)
        tabbed_write(sheet->out, &sheet->tabbed, sheet->look->has_color);
    sheet->tabbed = (struct tabbed){.arena = sheet->arena};
    arena_reset(sheet->arena);
}

static void add_header(struct sheet *sheet, const char *name, const char *detail)
{
    tabbed_cell(&sheet->tabbed,
                str_format(sheet->arena, "%s%s", name, sheet->squeeze ? "" : detail),
                STYLE_HEADING);
}

static void add_gpu_header(struct sheet *sheet, int64_t index, const char *detail)
{
    add_header(sheet, str_format(sheet->arena, "GPU%" PRId64, index).ptr, detail);
}

static void add_rule(struct sheet *sheet, size_t len)
{
    if (sheet->look->width)
        len = MIN(len, sheet->look->width);
    char *dashes = memset(arena_alloc(sheet->arena, len), '-', len);
    tabbed_end_line(&sheet->tabbed, (struct str){dashes, len}, STYLE_FAINT);
}

static void add_cluster_total(struct sheet *sheet)
{
    struct amount allocated = amount_of(0), total = amount_of(0);
    bool may_be_more = false;
    FOR_EACH (const struct gpu_node *const, node, sheet->nodes) {
        allocated = amount_add(allocated, (*node)->allocated.mib);
        total = amount_add(total, (*node)->total.mib);
        may_be_more |= (*node)->may_hold_more;
    }
    if (may_be_more && allocated.value == 0)
        allocated = AMOUNT_UNKNOWN;
    tabbed_cell(&sheet->tabbed,
                with_percent(sheet, ratio(sheet, allocated, total).ptr, allocated, total),
                load_style(allocated, total));
    end_line(sheet, "");
}

static struct str address_of(const struct gpu_node *node)
{
    return str_or(node->node ? node_address(node->node) : (struct str){0}, STR("unknown"));
}

static void add_summary_header(struct sheet *sheet)
{
    if (sheet->names_contexts)
        add_header(sheet, "CONTEXT", "");
    add_header(sheet, "NAME", "");
    if (sheet->squeeze < SQUEEZE_ADDRESSES)
        add_header(sheet, "IPADDRESS", "");
    for (int64_t index = 0; index < sheet->gpu_columns; index++)
        add_gpu_header(sheet, index, "(Allocated/Total)");
    if (sheet->has_pending_column)
        add_header(sheet, "PENDING", "(Allocated)");

    const char *unit = sheet->nodes.len ? unit_name(sheet->unit) : "";
    tabbed_end_line(&sheet->tabbed,
                    sheet->squeeze ? str_from(unit)
                                   : str_format(sheet->arena, "GPU Memory(%s)", unit),
                    STYLE_HEADING);
}

static size_t add_summary_row(struct sheet *sheet, const struct gpu_node *node)
{
    struct tabbed *tabbed = &sheet->tabbed;
    bool shows_all_cards =
        node->gpu_count.known && node->gpu_count.value == (int64_t)node->gpus.len;
    if (sheet->names_contexts)
        add_cell(sheet, node->context);
    tabbed_cell(tabbed, node->name, node_style(node));
    if (sheet->squeeze < SQUEEZE_ADDRESSES)
        add_cell(sheet, address_of(node));
    for (int64_t index = 0; index < sheet->gpu_columns; index++) {
        const struct gpu *gpu = ledger_find_gpu(node, index);
        if (gpu)
            tabbed_cell(tabbed,
                        ratio(sheet, load_if_sure(node, gpu->allocated.mib), gpu->total.mib),
                        gpu_style(gpu));
        else
            tabbed_cell(tabbed, shows_all_cards ? STR("0/0") : STR("-/-"), STYLE_FAINT);
    }
    if (sheet->has_pending_column)
        tabbed_cell(tabbed,
                    str_from(node->has_unplaced ? memory(sheet, node->unplaced_sum.mib) : ""),
                    STYLE_CAUTION);
    struct amount allocated = load_if_sure(node, node->allocated.mib);
    return tabbed_end_line(tabbed, ratio(sheet, allocated, node->total.mib),
                           load_style(allocated, node->total.mib));
}

static void fill_summary(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->nodes.len; i++) {
        sheet->has_pending_column |= sheet->nodes.items[i]->has_unplaced;
        FOR_EACH (const struct gpu, gpu, sheet->nodes.items[i]->gpus)
            sheet->gpu_columns = MAX(sheet->gpu_columns, gpu->index + 1);
    }
    if (!sheet->look->hides_headers)
        add_summary_header(sheet);

    size_t rule_len = 0;
    for (size_t i = 0; i < sheet->nodes.len; i++) {
        size_t row_len = add_summary_row(sheet, sheet->nodes.items[i]);
        if (i == 0)
            rule_len = SUMMARY_RULE_EXTRA + row_len;
    }
    if (sheet->look->hides_headers)
        return;
    add_rule(sheet, rule_len);
    end_line(sheet, CLUSTER_TITLE);
    add_cluster_total(sheet);
}

static void add_details_header(struct sheet *sheet, const struct gpu_node *node)
{
    add_header(sheet, "NAME", "");
    add_header(sheet, "NAMESPACE", "");
    FOR_EACH (const struct gpu, gpu, node->gpus)
        add_gpu_header(sheet, gpu->index, "(Allocated)");
    if (node->unplaced.len)
        add_header(sheet, "Pending", "(Allocated)");
    end_line(sheet, "");
}

/* Takes the first holding if it is the pod's in that place. */
static void add_held_cell(struct sheet *sheet, holding_list *rest, const struct pod *pod,
                          const struct gpu *gpu)
{
    if (rest->len == 0 || rest->items->share->pod != pod || rest->items->gpu != gpu) {
        tabbed_cell(&sheet->tabbed, STR("0"), STYLE_FAINT);
        return;
    }
    add_cell(sheet, str_from(memory(sheet, rest->items->share->held.mib)));
    rest->items++;
    rest->len--;
}

static size_t add_pod_rows(struct sheet *sheet, const struct gpu_node *node)
{
    size_t rows_len = 0;
    holding_list rest = gpu_node_holdings(sheet->arena, node);
    while (rest.len) {
        const struct pod *pod = rest.items->share->pod;
        tabbed_cell(&sheet->tabbed, pod->meta.name,
                    pod_is_terminating(pod) ? STYLE_CAUTION : STYLE_PLAIN);
        add_cell(sheet, pod->meta.namespace);
        FOR_EACH (const struct gpu, gpu, node->gpus)
            add_held_cell(sheet, &rest, pod, gpu);
        if (node->unplaced.len)
            add_held_cell(sheet, &rest, pod, NULL);
        rows_len += end_line(sheet, "");
    }
    return rows_len;
}

static size_t add_node_details(struct sheet *sheet, const struct gpu_node *node)
{
    struct amount allocated = load_if_sure(node, node->allocated.mib), total = node->total.mib;
    end_line(sheet, "");
    if (sheet->names_contexts) {
        add_header(sheet, "CONTEXT:", "");
        tabbed_end_line(&sheet->tabbed, node->context, STYLE_PLAIN);
    }
    add_header(sheet, "NAME:", "");
    tabbed_end_line(&sheet->tabbed, node->name, node_style(node));
    add_header(sheet, "IPADDRESS:", "");
    tabbed_end_line(&sheet->tabbed, address_of(node), STYLE_PLAIN);
    end_line(sheet, "");

    if (!sheet->look->hides_headers)
        add_details_header(sheet, node);
    size_t rows_len = add_pod_rows(sheet, node);

    add_cell(sheet, STR("Allocated :"));
    tabbed_cell(&sheet->tabbed, with_percent(sheet, memory(sheet, allocated), allocated, total),
                load_style(allocated, total));
    end_line(sheet, "");
    add_cell(sheet, STR("Total :"));
    add_cell(sheet, str_format(sheet->arena, "%s ", memory(sheet, total)));
    end_line(sheet, "");
    return rows_len;
}

static void fill_details(struct sheet *sheet)
{
    size_t rule_len = 0;
    for (size_t i = 0; i < sheet->nodes.len; i++) {
        size_t rows_len = add_node_details(sheet, sheet->nodes.items[i]);
        if (i == 0)
            rule_len = DETAILS_RULE_EXTRA + rows_len;
        add_rule(sheet, rule_len);
        flush_lines(sheet);
    }
    end_line(sheet, "");
    end_line(sheet, "");
    add_cell(sheet, STR(CLUSTER_TITLE));
    add_cluster_total(sheet);
}

/* Returns the width of the widest line. */
static size_t write_sheet(struct sheet sheet, struct buf *out, bool lists_pods)
{
    struct arena arena = {0};
    sheet.out = out;
    sheet.arena = sheet.tabbed.arena = &arena;
    (lists_pods ? fill_details : fill_summary)(&sheet);
    flush_lines(&sheet);
    arena_free(&arena);
    return sheet.width;
}

void render_classic(struct buf *out, const struct ledger *ledger, const struct look *look,
                    bool lists_pods)
{
    struct arena arena = {0};
    struct sheet sheet = {
        .look = look,
        .unit = classic_unit(ledger, look),
        .names_contexts = ledger->names_contexts,
    };
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (classic_has_row(node))
            VEC_PUSH(&arena, &sheet.nodes, node);

    while (look->width && sheet.squeeze < SQUEEZE_ADDRESSES &&
           write_sheet(sheet, NULL, lists_pods) > look->width)
        sheet.squeeze++;
    write_sheet(sheet, out, lists_pods);
    arena_free(&arena);
}
