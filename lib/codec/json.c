#include "codec/json.h"

#include <cJSON.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_EXACT_DOUBLE 9007199254740992.0

#define ESCAPE_LEN (sizeof "\\u0000" - 1)
#define HIGH_SURROGATES 0xD800
#define LOW_SURROGATES 0xDC00
#define SURROGATES_OF_A_KIND 0x400

/* cJSON's allocator takes no context, so the arena of the parse under way is kept here. Parsing
 * into it spares a malloc and a free for each value, and a copy of each string. */
static _Thread_local struct parsing {
    struct arena *arena;
    size_t *values;
} parsing;

/* A string that happens to be the size of a value counts as one more, which does no harm. */
static void *allocate(size_t size)
{
    *parsing.values += size == sizeof(cJSON);
    return *parsing.values > DOC_MAX_VALUES ? NULL : arena_alloc(parsing.arena, size);
}

static void release(void *block)
{
    (void)block;
}

static void install_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate, .free_fn = release});
}

/* What a \uXXXX at the start of the text stands for, or -1. */
static long escaped_unit(struct str text)
{
    char digits[5] = "";
    if (!str_strip_prefix(&text, STR("\\u")) || text.len < 4)
        return -1;
    memcpy(digits, text.ptr, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool is_surrogate(long unit, long first)
{
    return unit >= first && unit < first + SURROGATES_OF_A_KIND;
}

/* cJSON would end a string at a \u0000, and so turn "1\u0000x" into a valid "1". And it refuses
 * half a surrogate pair, which JSON allows and Go reads as U+FFFD. */
static struct str with_safe_escapes(struct arena *arena, struct str text)
{
    /* Finding one byte is much quicker than finding two. */
    if (!str_has_any_of(text, "\\") || !str_contains(text, STR("\\u")))
        return text;

    char *copy = memcpy(arena_alloc(arena, text.len), text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++) {
        if (copy[i] != '\\')
            continue;
        long unit = escaped_unit(str_after(text, i));
        bool is_high = is_surrogate(unit, HIGH_SURROGATES);
        if (is_high && is_surrogate(escaped_unit(str_after(text, i + ESCAPE_LEN)), LOW_SURROGATES))
            i += ESCAPE_LEN;
        else if (unit == 0 || is_high || is_surrogate(unit, LOW_SURROGATES))
            memcpy(copy + i, "\\ufffd", ESCAPE_LEN);
        i++;
    }
    return (struct str){copy, text.len};
}

static struct str number_text(struct arena *arena, double number)
{
    bool is_exact = number > -LARGEST_EXACT_DOUBLE && number < LARGEST_EXACT_DOUBLE;
    if (is_exact && number == (double)(int64_t)number)
        return str_format(arena, "%" PRId64, (int64_t)number);
    /* cJSON reads 1e999 as infinity, which JSON has no word for. */
    number = MAX(MIN(number, 1e308), -1e308);
    return is_exact ? str_format(arena, "%.15g", number) : str_format(arena, "%.16e", number);
}

/* Returns NULL if the value nests too deeply. */
static struct doc *convert(struct arena *arena, const cJSON *value, unsigned depth)
{
    if (cJSON_IsString(value))
        return doc_new_string(arena, str_from(value->valuestring));
    if (cJSON_IsNumber(value))
        return doc_new_scalar(arena, DOC_NUMBER, number_text(arena, value->valuedouble));
    if (cJSON_IsBool(value))
        return doc_new_bool(arena, cJSON_IsTrue(value));
    if (cJSON_IsNull(value))
        return doc_new(arena, DOC_NULL);
    if (depth == DOC_MAX_DEPTH)
        return NULL;

    struct doc *container = doc_new(arena, cJSON_IsArray(value) ? DOC_ARRAY : DOC_OBJECT);
    for (const cJSON *child = value->child; child; child = child->next) {
        struct doc *converted = convert(arena, child, depth + 1);
        if (!converted)
            return NULL;
        doc_put(container, child->string, converted);
    }
    return container;
}

/* Returns NULL unless the text is exactly one value. *taken is how much of it made sense. */
static const cJSON *parse(struct arena *arena, struct str text, size_t *values, size_t *taken)
{
    *taken = 0;
    if (text.len == 0)
        return NULL;
    text = with_safe_escapes(arena, text);

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_hooks);

    const char *end = text.ptr;
    parsing.arena = arena;
    parsing.values = values;
    const cJSON *parsed = cJSON_ParseWithLengthOpts(text.ptr, text.len, &end, false);
    parsing = (struct parsing){0};

    *taken = (size_t)(end - text.ptr);
    return str_trim(str_after(text, *taken)).len ? NULL : parsed;
}

struct position json_fault_position(struct str text, struct position start)
{
    struct arena scratch = {0};
    size_t values = 0, taken;
    parse(&scratch, text, &values, &taken);
    arena_free(&scratch);
    return position_after(start, str_slice(text, 0, taken));
}

bool json_parse_at(struct arena *arena, struct str text, struct position start, size_t *values,
                   const struct doc **out, struct err *err)
{
    size_t taken;
    const cJSON *parsed = parse(arena, text, values, &taken);
    if (*values > DOC_MAX_VALUES)
        return position_fail(err, ERR_LIMIT, start, "the object has too many values");
    if (!parsed) {
        struct position fault = position_after(start, str_slice(text, 0, taken));
        return position_fail(err, ERR_DECODE, fault, "not valid JSON");
    }
    *out = convert(arena, parsed, 0);
    return *out || position_fail(err, ERR_LIMIT, start, "the value is nested too deeply");
}

bool json_parse(struct arena *arena, struct str text, const struct doc **out, struct err *err)
{
    return json_parse_at(arena, text, POSITION_START, &(size_t){0}, out, err);
}

const struct doc *json_try_parse(struct arena *arena, struct str text)
{
    const struct doc *doc = NULL;
    struct err ignored;
    return json_parse(arena, text, &doc, &ignored) ? doc : NULL;
}
