#include "model/written.h"

#include "codec/position.h"

bool written_check_keys(const struct doc *object, struct err *err)
{
    const struct doc *member = doc_first(object);
    while (member && !member->is_repeated)
        member = member->next;
    if (!member)
        return true;
    err_record(err, ERR_DECODE, "the key \"%.*s\" is repeated", STR_ARG(member->key));
    err_advise(err, "if two objects have run together, part them; in YAML, with a line of ---");
    return position_wrap_line(err, member->line);
}

static bool is_in_kind(char c)
{
    return ascii_is_alphanumeric(c) || c == '-';
}

static bool is_in_version(char c)
{
    return c == ascii_lower(c) && (is_in_kind(c) || c == '.' || c == '/');
}

static bool is_made_of(const struct doc *member, bool (*belongs)(char))
{
    struct str rest = doc_text(member);
    str_take_while(&rest, belongs);
    return !doc_is_container(member) && !rest.len && !str_ends_with(doc_text(member), STR("."));
}

static bool blame(const struct doc *member, const char *problem, struct err *err)
{
    err_record(err, ERR_DECODE, "the %.*s \"%.*s\" %s", STR_ARG(member->key),
               STR_ARG(doc_text(member)), problem);
    return position_wrap_line(err, member->line);
}

bool written_check_type(const struct doc *object, struct err *err)
{
    const struct doc *kind = doc_get(object, "kind"), *version = doc_get(object, "apiVersion");
    if (!is_made_of(kind, is_in_kind))
        return blame(kind, "is not valid", err);
    if (!is_made_of(version, is_in_version))
        return blame(version, "is not valid", err);
    if (!doc_text(kind).len || !doc_text(version).len || !doc_get(object, "spec.containers"))
        return true;

    /* Nothing else in v1 has containers of its own. */
    bool is_pod = str_equal_ignoring_case(doc_text(kind), STR("Pod"));
    if (is_pod == str_is(doc_text(version), "v1"))
        return true;
    return is_pod
               ? blame(version, "is not that of a Pod, which is v1", err)
               : blame(kind, "is not that of an object with containers in v1, which is Pod", err);
}

static bool check_keyword(const struct doc *member, const char *const *keywords, struct err *err)
{
    struct str word = str_trim(doc_text(member));
    str_strip_suffix(&word, STR("."));
    for (; *keywords; keywords++) {
        if (!str_equal_ignoring_case(word, str_from(*keywords)) ||
            str_is(doc_text(member), *keywords))
            continue;
        err_record(err, ERR_DECODE, "the %.*s has to be written \"%s\"", STR_ARG(member->key),
                   *keywords);
        return position_wrap_line(err, member->line);
    }
    return true;
}

/* Only a kubelet writes Ready. The server takes any status for the conditions of others. */
bool written_check_keywords(const struct doc *object, struct err *err)
{
    DOC_FOR_EACH (condition, doc_get(object, "status.conditions")) {
        const struct doc *type = doc_get(condition, "type");
        if (!check_keyword(type, PATTERNS("Ready"), err) ||
            (str_is(doc_text(type), "Ready") &&
             !check_keyword(doc_get(condition, "status"), PATTERNS("True", "False"), err)))
            return false;
    }
    DOC_FOR_EACH (taint, doc_get(object, "spec.taints"))
        if (!check_keyword(doc_get(taint, "effect"),
                           PATTERNS("NoSchedule", "PreferNoSchedule", "NoExecute"), err))
            return false;
    return check_keyword(doc_get(object, "status.phase"),
                         PATTERNS("Pending", "Running", "Succeeded", "Failed"), err);
}

bool written_strip_list(struct str *kind)
{
    size_t len = kind->len - MIN(kind->len, strlen("List"));
    if (!str_equal_ignoring_case(str_after(*kind, len), STR("List")))
        return false;
    kind->len = len;
    return true;
}
