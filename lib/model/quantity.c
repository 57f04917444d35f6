#include "model/quantity.h"

#include <string.h>

/* Kubernetes itself keeps nine decimals, so a longer number says nothing more. */
#define MAX_DIGITS 64
#define MAX_BINARY_DIGITS 19 /* what multiplying by 2^60 adds */

/* digits * 10^exponent, least significant digit first. Decimal arithmetic keeps "0.1Gi" exact. */
struct decimal {
    unsigned char digits[MAX_DIGITS + MAX_BINARY_DIGITS];
    size_t len;
    int64_t exponent;
};

static bool take_number(struct str *text, struct decimal *number)
{
    size_t end = 0, points = 0;
    for (; end < text->len && (ascii_is_digit(text->ptr[end]) || text->ptr[end] == '.'); end++)
        points += text->ptr[end] == '.';
    if (points > 1 || end == points || end - points > MAX_DIGITS)
        return false;

    for (size_t i = end; i-- > 0;) {
        if (text->ptr[i] == '.')
            number->exponent = -(int64_t)number->len;
        else
            number->digits[number->len++] = (unsigned char)(text->ptr[i] - '0');
    }
    *text = str_after(*text, end);
    return true;
}

static void multiply_by_1024(struct decimal *number)
{
    unsigned carry = 0;
    for (size_t i = 0; i < number->len || carry; i++) {
        carry += number->digits[i] * 1024U;
        number->digits[i] = (unsigned char)(carry % 10);
        number->len = MAX(number->len, i + 1);
        carry /= 10;
    }
}

static bool apply_suffix(struct decimal *number, struct str suffix)
{
    static const char decimal_prefixes[] = "num kMGTPE", binary_prefixes[] = "KMGTPE";
    if (suffix.len == 0)
        return true;
    if (!ascii_is_letter(suffix.ptr[0]))
        return false;

    const char *decimal = strchr(decimal_prefixes, suffix.ptr[0]);
    if (decimal && suffix.len == 1) {
        number->exponent += 3 * (decimal - strchr(decimal_prefixes, ' '));
        return true;
    }
    const char *binary = strchr(binary_prefixes, suffix.ptr[0]);
    if (binary && str_is(str_after(suffix, 1), "i")) {
        for (const char *prefix = binary_prefixes; prefix <= binary; prefix++)
            multiply_by_1024(number);
        return true;
    }
    int64_t exponent;
    if (ascii_lower(suffix.ptr[0]) != 'e' || !str_to_int(str_after(suffix, 1), &exponent) ||
        exponent < INT32_MIN || exponent > INT32_MAX)
        return false;
    number->exponent += exponent;
    return true;
}

static struct amount round_up(const struct decimal *number)
{
    struct amount ten = amount_of(10), whole = amount_of(0);
    bool has_fraction = false;
    for (size_t i = number->len; i-- > 0;) {
        if ((int64_t)i + number->exponent >= 0)
            whole = amount_add(amount_mul(whole, ten), amount_of(number->digits[i]));
        else
            has_fraction |= number->digits[i] != 0;
    }
    for (int64_t zeros = number->exponent; zeros > 0 && whole.value; zeros--)
        whole = amount_mul(whole, ten);
    return amount_add(whole, amount_of(has_fraction));
}

static struct amount parse_scaled(struct str text, int64_t exponent)
{
    bool negative = str_starts_with(text, STR("-"));
    str_take_one_of(&text, "+-");
    struct decimal number = {0};
    if (!take_number(&text, &number) || !apply_suffix(&number, text))
        return AMOUNT_UNKNOWN;
    number.exponent += exponent;
    return amount_mul(round_up(&number), amount_of(negative ? -1 : 1));
}

struct amount quantity_parse(struct str text)
{
    text = str_trim(text);
    struct amount plain = amount_parse(text);
    return plain.known && plain.value >= 0 ? plain : parse_scaled(text, 0);
}

struct amount quantity_parse_milli(struct str text)
{
    return parse_scaled(str_trim(text), 3);
}

bool quantity_is_too_large(struct str text)
{
    struct str rest = str_trim(text);
    struct decimal number = {0};
    return take_number(&rest, &number) && apply_suffix(&number, rest) && !round_up(&number).known;
}
