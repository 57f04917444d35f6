/* Puts a diagnosis into one sentence that needs no knowledge of schedulers. */
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "analysis/explain.h"

/* As in struct diagnosis. */
struct summary {
    const char *cause;
    struct str summary;
};

/* What holds the pod back on every node: a scheduling gate, or the quota of a scheme's scheduler.
 * Empty if nothing does. */
struct summary diagnosis_hold(const struct diagnosis *diagnosis);

/* Once it has its attempts and its verdict. */
struct summary diagnosis_summary(const struct diagnosis *diagnosis);

/* What the rule of the first node that has something to say says, or nothing. */
struct str attempts_missed_scheduler(attempt_list attempts);
struct str attempts_wrong_unit(attempt_list attempts);

#endif
