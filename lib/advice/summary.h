/* Puts a diagnosis into one sentence that needs no knowledge of schedulers. */
#ifndef ADVICE_SUMMARY_H
#define ADVICE_SUMMARY_H

#include "advice/diagnosis.h"

/* The cause and the summary of struct diagnosis. */
struct summary {
    const char *cause;
    struct str text;
};

/* What holds the pod back on every node: a scheduling gate, or the quota of a scheme's scheduler.
 * Empty if nothing does. */
struct summary diagnosis_hold(const struct diagnosis *diagnosis);

/* Once it has its attempts and its verdict. */
struct summary diagnosis_summary(const struct diagnosis *diagnosis);

/* The summary for a pod that the kubelet rejected. */
struct str rejection_text(struct arena *arena, const struct pod *pod);

#endif
