#include "text/plugin_flags.h"

#include "base/buf.h"

#define COMMAND_ENDS ";&|\n"

/* One word of a shell, without its quotes. A substitution such as $(a | b) is part of a word. */
static struct str take_word(struct arena *arena, struct str *text)
{
    struct buf word = {0};
    char quote = 0;
    for (size_t depth = 0; text->len; *text = str_after(*text, 1)) {
        char c = text->ptr[0];
        if (!quote && !depth && (ascii_is_space(c) || ascii_is_one_of(c, COMMAND_ENDS "<>)")))
            break;
        if (quote ? c == quote : ascii_is_one_of(c, "'\"")) {
            quote = (char)(quote ? 0 : c);
        } else if (c == '\\' && text->len > 1) {
            *text = str_after(*text, 1);
            buf_add_repeated(&word, text->ptr[0], text->ptr[0] != '\n');
        } else {
            depth += !quote && c == '(' && word.len;
            depth -= !quote && c == ')';
            buf_add_char(&word, c);
        }
    }
    return buf_finish(&word, arena);
}

/* Takes the words up to the end of a command. */
static str_list take_command(struct arena *arena, struct str *text)
{
    str_list words = {0};
    while (text->len && !str_take_one_of(text, COMMAND_ENDS)) {
        if (text->ptr[0] == '#') {
            str_cut(*text, '\n', NULL, text);
            break;
        }
        struct str rest = *text, word = take_word(arena, text);
        if (word.len)
            VEC_PUSH(arena, &words, word);
        else if (text->len == rest.len)
            *text = str_after(*text, 1);
    }
    return words;
}

/* As Go's flag package has it: one dash or two, and perhaps '=' and a value. */
struct flag_word {
    struct str name, value;
    bool is_known, has_value, takes_value;
};

static struct flag_word read_flag(struct arena *arena, struct str word, const char *const *known)
{
    struct flag_word flag = {0};
    if (!str_strip_prefix(&word, STR("-")))
        return flag;
    str_strip_prefix(&word, STR("-"));
    flag.has_value = str_cut(word, '=', &flag.name, &flag.value);
    flag.takes_value = str_matches_any(str_format(arena, "%.*s=", STR_ARG(flag.name)), known);
    flag.is_known = flag.takes_value || str_matches_any(flag.name, known);
    return flag;
}

static bool has_known_flag(struct arena *arena, str_list words, const char *const *known)
{
    FOR_EACH (const struct str, word, words)
        if (read_flag(arena, *word, known).is_known)
            return true;
    return false;
}

/* Of a script, the plugin's command is taken to be the first that has a known flag. A text with
 * none stays whole, as it may be the value of the flag before it. */
static void add_words(struct arena *arena, str_list *words, str_list texts,
                      const char *const *known)
{
    FOR_EACH (struct str, text, texts) {
        str_list command = {text, 1};
        for (struct str rest = *text; rest.len;) {
            str_list next = take_command(arena, &rest);
            if (has_known_flag(arena, next, known)) {
                command = next;
                break;
            }
        }
        VEC_PUSH_ALL(arena, words, command);
    }
}

static bool is_plain(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "+-._");
}

static bool is_of_a_variable(char c)
{
    return (c >= 'A' && c <= 'Z') || ascii_is_digit(c) || ascii_is_one_of(c, "_$(){}");
}

/* A word, a number, or the name of a variable. */
static struct str plain_value(struct str value)
{
    struct str rest = value;
    str_take_while(&rest, str_starts_with(value, STR("$")) ? is_of_a_variable : is_plain);
    return rest.len ? STR("$?") : value;
}

str_list plugin_flags_of(struct arena *arena, str_list command, str_list args,
                         const char *const *known)
{
    str_list words = {0}, flags = {0};
    add_words(arena, &words, command, known);
    add_words(arena, &words, args, known);

    for (size_t i = 0; i < words.len; i++) {
        struct flag_word flag = read_flag(arena, words.items[i], known);
        if (!flag.is_known)
            continue;
        if (!flag.has_value && !flag.takes_value)
            flag.value = STR("true");
        else if (!flag.has_value && i + 1 < words.len)
            flag.value = words.items[++i];
        str_list_add(arena, &flags, "--%.*s=%.*s", STR_ARG(flag.name),
                     STR_ARG(plain_value(flag.value)));
    }
    return flags;
}
