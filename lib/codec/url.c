#include "codec/url.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LAST_PORT 65535

static bool is_port(struct str text)
{
    int64_t port;
    return str_to_int(text, &port) && ascii_is_digit(text.ptr[0]) && port <= LAST_PORT;
}

static bool split_authority(struct url *url)
{
    struct str rest = url->authority;
    if (str_strip_prefix(&rest, STR("["))) {
        if (!str_cut(rest, ']', &url->host, &url->port))
            return false;
        if (url->port.len && !str_strip_prefix(&url->port, STR(":")))
            return false;
    } else {
        str_cut(rest, ':', &url->host, &url->port);
    }
    return url->host.len && (url->port.len == 0 || is_port(url->port));
}

bool url_parse(struct str text, struct url *url)
{
    *url = (struct url){0};
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] == ' ' || ascii_is_control(text.ptr[i]))
            return false;
    str_cut(text, '#', &text, NULL);
    str_cut(text, '?', &text, NULL);

    struct str before, after;
    if (str_cut(text, ':', &before, &after) && str_strip_prefix(&after, STR("//"))) {
        url->scheme = before;
        text = after;
    }
    str_cut(text, '/', &url->authority, NULL);
    url->path = str_after(text, url->authority.len);
    while (str_strip_suffix(&url->path, STR("/")))
        continue;
    if (str_cut_last(url->authority, '@', &before, &after)) {
        url->userinfo = before;
        url->authority = after;
    }
    return split_authority(url);
}

struct str url_without_userinfo(struct arena *arena, struct str text)
{
    struct str before, after, scheme, rest;
    if (!str_cut_last(text, '@', &before, &after))
        return text;
    return str_cut(before, ':', &scheme, &rest) && str_starts_with(rest, STR("//"))
               ? str_format(arena, "%.*s://%.*s", STR_ARG(scheme), STR_ARG(after))
               : after;
}

struct str url_port(const struct url *url)
{
    if (url->port.len)
        return url->port;
    if (str_equal_ignoring_case(url->scheme, STR("https")))
        return STR("443");
    bool is_socks =
        str_equal_ignoring_case(str_slice(url->scheme, 0, strlen("socks")), STR("socks"));
    return is_socks ? STR("1080") : STR("80");
}

struct str url_authority(struct arena *arena, struct str host, struct str port)
{
    if (str_has_any_of(host, ":"))
        return str_format(arena, "[%.*s]:%.*s", STR_ARG(host), STR_ARG(port));
    return str_format(arena, "%.*s:%.*s", STR_ARG(host), STR_ARG(port));
}

void url_escape(struct buf *out, struct str text, const char *kept)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (ascii_is_alphanumeric(c) || ascii_is_one_of(c, kept))
            buf_add_char(out, c);
        else
            buf_format(out, "%%%02X", (unsigned char)c);
    }
}

struct str url_unescape(struct arena *arena, struct str text)
{
    struct buf bytes = {0};
    for (size_t i = 0; i < text.len; i++) {
        unsigned char digits[3] = {0};
        if (text.len - i > 2)
            memcpy(digits, text.ptr + i + 1, 2);
        if (text.ptr[i] == '%' && isxdigit(digits[0]) && isxdigit(digits[1])) {
            buf_add_char(&bytes, (char)strtol((char *)digits, NULL, 16));
            i += 2;
        } else {
            buf_add_char(&bytes, text.ptr[i]);
        }
    }
    return buf_finish(&bytes, arena);
}

void url_add_parameter(struct buf *url, const char *key, struct str value)
{
    buf_format(url, "%c%s=", str_has_any_of(buf_view(url), "?") ? '&' : '?', key);
    url_escape(url, value, "-._~");
}
