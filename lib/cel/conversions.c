/* CEL's conversions between types, and size(). */
#include "cel/function.h"

#include <inttypes.h>
#include <math.h>

#define SIZED (CEL_STRING | CEL_LIST | CEL_MAP)
#define NOT_CONVERTED cel_unknown(STR("a conversion is not evaluated"))

static struct cel_value to_int(const struct cel_call *call)
{
    struct cel_value value = call->args[0];
    int64_t integer;
    if (value.type == CEL_STRING)
        return str_to_int(value.text, &integer) ? cel_int(integer)
                                                : cel_error(STR("a string is no integer"));
    if (value.type == CEL_DOUBLE)
        return value.real > -0x1p63 && value.real < 0x1p63 ? cel_int((int64_t)value.real)
                                                           : cel_error(STR("integer overflow"));
    return value;
}

static bool is_decimal(char c)
{
    return ascii_is_digit(c) || ascii_is_one_of(c, ".+-eE");
}

/* Go and C agree on decimal numbers alone. */
static struct cel_value to_double(const struct cel_call *call)
{
    struct cel_value value = call->args[0], result = {.type = CEL_DOUBLE};
    if (value.type == CEL_DOUBLE)
        return value;
    if (value.type == CEL_INT)
        return (struct cel_value){CEL_DOUBLE, .real = (double)value.integer};
    struct str digits = str_take_while(&value.text, is_decimal);
    bool is_read = value.text.len == 0 && str_to_double(digits, &result.real);
    return is_read && isfinite(result.real) ? result : NOT_CONVERTED;
}

static struct cel_value to_string(const struct cel_call *call)
{
    struct cel_value value = call->args[0];
    if (value.type == CEL_BOOL)
        return cel_string(value.boolean ? STR("true") : STR("false"));
    if (value.type == CEL_INT)
        return cel_string(str_format(call->budget->arena, "%" PRId64, value.integer));
    return value.type == CEL_STRING ? value : NOT_CONVERTED;
}

static struct cel_value to_dyn(const struct cel_call *call)
{
    return call->args[0];
}

static struct cel_value size(const struct cel_call *call)
{
    struct cel_value value = call->args[0];
    if (value.type == CEL_LIST)
        return cel_int((int64_t)value.list.len);
    if (value.type == CEL_MAP)
        return value.map->is_partial ? cel_unknown(STR("it counts fields that are not known"))
                                     : cel_int((int64_t)value.map->entries.len);
    int64_t code_points = 0;
    for (size_t i = 0; i < value.text.len; i++)
        code_points += (value.text.ptr[i] & 0xc0) != 0x80;
    return cel_int(code_points);
}

const struct cel_function cel_conversions[] = {
    {"int", to_int, CEL_INT, .parameters = {CEL_NUMBER | CEL_STRING}},
    {"double", to_double, CEL_DOUBLE, .parameters = {CEL_NUMBER | CEL_STRING}},
    {"string", to_string, CEL_STRING, .parameters = {CEL_BOOL | CEL_NUMBER | CEL_STRING}},
    {"dyn", to_dyn, CEL_ANY, .parameters = {CEL_ANY}},
    {"size", size, CEL_INT, .parameters = {SIZED}},
    {".size", size, CEL_INT, .parameters = {SIZED}},
    {0},
};
