/* CEL's functions of strings, with the extensions that Kubernetes enables. */
#include "base/buf.h"
#include "cel/function.h"
#include "cel/regex.h"

#include <string.h>

/* Releases of CEL differ on these. */
#define EMPTY_SEARCH cel_unknown(STR("a search with an empty text is not evaluated"))

/* Where the part first stands, or the length of the text. It is not empty. */
static size_t find(struct str text, struct str part)
{
    const char *found = text.len ? memmem(text.ptr, text.len, part.ptr, part.len) : NULL;
    return found ? (size_t)(found - text.ptr) : text.len;
}

static struct cel_value contains(const struct cel_call *call)
{
    return cel_bool(str_contains(call->args[0].text, call->args[1].text));
}

static struct cel_value starts_with(const struct cel_call *call)
{
    return cel_bool(str_starts_with(call->args[0].text, call->args[1].text));
}

static struct cel_value ends_with(const struct cel_call *call)
{
    return cel_bool(str_ends_with(call->args[0].text, call->args[1].text));
}

static struct cel_value with_case(const struct cel_call *call, char from, char to)
{
    struct str text = call->args[0].text;
    char *bytes = arena_alloc(call->budget->arena, text.len + 1);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        bytes[i] = (char)(c >= from && c <= from + ('z' - 'a') ? c - from + to : c);
    }
    return cel_string((struct str){bytes, text.len});
}

static struct cel_value lower_ascii(const struct cel_call *call)
{
    return with_case(call, 'A', 'a');
}

static struct cel_value upper_ascii(const struct cel_call *call)
{
    return with_case(call, 'a', 'A');
}

static struct cel_value trim(const struct cel_call *call)
{
    return cel_string(str_trim(call->args[0].text));
}

static struct cel_value substring(const struct cel_call *call)
{
    struct str text = call->args[0].text;
    uint64_t start = (uint64_t)call->args[1].integer;
    uint64_t end = call->count > 2 ? (uint64_t)call->args[2].integer : text.len;
    return start <= end && end <= text.len ? cel_string(str_slice(text, (size_t)start, (size_t)end))
                                           : cel_error(STR("index out of range"));
}

static struct cel_value char_at(const struct cel_call *call)
{
    struct cel_value rest = substring(call);
    return cel_is_failure(rest) ? rest : cel_string(str_slice(rest.text, 0, 1));
}

static struct cel_value index_of(const struct cel_call *call)
{
    struct str text = call->args[0].text, part = call->args[1].text;
    if (text.len == 0 || part.len == 0)
        return EMPTY_SEARCH;
    size_t position = find(text, part);
    return cel_int(position < text.len ? (int64_t)position : -1);
}

static struct cel_value last_index_of(const struct cel_call *call)
{
    struct str text = call->args[0].text, part = call->args[1].text;
    if (text.len == 0 || part.len == 0)
        return EMPTY_SEARCH;
    int64_t position = (int64_t)text.len - 1;
    while (position >= 0 && !str_starts_with(str_after(text, (size_t)position), part))
        position--;
    return cel_int(position);
}

static struct cel_value split(const struct cel_call *call)
{
    struct str text = call->args[0].text, separator = call->args[1].text;
    if (separator.len == 0)
        return EMPTY_SEARCH;
    cel_list pieces = {0};
    while (cel_spend(call->budget, 1)) {
        size_t end = find(text, separator);
        VEC_PUSH(call->budget->arena, &pieces, cel_string(str_slice(text, 0, end)));
        if (end == text.len)
            return (struct cel_value){CEL_LIST, .list = pieces};
        text = str_after(text, end + separator.len);
    }
    return CEL_TOO_COSTLY;
}

static struct cel_value replace(const struct cel_call *call)
{
    struct cel_value pieces = split(call);
    struct str replacement = call->args[2].text;
    if (cel_is_failure(pieces))
        return pieces;
    if (!cel_spend(call->budget, pieces.list.len * replacement.len))
        return CEL_TOO_COSTLY;
    struct buf text = {0};
    for (size_t i = 0; i < pieces.list.len; i++) {
        buf_add(&text, i ? replacement : STR(""));
        buf_add(&text, pieces.list.items[i].text);
    }
    return cel_string(buf_finish(&text, call->budget->arena));
}

static struct cel_value compile_regex(const struct cel_call *call)
{
    struct str pattern = call->args[0].text;
    if (!cel_spend(call->budget, pattern.len))
        return CEL_TOO_COSTLY;
    const struct cel_regex *regex = cel_regex_compile(call->budget->arena, pattern);
    return regex ? (struct cel_value){CEL_REGEX, .regex = regex}
                 : cel_unknown(STR("a regular expression is not evaluated"));
}

static struct cel_value matches(const struct cel_call *call)
{
    return cel_regex_search(call->budget, call->args[1].regex, call->args[0].text);
}

const struct cel_function cel_string_functions[] = {
    {".contains", contains, CEL_BOOL, .parameters = {CEL_STRING, CEL_STRING}},
    {".startsWith", starts_with, CEL_BOOL, .parameters = {CEL_STRING, CEL_STRING}},
    {".endsWith", ends_with, CEL_BOOL, .parameters = {CEL_STRING, CEL_STRING}},
    {".lowerAscii", lower_ascii, CEL_STRING, .parameters = {CEL_STRING}},
    {".upperAscii", upper_ascii, CEL_STRING, .parameters = {CEL_STRING}},
    {".trim", trim, CEL_STRING, {CEL_STRING}, .needs_ascii = true},
    {".substring", substring, CEL_STRING, {CEL_STRING, CEL_INT}, .needs_ascii = true},
    {".substring", substring, CEL_STRING, {CEL_STRING, CEL_INT, CEL_INT}, .needs_ascii = true},
    {".charAt", char_at, CEL_STRING, {CEL_STRING, CEL_INT}, .needs_ascii = true},
    {".indexOf", index_of, CEL_INT, {CEL_STRING, CEL_STRING}, .needs_ascii = true},
    {".lastIndexOf", last_index_of, CEL_INT, {CEL_STRING, CEL_STRING}, .needs_ascii = true},
    {".split", split, CEL_LIST, .parameters = {CEL_STRING, CEL_STRING}},
    {".replace", replace, CEL_STRING, .parameters = {CEL_STRING, CEL_STRING, CEL_STRING}},
    {"//", compile_regex, CEL_REGEX, {CEL_STRING}, .needs_ascii = true},
    {"matches", matches, CEL_BOOL, {CEL_STRING, CEL_REGEX}, .needs_ascii = true},
    {".matches", matches, CEL_BOOL, {CEL_STRING, CEL_REGEX}, .needs_ascii = true},
    {0},
};
