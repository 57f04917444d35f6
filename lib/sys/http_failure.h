/* Part of http.c: libcurl's failures, in our kinds and words. */
#ifndef SYS_HTTP_FAILURE_H
#define SYS_HTTP_FAILURE_H

#include "base/err.h"

#include <curl/curl.h>

/* detail is libcurl's error buffer, and may be empty. */
void http_failure_explain(CURL *easy, CURLcode code, const char *detail, bool had_connected,
                          struct err *err);

#endif
