/* Each part of a pattern maps the set of positions where it may start to those where it may end,
 * so nothing is ever tried again. */
#include "cel/regex.h"

#include "base/amount.h"

#define SET_SIZE 128
#define MAX_NESTING 16
#define MAX_COPIES 1000 /* RE2 refuses counts that multiply to more */
#define UNBOUNDED INT64_MAX

/* Of characters, or of positions in a text. */
struct set {
    uint64_t words[SET_SIZE / 64];
};

enum form {
    CHARACTER,
    ANCHOR,
    SEQUENCE,
    CHOICE,
    REPETITION
};

struct cel_regex {
    enum form form;
    struct set characters;
    char anchor; /* the letter of its escape: A, z, b or B */
    VEC(const struct cel_regex *) parts;
    int64_t least, most;
    int64_t copies; /* the largest product of nested counts in it */
};

static bool set_has(struct set set, size_t member)
{
    return set.words[member / 64] >> member % 64 & 1;
}

static void set_add(struct set *set, size_t first, size_t last)
{
    for (size_t member = first; member <= last; member++)
        set->words[member / 64] |= UINT64_C(1) << member % 64;
}

static struct set set_union(struct set a, struct set b)
{
    return (struct set){{a.words[0] | b.words[0], a.words[1] | b.words[1]}};
}

static struct set set_without(struct set a, struct set b)
{
    return (struct set){{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1]}};
}

static struct set set_complement(struct set set)
{
    return (struct set){{~set.words[0], ~set.words[1]}};
}

static bool set_is_empty(struct set set)
{
    return !set.words[0] && !set.words[1];
}

struct reader {
    struct arena *arena;
    struct str rest;
    bool ignores_case;
};

static bool take(struct reader *reader, const char *token)
{
    return str_strip_prefix(&reader->rest, str_from(token));
}

/* \d, \s or \w, or their opposites in capitals. */
static bool take_named_class(struct reader *reader, struct set *set)
{
    struct str rest = reader->rest;
    if (!str_take_one_of(&rest, "\\") || !str_take_one_of(&rest, "dswDSW"))
        return false;
    char name = reader->rest.ptr[1], lower = ascii_lower(name);
    struct set named = {0};
    const char *range = lower == 'd' ? "09" : lower == 'w' ? "09AZaz__" : "\t\n\f\r  ";
    for (; *range; range += 2)
        set_add(&named, (size_t)range[0], (size_t)range[1]);
    *set = set_union(*set, name == lower ? named : set_complement(named));
    reader->rest = rest;
    return true;
}

/* Of the escapes, only those of punctuation. */
static bool take_literal(struct reader *reader, const char *special, size_t *character)
{
    bool is_escaped = take(reader, "\\");
    if (reader->rest.len == 0)
        return false;
    char c = reader->rest.ptr[0];
    reader->rest = str_after(reader->rest, 1);
    *character = (size_t)c;
    return is_escaped ? !ascii_is_alphanumeric(c) : !ascii_is_one_of(c, special);
}

static void add_range(const struct reader *reader, struct set *set, size_t first, size_t last)
{
    set_add(set, first, last);
    for (size_t c = first; c <= last && reader->ignores_case; c++)
        if (ascii_is_letter((char)c))
            set_add(set, c ^ ('a' - 'A'), c ^ ('a' - 'A'));
}

static bool take_class(struct reader *reader, struct set *set)
{
    bool is_negated = take(reader, "^");
    do {
        size_t first, last;
        if (take_named_class(reader, set))
            continue;
        if (!take_literal(reader, "[]", &first))
            return false;
        last = first;
        bool is_range = !str_starts_with(reader->rest, STR("-]")) && take(reader, "-");
        if (is_range && (!take_literal(reader, "[]", &last) || last < first))
            return false;
        add_range(reader, set, first, last);
    } while (!take(reader, "]"));
    if (is_negated)
        *set = set_complement(*set);
    return true;
}

static bool take_character(struct reader *reader, struct set *set)
{
    size_t literal;
    if (take(reader, "["))
        return take_class(reader, set);
    if (take(reader, ".")) {
        set_add(set, '\n', '\n');
        *set = set_complement(*set);
    } else if (!take_named_class(reader, set)) {
        if (!take_literal(reader, "*+?{", &literal))
            return false;
        add_range(reader, set, literal, literal);
    }
    return true;
}

static struct cel_regex *new_part(const struct reader *reader, enum form form)
{
    struct cel_regex *part = ARENA_NEW(reader->arena, struct cel_regex);
    *part = (struct cel_regex){form, .copies = 1};
    return part;
}

static void add_part(const struct reader *reader, struct cel_regex *whole,
                     const struct cel_regex *part)
{
    VEC_PUSH(reader->arena, &whole->parts, part);
    whole->copies = MAX(whole->copies, part->copies);
}

static const struct cel_regex *read_choice(struct reader *reader, int depth);

static const struct cel_regex *read_atom(struct reader *reader, int depth)
{
    static const struct {
        const char *token;
        char anchor;
    } anchors[] = {{"^", 'A'}, {"\\A", 'A'}, {"$", 'z'}, {"\\z", 'z'}, {"\\b", 'b'}, {"\\B", 'B'}};

    if (take(reader, "(")) {
        bool ignored_case = reader->ignores_case;
        if (!take(reader, "?:") && take(reader, "?i:"))
            reader->ignores_case = true;
        const struct cel_regex *group = read_choice(reader, depth + 1);
        reader->ignores_case = ignored_case;
        return take(reader, ")") ? group : NULL;
    }
    struct cel_regex *atom = new_part(reader, CHARACTER);
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        if (take(reader, anchors[i].token)) {
            atom->form = ANCHOR;
            atom->anchor = anchors[i].anchor;
            return atom;
        }
    }
    return take_character(reader, &atom->characters) ? atom : NULL;
}

/* -1 unless RE2 takes it for a count. */
static int64_t take_count(struct reader *reader)
{
    struct str digits = str_take_while(&reader->rest, ascii_is_digit);
    struct amount count = amount_parse(digits);
    bool is_padded = digits.len > 1 && digits.ptr[0] == '0';
    return count.known && count.value <= MAX_COPIES && !is_padded ? count.value : -1;
}

static const struct cel_regex *read_repetition(struct reader *reader, int depth)
{
    const struct cel_regex *atom = read_atom(reader, depth);
    struct str sign = reader->rest;
    if (!atom || !str_take_one_of(&reader->rest, "*+?{"))
        return atom;

    struct cel_regex *repetition = new_part(reader, REPETITION);
    add_part(reader, repetition, atom);
    int64_t least = sign.ptr[0] == '+', most = sign.ptr[0] == '?' ? 1 : UNBOUNDED;
    if (sign.ptr[0] == '{') {
        least = take_count(reader);
        if (!take(reader, ",}")) {
            most = take(reader, ",") ? take_count(reader) : least;
            most = take(reader, "}") ? most : -1;
        }
    }
    take(reader, "?"); /* laziness changes where a match ends, and not whether there is one */
    repetition->least = least;
    repetition->most = most;
    repetition->copies *= MAX(most == UNBOUNDED ? least : most, 1);
    return least >= 0 && least <= most && repetition->copies <= MAX_COPIES ? repetition : NULL;
}

static const struct cel_regex *read_choice(struct reader *reader, int depth)
{
    if (depth > MAX_NESTING)
        return NULL;
    struct cel_regex *choice = new_part(reader, CHOICE);
    do {
        struct cel_regex *sequence = new_part(reader, SEQUENCE);
        while (reader->rest.len && !ascii_is_one_of(reader->rest.ptr[0], "|)")) {
            if (take(reader, "(?i)")) {
                reader->ignores_case = true;
                continue;
            }
            const struct cel_regex *part = read_repetition(reader, depth);
            if (!part)
                return NULL;
            add_part(reader, sequence, part);
        }
        add_part(reader, choice, sequence);
    } while (take(reader, "|"));
    return choice;
}

const struct cel_regex *cel_regex_compile(struct arena *arena, struct str pattern)
{
    struct reader reader = {arena, .rest = pattern};
    const struct cel_regex *regex = read_choice(&reader, 0);
    return reader.rest.len ? NULL : regex;
}

static bool is_in_word(struct str text, size_t position)
{
    return position < text.len &&
           (ascii_is_alphanumeric(text.ptr[position]) || text.ptr[position] == '_');
}

static bool is_anchored(char anchor, struct str text, size_t position)
{
    if (anchor == 'A' || anchor == 'z')
        return position == (anchor == 'A' ? 0 : text.len);
    bool is_boundary = (position && is_in_word(text, position - 1)) != is_in_word(text, position);
    return is_boundary == (anchor == 'b');
}

static struct set ends_of(struct cel_budget *budget, const struct cel_regex *part, struct str text,
                          struct set starts);

static struct set ends_of_repetition(struct cel_budget *budget, const struct cel_regex *part,
                                     struct str text, struct set starts)
{
    int64_t count = 0;
    for (; count < part->least && !set_is_empty(starts); count++)
        starts = ends_of(budget, part->parts.items[0], text, starts);
    struct set ends = starts;
    for (; count < part->most && !set_is_empty(starts); count++) {
        starts = set_without(ends_of(budget, part->parts.items[0], text, starts), ends);
        ends = set_union(ends, starts);
    }
    return ends;
}

static struct set ends_of(struct cel_budget *budget, const struct cel_regex *part, struct str text,
                          struct set starts)
{
    struct set ends = {0};
    if (!cel_spend(budget, 1))
        return ends;
    switch (part->form) {
    case CHARACTER:
        for (size_t i = 0; i < text.len; i++)
            if (set_has(starts, i) && set_has(part->characters, (size_t)text.ptr[i]))
                set_add(&ends, i + 1, i + 1);
        return ends;
    case ANCHOR:
        for (size_t i = 0; i <= text.len; i++)
            if (set_has(starts, i) && is_anchored(part->anchor, text, i))
                set_add(&ends, i, i);
        return ends;
    case SEQUENCE:
        for (size_t i = 0; i < part->parts.len && !set_is_empty(starts); i++)
            starts = ends_of(budget, part->parts.items[i], text, starts);
        return starts;
    case CHOICE:
        for (size_t i = 0; i < part->parts.len; i++)
            ends = set_union(ends, ends_of(budget, part->parts.items[i], text, starts));
        return ends;
    default:
        return ends_of_repetition(budget, part, text, starts);
    }
}

struct cel_value cel_regex_search(struct cel_budget *budget, const struct cel_regex *regex,
                                  struct str text)
{
    if (text.len >= SET_SIZE)
        return cel_unknown(STR("a text is too long to be matched"));
    struct set starts = {0};
    set_add(&starts, 0, text.len);
    struct set ends = ends_of(budget, regex, text, starts);
    return budget->steps_left ? cel_bool(!set_is_empty(ends)) : CEL_TOO_COSTLY;
}
