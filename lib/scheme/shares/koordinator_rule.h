/* How Koordinator's scheduler places a pod. */
#ifndef SCHEME_SHARES_KOORDINATOR_RULE_H
#define SCHEME_SHARES_KOORDINATOR_RULE_H

#include "scheme/rule.h"

extern const struct rule koord_rule;

#endif
