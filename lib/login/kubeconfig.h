/* Finds, reads and merges kubeconfig files as kubectl does. Paths come out usable from the working
 * directory, and "-data" fields decoded. No error quotes a value, since any may be a secret. */
#ifndef LOGIN_KUBECONFIG_H
#define LOGIN_KUBECONFIG_H

#include "base/doc.h"
#include "base/err.h"
#include "base/str.h"

#define KUBECONFIG_MAX_BYTES (16 * MIB)

struct cluster_config {
    struct str server;
    struct str ca_file, ca_data;
    bool insecure;
    struct str tls_server_name;
    struct str proxy_url;
    bool disable_compression;
    const struct doc *extensions;
};

struct exec_config {
    bool is_set;
    struct str api_version, command, install_hint, interactive_mode;
    str_list args;
    pair_list env;
    bool provide_cluster_info;
};

struct auth_provider_config {
    bool is_set;
    struct str name;
    struct str issuer_url, client_id, id_token;
};

struct user_config {
    struct str token, token_file;
    struct str certificate_file, certificate_data, key_file, key_data;
    struct str username, password;
    struct str as, as_uid;
    str_list as_groups;
    pair_list as_extra; /* a pair for each value */
    struct exec_config exec;
    struct auth_provider_config auth_provider;
};

struct context_config {
    struct str cluster, user, namespace;
};

enum kubeconfig_section {
    KUBECONFIG_CLUSTERS,
    KUBECONFIG_USERS,
    KUBECONFIG_CONTEXTS,
    KUBECONFIG_SECTION_COUNT,
};

struct kubeconfig_entry {
    struct str name;
    struct str file; /* the one that defines it */
    union {
        struct user_config user; /* first, being the largest: {0} then clears all three */
        struct cluster_config cluster;
        struct context_config context;
    };
};

/* It lives in the arena that it was loaded into. {0} is an empty one. */
struct kubeconfig {
    struct str current_context;
    VEC(struct kubeconfig_entry) sections[KUBECONFIG_SECTION_COUNT];
};

/* Reads explicit_path if it is not empty, else the files of $KUBECONFIG, else ~/.kube/config.
 * Only an explicit file has to exist. */
MUST_CHECK bool kubeconfig_load(struct arena *arena, struct str explicit_path,
                                struct kubeconfig *config, struct err *err);

/* Adds the text of one file. What the config holds already wins. */
MUST_CHECK bool kubeconfig_merge(struct arena *arena, struct str path, struct str text,
                                 struct kubeconfig *config, struct err *err);

/* NULL if there is none of that name. */
const struct kubeconfig_entry *kubeconfig_find(const struct kubeconfig *config,
                                               enum kubeconfig_section section, struct str name);

/* "cluster", "user" or "context". */
const char *kubeconfig_entry_noun(enum kubeconfig_section section);

#endif
