#include "login/renewal.h"

static bool refresh_between(struct login_hooks hooks, struct login *login, struct err *err)
{
    if (hooks.before)
        hooks.before();
    bool ok = login_refresh(login, err);
    if (hooks.after)
        hooks.after();
    return ok;
}

static void refresh(void *context)
{
    struct renewal *renewal = context;
    if (login_refresh(&renewal->login, &renewal->failure))
        renewal->failure.kind = ERR_NONE;
}

/* The copy borrows the old credential, and puts the new one in an arena of its own. */
static bool begin(struct renewal *renewal, const struct login *login)
{
    renewal->login = *login;
    renewal->login.arena = (struct arena){0};
    renewal->login.is_valid = false;
    renewal->login.is_called_off = &renewal->worker.is_called_off;
    return worker_start(&renewal->worker, refresh, renewal);
}

static bool end(struct renewal *renewal, struct login *login, struct err *err)
{
    if (renewal->failure.kind) {
        *err = renewal->failure;
        return false;
    }
    login_free(login);
    *login = renewal->login;
    return true;
}

enum renewal_result renewal_step(struct renewal *renewal, struct login *login, struct err *err)
{
    bool needs_refresh = !renewal->worker.is_busy && login_is_due(login), ok = true;
    if (needs_refresh && login_may_use_terminal(login))
        ok = refresh_between(renewal->hooks, login, err);
    else if (needs_refresh && !begin(renewal, login))
        ok = login_refresh(login, err);

    if (worker_collect(&renewal->worker))
        ok = end(renewal, login, err);
    if (renewal->worker.is_busy)
        return RENEWAL_PENDING;
    return ok ? RENEWAL_READY : RENEWAL_FAILED;
}

void renewal_free(struct renewal *renewal)
{
    if (worker_stop(&renewal->worker))
        login_free(&renewal->login);
}
