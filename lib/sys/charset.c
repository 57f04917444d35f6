#include "sys/charset.h"

#include "sys/process.h"

#include <locale.h>

static bool may_be_utf8(struct str locale)
{
    struct str charset;
    if (!str_cut(locale, '.', NULL, &charset))
        return locale.len;
    str_cut(charset, '@', &charset, NULL);
    return str_equal_ignoring_case(charset, STR("UTF-8")) ||
           str_equal_ignoring_case(charset, STR("utf8"));
}

/* musl would take every locale but "C" for UTF-8, and none at all too. */
void charset_adopt(void)
{
    struct str locale =
        str_or(process_env("LC_ALL"), str_or(process_env("LC_CTYPE"), process_env("LANG")));
    if (may_be_utf8(locale))
        (void)setlocale(LC_CTYPE, "");
}
