#include "kube/listing.h"

#include "base/alloc.h"
#include "codec/json.h"
#include "codec/url.h"
#include "kube/envelope.h"
#include "model/kept.h"

#include <stdlib.h>
#include <string.h>

#define JSON_CONTENT_TYPE "application/json"
#define ITEMS_PER_PAGE ((size_t)2000)
#define MAX_ITEMS ((size_t)1000000) /* several times the largest supported cluster */
#define MAX_PAGES 10000
#define CONTINUE_TOKEN_MAX_BYTES (16 * KIB)
#define DISCOVERY_MAX_BYTES (64 * KIB)

struct listing {
    struct arena arena;
    struct client *client;
    const struct read_set *read_set;
    struct listing_query query;
    struct listing_handler handler;
    struct call *call; /* NULL once it is done */
    struct listing_state state;
    struct buf discovery; /* the reply that tells the preferred version */

    struct list_page *page;
    struct str continue_token;
    struct traffic page_traffic;
    bool is_unpaged; /* restarted, after its pages expired */

    listed_objects objects;
    size_t finished_len; /* how many of them are from finished pages */
};

void listing_query_path(struct buf *path, const struct listing_query *query)
{
    buf_add(path, query->path);
    if (query->field_selector.len)
        url_add_parameter(path, "fieldSelector", query->field_selector);
    if (query->label_selector.len)
        url_add_parameter(path, "labelSelector", query->label_selector);
}

const char *listing_query_accept(const struct listing_query *query)
{
    return query->type.kind == KIND_UNSTRUCTURED ? JSON_CONTENT_TYPE
                                                 : PROTOBUF_CONTENT_TYPE ", " JSON_CONTENT_TYPE;
}

struct str resource_path(struct arena *arena, const char *api_version, struct str namespace,
                         const char *resource)
{
    struct buf path = {0};
    buf_format(&path, "/%s/%s/", strchr(api_version, '/') ? "apis" : "api", api_version);
    if (namespace.len) {
        buf_add_text(&path, "namespaces/");
        url_escape(&path, namespace, "-");
        buf_add_char(&path, '/');
    }
    buf_add_text(&path, resource);
    return buf_finish(&path, arena);
}

int64_t version_number(struct str version)
{
    int64_t number;
    return str_to_int(version, &number) ? number : 0;
}

static void drop_objects_after(struct listing *listing, size_t len)
{
    while (listing->objects.len > len)
        kept_free(listing->objects.items[--listing->objects.len]);
    listing->finished_len = len;
}

static void hold_object(void *context, const struct decoded_item *item)
{
    struct listing *listing = context;
    struct meta *object = item->kept;
    listing->state.has_agent |= item->is_agent;
    if (listing->handler.sight) {
        listing->handler.sight(listing->handler.context, item);
        kept_free(object);
        return;
    }
    if (object && listing->handler.admit)
        object = listing->handler.admit(listing->handler.context, object);
    if (object)
        VEC_PUSH(&listing->arena, &listing->objects, object);
}

static void begin_page(void *context, const struct http_response *response)
{
    struct listing *listing = context;
    drop_objects_after(listing, listing->finished_len);
    page_free(listing->page);
    listing->page = page_new(listing->read_set, listing->query.type, response->content_type,
                             hold_object, listing);
    listing->page_traffic = (struct traffic){1, .compressed_lists = response->is_compressed};
}

static bool feed_page(void *context, struct str chunk, struct err *err)
{
    struct listing *listing = context;
    if (listing->state.traffic.items + page_meta(listing->page)->item_count > MAX_ITEMS)
        return err_set(err, ERR_LIMIT, "the list has more than %zu items", MAX_ITEMS);
    listing->page_traffic.bytes += chunk.len;
    return page_feed(listing->page, chunk, err);
}

static bool end_page(void *context, struct err *err)
{
    struct listing *listing = context;
    if (!page_finish(listing->page, err))
        return false;

    struct str token = buf_view(&page_meta(listing->page)->continue_token);
    if (token.len > CONTINUE_TOKEN_MAX_BYTES)
        return err_set(err, ERR_DECODE, "the token for the next page is too long");
    if (token.len &&
        (str_equal(token, listing->continue_token) || listing->state.traffic.lists == MAX_PAGES))
        return err_set(err, ERR_LIMIT, "the server's pages never end");
    listing->continue_token = str_copy(&listing->arena, token);
    listing->state.version =
        str_copy(&listing->arena, buf_view(&page_meta(listing->page)->version));
    listing->state.has_more = token.len;
    listing->state.remaining_count = page_meta(listing->page)->remaining_count;
    listing->page_traffic.items = page_meta(listing->page)->item_count;
    traffic_add(&listing->state.traffic, listing->page_traffic);
    listing->finished_len = listing->objects.len;
    return true;
}

static void request_page(struct listing *listing);

/* As client-go does, it starts over in one piece, which cannot expire again. */
static void restart(struct listing *listing)
{
    drop_objects_after(listing, 0);
    listing->continue_token = (struct str){0};
    listing->state.traffic = (struct traffic){0};
    listing->is_unpaged = true;
    request_page(listing);
}

static void finish(struct listing *listing, const struct err *failure)
{
    listing->call = NULL;
    listing->state.is_done = true;
    listing->state.path = listing->query.path;
    if (failure) {
        drop_objects_after(listing, 0);
        listing->state.failure = ARENA_NEW(&listing->arena, struct err);
        *listing->state.failure = *failure;
    }
    if (listing->handler.done)
        listing->handler.done(listing->handler.context, listing, failure);
}

static void page_done(void *context, const struct err *failure)
{
    struct listing *listing = context;
    const struct listing_handler *handler = &listing->handler;
    page_free(listing->page);
    listing->page = NULL;

    if (failure && failure->kind == ERR_EXPIRED && !listing->is_unpaged) {
        restart(listing);
    } else if (failure || !listing->state.has_more || listing->query.only_first) {
        finish(listing, failure);
    } else {
        request_page(listing);
        if (handler->uncached)
            handler->uncached(handler->context);
    }
}

static void page_put_off(void *context, int64_t until_ms)
{
    const struct listing_handler *handler = &((struct listing *)context)->handler;
    if (handler->put_off)
        handler->put_off(handler->context, until_ms);
}

static void request_page(struct listing *listing)
{
    const struct listing_query *query = &listing->query;
    bool is_first = listing->continue_token.len == 0;
    bool is_from_cache = is_first && !query->is_consistent;
    const struct api_resource *resource = query->type.api_resource;

    struct buf path = {0};
    listing_query_path(&path, query);
    if (is_from_cache)
        url_add_parameter(&path, "resourceVersion", str_or(query->least_version, STR("0")));
    if (is_from_cache && query->least_version.len)
        url_add_parameter(&path, "resourceVersionMatch", STR("NotOlderThan"));
    if (!is_first)
        url_add_parameter(&path, "continue", listing->continue_token);
    if (!listing->is_unpaged) {
        size_t limit = is_from_cache && query->probes_cache ? 1 : ITEMS_PER_PAGE;
        url_add_parameter(&path, "limit", STR(""));
        buf_format(&path, "%zu", query->only_first ? query->only_first : limit);
    }

    struct call_request request = {
        .path = buf_view(&path),
        .accept = listing_query_accept(query),
        .not_before_ms = query->not_before_ms,
        .is_optional =
            query->only_first || (resource && !resource->is_essential && !resource->is_slow),
        .handler = {begin_page, feed_page, end_page, page_done, listing, page_put_off},
    };
    listing->call = client_call(listing->client, &request);
    buf_free(&path);
}

static void begin_discovery(void *listing, const struct http_response *response)
{
    (void)response;
    ((struct listing *)listing)->discovery.len = 0;
}

static bool feed_discovery(void *listing, struct str chunk, struct err *err)
{
    struct buf *reply = &((struct listing *)listing)->discovery;
    buf_add(reply, chunk);
    return reply->len <= DISCOVERY_MAX_BYTES || err_set(err, ERR_LIMIT, "the reply is too long");
}

static bool end_discovery(void *context, struct err *err)
{
    struct listing *listing = context;
    struct listing_query *query = &listing->query;
    const struct doc *group = json_try_parse(&listing->arena, buf_view(&listing->discovery));
    struct str version = doc_text_at(group, "preferredVersion.version");
    if (version.len == 0)
        return err_set(err, ERR_DECODE, "the API group has no preferred version");
    struct buf path = {0};
    buf_add(&path, str_slice(query->path, 0, query->version_at));
    url_escape(&path, version, "-");
    buf_add(&path, str_after(query->path, query->version_at));
    query->path = buf_finish(&path, &listing->arena);
    return true;
}

static void discovery_done(void *listing, const struct err *failure)
{
    if (failure)
        finish(listing, failure);
    else
        request_page(listing);
}

static void discover_version(struct listing *listing)
{
    struct call_request request = {
        .path = str_slice(listing->query.path, 0, listing->query.version_at - 1),
        .accept = listing_query_accept(&listing->query),
        .is_optional = true,
        .handler = {begin_discovery, feed_discovery, end_discovery, discovery_done,
                    .context = listing},
    };
    listing->call = client_call(listing->client, &request);
}

struct listing *listing_start(struct client *client, const struct read_set *read_set,
                              const struct listing_query *query, struct listing_handler handler)
{
    struct listing *listing = xmalloc(sizeof *listing);
    *listing = (struct listing){
        .client = client,
        .read_set = read_set,
        .query = *query,
        .handler = handler,
        .state.is_from_cache = !query->is_consistent,
    };
    listing->query.path = str_copy(&listing->arena, query->path);
    listing->query.field_selector = str_copy(&listing->arena, query->field_selector);
    listing->query.label_selector = str_copy(&listing->arena, query->label_selector);
    listing->query.least_version = str_copy(&listing->arena, query->least_version);
    if (query->version_at)
        discover_version(listing);
    else
        request_page(listing);
    return listing;
}

const struct listing_state *listing_state(const struct listing *listing)
{
    return &listing->state;
}

void listing_commit(struct listing *listing, struct snapshot *snapshot)
{
    for (size_t i = 0; i < listing->objects.len; i++)
        snapshot_put(snapshot, listing->query.type.kind, listing->objects.items[i]);
    listing->objects.len = 0;
}

listed_objects listing_take(struct listing *listing)
{
    listed_objects objects = listing->objects;
    listing->objects.len = 0;
    return objects;
}

void listing_free(struct listing *listing)
{
    if (!listing)
        return;
    if (listing->call)
        client_cancel(listing->call);
    drop_objects_after(listing, 0);
    page_free(listing->page);
    buf_free(&listing->discovery);
    arena_free(&listing->arena);
    free(listing);
}
