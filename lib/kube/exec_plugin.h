/* Exec credential plugins, as EKS, GKE, AKS and kubelogin use them. */
#ifndef KUBE_EXEC_PLUGIN_H
#define KUBE_EXEC_PLUGIN_H

#include "base/err.h"
#include "kube/credential.h"
#include "kube/target.h"

/* kubectl refuses a bad exec block even if it has no need to run it. */
MUST_CHECK bool exec_plugin_check(const struct exec_config *exec, struct err *err);

/* Runs the plugin, with no time limit since a person may be logging in. */
MUST_CHECK bool exec_plugin_run(struct arena *arena, const struct kube_target *target,
                                struct credential *credential, struct err *err);

/* Reads what a plugin printed. */
MUST_CHECK bool exec_plugin_parse(struct arena *arena, struct str output, struct str api_version,
                                  struct credential *credential, struct err *err);

#endif
