#include "render/plan.h"

#include "account/portion.h"
#include "codec/shell.h"
#include "render/gauge.h"
#include "render/prose.h"
#include "render/text_table.h"

/* On a terminal. More would push the answer off its screen. */
#define MOST_ROWS 12
#define MOST_STEPS 40

static bool is_brief(const struct look *look)
{
    return look->width && !look->is_wide && !look->is_markdown;
}

static struct str moves_text(struct arena *arena, const struct move_plan *plan)
{
    return format_count(arena, plan->moves.len, "move");
}

static struct str reason_text(struct arena *arena, const struct move_plan *plan)
{
    return str_format(arena, "%s%.*s", plan->reason.len ? ": " : "", STR_ARG(plan->reason));
}

static bool is_proven(const struct move_plan *plan)
{
    return !plan->is_cut_short && !plan->is_in_doubt;
}

static void say_drain(struct prose *prose, const struct move_plan *plan)
{
    struct arena *arena = &prose->arena;
    if (plan->is_feasible && plan->moves.len) {
        prose_say(prose, 0, STYLE_GOOD, "%.*s can be emptied with %s.", STR_ARG(plan->subject),
                  moves_text(arena, plan).ptr);
    } else if (plan->is_feasible) {
        prose_say(prose, 0, STYLE_GOOD, "No pod of %.*s has to move.", STR_ARG(plan->subject));
    } else if (plan->order.len) {
        prose_say(prose, 0, STYLE_CAUTION,
                  "These nodes can be emptied only one after another, in this order: %s.",
                  str_join(arena, plan->order, ", ").ptr);
        str_list next = {plan->order.items + 1, plan->order.len - 1};
        struct str words = str_format(arena, "plan drain %s --then %s",
                                      shell_word(arena, plan->order.items[0]).ptr,
                                      shell_word(arena, str_join(arena, next, ",")).ptr);
        prose_suggest(
            prose, (struct follow_up){
                       "Plan each once the last is uncordoned and its pods are ready. Start with",
                       .words = words});
    } else {
        prose_say(prose, 0, STYLE_BAD,
                  is_proven(plan) ? "%.*s cannot be emptied%s."
                                  : "No way was found to empty %.*s%s.",
                  STR_ARG(plan->subject), reason_text(arena, plan).ptr);
    }
}

static void say_room(struct prose *prose, const struct move_plan *plan)
{
    struct arena *arena = &prose->arena;
    if (!plan->is_feasible)
        prose_say(prose, 0, STYLE_BAD, "No moves %s room for %.*s%s.",
                  is_proven(plan) ? "make" : "were found that make", STR_ARG(plan->subject),
                  reason_text(arena, plan).ptr);
    else if (plan->steps.len == 0)
        prose_say(prose, 0, STYLE_GOOD, "Nothing has to move for %.*s.", STR_ARG(plan->subject));
    else
        prose_say(prose, 0, STYLE_GOOD, "After %s, there is room on %.*s for %.*s.",
                  plan->moves.len ? moves_text(arena, plan).ptr : "a wait",
                  STR_ARG(format_some(arena, plan->room_nodes)), STR_ARG(plan->subject));
}

static void say_compact(struct prose *prose, const struct move_plan *plan)
{
    struct arena *arena = &prose->arena;
    if (plan->emptied_nodes.len == 0) {
        struct str limit = format_count(arena, (size_t)plan->most_moves.value, "move");
        prose_say(prose, 0, STYLE_PLAIN, "%s%s%s.",
                  is_proven(plan) ? "No further node can be emptied"
                                  : "No way was found to empty a further node",
                  plan->most_moves.known ? " within " : "",
                  plan->most_moves.known ? limit.ptr : "");
        return;
    }
    struct amount gpus = portion_thousandths(plan->freed_gpus);
    prose_say(prose, 0, STYLE_GOOD, "%s can be emptied with %s%s.",
              format_count(arena, plan->emptied_nodes.len, "node").ptr, moves_text(arena, plan).ptr,
              gpus.known ? str_format(arena, ", which frees %s", format_gpus(arena, gpus).ptr).ptr
                         : "");
}

static void say_more(struct prose *prose, size_t indent, size_t count, const char *noun)
{
    prose_say(prose, indent, STYLE_FAINT, "... and %s; -o wide shows all.",
              format_count(&prose->arena, count, noun).ptr);
}

static void say_table(struct prose *prose, struct table table, const char *noun)
{
    size_t count = table.rows.len;
    if (count == 0)
        return;
    table.rows.len = is_brief(prose->look) ? MIN(count, MOST_ROWS) : count;
    prose_skip_line(prose);
    render_table(prose->out, &table, prose->look);
    if (table.rows.len < count)
        say_more(prose, 0, count - table.rows.len, noun);
}

static void say_blocked(struct prose *prose, const struct move_plan *plan)
{
    size_t count = is_brief(prose->look) ? MIN(plan->blocked.len, MOST_ROWS) : plan->blocked.len;
    if (count == 0)
        return;
    prose_skip_line(prose);
    prose_say(prose, 0, STYLE_PLAIN, "%s",
              plan->order.len              ? "To empty them together, these would have to move too:"
              : plan->goal == GOAL_COMPACT ? "These keep further nodes from being emptied:"
                                           : "These cannot move:");
    for (size_t i = 0; i < count; i++) {
        const struct plan_entry *entry = &plan->blocked.items[i];
        struct str text =
            str_format(&prose->arena, "%.*s on %.*s %.*s", STR_ARG(entry->pod->meta.key),
                       STR_ARG(entry->from), STR_ARG(entry->detail));
        prose_write(prose, (struct paragraph){4, STR("  -"), .text = text, .role = ROLE_ITEM});
    }
    if (count < plan->blocked.len)
        say_more(prose, 2, plan->blocked.len - count, "other pod");
    if (plan->goal == GOAL_DRAIN && plan->order.len == 0)
        prose_say(prose, 0, STYLE_PLAIN,
                  "Move those yourself or lift what keeps them, and plan again.");
}

/* Joined, so that what is pasted stops at the first that fails. */
static void say_steps(struct prose *prose, const struct move_plan *plan)
{
    struct arena *arena = &prose->arena;
    if (plan->steps.len == 0)
        return;
    prose_skip_line(prose);
    if (is_brief(prose->look) && plan->steps.len > MOST_STEPS) {
        prose_say(prose, 0, STYLE_PLAIN, "It takes %zu commands; -o wide shows them.",
                  plan->steps.len);
        return;
    }
    if (plan->cordon_count)
        prose_say(prose, 0, STYLE_PLAIN,
                  "These commands cordon %s for a while. If one fails, run the last.",
                  format_count(arena, plan->cordon_count, "node").ptr);
    else
        prose_say(prose, 0, STYLE_PLAIN, "Run:");
    for (size_t i = 0; i < plan->steps.len; i++) {
        struct str line = str_format(arena, "%.*s%s", STR_ARG(plan->steps.items[i]),
                                     i + 1 < plan->steps.len ? " &&" : "");
        prose_write(prose, (struct paragraph){2, .text = line, .role = ROLE_CODE});
    }
}

void render_plan(struct buf *out, const struct move_plan *plan, struct table table,
                 const struct look *look)
{
    static void (*const headlines[])(struct prose *, const struct move_plan *) = {
        [GOAL_DRAIN] = say_drain, [GOAL_ROOM] = say_room, [GOAL_COMPACT] = say_compact};
    struct prose prose = {.out = out, .look = look};
    headlines[plan->goal](&prose, plan);
    if (plan->is_cut_short && plan->order.len == 0 && (!plan->is_feasible || !plan->moves.len))
        prose_say(&prose, 0, STYLE_PLAIN, "There are too many ways to try them all.");
    prose_say_all(&prose, 0, plan->remarks);
    if (!plan->is_feasible)
        say_blocked(&prose, plan);
    if (plan->goal == GOAL_COMPACT) {
        say_table(&prose, plan_models_table(&prose.arena, plan), "other model");
        say_table(&prose, plan_nodes_table(&prose.arena, plan), "other node");
    }
    VEC_KEEP(struct row, row, &table.rows, row->plan_entry->to.len && plan->order.len == 0);
    if (!plan->is_feasible && table.rows.len) {
        prose_skip_line(&prose);
        prose_say(&prose, 0, STYLE_PLAIN, "These could:");
    }
    say_table(&prose, table, "other move");
    if (plan->is_feasible)
        say_blocked(&prose, plan);
    say_steps(&prose, plan);
    if (plan->not_checked.len)
        prose_skip_line(&prose);
    prose_say_not_checked(&prose, 0, plan->not_checked);
    arena_free(&prose.arena);
}

static void write_gauge(struct buf *out, const char *name, const char *help, struct str labels,
                        struct amount thousandths)
{
    gauge_heading(out, name, help);
    gauge_sample(out, name, labels, thousandths, THOUSANDTHS_TO_UNITS);
}

static struct amount as_thousandths(size_t count)
{
    return amount_of((int64_t)count * 1000);
}

void prometheus_plan(struct buf *out, const struct move_plan *plan)
{
    struct buf labels = {0};
    gauge_label(&labels, "context", plan->context);
    gauge_label(&labels, "goal", str_from(plan_goal_name(plan->goal)));
    gauge_label(&labels, "subject", plan->subject);
    struct str own = buf_view(&labels);
    write_gauge(out, "plan_feasible", "1 if the plan reaches its goal.", own,
                as_thousandths(plan->is_feasible));
    write_gauge(out, "plan_moves", "Pods that the plan moves.", own,
                as_thousandths(plan->moves.len));
    write_gauge(out, "plan_blocked_pods", "Pods that are in the way, and cannot move.", own,
                as_thousandths(plan->blocked.len));
    write_gauge(out, "plan_emptied_nodes", "Nodes that the plan empties.", own,
                as_thousandths(plan->emptied_nodes.len));
    write_gauge(out, "plan_freed_gpus", "Cards that compacting adds to those on empty nodes.", own,
                portion_thousandths(plan->freed_gpus));
    buf_free(&labels);
}
