#include "login/kuberc.h"

#include "codec/yaml.h"
#include "sys/file.h"
#include "sys/process.h"

#define KUBERC_MAX_BYTES MIB
#define GROUP "kubectl.config.k8s.io/"
#define POLICY "credentialPluginPolicy"
#define ALLOWLIST "credentialPluginAllowlist"

/* All up to the next line that starts with "---". */
static struct str take_document(struct str *text)
{
    struct str all = *text, line;
    while (text->len) {
        size_t len = all.len - text->len;
        str_cut(*text, '\n', &line, text);
        if (str_starts_with(line, STR("---")))
            return str_slice(all, 0, len);
    }
    return all;
}

static bool has_version(const struct doc *document, const char *version)
{
    return str_is(doc_text_at(document, "apiVersion"), version);
}

/* The first of a known version, even behind a malformed document. NULL if the text is empty. */
static bool find_preference(struct arena *arena, struct str text, const struct doc **found,
                            struct err *err)
{
    bool is_empty = true;
    while (text.len) {
        struct str document = take_document(&text);
        is_empty &= str_trim(document).len == 0;
        if (yaml_parse(arena, document, found, err) &&
            str_is(doc_text_at(*found, "kind"), "Preference") &&
            (has_version(*found, GROUP "v1beta1") || has_version(*found, GROUP "v1alpha1")))
            return true;
    }
    *found = NULL;
    return is_empty || err_set(err, ERR_DECODE, "it holds no valid Preference of " GROUP "v1beta1");
}

/* kubectl 1.35 calls the command "name". */
static bool read_entry(struct arena *arena, const struct doc *entry, str_list *allowlist,
                       struct err *err)
{
    struct str name = doc_text_at(entry, "name");
    struct str command = str_or(doc_text_at(entry, "command"), name);
    if (command.len == 0)
        return err_set(err, ERR_CONFIG, "an entry has no command");
    if (name.len && !str_equal(name, command))
        return err_set(err, ERR_CONFIG, "an entry has both a name and another command");
    struct str clean = path_clean(arena, command);
    if (!str_equal(clean, command))
        return err_set(err, ERR_CONFIG, "\"%.*s\" must be written \"%.*s\"", STR_ARG(command),
                       STR_ARG(clean));
    VEC_PUSH(arena, allowlist, command);
    return true;
}

static bool read_policy(struct arena *arena, const struct doc *preference,
                        struct plugin_policy *policy, struct err *err)
{
    const struct doc *given = doc_get(preference, POLICY), *list = doc_get(preference, ALLOWLIST);
    struct str name = doc_text(given);
    bool has_list = str_is(name, "Allowlist");
    policy->is_restricted = has_list || str_is(name, "DenyAll");
    if (doc_is_container(given) ||
        (name.len && !policy->is_restricted && !str_is(name, "AllowAll")))
        return err_set(err, ERR_CONFIG, POLICY " must be AllowAll, DenyAll or Allowlist");
    if (!has_list)
        return !list || err_set(err, ERR_CONFIG, ALLOWLIST " needs " POLICY ": Allowlist");
    if (doc_type(list) != DOC_ARRAY || !doc_first(list))
        return err_set(err, ERR_CONFIG, "the policy Allowlist needs entries in " ALLOWLIST);
    DOC_FOR_EACH (entry, list)
        if (!read_entry(arena, entry, &policy->allowlist, err))
            return err_wrap(err, ALLOWLIST);
    return true;
}

bool kuberc_parse(struct arena *arena, struct str text, struct plugin_policy *policy,
                  struct err *err)
{
    const struct doc *preference;
    if (!find_preference(arena, text, &preference, err))
        return false;
    /* The alpha version has no policy. */
    return !has_version(preference, GROUP "v1beta1") || read_policy(arena, preference, policy, err);
}

static bool is_turned_off(void)
{
    return str_is(process_env("KUBERC"), "off") ||
           str_equal_ignoring_case(process_env("KUBECTL_KUBERC"), STR("false"));
}

bool kuberc_load(struct arena *arena, struct str explicit_path, struct plugin_policy *policy,
                 struct err *err)
{
    *policy = (struct plugin_policy){0};
    if (is_turned_off())
        return explicit_path.len == 0 ||
               err_set(err, ERR_USAGE,
                       "--kuberc cannot go with KUBERC=off or KUBECTL_KUBERC=false");

    struct str named = str_or(explicit_path, process_env("KUBERC")), home = process_env("HOME");
    policy->file =
        str_or(named, str_format(arena, "%.*s%s.kube/kuberc", STR_ARG(home), home.len ? "/" : ""));
    struct str text;
    if (file_read(arena, policy->file, KUBERC_MAX_BYTES, &text, err) &&
        kuberc_parse(arena, text, policy, err))
        return true;
    if (err->kind != ERR_CONFIG && named.len == 0) {
        if (err->kind != ERR_ABSENT)
            policy->why_not_read = str_copy(arena, str_from(err->text));
        return true;
    }
    return err_wrap(err, "reading kuberc %.*s", STR_ARG(policy->file));
}

/* Paths are compared as text, so a link to an allowed program is not allowed. */
static bool is_listed(struct arena *arena, str_list allowlist, struct str command, struct str file)
{
    /* Go runs nothing that a relative folder of PATH leads to. */
    if (file.len && file.ptr[0] != '/')
        return false;
    FOR_EACH (const struct str, entry, allowlist)
        if (str_equal(*entry, command) ||
            (file.len && str_equal(process_find(arena, *entry), file)))
            return true;
    return false;
}

bool plugin_policy_admit(struct arena *arena, const struct plugin_policy *policy,
                         struct str *command, struct err *err)
{
    if (!policy->is_restricted)
        return true;
    struct str name = str_has_any_of(*command, "/") ? path_absolute(arena, *command) : *command;
    struct str file = process_find(arena, name);
    *command = str_or(file, name);
    if (is_listed(arena, policy->allowlist, name, file))
        return true;

    err_record(err, ERR_CONFIG, "it is not allowed by kuberc %.*s", STR_ARG(policy->file));
    if (policy->allowlist.len == 0)
        return err_hint(err, "its " POLICY " is DenyAll");
    return err_hint(err, "if you trust %.*s, add it to " ALLOWLIST, STR_ARG(*command));
}
