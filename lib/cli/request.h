/* The flags that describe pods which are yet to be created, for `fit` and `plan room`. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/run.h"
#include "question/fit.h"

/* It has to be the first member of the command's own struct. */
struct request_options {
    struct str memory, gpus, cores, replicas; /* as typed */
    str_list paths;
    struct manifest manifest;
    struct fit_question question;
};

#define REQUEST_FLAG_COUNT 5
extern const struct flag request_flags[REQUEST_FLAG_COUNT];

bool request_is_given(const struct request_options *own);

/* For a command_spec: they make the question, and add a manifest's other objects to the cluster. */
MUST_CHECK bool request_prepare(struct run *run, struct err *err);
void request_amend(struct run *run);

#endif
