#include "sys/http_tls.h"

struct ca_roots http_tls_system_roots(void)
{
    const curl_version_info_data *library = curl_version_info(CURLVERSION_NOW);
    return ca_roots_find((struct ca_roots){library->cainfo, library->capath});
}

static void set_blob(CURL *easy, CURLoption option, struct str bytes)
{
    struct curl_blob blob = {(void *)bytes.ptr, bytes.len, CURL_BLOB_COPY};
    if (bytes.len)
        curl_easy_setopt(easy, option, &blob);
}

/* kubectl holds an https proxy to the same roots as the server. */
static void set_trust(CURL *easy, const struct http_route *route, struct ca_roots system_roots)
{
    struct ca_roots roots =
        route->ca_pem.len || route->insecure ? (struct ca_roots){0} : system_roots;
    curl_easy_setopt(easy, CURLOPT_CAINFO, roots.bundle);
    curl_easy_setopt(easy, CURLOPT_CAPATH, roots.folder);
    curl_easy_setopt(easy, CURLOPT_PROXY_CAINFO, roots.bundle);
    curl_easy_setopt(easy, CURLOPT_PROXY_CAPATH, roots.folder);
    set_blob(easy, CURLOPT_CAINFO_BLOB, route->ca_pem);
    set_blob(easy, CURLOPT_PROXY_CAINFO_BLOB, route->ca_pem);

    long peer = route->insecure ? 0 : 1, host = route->insecure ? 0 : 2;
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, peer);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, host);
    curl_easy_setopt(easy, CURLOPT_PROXY_SSL_VERIFYPEER, peer);
    curl_easy_setopt(easy, CURLOPT_PROXY_SSL_VERIFYHOST, host);
    curl_easy_setopt(easy, CURLOPT_CERTINFO, peer);
}

void http_tls_configure(CURL *easy, const struct http_route *route, struct ca_roots system_roots)
{
    curl_easy_setopt(easy, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    set_trust(easy, route, system_roots);
    set_blob(easy, CURLOPT_SSLCERT_BLOB, route->client_certificate_pem);
    set_blob(easy, CURLOPT_SSLKEY_BLOB, route->client_key_pem);
    curl_easy_setopt(easy, CURLOPT_KEYPASSWD, ""); /* or OpenSSL would prompt for one */
}

/* libcurl falls back to the Common Name; Go, and so kubectl, does not. A resumed session shows no
 * certificate, and was checked when it began. */
bool http_tls_check_peer(CURL *easy, struct err *err)
{
    struct curl_certinfo *chain = NULL;
    curl_easy_getinfo(easy, CURLINFO_CERTINFO, &chain);
    if (!chain || chain->num_of_certs == 0)
        return true;
    for (const struct curl_slist *line = chain->certinfo[0]; line; line = line->next)
        if (str_starts_with(str_from(line->data), STR("X509v3 Subject Alternative Name:")))
            return true;
    return err_set(err, ERR_TLS,
                   "the server's certificate has only a Common Name, and no alternative names");
}
