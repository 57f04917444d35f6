#include "placement/attempt.h"

#include "placement/trial.h"

enum outcome obstacles_outcome(unsigned obstacles)
{
    if (obstacles & ~(unsigned)OBSTACLES_DOUBTFUL)
        return OUTCOME_REFUSED;
    return obstacles ? OUTCOME_UNKNOWN : OUTCOME_FITS;
}

enum outcome attempt_outcome(const struct attempt *attempt)
{
    return obstacles_outcome(attempt->obstacles);
}

struct footprint attempt_footprint(struct arena *scratch, const struct attempt *attempt)
{
    struct trial trial = trial_on_empty(scratch, attempt->cards->node);
    attempt->request->rule->place(&attempt->request->demand, &trial);
    struct footprint footprint = {.pieces = trial.grants.len};
    FOR_EACH (const struct card_grant, grant, trial.grants) {
        int64_t mib = ledger_bounded(grant->held.mib).value;
        footprint.least_mib = grant == trial.grants.items ? mib : MIN(footprint.least_mib, mib);
        footprint.most_mib = MAX(footprint.most_mib, mib);
        footprint.total_mib += mib;
    }
    return footprint;
}

static int compare_attempts(const void *a, const void *b)
{
    const struct attempt *first = a, *second = b;
    int order = COMPARE(first->obstacles, second->obstacles);
    return order ? order : COMPARE(first->node, second->node);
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

str_list attempts_fitting(struct arena *arena, attempt_list attempts)
{
    str_list names = {0};
    FOR_EACH (const struct attempt, attempt, attempts)
        if (attempt->obstacles == 0)
            VEC_PUSH(arena, &names, attempt->node->name);
    return names;
}

struct str attempts_missed_scheduler(attempt_list attempts)
{
    const struct attempt *attempt = attempts_find(attempts, OBSTACLE_MISSED, 0);
    if (!attempt)
        return (struct str){0};
    const struct scheme_request *request = attempt->request;
    return request->rule->missed_scheduler(&request->demand, attempt->cards->node);
}

struct str attempts_wrong_unit(attempt_list attempts)
{
    struct str text = {0};
    FOR_EACH (const struct attempt, attempt, attempts) {
        const struct scheme_request *request = attempt->request;
        if (text.len == 0 && request && request->rule->wrong_unit)
            text = request->rule->wrong_unit(&request->demand, attempt->cards->node);
    }
    return text;
}
