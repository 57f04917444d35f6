#include "login/login.h"

#include "codec/base64.h"
#include "codec/header.h"
#include "login/exec_plugin.h"
#include "login/oidc.h"
#include "sys/clock.h"
#include "sys/file.h"

#define TOKEN_FILE_MAX_BYTES MIB
#define TOKEN_FILE_REREAD_SECONDS 50

/* A credential that comes already expired still serves for this long. kubectl would run the plugin
 * for each request, but we make hundreds. */
#define LEAST_LIFETIME_SECONDS 1

static bool has_static_header(const struct user_config *user)
{
    return user->token.len || user->token_file.len || user->username.len;
}

static bool uses_exec_plugin(const struct user_config *user)
{
    return user->exec.is_set && !has_static_header(user) && user->certificate_data.len == 0;
}

/* The file beats any other token, which serves only while the file cannot be read. */
static bool read_token_file(struct arena *arena, struct str path, struct credential *credential,
                            struct err *err)
{
    struct str content = {0};
    bool was_read = file_read(arena, path, TOKEN_FILE_MAX_BYTES, &content, err);
    credential->token = str_or(str_trim(content), credential->token);
    credential->expires_at = clock_unix_seconds() + TOKEN_FILE_REREAD_SECONDS;
    if (credential->token.len)
        return true;
    if (was_read)
        err_record(err, ERR_CONFIG, "it is empty");
    return err_wrap(err, "reading tokenFile %.*s", STR_ARG(path));
}

static bool obtain(const struct login *login, struct arena *arena, struct credential *credential,
                   struct err *err)
{
    const struct user_config *user = &login->target->user;
    *credential = (struct credential){
        .token = user->token,
        .certificate_pem = user->certificate_data,
        .key_pem = user->key_data,
    };
    if ((user->exec.is_set && !exec_plugin_check(&user->exec, err)) ||
        (user->auth_provider.is_set && !oidc_check(&user->auth_provider, err)))
        return false;

    if (user->token_file.len) {
        credential->token = str_copy(arena, str_or(login->credential.token, user->token));
        return read_token_file(arena, user->token_file, credential, err);
    }
    if (uses_exec_plugin(user))
        return exec_plugin_run(arena, login->target, login->is_called_off, credential, err);
    if (user->auth_provider.is_set && !has_static_header(user))
        return oidc_get(arena, login->target, login->is_called_off, credential, err);
    return true;
}

static void set_authorization(struct login *login)
{
    struct arena *arena = &login->arena;
    const struct user_config *user = &login->target->user;
    login->secret = login->credential.token;
    if (user->username.len)
        login->secret = base64_encode(arena, str_format(arena, "%.*s:%.*s", STR_ARG(user->username),
                                                        STR_ARG(user->password)));
    login->authorization = (struct str){0};
    if (login->secret.len)
        login->authorization = str_format(arena, "%s %.*s", user->username.len ? "Basic" : "Bearer",
                                          STR_ARG(login->secret));
}

bool login_is_due(const struct login *login)
{
    int64_t expires_at = login->credential.expires_at;
    return !login->is_valid || (expires_at && clock_unix_seconds() > expires_at);
}

bool login_may_use_terminal(const struct login *login)
{
    const struct user_config *user = &login->target->user;
    return uses_exec_plugin(user) && exec_plugin_is_interactive(&user->exec);
}

bool login_refresh(struct login *login, struct err *err)
{
    if (!login_is_due(login))
        return true;

    struct arena arena = {0};
    struct credential credential;
    bool ok =
        obtain(login, &arena, &credential, err) &&
        (header_value_is_safe(credential.token) ||
         err_set(err, ERR_CONFIG, "the token holds a line break or another control character"));
    if (!ok) {
        arena_free(&arena);
        err->kind = ERR_CONFIG;
        return false;
    }

    int64_t earliest = clock_unix_seconds() + LEAST_LIFETIME_SECONDS;
    if (credential.expires_at)
        credential.expires_at = MAX(credential.expires_at, earliest);
    arena_free(&login->arena);
    login->arena = arena;
    login->credential = credential;
    login->generation++;
    login->is_valid = true;
    set_authorization(login);
    return true;
}

bool login_reject(struct login *login, unsigned generation)
{
    const struct user_config *user = &login->target->user;
    if (generation != login->generation || !login->is_valid)
        return true;
    if (login->was_renewed_for_401 || (!uses_exec_plugin(user) && user->token_file.len == 0))
        return false;
    login->is_valid = false;
    login->was_renewed_for_401 = true;
    return true;
}

void login_accept(struct login *login, unsigned generation)
{
    if (generation == login->generation && login->is_valid)
        login->was_renewed_for_401 = false;
}

void login_free(struct login *login)
{
    arena_free(&login->arena);
}
