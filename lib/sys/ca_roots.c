#include "sys/ca_roots.h"

#include "sys/file.h"
#include "sys/process.h"

#include <dirent.h>
#include <string.h>

static const char *const known_bundles[] = {
    "/etc/ssl/certs/ca-certificates.crt",                /* Debian, Arch, Gentoo, NixOS */
    "/etc/pki/tls/certs/ca-bundle.crt",                  /* Fedora, RHEL, Amazon Linux */
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", /* what that is a link to */
    "/etc/ssl/ca-bundle.pem",                            /* SUSE */
    "/etc/ssl/cert.pem",                                 /* Alpine, macOS */
};

static const char *if_there(const char *path)
{
    return path && file_exists(path) ? path : NULL;
}

static const char *from_environment(const char *name)
{
    struct str value = process_env(name);
    return value.len ? value.ptr : NULL;
}

/* Such as "3513523f.0". */
static bool is_hashed_name(const char *name)
{
    size_t digits = strspn(name, "0123456789abcdef");
    return digits == 8 && strcmp(name + digits, ".0") == 0;
}

static bool has_hashed_names(const char *path)
{
    DIR *folder = path ? opendir(path) : NULL;
    if (!folder)
        return false;
    bool has_one = false;
    for (const struct dirent *entry; !has_one && (entry = readdir(folder));)
        has_one = is_hashed_name(entry->d_name);
    closedir(folder);
    return has_one;
}

struct ca_roots ca_roots_find(struct ca_roots built_in)
{
    struct ca_roots roots = {if_there(from_environment("SSL_CERT_FILE")),
                             from_environment("SSL_CERT_DIR")};
    if (!roots.folder && has_hashed_names(built_in.folder)) {
        roots.folder = built_in.folder;
        /* With both in place, one tool fills both, and the folder stands in for the bundle, which
         * would cost some 20 ms to parse for each connection. */
        if (if_there(built_in.bundle))
            return roots;
    }
    if (!roots.bundle)
        roots.bundle = if_there(built_in.bundle);
    for (size_t i = 0; !roots.bundle && i < COUNT_OF(known_bundles); i++)
        roots.bundle = if_there(known_bundles[i]);
    return roots;
}
