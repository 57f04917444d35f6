/* Why a pod waits. Pods that ask alike are tried once, so a thousand replicas cost little more than
 * one. */
#ifndef ADVICE_EXPLAIN_H
#define ADVICE_EXPLAIN_H

#include "advice/diagnosis.h"
#include "advice/growth.h"
#include "text/style.h"

enum agreement {
    AGREEMENT_NONE, /* one of the two has no opinion */
    AGREEMENT_YES,
    AGREEMENT_NO,
};

struct explanation {
    struct str context;
    const struct pod *pod;
    struct diagnosis *diagnosis;
    const struct condition *condition; /* the scheduler's refusal, or NULL */
    enum agreement agreement;
};

typedef VEC(const struct explanation *) explanation_list;

/* Results live in the what-if cluster's arena. */
struct explainer {
    struct growth growth;
    struct arena signatures;
    struct map by_signature;
};

/* The survey is that of the same cluster, or NULL to say nothing of node groups. */
struct explainer explainer_open(struct whatif *whatif, const struct group_survey *survey);
void explainer_close(struct explainer *explainer);

/* The pod may be bound, ask for no GPU, or be yet to be created. */
NEVER_NULL struct diagnosis *explainer_diagnose(struct explainer *explainer, struct pod_info *info);

/* The same for a pod of the snapshot, with its scheduler's word. */
NEVER_NULL struct explanation *explain_pod(struct explainer *explainer, struct pod_info *info);

const char *verdict_name(enum verdict verdict);
enum style verdict_style(enum verdict verdict);

/* The summary with the pod's name in front. */
struct str explanation_sentence(struct arena *arena, const struct explanation *explanation);

/* The pods that share a diagnosis: an equivalence class, to the scheduler. */
struct pod_class {
    struct diagnosis *diagnosis;
    explanation_list members;
};

typedef VEC(struct pod_class) pod_class_list;

/* In the order of their first members. */
pod_class_list explanations_by_diagnosis(struct arena *arena, explanation_list explanations);

#endif
