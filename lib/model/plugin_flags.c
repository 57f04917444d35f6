#include "model/plugin_flags.h"

/* Split at blanks too, since a manifest may wrap the whole line in "sh -c". */
static void add_words(struct arena *arena, str_list *words, str_list texts)
{
    FOR_EACH (const struct str, text, texts)
        for (struct str rest = str_trim(*text); rest.len;)
            VEC_PUSH(arena, words, str_take_word(&rest));
}

static bool is_known_flag(plugin_list plugins, struct str name)
{
    for (size_t i = 0; i < plugins.len; i++)
        if (str_matches_any(name, plugins.items[i]->plugin_flags))
            return true;
    return false;
}

str_list plugin_flags_of(struct arena *arena, const struct container *container,
                         plugin_list plugins)
{
    str_list words = {0}, flags = {0};
    add_words(arena, &words, container->command);
    add_words(arena, &words, container->args);

    for (size_t i = 0; i < words.len; i++) {
        struct str word = words.items[i], name, value;
        if (!str_strip_prefix(&word, STR("-")))
            continue;
        str_strip_prefix(&word, STR("-"));
        bool has_value = str_cut(word, '=', &name, &value);
        bool takes_value = is_known_flag(plugins, str_format(arena, "%.*s=", STR_ARG(name)));
        if (!takes_value && !is_known_flag(plugins, name))
            continue;
        if (!has_value && !takes_value)
            value = STR("true");
        else if (!has_value && i + 1 < words.len)
            value = words.items[++i];
        VEC_PUSH(arena, &flags, str_format(arena, "--%.*s=%.*s", STR_ARG(name), STR_ARG(value)));
    }
    return flags;
}
