/* Which server to talk to and as whom: the kubeconfig, kubectl's connection flags and a pod's
 * service account, combined and checked by kubectl's rules. */
#ifndef LOGIN_TARGET_H
#define LOGIN_TARGET_H

#include "base/err.h"
#include "codec/url.h"
#include "login/kubeconfig.h"
#include "login/kuberc.h"

/* kubectl's connection flags. What is empty was not given. */
struct connection_flags {
    struct str kubeconfig, kuberc, context, cluster_name, user_name, namespace;
    struct cluster_config cluster;
    struct user_config user;
    struct plugin_policy plugin_policy; /* no flag: it is read once, for all clusters */
};

struct kube_target {
    const struct connection_flags *flags;
    struct str context, cluster_name, user_name; /* empty if there is none */
    struct str user_file;                        /* the kubeconfig that defines the user */
    struct str namespace;
    struct str context_namespace; /* even if a flag overrides it; may be empty */

    /* The files that these name have been read into their "data", except for the token file.
     * For a plain http server, the user has no credentials but those in the URL. */
    struct cluster_config cluster;
    struct user_config user;

    struct url url;
    struct str server; /* the URL without anything secret, for messages too */
    bool is_tls;
};

/* The target lives in the arena, and points into config and flags. */
MUST_CHECK bool target_resolve(struct arena *arena, const struct kubeconfig *config,
                               const struct connection_flags *flags, struct kube_target *target,
                               struct err *err);

#endif
