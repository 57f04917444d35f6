#include "kube/discovery.h"

#include "base/alloc.h"
#include "codec/json_stream.h"

#include <stdlib.h>
#include <string.h>

/* A server older than 1.27 has neither of the first two, and names only its groups' versions. */
#define AGGREGATED(version)                                                                        \
    "application/json;g=apidiscovery.k8s.io;v=" version ";as=APIGroupDiscoveryList"
#define ACCEPT AGGREGATED("v2") "," AGGREGATED("v2beta1") ",application/json"

/* A cluster with thousands of custom resources sends about a tenth of this. */
#define REPLY_MAX_BYTES (16 * MIB)

struct discovery {
    struct call *call; /* NULL once it is over */
    struct json_stream *json;
    size_t bytes_read;
    bool is_whole;
    struct str_set served;
};

static void add_served(struct str_set *served, struct str group, struct str version,
                       struct str resource)
{
    struct arena scratch = {0};
    str_set_add(served, str_format(&scratch, "%.*s/%.*s%s%.*s", STR_ARG(group), STR_ARG(version),
                                   resource.len ? "/" : "", STR_ARG(resource)));
    arena_free(&scratch);
}

static bool take_group(void *context, const struct doc *list, const struct doc *group,
                       struct err *err)
{
    (void)list, (void)err;
    struct str name = doc_text_at(group, "metadata.name");
    DOC_FOR_EACH (entry, doc_get(group, "versions")) {
        struct str version = doc_text_at(entry, "version");
        if (str_is(doc_text_at(entry, "freshness"), "Stale"))
            add_served(context, name, version, STR(""));
        DOC_FOR_EACH (resource, doc_get(entry, "resources"))
            add_served(context, name, version, doc_text_at(resource, "resource"));
    }
    return true;
}

static bool take_reply(void *context, const struct doc *reply, struct err *err)
{
    DOC_FOR_EACH (group, doc_get(reply, "groups"))
        DOC_FOR_EACH (entry, doc_get(group, "versions"))
            add_served(context, doc_text_at(group, "name"), doc_text_at(entry, "version"), STR(""));
    return str_matches(doc_text_at(reply, "kind"), "APIGroup*List") ||
           err_set(err, ERR_DECODE, "the reply is not a list of API groups");
}

struct list_sink discovery_sink(struct str_set *served)
{
    return (struct list_sink){take_group, take_reply, served};
}

static void on_begin(void *context, const struct http_response *response)
{
    (void)response;
    struct discovery *discovery = context;
    json_stream_free(discovery->json);
    discovery->json = json_stream_new(discovery_sink(&discovery->served));
    discovery->bytes_read = 0;
}

static bool on_data(void *context, struct str chunk, struct err *err)
{
    struct discovery *discovery = context;
    discovery->bytes_read += chunk.len;
    if (discovery->bytes_read > REPLY_MAX_BYTES)
        return err_set(err, ERR_LIMIT, "the reply is too long");
    return json_stream_feed(discovery->json, chunk, err);
}

static bool on_end(void *context, struct err *err)
{
    const struct discovery *discovery = context;
    return json_stream_finish(discovery->json, err);
}

static void on_done(void *context, const struct err *failure)
{
    struct discovery *discovery = context;
    discovery->call = NULL;
    discovery->is_whole = !failure && discovery->served.map.len;
}

struct discovery *discovery_start(struct client *client)
{
    struct discovery *discovery = xcalloc(1, sizeof *discovery);
    struct call_request request = {
        .path = STR("/apis"),
        .accept = ACCEPT,
        .is_optional = true,
        .handler = {on_begin, on_data, on_end, on_done, .context = discovery},
    };
    discovery->call = client_call(client, &request);
    return discovery;
}

bool discovery_is_over(const struct discovery *discovery)
{
    return !discovery->call;
}

bool discovery_lacks(const struct discovery *discovery, const char *api_version,
                     const char *resource)
{
    /* The core group, which every server has, is not under /apis. */
    if (!discovery || !discovery->is_whole || !strchr(api_version, '/'))
        return false;
    struct arena scratch = {0};
    bool is_served =
        str_set_has(&discovery->served, str_from(api_version)) ||
        str_set_has(&discovery->served, str_format(&scratch, "%s/%s", api_version, resource));
    arena_free(&scratch);
    return !is_served;
}

void discovery_free(struct discovery *discovery)
{
    if (!discovery)
        return;
    if (discovery->call)
        client_cancel(discovery->call);
    json_stream_free(discovery->json);
    str_set_free(&discovery->served);
    free(discovery);
}
