/* The "oidc" auth provider. A refresh token may be good for one use only, and its successor has to
 * be written back into the kubeconfig. So kubectl does the refresh, and we only read. */
#ifndef LOGIN_OIDC_H
#define LOGIN_OIDC_H

#include "base/err.h"
#include "login/credential.h"
#include "login/target.h"

#include <stdatomic.h>

/* Refuses every other provider: kubectl has dropped them. */
MUST_CHECK bool oidc_check(const struct auth_provider_config *provider, struct err *err);

/* is_called_off is as in struct command. */
MUST_CHECK bool oidc_get(struct arena *arena, const struct kube_target *target,
                         const atomic_bool *is_called_off, struct credential *credential,
                         struct err *err);

/* The "exp" claim of a JWT, unverified; 0 if it has none. */
int64_t oidc_token_expiry(struct arena *arena, struct str token);

#endif
