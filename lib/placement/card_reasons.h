/* Why a node's cards refused a pod, in words. */
#ifndef PLACEMENT_CARD_REASONS_H
#define PLACEMENT_CARD_REASONS_H

#include "scheme/rule.h"

/* Such as "GPUs 0-3, 6: 4 GiB free", in the trial's arena. It uses up the trial's reasons. */
str_list card_reasons(struct trial *trial);

#endif
