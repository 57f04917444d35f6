/* CEL's grammar and macros, by recursive descent. */
#include "cel/cel.h"
#include "cel/checker.h"
#include "cel/scanner.h"

#define OPERANDS(...)                                                                              \
    ((cel_operands){(const struct cel_expr *[]){__VA_ARGS__},                                      \
                    COUNT_OF(((const struct cel_expr *[]){__VA_ARGS__}))})

/* From the loosest to the tightest. A token comes before any that it starts with. */
static const char *const binary_operators[][8] = {
    {"==", "!=", "<=", ">=", "<", ">", "in"},
    {"+", "-"},
    {"*", "/", "%"},
};

static const struct {
    const char *name;
    enum cel_form form;
} comprehensions[] = {
    {"all", CEL_ALL},       {"exists", CEL_EXISTS}, {"exists_one", CEL_EXISTS_ONE},
    {"filter", CEL_FILTER}, {"map", CEL_TRANSFORM},
};

struct parser {
    struct arena *arena;
    struct cel_checker checker;
    struct str rest;
    str_list scope;                    /* the names of the variables, by slot */
    const struct cel_expr *last_field; /* the latest a.b, since has() takes no a['b'] */
    int depth;
    struct str failure;
};

/* It drops the rest of the text, so that every caller soon returns. */
static const struct cel_expr *give_up(struct parser *parser, struct str reason)
{
    parser->failure = str_or(parser->failure, reason);
    parser->rest = (struct str){0};
    return cel_check_literal(&parser->checker, cel_unknown(reason));
}

#define NOT_UNDERSTOOD STR("its syntax is not understood")

static bool take(struct parser *parser, const char *token)
{
    return cel_take(&parser->rest, token);
}

static void expect(struct parser *parser, const char *token)
{
    if (!take(parser, token))
        give_up(parser, NOT_UNDERSTOOD);
}

static struct str expect_name(struct parser *parser)
{
    struct str name = cel_take_name(&parser->rest);
    if (name.len == 0)
        give_up(parser, NOT_UNDERSTOOD);
    return name;
}

static const struct cel_expr *call(struct parser *parser, const char *name, cel_operands arguments)
{
    return cel_check_call(&parser->checker, str_from(name), arguments);
}

static const struct cel_expr *parse_expression(struct parser *parser);

/* From after the opening parenthesis. The receiver may be NULL. */
static const struct cel_expr *parse_call(struct parser *parser, struct str name,
                                         const struct cel_expr *receiver)
{
    cel_operands arguments = {0};
    if (receiver) {
        name = str_format(parser->arena, ".%.*s", STR_ARG(name));
        VEC_PUSH(parser->arena, &arguments, receiver);
    }
    if (!take(parser, ")")) {
        do
            VEC_PUSH(parser->arena, &arguments, parse_expression(parser));
        while (take(parser, ","));
        expect(parser, ")");
    }
    return cel_check_call(&parser->checker, name, arguments);
}

/* "x, body)" after a range, or "x, value, body)" without one. */
static const struct cel_expr *parse_macro(struct parser *parser, enum cel_form form,
                                          const struct cel_expr *source)
{
    struct str name = expect_name(parser);
    expect(parser, ",");
    if (!source) {
        source = parse_expression(parser);
        expect(parser, ",");
    }
    VEC_PUSH(parser->arena, &parser->scope, name);
    const struct cel_expr *body = parse_expression(parser);
    size_t slot = --parser->scope.len;
    expect(parser, ")");
    return cel_check(&parser->checker, form, OPERANDS(source, body), slot);
}

/* has(a.b) is a.?b.hasValue(). */
static const struct cel_expr *parse_has(struct parser *parser)
{
    const struct cel_expr *field = parse_expression(parser);
    expect(parser, ")");
    if (field != parser->last_field || field->form != CEL_CALL)
        return give_up(parser, NOT_UNDERSTOOD);
    return call(parser, ".hasValue", OPERANDS(call(parser, "[?]", field->operands)));
}

static const struct cel_expr *parse_list(struct parser *parser)
{
    cel_operands items = {0};
    while (!take(parser, "]")) {
        VEC_PUSH(parser->arena, &items, parse_expression(parser));
        if (!take(parser, ",")) {
            expect(parser, "]");
            break;
        }
    }
    return cel_check(&parser->checker, CEL_LIST_OF, items, 0);
}

static const struct cel_expr *parse_primary(struct parser *parser)
{
    struct cel_value literal;
    if (cel_take_literal(parser->arena, &parser->rest, &literal))
        return cel_check_literal(&parser->checker, literal);
    if (take(parser, "["))
        return parse_list(parser);
    if (take(parser, "(")) {
        const struct cel_expr *inner = parse_expression(parser);
        expect(parser, ")");
        return inner;
    }

    struct str name = expect_name(parser);
    if (take(parser, "("))
        return str_is(name, "has") ? parse_has(parser) : parse_call(parser, name, NULL);
    struct str rest = parser->rest;
    if (str_is(name, "cel") && take(parser, ".") && take(parser, "bind") && take(parser, "("))
        return parse_macro(parser, CEL_BIND, NULL);
    parser->rest = rest;
    for (size_t slot = parser->scope.len; slot-- > 0;)
        if (str_equal(parser->scope.items[slot], name))
            return cel_check(&parser->checker, CEL_VARIABLE, (cel_operands){0}, slot);
    struct str reason = str_format(parser->arena, "the name %.*s is not known", STR_ARG(name));
    return cel_check_literal(&parser->checker, cel_unknown(reason));
}

/* From after the dot. */
static const struct cel_expr *parse_selection(struct parser *parser, const struct cel_expr *object)
{
    bool is_optional = take(parser, "?");
    struct str name = expect_name(parser);
    if (is_optional || !take(parser, "(")) {
        const struct cel_expr *key = cel_check_literal(&parser->checker, cel_string(name));
        const struct cel_expr *field =
            call(parser, is_optional ? "[?]" : "[]", OPERANDS(object, key));
        parser->last_field = is_optional ? NULL : field;
        return field;
    }
    for (size_t i = 0; i < COUNT_OF(comprehensions); i++)
        if (str_is(name, comprehensions[i].name))
            return parse_macro(parser, comprehensions[i].form, object);
    return parse_call(parser, name, object);
}

static const struct cel_expr *parse_member(struct parser *parser)
{
    const struct cel_expr *object = parse_primary(parser);
    for (;;) {
        if (take(parser, ".")) {
            object = parse_selection(parser, object);
        } else if (take(parser, "[")) {
            const char *lookup = take(parser, "?") ? "[?]" : "[]";
            const struct cel_expr *key = parse_expression(parser);
            expect(parser, "]");
            object = call(parser, lookup, OPERANDS(object, key));
        } else {
            return object;
        }
    }
}

/* CEL drops pairs of a sign before it looks at the operand. */
static const struct cel_expr *parse_unary(struct parser *parser)
{
    const char *sign = take(parser, "!") ? "!" : take(parser, "-") ? "-" : NULL;
    bool is_odd = sign != NULL;
    while (sign && take(parser, sign))
        is_odd = !is_odd;
    const struct cel_expr *operand = parse_member(parser);
    return is_odd ? call(parser, sign, OPERANDS(operand)) : operand;
}

static const struct cel_expr *parse_binary(struct parser *parser, size_t level)
{
    if (level == COUNT_OF(binary_operators))
        return parse_unary(parser);
    const struct cel_expr *left = parse_binary(parser, level + 1);
    for (;;) {
        const char *const *token = binary_operators[level];
        while (*token && !take(parser, *token))
            token++;
        if (!*token)
            return left;
        const struct cel_expr *right = parse_binary(parser, level + 1);
        left = call(parser, *token, OPERANDS(left, right));
    }
}

/* One node for a whole chain, which may list hundreds of UUIDs. */
static const struct cel_expr *parse_logic(struct parser *parser, enum cel_form form)
{
    cel_operands operands = {0};
    do
        VEC_PUSH(parser->arena, &operands,
                 form == CEL_OR ? parse_logic(parser, CEL_AND) : parse_binary(parser, 0));
    while (take(parser, form == CEL_OR ? "||" : "&&"));
    return operands.len == 1 ? operands.items[0] : cel_check(&parser->checker, form, operands, 0);
}

static const struct cel_expr *parse_expression(struct parser *parser)
{
    if (parser->depth == CEL_MAX_DEPTH)
        return give_up(parser, STR("it is nested too deeply"));
    parser->depth++;
    const struct cel_expr *expr = parse_logic(parser, CEL_OR);
    if (take(parser, "?")) {
        const struct cel_expr *if_true = parse_logic(parser, CEL_OR);
        expect(parser, ":");
        const struct cel_expr *if_false = parse_expression(parser);
        expr = call(parser, "?:", OPERANDS(expr, if_true, if_false));
    }
    parser->depth--;
    return expr;
}

struct cel_program cel_compile(struct arena *arena, struct str expression, const char *variable)
{
    struct parser parser = {arena, {.budget = {arena, CEL_MAX_STEPS}}, .rest = expression};
    VEC_PUSH(arena, &parser.scope, str_from(variable));
    if (expression.len > CEL_MAX_BYTES)
        give_up(&parser, STR("it is too long"));
    const struct cel_expr *root = parse_expression(&parser);
    if (parser.failure.len || !cel_is_at_end(&parser.rest))
        root = give_up(&parser, str_or(parser.failure, NOT_UNDERSTOOD));
    return (struct cel_program){root, parser.checker.doubt};
}
