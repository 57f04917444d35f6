#include "kube/informer.h"

#include "base/alloc.h"
#include "kube/mirror_job.h"
#include "kube/queries.h"
#include "sys/clock.h"

#include <stdlib.h>

/* Changes are held back while a list that they call for is read. After this long, that is told. */
#define PATIENCE_MS 2000

static const struct api_resource *side_of(const struct track *track)
{
    return track->queue.type.api_resource;
}

static const char *list_name(const struct track *track)
{
    return side_of(track)                  ? side_of(track)->name
           : track == track->mirror->nodes ? NODE_LIST
                                           : POD_LIST;
}

static const char *resource_of(const struct track *track)
{
    return side_of(track) ? side_of(track)->resource : list_name(track);
}

struct track *mirror_add_track(struct mirror *mirror, struct item_type type,
                               const struct needs *needs)
{
    struct track *track = ARENA_NEW(&mirror->arena, struct track);
    track->mirror = mirror;
    track->needs = needs;
    track->queue = (struct delta_queue){.snapshot = mirror->snapshot, .type = type};
    return *VEC_PUSH(&mirror->arena, &mirror->tracks, track);
}

struct mirror *mirror_start(struct client *client, const struct fetch_plan *plan,
                            struct snapshot *snapshot)
{
    struct mirror *mirror = xcalloc(1, sizeof *mirror);
    mirror->client = client;
    mirror->plan = *plan;
    mirror->snapshot = snapshot;
    mirror->status.is_starting = true;
    mirror->nodes = mirror_add_track(mirror, (struct item_type){KIND_NODE, NULL}, NULL);
    mirror->pods = mirror_add_track(mirror, (struct item_type){KIND_POD, NULL}, NULL);
    wants_begin(mirror);
    return mirror;
}

static struct listing_query query_of(struct arena *arena, const struct track *track)
{
    const struct mirror *mirror = track->mirror;
    str_list names = mirror->plan.node_names;
    if (side_of(track))
        return query_api_resource(arena, side_of(track),
                                  side_of(track)->api_versions[track->version], names);
    if (track == mirror->nodes)
        return query_nodes(arena, names.len == 1 ? names.items[0] : STR(""));
    return query_pods(arena, mirror->pod_namespace, mirror->watches_one_node ? names.items : NULL);
}

static void begin(struct track *track)
{
    struct mirror *mirror = track->mirror;
    if (track == mirror->pods)
        mirror->watches_one_node = mirror->plan.node_names.len == 1 && !mirror->wants_unbound;
    struct arena arena = {0};
    struct listing_query query = query_of(&arena, track);
    query.is_consistent = mirror->plan.is_consistent;
    reflector_free(track->reflector);
    track->reflector =
        reflector_start(mirror->client, mirror->plan.read_set, &query,
                        (struct reflector_filter){wants_object, track}, &track->queue);
    track->state = LIST_UNREAD;
    arena_free(&arena);
}

static void give_up(struct track *track, enum list_state state)
{
    reflector_free(track->reflector);
    track->reflector = NULL;
    track->state = state;
    delta_queue_keep_only(&track->queue, &(struct str_set){0});
}

/* Asks for less, or in another way, if that may help. */
static void handle_failed_list(struct track *track, const struct err *failure)
{
    struct mirror *mirror = track->mirror;
    enum list_state state = list_state_after(failure);
    bool is_in_namespace = track == mirror->pods && mirror->pod_namespace.len;
    if (!is_in_namespace || state != LIST_FORBIDDEN)
        track->failure = *failure;

    if (state == LIST_ABSENT && side_of(track) &&
        side_of(track)->api_versions[track->version + 1]) {
        track->version++;
        begin(track);
    } else if (state == LIST_FORBIDDEN && track == mirror->pods && !is_in_namespace) {
        mirror->pod_namespace = mirror->plan.namespace;
        begin(track);
    } else if (state == LIST_FORBIDDEN || (state == LIST_ABSENT && side_of(track))) {
        give_up(track, state);
    } else {
        track->state = LIST_FAILED;
    }
}

/* A list that cannot be followed would soon give wrong numbers, so it counts as not read. */
static void handle_forbidden_watch(struct track *track, const struct err *failure)
{
    err_record(&track->failure, ERR_FORBIDDEN, "you may list %s, but not watch them: %s",
               resource_of(track), failure->text);
    err_advise(&track->failure, "ask for the right to watch %s, or leave out -w",
               resource_of(track));
    give_up(track, LIST_FAILED);
}

/* Once a list has been followed, any failure is taken to be passing: a server that is starting
 * refuses what it will allow a moment later. */
static void review(struct track *track)
{
    const struct reflector_state *state = reflector_state(track->reflector);
    bool is_narrowed = track == track->mirror->pods && track->mirror->pod_namespace.len;
    if (!state->has_listed && state->failure.kind)
        handle_failed_list(track, &state->failure);
    else if (!state->has_watched && state->failure.kind == ERR_FORBIDDEN)
        handle_forbidden_watch(track, &state->failure);
    else if (state->has_listed && (state->has_watched || state->failure.kind))
        track->state = is_narrowed ? LIST_PARTIAL : LIST_READ;
}

/* Which pods are worth keeping depends on the lists that mark nodes. */
static bool may_begin(const struct track *track)
{
    const struct mirror *mirror = track->mirror;
    for (size_t i = 0; track == mirror->pods && i < mirror->tracks.len; i++) {
        const struct track *other = mirror->tracks.items[i];
        bool marks_nodes = other == mirror->nodes || (side_of(other) && side_of(other)->node_path);
        if (marks_nodes && other->state == LIST_UNREAD)
            return false;
    }
    return track != mirror->pods || mirror->nodes->state != LIST_FAILED;
}

static void catch_up(struct mirror *mirror)
{
    str_list *late = &mirror->late_nodes;
    if (!mirror->pods->reflector)
        return;
    if (mirror->watches_one_node && mirror->wants_unbound)
        begin(mirror->pods);
    if (late->len == 0)
        return;
    struct arena arena = {0};
    if (reflector_catch_up(mirror->pods->reflector,
                           query_pods(&arena, mirror->pod_namespace, &late->items[late->len - 1])))
        late->len--;
    arena_free(&arena);
}

/* When one watch gets through again, the others need not sit out their back-off. */
static int64_t step_watch(struct track *track, int64_t now_ms)
{
    const struct mirror *mirror = track->mirror;
    int64_t wake_ms = reflector_step(track->reflector, now_ms);
    bool was_stale = track->is_stale;
    track->is_stale = reflector_state(track->reflector)->stale_since_ms;
    if (!was_stale || track->is_stale)
        return wake_ms;
    for (size_t i = 0; i < mirror->tracks.len; i++)
        if (mirror->tracks.items[i]->reflector)
            reflector_hurry(mirror->tracks.items[i]->reflector);
    return now_ms;
}

static bool is_followed(const struct track *track)
{
    return track->state == LIST_READ || track->state == LIST_PARTIAL;
}

static const struct track *first_unread(const struct mirror *mirror)
{
    for (size_t i = 0; i < mirror->tracks.len; i++)
        if (mirror->tracks.items[i]->state == LIST_UNREAD)
            return mirror->tracks.items[i];
    return NULL;
}

static void blame(struct mirror *mirror, const char *doing, const struct track *track,
                  const struct err *cause)
{
    mirror->status.failure = *cause;
    err_prefix(&mirror->status.failure, "%s %s at %s", doing, resource_of(track),
               client_server(mirror->client).ptr);
}

/* Returns false, with the failure set, if nodes and pods give no picture as things stand. */
static bool check_essentials(struct mirror *mirror)
{
    const struct track *nodes = mirror->nodes, *pods = mirror->pods;
    const struct track *failed = nodes->state == LIST_FAILED ? nodes : pods;
    if (failed->state == LIST_FAILED)
        blame(mirror, failed->reflector ? "listing" : "watching", failed, &failed->failure);
    else if (nodes->state == LIST_FORBIDDEN && pods->state == LIST_FORBIDDEN)
        fetch_explain_no_rights(mirror->client, mirror->plan.namespace,
                                str_from(nodes->failure.text), &mirror->status.failure);
    return mirror->status.failure.kind == ERR_NONE;
}

static void assess_picture(struct mirror *mirror)
{
    struct mirror_status *status = &mirror->status;
    for (size_t i = 0; i < mirror->tracks.len; i++) {
        const struct track *track = mirror->tracks.items[i];
        status->has_changes |=
            !delta_queue_is_empty(&track->queue) ||
            snapshot_list(mirror->snapshot, list_name(track)).state != track->state;
        const struct reflector_state *state =
            is_followed(track) ? reflector_state(track->reflector) : NULL;
        if (state && state->stale_since_ms &&
            (!status->stale_since_ms || state->stale_since_ms < status->stale_since_ms)) {
            status->stale_since_ms = state->stale_since_ms;
            blame(mirror, "watching", track, &state->failure);
        }
    }
}

/* Returns when the status changes by itself. */
static int64_t assess(struct mirror *mirror, int64_t now_ms)
{
    struct mirror_status *status = &mirror->status;
    const struct track *unread = first_unread(mirror);
    status->has_changes = false;
    status->failure.kind = ERR_NONE;
    status->stale_since_ms = 0;

    bool is_complete = check_essentials(mirror) && !unread;
    status->has_picture |= is_complete;
    status->is_starting &= !is_complete && !status->failure.kind;
    if (is_complete || !mirror->incomplete_since_ms)
        mirror->incomplete_since_ms = is_complete ? 0 : now_ms;
    if (!status->has_picture)
        return CLOCK_NEVER;

    assess_picture(mirror);
    status->has_changes &= is_complete;
    if (is_complete || status->stale_since_ms)
        return CLOCK_NEVER;
    if (now_ms < mirror->incomplete_since_ms + PATIENCE_MS)
        return mirror->incomplete_since_ms + PATIENCE_MS;
    status->stale_since_ms = mirror->incomplete_since_ms;
    if (!status->failure.kind)
        blame(mirror, "listing", unread,
              &(struct err){.kind = ERR_TIMEOUT, .text = "no reply yet"});
    return CLOCK_NEVER;
}

int64_t mirror_step(struct mirror *mirror)
{
    int64_t now_ms = clock_monotonic_ms(), wake_ms = CLOCK_NEVER;
    for (size_t i = 0; i < mirror->tracks.len; i++)
        if (mirror->tracks.items[i]->reflector)
            review(mirror->tracks.items[i]);
    catch_up(mirror);

    for (size_t i = 0; i < mirror->tracks.len; i++) {
        struct track *track = mirror->tracks.items[i];
        if (!track->reflector && track->state == LIST_UNREAD && may_begin(track))
            begin(track);
        int64_t due_ms = track->reflector ? step_watch(track, now_ms) : CLOCK_NEVER;
        wake_ms = MIN(wake_ms, due_ms);
    }
    int64_t assess_ms = assess(mirror, now_ms);
    return MIN(wake_ms, assess_ms);
}

const struct mirror_status *mirror_status(const struct mirror *mirror)
{
    return &mirror->status;
}

void mirror_apply(struct mirror *mirror)
{
    struct snapshot *snapshot = mirror->snapshot;
    if (!mirror->status.has_changes)
        return;
    mirror->status.has_changes = false;
    snapshot->failure = (struct str){0};
    snapshot->pod_namespace = is_followed(mirror->pods) ? mirror->pod_namespace : (struct str){0};
    for (size_t i = 0; i < mirror->tracks.len; i++) {
        struct track *track = mirror->tracks.items[i];
        delta_queue_apply(&track->queue);
        if (snapshot_list(snapshot, list_name(track)).state != track->state)
            snapshot_set_list(snapshot, list_name(track), track->state,
                              str_from(track->state == LIST_READ ? NULL : track->failure.text));
    }
    /* While a list is read again, it holds back objects that have been seen. */
    if (!mirror->status.stale_since_ms)
        wants_forget_gone_nodes(mirror);
}

void mirror_free(struct mirror *mirror)
{
    if (!mirror)
        return;
    for (size_t i = 0; i < mirror->tracks.len; i++) {
        reflector_free(mirror->tracks.items[i]->reflector);
        delta_queue_free(&mirror->tracks.items[i]->queue);
    }
    str_set_free(&mirror->wanted_nodes);
    arena_free(&mirror->arena);
    free(mirror);
}
