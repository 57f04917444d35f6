/* CEL's operators, and the methods that compare or that open an optional. */
#include "cel/function.h"
#include "cel/semver.h"

#include <math.h>

#define ORDERED (CEL_BOOL | CEL_NUMBER | CEL_STRING)
#define COMPARABLE (CEL_QUANTITY | CEL_SEMVER)
#define ADDABLE (CEL_NUMBER | CEL_STRING | CEL_LIST)
#define CONTAINER (CEL_LIST | CEL_MAP)

#define OUT_OF_SIGHT cel_unknown(STR("it reads a field that is not known"))

static double real_of(struct cel_value number)
{
    return number.type == CEL_INT ? (double)number.integer : number.real;
}

/* -1, 0 or 1, or an error if they have no order. */
static struct cel_value compare(struct cel_value a, struct cel_value b)
{
    if (a.type != b.type && (a.type | b.type) != CEL_NUMBER)
        return CEL_NO_OVERLOAD;
    switch (a.type == b.type ? a.type : CEL_DOUBLE) {
    case CEL_BOOL:
        return cel_int(COMPARE(a.boolean, b.boolean));
    case CEL_INT:
        return cel_int(COMPARE(a.integer, b.integer));
    case CEL_DOUBLE:
        return cel_int(COMPARE(real_of(a), real_of(b)));
    case CEL_STRING:
        return cel_int(COMPARE(str_compare(a.text, b.text), 0));
    case CEL_QUANTITY:
        return cel_int(COMPARE(a.quantity.milli, b.quantity.milli));
    case CEL_SEMVER:
        return cel_int(COMPARE(cel_semver_compare(a.text, b.text), 0));
    default:
        return CEL_NO_OVERLOAD;
    }
}

static bool is_true(struct cel_value value)
{
    return value.type == CEL_BOOL && value.boolean;
}

static struct cel_value equal(struct cel_budget *budget, struct cel_value a, struct cel_value b);

/* Releases of CEL differ in what a list makes of an element that fails to compare. */
static struct cel_value equal_elements(struct cel_budget *budget, struct cel_value a,
                                       struct cel_value b)
{
    struct cel_value same = equal(budget, a, b);
    return same.type == CEL_ERROR ? cel_unknown(STR("it compares lists of mixed types")) : same;
}

static struct cel_value equal(struct cel_budget *budget, struct cel_value a, struct cel_value b)
{
    if (!cel_spend(budget, 1))
        return CEL_TOO_COSTLY;
    if (a.type == CEL_LIST && b.type == CEL_LIST) {
        struct cel_value same = cel_bool(a.list.len == b.list.len);
        for (size_t i = 0; i < a.list.len && is_true(same); i++)
            same = equal_elements(budget, a.list.items[i], b.list.items[i]);
        return same;
    }
    if (a.type == CEL_OPTIONAL && b.type == CEL_OPTIONAL)
        return a.present && b.present ? equal_elements(budget, *a.present, *b.present)
                                      : cel_bool(a.present == b.present);
    /* Kubernetes 1.34 does not take a sum for a quantity here, which is likely to be mended. */
    if ((a.type & b.type & CEL_MAP) || (b.type == CEL_QUANTITY && b.quantity.is_sum))
        return cel_unknown(STR("the equality of maps and of sums is not evaluated"));

    /* CEL's own types are unequal to any other, where those of Kubernetes fail. */
    struct cel_value order = compare(a, b);
    if (order.type == CEL_ERROR)
        return a.type & COMPARABLE ? order : cel_bool(false);
    return cel_bool(order.integer == 0);
}

static struct cel_value is_equal(const struct cel_call *call)
{
    return equal(call->budget, call->args[0], call->args[1]);
}

/* It is true of whatever is not equal, and so of what fails to compare. */
static struct cel_value is_unequal(const struct cel_call *call)
{
    struct cel_value same = is_equal(call);
    return same.type == CEL_UNKNOWN ? same : cel_bool(!is_true(same));
}

static struct cel_value compare_to(const struct cel_call *call)
{
    return compare(call->args[0], call->args[1]);
}

static struct cel_value is_in_order(const struct cel_call *call, int64_t least, int64_t most)
{
    struct cel_value order = compare_to(call);
    return cel_is_failure(order) ? order
                                 : cel_bool(order.integer >= least && order.integer <= most);
}

static struct cel_value is_less(const struct cel_call *call)
{
    return is_in_order(call, -1, -1);
}

static struct cel_value is_at_most(const struct cel_call *call)
{
    return is_in_order(call, -1, 0);
}

static struct cel_value is_at_least(const struct cel_call *call)
{
    return is_in_order(call, 0, 1);
}

static struct cel_value is_greater(const struct cel_call *call)
{
    return is_in_order(call, 1, 1);
}

static struct cel_value integer_result(char sign, int64_t a, int64_t b)
{
    bool divides = sign == '/' || sign == '%';
    if (divides && b == 0)
        return cel_error(STR("division by zero"));
    int64_t result = 0;
    if (sign == '+'   ? __builtin_add_overflow(a, b, &result)
        : sign == '-' ? __builtin_sub_overflow(a, b, &result)
        : sign == '*' ? __builtin_mul_overflow(a, b, &result)
                      : a == INT64_MIN && b == -1)
        return cel_error(STR("integer overflow"));
    return cel_int(!divides ? result : sign == '/' ? a / b : a % b);
}

static struct cel_value real_result(char sign, double a, double b)
{
    double result = sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b;
    return isnan(result) ? cel_unknown(STR("a result is not a number"))
                         : (struct cel_value){CEL_DOUBLE, .real = result};
}

static struct cel_value calculate(const struct cel_call *call)
{
    struct arena *arena = call->budget->arena;
    struct cel_value a = call->args[0], b = call->args[1];
    if (a.type != b.type)
        return CEL_NO_OVERLOAD;
    if (a.type == CEL_INT)
        return integer_result(call->function->name[0], a.integer, b.integer);
    if (a.type == CEL_DOUBLE)
        return real_result(call->function->name[0], a.real, b.real);
    if (a.type == CEL_STRING)
        return cel_string(str_join(arena, (str_list){(struct str[]){a.text, b.text}, 2}, ""));

    cel_list both = {0};
    for (size_t i = 0; i < 2; i++)
        FOR_EACH (const struct cel_value, item, call->args[i].list)
            VEC_PUSH(arena, &both, *item);
    return (struct cel_value){CEL_LIST, .list = both};
}

static struct cel_value negate(const struct cel_call *call)
{
    struct cel_value a = call->args[0];
    return a.type == CEL_INT ? integer_result('*', a.integer, -1) : real_result('*', a.real, -1);
}

static struct cel_value invert(const struct cel_call *call)
{
    return cel_bool(!call->args[0].boolean);
}

static struct cel_value choose(const struct cel_call *call)
{
    return call->args[call->args[0].boolean ? 1 : 2];
}

static struct cel_value is_in(const struct cel_call *call)
{
    struct cel_value item = call->args[0], container = call->args[1];
    if (container.type == CEL_MAP) {
        bool is_found = item.type == CEL_STRING && cel_map_find(container.map, item.text);
        return !is_found && container.map->is_partial ? OUT_OF_SIGHT : cel_bool(is_found);
    }
    FOR_EACH (const struct cel_value, element, container.list) {
        struct cel_value same = equal_elements(call->budget, item, *element);
        if (same.type == CEL_UNKNOWN || same.boolean)
            return same;
    }
    return cel_bool(false);
}

/* An optional, unless it fails. */
static struct cel_value look_up(const struct cel_call *call)
{
    struct cel_value container = call->args[0], key = call->args[1], found = {.type = CEL_OPTIONAL};
    if (container.type == CEL_OPTIONAL && !container.present)
        return container;
    if (container.type == CEL_OPTIONAL)
        container = *container.present;

    if (container.type == CEL_LIST && key.type == CEL_INT) {
        if ((uint64_t)key.integer < container.list.len)
            found.present = &container.list.items[key.integer];
        return found;
    }
    if (container.type != CEL_MAP || key.type != CEL_STRING)
        return cel_unknown(STR("it looks into what is no list or map, or with a key of no use"));
    found.present = cel_map_find(container.map, key.text);
    if (!found.present)
        found.present = container.map->fallback;
    if (!found.present)
        return container.map->is_partial ? OUT_OF_SIGHT : found;
    return cel_is_failure(*found.present) ? *found.present : found;
}

/* Once a path has an optional step, the steps after it are optional too. */
static struct cel_value element_at(const struct cel_call *call)
{
    struct cel_value found = look_up(call), key = call->args[1];
    if (cel_is_failure(found) || call->args[0].type == CEL_OPTIONAL)
        return found;
    if (found.present)
        return *found.present;
    if (key.type == CEL_INT)
        return cel_error(STR("index out of bounds"));
    return cel_error(str_format(call->budget->arena, "no such key: %.*s", STR_ARG(key.text)));
}

static struct cel_value has_value(const struct cel_call *call)
{
    return cel_bool(call->args[0].present);
}

static struct cel_value value_or(const struct cel_call *call)
{
    if (call->args[0].present)
        return *call->args[0].present;
    return call->count > 1 ? call->args[1] : cel_error(STR("optional.none() dereference"));
}

static struct cel_value first_present(const struct cel_call *call)
{
    return call->args[call->args[0].present ? 0 : 1];
}

const struct cel_function cel_operators[] = {
    {"==", is_equal, CEL_BOOL, {CEL_ANY, CEL_ANY}, .is_uniform = true},
    {"!=", is_unequal, CEL_BOOL, {CEL_ANY, CEL_ANY}, .is_uniform = true},
    {"<", is_less, CEL_BOOL, .parameters = {ORDERED, ORDERED}},
    {"<=", is_at_most, CEL_BOOL, .parameters = {ORDERED, ORDERED}},
    {">=", is_at_least, CEL_BOOL, .parameters = {ORDERED, ORDERED}},
    {">", is_greater, CEL_BOOL, .parameters = {ORDERED, ORDERED}},
    {".compareTo", compare_to, CEL_INT, {COMPARABLE, COMPARABLE}, .is_uniform = true},
    {".isLessThan", is_less, CEL_BOOL, {COMPARABLE, COMPARABLE}, .is_uniform = true},
    {".isGreaterThan", is_greater, CEL_BOOL, {COMPARABLE, COMPARABLE}, .is_uniform = true},
    {"+", calculate, ADDABLE, {ADDABLE, ADDABLE}, .is_uniform = true},
    {"-", calculate, CEL_NUMBER, {CEL_NUMBER, CEL_NUMBER}, .is_uniform = true},
    {"*", calculate, CEL_NUMBER, {CEL_NUMBER, CEL_NUMBER}, .is_uniform = true},
    {"/", calculate, CEL_NUMBER, {CEL_NUMBER, CEL_NUMBER}, .is_uniform = true},
    {"%", calculate, CEL_INT, .parameters = {CEL_INT, CEL_INT}},
    {"-", negate, CEL_NUMBER, .parameters = {CEL_NUMBER}},
    {"!", invert, CEL_BOOL, .parameters = {CEL_BOOL}},
    {"?:", choose, CEL_ANY, {CEL_BOOL, CEL_ANY, CEL_ANY}, .is_lazy = true},
    {"in", is_in, CEL_BOOL, .parameters = {CEL_ANY, CONTAINER}},
    {"[]", element_at, CEL_ANY, .parameters = {CONTAINER | CEL_OPTIONAL, CEL_ANY}},
    {"[?]", look_up, CEL_OPTIONAL, .parameters = {CEL_ANY, CEL_ANY}},
    {".hasValue", has_value, CEL_BOOL, .parameters = {CEL_OPTIONAL}},
    {".value", value_or, CEL_ANY, .parameters = {CEL_OPTIONAL}},
    {".orValue", value_or, CEL_ANY, {CEL_OPTIONAL, CEL_ANY}, .is_lazy = true},
    {".or", first_present, CEL_OPTIONAL, {CEL_OPTIONAL, CEL_OPTIONAL}, .is_lazy = true},
    {0},
};
