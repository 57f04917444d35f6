#include "sys/http_failure.h"

#include <string.h>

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

static void explain_timeout(CURL *easy, bool had_connected, struct err *err)
{
    curl_off_t elapsed_us = 0;
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_TOTAL_TIME_T, &elapsed_us);
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    const char *stage = !had_connected ? "while connecting"
                        : status       ? "in the middle of the reply"
                                       : "with no reply";
    err_record(err, ERR_TIMEOUT, "timed out after %.1f s, %s", (double)elapsed_us / 1e6, stage);
}

void http_failure_explain(CURL *easy, CURLcode code, const char *detail, bool had_connected,
                          struct err *err)
{
    long os_error = 0;
    curl_easy_getinfo(easy, CURLINFO_OS_ERRNO, &os_error);
    detail = detail[0] ? detail : curl_easy_strerror(code);
    enum err_kind kind = kind_of(code, detail);

    if (code == CURLE_COULDNT_CONNECT && os_error)
        err_record(err, kind, "cannot connect: %s", strerror((int)os_error));
    else if (code == CURLE_SSL_CACERT_BADFILE)
        err_record(err, kind, "the certificate authority is not a PEM certificate");
    else if (code == CURLE_SSL_CERTPROBLEM)
        err_record(err, kind, "the client certificate or its key is unusable: %s", detail);
    else if (code == CURLE_OPERATION_TIMEDOUT)
        explain_timeout(easy, had_connected, err);
    else if (code == CURLE_BAD_CONTENT_ENCODING)
        err_record(err, kind, "the reply cannot be decompressed: %s", detail);
    else if (code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_WEIRD_SERVER_REPLY)
        err_record(err, kind, "the reply is not HTTP");
    else if (kind == ERR_TLS && strstr(detail, "wrong version number"))
        err_record(err, ERR_CONFIG, "the server does not speak TLS on this port");
    else if (kind == ERR_TRUNCATED)
        err_record(err, kind, "the connection broke: %s", detail);
    else
        err_record(err, kind, "%s", detail);
}
