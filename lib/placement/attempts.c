#include "placement/attempts.h"

str_list attempts_fitting(struct arena *arena, attempt_list attempts)
{
    str_list names = {0};
    FOR_EACH (const struct attempt, attempt, attempts)
        if (attempt->obstacles == 0)
            VEC_PUSH(arena, &names, attempt->host->node->name);
    return names;
}

static int compare_attempts(const void *a, const void *b)
{
    const struct attempt *first = a, *second = b;
    int order = COMPARE(first->obstacles, second->obstacles);
    return order ? order : COMPARE(first->host, second->host);
}

void attempts_sort(attempt_list *attempts)
{
    VEC_SORT(attempts, compare_attempts);
}

const struct attempt *attempts_find(attempt_list attempts, unsigned with, unsigned without)
{
    FOR_EACH (const struct attempt, attempt, attempts)
        if ((attempt->obstacles & with) == with && !(attempt->obstacles & without))
            return attempt;
    return NULL;
}

const struct attempt *attempts_first_fit(attempt_list attempts)
{
    return attempts_find(attempts, 0, ~0U);
}

struct str attempts_missed_scheduler(attempt_list attempts)
{
    const struct attempt *attempt = attempts_find(attempts, OBSTACLE_MISSED, 0);
    if (!attempt)
        return (struct str){0};
    const struct ask *ask = attempt->ask;
    return ask->rule->missed_scheduler(ask->handle, &ask->demand, &attempt->offer->node);
}

struct str attempts_wrong_unit(attempt_list attempts)
{
    struct str text = {0};
    FOR_EACH (const struct attempt, attempt, attempts) {
        const struct ask *ask = attempt->ask;
        if (text.len == 0 && ask && ask->rule && ask->rule->wrong_unit)
            text = ask->rule->wrong_unit(ask->handle, &ask->demand, &attempt->offer->node);
    }
    return text;
}
