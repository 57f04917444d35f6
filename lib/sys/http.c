#include "sys/http.h"

#include "base/alloc.h"
#include "sys/clock.h"
#include "sys/http_failure.h"
#include "sys/http_tls.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_WAIT_MS 1000
#define KEPT_CONNECTIONS 1024L
#define RECEIVE_BUFFER_BYTES (64L * 1024)
#define PROBE_AFTER_SECONDS 10L
#define PROBE_EVERY_SECONDS 2L
#define ACCEPT_ENCODING "Accept-Encoding:"

struct http {
    CURLM *multi;
    struct ca_roots system_roots;
    struct http_transfer *transfers;
};

struct http_transfer {
    struct http *http;
    struct http_transfer *next;
    CURL *easy;
    struct curl_slist *headers, *connect_to;
    struct http_handler handler;
    struct http_response response;
    bool verifies, is_connected;
    int64_t stall_ms, last_progress_ms;
    struct err err;
    char detail[CURL_ERROR_SIZE];
};

struct http *http_new(void)
{
    struct http *http = xcalloc(1, sizeof *http);
    if (curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK)
        http->multi = curl_multi_init();
    if (!http->multi)
        die_out_of_memory();
    curl_multi_setopt(http->multi, CURLMOPT_MAXCONNECTS, KEPT_CONNECTIONS);
    http->system_roots = http_tls_system_roots();
    return http;
}

static void detach(struct http_transfer *transfer)
{
    struct http_transfer **link = &transfer->http->transfers;
    while (*link != transfer)
        link = &(*link)->next;
    *link = transfer->next;
    curl_multi_remove_handle(transfer->http->multi, transfer->easy);
}

static void destroy(struct http_transfer *transfer)
{
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    curl_slist_free_all(transfer->connect_to);
    free(transfer);
}

void http_cancel(struct http_transfer *transfer)
{
    detach(transfer);
    destroy(transfer);
}

void http_free(struct http *http)
{
    if (!http)
        return;
    for (struct http_transfer *transfer = http->transfers, *next; transfer; transfer = next) {
        next = transfer->next;
        http_cancel(transfer);
    }
    curl_multi_cleanup(http->multi);
    curl_global_cleanup();
    free(http);
}

static int64_t setup_time_ms(CURL *easy)
{
    curl_off_t resolved = 0, connected = 0, secured = 0;
    curl_easy_getinfo(easy, CURLINFO_NAMELOOKUP_TIME_T, &resolved);
    curl_easy_getinfo(easy, CURLINFO_CONNECT_TIME_T, &connected);
    curl_easy_getinfo(easy, CURLINFO_APPCONNECT_TIME_T, &secured);
    return (MAX(connected, secured) - resolved) / 1000;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libcurl dictates the signature
static int on_connected(void *context, char *peer_ip, char *own_ip, int peer_port, int own_port)
{
    (void)peer_ip, (void)own_ip, (void)peer_port, (void)own_port;
    struct http_transfer *transfer = context;
    transfer->last_progress_ms = clock_monotonic_ms();
    transfer->is_connected = true;
    if (transfer->verifies && !http_tls_check_peer(transfer->easy, &transfer->err))
        return CURL_PREREQFUNC_ABORT;
    /* Options must not change during a transfer, but the header list is ours, and has yet to be
     * read. libcurl sends no header that lacks a value. */
    const struct http_handler *handler = &transfer->handler;
    if (handler->connected && !handler->connected(handler->context, setup_time_ms(transfer->easy)))
        transfer->headers->data[strlen(ACCEPT_ENCODING)] = '\0';
    return CURL_PREREQFUNC_OK;
}

static struct str header_value(CURL *easy, const char *name)
{
    struct curl_header *header;
    bool is_there = curl_easy_header(easy, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK;
    return str_from(is_there ? header->value : NULL);
}

static const struct http_response *response_of(struct http_transfer *transfer)
{
    struct http_response *response = &transfer->response;
    if (response->status)
        return response;

    curl_off_t retry_after = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &response->status);
    curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &retry_after);
    retry_after = MAX(MIN(retry_after, INT32_MAX), 0);
    response->retry_after_ms =
        header_value(transfer->easy, "Retry-After").len ? retry_after * 1000 : -1;
    response->content_type = header_value(transfer->easy, "Content-Type");
    response->is_compressed = header_value(transfer->easy, "Content-Encoding").len;
    return response;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libcurl dictates the signature
static size_t on_data(char *bytes, size_t one, size_t len, void *context)
{
    struct http_transfer *transfer = context;
    struct str chunk = {bytes, one * len};
    transfer->last_progress_ms = clock_monotonic_ms();
    bool ok =
        chunk.len == 0 || transfer->handler.data(transfer->handler.context, response_of(transfer),
                                                 chunk, &transfer->err);
    return ok ? chunk.len : 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libcurl dictates the signature
static size_t on_stream_header(char *bytes, size_t one, size_t len, void *context)
{
    struct http_transfer *transfer = context;
    long status = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
    bool is_last = status >= 200 && str_trim((struct str){bytes, one * len}).len == 0;
    bool ok = !is_last || transfer->handler.data(transfer->handler.context, response_of(transfer),
                                                 STR(""), &transfer->err);
    return ok ? one * len : 0;
}

static void append(struct curl_slist **list, const char *text)
{
    *list = curl_slist_append(*list, text);
    if (!*list)
        die_out_of_memory();
}

static void set_route(struct http_transfer *transfer, const struct http_route *route)
{
    CURL *easy = transfer->easy;
    transfer->verifies = !route->insecure;
    http_tls_configure(easy, route, transfer->http->system_roots);

    /* Empty values keep libcurl from reading the proxy variables by its own rules. */
    curl_easy_setopt(easy, CURLOPT_PROXY, route->proxy ? route->proxy : "");
    curl_easy_setopt(easy, CURLOPT_NOPROXY, "");
    if (route->connect_to)
        append(&transfer->connect_to, route->connect_to);
    curl_easy_setopt(easy, CURLOPT_CONNECT_TO, transfer->connect_to);
}

static void set_request(struct http_transfer *transfer, const struct http_request *request)
{
    CURL *easy = transfer->easy;
    append(&transfer->headers, ACCEPT_ENCODING " gzip");
    FOR_EACH (const struct str, header, request->headers)
        append(&transfer->headers, header->ptr);

    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)request->connect_ms);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)MIN(request->total_ms, INT32_MAX));
    curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, RECEIVE_BUFFER_BYTES);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* do not wait for a stuck name lookup */

    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->detail);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, on_connected);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_data);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
}

/* A connection that has lain idle may have died with the stream before this one. */
static void set_stream(struct http_transfer *transfer)
{
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPIDLE, PROBE_AFTER_SECONDS);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPINTVL, PROBE_EVERY_SECONDS);
    curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_stream_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
}

struct http_transfer *http_start(struct http *http, const struct http_request *request)
{
    struct http_transfer *transfer = xcalloc(1, sizeof *transfer);
    transfer->http = http;
    transfer->handler = request->handler;
    transfer->stall_ms = request->stall_ms;
    transfer->last_progress_ms = clock_monotonic_ms();
    transfer->easy = curl_easy_init();
    if (!transfer->easy)
        die_out_of_memory();
    set_request(transfer, request);
    set_route(transfer, request->route);
    if (request->is_stream)
        set_stream(transfer);
    if (curl_multi_add_handle(http->multi, transfer->easy) != CURLM_OK)
        die_out_of_memory();

    transfer->next = http->transfers;
    http->transfers = transfer;
    return transfer;
}

static void finish(struct http_transfer *transfer)
{
    curl_off_t wire_bytes = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_SIZE_DOWNLOAD_T, &wire_bytes);
    transfer->response.wire_bytes = wire_bytes;
    detach(transfer);
    transfer->handler.done(transfer->handler.context, response_of(transfer),
                           transfer->err.kind ? &transfer->err : NULL);
    destroy(transfer);
}

static void finish_completed(struct http *http)
{
    int remaining;
    for (const CURLMsg *message; (message = curl_multi_info_read(http->multi, &remaining));) {
        char *owner;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        struct http_transfer *transfer = (void *)owner;
        if (message->data.result != CURLE_OK && !transfer->err.kind)
            http_failure_explain(transfer->easy, message->data.result, transfer->detail,
                                 transfer->is_connected, &transfer->err);
        finish(transfer);
    }
}

/* The handler may cancel others, so only one is ended at a time. */
static void finish_one_stalled(struct http *http, int64_t now_ms)
{
    for (struct http_transfer *transfer = http->transfers; transfer; transfer = transfer->next) {
        if (now_ms - transfer->last_progress_ms >= transfer->stall_ms) {
            err_record(&transfer->err, ERR_TIMEOUT, "timed out: the server sent nothing for %g s",
                       (double)transfer->stall_ms / 1000);
            finish(transfer);
            return;
        }
    }
}

void http_wait(struct http *http, const int *fds, size_t fd_count, int64_t until_ms)
{
    int64_t now_ms = clock_monotonic_ms();
    until_ms = MIN(until_ms, now_ms + LONGEST_WAIT_MS);
    for (struct http_transfer *transfer = http->transfers; transfer; transfer = transfer->next)
        until_ms = MIN(until_ms, transfer->last_progress_ms + transfer->stall_ms);

    struct curl_waitfd *polled = fd_count ? xcalloc(fd_count, sizeof *polled) : NULL;
    for (size_t i = 0; i < fd_count; i++)
        polled[i] = (struct curl_waitfd){.fd = fds[i], .events = CURL_WAIT_POLLIN};
    curl_multi_poll(http->multi, polled, (unsigned)fd_count,
                    until_ms > now_ms ? (int)(until_ms - now_ms) : 0, NULL);
    free(polled);

    int running;
    curl_multi_perform(http->multi, &running);
    finish_completed(http);
    finish_one_stalled(http, clock_monotonic_ms());
}
