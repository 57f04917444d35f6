/* Asks at build time what the program asks before its first request. */
#include "sys/http_library.h"

#include <stdio.h>

/* Unlike any status that a shell or a loader gives for a program that cannot run. */
#define UNFIT 78

int main(void)
{
    struct err err;
    if (http_library_check(&err))
        return 0;
    (void)fprintf(stderr, "error: %s\nhint: %s\n", err.text, err.hint);
    return UNFIT;
}
