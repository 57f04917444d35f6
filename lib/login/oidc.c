#include "login/oidc.h"

#include "codec/base64.h"
#include "codec/json.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/process.h"

/* kubectl refreshes a token that has no more than this left. */
#define EXPIRY_MARGIN_SECONDS 10

bool oidc_check(const struct auth_provider_config *provider, struct err *err)
{
    if (str_is(provider->name, "oidc"))
        return (provider->issuer_url.len && provider->client_id.len) ||
               err_set(err, ERR_CONFIG,
                       "the oidc auth provider needs idp-issuer-url and client-id");

    err_record(err, ERR_CONFIG, "kubectl has no auth provider \"%.*s\"", STR_ARG(provider->name));
    if (str_is(provider->name, "gcp"))
        return err_hint(err, "it was removed; use the gke-gcloud-auth-plugin credential plugin");
    if (str_is(provider->name, "azure"))
        return err_hint(err, "it was removed; use the kubelogin credential plugin");
    return false;
}

int64_t oidc_token_expiry(struct arena *arena, struct str token)
{
    str_list parts = str_split(arena, token, '.');
    struct str claims, seconds;
    if (parts.len != 3 || !base64_decode(arena, parts.items[1], BASE64_URL, &claims))
        return 0;
    const struct doc *expiry = doc_get(json_try_parse(arena, claims), "exp");
    str_cut(doc_text(expiry), '.', &seconds, NULL);
    return MAX(amount_parse(seconds).value, 0);
}

/* Returns whether the token is good for a while yet. */
static bool adopt(struct arena *arena, struct str token, struct credential *credential)
{
    credential->token = token;
    credential->expires_at = oidc_token_expiry(arena, token) - EXPIRY_MARGIN_SECONDS;
    return credential->expires_at > clock_unix_seconds();
}

static bool read_saved(struct arena *arena, const struct kube_target *target, struct str *token,
                       struct err *err)
{
    struct kubeconfig config;
    if (!kubeconfig_load(arena, target->user_file, &config, err))
        return false;
    const struct kubeconfig_entry *entry =
        kubeconfig_find(&config, KUBECONFIG_USERS, target->user_name);
    *token = entry ? entry->user.auth_provider.id_token : (struct str){0};
    return true;
}

static void pass_on(struct arena *arena, str_list *argv, const char *flag, struct str value)
{
    if (value.len)
        str_list_add(arena, argv, "--%s=%.*s", flag, STR_ARG(value));
}

static bool have_kubectl_refresh(struct arena *arena, const struct kube_target *target,
                                 const atomic_bool *is_called_off, struct err *err)
{
    const struct connection_flags *flags = target->flags;
    struct command command = {
        .max_output_bytes = MIB,
        .is_called_off = is_called_off,
        .must_finish = true, /* or the refresh token may be spent, and its successor not saved */
    };
    str_list *argv = &command.argv;
    VEC_PUSH(arena, argv, str_or(process_env("KUBECTL_PATH"), STR("kubectl")));
    VEC_PUSH(arena, argv, STR("get"));
    pass_on(arena, argv, "raw", STR("/version"));
    pass_on(arena, argv, "request-timeout", STR("30s"));
    pass_on(arena, argv, "kubeconfig", flags->kubeconfig);
    pass_on(arena, argv, "context", target->context);
    pass_on(arena, argv, "cluster", flags->cluster_name);
    pass_on(arena, argv, "user", flags->user_name);
    pass_on(arena, argv, "server", flags->cluster.server.len ? target->server : (struct str){0});
    pass_on(arena, argv, "tls-server-name", flags->cluster.tls_server_name);
    pass_on(arena, argv, "certificate-authority", flags->cluster.ca_file);
    pass_on(arena, argv, "insecure-skip-tls-verify",
            flags->cluster.insecure ? STR("true") : STR(""));

    struct str version;
    return process_run(arena, &command, &version, err);
}

static bool refresh(struct arena *arena, const struct kube_target *target,
                    const atomic_bool *is_called_off, struct str stale,
                    struct credential *credential, struct err *err)
{
    /* The token is saved before kubectl's own request, whose outcome is thus no concern of ours. */
    struct err kubectl_err;
    struct str renewed;
    bool kubectl_ran = have_kubectl_refresh(arena, target, is_called_off, &kubectl_err);
    if (!read_saved(arena, target, &renewed, err))
        return false;
    if (adopt(arena, renewed, credential) || !str_equal(renewed, stale))
        return true;

    err_record(err, ERR_CONFIG, "the OIDC id-token has expired, and kubectl did not renew it: %s",
               kubectl_ran ? "the kubeconfig is unchanged" : kubectl_err.text);
    return err_hint(err, "log in to your identity provider again, or run any kubectl command");
}

bool oidc_get(struct arena *arena, const struct kube_target *target,
              const atomic_bool *is_called_off, struct credential *credential, struct err *err)
{
    if (adopt(arena, target->user.auth_provider.id_token, credential))
        return true;

    /* kubectl would spend the refresh token first, and only then fail to save its successor. */
    const char *file = str_copy(arena, target->user_file).ptr;
    if (!file_can_be_rewritten(file)) {
        err_record(err, ERR_CONFIG,
                   "the OIDC id-token has expired, and a new one could not be saved in %s", file);
        return err_hint(err, "use a kubeconfig that is a file which you may write to");
    }

    /* Another program may have refreshed it meanwhile. */
    struct str saved;
    return read_saved(arena, target, &saved, err) &&
           (adopt(arena, saved, credential) ||
            refresh(arena, target, is_called_off, saved, credential, err));
}
