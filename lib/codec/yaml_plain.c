#include "codec/yaml_plain.h"

#include <math.h>
#include <string.h>

static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
static const char *const trues[] = {"y",  "Y",  "yes",  "Yes",  "YES",  "on",
                                    "On", "ON", "true", "True", "TRUE", NULL};
static const char *const falses[] = {"n",   "N",   "no",    "No",    "NO",    "off",
                                     "Off", "OFF", "false", "False", "FALSE", NULL};

static bool is_decimal_number(struct str text)
{
    str_take_one_of(&text, "+-");
    size_t digits = str_take_while(&text, ascii_is_digit).len;
    if (str_take_one_of(&text, "."))
        digits += str_take_while(&text, ascii_is_digit).len;
    if (digits && str_take_one_of(&text, "eE")) {
        str_take_one_of(&text, "+-");
        digits = str_take_while(&text, ascii_is_digit).len;
    }
    return digits && text.len == 0;
}

enum doc_type yaml_plain_type(struct str text)
{
    /* To Go, a hash such as 123e4567 is too large to be a number, and so is a string. */
    double number;
    if (is_decimal_number(text))
        return str_to_double(text, &number) && !isinf(number) ? DOC_NUMBER : DOC_STRING;
    if (text.len > strlen("false"))
        return DOC_STRING;
    if (str_matches_any(text, nulls))
        return DOC_NULL;
    return str_matches_any(text, trues) || str_matches_any(text, falses) ? DOC_BOOL : DOC_STRING;
}

bool yaml_plain_is_true(struct str text)
{
    return str_matches_any(text, trues);
}
