#include "scheme/dra/selector.h"

#include "model/quantity.h"

#define MAX_DEPTH 32
#define MAX_BYTES (10 * KIB) /* as the API server has it */

enum form {
    CONSTANT,
    ALL_OF,
    ANY_OF,
    DRIVER,
    ATTRIBUTE,
    MEMORY,
};

/* The results of a comparison that make it true. */
enum {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
};

struct dra_selector {
    enum form form;
    bool is_negated;
    enum dra_truth constant;
    VEC(const struct dra_selector *) operands;
    struct str domain, name, text;
    int64_t bytes;
    unsigned accepted;
};

static const struct comparison {
    const char *token;
    unsigned accepted;
} operators[] = {
    {"==", EQUAL},        {"!=", LESS | GREATER}, {">=", EQUAL | GREATER},
    {"<=", LESS | EQUAL}, {">", GREATER},         {"<", LESS},
};

static bool take(struct str *rest, const char *token)
{
    *rest = str_trim(*rest);
    return str_strip_prefix(rest, str_from(token));
}

static bool take_string(struct str *rest, struct str *text)
{
    const char *quote = take(rest, "'") ? "'" : take(rest, "\"") ? "\"" : NULL;
    return quote && str_cut(*rest, *quote, text, rest) && !str_has_any_of(*text, "\\");
}

static bool take_operator(struct str *rest, unsigned *accepted)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (take(rest, operators[i].token)) {
            *accepted = operators[i].accepted;
            return true;
        }
    }
    return false;
}

/* ['domain'].name, or ['domain']['name']. */
static bool take_key(struct str *rest, struct dra_selector *node)
{
    if (!take(rest, "[") || !take_string(rest, &node->domain) || !take(rest, "]"))
        return false;
    if (take(rest, "["))
        return take_string(rest, &node->name) && take(rest, "]");
    if (!take(rest, "."))
        return false;
    node->name = str_take_while(rest, ascii_is_alphanumeric);
    return true;
}

static bool take_text_test(struct str *rest, struct dra_selector *node)
{
    return take_operator(rest, &node->accepted) && take_string(rest, &node->text);
}

static bool take_quantity(struct str *rest, struct dra_selector *node)
{
    struct str text;
    if (!take(rest, "(") || !take(rest, "quantity(") || !take_string(rest, &text))
        return false;
    node->bytes = quantity_parse(text).value;
    return quantity_parse(text).known && take(rest, ")") && take(rest, ")");
}

static bool take_size_test(struct str *rest, struct dra_selector *node)
{
    if (take(rest, ".compareTo"))
        return take_quantity(rest, node) && take_operator(rest, &node->accepted) && take(rest, "0");
    node->accepted = take(rest, ".isGreaterThan") ? GREATER : take(rest, ".isLessThan") ? LESS : 0;
    return node->accepted && take_quantity(rest, node);
}

/* False unless all of the text is one test. */
static bool parse_test(struct str text, struct dra_selector *node)
{
    bool is_read = false;
    if (take(&text, "device.driver")) {
        node->form = DRIVER;
        is_read = take_text_test(&text, node);
    } else if (take(&text, "device.attributes")) {
        node->form = ATTRIBUTE;
        is_read = take_key(&text, node) && take_text_test(&text, node);
    } else if (take(&text, "device.capacity")) {
        node->form = MEMORY;
        is_read =
            take_key(&text, node) && str_is(node->name, DRA_MEMORY) && take_size_test(&text, node);
    } else {
        node->constant = take(&text, "true") ? DRA_TRUE : DRA_FALSE;
        is_read = node->constant == DRA_TRUE || take(&text, "false");
    }
    return is_read && str_trim(text).len == 0;
}

/* Where the token first stands outside of all brackets and strings, or the text's length. */
static size_t find_outermost(struct str text, struct str token)
{
    int depth = 0;
    char quote = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (quote) {
            i += c == '\\';
            if (c == quote)
                quote = 0;
        } else if (depth == 0 && str_starts_with(str_after(text, i), token)) {
            return i;
        } else if (c == '\'' || c == '"') {
            quote = c;
        } else {
            depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        }
    }
    return text.len;
}

static bool strip_parentheses(struct str *text)
{
    struct str inner = *text;
    if (!take(&inner, "(") || find_outermost(inner, STR(")")) + 1 != inner.len)
        return false;
    *text = str_slice(inner, 0, inner.len - 1);
    return true;
}

static const struct dra_selector unknown = {.constant = DRA_UNKNOWN};

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DEPTH
static const struct dra_selector *parse(struct arena *arena, struct str text, int depth)
{
    text = str_trim(text);
    if (depth > MAX_DEPTH || find_outermost(text, STR("?")) < text.len)
        return &unknown;

    struct dra_selector *node = ARENA_NEW(arena, struct dra_selector);
    bool has_or = find_outermost(text, STR("||")) < text.len;
    if (has_or || find_outermost(text, STR("&&")) < text.len) {
        struct str token = has_or ? STR("||") : STR("&&");
        node->form = has_or ? ANY_OF : ALL_OF;
        for (size_t end; text.len; text = str_after(text, end + token.len)) {
            end = find_outermost(text, token);
            const struct dra_selector *operand = parse(arena, str_slice(text, 0, end), depth + 1);
            VEC_PUSH(arena, &node->operands, operand);
        }
        return node;
    }

    node->is_negated = take(&text, "!");
    if (!strip_parentheses(&text))
        return parse_test(text, node) ? node : &unknown;
    const struct dra_selector *inner = parse(arena, text, depth + 1);
    node->form = ALL_OF;
    VEC_PUSH(arena, &node->operands, inner);
    return node;
}

const struct dra_selector *dra_selector_parse(struct arena *arena, struct str expression)
{
    /* A comment may hide any of what follows it. */
    bool is_plain = expression.len <= MAX_BYTES && !str_contains(expression, STR("//"));
    return is_plain ? parse(arena, expression, 0) : &unknown;
}

static enum dra_truth compared(const struct dra_selector *node, int order)
{
    unsigned result = order < 0 ? LESS : order > 0 ? GREATER : EQUAL;
    return node->accepted & result ? DRA_TRUE : DRA_FALSE;
}

/* To read what a device lacks is an error in CEL, and only some attributes are kept. */
static enum dra_truth test_leaf(const struct dra_selector *node, const struct dra_device *device)
{
    if (node->form == CONSTANT)
        return node->constant;
    if (node->form == DRIVER)
        return compared(node, str_compare(device->driver, node->text));
    if (!str_equal(node->domain, device->driver))
        return DRA_UNKNOWN;
    if (node->form == MEMORY)
        return device->stated_bytes.known
                   ? compared(node, COMPARE(device->stated_bytes.value, node->bytes))
                   : DRA_UNKNOWN;
    const struct str *value = pairs_find(device->attributes, node->name);
    return value ? compared(node, str_compare(*value, node->text)) : DRA_UNKNOWN;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DEPTH
enum dra_truth dra_selector_test(const struct dra_selector *selector,
                                 const struct dra_device *device)
{
    enum dra_truth truth = selector->form == ALL_OF   ? DRA_TRUE
                           : selector->form == ANY_OF ? DRA_FALSE
                                                      : test_leaf(selector, device);
    for (size_t i = 0; i < selector->operands.len; i++) {
        enum dra_truth operand = dra_selector_test(selector->operands.items[i], device);
        truth = selector->form == ALL_OF ? MIN(truth, operand) : MAX(truth, operand);
    }
    return selector->is_negated ? (enum dra_truth)(DRA_TRUE - truth) : truth;
}
