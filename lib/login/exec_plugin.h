/* Exec credential plugins, as EKS, GKE, AKS and kubelogin use them. */
#ifndef LOGIN_EXEC_PLUGIN_H
#define LOGIN_EXEC_PLUGIN_H

#include "base/err.h"
#include "login/credential.h"
#include "login/target.h"

#include <stdatomic.h>

/* kubectl refuses a bad exec block even if it has no need to run it. */
MUST_CHECK bool exec_plugin_check(const struct exec_config *exec, struct err *err);

/* Whether it would be given the terminal. */
bool exec_plugin_is_interactive(const struct exec_config *exec);

/* Runs the plugin, with no time limit since a person may be logging in. is_called_off is as in
 * struct command. */
MUST_CHECK bool exec_plugin_run(struct arena *arena, const struct kube_target *target,
                                const atomic_bool *is_called_off, struct credential *credential,
                                struct err *err);

/* Reads what a plugin printed. */
MUST_CHECK bool exec_plugin_parse(struct arena *arena, struct str output, struct str api_version,
                                  struct credential *credential, struct err *err);

#endif
