#include "kube/queries.h"

#include "codec/url.h"
#include "kube/envelope.h"

#include <string.h>

#define JSON_CONTENT_TYPE "application/json"
#define ACTIVE "status.phase!=Succeeded,status.phase!=Failed"

/* "field=value", with the value escaped. */
static struct str selector_equal(struct arena *arena, const char *field, struct str value)
{
    struct buf selector = {0};
    buf_format(&selector, "%s=", field);
    for (size_t i = 0; i < value.len; i++) {
        if (ascii_is_one_of(value.ptr[i], "\\,="))
            buf_add_char(&selector, '\\');
        buf_add_char(&selector, value.ptr[i]);
    }
    return buf_finish(&selector, arena);
}

static struct str select_name(struct arena *arena, struct str name)
{
    return name.len ? selector_equal(arena, "metadata.name", name) : name;
}

struct listing_query query_nodes(struct arena *arena, const struct str *name)
{
    return (struct listing_query){
        .type = {KIND_NODE, NULL},
        .path = STR("/api/v1/nodes"),
        .field_selector = select_name(arena, name ? *name : STR("")),
    };
}

struct listing_query query_pods(struct arena *arena, struct str namespace,
                                const struct str *node_name)
{
    struct listing_query query = {
        .type = {KIND_POD, NULL},
        .path = resource_path(arena, "v1", namespace, "pods"),
        .field_selector = STR(ACTIVE),
    };
    if (node_name)
        query.field_selector =
            str_format(arena, "%s," ACTIVE, selector_equal(arena, "spec.nodeName", *node_name).ptr);
    return query;
}

static struct str object_name(struct arena *arena, const struct api_resource *list,
                              str_list node_names)
{
    struct str name = str_from(list->object_name), before, after;
    if (!str_cut(name, '*', &before, &after))
        return name;
    if (node_names.len != 1)
        return (struct str){0};
    return str_format(arena, "%.*s%.*s%.*s", STR_ARG(before), STR_ARG(node_names.items[0]),
                      STR_ARG(after));
}

struct listing_query query_api_resource(struct arena *arena, const struct api_resource *list,
                                        const char *api_version, str_list node_names)
{
    return (struct listing_query){
        .type = {KIND_UNSTRUCTURED, list},
        .path = resource_path(arena, api_version, str_from(list->namespace), list->resource),
        .field_selector = select_name(arena, object_name(arena, list, node_names)),
        .version_at = str_ends_with(str_from(api_version), STR("/"))
                          ? strlen("/apis/") + strlen(api_version)
                          : 0,
    };
}

struct listing_query listing_query_copy(struct arena *arena, const struct listing_query *query)
{
    struct listing_query copy = *query;
    copy.path = str_copy(arena, query->path);
    copy.field_selector = str_copy(arena, query->field_selector);
    copy.least_version = str_copy(arena, query->least_version);
    return copy;
}

void listing_query_path(struct buf *path, const struct listing_query *query)
{
    buf_add(path, query->path);
    if (query->field_selector.len)
        url_add_parameter(path, "fieldSelector", query->field_selector);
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
