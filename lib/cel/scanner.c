#include "cel/scanner.h"

#include "base/buf.h"
#include "cel/cel.h"

#include <math.h>
#include <string.h>

#define ODD_LITERAL cel_unknown(STR("a literal is not evaluated"))

static bool is_name_character(char c)
{
    return ascii_is_alphanumeric(c) || c == '_';
}

static bool is_space(char c)
{
    return ascii_is_one_of(c, " \t\n\f\r");
}

bool cel_is_at_end(struct str *text)
{
    str_take_while(text, is_space);
    while (str_starts_with(*text, STR("//"))) {
        str_cut(*text, '\n', NULL, text);
        str_take_while(text, is_space);
    }
    return text->len == 0;
}

bool cel_take(struct str *text, const char *token)
{
    if (cel_is_at_end(text))
        return false;
    struct str rest = *text;
    if (!str_strip_prefix(&rest, str_from(token)) ||
        (ascii_is_letter(token[0]) && rest.len && is_name_character(rest.ptr[0])))
        return false;
    *text = rest;
    return true;
}

struct str cel_take_name(struct str *text)
{
    if (cel_is_at_end(text) || ascii_is_digit(text->ptr[0]))
        return (struct str){0};
    return str_take_while(text, is_name_character);
}

static bool starts_number(struct str text)
{
    str_take_one_of(&text, ".");
    return text.len && ascii_is_digit(text.ptr[0]);
}

static struct cel_value take_number(struct str *text)
{
    struct str start = *text;
    size_t whole_digits = str_take_while(text, ascii_is_digit).len;
    if (starts_number(*text) && str_take_one_of(text, "."))
        str_take_while(text, ascii_is_digit);
    if (str_take_one_of(text, "eE"))
        str_take_one_of(text, "+-");
    str_take_while(text, is_name_character); /* an exponent, or the rest of 0x1f or 1u */
    struct str number = str_slice(start, 0, start.len - text->len);

    struct cel_value value = {.type = number.len == whole_digits ? CEL_INT : CEL_DOUBLE};
    if (value.type == CEL_INT)
        return str_to_int(number, &value.integer) ? value : ODD_LITERAL;
    bool is_read = !str_has_any_of(number, "xX") && str_to_double(number, &value.real);
    return is_read && isfinite(value.real) ? value : ODD_LITERAL;
}

/* Of the escapes, only those of one character. */
static const char escapes[] = "abfnrtv\\'\"`?", meanings[] = "\a\b\f\n\r\t\v\\'\"`?";

struct str cel_quote(struct arena *arena, struct str text)
{
    struct buf literal = {0};
    buf_add_char(&literal, '\'');
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_one_of(text.ptr[i], meanings))
            buf_format(&literal, "\\%c", escapes[strchr(meanings, text.ptr[i]) - meanings]);
        else if (ascii_is_control(text.ptr[i]))
            buf_format(&literal, "\\x%02x", (unsigned)text.ptr[i]);
        else
            buf_add_char(&literal, text.ptr[i]);
    }
    buf_add_char(&literal, '\'');
    return buf_finish(&literal, arena);
}

static struct cel_value unescape(struct arena *arena, struct str text)
{
    struct buf plain = {0};
    bool is_read = true;
    for (struct str before; is_read && text.len;) {
        bool has_escape = str_cut(text, '\\', &before, &text);
        buf_add(&plain, before);
        struct str escape = text;
        is_read = !has_escape || str_take_one_of(&text, escapes);
        if (has_escape && is_read)
            buf_add_char(&plain, meanings[strchr(escapes, escape.ptr[0]) - escapes]);
    }
    struct str result = buf_finish(&plain, arena);
    return is_read ? cel_string(result) : ODD_LITERAL;
}

static bool take_string(struct arena *arena, struct str *text, struct cel_value *literal)
{
    struct str rest = *text;
    bool is_raw = str_take_one_of(&rest, "rR");
    struct str quote = str_slice(rest, 0, 3);
    if (!str_is(quote, "'''") && !str_is(quote, "\"\"\""))
        quote = str_slice(quote, 0, 1);
    if (!str_has_any_of(quote, "'\""))
        return false;

    rest = str_after(rest, quote.len);
    size_t end = 0;
    while (end < rest.len && !str_starts_with(str_after(rest, end), quote))
        end += !is_raw && rest.ptr[end] == '\\' ? 2 : 1;
    struct str body = str_slice(rest, 0, end);
    *text = str_after(rest, end + quote.len);
    if (end >= rest.len || str_has_any_of(body, quote.len == 1 ? "\r\n" : "\r"))
        *literal = ODD_LITERAL;
    else
        *literal = is_raw ? cel_string(body) : unescape(arena, body);
    return true;
}

bool cel_take_literal(struct arena *arena, struct str *text, struct cel_value *literal)
{
    if (cel_take(text, "true"))
        *literal = cel_bool(true);
    else if (cel_take(text, "false"))
        *literal = cel_bool(false);
    else if (starts_number(*text))
        *literal = take_number(text);
    else
        return take_string(arena, text, literal);
    return true;
}
