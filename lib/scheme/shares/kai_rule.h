/* How the KAI scheduler places a pod. A share goes to the fullest shared card that has room, and
 * else opens an idle one; whole cards have to be idle. */
#ifndef SCHEME_SHARES_KAI_RULE_H
#define SCHEME_SHARES_KAI_RULE_H

#include "scheme/rule.h"

extern const struct rule kai_rule;

#endif
