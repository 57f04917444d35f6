#include "cel/checker.h"

#include "cel/cel.h"

static const struct cel_function *const libraries[] = {
    cel_operators,          cel_conversions,      cel_string_functions,
    cel_quantity_functions, cel_semver_functions,
};

#define ILL_TYPED cel_unknown(STR("its types do not agree"))

const struct cel_expr *cel_check_literal(struct cel_checker *checker, struct cel_value value)
{
    if (value.type == CEL_UNKNOWN)
        checker->doubt = str_or(checker->doubt, value.text);
    struct cel_expr *expr = ARENA_NEW(checker->budget.arena, struct cel_expr);
    *expr = (struct cel_expr){CEL_LITERAL, cel_is_failure(value) ? CEL_ANY : value.type,
                              .value = value};
    return expr;
}

/* The operands may be on the caller's stack. */
static const struct cel_expr *keep(struct cel_checker *checker, struct cel_expr parent,
                                   cel_operands operands)
{
    for (size_t i = 0; i < operands.len; i++) {
        VEC_PUSH(checker->budget.arena, &parent.operands, operands.items[i]);
        parent.height = MAX(parent.height, operands.items[i]->height + 1);
    }
    if (parent.height > CEL_MAX_DEPTH)
        return cel_check_literal(checker, cel_unknown(STR("it is nested too deeply")));
    struct cel_expr *expr = ARENA_NEW(checker->budget.arena, struct cel_expr);
    *expr = parent;
    return expr;
}

/* With the types that it had, since dyn(1) may be compared with what 1 may not. */
static const struct cel_expr *fold(struct cel_checker *checker, struct cel_value value,
                                   cel_types types)
{
    if (value.type == CEL_UNKNOWN)
        return cel_check_literal(checker, value);
    return keep(checker, (struct cel_expr){CEL_LITERAL, types, .value = value}, (cel_operands){0});
}

static cel_types common_types(cel_operands operands)
{
    cel_types types = CEL_ANY;
    for (size_t i = 0; i < operands.len; i++)
        types &= operands.items[i]->types;
    return types;
}

static bool are_literals(cel_operands operands)
{
    for (size_t i = 0; i < operands.len; i++)
        if (operands.items[i]->form != CEL_LITERAL || cel_is_failure(operands.items[i]->value))
            return false;
    return true;
}

static const struct cel_function *find_function(struct str name, size_t count)
{
    if (count == 0 || count > CEL_MAX_ARGUMENTS)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        for (const struct cel_function *function = libraries[i]; function->name; function++)
            if (function->parameters[count - 1] &&
                (count == CEL_MAX_ARGUMENTS || !function->parameters[count]) &&
                str_is(name, function->name))
                return function;
    return NULL;
}

const struct cel_expr *cel_check_call(struct cel_checker *checker, struct str name,
                                      cel_operands arguments)
{
    const struct cel_function *function = find_function(name, arguments.len);
    if (!function)
        return cel_check_literal(checker,
                                 cel_unknown(str_format(checker->budget.arena,
                                                        "%.*s() is not evaluated", STR_ARG(name))));
    for (size_t i = 0; i < arguments.len; i++) {
        /* So that a constant pattern is compiled once. */
        if (function->parameters[i] == CEL_REGEX)
            arguments.items[i] =
                cel_check_call(checker, STR("//"), (cel_operands){&arguments.items[i], 1});
        if (!(arguments.items[i]->types & function->parameters[i]))
            return cel_check_literal(checker, ILL_TYPED);
    }
    if (function->is_uniform && !common_types(arguments))
        return cel_check_literal(checker, ILL_TYPED);
    if (!are_literals(arguments))
        return keep(checker, (struct cel_expr){CEL_CALL, function->result, .function = function},
                    arguments);

    struct cel_call call = {function, &checker->budget, .count = arguments.len};
    for (size_t i = 0; i < arguments.len; i++)
        call.args[i] = arguments.items[i]->value;
    return fold(checker, cel_apply(&call), function->result);
}

/* None if its operands are of the wrong types. */
static cel_types types_of(enum cel_form form, cel_operands operands)
{
    if (form == CEL_VARIABLE)
        return CEL_ANY;
    if (form == CEL_LIST_OF)
        return common_types(operands) ? CEL_LIST : 0;
    if (form == CEL_AND || form == CEL_OR)
        return common_types(operands) & CEL_BOOL;
    cel_types range = operands.items[0]->types, body = operands.items[1]->types;
    if (form == CEL_BIND)
        return body;
    if (!(range & (CEL_LIST | CEL_MAP)) || (form != CEL_TRANSFORM && !(body & CEL_BOOL)))
        return 0;
    return form == CEL_FILTER || form == CEL_TRANSFORM ? CEL_LIST : CEL_BOOL;
}

const struct cel_expr *cel_check(struct cel_checker *checker, enum cel_form form,
                                 cel_operands operands, size_t slot)
{
    cel_types types = types_of(form, operands);
    if (!types)
        return cel_check_literal(checker, ILL_TYPED);
    if (form != CEL_LIST_OF || !are_literals(operands))
        return keep(checker, (struct cel_expr){form, types, .slot = slot}, operands);

    cel_list list = {0};
    for (size_t i = 0; i < operands.len; i++)
        VEC_PUSH(checker->budget.arena, &list, operands.items[i]->value);
    return cel_check_literal(checker, (struct cel_value){CEL_LIST, .list = list});
}
