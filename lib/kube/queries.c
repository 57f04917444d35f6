#include "kube/queries.h"

#include "kube/refusal.h"

#define ACTIVE "status.phase!=Succeeded,status.phase!=Failed"

static struct str select_name(struct arena *arena, struct str name)
{
    return name.len ? selector_equal(arena, "metadata.name", name) : name;
}

struct listing_query query_nodes(struct arena *arena, struct str name)
{
    return (struct listing_query){
        .type = {KIND_NODE, NULL},
        .path = STR("/api/v1/nodes"),
        .field_selector = select_name(arena, name),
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

static struct str object_name(struct arena *arena, const struct side_list *list,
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

struct listing_query query_side(struct arena *arena, const struct side_list *list,
                                const char *api_version, str_list node_names)
{
    return (struct listing_query){
        .type = {KIND_SIDE, list},
        .path = resource_path(arena, api_version, str_from(list->namespace), list->resource),
        .field_selector = select_name(arena, object_name(arena, list, node_names)),
    };
}

enum list_state list_state_after(const struct err *failure)
{
    return failure->kind == ERR_ABSENT      ? LIST_ABSENT
           : failure->kind == ERR_FORBIDDEN ? LIST_FORBIDDEN
                                            : LIST_FAILED;
}

void explain_no_rights(const struct client *client, struct str namespace, struct str reason,
                       struct err *err)
{
    err_record(err, ERR_FORBIDDEN,
               "you may list neither nodes nor pods at %s, not even in namespace \"%.*s\": %.*s",
               client_server(client).ptr, STR_ARG(namespace), STR_ARG(reason));
    refusal_advise(err);
}
