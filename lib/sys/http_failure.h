/* Part of http.c: libcurl's failures, in our kinds and words. */
#ifndef SYS_HTTP_FAILURE_H
#define SYS_HTTP_FAILURE_H

#include "base/err.h"

#include <curl/curl.h>

struct http_failure {
    CURL *easy;
    CURLcode code;
    const char *detail; /* libcurl's error buffer; may be empty */
    bool had_connected;
};

void http_failure_explain(const struct http_failure *failure, struct err *err);

#endif
