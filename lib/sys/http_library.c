#include "sys/http_library.h"

#include <curl/curl.h>

/* The first with CURLOPT_QUICK_EXIT. packaging/make-deb names it too. */
#define LEAST_VERSION CURL_VERSION_BITS(7, 87, 0)

/* A kubeconfig's certificates and keys are handed over in memory, and its errors are told apart by
 * their words. Both work only with OpenSSL and its forks. */
bool http_library_check(struct err *err)
{
    bool has_openssl = curl_global_sslset(CURLSSLBACKEND_OPENSSL, NULL, NULL) == CURLSSLSET_OK;
    const curl_version_info_data *library = curl_version_info(CURLVERSION_NOW);
    if (has_openssl && library->version_num >= LEAST_VERSION)
        return true;
    err_record(err, ERR_SYSTEM,
               "libcurl 7.87 or later with OpenSSL is needed, and this is %s with %s",
               library->version, library->ssl_version ? library->ssl_version : "no TLS");
    return err_hint(err, "install libcurl4-openssl-dev (Debian, Ubuntu), libcurl-devel (Fedora) or "
                         "curl (Homebrew), and build again");
}
