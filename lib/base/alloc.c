#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void die_out_of_memory(void)
{
    (void)fputs("error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *or_die(void *block)
{
    if (!block)
        die_out_of_memory();
    return block;
}

void *xmalloc(size_t size)
{
    return or_die(malloc(MAX(size, 1)));
}

void *xcalloc(size_t count, size_t size)
{
    return or_die(calloc(MAX(count, 1), MAX(size, 1)));
}

void *xrealloc(void *block, size_t size)
{
    return or_die(realloc(block, MAX(size, 1)));
}

size_t size_add(size_t a, size_t b)
{
    size_t sum;
    if (__builtin_add_overflow(a, b, &sum))
        die_out_of_memory();
    return sum;
}

size_t size_mul(size_t a, size_t b)
{
    size_t product;
    if (__builtin_mul_overflow(a, b, &product))
        die_out_of_memory();
    return product;
}
