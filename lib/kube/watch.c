#include "kube/watch.h"

#include "base/alloc.h"
#include "kube/envelope.h"
#include "kube/pacing.h"
#include "kube/watch_stream.h"
#include "sys/clock.h"

#include <stdlib.h>
#include <string.h>

/* A watch counts as working once it has lasted this long: an ERROR comes inside an HTTP 200. */
#define PROBATION_MS 300

/* A gateway may hold back the head of the reply until the first event. */
#define FIRST_REPLY_MS 2000

/* Of a server that is known to answer at once, a longer wait means that changes are missed. */
#define LATE_REPLY_MS 5000

/* A list of some of the objects, made while the watch goes on. */
struct catch_up {
    struct listing *listing;
    struct str_set changed; /* the keys that the watch has had news of meanwhile */
};

struct watch {
    struct arena arena;
    struct client *client;
    const struct read_set *read_set;
    struct listing_query query;
    struct watch_filter filter;
    struct backlog *backlog;
    struct watch_state state;

    struct buf version; /* the newest seen */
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

static void stop(struct watch *watch)
{
    if (watch->call)
        client_cancel(watch->call);
    watch->call = NULL;
    listing_free(watch->listing);
    watch->listing = NULL;
}

static void fail(struct watch *watch, const struct err *failure)
{
    int64_t now_ms = clock_monotonic_ms();
    stop(watch);
    watch->state.failure = *failure;
    if (watch->state.stale_since_ms == 0)
        watch->state.stale_since_ms = now_ms;
    watch->due_ms = now_ms + backoff_take(&watch->backoff, now_ms);
}

static void recover(struct watch_state *state)
{
    state->stale_since_ms = 0;
    state->failure.kind = ERR_NONE;
}

/* Takes over the object. NULL if it is of no interest. */
static struct meta *sift(void *context, struct meta *object)
{
    const struct watch *watch = context;
    if (object && object->name.len && watch->filter.keeps(watch->filter.context, object))
        return object;
    free(object);
    return NULL;
}

/* A second list is mostly what is known, and would double the memory. Such an object is held as a
 * stand-in with nothing but its key. No real one is nameless. */
static struct meta *sift_or_stand_in(void *context, struct meta *object)
{
    const struct watch *watch = context;
    object = sift(context, object);
    if (!object || !backlog_knows(watch->backlog, object))
        return object;
    struct meta *stand_in = xmalloc(sizeof *stand_in + object->key.len);
    *stand_in = (struct meta){
        .key = {memcpy(stand_in + 1, object->key.ptr, object->key.len), object->key.len}};
    free(object);
    return stand_in;
}

struct replacement {
    struct backlog *backlog;
    struct str_set listed;
};

static void note_listed(void *context, struct meta *object)
{
    struct replacement *replacement = context;
    str_set_add(&replacement->listed, object->key);
    if (object->name.len)
        backlog_note(replacement->backlog, object->key, object);
    else
        free(object);
}

static void replace_all(struct watch *watch, struct listing *listing)
{
    struct replacement replacement = {.backlog = watch->backlog};
    listing_hand_over(listing, note_listed, &replacement);
    backlog_keep_only(watch->backlog, &replacement.listed);
    str_set_free(&replacement.listed);
}

static void on_listed(void *context, struct listing *listing, const struct err *failure)
{
    struct watch *watch = context;
    struct err err;
    if (!failure && listing_version(listing).len == 0) {
        err_record(&err, ERR_DECODE, "the list has no resourceVersion to watch from");
        failure = &err;
    }
    if (failure) {
        /* The server may not know our version. Only a consistent list is then sure to be newer. */
        watch->query.is_consistent |= watch->version.len && !is_link_failure(failure);
        fail(watch, failure);
        return;
    }
    buf_set(&watch->version, listing_version(listing));
    replace_all(watch, listing);
    stop(watch);
    watch->needs_list = false;
    watch->state.has_listed = true;
    if (!watch->state.has_watched)
        recover(&watch->state);
}

/* Never older than what has been seen, though another server of several may answer. */
static struct listing *list(struct watch *watch, struct listing_query query,
                            struct listing_handler handler)
{
    query.least_version = buf_view(&watch->version);
    handler.context = watch;
    return listing_start(watch->client, watch->read_set, &query, handler);
}

static void on_event(void *context, const struct watch_event *event)
{
    struct watch *watch = context;
    buf_set(&watch->version, event->version);
    if (event->key.len == 0) {
        free(event->kept);
        return;
    }

    if (watch->catch_up.listing)
        str_set_add(&watch->catch_up.changed, event->key);

    /* Most changes, such as a node's heartbeat, touch nothing that is kept. */
    struct meta *object = sift(watch, event->kept);
    if (object && backlog_knows(watch->backlog, object))
        free(object);
    else
        backlog_note(watch->backlog, event->key, object);
}

static void on_begin(void *context, const struct http_response *response)
{
    struct watch *watch = context;
    watch_stream_free(&watch->stream);
    watch->stream = (struct watch_stream){
        .intake.read_set = watch->read_set,
        .type = watch->query.type,
        .is_protobuf = envelope_is_protobuf(response->content_type),
        .consume = on_event,
        .context = watch,
    };
    watch->answered_ms = clock_monotonic_ms();
    watch->answers_at_once |= watch->answered_ms < watch->asked_ms + FIRST_REPLY_MS;
    watch->state.has_watched = true;

    /* A long outage is no reason to put off the list that may have to follow it. */
    if (watch->state.failure.kind == ERR_UNREACHABLE || watch->state.failure.kind == ERR_TIMEOUT)
        backoff_reset(&watch->backoff);
}

static bool on_data(void *context, struct str chunk, struct err *err)
{
    struct watch *watch = context;
    if (watch_stream_feed(&watch->stream, chunk, err))
        return true;
    watch->needs_list = true;
    return false;
}

static bool on_end(void *context, struct err *err)
{
    const struct watch *watch = context;
    return watch_stream_finish(&watch->stream, err);
}

static bool has_passed_probation(const struct watch *watch, int64_t now_ms)
{
    return watch->answered_ms && now_ms >= watch->answered_ms + PROBATION_MS;
}

/* A watch that worked and was then ended or cut has missed nothing, if the next one works. */
static void on_watched(void *context, const struct err *failure)
{
    struct watch *watch = context;
    watch->call = NULL;
    watch->needs_list |= failure && failure->kind == ERR_EXPIRED;
    if (has_passed_probation(watch, clock_monotonic_ms()) &&
        (!failure || failure->kind == ERR_TRUNCATED))
        return;

    struct err err;
    err_record(&err, ERR_TRUNCATED, "the watch ended as soon as it began");
    fail(watch, failure ? failure : &err);
}

static void request_watch(struct watch *watch, int64_t now_ms)
{
    struct buf path = {0};
    listing_query_path(&path, &watch->query);
    url_add_parameter(&path, "watch", STR("1"));
    url_add_parameter(&path, "resourceVersion", buf_view(&watch->version));
    url_add_parameter(&path, "allowWatchBookmarks", STR("true"));
    struct call_request request = {
        .path = buf_view(&path),
        .accept = listing_query_accept(&watch->query),
        .is_watch = true,
        .handler = {on_begin, on_data, on_end, on_watched, watch},
    };
    watch->call = client_call(watch->client, &request);
    watch->asked_ms = now_ms;
    watch->answered_ms = 0;
    buf_free(&path);
}

struct watch *watch_start(struct client *client, const struct read_set *read_set,
                          const struct listing_query *query, struct watch_filter filter,
                          struct backlog *backlog)
{
    struct watch *watch = xmalloc(sizeof *watch);
    *watch = (struct watch){
        .client = client,
        .read_set = read_set,
        .filter = filter,
        .backlog = backlog,
        .needs_list = true,
        .backoff.seed = (uint64_t)clock_monotonic_ms() ^ (uintptr_t)watch,
    };
    watch->query = listing_query_copy(&watch->arena, query);
    return watch;
}

static int64_t await_reply(struct watch *watch, int64_t now_ms)
{
    int64_t late_ms = watch->asked_ms + LATE_REPLY_MS;
    if (now_ms < late_ms)
        return late_ms;
    watch->state.stale_since_ms = watch->asked_ms;
    err_record(&watch->state.failure, ERR_TIMEOUT, "no reply yet");
    return CLOCK_NEVER;
}

static int64_t assess_call(struct watch *watch, int64_t now_ms)
{
    struct watch_state *state = &watch->state;
    if (has_passed_probation(watch, now_ms))
        recover(state);
    if (state->stale_since_ms)
        return watch->answered_ms ? watch->answered_ms + PROBATION_MS : CLOCK_NEVER;
    if (state->has_watched)
        return watch->answers_at_once && !watch->answered_ms ? await_reply(watch, now_ms)
                                                             : CLOCK_NEVER;
    state->has_watched = now_ms >= watch->asked_ms + FIRST_REPLY_MS;
    return watch->asked_ms + FIRST_REPLY_MS;
}

int64_t watch_step(struct watch *watch, int64_t now_ms)
{
    if (!watch->listing && !watch->call) {
        if (now_ms < watch->due_ms)
            return watch->due_ms;
        if (watch->needs_list) {
            end_catch_up(&watch->catch_up);
            watch->listing =
                list(watch, watch->query,
                     (struct listing_handler){.admit = sift_or_stand_in, .done = on_listed});
        } else {
            request_watch(watch, now_ms);
        }
    }
    return watch->call ? assess_call(watch, now_ms) : CLOCK_NEVER;
}

const struct watch_state *watch_state(const struct watch *watch)
{
    return &watch->state;
}

void watch_hurry(struct watch *watch)
{
    if (is_link_failure(&watch->state.failure))
        watch->due_ms = 0;
}

/* The part is no older than the watch was when it was asked for. Of an object that has changed
 * since, it may be newer or older than the watch, which will in any case tell the rest. */
static void note_caught_up(void *context, struct meta *object)
{
    struct watch *watch = context;
    if (str_set_has(&watch->catch_up.changed, object->key))
        free(object);
    else
        backlog_note(watch->backlog, object->key, object);
}

static void on_caught_up(void *context, struct listing *listing, const struct err *failure)
{
    struct watch *watch = context;
    if (failure) {
        watch->needs_list = true;
        fail(watch, failure);
    } else {
        listing_hand_over(listing, note_caught_up, watch);
    }
    end_catch_up(&watch->catch_up);
}

bool watch_catch_up(struct watch *watch, struct listing_query part)
{
    if (watch->needs_list || watch->catch_up.listing)
        return false;
    watch->catch_up.listing =
        list(watch, part, (struct listing_handler){.admit = sift, .done = on_caught_up});
    return true;
}

void watch_free(struct watch *watch)
{
    if (!watch)
        return;
    stop(watch);
    end_catch_up(&watch->catch_up);
    watch_stream_free(&watch->stream);
    buf_free(&watch->version);
    arena_free(&watch->arena);
    free(watch);
}
