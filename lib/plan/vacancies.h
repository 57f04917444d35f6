/* Finds the hosts that may have room for a pod, without a look at all the others. Once a cluster is
 * packed those are few, and a search asks for each pod. */
#ifndef PLAN_VACANCIES_H
#define PLAN_VACANCIES_H

#include "plan/host.h"

enum vacancy_figure {
    VACANCY_WELCOME,
    VACANCY_CPU,
    VACANCY_MEMORY,
    VACANCY_CARDS,
    VACANCY_GAP_MIB,
    VACANCY_FIGURE_COUNT,
};

enum welcome {
    WELCOME_NONE, /* it is closed or deleted */
    WELCOME_RELUCTANT,
    WELCOME_READY,
};

struct vacancies {
    size_t host_count;
    uint64_t *sets;  /* for each figure and each level of it: a bit for each host that reaches it */
    uint8_t *levels; /* for each host and each figure */
};

/* It has every host as closed. */
struct vacancies vacancies_open(struct arena *arena, size_t host_count);

/* For whenever a host's spare room, arrivals, closure or reluctance has changed. */
void vacancies_note(struct vacancies *vacancies, const struct host *host);

/* It follows later changes. */
struct vacancy_search {
    size_t host_count;
    const uint64_t *sets[VACANCY_FIGURE_COUNT];
};

/* For the hosts that have at least so much of each figure; of cards and a gap, either will do. It
 * may find some that have a little less. */
struct vacancy_search vacancies_search(const struct vacancies *vacancies,
                                       const int64_t least[VACANCY_FIGURE_COUNT]);

/* The index of the first such host from that one on, or host_count. */
size_t vacancies_next(const struct vacancy_search *search, size_t index);

#endif
