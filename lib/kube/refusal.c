#include "kube/refusal.h"

#include "base/buf.h"
#include "codec/json.h"
#include "kube/envelope.h"

#include <inttypes.h>

#define WRONG_PLACE_ADVICE "a login page may be in the way; the server's URL must be the API itself"

static struct str page_title(struct str html)
{
    while (str_cut(html, '<', NULL, &html)) {
        struct str title;
        if (str_equal_ignoring_case(str_slice(html, 0, sizeof "title>" - 1), STR("title>")) &&
            str_cut(str_after(html, sizeof "title>" - 1), '<', &title, NULL))
            return str_trim(title);
    }
    return (struct str){0};
}

static bool is_html(struct str content_type, struct str body)
{
    return str_contains(content_type, STR("html")) || str_starts_with(str_trim(body), STR("<"));
}

static struct str message_of(struct arena *arena, struct str content_type, struct str body)
{
    if (envelope_is_protobuf(content_type))
        return envelope_status_message(envelope_open(body));
    if (is_html(content_type, body)) {
        struct str title = page_title(body);
        return str_format(arena, "an HTML page%s%.*s%s, so not from the API server",
                          title.len ? " (" : "", STR_ARG(title), title.len ? ")" : "");
    }
    return str_trim(str_or(doc_text_at(json_try_parse(arena, body), "message"), body));
}

static bool strip_secret(struct str *text, str_list secrets)
{
    size_t longest = 0;
    FOR_EACH (const struct str, secret, secrets)
        if (str_starts_with(*text, *secret))
            longest = MAX(longest, secret->len);
    *text = str_after(*text, longest);
    return longest;
}

struct str refusal_hide(struct arena *arena, struct str text, str_list secrets)
{
    struct buf clean = {0};
    while (text.len && clean.len < REFUSAL_QUOTE_MAX_BYTES) {
        if (strip_secret(&text, secrets)) {
            buf_add_text(&clean, "[credential]");
        } else {
            buf_add(&clean, text.ptr[0] ? str_slice(text, 0, 1) : STR("\\x00"));
            text = str_after(text, 1);
        }
    }
    if (text.len)
        buf_add_text(&clean, "...");
    return buf_finish(&clean, arena);
}

static const struct known_status {
    long code;
    const char *name;
    enum err_kind kind;
} known_statuses[] = {
    {400, " Bad Request", ERR_SERVER},
    {401, " Unauthorized", ERR_UNAUTHORIZED},
    {403, " Forbidden", ERR_FORBIDDEN},
    {404, " Not Found", ERR_ABSENT},
    {407, " Proxy Authentication Required", ERR_CONFIG},
    {410, " Gone", ERR_EXPIRED},
    {429, " Too Many Requests", ERR_SERVER},
    {500, " Internal Server Error", ERR_SERVER},
    {502, " Bad Gateway", ERR_SERVER},
    {503, " Service Unavailable", ERR_SERVER},
    {504, " Gateway Timeout", ERR_SERVER},
};

/* Where the kind of error alone would point the wrong way. */
static void advise_on_reply(const struct http_response *response, struct str body, struct err *err)
{
    if (response->status == 429 && response->retry_after_ms > 0)
        err_advise(err,
                   "the server asks for a pause of %" PRId64 " s; --qps makes fewer demands on it",
                   response->retry_after_ms / 1000);
    else if (response->status == 429)
        err_advise(err, "the server is busy; try again in a moment, or slow down with --qps");
    else if (response->status == 407)
        err_advise(err, "put the proxy's user and password into proxy-url or the proxy variable");
    else if (response->status < 500 && is_html(response->content_type, body))
        err_advise(err, WRONG_PLACE_ADVICE);
    else if (response->status < 500 && err->kind == ERR_SERVER)
        err_advise(err, "check the server's URL, and that its scheme is right: https or http");
}

void refusal_explain(const struct http_response *response, struct str body, struct str secret,
                     struct err *err)
{
    if (response->status / 100 == 3) {
        err_record(err, ERR_SERVER, "HTTP %ld: a redirect, which is never followed",
                   response->status);
        err_advise(err, WRONG_PLACE_ADVICE);
        return;
    }

    struct known_status status = {response->status, "", ERR_SERVER};
    for (size_t i = 0; i < COUNT_OF(known_statuses); i++)
        if (known_statuses[i].code == response->status)
            status = known_statuses[i];

    struct arena arena = {0};
    struct str message = refusal_hide(&arena, message_of(&arena, response->content_type, body),
                                      (str_list){&secret, 1});
    if (str_equal(message, str_trim(str_from(status.name))))
        message = STR("");
    err_record(err, status.kind, "HTTP %ld%s%s%s", status.code, status.name,
               message.len ? ": " : "", message.ptr);
    err->quoted_len = (unsigned)message.len;
    advise_on_reply(response, body, err);
    arena_free(&arena);
}

void refusal_advise(struct err *err)
{
    static const char *const advice[] = {
        [ERR_CONFIG] = "check this context's cluster and user in the kubeconfig",
        [ERR_DECODE] = "check that the server's URL leads to a Kubernetes API server",
        [ERR_LIMIT] = "no API server should send this; check the URL, and any gateway before it",
        [ERR_TRUNCATED] = "check the network and any proxy or load balancer, and try again",
        [ERR_UNREACHABLE] = "check the context, the server's address, and any VPN or proxy",
        [ERR_TLS] = "check certificate-authority, tls-server-name and the certificates' dates",
        [ERR_TIMEOUT] = "check the network, or allow more time with --request-timeout",
        [ERR_UNAUTHORIZED] = "the credentials are wrong or have expired; log in again",
        [ERR_FORBIDDEN] =
            "ask for the right to list nodes and pods, or name your namespace with -n",
        [ERR_ABSENT] = "check that the server's URL, with its path, leads to the API server",
        [ERR_EXPIRED] = "try again",
        [ERR_SERVER] = "the server or a gateway before it is in trouble; try again in a moment",
    };
    if (!err->hint[0] && err->kind < COUNT_OF(advice) && advice[err->kind])
        err_advise(err, "%s", advice[err->kind]);
}
