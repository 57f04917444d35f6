#include "codec/shell.h"

#include "base/buf.h"

static bool is_plain(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "-_./:,+@=");
}

/* fish takes a backslash as an escape even between single quotes. */
static bool can_be_quoted(char c)
{
    return c != '\'' && c != '\\';
}

struct str shell_word(struct arena *arena, struct str text)
{
    /* zsh turns =NAME into the path of that program. */
    if (str_is_made_of(text, is_plain) && text.ptr[0] != '=')
        return str_copy(arena, text);

    struct buf word = {0};
    do {
        buf_add_char(&word, '\'');
        buf_add(&word, str_take_while(&text, can_be_quoted));
        buf_add_char(&word, '\'');
        for (; text.len && !can_be_quoted(text.ptr[0]); text = str_after(text, 1))
            buf_format(&word, "\\%c", text.ptr[0]);
    } while (text.len);
    return buf_finish(&word, arena);
}
