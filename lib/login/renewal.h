/* Renews a login without holding up a loop that has other work. A credential plugin or an identity
 * provider may take seconds, so a thread waits for it. Only a plugin that may use the terminal is
 * waited for on the spot. */
#ifndef LOGIN_RENEWAL_H
#define LOGIN_RENEWAL_H

#include "login/login.h"
#include "sys/worker.h"

/* Called around a plugin that may use the terminal. Either function may be NULL. */
struct login_hooks {
    void (*before)(void);
    void (*after)(void);
};

/* Set hooks, and zero the rest. */
struct renewal {
    struct login_hooks hooks;
    struct worker worker;

    /* The thread's, until it is done. */
    struct login login;
    struct err failure;
};

enum renewal_result {
    RENEWAL_READY, /* the login has a good credential */
    RENEWAL_PENDING,
    RENEWAL_FAILED,
};

/* Does what login_refresh does. While it is pending, ask again every few milliseconds. */
enum renewal_result renewal_step(struct renewal *renewal, struct login *login, struct err *err);

/* Calls off a renewal that is under way, so a plugin that hangs does not hold up the exit. */
void renewal_free(struct renewal *renewal);

#endif
