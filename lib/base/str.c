#include "base/str.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t put(char *target, struct str text)
{
    if (text.len)
        memcpy(target, text.ptr, text.len);
    return text.len;
}

struct str str_copy(struct arena *arena, struct str text)
{
    if (text.len == 0)
        return STR("");
    char *copy = arena_alloc(arena, size_add(text.len, 1));
    return (struct str){copy, put(copy, text)};
}

struct str str_vformat(struct arena *arena, const char *format, va_list args)
{
    char room[128]; /* most texts fit, and are then formatted only once */
    va_list measured;
    va_copy(measured, args);
    int len = vsnprintf(room, sizeof room, format, measured);
    va_end(measured);
    if (len < 0)
        die_out_of_memory();
    if ((size_t)len < sizeof room)
        return str_copy(arena, (struct str){room, (size_t)len});

    char *text = arena_alloc(arena, (size_t)len + 1);
    (void)vsnprintf(text, (size_t)len + 1, format, args);
    return (struct str){text, (size_t)len};
}

struct str str_format(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(arena, format, args);
    va_end(args);
    return text;
}

struct str str_join(struct arena *arena, str_list parts, const char *separator)
{
    struct str glue = str_from(separator);
    size_t size = 1;
    FOR_EACH (const struct str, part, parts)
        size = size_add(size, part->len + glue.len);

    char *joined = arena_alloc(arena, size);
    size_t len = 0;
    FOR_EACH (const struct str, part, parts) {
        if (part != parts.items)
            len += put(joined + len, glue);
        len += put(joined + len, *part);
    }
    return (struct str){joined, len};
}

struct str str_lower(struct arena *arena, struct str text)
{
    char *lower = arena_alloc(arena, size_add(text.len, 1));
    for (size_t i = 0; i < text.len; i++)
        lower[i] = ascii_lower(text.ptr[i]);
    return (struct str){lower, text.len};
}

bool str_equal_ignoring_case(struct str a, struct str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i]))
            return false;
    return true;
}

int str_compare(struct str a, struct str b)
{
    /* Stored objects share their texts, so in a sort the two are often one. */
    int order = a.len && b.len && a.ptr != b.ptr ? memcmp(a.ptr, b.ptr, MIN(a.len, b.len)) : 0;
    return order ? order : COMPARE(a.len, b.len);
}

int str_compare_items(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

/* The factor is 2^64 over the golden ratio. The shift brings the well-mixed high bits down. */
static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

/* Eight bytes at a time, since a pod's signature has hundreds. */
size_t str_hash(struct str text)
{
    uint64_t hash = text.len, word;
    size_t i = 0;
    for (; text.len - i >= sizeof word; i += sizeof word) {
        memcpy(&word, text.ptr + i, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; i < text.len; i++)
        word = word << 8 | (unsigned char)text.ptr[i];
    return (size_t)mix(mix(hash, word), 0);
}

bool str_starts_with(struct str text, struct str prefix)
{
    return str_equal(str_slice(text, 0, prefix.len), prefix);
}

bool str_ends_with(struct str text, struct str suffix)
{
    return text.len >= suffix.len && str_equal(str_after(text, text.len - suffix.len), suffix);
}

bool str_contains(struct str text, struct str part)
{
    return part.len == 0 || (text.len && memmem(text.ptr, text.len, part.ptr, part.len));
}

bool str_contains_ignoring_case(struct str text, struct str part)
{
    for (size_t start = 0; start + part.len <= text.len; start++)
        if (part.len == 0 ||
            (ascii_lower(text.ptr[start]) == ascii_lower(part.ptr[0]) &&
             str_equal_ignoring_case(str_slice(text, start, start + part.len), part)))
            return true;
    return false;
}

bool str_has_any_of(struct str text, const char *bytes)
{
    for (; *bytes; bytes++)
        if (str_cut(text, *bytes, NULL, NULL))
            return true;
    return false;
}

bool str_is_made_of(struct str text, bool (*belongs)(char))
{
    return str_take_while(&text, belongs).len && text.len == 0;
}

bool str_matches(struct str text, const char *pattern)
{
    size_t i = 0;
    for (; pattern[i] && pattern[i] != '*'; i++)
        if (i == text.len || text.ptr[i] != pattern[i])
            return false;
    if (!pattern[i])
        return i == text.len;
    return str_ends_with(str_after(text, i), str_from(pattern + i + 1));
}

bool str_matches_any(struct str text, const char *const *patterns)
{
    /* This runs for each key of each pod, and the first byte rules most patterns out. */
    char first = (char)(text.len ? text.ptr[0] : '\0');
    for (; patterns && *patterns; patterns++)
        if ((**patterns == first || **patterns == '*') && str_matches(text, *patterns))
            return true;
    return false;
}

struct str str_slice(struct str text, size_t start, size_t end)
{
    end = MIN(end, text.len);
    start = MIN(start, end);
    return (struct str){start ? text.ptr + start : text.ptr, end - start};
}

struct str str_after(struct str text, size_t start)
{
    return str_slice(text, start, text.len);
}

struct str str_trim(struct str text)
{
    while (text.len && ascii_is_space(text.ptr[0]))
        text = str_after(text, 1);
    while (text.len && ascii_is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

struct str str_or(struct str text, struct str if_empty)
{
    return text.len ? text : if_empty;
}

bool str_strip_prefix(struct str *text, struct str prefix)
{
    if (!str_starts_with(*text, prefix))
        return false;
    *text = str_after(*text, prefix.len);
    return true;
}

bool str_strip_suffix(struct str *text, struct str suffix)
{
    if (!str_ends_with(*text, suffix))
        return false;
    text->len -= suffix.len;
    return true;
}

bool str_take_one_of(struct str *text, const char *bytes)
{
    bool is_there = text->len && ascii_is_one_of(text->ptr[0], bytes);
    *text = str_after(*text, is_there);
    return is_there;
}

struct str str_take_while(struct str *text, bool (*belongs)(char))
{
    size_t len = 0;
    while (len < text->len && belongs(text->ptr[len]))
        len++;
    struct str run = str_slice(*text, 0, len);
    *text = str_after(*text, len);
    return run;
}

static bool is_in_word(char c)
{
    return !ascii_is_space(c);
}

struct str str_take_word(struct str *text)
{
    str_take_while(text, ascii_is_space);
    struct str word = str_take_while(text, is_in_word);
    str_take_while(text, ascii_is_space);
    return word;
}

static bool cut_at(struct str text, size_t at, struct str *before, struct str *after)
{
    if (before)
        *before = str_slice(text, 0, at);
    if (after)
        *after = str_after(text, at + 1);
    return at < text.len;
}

bool str_cut(struct str text, char separator, struct str *before, struct str *after)
{
    const char *found = text.len ? memchr(text.ptr, separator, text.len) : NULL;
    return cut_at(text, found ? (size_t)(found - text.ptr) : text.len, before, after);
}

bool str_cut_last(struct str text, char separator, struct str *before, struct str *after)
{
    size_t end = text.len;
    while (end && text.ptr[end - 1] != separator)
        end--;
    return cut_at(text, end ? end - 1 : text.len, before, after);
}

str_list str_split(struct arena *arena, struct str text, char separator)
{
    return str_split_each(arena, (str_list){&text, 1}, separator);
}

str_list str_split_each(struct arena *arena, str_list texts, char separator)
{
    str_list pieces = {0};
    FOR_EACH (const struct str, text, texts) {
        struct str piece, rest = *text;
        for (bool more = true; more;) {
            more = str_cut(rest, separator, &piece, &rest);
            VEC_PUSH(arena, &pieces, piece);
        }
    }
    return pieces;
}

bool str_to_int(struct str text, int64_t *out)
{
    bool negative = str_starts_with(text, STR("-"));
    str_take_one_of(&text, "+-");
    if (text.len == 0)
        return false;

    int64_t value = 0;
    for (size_t i = 0; i < text.len; i++) {
        int digit = text.ptr[i] - '0';
        if (!ascii_is_digit(text.ptr[i]) || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, negative ? -digit : digit, &value))
            return false;
    }
    *out = value;
    return true;
}

bool str_to_double(struct str text, double *out)
{
    char digits[400], *end; /* room for the largest double with no exponent */
    if (text.len == 0 || text.len >= sizeof digits)
        return false;
    digits[put(digits, text)] = '\0';
    *out = strtod(digits, &end);
    return end == digits + text.len;
}

void str_list_add(struct arena *arena, str_list *list, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(arena, format, args);
    va_end(args);
    VEC_PUSH(arena, list, text);
}

void str_list_add_once(struct arena *arena, str_list *list, struct str text)
{
    if (!str_list_has(*list, text))
        VEC_PUSH(arena, list, text);
}

void str_list_add_each(struct arena *arena, str_list *list, const char *const *patterns)
{
    for (; patterns && *patterns; patterns++)
        VEC_PUSH(arena, list, str_from(*patterns));
}

bool str_list_has(str_list list, struct str text)
{
    FOR_EACH (const struct str, item, list)
        if (str_equal(*item, text))
            return true;
    return false;
}

const struct str *pairs_find(pair_list pairs, struct str key)
{
    for (size_t i = pairs.len; i-- > 0;)
        if (str_equal(pairs.items[i].key, key))
            return &pairs.items[i].value;
    return NULL;
}

struct str pairs_get(pair_list pairs, struct str key)
{
    const struct str *value = pairs_find(pairs, key);
    return value ? *value : (struct str){0};
}

void pairs_set(struct arena *arena, pair_list *pairs, struct pair pair)
{
    VEC_KEEP(struct pair, other, pairs, !str_equal(other->key, pair.key));
    VEC_PUSH(arena, pairs, pair);
}

bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool ascii_is_letter(char c)
{
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

bool ascii_is_alphanumeric(char c)
{
    return ascii_is_letter(c) || ascii_is_digit(c);
}

bool ascii_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool ascii_is_control(char c)
{
    return (unsigned char)c < ' ' || c == '\x7F';
}

bool ascii_is_one_of(char c, const char *bytes)
{
    return c && strchr(bytes, c);
}

char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

char ascii_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}
