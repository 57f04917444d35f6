/* The pods that wait for a node, and which of them would get a place that came free. A scheduler
 * takes them by priority, and then the oldest first. */
#ifndef ROOM_BACKLOG_H
#define ROOM_BACKLOG_H

#include "placement/schedule.h"
#include "room/effort.h"

struct backlog {
    struct whatif *whatif;
    struct effort *effort;
    VEC(struct waiter) waiters;
};

/* For a pod that is yet to be created. */
#define CREATED_LAST INT64_MAX

/* Negative if a's turn comes first, and 0 if that cannot be told. */
int pod_compare_turns(const struct pod *a, const struct pod *b);

struct backlog backlog_open(struct whatif *whatif, struct effort *effort);

/* Without these pods, for which the room is made. */
void backlog_drop(struct backlog *backlog, pod_list served);

/* With only the pods that the node may take as it is now, or when it is fuller. */
struct backlog backlog_for_node(struct backlog *backlog, struct node_info *node);

/* In the order of their turns. */
pod_list backlog_pods(struct arena *arena, struct backlog backlog);

/* A pod's claim to a place on a node, where it fits unless others come first. */
struct bid {
    const struct pod_info *pod;
    struct node_info *node;
    int64_t created_at;
    const struct pod *served; /* a waiting pod that is no rival, since it has its place */
    bool is_for_later;        /* so pods that fit on another node now are gone by then */
    bool comes_last;          /* the node is open before the pod exists, so any other is first */
};

struct rival {
    const struct pod *pod; /* NULL if there is none */
    bool is_certain;       /* else it could not be judged */
};

/* Gives the node to the waiting pods that come first, and returns the one that leaves the bidder no
 * room. It undoes its steps, and gives up when the effort is spent. */
struct rival backlog_rival(struct backlog *backlog, struct bid bid);

/* Whether a pod waits for the quota that this one would give back, and would get it first. */
bool backlog_wants_quota_of(struct backlog *backlog, const struct pod *pod);

#endif
