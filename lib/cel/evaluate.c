#include "cel/cel.h"
#include "cel/expr.h"

struct evaluation {
    struct cel_budget budget;
    struct cel_value *variables; /* by slot */
};

static struct cel_value evaluate(struct evaluation *run, const struct cel_expr *expr);

static struct cel_value call_function(struct evaluation *run, const struct cel_expr *expr)
{
    struct cel_call call = {expr->function, &run->budget, .count = expr->operands.len};
    for (size_t i = 0; i < call.count; i++)
        call.args[i] = evaluate(run, expr->operands.items[i]);
    return cel_apply(&call);
}

static struct cel_value make_list(struct evaluation *run, const struct cel_expr *expr)
{
    cel_list list = {0};
    for (size_t i = 0; i < expr->operands.len; i++) {
        struct cel_value item = evaluate(run, expr->operands.items[i]);
        if (cel_is_failure(item))
            return item;
        VEC_PUSH(run->budget.arena, &list, item);
    }
    return (struct cel_value){CEL_LIST, .list = list};
}

static struct cel_value test(struct evaluation *run, const struct cel_expr *expr)
{
    struct cel_value value = evaluate(run, expr);
    return value.type == CEL_BOOL || cel_is_failure(value) ? value : CEL_NO_OVERLOAD;
}

/* Takes an operand into the result of "and" or "or", and tells whether it decides that. One that
 * does outweighs any failure, in either order. An unknown one might have, so it outweighs errors.
 */
static bool decides(struct cel_value *result, struct cel_value operand, bool decisive)
{
    bool is_decisive = operand.type == CEL_BOOL && operand.boolean == decisive;
    if (is_decisive || result->type == CEL_BOOL ||
        (result->type == CEL_ERROR && operand.type == CEL_UNKNOWN))
        *result = operand;
    return is_decisive;
}

static struct cel_value connect_all(struct evaluation *run, const struct cel_expr *expr)
{
    bool decisive = expr->form == CEL_OR;
    struct cel_value result = cel_bool(!decisive);
    for (size_t i = 0; i < expr->operands.len; i++)
        if (decides(&result, test(run, expr->operands.items[i]), decisive))
            break;
    return result;
}

static struct cel_value quantify(struct evaluation *run, const struct cel_expr *expr,
                                 cel_list range)
{
    bool decisive = expr->form == CEL_EXISTS;
    struct cel_value result = cel_bool(!decisive);
    for (size_t i = 0; i < range.len && cel_spend(&run->budget, 1); i++) {
        run->variables[expr->slot] = range.items[i];
        if (decides(&result, test(run, expr->operands.items[1]), decisive))
            break;
    }
    return result;
}

static struct cel_value collect(struct evaluation *run, const struct cel_expr *expr, cel_list range)
{
    const struct cel_expr *body = expr->operands.items[1];
    bool transforms = expr->form == CEL_TRANSFORM;
    cel_list list = {0};
    FOR_EACH (const struct cel_value, item, range) {
        run->variables[expr->slot] = *item;
        struct cel_value value = transforms ? evaluate(run, body) : test(run, body);
        if (cel_is_failure(value))
            return value;
        if (transforms || value.boolean)
            VEC_PUSH(run->budget.arena, &list, transforms ? value : *item);
    }
    return expr->form == CEL_EXISTS_ONE ? cel_bool(list.len == 1)
                                        : (struct cel_value){CEL_LIST, .list = list};
}

/* The keys of a map come in a random order, which a list that is made of them would show. */
static struct cel_value keys_of(struct evaluation *run, const struct cel_expr *expr,
                                const struct cel_map *map)
{
    if (map->is_partial || expr->types == CEL_LIST)
        return cel_unknown(STR("it depends on the keys of a map"));
    if (!cel_spend(&run->budget, map->entries.len))
        return CEL_TOO_COSTLY;
    cel_list keys = {0};
    FOR_EACH (const struct cel_entry, entry, map->entries)
        VEC_PUSH(run->budget.arena, &keys, cel_string(entry->key));
    return (struct cel_value){CEL_LIST, .list = keys};
}

static struct cel_value comprehend(struct evaluation *run, const struct cel_expr *expr)
{
    struct cel_value range = evaluate(run, expr->operands.items[0]);
    if (range.type == CEL_MAP)
        range = keys_of(run, expr, range.map);
    if (range.type != CEL_LIST)
        return cel_is_failure(range) ? range : CEL_NO_OVERLOAD;
    return expr->form == CEL_ALL || expr->form == CEL_EXISTS ? quantify(run, expr, range.list)
                                                             : collect(run, expr, range.list);
}

static struct cel_value evaluate(struct evaluation *run, const struct cel_expr *expr)
{
    if (!cel_spend(&run->budget, 1))
        return CEL_TOO_COSTLY;
    switch (expr->form) {
    case CEL_LITERAL:
        return expr->value;
    case CEL_VARIABLE:
        return run->variables[expr->slot];
    case CEL_CALL:
        return call_function(run, expr);
    case CEL_LIST_OF:
        return make_list(run, expr);
    case CEL_AND:
    case CEL_OR:
        return connect_all(run, expr);
    case CEL_BIND: /* a failure counts only if the variable is read */
        run->variables[expr->slot] = evaluate(run, expr->operands.items[0]);
        return evaluate(run, expr->operands.items[1]);
    default:
        return comprehend(run, expr);
    }
}

struct cel_value cel_evaluate(struct arena *scratch, const struct cel_program *program,
                              struct cel_value variable)
{
    struct cel_value variables[CEL_MAX_DEPTH + 1];
    variables[0] = variable;
    struct evaluation run = {{scratch, CEL_MAX_STEPS}, variables};
    struct cel_value result = evaluate(&run, program->root);
    if (run.budget.steps_left == 0)
        return CEL_TOO_COSTLY;
    /* False and an error pick nothing, and nor does an expression that is refused. */
    bool is_refusal = cel_is_failure(result) || (result.type == CEL_BOOL && !result.boolean);
    return program->doubt.len && !is_refusal ? cel_unknown(program->doubt) : result;
}
