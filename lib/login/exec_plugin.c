#include "login/exec_plugin.h"

#include "codec/base64.h"
#include "codec/json_write.h"
#include "codec/yaml.h"
#include "sys/process.h"
#include "text/timestamp.h"

#include <unistd.h>

#define GROUP "client.authentication.k8s.io/"
#define OUTPUT_MAX_BYTES (4 * MIB)

bool exec_plugin_check(const struct exec_config *exec, struct err *err)
{
    struct str mode = exec->interactive_mode;
    bool is_v1 = str_is(exec->api_version, GROUP "v1");
    if (exec->command.len == 0)
        return err_set(err, ERR_CONFIG, "exec has no command");
    if (!is_v1 && !str_is(exec->api_version, GROUP "v1beta1"))
        return err_set(err, ERR_CONFIG, "exec.apiVersion must be " GROUP "v1 or v1beta1");
    if ((is_v1 || mode.len) && !str_is(mode, "Never") && !str_is(mode, "IfAvailable") &&
        !str_is(mode, "Always"))
        return err_set(err, ERR_CONFIG,
                       "exec.interactiveMode must be Never, IfAvailable or Always");
    FOR_EACH (const struct pair, variable, exec->env)
        if (variable->key.len == 0)
            return err_set(err, ERR_CONFIG, "a variable in exec.env has no name");
    return true;
}

static void put_if_set(struct arena *arena, struct doc *object, const char *key, struct str text)
{
    if (text.len)
        doc_put(object, key, doc_new_string(arena, text));
}

static struct doc *describe_cluster(struct arena *arena, const struct cluster_config *cluster)
{
    struct doc *info = doc_new(arena, DOC_OBJECT);
    put_if_set(arena, info, "server", cluster->server);
    put_if_set(arena, info, "tls-server-name", cluster->tls_server_name);
    if (cluster->insecure)
        doc_put(info, "insecure-skip-tls-verify", doc_new_bool(arena, true));
    put_if_set(arena, info, "certificate-authority-data", base64_encode(arena, cluster->ca_data));
    put_if_set(arena, info, "proxy-url", cluster->proxy_url);
    if (cluster->disable_compression)
        doc_put(info, "disable-compression", doc_new_bool(arena, true));

    const struct doc *config = NULL;
    DOC_FOR_EACH (extension, cluster->extensions)
        if (str_is(doc_text_at(extension, "name"), GROUP "exec"))
            config = doc_get(extension, "extension");
    doc_put(info, "config", config ? doc_new_alias(arena, config) : doc_new(arena, DOC_NULL));
    return info;
}

static struct str exec_info(struct arena *arena, const struct kube_target *target,
                            bool is_interactive)
{
    struct doc *info = doc_new(arena, DOC_OBJECT);
    put_if_set(arena, info, "kind", STR("ExecCredential"));
    put_if_set(arena, info, "apiVersion", target->user.exec.api_version);
    struct doc *spec = doc_put(info, "spec", doc_new(arena, DOC_OBJECT));
    if (target->user.exec.provide_cluster_info)
        doc_put(spec, "cluster", describe_cluster(arena, &target->cluster));
    doc_put(spec, "interactive", doc_new_bool(arena, is_interactive));

    struct buf text = {0};
    json_write(&text, info, JSON_ONE_LINE);
    return buf_finish(&text, arena);
}

static struct str string_at(const struct doc *object, const char *path)
{
    const struct doc *value = doc_get(object, path);
    return doc_type(value) == DOC_STRING ? value->text : (struct str){0};
}

bool exec_plugin_parse(struct arena *arena, struct str output, struct str api_version,
                       struct credential *credential, struct err *err)
{
    const struct doc *reply;
    if (!yaml_parse(arena, output, &reply, err))
        return err_wrap(err, "its output is no ExecCredential");
    struct str kind = string_at(reply, "kind");
    if ((kind.len && !str_is(kind, "ExecCredential")) ||
        !str_equal(string_at(reply, "apiVersion"), api_version))
        return err_set(err, ERR_CONFIG, "its output is no ExecCredential of %.*s",
                       STR_ARG(api_version));

    *credential = (struct credential){
        .token = string_at(reply, "status.token"),
        .certificate_pem = string_at(reply, "status.clientCertificateData"),
        .key_pem = string_at(reply, "status.clientKeyData"),
    };
    if (!credential->certificate_pem.len != !credential->key_pem.len)
        return err_set(err, ERR_CONFIG, "it gave only one of a certificate and its key");
    if (credential->token.len == 0 && credential->key_pem.len == 0)
        return err_set(err, ERR_CONFIG, "it gave neither a token nor a certificate");

    const struct doc *expiry = doc_get(reply, "status.expirationTimestamp");
    if (expiry && !timestamp_parse(doc_text(expiry), &credential->expires_at))
        return err_set(err, ERR_CONFIG, "its expirationTimestamp is not an RFC 3339 time");
    return true;
}

bool exec_plugin_is_interactive(const struct exec_config *exec)
{
    return !str_is(exec->interactive_mode, "Never") && isatty(STDIN_FILENO);
}

static bool run(struct arena *arena, const struct kube_target *target,
                const atomic_bool *is_called_off, struct str *output, struct err *err)
{
    const struct exec_config *exec = &target->user.exec;
    struct command command = {
        .uses_stdin = exec_plugin_is_interactive(exec),
        .max_output_bytes = OUTPUT_MAX_BYTES,
        .is_called_off = is_called_off,
    };
    struct str program = exec->command;
    if (!plugin_policy_admit(arena, &target->flags->plugin_policy, &program, err))
        return false;
    if (str_is(exec->interactive_mode, "Always") && !command.uses_stdin)
        return err_set(err, ERR_CONFIG, "it is always interactive, and stdin is not a terminal");

    VEC_PUSH(arena, &command.argv, program);
    VEC_PUSH_ALL(arena, &command.argv, exec->args);
    VEC_PUSH_ALL(arena, &command.env, exec->env);
    VEC_PUSH(
        arena, &command.env,
        (struct pair){STR("KUBERNETES_EXEC_INFO"), exec_info(arena, target, command.uses_stdin)});
    if (process_run(arena, &command, output, err))
        return true;

    if (err->kind != ERR_ABSENT || str_has_any_of(exec->command, "/"))
        return err_hint(err, "see whether kubectl can log in with this context");
    err_record(err, ERR_CONFIG, "it is not on PATH");
    return err_hint(err, "%.*s", STR_ARG(str_or(exec->install_hint, STR("install it"))));
}

bool exec_plugin_run(struct arena *arena, const struct kube_target *target,
                     const atomic_bool *is_called_off, struct credential *credential,
                     struct err *err)
{
    const struct exec_config *exec = &target->user.exec;
    struct str output;
    if (run(arena, target, is_called_off, &output, err) &&
        exec_plugin_parse(arena, output, exec->api_version, credential, err))
        return true;
    return err_wrap(err, "running the credential plugin %.*s", STR_ARG(exec->command));
}
