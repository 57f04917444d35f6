/* How to reach a server. */
#ifndef SYS_HTTP_ROUTE_H
#define SYS_HTTP_ROUTE_H

#include "base/str.h"

struct http_route {
    struct str ca_pem; /* the only roots to trust; empty for the system's */
    bool insecure;
    struct str client_certificate_pem, client_key_pem;
    const char *connect_to; /* "::HOST:PORT" to dial instead of the URL's host, or NULL */
    const char *proxy;      /* a URL, or NULL */
};

#endif
