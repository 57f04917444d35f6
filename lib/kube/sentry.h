/* Finds out whether a reflector follows a cache that has stopped, whose watch would be silent for
 * good. It checks the first list, and then whenever the watch has got no further for a while. */
#ifndef KUBE_SENTRY_H
#define KUBE_SENTRY_H

#include "kube/reflector.h"
#include "kube/spot_check.h"

struct sentry {
    const struct planned_list *list;
    const struct str *node_name;
    const struct delta_queue *held;

    struct spot_check *check;
    bool checks_first_list;
    struct buf version; /* the reflector's, when it last moved */
    int64_t check_ms;   /* when to start the next check */
    int64_t judge_ms;   /* when to believe one that has found it behind; 0 if none has */
};

/* Call it just before the reflector starts, with the same arguments, which must outlive it. */
struct sentry sentry_start(const struct planned_list *list, const struct str *node_name,
                           const struct delta_queue *held);

/* Returns each check's finding once, and otherwise SPOT_PENDING. It may bring *wake_ms forward. */
enum spot_finding sentry_step(struct sentry *sentry, const struct reflector_state *reflector,
                              int64_t now_ms, int64_t *wake_ms);

/* Takes {0}, and leaves it. */
void sentry_free(struct sentry *sentry);

#endif
