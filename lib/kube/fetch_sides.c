/* Fetches side lists. All versions of an API are asked for at once, so that finding the one that
 * the server has costs no round trip. No failure here ends the fetch. */
#include "kube/fetch_job.h"
#include "kube/queries.h"

struct version_fetch {
    struct side_fetch *api_resource;
    struct listing *listing;
    enum list_state state; /* LIST_UNREAD while it is under way */
    struct str reason;
};

struct side_fetch {
    struct fetch *fetch;
    const struct needs *needs;
    const struct api_resource *list;
    VEC(struct version_fetch) versions;
    bool is_done;
};

static void release(struct side_fetch *api_resource)
{
    FOR_EACH (struct version_fetch, version, api_resource->versions) {
        listing_free(version->listing);
        version->listing = NULL;
    }
    api_resource->is_done = true;
}

/* The best version that the server has decides, once every better one is known to be absent. */
static void settle(struct side_fetch *api_resource)
{
    struct version_fetch *best = api_resource->versions.items;
    while (best->state == LIST_ABSENT &&
           best + 1 < api_resource->versions.items + api_resource->versions.len)
        best++;
    if (best->state == LIST_UNREAD)
        return;
    if (best->state == LIST_READ)
        listing_commit(best->listing, api_resource->fetch->snapshot);
    snapshot_set_list(api_resource->fetch->snapshot, api_resource->list->name, best->state,
                      best->reason);
    release(api_resource);
}

static void on_done(void *context, struct listing *listing, const struct err *failure)
{
    (void)listing;
    struct version_fetch *version = context;
    version->state = failure ? list_state_after(failure) : LIST_READ;
    if (failure)
        version->reason = str_copy(&version->api_resource->fetch->arena, str_from(failure->text));
    settle(version->api_resource);
}

static void on_object(void *context, const struct meta *object)
{
    const struct side_fetch *api_resource = ((struct version_fetch *)context)->api_resource;
    if (!api_resource->list->node_path)
        return;
    sides_want(api_resource->fetch, api_resource->needs);
    fetch_found_node(api_resource->fetch, ((const struct unstructured *)object)->node);
}

static void start(struct fetch *fetch, const struct needs *needs, const struct api_resource *list)
{
    struct arena *arena = &fetch->arena;
    struct side_fetch *api_resource = ARENA_NEW(arena, struct side_fetch);
    *api_resource = (struct side_fetch){.fetch = fetch, .needs = needs, .list = list};
    VEC_PUSH(arena, &fetch->api_resources, api_resource);
    for (const char *const *name = list->api_versions; *name; name++)
        VEC_PUSH(arena, &api_resource->versions,
                 (struct version_fetch){.api_resource = api_resource});

    for (size_t i = 0; i < api_resource->versions.len; i++) {
        struct version_fetch *version = &api_resource->versions.items[i];
        struct listing_query query =
            query_api_resource(arena, list, list->api_versions[i], fetch->plan.node_names);
        query.is_consistent = fetch->plan.is_consistent;
        struct listing_handler handler = {.object = on_object, .done = on_done, .context = version};
        version->listing = listing_start(fetch->client, fetch->plan.read_set, &query, handler);
    }
}

static bool is_started(const struct fetch *fetch, const struct api_resource *list)
{
    for (size_t i = 0; i < fetch->api_resources.len; i++)
        if (fetch->api_resources.items[i]->list == list)
            return true;
    return false;
}

void sides_want(struct fetch *fetch, const struct needs *needs)
{
    FOR_EACH (const struct api_resource, list, needs->api_resources)
        if (!is_started(fetch, list))
            start(fetch, needs, list);
}

void sides_discover(struct fetch *fetch)
{
    FOR_EACH (const struct needs, needs, fetch->plan.read_set->needs)
        FOR_EACH (const struct api_resource, list, needs->api_resources)
            if (list->node_path && !is_started(fetch, list))
                start(fetch, needs, list);
}

bool sides_are_done(const struct fetch *fetch)
{
    for (size_t i = 0; i < fetch->api_resources.len; i++)
        if (!fetch->api_resources.items[i]->is_done)
            return false;
    return true;
}

void sides_free(struct fetch *fetch)
{
    for (size_t i = 0; i < fetch->api_resources.len; i++)
        release(fetch->api_resources.items[i]);
}
