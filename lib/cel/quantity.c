#include "cel/quantity.h"

#include "cel/function.h"
#include "model/quantity.h"

#define MILLI 1000

/* Kubernetes holds a quantity as a decimal if its digits and its suffix could come to more. */
#define PLAIN_LIMIT_MILLI INT64_C(10000000000000000)

#define OUT_OF_RANGE cel_unknown(STR("a quantity is too large, too fine or oddly written"))

static bool is_quantity_character(char c)
{
    return ascii_is_digit(c) || ascii_is_one_of(c, ".+-eEinumkKMGTP");
}

/* Kubernetes also reads a quantity that lacks its digits, and exponents that overflow. */
static bool is_malformed(struct str text)
{
    struct str rest = text;
    if (str_take_while(&rest, is_quantity_character).len == 0 || rest.len)
        return true;
    return ascii_is_digit(text.ptr[0]) && !str_has_any_of(text, "eE") && text.len < 20 &&
           !quantity_parse(text).known && !quantity_is_too_large(text);
}

static bool is_in_thousandths(struct str text)
{
    struct str rest;
    str_cut(text, '.', NULL, &rest);
    size_t decimals = str_take_while(&rest, ascii_is_digit).len;
    return decimals <= (str_has_any_of(text, "m") ? 0 : 3) && !str_has_any_of(text, "nu") &&
           !str_has_any_of(str_after(text, 1), "-");
}

struct cel_value cel_quantity(struct str text)
{
    if (is_malformed(text))
        return cel_error(STR("a quantity is malformed"));
    struct amount milli = quantity_parse_milli(text);
    if (!milli.known || !is_in_thousandths(text))
        return OUT_OF_RANGE;
    bool is_plain = !str_has_any_of(text, ".m") && milli.value < PLAIN_LIMIT_MILLI &&
                    milli.value > -PLAIN_LIMIT_MILLI;
    return (struct cel_value){CEL_QUANTITY, .quantity = {milli.value, .is_plain = is_plain}};
}

static struct cel_value parse(const struct cel_call *call)
{
    return cel_quantity(call->args[0].text);
}

static struct cel_value is_quantity(const struct cel_call *call)
{
    struct cel_value value = parse(call);
    return value.type == CEL_UNKNOWN ? value : cel_bool(value.type == CEL_QUANTITY);
}

static struct cel_value sign(const struct cel_call *call)
{
    return cel_int(COMPARE(call->args[0].quantity.milli, 0));
}

/* Whether "1000m" or "1.5Gi" is an integer depends on how Kubernetes happens to hold it. */
static struct cel_value as_integer(const struct cel_call *call)
{
    struct cel_quantity quantity = call->args[0].quantity;
    if (quantity.milli % MILLI)
        return cel_error(STR("cannot convert value to integer"));
    return quantity.is_plain ? cel_int(quantity.milli / MILLI) : OUT_OF_RANGE;
}

static struct cel_value is_integer(const struct cel_call *call)
{
    struct cel_value value = as_integer(call);
    return value.type == CEL_UNKNOWN ? value : cel_bool(value.type == CEL_INT);
}

/* The last bit of any other result depends on how Kubernetes holds the quantity. */
static struct cel_value as_float(const struct cel_call *call)
{
    struct cel_value value = as_integer(call);
    return value.type == CEL_INT ? (struct cel_value){CEL_DOUBLE, .real = (double)value.integer}
                                 : OUT_OF_RANGE;
}

static struct cel_value sum(const struct cel_call *call, int64_t factor)
{
    struct cel_quantity a = call->args[0].quantity;
    struct cel_value b = call->args[1];
    bool is_int = b.type == CEL_INT;
    struct amount term = amount_mul(amount_of(is_int ? b.integer : b.quantity.milli),
                                    amount_of(is_int ? factor * MILLI : factor));
    struct amount milli = amount_add(amount_of(a.milli), term);
    struct cel_quantity result = {milli.value, a.is_plain && (is_int || b.quantity.is_plain), true};
    return milli.known ? (struct cel_value){CEL_QUANTITY, .quantity = result} : OUT_OF_RANGE;
}

static struct cel_value add(const struct cel_call *call)
{
    return sum(call, 1);
}

static struct cel_value subtract(const struct cel_call *call)
{
    return sum(call, -1);
}

const struct cel_function cel_quantity_functions[] = {
    {"quantity", parse, CEL_QUANTITY, .parameters = {CEL_STRING}},
    {"isQuantity", is_quantity, CEL_BOOL, .parameters = {CEL_STRING}},
    {"sign", sign, CEL_INT, .parameters = {CEL_QUANTITY}},
    {".asInteger", as_integer, CEL_INT, .parameters = {CEL_QUANTITY}},
    {".isInteger", is_integer, CEL_BOOL, .parameters = {CEL_QUANTITY}},
    {".asApproximateFloat", as_float, CEL_DOUBLE, .parameters = {CEL_QUANTITY}},
    {".add", add, CEL_QUANTITY, .parameters = {CEL_QUANTITY, CEL_QUANTITY | CEL_INT}},
    {".sub", subtract, CEL_QUANTITY, .parameters = {CEL_QUANTITY, CEL_QUANTITY | CEL_INT}},
    {0},
};
