/* Keeps a target's credential fresh, from whichever source kubectl would take it. */
#ifndef LOGIN_LOGIN_H
#define LOGIN_LOGIN_H

#include "base/err.h"
#include "login/credential.h"
#include "login/target.h"

#include <stdatomic.h>

/* Set target, and zero the rest. */
struct login {
    const struct kube_target *target;
    struct arena arena;
    struct credential credential;
    struct str authorization; /* the header's value; empty for none */
    struct str secret;        /* the part of it that must never be shown */
    unsigned generation;      /* counts the credentials obtained */
    bool is_valid, was_renewed_for_401;
    const atomic_bool *is_called_off; /* optional: ends the wait for a program */
};

/* Whether it lacks a good credential, and whether obtaining one may take the terminal. */
bool login_is_due(const struct login *login);
bool login_may_use_terminal(const struct login *login);

/* Obtains a credential unless there is a good one. It may run a program, and wait for a person. */
MUST_CHECK bool login_refresh(struct login *login, struct err *err);

/* Notes that the server refused the credential of that generation. Returns whether another may be
 * had; however many requests were under way with it, the source is asked once. */
bool login_reject(struct login *login, unsigned generation);

/* Notes that the server took it, so that a later refusal is worth another renewal. */
void login_accept(struct login *login, unsigned generation);

void login_free(struct login *login);

#endif
