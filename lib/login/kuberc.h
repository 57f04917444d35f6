/* Which credential plugins may run, by the user's kuberc and the rules of kubectl 1.36. The rest
 * of that file is about kubectl's own commands. */
#ifndef LOGIN_KUBERC_H
#define LOGIN_KUBERC_H

#include "base/err.h"
#include "base/str.h"

/* {0} allows all. */
struct plugin_policy {
    struct str file;
    bool is_restricted;
    str_list allowlist;      /* if it is restricted; empty for DenyAll */
    struct str why_not_read; /* set if the default file is unusable, which kubectl only warns of */
};

/* Fails with ERR_DECODE if the text is no kuberc, and with ERR_CONFIG if its policy is invalid. */
MUST_CHECK bool kuberc_parse(struct arena *arena, struct str text, struct plugin_policy *policy,
                             struct err *err);

/* Reads explicit_path if it is not empty, else $KUBERC, else ~/.kube/kuberc, which alone may be
 * missing or unusable. */
MUST_CHECK bool kuberc_load(struct arena *arena, struct str explicit_path,
                            struct plugin_policy *policy, struct err *err);

/* Under an allowlist, *command becomes the very file that was found to be allowed. */
MUST_CHECK bool plugin_policy_admit(struct arena *arena, const struct plugin_policy *policy,
                                    struct str *command, struct err *err);

#endif
