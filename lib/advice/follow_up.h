/* A command of ours that an answer suggests, written so that pasting it asks the same cluster. */
#ifndef ADVICE_FOLLOW_UP_H
#define ADVICE_FOLLOW_UP_H

#include "base/str.h"

/* The flags that chose what this run reads, quoted for a shell. They hold no secret. */
struct source_flags {
    str_list contexts; /* those that ask for several clusters */
    str_list others;
};

/* Empty if its words are. */
struct follow_up {
    const char *purpose; /* such as "For the commands" */
    struct str words;    /* those after the program's name, quoted for a shell */
    struct str context;  /* if it is about just one of the clusters */
};

/* It ends in a NUL. */
struct str follow_up_command(struct arena *arena, struct follow_up follow_up,
                             struct source_flags flags);

#endif
