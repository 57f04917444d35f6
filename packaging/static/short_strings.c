#include "packaging/static/short_strings.h"

#include <stdbool.h>
#include <stdint.h>

#define LONGEST 64
#define BLOCK 256

/* With a constant size, the compiler makes single loads and stores of these copies. */
#define INLINE static inline __attribute__((always_inline))

/* Moves the first and the last size bytes, which is all of a len up to twice that. It reads both
 * before it writes, so the two places may overlap. */
INLINE bool move_ends(char *to, const char *from, size_t len, size_t size)
{
    if (len < size)
        return false;
    char first[LONGEST / 2], last[LONGEST / 2];
    __builtin_memcpy(first, from, size);
    __builtin_memcpy(last, from + len - size, size);
    __builtin_memcpy(to, first, size);
    __builtin_memcpy(to + len - size, last, size);
    return true;
}

INLINE void *move_short(void *to, const void *from, size_t len)
{
    (void)(move_ends(to, from, len, 32) || move_ends(to, from, len, 16) ||
           move_ends(to, from, len, 8) || move_ends(to, from, len, 4) ||
           move_ends(to, from, len, 2) || move_ends(to, from, len, 1));
    return to;
}

void *short_memcpy(void *to, const void *from, size_t len)
{
    return len <= LONGEST ? move_short(to, from, len) : libc_memcpy(to, from, len);
}

/* musl's goes byte by byte when it has to start at the end, as for an insertion. */
void *short_memmove(void *to, const void *from, size_t len)
{
    bool must_start_at_end = (uintptr_t)to - (uintptr_t)from < len;
    for (; must_start_at_end && len > LONGEST; len -= LONGEST)
        move_short((char *)to + len - LONGEST, (const char *)from + len - LONGEST, LONGEST);
    return len <= LONGEST ? move_short(to, from, len) : libc_memmove(to, from, len);
}

void *short_memset(void *to, int byte, size_t len)
{
    static const char zeros[LONGEST];
    return len <= LONGEST && byte == 0 ? move_short(to, zeros, len) : libc_memset(to, byte, len);
}

/* The first size bytes as a number that sorts as they do. Both architectures are little-endian. */
INLINE uint64_t number_at(const char *bytes, size_t size)
{
    uint64_t number = 0;
    __builtin_memcpy(&number, bytes, size);
    return __builtin_bswap64(number);
}

/* In steps of size bytes, of which the last may cover some again. len is at least size. */
INLINE int compare_by(const char *left, const char *right, size_t len, size_t size)
{
    size_t at = 0;
    while (at + size < len && number_at(left + at, size) == number_at(right + at, size))
        at += size;
    at = at + size < len ? at : len - size;
    uint64_t a = number_at(left + at, size), b = number_at(right + at, size);
    return (a > b) - (a < b);
}

int short_memcmp(const void *left, const void *right, size_t len)
{
    if (len >= 8)
        return compare_by(left, right, len, 8);
    if (len >= 4)
        return compare_by(left, right, len, 4);
    return len ? compare_by(left, right, len, 1) : 0;
}

/* With no early exit, the compiler makes vector instructions of this. */
INLINE bool block_has(const unsigned char *block, unsigned char byte)
{
    unsigned char found = 0;
    for (size_t i = 0; i < BLOCK; i++)
        found |= block[i] == byte ? UINT8_MAX : 0;
    return found;
}

/* Whole files go through this. musl's strnlen gives a len that is past the string's end, so the
 * blocks are aligned: then none reaches into a page after that of the match. */
void *blockwise_memchr(const void *bytes, int byte, size_t len)
{
    size_t at = -(uintptr_t)bytes % BLOCK;
    if (len < at + BLOCK)
        return libc_memchr(bytes, byte, len);
    void *found = libc_memchr(bytes, byte, at);
    if (found)
        return found;
    const unsigned char *all = bytes;
    while (len - at >= BLOCK && !block_has(all + at, (unsigned char)byte))
        at += BLOCK;
    return libc_memchr(all + at, byte, len - at);
}
