#include "sys/http.h"

#include "base/alloc.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/process.h"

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

/* libcurl falls back to the Common Name; Go, and so kubectl, does not. A resumed session shows no
 * certificate, and was checked when it began. */
static bool lacks_alternative_names(CURL *easy)
{
    struct curl_certinfo *chain = NULL;
    curl_easy_getinfo(easy, CURLINFO_CERTINFO, &chain);
    if (!chain || chain->num_of_certs == 0)
        return false;
    for (const struct curl_slist *line = chain->certinfo[0]; line; line = line->next)
        if (str_starts_with(str_from(line->data), STR("X509v3 Subject Alternative Name:")))
            return false;
    return true;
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
    if (transfer->verifies && lacks_alternative_names(transfer->easy)) {
        err_record(&transfer->err, ERR_TLS,
                   "the server's certificate has only a Common Name, and no alternative names");
        return CURL_PREREQFUNC_ABORT;
    }
    /* Options must not change during a transfer, but the header list is ours, and has yet to be
     * read. libcurl sends no header that lacks a value. */
    if (!transfer->handler.connected(transfer->handler.context, setup_time_ms(transfer->easy)))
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

static void set_blob(CURL *easy, CURLoption option, struct str bytes)
{
    struct curl_blob blob = {(void *)bytes.ptr, bytes.len, CURL_BLOB_COPY};
    if (bytes.len)
        curl_easy_setopt(easy, option, &blob);
}

/* As in Go, each variable replaces only its own kind of source. The system's hashed folder stands
 * in for its bundle, which would cost some 20 ms to parse for each connection. */
static void find_system_roots(CURL *easy, const char **bundle, const char **folder)
{
    *bundle = process_env("SSL_CERT_FILE").len ? process_env("SSL_CERT_FILE").ptr : NULL;
    *folder = process_env("SSL_CERT_DIR").len ? process_env("SSL_CERT_DIR").ptr : NULL;
    if (*bundle && !file_exists(*bundle))
        *bundle = NULL;
    bool has_own_folder = *folder;
    if (!has_own_folder)
        curl_easy_getinfo(easy, CURLINFO_CAPATH, folder);
    if (!*bundle && (has_own_folder || !*folder))
        curl_easy_getinfo(easy, CURLINFO_CAINFO, bundle);
}

/* kubectl holds an https proxy to the same roots as the server. */
static void set_trust(CURL *easy, const struct http_route *route)
{
    const char *bundle = NULL, *folder = NULL;
    if (route->ca_pem.len == 0 && !route->insecure)
        find_system_roots(easy, &bundle, &folder);
    curl_easy_setopt(easy, CURLOPT_CAINFO, bundle);
    curl_easy_setopt(easy, CURLOPT_CAPATH, folder);
    curl_easy_setopt(easy, CURLOPT_PROXY_CAINFO, bundle);
    curl_easy_setopt(easy, CURLOPT_PROXY_CAPATH, folder);
    set_blob(easy, CURLOPT_CAINFO_BLOB, route->ca_pem);
    set_blob(easy, CURLOPT_PROXY_CAINFO_BLOB, route->ca_pem);

    long peer = route->insecure ? 0 : 1, host = route->insecure ? 0 : 2;
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, peer);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, host);
    curl_easy_setopt(easy, CURLOPT_PROXY_SSL_VERIFYPEER, peer);
    curl_easy_setopt(easy, CURLOPT_PROXY_SSL_VERIFYHOST, host);
    curl_easy_setopt(easy, CURLOPT_CERTINFO, peer);
    curl_easy_setopt(easy, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
}

static void set_route(struct http_transfer *transfer, const struct http_route *route)
{
    CURL *easy = transfer->easy;
    transfer->verifies = !route->insecure;
    set_trust(easy, route);
    set_blob(easy, CURLOPT_SSLCERT_BLOB, route->client_certificate_pem);
    set_blob(easy, CURLOPT_SSLKEY_BLOB, route->client_key_pem);
    curl_easy_setopt(easy, CURLOPT_KEYPASSWD, ""); /* or OpenSSL would prompt for one */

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

static enum err_kind kind_of(CURLcode code, const char *detail)
{
    switch (code) {
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT:
    case CURLE_PROXY:
        return ERR_UNREACHABLE;
    case CURLE_OPERATION_TIMEDOUT:
        return ERR_TIMEOUT;
    case CURLE_PEER_FAILED_VERIFICATION:
        return ERR_TLS;
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        /* The same codes stand for a broken link and for a refusal by OpenSSL or by a proxy. */
        if (strstr(detail, "SSL routines") && !strstr(detail, "unexpected eof"))
            return ERR_TLS;
        return strstr(detail, "CONNECT") ? ERR_UNREACHABLE : ERR_TRUNCATED;
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
        return ERR_TRUNCATED;
    case CURLE_SSL_CERTPROBLEM:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_URL_MALFORMAT:
        return ERR_CONFIG;
    default:
        return ERR_DECODE;
    }
}

static void explain_timeout(struct http_transfer *transfer)
{
    curl_off_t elapsed_us = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_TOTAL_TIME_T, &elapsed_us);
    const char *stage = !transfer->is_connected         ? "while connecting"
                        : response_of(transfer)->status ? "in the middle of the reply"
                                                        : "with no reply";
    err_record(&transfer->err, ERR_TIMEOUT, "timed out after %.1f s, %s", (double)elapsed_us / 1e6,
               stage);
}

static void explain(struct http_transfer *transfer, CURLcode code)
{
    long os_error = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_OS_ERRNO, &os_error);
    const char *detail = transfer->detail[0] ? transfer->detail : curl_easy_strerror(code);
    enum err_kind kind = kind_of(code, detail);

    if (code == CURLE_COULDNT_CONNECT && os_error)
        err_record(&transfer->err, kind, "cannot connect: %s", strerror((int)os_error));
    else if (code == CURLE_SSL_CACERT_BADFILE)
        err_record(&transfer->err, kind, "the certificate authority is not a PEM certificate");
    else if (code == CURLE_SSL_CERTPROBLEM)
        err_record(&transfer->err, kind, "the client certificate or its key is unusable: %s",
                   detail);
    else if (code == CURLE_OPERATION_TIMEDOUT)
        explain_timeout(transfer);
    else if (code == CURLE_BAD_CONTENT_ENCODING)
        err_record(&transfer->err, kind, "the reply cannot be decompressed: %s", detail);
    else if (code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_WEIRD_SERVER_REPLY)
        err_record(&transfer->err, kind, "the reply is not HTTP");
    else if (kind == ERR_TLS && strstr(detail, "wrong version number"))
        err_record(&transfer->err, ERR_CONFIG, "the server does not speak TLS on this port");
    else if (kind == ERR_TRUNCATED)
        err_record(&transfer->err, kind, "the connection broke: %s", detail);
    else
        err_record(&transfer->err, kind, "%s", detail);
}

static void finish(struct http_transfer *transfer)
{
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
            explain(transfer, message->data.result);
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

void http_wait(struct http *http, int64_t until_ms)
{
    http_wait_for(http, NULL, 0, until_ms);
}

void http_wait_for(struct http *http, const int *fds, size_t fd_count, int64_t until_ms)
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
