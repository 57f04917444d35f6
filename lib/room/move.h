/* What would become of a pod that is evicted: where the one that replaces it would go. */
#ifndef ROOM_MOVE_H
#define ROOM_MOVE_H

#include "room/backlog.h"
#include "room/guard.h"

enum move_outcome {
    MOVE_UNKNOWN,
    MOVE_NO_GPU, /* it could go to nodes whose pods are not read */
    MOVE_TERMINATING,
    MOVE_FITS,
    MOVE_WAITS,  /* until room comes free */
    MOVE_BARRED, /* room elsewhere would not help it */
};

struct move {
    const struct pod *pod;
    struct amount held_mib;
    enum move_outcome outcome;
    enum guard guard;    /* why it waits or is barred */
    struct str new_node; /* if it fits; may be the same node, with other cards */
    bool may_come_back;  /* to the very cards that it leaves */
};

typedef VEC(struct move) move_list;

/* It remembers what it has found for each pod, so the other nodes must not gain room meanwhile. */
struct mover {
    struct backlog backlog;
    struct map prospects;
    bool has_moved; /* a pod of the list at hand, to another node */
};

void mover_close(struct mover *mover);

/* Completes the moves of pods that have been removed. Each replacement is added to the first node
 * where it fits and no waiting pod would take its place; the served one has a place already. The
 * result means nothing once the effort is spent. The list may be NULL. */
void move_pods(struct mover *mover, move_list moves, const struct pod *served,
               str_list *not_checked);

/* Whether the replacement could take room on the node while the pod still terminates there, and so
 * before the waiting pod can. The pod must not be removed. */
bool replacement_may_overtake(struct mover *mover, const struct pod *pod);

/* Whether a replacement could land on another node before the attempt's pod has its turn, and keep
 * it out from there, as within the zone of an anti-affinity. */
bool moves_may_clash(struct mover *mover, move_list moves, const struct attempt *attempt);

#endif
