#include "kube/informer.h"

#include "base/alloc.h"
#include "kube/outcome.h"
#include "kube/sentry.h"
#include "sys/clock.h"

#include <stdlib.h>

/* Changes are held back while a list that they call for is read. After this long, that is told. */
#define PATIENCE_MS 2000

/* While the server's cache stands still, everything is listed again after this long. */
#define RELIST_MS 15000

struct informer {
    struct planned_list *list;
    struct reflector *reflector; /* NULL before it begins, and if it is of no use */
    struct delta_queue queue;
    struct sentry sentry; /* it has no list unless that needs to be current */
    bool is_behind;       /* its cache was found to be, and its watch has been silent since */
    bool is_of_one_node, is_stale;
    bool seeks_agents; /* among all pods, since the one node has none */
};

struct informers {
    struct arena arena;
    struct plan *plan;
    VEC(struct informer *) all; /* in the order of the plan's lists */
    bool has_synced, has_changes, is_stale;
    int64_t incomplete_since_ms; /* 0 unless a list has yet to have its first outcome */
    struct err stale_reason;
    int64_t relist_ms; /* 0 unless a cache is behind */
};

static bool is_followed(const struct planned_list *list)
{
    return list->state == LIST_READ || list->state == LIST_PARTIAL || list->state == LIST_FILTERED;
}

static void stop(struct informer *informer)
{
    sentry_free(&informer->sentry);
    reflector_free(informer->reflector);
    informer->reflector = NULL;
}

static void begin(struct informer *informer)
{
    struct planned_list *list = informer->list;
    struct plan *plan = list->plan;
    informer->is_of_one_node = plan->node_names.len == 1 && !informer->seeks_agents &&
                               !(list == plan->pods && plan->wants_unbound_pods);
    if (list == plan->pods)
        plan->has_other_pods = plan->wants_other_pods;
    const struct str *node_name = informer->is_of_one_node ? plan->node_names.items : NULL;
    stop(informer);
    if (plan_needs_current(list))
        informer->sentry = sentry_start(list, node_name, &informer->queue);
    informer->reflector = reflector_start(list, node_name, &informer->queue);
    plan_set_state(list, LIST_UNREAD);
}

static void give_up(struct informer *informer)
{
    stop(informer);
    delta_queue_keep_only(&informer->queue, &(struct str_set){0});
}

/* A list that cannot be followed would soon give wrong numbers, so it counts as not read. */
static void handle_forbidden_watch(struct informer *informer, const struct err *failure)
{
    struct planned_list *list = informer->list;
    const char *resource = item_type_resource(list->type);
    err_record(&list->failure, ERR_FORBIDDEN, "you may list %s, but not watch them: %s", resource,
               failure->text);
    err_advise(&list->failure, "ask for the right to watch %s, or leave out -w", resource);
    plan_set_state(list, LIST_FAILED);
    give_up(informer);
}

/* A list that has failed is tried again by its reflector, and one that is unread begins anew. */
static void handle_failed_list(struct informer *informer, const struct err *failure)
{
    struct planned_list *list = informer->list;
    if (!plan_can_judge(list, failure))
        return;
    if (plan_fail(list, failure))
        plan_set_state(list, LIST_UNREAD);
    if (list->state != LIST_FAILED)
        give_up(informer);
}

/* Once a list has been followed, any failure is taken to be passing: a server that is starting
 * refuses what it will allow a moment later. */
static void review(struct informer *informer)
{
    const struct reflector_state *state = reflector_state(informer->reflector);
    if (!state->has_listed && state->failure.kind) {
        handle_failed_list(informer, &state->failure);
    } else if (!state->has_watched && state->failure.kind == ERR_FORBIDDEN) {
        handle_forbidden_watch(informer, &state->failure);
    } else if (informer->list->plan->is_secondary && state->stale_since_ms &&
               clock_monotonic_ms() >= state->stale_since_ms + PATIENCE_MS) {
        plan_blame(informer->list, "watching", &state->failure, &informer->list->failure);
        plan_set_state(informer->list, LIST_FAILED);
    } else if (state->has_listed && (state->has_watched || state->failure.kind)) {
        if (informer->list == informer->list->plan->pods)
            informer->list->plan->has_agent = state->has_agent;
        plan_succeed(informer->list);
    }
}

/* Which pods are worth keeping depends on the lists that mark nodes. */
static bool may_begin_pods(const struct plan *plan)
{
    FOR_EACH (struct planned_list *const, list, plan->lists) {
        const struct api_resource *resource = (*list)->type.api_resource;
        if (resource && resource->node_path && (*list)->state == LIST_UNREAD)
            return false;
    }
    return plan->nodes->state != LIST_UNREAD && plan->nodes->state != LIST_FAILED;
}

/* Lists the pods that the plan has come to want since their watch began. */
static void catch_up(struct informer *pods)
{
    struct plan *plan = pods->list->plan;
    str_list *late = &plan->new_gpu_nodes;
    pods->seeks_agents |= pods->list->state == LIST_FILTERED;
    bool wants_more = plan->wants_unbound_pods || pods->seeks_agents;
    if (pods->reflector &&
        ((pods->is_of_one_node && wants_more) || plan->wants_other_pods != plan->has_other_pods))
        begin(pods);
    if (!pods->reflector || !plan->read_set->is_thorough)
        late->len = 0;
    if (late->len && reflector_catch_up(pods->reflector, late->items[late->len - 1]))
        late->len--;
}

static void heed_sentry(struct informer *informer, int64_t now_ms, struct feed_status *status)
{
    const struct reflector_state *state = reflector_state(informer->reflector);
    enum spot_finding finding = sentry_step(&informer->sentry, state, now_ms, &status->wake_ms);
    if (state->has_news && !state->lists_afresh)
        informer->is_behind = false;
    informer->is_behind |= finding == SPOT_BEHIND;
    if (finding == SPOT_FAILED)
        reflector_list_afresh(informer->reflector);
}

/* A cache that has stopped for one kind of object has probably done so for all. */
static void list_all_afresh(struct informers *informers)
{
    log_line(client_log(informers->plan->client), LOG_DECISIONS,
             "listing everything again: the server's cache is behind");
    informers->plan->is_consistent = true;
    FOR_EACH (struct informer *const, informer, informers->all)
        if ((*informer)->reflector)
            reflector_list_afresh((*informer)->reflector);
}

static void guard_against_cache(struct informers *informers, int64_t now_ms,
                                struct feed_status *status)
{
    bool is_behind = false, is_listing = false;
    FOR_EACH (struct informer *const, informer, informers->all) {
        if (!(*informer)->sentry.list)
            continue;
        heed_sentry(*informer, now_ms, status);
        is_behind |= (*informer)->is_behind;
        is_listing |= reflector_state((*informer)->reflector)->lists_afresh;
    }
    if (!is_behind) {
        informers->relist_ms = 0;
        return;
    }
    bool is_due = !informers->relist_ms || (!is_listing && now_ms >= informers->relist_ms);
    if (is_due)
        list_all_afresh(informers);
    if (is_due || is_listing)
        informers->relist_ms = now_ms + RELIST_MS;
    status->wake_ms = MIN(status->wake_ms, informers->relist_ms);
}

/* Whether a first list has yet to be checked, or replaced. */
static bool is_unproven(const struct informers *informers)
{
    FOR_EACH (struct informer *const, each, informers->all) {
        const struct informer *informer = *each;
        if (is_followed(informer->list) && (informer->sentry.checks_first_list ||
                                            reflector_state(informer->reflector)->lists_afresh))
            return true;
    }
    return false;
}

/* When one watch gets through again, the others need not sit out their back-off. */
static int64_t step_reflector(struct informers *informers, struct informer *informer,
                              int64_t now_ms)
{
    int64_t wake_ms = reflector_step(informer->reflector, now_ms);
    bool was_stale = informer->is_stale;
    informer->is_stale = reflector_state(informer->reflector)->stale_since_ms;
    if (!was_stale || informer->is_stale)
        return wake_ms;
    FOR_EACH (struct informer *const, other, informers->all)
        if ((*other)->reflector)
            reflector_hurry((*other)->reflector);
    return now_ms;
}

static void note_news(struct informers *informers, const struct informer *informer,
                      struct feed_status *status)
{
    status->has_changes |= !delta_queue_is_empty(&informer->queue);
    if (!is_followed(informer->list))
        return;
    const struct reflector_state *state = reflector_state(informer->reflector);
    if (state->stale_since_ms &&
        (!status->stale_since_ms || state->stale_since_ms < status->stale_since_ms)) {
        status->stale_since_ms = state->stale_since_ms;
        plan_blame(informer->list, "watching", &state->failure, &informers->stale_reason);
    }
}

static void assess(struct informers *informers, int64_t now_ms, struct feed_status *status)
{
    struct plan *plan = informers->plan;
    const struct planned_list *unread = plan_first_unread(plan);
    bool has_answer = plan_check(plan), is_complete = has_answer && !unread;
    informers->has_synced |= is_complete && !is_unproven(informers);
    if (!unread)
        plan_forget_discovery(plan);
    if (!informers->has_synced) {
        if (!has_answer && plan->snapshot->failure.len == 0)
            snapshot_fail(plan->snapshot, plan->failure.text);
        status->awaited = plan->snapshot->failure.len ? NULL : client_server(plan->client).ptr;
        return;
    }

    status->stale_reason = &informers->stale_reason;
    FOR_EACH (struct informer *const, informer, informers->all)
        note_news(informers, *informer, status);
    status->has_changes = is_complete && (status->has_changes || plan->has_new_states);
    informers->has_changes = status->has_changes;
    if (is_complete || !informers->incomplete_since_ms)
        informers->incomplete_since_ms = is_complete ? 0 : now_ms;
    if (is_complete || status->stale_since_ms)
        return;
    if (now_ms < informers->incomplete_since_ms + PATIENCE_MS) {
        status->wake_ms = MIN(status->wake_ms, informers->incomplete_since_ms + PATIENCE_MS);
        return;
    }
    status->stale_since_ms = informers->incomplete_since_ms;
    if (has_answer)
        plan_blame(unread, "listing", &(struct err){.kind = ERR_TIMEOUT, .text = "no reply yet"},
                   &informers->stale_reason);
    else
        status->stale_reason = &plan->failure;
}

/* A moment's break is no news, but any report that is made meanwhile tells of it. */
static void note_staleness(struct informers *informers, int64_t now_ms, struct feed_status *status)
{
    informers->is_stale = informers->plan->marks_stale && status->stale_since_ms;
    if (informers->is_stale == informers->plan->snapshot->is_stale)
        return;
    if (!informers->is_stale || now_ms >= status->stale_since_ms + PATIENCE_MS)
        status->has_changes = true;
    else
        status->wake_ms = MIN(status->wake_ms, status->stale_since_ms + PATIENCE_MS);
}

static void step(void *context, struct feed_status *status)
{
    struct informers *informers = context;
    struct plan *plan = informers->plan;
    while (informers->all.len < plan->lists.len) {
        struct informer *informer = ARENA_NEW(&informers->arena, struct informer);
        informer->list = plan->lists.items[informers->all.len];
        informer->queue = (struct delta_queue){plan->snapshot, .type = informer->list->type};
        VEC_PUSH(&informers->arena, &informers->all, informer);
    }
    FOR_EACH (struct informer *const, informer, informers->all)
        if ((*informer)->reflector)
            review(*informer);

    int64_t now_ms = clock_monotonic_ms();
    guard_against_cache(informers, now_ms, status);
    FOR_EACH (struct informer *const, each, informers->all) {
        struct informer *informer = *each;
        bool is_of_pods = informer->list == plan->pods;
        if (is_of_pods)
            catch_up(informer);
        if (!informer->reflector && informer->list->state == LIST_UNREAD &&
            (is_of_pods ? may_begin_pods(plan) : plan_may_ask(informer->list)))
            begin(informer);
        int64_t due_ms =
            informer->reflector ? step_reflector(informers, informer, now_ms) : CLOCK_NEVER;
        status->wake_ms = MIN(status->wake_ms, due_ms);
    }
    assess(informers, now_ms, status);
    note_staleness(informers, now_ms, status);
}

static void apply(void *context)
{
    struct informers *informers = context;
    struct plan *plan = informers->plan;
    plan->snapshot->now = clock_unix_seconds();
    plan->snapshot->is_stale = informers->is_stale;
    if (!informers->has_changes)
        return;
    informers->has_changes = false;
    plan->snapshot->failure = (struct str){0};
    plan_record(plan);

    /* While a list is read again, it holds back objects that have been seen. */
    bool is_stale = false;
    FOR_EACH (struct informer *const, informer, informers->all) {
        delta_queue_apply(&(*informer)->queue);
        is_stale |= (*informer)->is_stale && is_followed((*informer)->list);
    }
    if (!is_stale)
        plan_forget_gone_nodes(plan);
}

static void informers_free(void *context)
{
    struct informers *informers = context;
    FOR_EACH (struct informer *const, informer, informers->all) {
        stop(*informer);
        delta_queue_free(&(*informer)->queue);
    }
    arena_free(&informers->arena);
    free(informers);
}

struct feed informers_start(struct plan *plan)
{
    struct informers *informers = xcalloc(1, sizeof *informers);
    informers->plan = plan;
    return (struct feed){step, apply, informers_free, informers, plan->snapshot};
}
