#include "codec/yaml_plain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
static const char *const trues[] = {"y",  "Y",  "yes",  "Yes",  "YES",  "on",
                                    "On", "ON", "true", "True", "TRUE", NULL};
static const char *const falses[] = {"n",   "N",   "no",    "No",    "NO",    "off",
                                     "Off", "OFF", "false", "False", "FALSE", NULL};

static bool take_one_of(struct str *text, const char *bytes)
{
    bool is_there = text->len && ascii_is_one_of(text->ptr[0], bytes);
    *text = str_after(*text, is_there);
    return is_there;
}

static bool is_decimal_number(struct str text)
{
    take_one_of(&text, "+-");
    size_t digits = str_take_while(&text, ascii_is_digit).len;
    if (take_one_of(&text, "."))
        digits += str_take_while(&text, ascii_is_digit).len;
    if (digits && take_one_of(&text, "eE")) {
        take_one_of(&text, "+-");
        digits = str_take_while(&text, ascii_is_digit).len;
    }
    return digits && text.len == 0;
}

/* To Go, a hash such as 123e4567 is too large to be a number, and so is a string. */
static bool fits_a_double(struct str number)
{
    struct arena scratch = {0};
    bool fits = !isinf(strtod(str_copy(&scratch, number).ptr, NULL));
    arena_free(&scratch);
    return fits;
}

enum doc_type yaml_plain_type(struct str text)
{
    if (is_decimal_number(text))
        return fits_a_double(text) ? DOC_NUMBER : DOC_STRING;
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
