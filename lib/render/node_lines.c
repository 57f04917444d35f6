#include "render/node_lines.h"

#include "placement/attempt.h"
#include "text/terminal.h"

#define MOST_SINGLE_LINES 12
#define MOST_LINES_OF_A_KIND 4
#define WIDEST_NAME 28

static int compare_by_name(const void *a, const void *b)
{
    const struct node_line *first = a, *second = b;
    int order = COMPARE(first->obstacles, second->obstacles);
    return order ? order : str_compare(first->name, second->name);
}

static int compare_by_text(const void *a, const void *b)
{
    int order =
        str_compare(((const struct node_line *)a)->text, ((const struct node_line *)b)->text);
    return order ? order : compare_by_name(a, b);
}

static bool has_same_obstacles(const struct node_line *a, const struct node_line *b)
{
    return a->obstacles == b->obstacles;
}

static bool has_same_text(const struct node_line *a, const struct node_line *b)
{
    return str_equal(a->text, b->text);
}

static node_line_list take_run(node_line_list *lines,
                               bool (*alike)(const struct node_line *, const struct node_line *))
{
    node_line_list run = {lines->items, 1};
    while (run.len < lines->len && alike(run.items, &run.items[run.len]))
        run.len++;
    *lines = (node_line_list){lines->items + run.len, lines->len - run.len};
    return run;
}

/* The gravest of them, for nodes whose reasons differ in detail. */
static const char *in_common(unsigned obstacles)
{
    static const struct {
        unsigned obstacles;
        const char *text;
    } texts[] = {
        {OBSTACLE_KIND, "not the kind of GPU asked for"},
        {OBSTACLE_SMALL, "too small"},
        {OBSTACLE_MISSED, "served by another scheduler"},
        {OBSTACLES_INELIGIBLE, "closed to the pod"},
        {OBSTACLE_FULL, "their GPUs are too full"},
        {OBSTACLE_RESOURCE, "short of something other than GPUs"},
        {OBSTACLE_LOCK, "locked"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (obstacles & texts[i].obstacles)
            return texts[i].text;
    return "not fully known";
}

static struct node_line merge(struct arena *arena, node_line_list run)
{
    struct node_line line = run.items[0];
    if (run.len == 1)
        return line;
    str_list names = {0};
    bool is_uniform = true;
    FOR_EACH (const struct node_line, each, run) {
        VEC_PUSH(arena, &names, each->name);
        is_uniform &= has_same_text(each, &line);
    }
    line.text = is_uniform ? str_format(arena, "%.*s (%s)", STR_ARG(line.text),
                                        format_some(arena, names).ptr)
                           : str_format(arena, "%s; %.*s, for one: %.*s", in_common(line.obstacles),
                                        STR_ARG(line.name), STR_ARG(line.text));
    line.name = format_count(arena, run.len, "node");
    return line;
}

static void add_kind(struct arena *arena, node_line_list *merged, node_line_list kind)
{
    size_t before = merged->len;
    VEC_SORT(&kind, compare_by_text);
    for (node_line_list rest = kind; rest.len;)
        VEC_PUSH(arena, merged, merge(arena, take_run(&rest, has_same_text)));
    if (merged->len - before <= MOST_LINES_OF_A_KIND)
        return;
    merged->len = before;
    VEC_SORT(&kind, compare_by_name);
    VEC_PUSH(arena, merged, merge(arena, kind));
}

void say_node_lines(struct prose *prose, node_line_list lines)
{
    struct arena *arena = &prose->arena;
    VEC_SORT(&lines, compare_by_name);
    if (lines.len > MOST_SINGLE_LINES && !prose->look->is_wide) {
        node_line_list merged = {0};
        while (lines.len)
            add_kind(arena, &merged, take_run(&lines, has_same_obstacles));
        lines = merged;
    }
    size_t width = 0;
    FOR_EACH (const struct node_line, line, lines)
        width = MAX(width, MIN(term_width(line->name), WIDEST_NAME));
    FOR_EACH (const struct node_line, line, lines)
        prose_write(prose,
                    (struct paragraph){width + 4, str_format(arena, "  %.*s", STR_ARG(line->name)),
                                       .text = line->text,
                                       .style = line->obstacles ? STYLE_PLAIN : STYLE_GOOD});
}
