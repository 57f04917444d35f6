#include "cli/spelling.h"

#define LONGEST_WORD 32
#define LETTERS_PER_SLIP 3
#define SHORTEST_BEGINNING 3

/* The optimal string alignment distance, ignoring case. */
static size_t count_slips(struct str a, struct str b)
{
    size_t slips[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            bool is_changed = ascii_lower(a.ptr[i - 1]) != ascii_lower(b.ptr[j - 1]);
            size_t added_or_dropped = MIN(slips[i - 1][j], slips[i][j - 1]) + 1;
            slips[i][j] = MIN(added_or_dropped, slips[i - 1][j - 1] + is_changed);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                slips[i][j] = MIN(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    }
    return slips[a.len][b.len];
}

void guess_consider(struct guess *guess, const char *name)
{
    struct str typed = guess->typed, candidate = str_from(name);
    if (typed.len > LONGEST_WORD || candidate.len > LONGEST_WORD)
        return;
    size_t distance = count_slips(typed, candidate);
    bool is_close = distance <= typed.len / LETTERS_PER_SLIP ||
                    (typed.len >= SHORTEST_BEGINNING && str_starts_with(candidate, typed));
    if (is_close && (!guess->best || distance < guess->distance)) {
        guess->best = name;
        guess->distance = distance;
    }
}
