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

static void *refresh(void *context)
{
    struct renewal *renewal = context;
    if (login_refresh(&renewal->login, &renewal->failure))
        renewal->failure.kind = ERR_NONE;
    atomic_store(&renewal->is_done, true);
    return NULL;
}

/* The copy borrows the old credential, and puts the new one in an arena of its own. */
static bool begin(struct renewal *renewal, const struct login *login)
{
    renewal->login = *login;
    renewal->login.arena = (struct arena){0};
    renewal->login.is_valid = false;
    renewal->login.is_called_off = &renewal->is_called_off;
    atomic_store(&renewal->is_done, false);
    renewal->is_running = pthread_create(&renewal->thread, NULL, refresh, renewal) == 0;
    return renewal->is_running;
}

static bool end(struct renewal *renewal, struct login *login, struct err *err)
{
    pthread_join(renewal->thread, NULL);
    renewal->is_running = false;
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
    bool needs_refresh = !renewal->is_running && login_is_due(login), ok = true;
    if (needs_refresh && login_may_use_terminal(login))
        ok = refresh_between(renewal->hooks, login, err);
    else if (needs_refresh && !begin(renewal, login))
        ok = login_refresh(login, err);

    if (renewal->is_running && !atomic_load(&renewal->is_done))
        return RENEWAL_PENDING;
    if (renewal->is_running)
        ok = end(renewal, login, err);
    return ok ? RENEWAL_READY : RENEWAL_FAILED;
}

void renewal_free(struct renewal *renewal)
{
    if (!renewal->is_running)
        return;
    atomic_store(&renewal->is_called_off, true);
    pthread_join(renewal->thread, NULL);
    renewal->is_running = false;
    login_free(&renewal->login);
}
