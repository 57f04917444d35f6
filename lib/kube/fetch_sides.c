/* Fetches side lists. All versions of an API are asked for at once, so that finding the one that
 * the server has costs no round trip. No failure here ends the fetch. */
#include "kube/fetch_job.h"
#include "kube/queries.h"

struct version_fetch {
    struct side_fetch *side;
    struct listing *listing;
    enum list_state state; /* LIST_UNREAD while it is under way */
    struct str reason;
};

struct side_fetch {
    struct fetch *fetch;
    const struct needs *needs;
    const struct side_list *list;
    VEC(struct version_fetch) versions;
    bool is_done;
};

static void release(struct side_fetch *side)
{
    FOR_EACH (struct version_fetch, version, side->versions) {
        listing_free(version->listing);
        version->listing = NULL;
    }
    side->is_done = true;
}

/* The best version that the server has decides, once every better one is known to be absent. */
static void settle(struct side_fetch *side)
{
    struct version_fetch *best = side->versions.items;
    while (best->state == LIST_ABSENT && best + 1 < side->versions.items + side->versions.len)
        best++;
    if (best->state == LIST_UNREAD)
        return;
    if (best->state == LIST_READ)
        listing_commit(best->listing, side->fetch->snapshot);
    snapshot_set_list(side->fetch->snapshot, side->list->name, best->state, best->reason);
    release(side);
}

static void on_done(void *context, struct listing *listing, const struct err *failure)
{
    (void)listing;
    struct version_fetch *version = context;
    version->state = failure ? list_state_after(failure) : LIST_READ;
    if (failure)
        version->reason = str_copy(&version->side->fetch->arena, str_from(failure->text));
    settle(version->side);
}

static void on_object(void *context, const struct meta *object)
{
    const struct side_fetch *side = ((struct version_fetch *)context)->side;
    if (!side->list->node_path)
        return;
    sides_want(side->fetch, side->needs);
    fetch_found_node(side->fetch, ((const struct side_object *)object)->node);
}

static void start(struct fetch *fetch, const struct needs *needs, const struct side_list *list)
{
    struct arena *arena = &fetch->arena;
    struct side_fetch *side = ARENA_NEW(arena, struct side_fetch);
    *side = (struct side_fetch){.fetch = fetch, .needs = needs, .list = list};
    VEC_PUSH(arena, &fetch->sides, side);
    for (const char *const *name = list->api_versions; *name; name++)
        VEC_PUSH(arena, &side->versions, (struct version_fetch){.side = side});

    for (size_t i = 0; i < side->versions.len; i++) {
        struct version_fetch *version = &side->versions.items[i];
        struct listing_query query =
            query_side(arena, list, list->api_versions[i], fetch->plan.node_names);
        query.is_consistent = fetch->plan.is_consistent;
        struct listing_handler handler = {.object = on_object, .done = on_done, .context = version};
        version->listing = listing_start(fetch->client, fetch->plan.interest, &query, handler);
    }
}

static bool is_started(const struct fetch *fetch, const struct side_list *list)
{
    for (size_t i = 0; i < fetch->sides.len; i++)
        if (fetch->sides.items[i]->list == list)
            return true;
    return false;
}

void sides_want(struct fetch *fetch, const struct needs *needs)
{
    FOR_EACH (const struct side_list, list, needs->sides)
        if (!is_started(fetch, list))
            start(fetch, needs, list);
}

void sides_discover(struct fetch *fetch)
{
    FOR_EACH (const struct needs, needs, fetch->plan.interest->needs)
        FOR_EACH (const struct side_list, list, needs->sides)
            if (list->node_path && !is_started(fetch, list))
                start(fetch, needs, list);
}

bool sides_are_done(const struct fetch *fetch)
{
    for (size_t i = 0; i < fetch->sides.len; i++)
        if (!fetch->sides.items[i]->is_done)
            return false;
    return true;
}

void sides_free(struct fetch *fetch)
{
    for (size_t i = 0; i < fetch->sides.len; i++)
        release(fetch->sides.items[i]);
}
