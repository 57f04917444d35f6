#include "metrics/prometheus_access.h"

#include "codec/header.h"
#include "codec/promql.h"
#include "login/proxy.h"
#include "sys/file.h"

#define MAX_TOKEN_BYTES (64 * KIB)
#define MAX_DNS_LABEL_BYTES 63

/* These would change how the request is framed, or its answer encoded. */
static const char *const *const transport_headers =
    PATTERNS("accept-encoding", "connection", "content-length", "expect", "range", "te",
             "transfer-encoding", "upgrade");

/* The API server would take these for its own, and they could change whom it takes us for. */
static const char *const *const api_server_headers =
    PATTERNS("authorization", "proxy-authorization", "host", "impersonate-*", "x-remote-*");

static bool is_of_dns_label(char c)
{
    return (ascii_is_alphanumeric(c) && c == ascii_lower(c)) || c == '-';
}

bool is_dns_label(struct str text)
{
    return text.len <= MAX_DNS_LABEL_BYTES && str_is_made_of(text, is_of_dns_label);
}

/* People paste the address of the API too. */
static void set_prefix(struct arena *arena, struct str path, struct prometheus_access *access)
{
    while (str_strip_suffix(&path, STR("/")))
        continue;
    if (!str_strip_suffix(&path, STR("/api/v1/query")))
        str_strip_suffix(&path, STR("/api/v1"));
    access->prefix = str_copy(arena, path);
}

/* Takes the query string off the text. What is escaped in it already stays as it is. */
static void take_parameters(struct arena *arena, struct str *text, struct prometheus_access *access)
{
    struct str given;
    struct buf escaped = {0};
    str_cut(*text, '#', text, NULL);
    str_cut(*text, '?', text, &given);
    url_escape(&escaped, given, "-._~%&=+");
    access->parameters = buf_finish(&escaped, arena);
    VEC_PUSH(arena, &access->secrets, access->parameters);
}

static bool parse_url(struct arena *arena, struct str text, struct prometheus_access *access,
                      struct err *err)
{
    struct url url;
    take_parameters(arena, &text, access);
    if (!url_parse(text, &url) || !(str_is(url.scheme, "http") || str_is(url.scheme, "https")))
        return err_set(err, ERR_USAGE,
                       "--prometheus takes a URL that starts with http:// or https://");
    struct proxy_settings settings = proxy_settings_from_environment(STR(""));
    struct proxy proxy;
    if (!proxy_choose(arena, &settings, &url, &proxy, err))
        return false;

    set_prefix(arena, url.path, access);
    access->route.proxy = proxy.url;
    access->origin =
        str_format(arena, "%.*s://%.*s%s%.*s", STR_ARG(url.scheme), STR_ARG(url.userinfo),
                   url.userinfo.len ? "@" : "", STR_ARG(url.authority));
    access->shown = str_format(arena, "%.*s://%.*s%s", STR_ARG(url.scheme), STR_ARG(url.authority),
                               access->prefix.ptr);
    struct str password;
    str_cut(url.userinfo, ':', NULL, &password);
    VEC_PUSH(arena, &access->secrets, password);
    return true;
}

static bool is_of_path(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "/-._:");
}

/* No path may climb out of the proxy, to another part of the API server. */
static bool stays_below(struct str path)
{
    bool climbs = str_contains(path, STR(".."));
    str_take_while(&path, is_of_path);
    return path.len == 0 && !climbs;
}

/* NAMESPACE/[https:]NAME[:PORT][/PATH][?PARAMETERS] */
static bool parse_service(struct arena *arena, struct str text, struct prometheus_access *access,
                          struct err *err)
{
    struct str namespace, name, port;
    take_parameters(arena, &text, access);
    if (str_is(text, "auto"))
        return true;
    str_cut(text, '/', &namespace, &text);
    str_cut(text, '/', &name, NULL);
    struct str path = str_after(text, name.len);
    bool is_tls = str_strip_prefix(&name, STR("https:"));
    bool has_port = str_cut(name, ':', &name, &port);
    if (!is_dns_label(namespace) || !is_dns_label(name) || (has_port && !is_dns_label(port)) ||
        !stays_below(path)) {
        err_record(err, ERR_USAGE, "--prometheus-service takes NAMESPACE/NAME[:PORT], or auto");
        return err_hint(err, "for example monitoring/prometheus-k8s; a URL goes with --prometheus");
    }
    set_prefix(arena, path, access);
    access->service = (struct service_port){str_copy(arena, namespace), str_copy(arena, name),
                                            str_copy(arena, port), is_tls};
    return true;
}

static bool check_header_name(struct str name, const struct prometheus_flags *flags,
                              struct err *err)
{
    if (str_matches_any(name, transport_headers))
        return err_set(err, ERR_USAGE, "--prometheus-header cannot set %s", name.ptr);
    if (flags->token_file.len && str_is(name, "authorization"))
        return err_set(err, ERR_USAGE,
                       "give --prometheus-token-file or an Authorization header, not both");
    if (flags->service.len == 0 || !str_matches_any(name, api_server_headers))
        return true;
    err_record(err, ERR_USAGE, "the API server would take the header %s for its own", name.ptr);
    return err_hint(err, "a server that needs it is reached with --prometheus URL");
}

/* No error quotes the text: where the colon was forgotten, the name holds the value. */
static bool add_header(struct arena *arena, struct str text, const struct prometheus_flags *flags,
                       struct prometheus_access *access, struct err *err)
{
    struct str name, value, last_word;
    str_cut(text, ':', &name, &value);
    name = str_trim(name);
    value = str_trim(value);
    if (!header_name_is_valid(name) || value.len == 0 || !header_value_is_safe(value))
        return err_set(err, ERR_USAGE, "--prometheus-header takes 'Name: value', on one line");
    if (!check_header_name(str_lower(arena, name), flags, err))
        return false;
    str_list_add(arena, &access->headers, "%.*s: %.*s", STR_ARG(name), STR_ARG(value));
    VEC_PUSH(arena, &access->secrets, value);
    if (str_cut_last(value, ' ', NULL, &last_word))
        VEC_PUSH(arena, &access->secrets, last_word);
    return true;
}

static bool check_combination(const struct prometheus_flags *flags, struct err *err)
{
    if (flags->url.len && flags->service.len)
        return err_set(err, ERR_USAGE, "give --prometheus or --prometheus-service, not both");
    if (flags->token_file.len && flags->url.len == 0) {
        err_record(err, ERR_USAGE, "--prometheus-token-file needs --prometheus");
        if (flags->service.len)
            err_advise(err, "the API server passes no token on to a Service");
        return false;
    }
    if (!prometheus_is_named(flags) && (flags->headers.len || flags->selectors.len))
        return err_set(err, ERR_USAGE, "--prometheus-%s needs --prometheus or --prometheus-service",
                       flags->headers.len ? "header" : "selector");
    return true;
}

bool prometheus_access_parse(struct arena *arena, const struct prometheus_flags *flags,
                             struct prometheus_access *access, struct err *err)
{
    *access = (struct prometheus_access){.token_file = flags->token_file};
    if (!check_combination(flags, err) ||
        (flags->url.len && !parse_url(arena, flags->url, access, err)) ||
        (flags->service.len && !parse_service(arena, flags->service, access, err)))
        return false;
    FOR_EACH (const struct str, header, flags->headers)
        if (!add_header(arena, *header, flags, access, err))
            return false;
    FOR_EACH (const struct str, selector, flags->selectors) {
        if (!promql_parse_matchers(arena, *selector, &access->scope, err)) {
            err_prefix(err, "--prometheus-selector");
            return err_hint(err, "write it as cluster=prod, or as 'cluster=~\"eu-.*\",env=\"a\"'");
        }
    }
    return prometheus_access_token(arena, access, &(struct str){0}, err);
}

bool prometheus_access_token(struct arena *arena, const struct prometheus_access *access,
                             struct str *token, struct err *err)
{
    struct str path = access->token_file;
    *token = (struct str){0};
    if (path.len == 0)
        return true;
    if (!file_read(arena, path, MAX_TOKEN_BYTES, token, err))
        return err_wrap(err, "reading %.*s", STR_ARG(path));
    *token = str_trim(*token);
    return (token->len && header_value_is_safe(*token)) ||
           err_set(err, ERR_CONFIG, "%.*s must hold a token, on one line", STR_ARG(path));
}
