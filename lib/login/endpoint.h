/* What all requests to a target have in common: the start of the URL, the route and the headers. */
#ifndef LOGIN_ENDPOINT_H
#define LOGIN_ENDPOINT_H

#include "base/err.h"
#include "login/target.h"
#include "sys/http.h"

struct endpoint {
    struct str base_url;
    struct str shown;        /* the server and any proxy, for messages */
    struct http_route route; /* without the client certificate, which may change */
    str_list headers;        /* likewise without Authorization */
};

MUST_CHECK bool endpoint_make(struct arena *arena, const struct kube_target *target,
                              const char *user_agent, struct endpoint *endpoint, struct err *err);

#endif
