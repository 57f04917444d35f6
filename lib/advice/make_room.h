/* The search for room, for the pods that `why` explains. */
#ifndef ADVICE_MAKE_ROOM_H
#define ADVICE_MAKE_ROOM_H

#include "advice/explain.h"
#include "room/room.h"

/* Whether the GPUs are full wherever the pod may go, and room would help: no gate or quota holds
 * it, and the scheduler is not making room already. */
bool diagnosis_wants_room(const struct diagnosis *diagnosis);

/* Gives those diagnoses their room. They share one bounded effort, which goes to the pods whose
 * turn comes first; the rest get none. */
void make_room(struct arena *arena, explanation_list explanations);

/* A room is found for one pod of a diagnosis. This has those of its moves that would serve the
 * explained pod as well: all or none. */
move_list explanation_moves(const struct explanation *explanation);

#endif
