#include "codec/header.h"

bool header_value_is_safe(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (ascii_is_control(text.ptr[i]) && text.ptr[i] != '\t')
            return false;
    return true;
}
