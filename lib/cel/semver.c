#include "cel/semver.h"

#include "base/amount.h"
#include "cel/function.h"

#define MAX_DIGITS 18
#define NUMBER_COUNT 3

struct version {
    struct str numbers, prerelease, build; /* each a list of identifiers with dots between */
    bool has_prerelease, has_build;
};

static struct version take_apart(struct str text)
{
    struct version version;
    version.has_build = str_cut(text, '+', &text, &version.build);
    version.has_prerelease = str_cut(text, '-', &version.numbers, &version.prerelease);
    return version;
}

static bool is_identifier_character(char c)
{
    return ascii_is_alphanumeric(c) || c == '-';
}

static bool is_identifier(struct str text)
{
    return str_is_made_of(text, is_identifier_character);
}

static bool is_unpadded_number(struct str text)
{
    return str_is_made_of(text, ascii_is_digit) && (text.len == 1 || text.ptr[0] != '0');
}

static bool is_prerelease_identifier(struct str text)
{
    return str_is_made_of(text, ascii_is_digit) ? is_unpadded_number(text) : is_identifier(text);
}

static bool is_not_huge(struct str text)
{
    return text.len <= MAX_DIGITS || !str_is_made_of(text, ascii_is_digit);
}

/* How many identifiers there are, or 0 if one fails the test. */
static size_t count_if_all(struct str list, bool (*test)(struct str))
{
    size_t count = 0;
    for (bool has_more = true; has_more; count++) {
        struct str identifier;
        has_more = str_cut(list, '.', &identifier, &list);
        if (!test(identifier))
            return 0;
    }
    return count;
}

struct cel_value cel_semver(struct str text)
{
    struct version version = take_apart(text);
    if (count_if_all(version.numbers, is_unpadded_number) != NUMBER_COUNT ||
        (version.has_prerelease && !count_if_all(version.prerelease, is_prerelease_identifier)) ||
        (version.has_build && !count_if_all(version.build, is_identifier)))
        return cel_error(STR("a version is malformed"));
    if (!count_if_all(version.numbers, is_not_huge) ||
        !count_if_all(version.prerelease, is_not_huge))
        return cel_unknown(STR("a version is too large"));
    return (struct cel_value){CEL_SEMVER, .text = text};
}

static int compare_identifiers(struct str a, struct str b)
{
    if (str_is_made_of(a, ascii_is_digit) != str_is_made_of(b, ascii_is_digit))
        return str_is_made_of(a, ascii_is_digit) ? -1 : 1;
    return str_is_made_of(a, ascii_is_digit) && a.len != b.len ? COMPARE(a.len, b.len)
                                                               : str_compare(a, b);
}

static int compare_lists(struct str a, struct str b)
{
    while (a.len && b.len) {
        struct str from_a, from_b;
        str_cut(a, '.', &from_a, &a);
        str_cut(b, '.', &from_b, &b);
        int order = compare_identifiers(from_a, from_b);
        if (order)
            return order;
    }
    return COMPARE(a.len, b.len);
}

int cel_semver_compare(struct str a, struct str b)
{
    struct version first = take_apart(a), second = take_apart(b);
    int order = compare_lists(first.numbers, second.numbers);
    if (order == 0)
        order = COMPARE(second.has_prerelease, first.has_prerelease);
    return order ? order : compare_lists(first.prerelease, second.prerelease);
}

/* "v01.2" becomes "1.2.0". A short version with a prerelease stays malformed. */
static struct str normalize(struct arena *arena, struct str text)
{
    str_strip_prefix(&text, STR("v"));
    struct str parts[NUMBER_COUNT] = {text, STR("0"), STR("0")};
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        bool has_more = i + 1 < NUMBER_COUNT && str_cut(parts[i], '.', &parts[i], &text);
        while (parts[i].len > 1 && parts[i].ptr[0] == '0' && ascii_is_digit(parts[i].ptr[1]))
            parts[i] = str_after(parts[i], 1);
        if (parts[i].len > 1 && !ascii_is_digit(parts[i].ptr[0]))
            parts[i] = str_join(arena, (str_list){(struct str[]){STR("0"), parts[i]}, 2}, "");
        if (has_more)
            parts[i + 1] = text;
    }
    return str_join(arena, (str_list){parts, NUMBER_COUNT}, ".");
}

static struct cel_value parse(const struct cel_call *call)
{
    struct str text = call->args[0].text;
    bool is_lenient = call->count > 1 && call->args[1].boolean;
    return cel_semver(is_lenient ? normalize(call->budget->arena, text) : text);
}

static struct cel_value is_semver(const struct cel_call *call)
{
    struct cel_value value = parse(call);
    return value.type == CEL_UNKNOWN ? value : cel_bool(value.type == CEL_SEMVER);
}

static struct cel_value number_at(const struct cel_call *call, size_t position)
{
    struct str rest = take_apart(call->args[0].text).numbers, number = {0};
    for (size_t i = 0; i <= position; i++)
        str_cut(rest, '.', &number, &rest);
    return cel_int(amount_parse(number).value);
}

static struct cel_value major_of(const struct cel_call *call)
{
    return number_at(call, 0);
}

static struct cel_value minor_of(const struct cel_call *call)
{
    return number_at(call, 1);
}

static struct cel_value patch_of(const struct cel_call *call)
{
    return number_at(call, 2);
}

const struct cel_function cel_semver_functions[] = {
    {"semver", parse, CEL_SEMVER, .parameters = {CEL_STRING}},
    {"semver", parse, CEL_SEMVER, .parameters = {CEL_STRING, CEL_BOOL}},
    {"isSemver", is_semver, CEL_BOOL, .parameters = {CEL_STRING}},
    {"isSemver", is_semver, CEL_BOOL, .parameters = {CEL_STRING, CEL_BOOL}},
    {".major", major_of, CEL_INT, .parameters = {CEL_SEMVER}},
    {".minor", minor_of, CEL_INT, .parameters = {CEL_SEMVER}},
    {".patch", patch_of, CEL_INT, .parameters = {CEL_SEMVER}},
    {0},
};
