/* A plan as kubectl commands.
 *
 * An evicted pod's replacement goes where the scheduler likes. So before each eviction, every other
 * node that might take it is cordoned, and after it the steps wait until it has a node. A cordon
 * stays until its node is needed, which keeps the commands few. */
#ifndef PLAN_STEPS_H
#define PLAN_STEPS_H

#include "plan/board.h"
#include "plan/plan.h"

struct script {
    struct move_plan *plan;
    struct board *board;
    struct str flags;    /* that end each command */
    struct door *doors;  /* by a node's index */
    size_t bookings;     /* of all hosts together */
    tenant_list awaited; /* they terminate, and nothing but the goal waits for that */
    bool minds_others;   /* some pod of the plan does, so each has to land where it is meant to */
    bool has_marked;
};

/* For these hops, which the board has yet to make. The flags choose the cluster. */
struct script script_open(struct move_plan *plan, struct board *board, hop_list hops,
                          str_list kubectl_flags);

/* Call it before the board makes the hop. */
void script_add(struct script *script, struct hop hop);

/* Adds the last step, which lifts the cordons. */
void script_close(struct script *script);

#endif
