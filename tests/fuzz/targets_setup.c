/* Targets for what is read before the first request: the command line, kubeconfigs, credentials. */
#include "cli/arguments.h"
#include "cmd/commands.h"
#include "login/endpoint.h"
#include "login/exec_plugin.h"
#include "login/kuberc.h"
#include "login/oidc.h"
#include "login/proxy.h"
#include "model/selector.h"
#include "tests/fuzz/fuzz.h"

static void require_safe_access(struct arena *arena, struct prometheus_flags flags)
{
    struct prometheus_access access;
    flags.token_file = STR("");
    if (!prometheus_access_parse(arena, &flags, &access, &(struct err){0}))
        return;
    REQUIRE(!str_has_any_of(access.parameters, "/?# \r\n"));
    REQUIRE(!access.service.name.len || !str_contains(access.prefix, STR("..")));
    FOR_EACH (const struct str, header, access.headers)
        REQUIRE(!str_has_any_of(*header, "\r\n"));
}

/* One word a line. */
void fuzz_arguments(struct arena *arena, struct str input)
{
    str_list words = str_split(arena, input, '\n');
    FOR_EACH (struct str, word, words)
        *word = str_from(str_copy(arena, *word).ptr);

    struct options options = {.commands = all_commands};
    struct err err = {0};
    if (arguments_parse(arena, words, &options, &err))
        REQUIRE((options.command || options.wants_help) && options.source.qps >= 0 &&
                options.source.burst >= 0 && options.source.request_timeout_ms >= 0);
    else
        REQUIRE(err.kind == ERR_USAGE && err.text[0]);
    require_safe_access(arena, options.source.usage.prometheus);

    struct options skimmed = {.commands = all_commands};
    arguments_skim(arena, words, &skimmed);
    REQUIRE(skimmed.command);
}

void fuzz_selector(struct arena *arena, struct str input)
{
    selector requirements = {0};
    if (!selector_parse(arena, input, &requirements, &(struct err){0}))
        return;
    struct pair labels[] = {{STR("a"), STR("b")}, {STR("j"), STR("2")}};
    pair_list some = {labels, COUNT_OF(labels)};
    bool all_hold = true;
    FOR_EACH (const struct requirement, requirement, requirements) {
        REQUIRE(requirement->key.len && !str_has_any_of(requirement->key, " ,()=!<>"));
        all_hold &= requirement_holds(requirement, some);
    }
    REQUIRE(selector_matches(requirements, some) == all_hold);
}

static void forget_files(struct kubeconfig *config)
{
    FOR_EACH (struct kubeconfig_entry, entry, config->sections[KUBECONFIG_CLUSTERS])
        entry->cluster.ca_file = STR("");
    FOR_EACH (struct kubeconfig_entry, entry, config->sections[KUBECONFIG_USERS])
        entry->user.certificate_file = entry->user.key_file = entry->user.token_file = STR("");
}

static void require_sound_policy(struct arena *arena, struct str kuberc)
{
    struct plugin_policy policy = {0};
    struct err err;
    if (kuberc_parse(arena, kuberc, &policy, &err))
        REQUIRE(policy.is_restricted || policy.allowlist.len == 0);
    else
        REQUIRE(err.kind == ERR_DECODE || err.kind == ERR_CONFIG);
}

static void require_no_secret_but_the_urls(struct arena *arena, const struct kube_target *target)
{
    const struct user_config *user = &target->user;
    struct str name, password;
    str_cut(target->url.userinfo, ':', &name, &password);
    REQUIRE(str_equal(user->password, url_unescape(arena, password)));
    REQUIRE(user->token.len == 0 && !user->exec.is_set && !user->auth_provider.is_set);
}

void fuzz_kubeconfig(struct arena *arena, struct str input)
{
    require_sound_policy(arena, input);

    struct kubeconfig config = {0};
    struct connection_flags flags = {0};
    struct kube_target target;
    struct endpoint endpoint;
    struct err err = {0};
    bool ok = kubeconfig_merge(arena, STR("folder/config"), input, &config, &err);
    forget_files(&config);
    ok = ok && target_resolve(arena, &config, &flags, &target, &err) &&
         endpoint_make(arena, &target, "agent", &endpoint, &err) &&
         (!target.user.exec.is_set || exec_plugin_check(&target.user.exec, &err));
    if (!ok) {
        REQUIRE(err.kind && err.text[0]);
        return;
    }
    if (!target.is_tls)
        require_no_secret_but_the_urls(arena, &target);
    REQUIRE(!str_has_any_of(endpoint.base_url, "\r\n "));
    FOR_EACH (const struct str, header, endpoint.headers)
        REQUIRE(!str_has_any_of(*header, "\r\n"));
}

/* Three lines: a server, a proxy, and NO_PROXY. */
void fuzz_url(struct arena *arena, struct str input)
{
    struct str server, rest;
    struct proxy_settings settings = {0};
    str_cut(input, '\n', &server, &rest);
    str_cut(rest, '\n', &settings.https_proxy, &settings.no_proxy);
    settings.http_proxy = settings.https_proxy;

    struct buf escaped = {0};
    url_escape(&escaped, server, "-");
    REQUIRE(!str_has_any_of(buf_finish(&escaped, arena), "/?&#= \r\n"));

    struct url url;
    struct proxy proxy;
    if (!url_parse(server, &url))
        return;
    REQUIRE(url.host.len && !str_has_any_of(url.authority, "/?#@ \r\n"));
    if (proxy_choose(arena, &settings, &url, &proxy, &(struct err){0}) && proxy.url)
        REQUIRE(!str_has_any_of(str_from(proxy.shown), "@"));
}

void fuzz_credential(struct arena *arena, struct str input)
{
    struct credential credential = {0};
    struct err err = {0};
    if (exec_plugin_parse(arena, input, STR("client.authentication.k8s.io/v1"), &credential, &err))
        REQUIRE(credential.token.len || (credential.certificate_pem.len && credential.key_pem.len));
    else
        REQUIRE(err.kind && !str_contains(str_from(err.text), STR("s3cr3t")));
    REQUIRE(oidc_token_expiry(arena, input) == 0 || str_has_any_of(input, "."));
}
