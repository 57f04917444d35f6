#include "queue/ticket.h"

#include "model/gaps.h"
#include "placement/resources.h"

#define HOLDERS_SHOWN ((size_t)3)

/* The sentence has named the job's own queue already. */
static const char *mention(const struct ticket *ticket, const struct queue *queue)
{
    bool is_named = queue == ticket->queue && str_equal(queue->name, ticket->queue_name);
    return is_named ? "the queue" : queue->title.ptr;
}

static int gravity(enum standing standing)
{
    static const int gravities[] = {[STANDING_UNKNOWN] = 1,
                                    [STANDING_HELD] = 2,
                                    [STANDING_DEACTIVATED] = 3,
                                    [STANDING_NEVER] = 4};
    return gravities[standing];
}

void ticket_enter(struct ticket *ticket, struct str queue_name, struct queue *queue)
{
    ticket->standing = STANDING_ADMITTED;
    ticket->queue_name = queue_name;
    ticket->queue = ticket->grounds->queue = queue;
}

void ticket_object(struct ticket *ticket, enum standing standing, const char *brief,
                   const char *reason, ...)
{
    struct grounds *grounds = ticket->grounds;
    if (gravity(standing) <= gravity(ticket->standing))
        return;
    va_list args;
    va_start(args, reason);
    grounds->reason = str_vformat(grounds->hierarchy->arena, reason, args);
    va_end(args);
    grounds->bound.at = NULL;
    ticket->standing = standing;
    ticket->brief = str_from(brief);
}

void ticket_bar(struct ticket *ticket, const char *brief, struct str reason)
{
    ticket->grounds->is_barred = true;
    ticket_object(ticket, STANDING_HELD, brief, "%.*s", STR_ARG(reason));
}

void ticket_admit(struct ticket *ticket)
{
    ticket->standing = STANDING_ADMITTED;
    ticket->brief = ticket->grounds->reason = (struct str){0};
    ticket->grounds->bound.at = NULL;
}

void ticket_miss(struct ticket *ticket, const struct api_resource *list, struct str name)
{
    const struct hierarchy *hierarchy = ticket->grounds->hierarchy;
    struct list_status status = snapshot_list(hierarchy->snapshot, list->name);
    if (list_covers(status, list->is_namespaced ? ticket->grounds->job->namespace : STR("")))
        ticket_bar(ticket, "no such queue",
                   str_format(ticket->grounds->hierarchy->scratch, "there is no %s %.*s",
                              list->kind, STR_ARG(name)));
    else
        ticket_object(
            ticket, STANDING_UNKNOWN, "queue not in sight", "%s",
            gap_of_list(hierarchy->scratch, status, list->resource, "its quota is unknown").ptr);
}

void ticket_check_open(struct ticket *ticket)
{
    const struct queue *queue = ticket->queue;
    if (queue->is_stopped)
        ticket_bar(ticket, "queue is stopped",
                   str_format(ticket->grounds->hierarchy->scratch, "%s takes no jobs, as %.*s",
                              mention(ticket, queue), STR_ARG(queue->stop)));
}

static struct str number_text(struct arena *arena, struct str resource, struct amount amount)
{
    if (resource_is_bytes(resource))
        amount = amount_div(quota_times(amount_div(amount, amount_of((int64_t)MIB)), ONE),
                            amount_of(MIB_PER_GIB));
    return format_thousandths(arena, amount);
}

struct str quota_text(struct arena *arena, struct str resource, struct amount amount)
{
    const char *number = number_text(arena, resource, amount).ptr;
    const char *plural = amount.value == ONE ? "" : "s";
    if (str_matches(resource, "*.com/gpu"))
        return str_format(arena, "%s GPU%s", number, plural);
    if (str_is(resource, "cpu"))
        return str_format(arena, "%s CPU%s", number, plural);
    return str_format(arena, "%s %s%.*s", number, resource_is_bytes(resource) ? "GiB of " : "",
                      STR_ARG(resource));
}

/* Whether its own use explains what is left. Otherwise other queues have the rest. */
static bool is_self_evident(const struct bound *bound)
{
    return bound->used.value && quota_excess(bound->most, bound->used).value == bound->left.value &&
           bound->most.known;
}

static struct str brief_of(struct arena *arena, const struct grounds *grounds, bool is_never)
{
    const struct bound *bound = &grounds->bound;
    struct str resource = bound->at->resource;
    if (!is_never && is_self_evident(bound))
        return str_format(arena, "%s of %s in use", number_text(arena, resource, bound->used).ptr,
                          quota_text(arena, resource, bound->most).ptr);
    return str_format(arena, is_never ? "needs %s, limit %s" : "needs %s, %s available",
                      quota_text(arena, resource, grounds->asked).ptr,
                      number_text(arena, resource, is_never ? bound->most : bound->left).ptr);
}

/* Of two shortages, people want to hear of that of GPUs. */
static bool is_news(const struct ticket *ticket, enum standing standing, const struct allotment *at)
{
    const struct allotment *earlier = ticket->grounds->bound.at;
    return gravity(standing) > gravity(ticket->standing) ||
           (standing == ticket->standing && earlier && !earlier->is_gpu && at->is_gpu);
}

void ticket_weigh(struct ticket *ticket, struct bound bound, struct amount least,
                  struct amount next)
{
    struct grounds *grounds = ticket->grounds;
    struct arena *scratch = grounds->hierarchy->scratch;
    bool is_never = amount_exceeds(least, bound.most) && !is_unbounded(bound.most);
    enum standing standing = is_never ? STANDING_NEVER : STANDING_HELD;
    if (!is_never && is_unbounded(bound.left))
        return;
    if (!is_never && !amount_exceeds(next, bound.left)) {
        if (!next.known || !bound.left.known)
            ticket_object(ticket, STANDING_UNKNOWN, "quota unknown", "%s of %.*s is unknown",
                          next.known ? "what is left" : "what it is charged",
                          STR_ARG(bound.at->resource));
    } else if (is_news(ticket, standing, bound.at)) {
        ticket->standing = standing;
        grounds->bound = bound;
        grounds->asked = is_never ? least : next;
        ticket->brief = str_copy(grounds->hierarchy->arena, brief_of(scratch, grounds, is_never));
    }
}

void ticket_charge(struct ticket *ticket, struct charge charge)
{
    VEC_PUSH(ticket->grounds->hierarchy->arena, &ticket->grounds->charges, charge);
}

struct amount ticket_charged(const struct ticket *ticket, const struct allotment *allotment)
{
    struct amount sum = amount_of(0);
    FOR_EACH (const struct charge, charge, ticket->grounds->charges)
        if (charge->allotment == allotment)
            sum = quota_add(sum, charge->amount);
    return sum;
}

static struct str shortage_text(struct arena *arena, const struct ticket *ticket)
{
    const struct bound *bound = &ticket->grounds->bound;
    struct str resource = bound->at->resource, flavor = bound->at->flavor;
    const char *title = mention(ticket, bound->at->queue);
    const char *most = number_text(arena, resource, bound->most).ptr;
    const char *used = number_text(arena, resource, bound->used).ptr;
    struct buf text = {0};
    buf_format(&text, "it needs %s, and %s ",
               quota_text(arena, resource, ticket->grounds->asked).ptr, title);
    if (ticket->standing == STANDING_NEVER)
        buf_format(&text, "can give at most %s", most);
    else if (is_self_evident(bound))
        buf_format(&text, "uses %s of its %s", used, most);
    else
        buf_format(&text, "can give %s now", number_text(arena, resource, bound->left).ptr);
    if (flavor.len)
        buf_format(&text, " in flavor %.*s", STR_ARG(flavor));
    buf_add(&text, str_from(bound->proviso));
    return buf_finish(&text, arena);
}

/* "a (4), b (2) and 7 more". */
static struct str holders_text(struct arena *arena, struct str resource, holder_list holders)
{
    str_list parts = {0};
    for (size_t i = 0; i < MIN(holders.len, HOLDERS_SHOWN); i++)
        str_list_add(arena, &parts, "%.*s (%s)", STR_ARG(holders.items[i].name),
                     number_text(arena, resource, holders.items[i].amount).ptr);
    struct str text = str_join(arena, parts, ", ");
    return holders.len > parts.len
               ? str_format(arena, "%s and %zu more", text.ptr, holders.len - parts.len)
               : text;
}

static void remark_on_use(struct arena *arena, const struct bound *bound, str_list *remarks)
{
    const struct allotment *at = bound->at, *top = at;
    while (top->parent)
        top = top->parent;
    if (at->holders.len)
        str_list_add(arena, remarks, "In use in %s: %s, by %s.", at->queue->title.ptr,
                     quota_text(arena, at->resource, at->used).ptr,
                     holders_text(arena, at->resource, at->holders).ptr);
    if (top->borrowers.len && (at == top || !is_self_evident(bound)))
        str_list_add(arena, remarks, "Queues that borrow: %s.",
                     holders_text(arena, at->resource, top->borrowers).ptr);
}

struct ticket_text ticket_text(struct arena *arena, const struct ticket *ticket)
{
    static const char *const openings[] = {
        [STANDING_ADMITTED] = "is not held by",  [STANDING_HELD] = "waits in",
        [STANDING_NEVER] = "can never start in", [STANDING_DEACTIVATED] = "was taken out of",
        [STANDING_UNKNOWN] = "may be held by",
    };
    const struct grounds *grounds = ticket->grounds;
    struct str reason = grounds->bound.at ? shortage_text(arena, ticket) : grounds->reason;
    struct ticket_text text = {
        str_format(arena, "%s %s%.*s%s%.*s.", openings[ticket->standing],
                   ticket->queue_name.len ? "queue " : "its queue", STR_ARG(ticket->queue_name),
                   reason.len ? ": " : "", STR_ARG(reason)),
        .message = grounds->message,
    };
    if (ticket->standing == STANDING_NEVER)
        text.remedy =
            STR("Ask for less, submit it to another queue, or have this one's quota raised.");
    if (ticket->standing != STANDING_HELD)
        return text;
    if (grounds->is_barred)
        text.remedy =
            STR("Waiting will not help: name another queue, or ask whoever runs the queues.");
    if (grounds->bound.at)
        remark_on_use(arena, &grounds->bound, &text.remarks);
    if (grounds->ahead.len)
        str_list_add(arena, &text.remarks, "Ahead of it%s: %s.",
                     ticket->position.known ? "" : " in its LocalQueue",
                     format_some(arena, grounds->ahead).ptr);
    else if (ticket->position.known || ticket->local_position.known)
        str_list_add(arena, &text.remarks, "It is first in %s.",
                     ticket->position.known ? "line" : "its LocalQueue");
    return text;
}
