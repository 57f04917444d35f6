#include "login/target.h"

#include "sys/file.h"
#include "sys/process.h"
#include "text/units.h"

#define SERVICE_ACCOUNT "/var/run/secrets/kubernetes.io/serviceaccount/"
#define PEM_MAX_BYTES (16 * MIB)

/* A name that nothing is known by gives an empty entry, unless it has to exist. */
static bool pick(struct arena *arena, const struct kubeconfig *config,
                 enum kubeconfig_section section, struct str name, bool must_exist,
                 struct kubeconfig_entry *entry, struct err *err)
{
    const struct kubeconfig_entry *found = kubeconfig_find(config, section, name);
    *entry = found ? *found : (struct kubeconfig_entry){0};
    if (found || !must_exist)
        return true;

    str_list names = {0};
    FOR_EACH (const struct kubeconfig_entry, other, config->sections[section])
        VEC_PUSH(arena, &names, other->name);
    const char *noun = kubeconfig_entry_noun(section);
    err_record(err, ERR_CONFIG, "the kubeconfig has no %s \"%.*s\"", noun, STR_ARG(name));
    if (names.len == 0)
        return err_hint(err, "it has no %ss at all; check --kubeconfig and $KUBECONFIG", noun);
    return err_hint(err, "it has %s", format_some(arena, names).ptr);
}

static bool pick_entries(struct arena *arena, const struct kubeconfig *config,
                         struct kube_target *target, struct err *err)
{
    const struct connection_flags *flags = target->flags;
    struct kubeconfig_entry context, cluster, user;
    target->context = str_or(flags->context, config->current_context);
    if (!pick(arena, config, KUBECONFIG_CONTEXTS, target->context, target->context.len, &context,
              err))
        return false;

    target->cluster_name = str_or(flags->cluster_name, context.context.cluster);
    target->user_name = str_or(flags->user_name, context.context.user);
    target->context_namespace = context.context.namespace;
    target->namespace = str_or(flags->namespace, context.context.namespace);
    if (!pick(arena, config, KUBECONFIG_CLUSTERS, target->cluster_name, flags->cluster_name.len,
              &cluster, err) ||
        !pick(arena, config, KUBECONFIG_USERS, target->user_name, flags->user_name.len, &user, err))
        return false;
    target->cluster = cluster.cluster;
    target->user = user.user;
    target->user_file = user.file;
    return true;
}

static bool is_in_pod(void)
{
    return process_env("KUBERNETES_SERVICE_HOST").len &&
           process_env("KUBERNETES_SERVICE_PORT").len && file_exists(SERVICE_ACCOUNT "token");
}

static void adopt_service_account(struct arena *arena, struct kube_target *target)
{
    struct str host = process_env("KUBERNETES_SERVICE_HOST");
    struct str port = process_env("KUBERNETES_SERVICE_PORT");
    target->cluster = (struct cluster_config){
        .server = str_format(arena, "https://%s", url_authority(arena, host, port).ptr),
        .ca_file = str_from(file_exists(SERVICE_ACCOUNT "ca.crt") ? SERVICE_ACCOUNT "ca.crt" : ""),
    };
    /* A token file would beat --token. */
    target->user = (struct user_config){
        .token_file = str_from(target->flags->user.token.len ? "" : SERVICE_ACCOUNT "token"),
    };
}

static struct str pod_namespace(struct arena *arena)
{
    struct str saved;
    struct err ignored;
    bool was_read = file_read(arena, STR(SERVICE_ACCOUNT "namespace"), MIB, &saved, &ignored);
    return str_or(process_env("POD_NAMESPACE"), was_read ? str_trim(saved) : STR(""));
}

/* A pod's namespace serves even with a kubeconfig. */
static void fill_in_defaults(struct arena *arena, struct kube_target *target)
{
    bool has_server = target->cluster.server.len || target->flags->cluster.server.len;
    if (is_in_pod()) {
        target->namespace = str_or(target->namespace, pod_namespace(arena));
        if (!has_server)
            adopt_service_account(arena, target);
    }
    target->cluster.server = str_or(target->cluster.server, process_env("KUBERNETES_MASTER"));
    target->namespace = str_or(target->namespace, STR("default"));
}

static void override_cluster(struct cluster_config *cluster, const struct cluster_config *flags)
{
    if (flags->insecure || flags->ca_file.len) {
        cluster->insecure = flags->insecure;
        cluster->ca_file = flags->ca_file;
        cluster->ca_data = (struct str){0};
    }
    if (flags->server.len || flags->tls_server_name.len)
        cluster->tls_server_name = flags->tls_server_name;
    cluster->server = str_or(flags->server, cluster->server);
    cluster->disable_compression |= flags->disable_compression;
}

static void override_user(struct user_config *user, const struct user_config *flags)
{
    /* As from kubectl 1.35; before that, a flag on top of data in the file was an error. */
    if (flags->certificate_file.len) {
        user->certificate_file = flags->certificate_file;
        user->certificate_data = (struct str){0};
    }
    if (flags->key_file.len) {
        user->key_file = flags->key_file;
        user->key_data = (struct str){0};
    }
    user->token = str_or(flags->token, user->token);
    user->username = str_or(flags->username, user->username);
    user->password = str_or(flags->password, user->password);
    user->as = str_or(flags->as, user->as);
    user->as_uid = str_or(flags->as_uid, user->as_uid);
    if (flags->as_groups.len)
        user->as_groups = flags->as_groups;
    if (flags->as_extra.len)
        user->as_extra = flags->as_extra;
}

static bool explain_no_server(struct arena *arena, const struct kubeconfig *config,
                              const struct kube_target *target, struct err *err)
{
    struct str name = target->cluster_name;
    struct kubeconfig_entry cluster;
    if (!pick(arena, config, KUBECONFIG_CLUSTERS, name, name.len, &cluster, err))
        return err_wrap(err, "context \"%.*s\"", STR_ARG(target->context));
    if (name.len)
        return err_set(err, ERR_CONFIG, "the kubeconfig's cluster \"%.*s\" has no server",
                       STR_ARG(name));
    if (target->context.len)
        return err_set(err, ERR_CONFIG, "the kubeconfig's context \"%.*s\" names no cluster",
                       STR_ARG(target->context));

    err_record(err, ERR_CONFIG, "no cluster is configured");
    if (config->sections[KUBECONFIG_CONTEXTS].len)
        return err_hint(err, "the kubeconfig has no current-context; name one with --context");
    return err_hint(err, "set $KUBECONFIG or --kubeconfig; or try --demo");
}

static bool parse_server(struct arena *arena, struct kube_target *target, struct err *err)
{
    struct url *url = &target->url;
    bool is_valid = url_parse(target->cluster.server, url);
    target->is_tls = str_equal_ignoring_case(url->scheme, STR("https"));
    bool is_plain =
        url->scheme.len ? str_equal_ignoring_case(url->scheme, STR("http")) : url->path.len == 0;
    if (!is_valid || !(target->is_tls || is_plain))
        return err_set(err, ERR_CONFIG, "the server is not a URL like https://HOST:PORT");

    url->scheme = target->is_tls ? STR("https") : STR("http");
    target->server = str_format(arena, "%.*s://%.*s%.*s", STR_ARG(url->scheme),
                                STR_ARG(url->authority), STR_ARG(url->path));
    return true;
}

static const char *find_conflict(const struct kube_target *target)
{
    const struct cluster_config *cluster = &target->cluster;
    const struct user_config *user = &target->user;
    bool has_certificate = user->certificate_file.len || user->certificate_data.len;
    bool has_token = user->token.len || (user->token_file.len && target->is_tls);

    if (cluster->insecure && target->is_tls && (cluster->ca_file.len || cluster->ca_data.len))
        return "a certificate authority cannot go with insecure-skip-tls-verify";
    if (has_token && (user->username.len || (user->token.len && user->password.len)))
        return "a token cannot go with a username or password";
    if (has_certificate && user->key_file.len == 0 && user->key_data.len == 0)
        return "the client certificate has no client-key";
    if (user->as.len == 0 && (user->as_groups.len || user->as_uid.len || user->as_extra.len))
        return "impersonating a group, a uid or extras needs a user to impersonate (--as)";
    if (user->exec.is_set && user->auth_provider.is_set)
        return "exec cannot go with auth-provider";
    return NULL;
}

static bool load_pem(struct arena *arena, const char *setting, struct str file, struct str *data,
                     struct err *err)
{
    if (file.len == 0)
        return true;
    if (data->len)
        return err_set(err, ERR_CONFIG, "%s cannot go with %s-data", setting, setting);
    if (!file_read(arena, file, PEM_MAX_BYTES, data, err))
        return err_wrap(err, "reading %s %.*s", setting, STR_ARG(file));
    /* Nothing would pass for "not set", and an empty CA file must not bring in the system's. */
    return data->len || err_set(err, ERR_CONFIG, "%s %.*s is empty", setting, STR_ARG(file));
}

static bool load_files(struct arena *arena, struct kube_target *target, struct err *err)
{
    struct cluster_config *cluster = &target->cluster;
    struct user_config *user = &target->user;
    if (!load_pem(arena, "certificate-authority", cluster->ca_file, &cluster->ca_data, err) ||
        !load_pem(arena, "client-certificate", user->certificate_file, &user->certificate_data,
                  err))
        return false;
    if (user->certificate_data.len)
        return load_pem(arena, "client-key", user->key_file, &user->key_data, err);
    user->key_data = (struct str){0};
    return true;
}

static void drop_credentials(struct user_config *user)
{
    *user = (struct user_config){
        .as = user->as,
        .as_uid = user->as_uid,
        .as_groups = user->as_groups,
        .as_extra = user->as_extra,
    };
}

/* In Go, "name:password@" in a URL beats any token, and goes even to a plain http server. */
static void adopt_userinfo(struct arena *arena, struct str userinfo, struct user_config *user)
{
    str_cut(userinfo, ':', &user->username, &user->password);
    user->username = url_unescape(arena, user->username);
    user->password = url_unescape(arena, user->password);
    user->token = user->token_file = (struct str){0};
}

bool target_resolve(struct arena *arena, const struct kubeconfig *config,
                    const struct connection_flags *flags, struct kube_target *target,
                    struct err *err)
{
    *target = (struct kube_target){.flags = flags};
    if (!pick_entries(arena, config, target, err))
        return false;
    fill_in_defaults(arena, target);
    override_cluster(&target->cluster, &flags->cluster);
    override_user(&target->user, &flags->user);
    if (target->cluster.server.len == 0)
        return explain_no_server(arena, config, target, err);
    if (!parse_server(arena, target, err))
        return false;

    const char *conflict = find_conflict(target);
    if (conflict)
        err_record(err, ERR_CONFIG, "%s", conflict);
    if (conflict || !load_files(arena, target, err))
        return err_wrap(err, "configuring the connection to %s", target->server.ptr);
    if (!target->is_tls)
        drop_credentials(&target->user);
    if (target->url.userinfo.len)
        adopt_userinfo(arena, target->url.userinfo, &target->user);
    return true;
}
