/* The built-in sample cluster. A watch plays demo_script.yaml over it, round after round. */
#ifndef SOURCE_DEMO_H
#define SOURCE_DEMO_H

#include "kube/decoder.h"
#include "source/fleet.h"

/* With --usage, it brings that too. */
MUST_CHECK bool demo_open(struct fleet *fleet, struct err *err);

struct demo_player {
    struct decoder decoder;
    struct snapshot *snapshot;
    const struct doc *steps, *next;
    int64_t start;        /* the snapshot's own time */
    int64_t next_seconds; /* after the start: when the next step is due */
    int64_t began_ms;     /* monotonic */
};

/* The script lives in the arena. Free the decoder in the end. */
MUST_CHECK bool demo_begin(struct arena *arena, const struct read_set *read_set,
                           struct snapshot *snapshot, struct demo_player *player, struct err *err);

/* Takes the snapshot to that many seconds after the start. */
void demo_play(struct demo_player *player, int64_t seconds);

#endif
