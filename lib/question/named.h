/* Finds the pod or the job that was named on the command line. */
#ifndef QUESTION_NAMED_H
#define QUESTION_NAMED_H

#include "question/answer.h"

/* At most one is set. */
struct named {
    const struct pod *pod;
    struct job *job;
};

/* "NAME", "A/NAME" or "NAMESPACE/KIND/NAME". A is taken for a namespace. */
MUST_CHECK bool job_name_parse(struct str text, struct job_name *name, struct err *err);

/* Whether the A of "A/NAME" is what kubectl calls pods, or a kind in the table. */
bool is_word_for_a_kind(struct str word);

/* A pod comes first. With none, A is taken for a kind, and a name alone for a job of any kind.
 * Nothing is found if this cluster has no such thing, or with a failure if it has several. */
struct named named_look_up(struct answer *answer, const struct cluster *cluster,
                           struct job_name wanted);

/* Sets the answer's failure, once no cluster has had it. */
void named_refuse_missing(struct answer *answer, struct job_name wanted);

#endif
