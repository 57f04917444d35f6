#include "kube/sentry.h"

#define SILENCE_MS 10000

/* A sound watch has told of a change this long after etcd had it. */
#define GRACE_MS 2000

struct sentry sentry_start(const struct planned_list *list, const struct str *node_name,
                           const struct delta_queue *held)
{
    bool is_cached = !plan_is_consistent(list, node_name);
    return (struct sentry){list, node_name, held,
                           .check = is_cached ? spot_check_start(list, node_name, STR("")) : NULL,
                           .checks_first_list = is_cached};
}

static void rest(struct sentry *sentry, struct str version, int64_t now_ms)
{
    spot_check_free(sentry->check);
    sentry->check = NULL;
    sentry->checks_first_list = false;
    buf_set(&sentry->version, version);
    sentry->check_ms = now_ms + SILENCE_MS;
    sentry->judge_ms = 0;
}

static enum spot_finding judge(struct sentry *sentry, struct str version, int64_t now_ms)
{
    if (!sentry->check || now_ms < sentry->judge_ms)
        return SPOT_PENDING;
    enum spot_finding finding = spot_check_judge(sentry->check, version, sentry->held);
    if (finding != SPOT_BEHIND || sentry->checks_first_list || sentry->judge_ms)
        return finding;
    sentry->judge_ms = now_ms + GRACE_MS;
    return SPOT_PENDING;
}

enum spot_finding sentry_step(struct sentry *sentry, const struct reflector_state *reflector,
                              int64_t now_ms, int64_t *wake_ms)
{
    if (!reflector->has_listed)
        return SPOT_PENDING;
    struct str version = buf_view(&reflector->version);
    bool is_silent = str_equal(version, buf_view(&sentry->version)) && !reflector->stale_since_ms &&
                     !reflector->lists_afresh;
    if (!is_silent && !sentry->checks_first_list)
        rest(sentry, version, now_ms);
    if (!sentry->check && now_ms >= sentry->check_ms)
        sentry->check = spot_check_start(sentry->list, sentry->node_name, STR(""));

    enum spot_finding finding = judge(sentry, version, now_ms);
    if (finding != SPOT_PENDING)
        rest(sentry, version, now_ms);
    if (!sentry->check || sentry->judge_ms)
        *wake_ms = MIN(*wake_ms, sentry->check ? sentry->judge_ms : sentry->check_ms);
    return finding;
}

void sentry_free(struct sentry *sentry)
{
    spot_check_free(sentry->check);
    buf_free(&sentry->version);
    *sentry = (struct sentry){0};
}
