#include "render/node_lines.h"

#include "placement/attempt.h"
#include "text/terminal.h"

#define MOST_LINES 6
#define MOST_LINES_OF_A_KIND 3
#define WIDEST_NAME 28

/* Nodes are of one kind if this is the same. */
static unsigned gravest(unsigned obstacles)
{
    while (obstacles & (obstacles - 1))
        obstacles &= obstacles - 1;
    return obstacles;
}

static int compare_by_name(const void *a, const void *b)
{
    const struct node_line *first = a, *second = b;
    int order = COMPARE(first->obstacles, second->obstacles);
    return order ? order : str_compare(first->name, second->name);
}

/* For nodes of a kind whose reasons differ in detail. */
static const char *in_common(unsigned obstacles)
{
    static const struct {
        unsigned obstacles;
        const char *text;
    } texts[] = {
        {OBSTACLE_KIND, "not the kind of GPU asked for"},
        {OBSTACLE_SMALL, "too small"},
        {OBSTACLE_MISSED, "served by another scheduler"},
        {OBSTACLES_DOUBTFUL, "not fully known"},
        {OBSTACLE_UNREADY, "not ready"},
        {OBSTACLE_CORDON, "cordoned"},
        {OBSTACLE_RESOURCE, "short of something other than GPUs"},
        {OBSTACLE_FULL, "their GPUs are too full"},
        {OBSTACLE_LOCK, "locked"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (gravest(obstacles) & texts[i].obstacles)
            return texts[i].text;
    return "closed to the pod";
}

static str_list names_in(struct arena *arena, node_line_list lines)
{
    str_list names = {0};
    FOR_EACH (const struct node_line, line, lines)
        VEC_PUSH(arena, &names, line->name);
    return names;
}

static struct node_line merge(struct arena *arena, node_line_list lines, struct str text)
{
    if (lines.len == 1)
        return lines.items[0];
    return (struct node_line){format_count(arena, lines.len, "node"), lines.items[0].obstacles,
                              str_format(arena, "%.*s (%s)", STR_ARG(text),
                                         format_some(arena, names_in(arena, lines)).ptr)};
}

/* The nearest stands for all, unless they are of no use to the pod in any case. */
static struct node_line merge_unlike(struct arena *arena, node_line_list kind)
{
    struct node_line first = kind.items[0];
    struct node_line line = merge(arena, kind, str_from(in_common(first.obstacles)));
    if (!(first.obstacles & OBSTACLE_KIND))
        line.text = str_format(arena, "%s; %.*s, for one: %.*s", in_common(first.obstacles),
                               STR_ARG(first.name), STR_ARG(first.text));
    return line;
}

/* A line for each text among them, or one for all if that would take more than so many. */
static void add_kind(struct arena *arena, node_line_list *merged, node_line_list kind, size_t most)
{
    node_line_list alike[MOST_LINES_OF_A_KIND] = {0};
    size_t count = 0;
    FOR_EACH (const struct node_line, line, kind) {
        size_t i = 0;
        while (i < count && !str_equal(alike[i].items[0].text, line->text))
            i++;
        if (i == most) {
            VEC_PUSH(arena, merged, merge_unlike(arena, kind));
            return;
        }
        VEC_PUSH(arena, &alike[i], *line);
        count = MAX(count, i + 1);
    }
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, merged, merge(arena, alike[i], alike[i].items[0].text));
}

static node_line_list take_kind(node_line_list *lines)
{
    node_line_list kind = {lines->items, 1};
    while (kind.len < lines->len &&
           gravest(kind.items[kind.len].obstacles) == gravest(kind.items[0].obstacles))
        kind.len++;
    *lines = (node_line_list){lines->items + kind.len, lines->len - kind.len};
    return kind;
}

static size_t count_kinds(node_line_list lines)
{
    size_t count = 0;
    for (; lines.len; count++)
        take_kind(&lines);
    return count;
}

/* Each kind gets a line, and the nearer kinds those that are left over. */
static node_line_list fold(struct arena *arena, node_line_list lines)
{
    node_line_list merged = {0};
    for (size_t kinds = count_kinds(lines); kinds; kinds--) {
        if (merged.len == MOST_LINES - 1 && kinds > 1) {
            VEC_PUSH(arena, &merged, merge(arena, lines, STR("further still from taking it")));
            break;
        }
        size_t spare = MOST_LINES - MIN(merged.len + kinds, MOST_LINES);
        node_line_list kind = take_kind(&lines);
        bool is_of_no_use = merged.len && kind.items[0].obstacles & OBSTACLE_KIND;
        add_kind(arena, &merged, kind, is_of_no_use ? 1 : MIN(1 + spare, MOST_LINES_OF_A_KIND));
    }
    return merged;
}

void say_node_lines(struct prose *prose, node_line_list lines)
{
    struct arena *arena = &prose->arena;
    VEC_SORT(&lines, compare_by_name);
    if (!prose->look->is_wide)
        lines = fold(arena, lines);
    size_t width = 0;
    FOR_EACH (const struct node_line, line, lines)
        width = MAX(width, MIN(term_width(line->name), WIDEST_NAME));
    FOR_EACH (const struct node_line, line, lines)
        prose_write(prose,
                    (struct paragraph){width + 4, str_format(arena, "  %.*s", STR_ARG(line->name)),
                                       .text = line->text,
                                       .style = line->obstacles ? STYLE_PLAIN : STYLE_GOOD});
}
