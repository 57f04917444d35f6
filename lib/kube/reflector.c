#include "kube/reflector.h"

#include "base/alloc.h"
#include "kube/envelope.h"
#include "kube/pacing.h"
#include "kube/watch_stream.h"
#include "model/kept.h"
#include "sys/clock.h"

#include <stdlib.h>

/* A watch counts as working once it has lasted this long: an ERROR comes inside an HTTP 200. */
#define PROBATION_MS 300

/* A gateway may hold back the head of the reply until the first event. */
#define FIRST_REPLY_MS 2000

/* Of a server that is known to answer at once, a longer wait means that changes are missed. */
#define LATE_REPLY_MS 5000

#define POLL_MS 15000

/* A list of some of the objects, made while the watch goes on. */
struct catch_up {
    struct listing *listing;
    struct str_set changed; /* the keys that the watch has had news of meanwhile */
};

struct reflector {
    struct arena arena;
    const struct plan *plan;
    const struct planned_list *list;
    struct listing_query query;
    struct delta_queue *queue;
    struct reflector_state state;

    bool needs_list;
    struct backoff backoff;
    int64_t due_ms; /* of the next request, while there is neither a listing nor a call */

    struct listing *listing;
    struct catch_up catch_up;
    struct call *call;
    struct watch_stream stream;
    int64_t asked_ms, answered_ms; /* of the call; the second is 0 until it is */
    bool answers_at_once;
};

static bool is_link_failure(const struct err *failure)
{
    return failure->kind == ERR_UNREACHABLE || failure->kind == ERR_TIMEOUT ||
           failure->kind == ERR_TRUNCATED;
}

static void end_catch_up(struct catch_up *catch_up)
{
    listing_free(catch_up->listing);
    str_set_free(&catch_up->changed);
    catch_up->listing = NULL;
}

static void stop(struct reflector *reflector)
{
    if (reflector->call)
        client_cancel(reflector->call);
    reflector->call = NULL;
    listing_free(reflector->listing);
    reflector->listing = NULL;
    reflector->state.lists_afresh = false;
}

static void fail(struct reflector *reflector, const struct err *failure)
{
    int64_t now_ms = clock_monotonic_ms();
    stop(reflector);
    reflector->state.failure = *failure;
    if (reflector->state.stale_since_ms == 0)
        reflector->state.stale_since_ms = now_ms;
    reflector->due_ms = now_ms + backoff_take(&reflector->backoff, now_ms);
}

static void recover(struct reflector_state *state)
{
    state->stale_since_ms = 0;
    state->failure.kind = ERR_NONE;
}

/* Takes over the object. NULL if it is not wanted. */
static struct meta *sift(void *context, struct meta *object)
{
    const struct reflector *reflector = context;
    if (object && object->name.len && plan_observe(reflector->list, object))
        return object;
    kept_free(object);
    return NULL;
}

/* A second list is mostly what is known, and would double the memory. Such an object is held as a
 * stand-in with nothing but its key. No real one is nameless. */
static struct meta *sift_or_stand_in(void *context, struct meta *object)
{
    const struct reflector *reflector = context;
    object = sift(context, object);
    if (!object || !delta_queue_knows(reflector->queue, object))
        return object;
    struct meta *stand_in = kept_stand_in(object->key);
    kept_free(object);
    return stand_in;
}

static void replace_all(struct delta_queue *queue, listed_objects objects)
{
    struct str_set keys = {0};
    FOR_EACH (struct meta *const, object, objects) {
        str_set_add(&keys, (*object)->key);
        if ((*object)->name.len)
            delta_queue_note(queue, (*object)->key, *object);
        else
            kept_free(*object);
    }
    delta_queue_keep_only(queue, &keys);
    str_set_free(&keys);
}

static void on_listed(void *context, struct listing *listing, const struct err *failure)
{
    struct reflector *reflector = context;
    struct err err;
    if (!failure && listing_state(listing)->version.len == 0) {
        err_record(&err, ERR_DECODE, "the list has no resourceVersion to watch from");
        failure = &err;
    }
    if (failure) {
        /* The server may not know our version. Only a consistent list is then sure to be newer. */
        reflector->query.is_consistent |= reflector->state.version.len && !is_link_failure(failure);
        fail(reflector, failure);
        return;
    }
    buf_set(&reflector->state.version, listing_state(listing)->version);
    reflector->state.has_agent = listing_state(listing)->has_agent;
    if (reflector->query.version_at)
        reflector->query.path = str_copy(&reflector->arena, listing_state(listing)->path);
    reflector->query.version_at = 0;
    replace_all(reflector->queue, listing_take(listing));
    stop(reflector);
    reflector->needs_list = false;
    reflector->state.has_listed = true;
    reflector->state.has_news = false;
    if (!reflector->state.has_watched)
        recover(&reflector->state);
}

/* Never older than what has been seen, though another server of several may answer. */
static struct listing *start_listing(struct reflector *reflector, struct listing_query query,
                                     struct listing_handler handler)
{
    query.least_version = buf_view(&reflector->state.version);
    handler.context = reflector;
    return listing_start(reflector->plan->client, reflector->plan->read_set, &query, handler);
}

static void on_event(void *context, const struct watch_event *event)
{
    struct reflector *reflector = context;
    reflector->state.has_news |= !str_equal(buf_view(&reflector->state.version), event->version);
    buf_set(&reflector->state.version, event->version);
    if (event->key.len == 0) {
        kept_free(event->kept);
        return;
    }

    reflector->state.has_agent |= event->is_agent;
    if (reflector->catch_up.listing)
        str_set_add(&reflector->catch_up.changed, event->key);

    /* Most changes, such as a node's heartbeat, touch nothing that is kept. */
    struct meta *object = sift(reflector, event->kept);
    if (object && delta_queue_knows(reflector->queue, object))
        kept_free(object);
    else
        delta_queue_note(reflector->queue, event->key, object);
}

static void on_begin(void *context, const struct http_response *response)
{
    struct reflector *reflector = context;
    watch_stream_free(&reflector->stream);
    reflector->stream = (struct watch_stream){
        .decoder.read_set = reflector->plan->read_set,
        .type = reflector->query.type,
        .is_protobuf = envelope_is_protobuf(response->content_type),
        .consume = on_event,
        .context = reflector,
    };
    reflector->answered_ms = clock_monotonic_ms();
    reflector->answers_at_once |= reflector->answered_ms < reflector->asked_ms + FIRST_REPLY_MS;
    reflector->state.has_watched = true;

    /* A long outage is no reason to put off the list that may have to follow it. */
    if (reflector->state.failure.kind == ERR_UNREACHABLE ||
        reflector->state.failure.kind == ERR_TIMEOUT)
        backoff_reset(&reflector->backoff);
}

static bool on_data(void *context, struct str chunk, struct err *err)
{
    struct reflector *reflector = context;
    if (watch_stream_feed(&reflector->stream, chunk, err))
        return true;
    reflector->needs_list = true;
    return false;
}

static bool on_end(void *context, struct err *err)
{
    const struct reflector *reflector = context;
    return watch_stream_finish(&reflector->stream, err);
}

static bool has_passed_probation(const struct reflector *reflector, int64_t now_ms)
{
    return reflector->answered_ms && now_ms >= reflector->answered_ms + PROBATION_MS;
}

/* A watch that worked and was then ended or cut has missed nothing, if the next one works. */
static void on_watched(void *context, const struct err *failure)
{
    struct reflector *reflector = context;
    reflector->call = NULL;
    if (failure && failure->kind == ERR_FORBIDDEN && reflector->plan->is_secondary) {
        reflector->needs_list = reflector->state.has_watched = true;
        reflector->due_ms = clock_monotonic_ms() + POLL_MS;
        recover(&reflector->state);
        return;
    }
    reflector->needs_list |= failure && failure->kind == ERR_EXPIRED;
    if (has_passed_probation(reflector, clock_monotonic_ms()) &&
        (!failure || failure->kind == ERR_TRUNCATED))
        return;

    struct err err;
    err_record(&err, ERR_TRUNCATED, "the watch ended as soon as it began");
    fail(reflector, failure ? failure : &err);
}

static void request_watch(struct reflector *reflector, int64_t now_ms)
{
    struct buf path = {0};
    listing_query_path(&path, &reflector->query);
    url_add_parameter(&path, "watch", STR("1"));
    url_add_parameter(&path, "resourceVersion", buf_view(&reflector->state.version));
    url_add_parameter(&path, "allowWatchBookmarks", STR("true"));
    struct call_request request = {
        .path = buf_view(&path),
        .accept = listing_query_accept(&reflector->query),
        .is_watch = true,
        .handler = {on_begin, on_data, on_end, on_watched, .context = reflector},
    };
    reflector->call = client_call(reflector->plan->client, &request);
    reflector->asked_ms = now_ms;
    reflector->answered_ms = 0;
    buf_free(&path);
}

struct reflector *reflector_start(const struct planned_list *list, const struct str *node_name,
                                  struct delta_queue *queue)
{
    struct reflector *reflector = xmalloc(sizeof *reflector);
    *reflector = (struct reflector){
        .plan = list->plan,
        .list = list,
        .queue = queue,
        .needs_list = true,
        .backoff.seed = (uint64_t)clock_monotonic_ms() ^ (uintptr_t)reflector,
    };
    reflector->query = plan_query(&reflector->arena, list, list->version, node_name);
    return reflector;
}

static int64_t await_reply(struct reflector *reflector, int64_t now_ms)
{
    int64_t late_ms = reflector->asked_ms + LATE_REPLY_MS;
    if (now_ms < late_ms)
        return late_ms;
    reflector->state.stale_since_ms = reflector->asked_ms;
    err_record(&reflector->state.failure, ERR_TIMEOUT, "no reply yet");
    return CLOCK_NEVER;
}

static int64_t assess_call(struct reflector *reflector, int64_t now_ms)
{
    struct reflector_state *state = &reflector->state;
    if (has_passed_probation(reflector, now_ms))
        recover(state);
    if (state->stale_since_ms)
        return reflector->answered_ms ? reflector->answered_ms + PROBATION_MS : CLOCK_NEVER;
    if (state->has_watched)
        return reflector->answers_at_once && !reflector->answered_ms
                   ? await_reply(reflector, now_ms)
                   : CLOCK_NEVER;
    state->has_watched = now_ms >= reflector->asked_ms + FIRST_REPLY_MS;
    return reflector->asked_ms + FIRST_REPLY_MS;
}

int64_t reflector_step(struct reflector *reflector, int64_t now_ms)
{
    if (!reflector->listing && !reflector->call) {
        if (now_ms < reflector->due_ms)
            return reflector->due_ms;
        if (reflector->needs_list) {
            end_catch_up(&reflector->catch_up);
            reflector->listing = start_listing(
                reflector, reflector->query,
                (struct listing_handler){.admit = sift_or_stand_in, .done = on_listed});
        } else {
            request_watch(reflector, now_ms);
        }
    }
    return reflector->call ? assess_call(reflector, now_ms) : CLOCK_NEVER;
}

const struct reflector_state *reflector_state(const struct reflector *reflector)
{
    return &reflector->state;
}

void reflector_hurry(struct reflector *reflector)
{
    if (is_link_failure(&reflector->state.failure))
        reflector->due_ms = 0;
}

void reflector_list_afresh(struct reflector *reflector)
{
    stop(reflector);
    reflector->needs_list = reflector->query.is_consistent = reflector->state.lists_afresh = true;
    reflector->due_ms = 0;
}

/* The part is no older than the watch was when it was asked for. Of an object that has changed
 * since, it may be newer or older than the watch, which will in any case tell the rest. */
static void on_caught_up(void *context, struct listing *listing, const struct err *failure)
{
    struct reflector *reflector = context;
    listed_objects objects = failure ? (listed_objects){0} : listing_take(listing);
    FOR_EACH (struct meta *const, object, objects) {
        if (str_set_has(&reflector->catch_up.changed, (*object)->key))
            kept_free(*object);
        else
            delta_queue_note(reflector->queue, (*object)->key, *object);
    }
    if (failure) {
        reflector->needs_list = true;
        fail(reflector, failure);
    }
    end_catch_up(&reflector->catch_up);
}

bool reflector_catch_up(struct reflector *reflector, struct str node_name)
{
    if (reflector->needs_list || reflector->catch_up.listing)
        return false;
    struct arena arena = {0};
    struct listing_query part = plan_query(&arena, reflector->list, 0, &node_name);
    part.is_consistent = false; /* no older than the watch is new enough */
    reflector->catch_up.listing = start_listing(
        reflector, part, (struct listing_handler){.admit = sift, .done = on_caught_up});
    arena_free(&arena);
    return true;
}

void reflector_free(struct reflector *reflector)
{
    if (!reflector)
        return;
    stop(reflector);
    end_catch_up(&reflector->catch_up);
    watch_stream_free(&reflector->stream);
    buf_free(&reflector->state.version);
    arena_free(&reflector->arena);
    free(reflector);
}
