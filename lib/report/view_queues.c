#include "report/queues.h"
#include "table/load.h"
#include "text/terminal.h"

/* One row. */
struct queue_line {
    const struct queue *queue;
    struct queue_resource resource;
    struct str drawn; /* in a tree: its lines, and on a queue's first row its name */
    bool is_sequel;   /* in a tree: a further row of the same queue */
};

#define FIGURE_GETTER(name, member)                                                                \
    static struct cell name(const struct row *row)                                                 \
    {                                                                                              \
        return cell_amount(row->queue_line->resource.member);                                      \
    }

FIGURE_GETTER(get_guaranteed, guaranteed)
FIGURE_GETTER(get_limit, limit)
FIGURE_GETTER(get_used, used)
FIGURE_GETTER(get_borrowed, borrowed)
TEXT_GETTER(get_resource, queue_line->resource.name)
TEXT_GETTER(get_flavor, queue_line->resource.flavor)

static struct cell get_name(const struct row *row)
{
    const struct queue_line *line = row->queue_line;
    return cell_text(str_or(line->drawn, line->queue->name),
                     line->queue->is_cohort ? STYLE_HEADING : STYLE_PLAIN);
}

static struct cell get_namespace(const struct row *row)
{
    const struct queue_line *line = row->queue_line;
    return cell_text(line->drawn.len ? STR("") : line->queue->namespace, STYLE_PLAIN);
}

static struct cell get_parent(const struct row *row)
{
    const struct queue_line *line = row->queue_line;
    return cell_text(line->drawn.len ? STR("") : line->queue->parent_name, STYLE_PLAIN);
}

static struct cell get_system(const struct row *row)
{
    return cell_text(str_from(row->queue_line->queue->system), STYLE_PLAIN);
}

/* Whole cards of no particular flavor go without saying. */
static struct cell get_kind(const struct row *row)
{
    const struct queue_resource *resource = &row->queue_line->resource;
    struct str name = resource->name;
    str_strip_prefix(&name, STR("nvidia.com/"));
    if (str_is(name, "gpu"))
        return cell_text(resource->flavor, STYLE_PLAIN);
    if (resource->flavor.len)
        name = str_format(row->arena, "%.*s %.*s", STR_ARG(resource->flavor), STR_ARG(name));
    return cell_text(name, STYLE_PLAIN);
}

/* With no limit, the guarantee gives the scale. */
static struct cell get_meter(const struct row *row)
{
    const struct queue_resource *resource = &row->queue_line->resource;
    struct amount total =
        amount_or(resource->limit, amount_max(resource->guaranteed, resource->used));
    return (struct cell){.value = resource->used,
                         .total = total,
                         .used = amount_min(resource->used, resource->guaranteed),
                         .style = load_style(resource->used, resource->limit)};
}

static struct cell get_available(const struct row *row)
{
    struct cell cell = cell_free(row->queue_line->resource.available);
    cell.style = row->queue_line->queue->is_stopped ? STYLE_BAD : cell.style;
    return cell;
}

static struct cell get_waiting(const struct row *row)
{
    const struct queue_line *line = row->queue_line;
    if (line->is_sequel)
        return cell_text(STR(" "), STYLE_PLAIN);
    struct amount jobs = line->queue->waiting_jobs;
    return (struct cell){.value = jobs, .style = jobs.value ? STYLE_CAUTION : STYLE_PLAIN};
}

static struct cell get_stopped(const struct row *row)
{
    return cell_faults(amount_of(row->queue_line->queue->is_stopped));
}

static const struct column columns[] = {
    {"QUEUE", CELL_TEXT, IN_ALL, get_name, "the queue or quota"},
    {"NAMESPACE", CELL_TEXT, IN_ALL | IF_FILLED, get_namespace, "of one that is in a namespace"},
    {"PARENT", CELL_TEXT, IN_ALL | IF_FILLED, get_parent, "the queue or cohort above it"},
    {"KIND", CELL_TEXT, IN_NARROW | IF_FILLED, get_kind, "the flavor and resource, in short"},
    {"RESOURCE", CELL_TEXT, IN_DATA, get_resource, "in whose unit the figures are"},
    {"FLAVOR", CELL_TEXT, IN_DATA | IF_FILLED, get_flavor, "Kueue's name for a kind of node"},
    {"GUARANTEED", CELL_THOUSANDTHS, IN_ALL, get_guaranteed, "what is promised to it"},
    {"LIMIT", CELL_THOUSANDTHS, IN_ALL, get_limit, "the most that it could ever hold"},
    {"USED", CELL_THOUSANDTHS, IN_ALL, get_used, "held or reserved by its jobs"},
    {"FULL", CELL_METER, IN_NARROW | IN_WIDE, get_meter, "used, of the limit; hollow if borrowed"},
    {"BORROWED", CELL_THOUSANDTHS, IN_ROOMY | IN_PIPE | IN_DATA, get_borrowed,
     "used beyond the guarantee"},
    {"AVAILABLE", CELL_THOUSANDTHS, IN_ALL, get_available, "what it could take now"},
    {"WAITING", CELL_COUNT, IN_ALL, get_waiting, "its jobs that hold no quota"},
    {"STOPPED", CELL_COUNT, IN_DATA, get_stopped, "1 if it takes no jobs"},
    {"SYSTEM", CELL_TEXT, IN_ROOMY | IN_PIPE | IN_DATA, get_system, "whose queue or quota it is"},
};

const column_list queue_columns = {columns, COUNT_OF(columns)};

static void add_line(struct arena *arena, struct table *table, struct queue_line line)
{
    struct queue_line *kept = ARENA_NEW(arena, struct queue_line);
    *kept = line;
    table_add_row(arena, table, (struct row){.context = line.queue->context, .queue_line = kept});
}

struct tree {
    struct arena *arena;
    struct table *table;
    struct map children; /* lists, by their parent's address */
};

struct strokes {
    const char *branch, *last_branch, *trunk;
};

/* A LocalQueue's parent is out of sight, so it is named. */
static struct str label_of(struct arena *arena, const struct queue *queue, const char *lines)
{
    struct buf label = {0};
    buf_format(&label, "%s%.*s%s%.*s", lines, STR_ARG(queue->namespace),
               queue->namespace.len ? "/" : "", STR_ARG(queue->name));
    if (queue->parent_name.len && !queue->parent && queue->namespace.len)
        buf_format(&label, " in %.*s", STR_ARG(queue->parent_name));
    return buf_finish(&label, arena);
}

/* The lines go before its first row, and the indent before all else of it and below it. */
static void draw(struct tree *tree, struct queue *queue, const char *lines, const char *indent)
{
    static const struct strokes utf8 = {"├ ", "└ ", "│ "}, ascii = {"|-", "`-", "| "};
    const struct strokes *strokes = term_is_utf8() ? &utf8 : &ascii;
    struct arena *arena = tree->arena;
    const queue_list *children = map_get(&tree->children, pointer_key(&queue));

    struct queue_line line = {queue, .drawn = label_of(arena, queue, lines)};
    for (size_t i = 0; i == 0 || i < queue->resources.len; i++) {
        line.resource = i < queue->resources.len ? queue->resources.items[i] : line.resource;
        add_line(arena, tree->table, line);
        line.drawn = str_format(arena, "%s%s", indent, children ? strokes->trunk : " ");
        line.is_sequel = true;
    }
    for (size_t i = 0; children && i < children->len; i++) {
        bool is_last = i + 1 == children->len;
        draw(
            tree, children->items[i],
            str_format(arena, "%s%s", indent, is_last ? strokes->last_branch : strokes->branch).ptr,
            str_format(arena, "%s%s", indent, is_last ? "  " : strokes->trunk).ptr);
    }
}

static void add_tree(struct arena *arena, struct table *table, queue_list queues)
{
    struct tree tree = {arena, .table = table};
    FOR_EACH (struct queue *const, queue, queues) {
        queue_list *siblings = map_get(&tree.children, pointer_key(&(*queue)->parent));
        if (!siblings)
            map_put(&tree.children, pointer_key(&(*queue)->parent),
                    siblings = ARENA_NEW(arena, queue_list));
        VEC_PUSH(arena, siblings, *queue);
    }
    FOR_EACH (struct queue *const, queue, queues)
        if (!(*queue)->parent)
            draw(&tree, *queue, "", "");
    map_free(&tree.children);
}

struct table queues_table(struct arena *arena, const struct ledger *ledger, queue_list queues,
                          enum queue_layout layout)
{
    struct table table = {queue_columns, .names_contexts = ledger->names_contexts};
    if (layout == QUEUES_AS_TREE) {
        add_tree(arena, &table, queues);
        return table;
    }
    FOR_EACH (struct queue *const, each, queues) {
        const struct queue *queue = *each;
        size_t count = !queue_has_rows(queue)  ? 0
                       : layout == QUEUES_FLAT ? queue->resources.len
                                               : 1;
        for (size_t i = 0; i < count; i++)
            add_line(arena, &table,
                     (struct queue_line){queue, .resource = queue->resources.items[i]});
    }
    return table;
}
