#include "text/redact.h"

#include "base/buf.h"

/* Longer than any name or path: AWS adds its refusals in an encoded form. */
#define LONGEST_WORD 400

/* After a colon it takes more, or the value of a taint such as {project: ml-2} would go. */
#define SHORTEST_NAME 4
#define SHORTEST_ID 12

/* E-mail addresses, and the resource names of AWS, Alibaba Cloud, Tencent Cloud, IBM and Oracle. */
static const char *const signs[] = {
    "@", "arn:aws", ".dkr.ecr.", "acs:ram:", "qcs::", "crn:v1:", "ocid1."};

/* In the paths of Google Cloud and Azure, each comes before an account or a part of one. */
static const char *const scopes[] = {"projects", "subscriptions", "resourceGroups", "tenants"};

/* In a sentence, each comes before a name. */
static const char *const nouns[] = {"user",    "account",      "accountId",
                                    "project", "subscription", "subscriptionId",
                                    "tenant",  "client",       "id"};

static bool is_among(struct str word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_equal_ignoring_case(word, str_from(words[i])))
            return true;
    return false;
}

static bool is_in_word(char c)
{
    return !ascii_is_space(c) && !ascii_is_one_of(c, "\"'`(),;<>{}\\");
}

static bool is_between_words(char c)
{
    return !is_in_word(c);
}

static bool is_digit_or_dot(char c)
{
    return ascii_is_digit(c) || c == '.';
}

/* With a port, since an address alone may be a node's name. */
static bool is_endpoint(struct str word)
{
    struct str host = str_take_while(&word, is_digit_or_dot);
    return str_has_any_of(host, ".") && str_take_one_of(&word, ":") &&
           str_take_while(&word, ascii_is_digit).len;
}

static bool is_identity(struct str word)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_contains(word, str_from(signs[i])))
            return true;
    return is_endpoint(word) || word.len > LONGEST_WORD;
}

/* Whether the word is the name that the one before it announces, and not just the next word. */
static bool is_named_by(struct str before, struct str gap, struct str word)
{
    size_t shortest = str_strip_suffix(&before, STR(":")) ? SHORTEST_ID : SHORTEST_NAME;
    bool is_like_a_name =
        word.len >= shortest && str_has_any_of(word, "0123456789-_") && !str_has_any_of(word, "/");
    return is_among(before, nouns, COUNT_OF(nouns)) &&
           (is_like_a_name || str_has_any_of(gap, "\"'"));
}

static void add_path(struct buf *out, struct str word)
{
    struct str query = {0}, last = {0}, last_but_one = {0};
    if (str_contains(word, STR("://")))
        str_cut(word, '?', &word, &query);
    for (bool has_more = true; has_more;) {
        struct str part;
        has_more = str_cut(word, '/', &part, &word);
        bool is_host = last.len == 0 && str_ends_with(last_but_one, STR(":"));
        bool hides = part.len && (is_host || is_among(last, scopes, COUNT_OF(scopes)));
        buf_add(out, hides ? STR(REDACTED) : part);
        buf_add_repeated(out, '/', has_more);
        last_but_one = last;
        last = part;
    }
    buf_add_text(out, query.len ? "?" REDACTED : "");
}

struct str redact_message(struct arena *arena, struct str text)
{
    struct buf out = {0};
    for (struct str before = {0}; text.len;) {
        struct str gap = str_take_while(&text, is_between_words);
        struct str word = str_take_while(&text, is_in_word);
        buf_add(&out, gap);
        if (word.len && (is_identity(word) || is_named_by(before, gap, word)))
            buf_add_text(&out, REDACTED);
        else
            add_path(&out, word);
        before = word;
    }
    return buf_finish(&out, arena);
}

size_t alias_of(struct aliases *aliases, struct str text)
{
    size_t *number = map_get(&aliases->numbers, text);
    if (!number) {
        number = ARENA_NEW(aliases->arena, size_t);
        *number = aliases->numbers.len + 1;
        map_put(&aliases->numbers, str_copy(aliases->arena, text), number);
    }
    return *number;
}

void aliases_free(struct aliases *aliases)
{
    map_free(&aliases->numbers);
}
