/* Borrowed text with a length. It may hold any bytes, and no NUL after it is promised.
 * {0} is the empty text. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/arena.h"
#include "base/macros.h"
#include "base/vec.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct str {
    const char *ptr;
    size_t len;
};

typedef VEC(struct str) str_list;

struct pair {
    struct str key, value;
};

typedef VEC(struct pair) pair_list;

/* A literal: STR_INIT in a static initialiser, STR anywhere else. */
#define STR_INIT(literal)                                                                          \
    {                                                                                              \
        "" literal, sizeof(literal) - 1                                                            \
    }
#define STR(literal) ((struct str)STR_INIT(literal))

/* The two arguments of a "%.*s". */
#define STR_ARG(text) (int)(text).len, (text).ptr ? (text).ptr : ""

/* NULL gives the empty text. It is inline, as are the two comparisons, so that a literal is
 * measured only once, by the compiler. */
static inline struct str str_from(const char *text)
{
    return (struct str){text, text ? strlen(text) : 0};
}

/* These live as long as the arena, and do end in a NUL. */
struct str str_copy(struct arena *arena, struct str text);
PRINTF_LIKE(2, 3) struct str str_format(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) struct str str_vformat(struct arena *arena, const char *format, va_list args);
struct str str_join(struct arena *arena, str_list parts, const char *separator);
struct str str_lower(struct arena *arena, struct str text); /* ASCII only */

static inline bool str_equal(struct str a, struct str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(struct str text, const char *other)
{
    return str_equal(text, str_from(other));
}

bool str_equal_ignoring_case(struct str a, struct str b); /* ASCII only */
int str_compare(struct str a, struct str b);              /* bytewise */
size_t str_hash(struct str text);                         /* any of its bits will do */

bool str_starts_with(struct str text, struct str prefix);
bool str_ends_with(struct str text, struct str suffix);
bool str_contains(struct str text, struct str part);
bool str_contains_ignoring_case(struct str text, struct str part); /* ASCII only */
bool str_has_any_of(struct str text, const char *bytes);
bool str_is_made_of(struct str text, bool (*belongs)(char)); /* false if it is empty */

/* A pattern is a literal with at most one '*', which stands for any text. */
bool str_matches(struct str text, const char *pattern);
/* The patterns end in NULL, and may be NULL themselves. */
bool str_matches_any(struct str text, const char *const *patterns);
#define PATTERNS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* As Go's strconv.ParseBool takes them. */
#define GO_TRUE PATTERNS("1", "t", "T", "true", "True", "TRUE")
#define GO_FALSE PATTERNS("0", "f", "F", "false", "False", "FALSE")

/* Bounds beyond the end are taken as the end. */
struct str str_slice(struct str text, size_t start, size_t end);
struct str str_after(struct str text, size_t start);
struct str str_trim(struct str text); /* ASCII white space */
struct str str_or(struct str text, struct str if_empty);

/* These remove the affix and return true, if it is there. */
bool str_strip_prefix(struct str *text, struct str prefix);
bool str_strip_suffix(struct str *text, struct str suffix);

/* Takes the first byte off the text and returns true, if it is one of these. */
bool str_take_one_of(struct str *text, const char *bytes);

/* Takes the run of such bytes off the front of the text. It may be empty. */
struct str str_take_while(struct str *text, bool (*belongs)(char));

/* Takes all up to the next white space, and drops the white space around it. */
struct str str_take_word(struct str *text);

/* Splits at the first (or last) separator. Without one they return false, all of the text is
 * before, and nothing after. Either result may be NULL. */
bool str_cut(struct str text, char separator, struct str *before, struct str *after);
bool str_cut_last(struct str text, char separator, struct str *before, struct str *after);

/* All pieces, empty ones too: "" has one piece and "a," has two. */
str_list str_split(struct arena *arena, struct str text, char separator);
str_list str_split_each(struct arena *arena, str_list texts, char separator); /* into one list */

/* An optional sign and decimal digits, nothing else. Leaves *out alone on failure. */
MUST_CHECK bool str_to_int(struct str text, int64_t *out);

/* Whatever strtod reads whole, "NaN" and "+Inf" included. */
MUST_CHECK bool str_to_double(struct str text, double *out);

/* Formats a text in the arena, and pushes it. */
PRINTF_LIKE(3, 4) void str_list_add(struct arena *arena, str_list *list, const char *format, ...);
void str_list_add_once(struct arena *arena, str_list *list, struct str text); /* it is not copied */
void str_list_add_each(struct arena *arena, str_list *list, const char *const *patterns);
bool str_list_has(str_list list, struct str text);

/* For sorting and searching texts, or structs that start with their text. */
int str_compare_items(const void *a, const void *b);

/* The value of the last pair with that key. If there is none: NULL, or the empty text. */
const struct str *pairs_find(pair_list pairs, struct str key);
struct str pairs_get(pair_list pairs, struct str key);

/* Pushes the pair, and drops any other with its key. */
void pairs_set(struct arena *arena, pair_list *pairs, struct pair pair);

bool ascii_is_digit(char c);
bool ascii_is_letter(char c);
bool ascii_is_alphanumeric(char c);
bool ascii_is_space(char c);
bool ascii_is_control(char c);
bool ascii_is_one_of(char c, const char *bytes); /* never true of a NUL */
char ascii_lower(char c);
char ascii_upper(char c);

#endif
