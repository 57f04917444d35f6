#include "model/selector.h"

#include "base/amount.h"

static bool take(struct str *text, struct str token)
{
    *text = str_trim(*text);
    return str_strip_prefix(text, token);
}

static bool is_in_word(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "-_./");
}

static struct str take_word(struct str *text)
{
    *text = str_trim(*text);
    return str_take_while(text, is_in_word);
}

static bool parse_set(struct arena *arena, struct str *text, struct requirement *requirement)
{
    if (!take(text, STR("(")))
        return false;
    do
        VEC_PUSH(arena, &requirement->values, take_word(text));
    while (take(text, STR(",")));
    return take(text, STR(")"));
}

static bool parse_requirement(struct arena *arena, struct str *text,
                              struct requirement *requirement)
{
    static const struct {
        struct str sign;
        enum selector_operator test;
    } comparisons[] = {
        {STR_INIT("=="), SELECT_IN},     {STR_INIT("="), SELECT_IN},
        {STR_INIT("!="), SELECT_NOT_IN}, {STR_INIT(">"), SELECT_GREATER},
        {STR_INIT("<"), SELECT_LESS},
    };
    requirement->test = take(text, STR("!")) ? SELECT_MISSING : SELECT_EXISTS;
    requirement->key = take_word(text);
    if (requirement->key.len == 0 || requirement->test == SELECT_MISSING)
        return requirement->key.len;

    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (!take(text, comparisons[i].sign))
            continue;
        requirement->test = comparisons[i].test;
        struct str value = *VEC_PUSH(arena, &requirement->values, take_word(text));
        return requirement->test < SELECT_GREATER || amount_parse(value).known;
    }
    struct str word = take_word(text);
    if (word.len == 0)
        return true;
    requirement->test = str_is(word, "in") ? SELECT_IN : SELECT_NOT_IN;
    return (str_is(word, "in") || str_is(word, "notin")) && parse_set(arena, text, requirement);
}

bool selector_parse(struct arena *arena, struct str text, selector *out, struct err *err)
{
    struct str rest = str_trim(text);
    bool ok = true;
    for (bool more = rest.len; ok && more; more = take(&rest, STR(",")))
        ok = parse_requirement(arena, &rest, VEC_PUSH(arena, out, (struct requirement){0}));
    if (ok && rest.len == 0)
        return true;
    err_record(err, ERR_USAGE, "\"%.*s\" is not a label selector", STR_ARG(text));
    return err_hint(err,
                    "write key=value, key!=value, key in (a,b), key or !key, joined by commas");
}

bool requirement_holds(const struct requirement *requirement, pair_list labels)
{
    const struct str *value = pairs_find(labels, requirement->key);
    bool is_listed = value && str_list_has(requirement->values, *value);
    bool is_comparable =
        value && requirement->test >= SELECT_GREATER && requirement->values.len == 1;
    struct amount number = is_comparable ? amount_parse(*value) : AMOUNT_UNKNOWN;
    struct amount bound = is_comparable ? amount_parse(requirement->values.items[0]) : number;

    switch (requirement->test) {
    case SELECT_IN:
        return is_listed;
    case SELECT_NOT_IN:
        return !is_listed;
    case SELECT_EXISTS:
        return value;
    case SELECT_MISSING:
        return !value;
    case SELECT_GREATER:
        return amount_exceeds(number, bound);
    case SELECT_LESS:
        return amount_exceeds(bound, number);
    }
    return false;
}

bool selector_matches(selector requirements, pair_list labels)
{
    FOR_EACH (const struct requirement, requirement, requirements)
        if (!requirement_holds(requirement, labels))
            return false;
    return true;
}

static const struct {
    const char *name, *before, *between, *after;
} operators[] = {
    [SELECT_IN] = {"In", "", " in (", ")"},   [SELECT_NOT_IN] = {"NotIn", "", " notin (", ")"},
    [SELECT_EXISTS] = {"Exists", "", "", ""}, [SELECT_MISSING] = {"DoesNotExist", "!", "", ""},
    [SELECT_GREATER] = {"Gt", "", ">", ""},   [SELECT_LESS] = {"Lt", "", "<", ""},
};

/* COUNT_OF(operators) if there is no such one. */
static enum selector_operator operator_of(const struct expression *expression)
{
    enum selector_operator test = 0;
    while (test < COUNT_OF(operators) && !str_is(expression->test, operators[test].name))
        test++;
    return test;
}

static bool all_hold(expression_list expressions, pair_list labels)
{
    FOR_EACH (const struct expression, each, expressions)
        if (!requirement_holds(&(struct requirement){each->key, operator_of(each), each->values},
                               labels))
            return false;
    return true;
}

bool label_selector_matches(const struct label_selector *wanted, pair_list labels)
{
    FOR_EACH (const struct pair, label, wanted->labels) {
        const struct str *value = pairs_find(labels, label->key);
        if (!value || !str_equal(*value, label->value))
            return false;
    }
    return wanted->is_set && all_hold(wanted->expressions, labels);
}

bool label_selector_is_empty(const struct label_selector *wanted)
{
    return wanted->labels.len == 0 && wanted->expressions.len == 0;
}

bool node_selector_matches(const struct node_selector *wanted, const struct node *node)
{
    pair_list fields = {&(struct pair){STR("metadata.name"), node->meta.name}, 1};
    /* An empty term matches nothing. */
    FOR_EACH (const struct node_term, term, wanted->terms)
        if ((term->labels.len || term->fields.len) && all_hold(term->labels, node->meta.labels) &&
            all_hold(term->fields, fields))
            return true;
    return !wanted->is_set;
}

struct str label_selector_text(struct arena *arena, const struct label_selector *wanted)
{
    str_list parts = {0};
    FOR_EACH (const struct pair, label, wanted->labels)
        str_list_add(arena, &parts, "%.*s=%.*s", STR_ARG(label->key), STR_ARG(label->value));
    FOR_EACH (const struct expression, each, wanted->expressions) {
        enum selector_operator test = operator_of(each);
        if (test < COUNT_OF(operators))
            str_list_add(arena, &parts, "%s%.*s%s%s%s", operators[test].before, STR_ARG(each->key),
                         operators[test].between, str_join(arena, each->values, ",").ptr,
                         operators[test].after);
    }
    return str_join(arena, parts, ",");
}
