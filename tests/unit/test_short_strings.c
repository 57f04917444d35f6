/* The static program's own string functions, against this machine's. */
#include "tests/unit/support.h"

#include "packaging/static/short_strings.h"

#include <string.h>

/* Well past the length at which the C library takes over, and past two steps of a long move. */
#define MOST_BYTES 200
#define MOST_OFFSET 70
#define ROOM (MOST_BYTES + 2 * MOST_OFFSET)
#define FOUR_BLOCKS 1024 /* of memchr */

void *libc_memcpy(void *to, const void *from, size_t len)
{
    return memcpy(to, from, len);
}

void *libc_memmove(void *to, const void *from, size_t len)
{
    return memmove(to, from, len);
}

void *libc_memset(void *to, int byte, size_t len)
{
    return memset(to, byte, len);
}

void *libc_memchr(const void *bytes, int byte, size_t len)
{
    return memchr(bytes, byte, len);
}

static void fill(unsigned char *ours, unsigned char *theirs)
{
    for (size_t i = 0; i < ROOM; i++)
        ours[i] = theirs[i] = (unsigned char)(i % 251 + 1);
}

TEST(copies_and_sets_each_length_and_no_more)
{
    unsigned char from[ROOM], ours[ROOM], theirs[ROOM];
    fill(from, from);
    for (size_t len = 0; len <= MOST_BYTES; len++) {
        fill(ours, theirs);
        assert_ptr_equal(short_memcpy(ours + 1, from + 5, len), ours + 1);
        memcpy(theirs + 1, from + 5, len);
        assert_memory_equal(ours, theirs, ROOM);
        for (int byte = 0; byte < 2; byte++) {
            assert_ptr_equal(short_memset(ours + 1, byte, len), ours + 1);
            memset(theirs + 1, byte, len);
            assert_memory_equal(ours, theirs, ROOM);
        }
    }
}

TEST(moves_across_each_overlap_in_both_directions)
{
    unsigned char ours[ROOM], theirs[ROOM];
    for (size_t len = 0; len <= MOST_BYTES; len++) {
        for (size_t to = 0; to <= ROOM - MOST_BYTES; to++) {
            fill(ours, theirs);
            assert_ptr_equal(short_memmove(ours + to, ours + MOST_OFFSET, len), ours + to);
            memmove(theirs + to, theirs + MOST_OFFSET, len);
            assert_memory_equal(ours, theirs, ROOM);
        }
    }
}

TEST(the_first_difference_within_the_length_decides_without_sign)
{
    unsigned char low[ROOM], high[ROOM];
    for (size_t at = 0; at < MOST_OFFSET; at++) {
        fill(low, high);
        high[at] = low[at + 1] = UINT8_MAX;
        for (size_t len = 0; len <= MOST_OFFSET; len++) {
            int up = short_memcmp(low, high, len), down = short_memcmp(high, low, len);
            assert_true(at < len ? up < 0 && down > 0 : up == 0 && down == 0);
        }
    }
}

TEST(finds_the_first_match_within_the_length_from_each_alignment)
{
    for (size_t match = 0; match < FOUR_BLOCKS - 1; match++) {
        _Alignas(FOUR_BLOCKS) unsigned char bytes[FOUR_BLOCKS] = {0};
        bytes[match] = bytes[FOUR_BLOCKS - 1] = UINT8_MAX;
        for (size_t start = 0; start < FOUR_BLOCKS / 4; start += 51)
            for (size_t len = 0; len <= FOUR_BLOCKS - start; len++)
                assert_ptr_equal(blockwise_memchr(bytes + start, -1, len),
                                 memchr(bytes + start, -1, len));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_and_sets_each_length_and_no_more),
        cmocka_unit_test(moves_across_each_overlap_in_both_directions),
        cmocka_unit_test(the_first_difference_within_the_length_decides_without_sign),
        cmocka_unit_test(finds_the_first_match_within_the_length_from_each_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
