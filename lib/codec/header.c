#include "codec/header.h"

static bool is_of_token(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "!#$%&'*+-.^_`|~");
}

bool header_name_is_valid(struct str text)
{
    return str_is_made_of(text, is_of_token);
}

bool header_value_is_safe(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (ascii_is_control(text.ptr[i]) && text.ptr[i] != '\t')
            return false;
    return true;
}
