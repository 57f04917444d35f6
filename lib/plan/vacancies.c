#include "plan/vacancies.h"

#define WORD_BITS 64

/* Each doubling of a figure is cut into 2 to this power of levels. */
#define FINE_BITS 2
#define LEVEL_COUNT ((size_t)WORD_BITS << FINE_BITS)

/* It never falls as the figure rises. */
static uint8_t level_of(int64_t figure)
{
    if (figure < 1 << FINE_BITS)
        return (uint8_t)MAX(figure, 0);
    int coarse = WORD_BITS - 1 - __builtin_clzll((uint64_t)figure) - FINE_BITS;
    return (uint8_t)((coarse << FINE_BITS) + (figure >> coarse));
}

static size_t words_for(size_t host_count)
{
    return (host_count + WORD_BITS - 1) / WORD_BITS;
}

static uint64_t *set_of(const struct vacancies *vacancies, enum vacancy_figure figure, size_t level)
{
    return &vacancies->sets[(figure * LEVEL_COUNT + level) * words_for(vacancies->host_count)];
}

struct vacancies vacancies_open(struct arena *arena, size_t host_count)
{
    struct vacancies vacancies = {
        host_count,
        arena_array(arena, VACANCY_FIGURE_COUNT * LEVEL_COUNT * words_for(host_count),
                    sizeof(uint64_t)),
        arena_array(arena, host_count, VACANCY_FIGURE_COUNT),
    };
    for (enum vacancy_figure figure = 0; figure < VACANCY_FIGURE_COUNT; figure++)
        for (size_t i = 0; i < host_count; i++)
            set_of(&vacancies, figure, 0)[i / WORD_BITS] |= UINT64_C(1) << i % WORD_BITS;
    return vacancies;
}

static enum welcome welcome_of(const struct host *host)
{
    if (host->is_closed || host->is_deleted)
        return WELCOME_NONE;
    return host->arrivals || host->reluctance <= 0 ? WELCOME_READY : WELCOME_RELUCTANT;
}

/* A part of a card counts as one. */
static int64_t cards_of(const struct host *host)
{
    double cards = MIN(host->spare.cards, (double)LEDGER_MAX_AMOUNT);
    return (int64_t)cards + (cards > (double)(int64_t)cards);
}

void vacancies_note(struct vacancies *vacancies, const struct host *host)
{
    const int64_t figures[VACANCY_FIGURE_COUNT] = {[VACANCY_WELCOME] = welcome_of(host),
                                                   [VACANCY_CPU] = host->spare.cpu,
                                                   [VACANCY_MEMORY] = host->spare.memory,
                                                   [VACANCY_CARDS] = cards_of(host),
                                                   [VACANCY_GAP_MIB] = host->spare.gap_mib};
    for (enum vacancy_figure figure = 0; figure < VACANCY_FIGURE_COUNT; figure++) {
        uint8_t *noted = &vacancies->levels[host->index * VACANCY_FIGURE_COUNT + figure];
        uint8_t now = level_of(figures[figure]);
        for (size_t level = MAX(*noted, now); level > MIN(*noted, now); level--)
            set_of(vacancies, figure, level)[host->index / WORD_BITS] ^= UINT64_C(1)
                                                                         << host->index % WORD_BITS;
        *noted = now;
    }
}

struct vacancy_search vacancies_search(const struct vacancies *vacancies,
                                       const int64_t least[VACANCY_FIGURE_COUNT])
{
    struct vacancy_search search = {.host_count = vacancies->host_count};
    for (enum vacancy_figure figure = 0; figure < VACANCY_FIGURE_COUNT; figure++)
        search.sets[figure] = set_of(vacancies, figure, level_of(least[figure]));
    return search;
}

size_t vacancies_next(const struct vacancy_search *search, size_t index)
{
    const uint64_t *const *sets = search->sets;
    while (index < search->host_count) {
        size_t word = index / WORD_BITS;
        uint64_t hosts = sets[VACANCY_WELCOME][word] & sets[VACANCY_CPU][word] &
                         sets[VACANCY_MEMORY][word] &
                         (sets[VACANCY_CARDS][word] | sets[VACANCY_GAP_MIB][word]);
        hosts >>= index % WORD_BITS;
        if (hosts)
            return index + (size_t)__builtin_ctzll(hosts);
        index = (word + 1) * WORD_BITS;
    }
    return search->host_count;
}
