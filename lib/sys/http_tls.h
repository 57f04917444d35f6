/* Part of http.c: whom a connection trusts, and who it says we are, by kubectl's rules. */
#ifndef SYS_HTTP_TLS_H
#define SYS_HTTP_TLS_H

#include "base/err.h"
#include "sys/ca_roots.h"
#include "sys/http_route.h"

#include <curl/curl.h>

struct ca_roots http_tls_system_roots(void);

/* system_roots serve only a route that names no CA. */
void http_tls_configure(CURL *easy, const struct http_route *route, struct ca_roots system_roots);

/* Once connected: refuses a certificate that libcurl has let pass and kubectl would not. */
MUST_CHECK bool http_tls_check_peer(CURL *easy, struct err *err);

#endif
