/* The static program's own string functions, which the linker's --wrap puts in front of musl's.
 * Those start slowly or go in small steps, and nearly all of our strings are short. */
#ifndef PACKAGING_SHORT_STRINGS_H
#define PACKAGING_SHORT_STRINGS_H

#include <stddef.h>

void *short_memcpy(void *to, const void *from, size_t len) __asm__("__wrap_memcpy");
void *short_memmove(void *to, const void *from, size_t len) __asm__("__wrap_memmove");
void *short_memset(void *to, int byte, size_t len) __asm__("__wrap_memset");
int short_memcmp(const void *left, const void *right, size_t len) __asm__("__wrap_memcmp");
void *blockwise_memchr(const void *bytes, int byte, size_t len) __asm__("__wrap_memchr");

void *libc_memcpy(void *to, const void *from, size_t len) __asm__("__real_memcpy");
void *libc_memmove(void *to, const void *from, size_t len) __asm__("__real_memmove");
void *libc_memset(void *to, int byte, size_t len) __asm__("__real_memset");
void *libc_memchr(const void *bytes, int byte, size_t len) __asm__("__real_memchr");

#endif
