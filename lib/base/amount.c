#include "base/amount.h"

struct amount amount_of(int64_t value)
{
    return (struct amount){.value = value, .known = true};
}

struct amount amount_parse(struct str text)
{
    int64_t value;
    return str_to_int(text, &value) ? amount_of(value) : AMOUNT_UNKNOWN;
}

struct amount amount_add(struct amount a, struct amount b)
{
    int64_t sum;
    if (!a.known || !b.known || __builtin_add_overflow(a.value, b.value, &sum))
        return AMOUNT_UNKNOWN;
    return amount_of(sum);
}

struct amount amount_sub(struct amount a, struct amount b)
{
    int64_t difference;
    if (!a.known || !b.known || __builtin_sub_overflow(a.value, b.value, &difference))
        return AMOUNT_UNKNOWN;
    return amount_of(difference);
}

struct amount amount_mul(struct amount a, struct amount b)
{
    int64_t product;
    if (!a.known || !b.known || __builtin_mul_overflow(a.value, b.value, &product))
        return AMOUNT_UNKNOWN;
    return amount_of(product);
}

struct amount amount_div(struct amount a, struct amount b)
{
    if (!a.known || b.value == 0 || (a.value == INT64_MIN && b.value == -1))
        return AMOUNT_UNKNOWN;
    return amount_of(a.value / b.value);
}

struct amount amount_min(struct amount a, struct amount b)
{
    return a.known && b.known ? amount_of(MIN(a.value, b.value)) : AMOUNT_UNKNOWN;
}

struct amount amount_max(struct amount a, struct amount b)
{
    return a.known && b.known ? amount_of(MAX(a.value, b.value)) : AMOUNT_UNKNOWN;
}

struct amount amount_percent(struct amount part, struct amount whole)
{
    return amount_div(amount_mul(part, amount_of(100)), whole);
}

struct amount amount_or(struct amount amount, struct amount if_unknown)
{
    return amount.known ? amount : if_unknown;
}

bool amount_exceeds(struct amount a, struct amount b)
{
    return a.known && b.known && a.value > b.value;
}
