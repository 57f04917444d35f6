/* PodDisruptionBudgets, as the Eviction API applies them. */
#ifndef ROOM_BUDGET_H
#define ROOM_BUDGET_H

#include "model/needs.h"
#include "model/snapshot.h"

struct budget {
    struct label_selector selector;
    int64_t allowed; /* evictions */
    bool lets_unready_go;
    bool is_several; /* it stands for two or more that cover one pod */
    struct budget *next;
};

struct budgets {
    struct map by_namespace;
    bool are_known; /* else there may be more */
};

extern const struct needs budget_needs;

struct budgets budgets_read(struct arena *arena, const struct snapshot *snapshot);
void budgets_free(struct budgets *budgets);

/* The one that the pod's eviction would count against, or NULL. */
const struct budget *budget_of(const struct budgets *budgets, const struct pod *pod);

#endif
