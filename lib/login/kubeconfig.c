#include "login/kubeconfig.h"

#include "base/map.h"
#include "codec/base64.h"
#include "codec/yaml.h"
#include "sys/file.h"
#include "sys/process.h"

enum setting_type {
    SETTING_TEXT,      /* struct str */
    SETTING_PATH,      /* struct str, from the file's folder */
    SETTING_COMMAND,   /* the same, if it has a '/' */
    SETTING_DATA,      /* struct str, from base64 */
    SETTING_BOOL,      /* bool */
    SETTING_BLOCK,     /* bool: the object is there */
    SETTING_TEXTS,     /* str_list */
    SETTING_VARIABLES, /* pair_list, from a list of name and value */
    SETTING_MULTIMAP,  /* pair_list, from an object of lists */
    SETTING_LIST,      /* const struct doc * */
};

static const enum doc_type doc_types[] = {
    [SETTING_TEXT] = DOC_STRING, [SETTING_PATH] = DOC_STRING,     [SETTING_COMMAND] = DOC_STRING,
    [SETTING_DATA] = DOC_STRING, [SETTING_BOOL] = DOC_BOOL,       [SETTING_BLOCK] = DOC_OBJECT,
    [SETTING_TEXTS] = DOC_ARRAY, [SETTING_VARIABLES] = DOC_ARRAY, [SETTING_MULTIMAP] = DOC_OBJECT,
    [SETTING_LIST] = DOC_ARRAY,
};

struct setting {
    const char *path;
    enum setting_type type;
    size_t offset;
};

#define AT(member) offsetof(struct kubeconfig_entry, member)

static const struct setting cluster_settings[] = {
    {"server", SETTING_TEXT, AT(cluster.server)},
    {"certificate-authority", SETTING_PATH, AT(cluster.ca_file)},
    {"certificate-authority-data", SETTING_DATA, AT(cluster.ca_data)},
    {"insecure-skip-tls-verify", SETTING_BOOL, AT(cluster.insecure)},
    {"tls-server-name", SETTING_TEXT, AT(cluster.tls_server_name)},
    {"proxy-url", SETTING_TEXT, AT(cluster.proxy_url)},
    {"disable-compression", SETTING_BOOL, AT(cluster.disable_compression)},
    {"extensions", SETTING_LIST, AT(cluster.extensions)},
};

static const struct setting user_settings[] = {
    {"token", SETTING_TEXT, AT(user.token)},
    {"tokenFile", SETTING_PATH, AT(user.token_file)},
    {"client-certificate", SETTING_PATH, AT(user.certificate_file)},
    {"client-certificate-data", SETTING_DATA, AT(user.certificate_data)},
    {"client-key", SETTING_PATH, AT(user.key_file)},
    {"client-key-data", SETTING_DATA, AT(user.key_data)},
    {"username", SETTING_TEXT, AT(user.username)},
    {"password", SETTING_TEXT, AT(user.password)},
    {"as", SETTING_TEXT, AT(user.as)},
    {"as-uid", SETTING_TEXT, AT(user.as_uid)},
    {"as-groups", SETTING_TEXTS, AT(user.as_groups)},
    {"as-user-extra", SETTING_MULTIMAP, AT(user.as_extra)},
    {"exec", SETTING_BLOCK, AT(user.exec.is_set)},
    {"exec.apiVersion", SETTING_TEXT, AT(user.exec.api_version)},
    {"exec.command", SETTING_COMMAND, AT(user.exec.command)},
    {"exec.args", SETTING_TEXTS, AT(user.exec.args)},
    {"exec.env", SETTING_VARIABLES, AT(user.exec.env)},
    {"exec.installHint", SETTING_TEXT, AT(user.exec.install_hint)},
    {"exec.provideClusterInfo", SETTING_BOOL, AT(user.exec.provide_cluster_info)},
    {"exec.interactiveMode", SETTING_TEXT, AT(user.exec.interactive_mode)},
    {"auth-provider", SETTING_BLOCK, AT(user.auth_provider.is_set)},
    {"auth-provider.name", SETTING_TEXT, AT(user.auth_provider.name)},
    {"auth-provider.config.idp-issuer-url", SETTING_TEXT, AT(user.auth_provider.issuer_url)},
    {"auth-provider.config.client-id", SETTING_TEXT, AT(user.auth_provider.client_id)},
    {"auth-provider.config.id-token", SETTING_TEXT, AT(user.auth_provider.id_token)},
};

static const struct setting context_settings[] = {
    {"cluster", SETTING_TEXT, AT(context.cluster)},
    {"user", SETTING_TEXT, AT(context.user)},
    {"namespace", SETTING_TEXT, AT(context.namespace)},
};

static const struct section {
    const char *list_key, *noun;
    VEC(const struct setting) settings;
} sections[] = {
    [KUBECONFIG_CLUSTERS] = {"clusters", "cluster", {cluster_settings, COUNT_OF(cluster_settings)}},
    [KUBECONFIG_USERS] = {"users", "user", {user_settings, COUNT_OF(user_settings)}},
    [KUBECONFIG_CONTEXTS] = {"contexts", "context", {context_settings, COUNT_OF(context_settings)}},
};

struct reader {
    struct arena *arena;
    struct str path;
    struct err *err;
};

const char *kubeconfig_entry_noun(enum kubeconfig_section section)
{
    return sections[section].noun;
}

/* Types are as strict as kubectl's, and null is as good as absent. */
static bool check_type(const struct doc *value, enum doc_type type, const char *what,
                       struct err *err)
{
    if (doc_type(value) == DOC_NULL || value->type == type)
        return true;
    return err_set(err, ERR_CONFIG, "%s must be %s, not %s", what, doc_type_name(type),
                   doc_type_name(value->type));
}

static bool read_text(const struct doc *object, const char *key, struct str *out, struct err *err)
{
    *out = doc_text_at(object, key);
    return check_type(doc_get(object, key), DOC_STRING, key, err);
}

static bool read_texts(const struct reader *reader, const struct doc *array, str_list *out)
{
    DOC_FOR_EACH (element, array) {
        if (!check_type(element, DOC_STRING, "each entry", reader->err))
            return false;
        VEC_PUSH(reader->arena, out, doc_text(element));
    }
    return true;
}

static bool read_variables(const struct reader *reader, const struct doc *array, pair_list *out)
{
    DOC_FOR_EACH (element, array) {
        struct pair *variable = VEC_PUSH(reader->arena, out, (struct pair){0});
        if (!check_type(element, DOC_OBJECT, "each entry", reader->err) ||
            !read_text(element, "name", &variable->key, reader->err) ||
            !read_text(element, "value", &variable->value, reader->err))
            return false;
    }
    return true;
}

static bool read_multimap(const struct reader *reader, const struct doc *object, pair_list *out)
{
    DOC_FOR_EACH (member, object) {
        str_list values = {0};
        if (!check_type(member, DOC_ARRAY, "each value", reader->err) ||
            !read_texts(reader, member, &values))
            return false;
        FOR_EACH (const struct str, value, values)
            VEC_PUSH(reader->arena, out, (struct pair){member->key, *value});
    }
    return true;
}

static bool store(const struct reader *reader, enum setting_type type, const struct doc *value,
                  void *member)
{
    struct str text = doc_text(value);
    switch (type) {
    case SETTING_TEXT:
    case SETTING_PATH:
    case SETTING_COMMAND:
        if (type == SETTING_PATH || (type == SETTING_COMMAND && str_has_any_of(text, "/")))
            text = path_beside(reader->arena, reader->path, text);
        *(struct str *)member = text;
        return true;
    case SETTING_DATA:
        return base64_decode(reader->arena, text, BASE64_STANDARD, member) ||
               err_set(reader->err, ERR_CONFIG, "not valid base64");
    case SETTING_BOOL:
    case SETTING_BLOCK:
        *(bool *)member = type == SETTING_BLOCK || doc_is_true(value);
        return true;
    case SETTING_TEXTS:
        return read_texts(reader, value, member);
    case SETTING_VARIABLES:
        return read_variables(reader, value, member);
    case SETTING_MULTIMAP:
        return read_multimap(reader, value, member);
    case SETTING_LIST:
        *(const struct doc **)member = value;
        return true;
    }
    return false;
}

static bool read_settings(const struct reader *reader, const struct section *section,
                          const struct doc *body, struct kubeconfig_entry *entry)
{
    if (!check_type(body, DOC_OBJECT, section->noun, reader->err))
        return false;
    FOR_EACH (const struct setting, setting, section->settings) {
        const struct doc *value = doc_get(body, setting->path);
        if (!check_type(value, doc_types[setting->type], setting->path, reader->err))
            return false;
        if (value && !store(reader, setting->type, value, (char *)entry + setting->offset))
            return err_wrap(reader->err, "%s", setting->path);
    }
    return true;
}

static bool read_entry(const struct reader *reader, const struct section *section,
                       const struct doc *item, struct map *names, struct kubeconfig_entry *entry)
{
    struct err *err = reader->err;
    if (!check_type(item, DOC_OBJECT, "each entry", err) ||
        !read_text(item, "name", &entry->name, err))
        return err_wrap(err, "%s", section->list_key);
    if (map_put(names, entry->name, entry))
        return err_set(err, ERR_CONFIG, "two %s are named \"%.*s\"", section->list_key,
                       STR_ARG(entry->name));
    return read_settings(reader, section, doc_get(item, section->noun), entry) ||
           err_wrap(err, "%s \"%.*s\"", section->noun, STR_ARG(entry->name));
}

/* Entries are only ever appended: the first of a name is the one that is found. */
static bool read_section(const struct reader *reader, enum kubeconfig_section which,
                         const struct doc *root, struct kubeconfig *config)
{
    const struct section *section = &sections[which];
    const struct doc *list = doc_get(root, section->list_key);
    if (!check_type(list, DOC_ARRAY, section->list_key, reader->err))
        return false;

    bool ok = true;
    struct map names = {0};
    for (const struct doc *item = doc_first(list); ok && item; item = item->next) {
        struct kubeconfig_entry *entry =
            VEC_PUSH(reader->arena, &config->sections[which], (struct kubeconfig_entry){0});
        entry->file = reader->path;
        ok = read_entry(reader, section, item, &names, entry);
    }
    map_free(&names);
    return ok;
}

bool kubeconfig_merge(struct arena *arena, struct str path, struct str text,
                      struct kubeconfig *config, struct err *err)
{
    const struct doc *root;
    struct str api_version, kind, current;
    if (!yaml_parse(arena, text, &root, err) || !check_type(root, DOC_OBJECT, "it", err) ||
        !read_text(root, "apiVersion", &api_version, err) || !read_text(root, "kind", &kind, err) ||
        !read_text(root, "current-context", &current, err))
        return false;
    if ((api_version.len && !str_is(api_version, "v1")) || (kind.len && !str_is(kind, "Config")))
        return err_set(err, ERR_CONFIG,
                       "it is no kubeconfig, which has kind Config and apiVersion v1");

    config->current_context = str_or(config->current_context, current);
    struct reader reader = {arena, path, err};
    for (enum kubeconfig_section section = 0; section < KUBECONFIG_SECTION_COUNT; section++)
        if (!read_section(&reader, section, root, config))
            return false;
    return true;
}

static str_list default_paths(struct arena *arena)
{
    struct str list = process_env("KUBECONFIG"), home = process_env("HOME");
    if (list.len)
        return str_split(arena, list, ':');
    str_list paths = {0};
    if (home.len)
        str_list_add(arena, &paths, "%s/.kube/config", home.ptr);
    return paths;
}

bool kubeconfig_load(struct arena *arena, struct str explicit_path, struct kubeconfig *config,
                     struct err *err)
{
    *config = (struct kubeconfig){0};
    str_list paths = explicit_path.len ? (str_list){&explicit_path, 1} : default_paths(arena);
    FOR_EACH (const struct str, path, paths) {
        struct str text;
        if (file_read(arena, *path, KUBECONFIG_MAX_BYTES, &text, err) &&
            kubeconfig_merge(arena, *path, text, config, err))
            continue;
        if (explicit_path.len || err->kind != ERR_ABSENT)
            return err_wrap(err, "reading kubeconfig %.*s", STR_ARG(*path));
    }
    return true;
}

const struct kubeconfig_entry *kubeconfig_find(const struct kubeconfig *config,
                                               enum kubeconfig_section section, struct str name)
{
    FOR_EACH (const struct kubeconfig_entry, entry, config->sections[section])
        if (str_equal(entry->name, name))
            return entry;
    return NULL;
}
