/* A diagnosis's room in words. */
#ifndef ADVICE_ROOM_TEXT_H
#define ADVICE_ROOM_TEXT_H

#include "advice/diagnosis.h"
#include "advice/follow_up.h"

/* What to do, in a sentence. Empty if there is no better advice than to wait. */
struct str room_remedy(struct arena *arena, const struct diagnosis *diagnosis);

/* What follows the remedy. Each part may be empty. */
struct room_text {
    struct str heading; /* ends in a colon */
    str_list moves;     /* with no full stop */
    str_list notes;     /* whole sentences */
    struct follow_up follow_up;
};

struct room_text room_text(struct arena *arena, const struct diagnosis *diagnosis);

/* A sentence on a pod that may get the room in the place of the one that it is made for. */
struct str peer_text(struct arena *arena, const struct pod *peer);

#endif
