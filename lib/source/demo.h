/* Plays demo_script.yaml over the demo's snapshot, round after round. */
#ifndef SOURCE_DEMO_H
#define SOURCE_DEMO_H

#include "base/err.h"
#include "kube/decoder.h"

struct demo_player {
    struct decoder decoder;
    struct snapshot *snapshot;
    const struct doc *steps, *next;
    int64_t start;        /* the snapshot's own time */
    int64_t next_seconds; /* after the start: when the next step is due */
};

/* The script lives in the arena. */
MUST_CHECK bool demo_begin(struct arena *arena, const struct read_set *read_set,
                           struct snapshot *snapshot, struct demo_player *player, struct err *err);

/* Takes the snapshot to that many seconds after the start. */
void demo_play(struct demo_player *player, int64_t seconds);

void demo_free(struct demo_player *player);

#endif
