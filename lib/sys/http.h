/* Concurrent GET requests on reused HTTP/1.1 connections. With its parts, the only user of libcurl.
 *
 * HTTP/2 was no faster, and with gzip libcurl 7.88 sometimes left one of its streams hanging.
 * No redirect is followed, and the proxy variables are ignored: the route says it all. */
#ifndef SYS_HTTP_H
#define SYS_HTTP_H

#include "base/err.h"
#include "sys/http_route.h"

struct http;
struct http_transfer;

struct http_response {
    long status; /* 0 if none came */
    struct str content_type;
    int64_t retry_after_ms; /* -1 if the header is missing */
    bool is_compressed;
    int64_t wire_bytes; /* of the body as it was sent; set when it is done */
};

/* These run inside http_wait. Only done may start or cancel a transfer. */
struct http_handler {
    /* The request is about to go out. setup_ms is what it took to connect, next to nothing on a
     * reused connection. Returns whether to ask for gzip, as is done if this is NULL. */
    bool (*connected)(void *context, int64_t setup_ms);

    /* A piece of the body, cut anywhere and decompressed. False ends the transfer. */
    bool (*data)(void *context, const struct http_response *response, struct str chunk,
                 struct err *err);

    /* failure is NULL if a whole response came, of whatever status. The transfer is gone after. */
    void (*done)(void *context, const struct http_response *response, const struct err *failure);

    void *context;
};

struct http_request {
    const char *url;
    const struct http_route *route;
    str_list headers; /* "Name: value", free of control characters, each ending in a NUL */
    int64_t connect_ms, stall_ms, total_ms; /* limits; a stall is a time without a byte */

    /* It lasts, and may be silent. It gets a connection of its own, which TCP probes, and its first
     * piece of data is an empty one, as soon as the head of the reply has come. */
    bool is_stream;

    struct http_handler handler;
};

struct http *http_new(void);
void http_free(struct http *http);

/* Copies all that the request points to. */
struct http_transfer *http_start(struct http *http, const struct http_request *request);

/* Ends a transfer without calling done. */
void http_cancel(struct http_transfer *transfer);

/* Waits until something happens, one of the descriptors can be read or the monotonic clock reaches
 * until_ms, and runs the handlers. */
void http_wait(struct http *http, const int *fds, size_t fd_count, int64_t until_ms);

#endif
