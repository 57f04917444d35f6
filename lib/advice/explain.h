/* Why a pod waits.
 *
 *     struct placer *placer = placer_open(snapshot, options);
 *     const struct diagnosis *diagnosis = explain(placer, pod)->diagnosis;
 *     show(verdict_name(diagnosis->verdict), diagnosis->summary);
 *     placer_close(placer);
 *
 * Pods of one shape share a diagnosis, so a thousand replicas cost little more than one. */
#ifndef ADVICE_EXPLAIN_H
#define ADVICE_EXPLAIN_H

#include "placement/attempts.h"
#include "text/style.h"

/* A contract: see docs/placement.md. */
enum verdict {
    VERDICT_WRONG_SCHEDULER,
    VERDICT_NEVER,
    VERDICT_FITS,
    VERDICT_NOT_NOW,
    VERDICT_NOT_GPU,
    VERDICT_UNKNOWN,
};

struct diagnosis {
    struct placer *placer;
    const struct applicant *applicant;
    enum verdict verdict;
    const char *cause;     /* finer than the verdict, such as "fragmentation" */
    struct str summary;    /* a sentence without its subject, the pod: "needs 8 GiB on ..." */
    attempt_list attempts; /* one for each GPU node, the nearest first */
    str_list remarks;      /* whole sentences */
    str_list not_checked;
    const struct room *room; /* NULL unless make_room has found some */
};

enum agreement {
    AGREEMENT_NONE, /* one of the two has no opinion */
    AGREEMENT_YES,
    AGREEMENT_NO,
};

struct explanation {
    struct str context;
    const struct pod *pod;
    struct diagnosis *diagnosis;
    const struct condition *last_word; /* the scheduler's refusal, or NULL */
    enum agreement agreement;
};

typedef VEC(const struct explanation *) explanation_list;

/* For any pod of the placer's snapshot, be it bound or without GPUs. */
NEVER_NULL const struct explanation *explain(struct placer *placer, const struct pod *pod);

const char *verdict_name(enum verdict verdict);
enum style verdict_style(enum verdict verdict);

/* The summary with the pod's name in front. */
struct str explanation_sentence(struct arena *arena, const struct explanation *explanation);

/* A key for a map, the same for the explanations that share a diagnosis. */
struct str diagnosis_key(const struct explanation *explanation);

/* The pods that share a diagnosis. */
struct cohort {
    struct diagnosis *diagnosis;
    explanation_list members;
};

typedef VEC(struct cohort) cohort_list;

/* In the order of their first members. */
cohort_list cohorts_of(struct arena *arena, explanation_list explanations);

/* What to make of the scheduler's last word or its silence, as a sentence; may be empty. */
struct str explanation_opinion(struct arena *arena, const struct explanation *explanation);

#endif
