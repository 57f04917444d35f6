#include "login/proxy.h"

#include "codec/ip.h"
#include "sys/process.h"

#include <string.h>

struct proxy_settings proxy_settings_from_environment(struct str proxy_url)
{
    return (struct proxy_settings){
        .proxy_url = proxy_url,
        .https_proxy = str_or(process_env("HTTPS_PROXY"), process_env("https_proxy")),
        .http_proxy = str_or(process_env("HTTP_PROXY"), process_env("http_proxy")),
        .no_proxy = str_or(process_env("NO_PROXY"), process_env("no_proxy")),
    };
}

static bool is_loopback(struct str host)
{
    struct ip_address ip;
    if (!ip_parse(host, &ip))
        return str_is(host, "localhost");
    return ip_in_network(&ip, STR("127.0.0.0/8")) || ip_in_network(&ip, STR("::1/128"));
}

/* "a.com" covers itself and its subdomains; ".a.com" and "*.a.com" only the subdomains. */
static bool domain_covers(struct str domain, struct str host)
{
    bool only_below = str_strip_prefix(&domain, STR("*.")) || str_strip_prefix(&domain, STR("."));
    if (host.len <= domain.len)
        return !only_below && str_equal_ignoring_case(host, domain);
    size_t start = host.len - domain.len;
    return host.ptr[start - 1] == '.' && str_equal_ignoring_case(str_after(host, start), domain);
}

static bool entry_covers(struct str entry, const struct url *server)
{
    struct ip_address host_ip, entry_ip;
    bool host_is_ip = ip_parse(server->host, &host_ip);
    if (str_is(entry, "*"))
        return true;
    if (str_has_any_of(entry, "/"))
        return host_is_ip && ip_in_network(&host_ip, entry);

    struct url named = {.host = entry};
    if (!ip_parse(entry, &entry_ip) && !url_parse(entry, &named))
        return false;
    if (named.port.len && !str_equal(named.port, url_port(server)))
        return false;
    if (ip_parse(named.host, &entry_ip))
        return host_is_ip && memcmp(&host_ip, &entry_ip, sizeof host_ip) == 0;
    return !host_is_ip && domain_covers(named.host, server->host);
}

static struct str from_variables(struct arena *arena, const struct proxy_settings *settings,
                                 const struct url *server)
{
    if (is_loopback(server->host))
        return (struct str){0};
    str_list entries = str_split(arena, settings->no_proxy, ',');
    FOR_EACH (const struct str, entry, entries)
        if (entry_covers(str_trim(*entry), server))
            return (struct str){0};
    return str_is(server->scheme, "https") ? settings->https_proxy : settings->http_proxy;
}

/* The scheme as libcurl wants it, or NULL. Go leaves name lookups to a SOCKS proxy. */
static const char *scheme_for(struct str scheme, bool is_variable)
{
    if (str_equal_ignoring_case(scheme, STR("http")) || (is_variable && scheme.len == 0))
        return "http";
    if (str_equal_ignoring_case(scheme, STR("https")))
        return "https";
    if (str_equal_ignoring_case(scheme, STR("socks5")) ||
        (is_variable && str_equal_ignoring_case(scheme, STR("socks5h"))))
        return "socks5h";
    return NULL;
}

bool proxy_choose(struct arena *arena, const struct proxy_settings *settings,
                  const struct url *server, struct proxy *proxy, struct err *err)
{
    *proxy = (struct proxy){0};
    bool is_variable = settings->proxy_url.len == 0;
    struct str text = is_variable ? from_variables(arena, settings, server) : settings->proxy_url;
    if (text.len == 0)
        return true;

    struct url url;
    const char *scheme = url_parse(text, &url) ? scheme_for(url.scheme, is_variable) : NULL;
    const char *variable = str_is(server->scheme, "https") ? "$HTTPS_PROXY" : "$HTTP_PROXY";
    if (!scheme)
        return err_set(err, ERR_CONFIG, "%s is not an http, https or socks5 URL",
                       is_variable ? variable : "proxy-url");

    /* The port is spelled out, since libcurl's default for an http proxy is 1080. */
    struct str address = url_authority(arena, url.host, url_port(&url));
    struct buf full = {0};
    buf_format(&full, "%s://", scheme);
    url_escape(&full, url.userinfo, "%:-._~");
    buf_format(&full, "%s%.*s", url.userinfo.len ? "@" : "", STR_ARG(address));
    proxy->url = buf_finish(&full, arena).ptr;
    proxy->shown = address.ptr;
    return true;
}
