/* A judgement in words. They are made on demand, since most are never shown. */
#ifndef JUDGE_STORY_H
#define JUDGE_STORY_H

#include "advice/follow_up.h"
#include "judge/judgement.h"

struct story {
    struct str summary; /* a sentence without its subject, the job */
    struct str remedy;  /* whole sentences; empty for a job that runs */
    str_list remarks;   /* whole sentences */
    struct str message; /* its queue's own words, if there are any */
    struct follow_up follow_up;
};

struct story judgement_story(struct arena *arena, const struct judgement *judgement);

/* For a table: "3 of 4 pods would fit". Empty for a job that runs. */
struct str judgement_brief(struct arena *arena, const struct judgement *judgement);

/* A copy that outlives the what-if cluster. It has a brief, and no pods, gang or story. */
NEVER_NULL struct judgement *judgement_abridge(struct arena *arena,
                                               const struct judgement *judgement);

#endif
