/* Chooses a proxy by the rules of Go, and so of kubectl. libcurl's own differ in most details. */
#ifndef LOGIN_PROXY_H
#define LOGIN_PROXY_H

#include "base/err.h"
#include "codec/url.h"

struct proxy_settings {
    struct str proxy_url; /* the kubeconfig's: it always applies */
    struct str https_proxy, http_proxy, no_proxy;
};

struct proxy {
    const char *url;   /* NULL for a direct connection; it may hold a password */
    const char *shown; /* the same without one */
};

struct proxy_settings proxy_settings_from_environment(struct str proxy_url);

MUST_CHECK bool proxy_choose(struct arena *arena, const struct proxy_settings *settings,
                             const struct url *server, struct proxy *proxy, struct err *err);

#endif
