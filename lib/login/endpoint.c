#include "login/endpoint.h"

#include "codec/header.h"
#include "codec/ip.h"
#include "login/proxy.h"

static bool add_header(struct arena *arena, struct endpoint *endpoint, struct str name,
                       struct str value, struct err *err)
{
    if (!header_value_is_safe(value))
        return err_set(err, ERR_CONFIG, "the value for %.*s holds a control character",
                       STR_ARG(name));
    /* "Name;" is how libcurl is told to send a header with no value. */
    str_list_add(arena, &endpoint->headers, "%.*s%s%.*s", STR_ARG(name),
                 str_trim(value).len ? ": " : ";", STR_ARG(str_trim(value)));
    return true;
}

static bool add_impersonation(struct arena *arena, const struct user_config *user,
                              struct endpoint *endpoint, struct err *err)
{
    if (user->as.len && !add_header(arena, endpoint, STR("Impersonate-User"), user->as, err))
        return false;
    if (user->as_uid.len && !add_header(arena, endpoint, STR("Impersonate-Uid"), user->as_uid, err))
        return false;
    FOR_EACH (const struct str, group, user->as_groups)
        if (!add_header(arena, endpoint, STR("Impersonate-Group"), *group, err))
            return false;
    FOR_EACH (const struct pair, extra, user->as_extra) {
        struct buf name = {0};
        buf_add_text(&name, "Impersonate-Extra-");
        url_escape(&name, extra->key, "!#$&'*+-.^_`|~");
        if (!add_header(arena, endpoint, buf_finish(&name, arena), extra->value, err))
            return false;
    }
    return true;
}

/* Go takes an address in brackets too. */
static struct str without_brackets(struct str name)
{
    struct str inner = name;
    bool is_address = str_strip_prefix(&inner, STR("[")) && str_strip_suffix(&inner, STR("]")) &&
                      ip_parse(inner, &(struct ip_address){0});
    return is_address ? inner : name;
}

/* libcurl verifies the host of the URL. So that becomes the name, while the real host is dialled
 * and stays in the Host header. */
static bool apply_server_name(struct arena *arena, const struct kube_target *target,
                              struct endpoint *endpoint, struct err *err)
{
    const struct url *url = &target->url;
    struct str name = without_brackets(target->cluster.tls_server_name), port = url_port(url);
    struct url renamed;
    endpoint->base_url = str_format(arena, "https://%s%.*s", url_authority(arena, name, port).ptr,
                                    STR_ARG(url->path));
    if (!url_parse(endpoint->base_url, &renamed) || !str_equal(renamed.host, name))
        return err_set(err, ERR_CONFIG, "tls-server-name is not a host name");

    endpoint->route.connect_to =
        str_format(arena, "::%s", url_authority(arena, url->host, port).ptr).ptr;
    return add_header(arena, endpoint, STR("Host"), url->authority, err);
}

bool endpoint_make(struct arena *arena, const struct kube_target *target, const char *user_agent,
                   struct endpoint *endpoint, struct err *err)
{
    const struct cluster_config *cluster = &target->cluster;
    struct proxy_settings settings = proxy_settings_from_environment(cluster->proxy_url);
    struct proxy proxy;
    if (!proxy_choose(arena, &settings, &target->url, &proxy, err))
        return false;

    *endpoint = (struct endpoint){
        .base_url = target->server,
        .shown = proxy.url
                     ? str_format(arena, "%s through the proxy %s", target->server.ptr, proxy.shown)
                     : target->server,
        .route = {.ca_pem = cluster->ca_data, .insecure = cluster->insecure, .proxy = proxy.url},
    };
    if (target->is_tls && cluster->tls_server_name.len &&
        !apply_server_name(arena, target, endpoint, err))
        return false;
    return add_header(arena, endpoint, STR("User-Agent"), str_from(user_agent), err) &&
           add_impersonation(arena, &target->user, endpoint, err);
}
